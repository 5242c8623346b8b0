"""The minimum-norm least-squares solution, for an X whose columns are dependent.

Of all the slopes that give the same predictions, the one with the smallest ‖w‖₂ lies in the row
space of X, so we project any one solution onto that space. When the columns differ greatly in
scale, the projection is accurate only if each redundant column is expressed in terms of larger
columns. We therefore choose the basis again first, this time preferring the largest columns.
"""

from dataclasses import replace

import numpy as np

from ..inputs.checks import Array, Indices
from .problem import Problem
from .rank import Columns, columns_from_qr, count_reliable_pivots
from .refinement import refined_solution
from .routines import pivoted_qr, solve_factorised, solve_upper

# The present basis is well conditioned, so only a column this many times larger displaces one.
BASIS_PREFERENCE = 4
# A term below this fraction of the largest in its linear combination has lost three digits.
SMALL_TERM = 1e-3
# A wide table has thousands of longer combinations, and refining them all would be too slow.
MAX_TERMS_TO_REFINE = 10


def minimum_norm_slopes(problem: Problem, columns: Columns, slopes: Array) -> Array:
    """Return the minimum-norm w that predicts what `slopes` predicts from the basis columns."""
    w = np.zeros(len(columns.means))
    w[columns.basis] = slopes
    if not columns.coefficients.any():
        return w
    largest, _ = rebase_on_largest(problem, columns)
    row_space = largest.row_space()
    R = np.linalg.cholesky(row_space @ row_space.T).T
    return solve_factorised(R, row_space @ w) @ row_space


def rebase_on_largest(problem: Problem, columns: Columns) -> tuple[Columns, Array]:
    """Make the largest columns the basis, and return the rotation from the old Q to the new too.

    This is a pivoted QR in the columns' own units. In those units, the round-off that remains of
    a huge dependent column can exceed the whole of a tiny independent one, and be chosen as a
    pivot. Whenever that happens, we set the round-off to zero and resume from that pivot.
    """
    rotation = np.eye(columns.rank)
    preference = np.ones(len(columns.noise_floor))
    preference[columns.basis] = BASIS_PREFERENCE
    noise_floor = columns.noise_floor * preference
    R = columns.coordinates() * preference
    order = np.arange(len(noise_floor))
    rank = 0
    while R[rank:].any():
        Q, trailing_R, pivots = pivoted_qr(R[rank:, rank:])
        R[:, rank:] = R[:, rank + pivots]
        R[rank:, rank:] = trailing_R
        order[rank:] = order[rank + pivots]
        rotation[:, rank:] = rotation[:, rank:] @ Q
        scaled_R = R / noise_floor[order]
        rank = count_reliable_pivots(scaled_R)
        R[rank:, _columns_in_span(scaled_R, rank)] = 0

    scaled_R = R[:rank] / noise_floor[order]
    largest = columns_from_qr(scaled_R, order, columns.means, columns.noise_floor)
    return _refine_coefficients(problem, largest), rotation[:, :rank]


def _columns_in_span(R: Array, rank: int) -> Indices:
    """Find the later columns that the first `rank` span, in an R whose round-off has size 1."""
    coefficients = solve_upper(R[:rank, :rank], R[:rank, rank:])
    tolerance = 2 + np.linalg.norm(coefficients, axis=0)
    residual_norms = np.linalg.norm(R[rank:, rank:], axis=0)
    return rank + np.flatnonzero(residual_norms <= tolerance)


def _refine_coefficients(problem: Problem, columns: Columns) -> Columns:
    """Recompute to full precision each combination that adds a tiny column to a huge one."""
    coefficients = columns.coefficients.copy()
    term_sizes = np.abs(coefficients) * columns.noise_floor[columns.basis, None]
    is_term = term_sizes > 0
    is_small = term_sizes < SMALL_TERM * term_sizes.max(axis=0, initial=0)
    has_small_term = (is_term & is_small).any(axis=0)
    has_few_terms = is_term.sum(axis=0) <= MAX_TERMS_TO_REFINE
    for k in np.flatnonzero(has_small_term & has_few_terms):
        redundant_column = replace(problem, y=problem.X[:, columns.redundant[k]])
        terms = columns.basis[is_term[:, k]]
        _, coefficients[is_term[:, k], k] = refined_solution(redundant_column, terms)
    return replace(columns, coefficients=coefficients)
