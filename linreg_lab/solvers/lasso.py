"""The lasso: minimise RSS + λ‖w‖₁, leaving the intercept free."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import textbook
from ..inputs.checks import (
    check_count,
    check_data,
    check_flag,
    check_matrix,
    check_number,
    check_penalties,
    check_weights,
)
from ..numerics.active_set import ActiveSet
from ..numerics.floats import centre, lengths
from ..results.fit import Fit, PenaltyPath
from ..results.round_off import RoundOff
from ..results.trace import Status, Trace, check_history, max_steps_in_history
from .least_squares import ols

DEFAULT_SWEEPS = 1000


def soft_threshold(value: ArrayLike, threshold: float) -> Any:
    """``sign(v) max(|v| − t, 0)``: move each value towards zero by t, and stop there."""
    threshold = check_number(threshold, "threshold", zero=True)
    values = check_matrix(value, "value")[0].reshape(np.shape(value))
    return textbook.soft_threshold(values, threshold) + 0.0  # Adding 0 turns −0 into 0.


def lambda_max(X: ArrayLike, y: ArrayLike, *, intercept: bool = True) -> float:
    """``2 max |xⱼᵀy|`` on centred data: the smallest λ at which every slope is zero."""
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
    """The textbook lasso solver: set one weight at a time to its best value.

    The trace has a row for each single update, so d rows a sweep, and its costs are
    RSS + λ‖w‖₁. The intercept is always the best one for the slopes, whatever `start` says.
    The run has converged when no update in a sweep moves ŷ by `tolerance` times ‖y − ȳ‖.

    If that many rows could pass 50 million numbers, the trace has one row a sweep, and says
    so. By default `sweeps` is 1,000, or as many as such a trace can hold if that is fewer.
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
    round_off = RoundOff.of(y, lengths(Z), means)
    outcome = status, message, names, "Coordinate descent"
    return Trace(weights, np.array(costs), *outcome, round_off, len(y) * np.square(round_off.of_y))


def lasso(X: ArrayLike, y: ArrayLike, lam: float, *, intercept: bool = True) -> Fit:
    """Minimise RSS + λ‖w‖₁ exactly; a weight that should be zero is 0.0.

    X is not scaled for you. scikit-learn's ``alpha`` is λ / 2n. Where duplicate columns allow
    many solutions, this returns one of them.
    """
    return lasso_path(X, y, [check_number(lam, "lam", zero=True)], intercept=intercept)[0]


def lasso_path(
    X: ArrayLike, y: ArrayLike, lams: ArrayLike, *, intercept: bool = True
) -> PenaltyPath:
    """The lasso at every λ in `lams`. Each solution starts from the next larger λ's."""
    intercept = check_flag(intercept, "intercept")
    X, y, names = check_data(X, y)
    lams = check_penalties(lams)
    (Z, means), (centred, mean) = centre(X, intercept), centre(y, intercept)
    solver = ActiveSet(Z, centred)
    coefs = np.empty((len(lams), X.shape[1]))
    for k in np.argsort(-lams):
        coefs[k] = solver.solve(lams[k]) if lams[k] > 0 else ols(X, y, intercept).coef
    round_offs = (RoundOff.of(y, solver.scales, means),) * len(lams)
    return PenaltyPath(lams, mean - coefs @ means, coefs, names, "Lasso", round_offs)
