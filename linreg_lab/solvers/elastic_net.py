"""The elastic net: minimise RSS + l1‖w‖₁ + l2‖w‖₂², leaving the intercept free."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ..inputs.checks import Array, check_number
from ..numerics.active_set import ActiveSet
from ..numerics.dual_newton import solve_dual
from ..numerics.floats import lengths
from ..numerics.gram import moments_of
from ..numerics.pivoting import solve_by_pivoting
from ..results.fit import Fit
from .lasso import solve_lasso
from .problems import check_problem
from .ridge import solve_ridge

# With this many more non-zero weights than rows, the dual is quicker to solve.
DUAL_THRESHOLD = 200


def elastic_net(
    X: ArrayLike,
    y: ArrayLike,
    l1: float,
    l2: float,
    *,
    intercept: bool = True,
    sample_weight: ArrayLike | None = None,
) -> Fit:
    """Fit the elastic net, which minimises RSS + l1‖w‖₁ + l2‖w‖₂², exactly.

    The intercept is not penalised, and X is not scaled for you. scikit-learn's ``alpha`` is (l1 + 2
    l2) / 2n, and its ``l1_ratio`` is l1 / (l1 + 2 l2).

    Parameters
    ----------
    X : array-like of shape (n, d)
        The features, one sample a row. A flat sequence is one feature.
    y : array-like of shape (n,)
        The target.
    l1 : float
        The penalty on ‖w‖₁. At 0, the fit is ridge.
    l2 : float
        The penalty on ‖w‖₂². At 0, the fit is the lasso.
    intercept : bool, default True
        Whether the model has an intercept.
    sample_weight : array-like of shape (n,), optional
        A weight for each row, 0 or more. A row of weight 3 counts as three copies of that row.

    Returns
    -------
    Fit
        The weights, with exactly 0.0 for each that is dropped. If l2 is above 0, copies of a column
        share its weight equally.

    Examples
    --------
    On centred data a positive slope is (xᵀy − l1/2) / (xᵀx + l2), here (1 − 0.5) / (2 + 2).

    >>> ll.elastic_net([0, 1, 2], [1, 3, 2], l1=1, l2=2).weights.round(6)
    array([1.875, 0.125])
    """
    problem = check_problem(X, y, intercept, sample_weight)
    l1, l2 = check_number(l1, "l1", zero=True), check_number(l2, "l2", zero=True)
    method = f"Elastic net, l1 = {l1:.6g}, l2 = {l2:.6g}"
    if not (l1 and l2):
        solve = solve_ridge if l2 else solve_lasso
        return replace(solve(problem, np.array([l1 + l2]))[0], method=method)
    centred, mean = problem.target
    moments = moments_of(problem)
    if moments and (found := solve_by_pivoting(moments, centred, np.array([l1]), l2)) is not None:
        w, sizes, means = found[0], moments.lengths, moments.means
    else:
        Z, means = problem.centre(problem.X)
        w, sizes = _slopes(Z, centred, l1, l2), lengths(Z)
    (round_off,) = problem.round_offs(sizes, means, np.array([l2]))
    return Fit(float(mean - means @ w), w, problem.names, method, round_off=round_off)


def _slopes(Z: Array, y: Array, l1: float, l2: float) -> Array:
    """Solve the elastic net on centred data, with duplicate columns merged into one.

    Only l2 makes duplicates share their weight equally, and beside huge columns it is lost in
    round-off. k duplicates with equal shares act as one column with the penalties l1 and l2 / k.
    """
    signs, originals = _find_duplicates(Z)
    distinct, group, counts = np.unique(originals, return_inverse=True, return_counts=True)
    merged = Z[:, distinct] * signs[distinct]

    solver = ActiveSet(merged, y, l2 / counts)
    max_active = len(y) + DUAL_THRESHOLD
    totals = solver.solve(l1, max_active)
    if len(solver.active) >= max_active:
        totals = solve_dual(merged, y, l1, l2 / counts, y - merged @ totals)
    return signs * (totals / counts)[group] + 0.0  # Adding 0 turns −0 into 0.


def _find_duplicates(Z: Array) -> tuple[Array, list[int]]:
    """Return a sign for each column, and the first column that equals it up to sign."""
    largest = Z[np.abs(Z).argmax(axis=0), np.arange(Z.shape[1])]
    signs = np.where(largest < 0, -1.0, 1.0)
    first_with: dict[bytes, int] = {}
    signed = (Z * signs + 0.0).T  # Adding 0 turns −0 into 0.
    return signs, [first_with.setdefault(column.tobytes(), j) for j, column in enumerate(signed)]
