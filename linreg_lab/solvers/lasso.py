"""The lasso: minimise RSS + λ‖w‖₁, leaving the intercept free."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import textbook
from ..inputs.checks import (
    Array,
    check_count,
    check_data,
    check_flag,
    check_matrix,
    check_number,
    check_penalties,
    check_weights,
)
from ..numerics.active_set import ActiveSet
from ..numerics.floats import centre
from ..numerics.gram import moments_of
from ..numerics.pivoting import solve_by_pivoting
from ..numerics.problem import NO_PENALTY, Problem
from ..results.fit import Fit, PenaltyPath
from ..results.trace import Status, Trace, check_history, max_steps_in_history
from .least_squares import solve_least_squares
from .problems import check_problem

DEFAULT_SWEEPS = 1000


def soft_threshold(value: ArrayLike, threshold: float) -> Any:
    """Move each value towards zero by a threshold t, stopping at zero.

    Parameters
    ----------
    value : float or array-like
        The values v.
    threshold : float
        The threshold t, 0 or more.

    Returns
    -------
    float or ndarray
        ``sign(v) max(|v| − t, 0)``, in the shape of `value`.

    Examples
    --------
    >>> ll.soft_threshold([-3, 0.5, 2], 1)
    array([-2.,  0.,  1.])
    """
    threshold = check_number(threshold, "threshold", zero=True)
    values = check_matrix(value, "value")[0].reshape(np.shape(value))
    return textbook.soft_threshold(values, threshold) + 0.0  # Adding 0 turns −0 into 0.


def lambda_max(X: ArrayLike, y: ArrayLike, *, intercept: bool = True) -> float:
    """Compute the smallest λ at which the lasso sets every slope to zero.

    Parameters
    ----------
    X : array-like of shape (n, d)
        The features, one sample a row. A flat sequence is one feature.
    y : array-like of shape (n,)
        The target.
    intercept : bool, default True
        Whether the model has an intercept.

    Returns
    -------
    float
        ``2 max |xⱼᵀy|``, on centred data.

    Examples
    --------
    >>> round(ll.lambda_max([0, 1, 2], [1, 3, 2]), 6)
    2.0
    """
    intercept = check_flag(intercept, "intercept")
    X, y, _ = check_data(X, y)
    return textbook.lambda_max(centre(X, intercept)[0], centre(y, intercept)[0])


def coordinate_descent(
    X: ArrayLike,
    y: ArrayLike,
    lam: float,
    sweeps: int | None = None,
    *,
    start: ArrayLike | None = None,
    intercept: bool = True,
    tolerance: float = 1e-10,
) -> Trace:
    """Minimise RSS + λ‖w‖₁ by cyclic coordinate descent, and record every update.

    This is the textbook lasso solver, which sets one weight at a time to its best value. To get the
    answer alone, use `lasso`, which is exact.

    Parameters
    ----------
    X : array-like of shape (n, d)
        The features, one sample a row. A flat sequence is one feature.
    y : array-like of shape (n,)
        The target.
    lam : float
        The penalty λ, 0 or more.
    sweeps : int, optional
        The most passes over the features. The default is 1,000, or as many as a trace can hold if
        that is fewer.
    start : array-like, optional
        The starting weights, with any intercept first. That intercept is replaced by the best one
        for the slopes. The default slopes are zeros.
    intercept : bool, default True
        Whether the model has an intercept.
    tolerance : float, default 1e-10
        The run has converged when no update in a sweep moves ŷ by more than this fraction of ‖y −
        ȳ‖.

    Returns
    -------
    Trace
        One row for each update, so d rows a sweep, with the costs RSS + λ‖w‖₁. If that could exceed
        50 million numbers, it has one row a sweep, and its message says so.

    Examples
    --------
    >>> trace = ll.coordinate_descent([0, 1, 2], [1, 3, 2], lam=1)
    >>> trace.status, trace.fit.weights.round(6)
    ('converged', array([1.75, 0.25]))
    """
    intercept = check_flag(intercept, "intercept")
    X, y, names = check_data(X, y)
    lam, d = check_number(lam, "lam", zero=True), X.shape[1]
    tolerance = check_number(tolerance, "tolerance", zero=True)
    sweeps = (
        min(DEFAULT_SWEEPS, max_steps_in_history(d))
        if sweeps is None
        else check_count(sweeps, "sweeps")
    )
    check_history(sweeps, d, "sweeps")
    every_update = sweeps * d <= max_steps_in_history(d)
    (Z, means), (centred, mean) = centre(X, intercept), centre(y, intercept)
    w = (
        np.zeros(d)
        if start is None
        else check_weights(start, "start", d, intercept, names)[-d:].copy()
    )
    r, squares = centred - Z @ w, np.sum(Z**2, axis=0)

    history, costs = [w.copy()], [r @ r + lam * np.abs(w).sum()]
    status: Status = "max_steps"
    message = (
        f"Stopped before converging, after {sweeps:,} sweeps. Correlated columns slow this "
        "method down: allow more sweeps, or use ll.lasso, which solves exactly."
    )
    for sweep in range(1, sweeps + 1):
        before = w.copy()
        for j in range(d):
            r += Z[:, j] * w[j]  # This is the partial residual, without feature j.
            w[j] = textbook.best_weight(Z[:, j], r, lam) + 0.0  # Adding 0 turns −0 into 0.
            r -= Z[:, j] * w[j]
            if every_update or j == d - 1:
                history.append(w.copy())
                costs.append(r @ r + lam * np.abs(w).sum())
        if np.max(np.abs(w - before) * np.sqrt(squares)) <= tolerance * np.linalg.norm(centred):
            status, message = "converged", f"Converged in {sweep:,} sweeps."
            break
    if not every_update:
        message += " To save memory, each step of this trace is a whole sweep."
    weights = np.column_stack([mean - np.array(history) @ means, history])
    round_off = Problem(X, y, intercept).round_off()
    outcome = status, message, names, "Coordinate descent"
    return Trace(weights, np.array(costs), *outcome, round_off, len(y) * np.square(round_off.of_y))


def lasso(
    X: ArrayLike,
    y: ArrayLike,
    lam: float,
    *,
    intercept: bool = True,
    sample_weight: ArrayLike | None = None,
) -> Fit:
    """Fit the lasso, which minimises RSS + λ‖w‖₁, exactly.

    The intercept is not penalised, and X is not scaled for you. At λ = 0 the weights are those of
    `ols`.

    Parameters
    ----------
    X : array-like of shape (n, d)
        The features, one sample a row. A flat sequence is one feature.
    y : array-like of shape (n,)
        The target.
    lam : float
        The penalty λ, 0 or more. scikit-learn's ``alpha`` is λ / 2n.
    intercept : bool, default True
        Whether the model has an intercept.
    sample_weight : array-like of shape (n,), optional
        A weight for each row, 0 or more. A row of weight 3 counts as three copies of that row.

    Returns
    -------
    Fit
        The weights, with exactly 0.0 for each that the lasso drops. Where duplicate columns allow
        many solutions, this is one of them.

    Examples
    --------
    On centred data a positive slope is (xᵀy − λ/2) / xᵀx, which here is (1 − 0.5) / 2.

    >>> ll.lasso([0, 1, 2], [1, 3, 2], lam=1).weights.round(6)
    array([1.75, 0.25])
    """
    lams = np.array([check_number(lam, "lam", zero=True)])
    return solve_lasso(check_problem(X, y, intercept, sample_weight), lams)[0]


def lasso_path(
    X: ArrayLike,
    y: ArrayLike,
    lams: ArrayLike,
    *,
    intercept: bool = True,
    sample_weight: ArrayLike | None = None,
) -> PenaltyPath:
    """Fit the lasso at many penalties, warm-starting each fit from the next larger λ.

    Parameters
    ----------
    X : array-like of shape (n, d)
        The features, one sample a row. A flat sequence is one feature.
    y : array-like of shape (n,)
        The target.
    lams : array-like
        The penalties λ, each 0 or more, in any order.
    intercept : bool, default True
        Whether the model has an intercept.
    sample_weight : array-like of shape (n,), optional
        A weight for each row, 0 or more. A row of weight 3 counts as three copies of that row.

    Returns
    -------
    PenaltyPath
        One fit for each λ, in the order given.

    Examples
    --------
    >>> ll.lasso_path([0, 1, 2], [1, 3, 2], [0, 1, 3]).coefs[:, 0].round(6)
    array([0.5 , 0.25, 0.  ])
    """
    return solve_lasso(check_problem(X, y, intercept, sample_weight), check_penalties(lams))


def solve_lasso(problem: Problem, lams: Array) -> PenaltyPath:
    """Fit the lasso at each λ: by block pivoting if that suits, and otherwise by the active set."""
    y, mean = problem.target
    order = np.argsort(-lams)[: np.count_nonzero(lams)]
    coefs = np.empty((len(lams), problem.X.shape[1]))
    moments = moments_of(problem)
    if moments and (found := solve_by_pivoting(moments, y, lams[order])) is not None:
        coefs[order], sizes, means = found, moments.lengths, moments.means
    else:
        Z, means = problem.centre(problem.X)
        solver = ActiveSet(Z, y)
        sizes = solver.scales
        for k in order:
            coefs[k] = solver.solve(lams[k])
    if not lams.all():
        coefs[lams == 0] = solve_least_squares(problem).coef
    round_offs = problem.round_offs(sizes, means, NO_PENALTY) * len(lams)
    return PenaltyPath(lams, mean - coefs @ means, coefs, problem.names, "Lasso", round_offs)
