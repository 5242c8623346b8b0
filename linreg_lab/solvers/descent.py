"""Gradient descent on J = RSS / 2n: on all the rows at once, or on a few at a time."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from .. import textbook
from ..inputs.checks import (
    Array,
    Names,
    check_count,
    check_data,
    check_flag,
    check_number,
    check_weights,
)
from ..numerics.floats import EPS, centre
from ..numerics.problem import Problem
from ..results.trace import Status, Trace, check_history
from . import advice
from .features import design_matrix
from .least_squares import project
from .loss import ridge_curvatures
from .rates import stability_limit_of

MAX_COST_GROWTH = 1e12  # A run stops once its cost has grown by this factor.


@np.errstate(over="ignore", invalid="ignore")  # The trace reports divergence itself.
def gradient_descent(
    X: ArrayLike,
    y: ArrayLike,
    rate: float,
    steps: int,
    *,
    start: ArrayLike | None = None,
    intercept: bool = True,
    tolerance: float = 1e-8,
    lam: float = 0.0,
) -> Trace:
    """Minimise J = RSS / 2n by gradient descent, w ← w − α∇J(w), and record every step.

    A run that could record more than 50 million numbers is refused.

    Parameters
    ----------
    X : array-like of shape (n, d)
        The features, one sample a row. A flat sequence is one feature.
    y : array-like of shape (n,)
        The target.
    rate : float
        The learning rate α, above 0.
    steps : int
        The most steps to take.
    start : array-like, optional
        The starting weights, with any intercept first. The default is all zeros.
    intercept : bool, default True
        Whether the model has an intercept.
    tolerance : float, default 1e-8
        The run has converged when the gradient, in standardised units, is below this. At 0, the run
        never stops for that reason.
    lam : float, default 0.0
        The ridge penalty λ. It adds λ‖w‖₂² / 2n to the cost, leaving out the intercept, so that
        the minimiser is that of `ridge` at the same λ.

    Returns
    -------
    Trace
        The weights and the cost at each step, and how the run ended.

    Examples
    --------
    At zero the gradient is (−2, −7/3), so one step at the rate 0.3 reaches (0.6, 0.7).

    >>> trace = ll.gradient_descent([0, 1, 2], [1, 3, 2], rate=0.3, steps=1000)
    >>> trace.weights[1].round(6)
    array([0.6, 0.7])
    >>> trace.status, trace.fit.weights.round(4)
    ('converged', array([1.5, 0.5]))
    """
    X, y, names = check_data(X, y)
    intercept = check_flag(intercept, "intercept")
    rate, steps = check_number(rate, "rate"), check_count(steps, "steps", least=0)
    check_history(steps, X.shape[1])
    A, n = design_matrix(X, intercept), len(y)
    w = _starting_weights(start, A, y, intercept, names)
    penalty = ridge_curvatures(A, intercept, lam)
    tolerance = check_number(tolerance, "tolerance", zero=True)
    has_converged = _convergence_test(X, y, intercept, tolerance, penalty[-1])

    weights, costs = np.empty((steps + 1, len(w))), np.empty(steps + 1)
    status: Status = "max_steps"
    for step in range(steps + 1):
        error = A @ w - y
        cost, gradient = error @ error / (2 * n), A.T @ error / n
        if lam:
            cost, gradient = cost + penalty * w @ w / 2, gradient + penalty * w
        if not np.isfinite(cost):
            status = "diverged"
            break
        weights[step], costs[step], last = w, cost, step
        if has_converged(gradient):
            status = "converged"
            break
        if cost > MAX_COST_GROWTH * costs[0] > 0:
            break
        w = w - rate * gradient

    message = f"Converged in {last:,} steps."
    if status != "converged":
        overflowed = status == "diverged"
        limit = stability_limit_of(A, penalty)
        status, message = advice.batch_outcome(costs[: last + 1], overflowed, rate, limit, lam)
    history = _with_intercept(weights[: last + 1], intercept)
    round_off = Problem(X, y, intercept).round_off()
    outcome = status, message, names, "Gradient descent"
    return Trace(history, costs[: last + 1], *outcome, round_off, np.square(round_off.of_y) / 2)


@np.errstate(over="ignore", invalid="ignore")
def stochastic_descent(
    X: ArrayLike,
    y: ArrayLike,
    rate: float,
    passes: int,
    *,
    batch_size: int = 1,
    decay: float = 0.0,
    seed: int = 0,
    start: ArrayLike | None = None,
    intercept: bool = True,
) -> Trace:
    """Minimise J = RSS / 2n by mini-batch gradient descent, shuffling the rows before each pass.

    Parameters
    ----------
    X : array-like of shape (n, d)
        The features, one sample a row. A flat sequence is one feature.
    y : array-like of shape (n,)
        The target.
    rate : float
        The learning rate α, above 0.
    passes : int
        The number of passes over the rows, also called epochs.
    batch_size : int, default 1
        The number of rows in each step.
    decay : float, default 0.0
        Pass p, counted from 0, uses the rate α / (1 + decay · p).
    seed : int, default 0
        The seed of the shuffles.
    start : array-like, optional
        The starting weights, with any intercept first. The default is all zeros.
    intercept : bool, default True
        Whether the model has an intercept.

    Returns
    -------
    Trace
        One row for each batch, with the cost J on all the rows. Its status is never
        ``"converged"``, since small batches keep the weights moving.

    Examples
    --------
    >>> trace = ll.stochastic_descent([0, 1, 2], [1, 3, 5], rate=0.2, passes=100)
    >>> trace.steps, trace.fit.weights.round(3)
    (300, array([1., 2.]))
    """
    X, y, names = check_data(X, y)
    intercept = check_flag(intercept, "intercept")
    rate, decay = check_number(rate, "rate"), check_number(decay, "decay", zero=True)
    passes, batch_size = check_count(passes, "passes"), check_count(batch_size, "batch_size")
    A, n = design_matrix(X, intercept), len(y)
    batches = range(0, n, batch_size)
    check_history(passes, X.shape[1], "passes", rows_each=len(batches))
    random = np.random.default_rng(check_count(seed, "seed", least=0))
    w = _starting_weights(start, A, y, intercept, names)

    rates = rate / (1 + decay * np.arange(passes))
    weights, step = np.empty((passes * len(batches) + 1, len(w))), 0
    weights[0] = w
    for this_rate in rates:
        order = random.permutation(n)
        for first in batches:
            rows = order[first : first + batch_size]
            step += 1
            weights[step] = w = textbook.step(A[rows], y[rows], w, this_rate)
        if not np.isfinite(w).all():
            break

    # The R of [A y] preserves ‖Aw − y‖ in few rows, which makes each cost cheap to compute.
    R = np.asarray(np.linalg.qr(np.column_stack([A, y]), mode="r"))
    costs = np.sum((weights[: step + 1] @ R[:, :-1].T - R[:, -1]) ** 2, 1) / (2 * n)
    is_bounded = np.logical_and.accumulate(
        costs <= MAX_COST_GROWTH * max(costs[0], y @ y / (2 * n))
    )
    limit = stability_limit_of(A)
    safe = limit if batch_size >= n else stability_limit_of(A[[np.sum(A**2, axis=1).argmax()]])
    status: Status = "diverged"
    message = advice.stochastic_divergence(safe)
    if is_bounded.all():
        status, message = advice.stochastic_outcome(costs, rates, _minimum_cost(R, n), safe, limit)
    history = _with_intercept(weights[: step + 1][is_bounded], intercept)
    round_off = Problem(X, y, intercept).round_off()
    outcome = status, message, names, "Stochastic descent"
    return Trace(history, costs[is_bounded], *outcome, round_off, np.square(round_off.of_y) / 2)


def _minimum_cost(R: Array, n: int) -> float:
    """Return the minimum cost, raised by the least that round-off lets us tell from zero."""
    A, y = R[:, :-1], R[:, -1]
    r = y - project(A, y, intercept=False)
    return float(r @ r + (1000 * EPS) ** 2 * (y @ y)) / (2 * n) + np.finfo(float).tiny


def _starting_weights(
    start: ArrayLike | None, A: Array, y: Array, intercept: bool, names: Names
) -> Array:
    d = A.shape[1] - intercept
    w = (
        np.zeros(A.shape[1])
        if start is None
        else check_weights(start, "start", d, intercept, names)
    )
    if not np.isfinite(np.sum((A @ w - y) ** 2)):
        raise ValueError("The cost overflows at the start. Rescale y, or pass a smaller start.")
    return w


def _convergence_test(
    X: Array, y: Array, intercept: bool, tolerance: float, penalty: float
) -> Callable[[Array], bool]:
    """Make a test of whether a gradient is small, in the units of z-scored data.

    In raw units a direction of large curvature hides the others, so descent would seem to have
    converged while still far from the minimiser along a direction of small curvature.
    """
    centred, means = centre(X, intercept)
    stds = np.sqrt(np.mean(centred**2, axis=0) + penalty)
    stds[stds == 0] = np.inf
    round_off = 16 * EPS * np.abs(y).max()
    threshold = tolerance * np.sqrt(np.mean(centre(y, intercept)[0] ** 2)) + round_off

    def has_converged(gradient: Array) -> bool:
        intercept_gradient = gradient[0] if intercept else 0.0
        slopes = (gradient[int(intercept) :] - intercept_gradient * means) / stds
        is_small = abs(intercept_gradient) <= threshold and np.abs(slopes).max() <= threshold
        return bool(tolerance > 0 and is_small)

    return has_converged


def _with_intercept(weights: Array, intercept: bool) -> Array:
    return weights if intercept else np.column_stack([np.zeros(len(weights)), weights])
