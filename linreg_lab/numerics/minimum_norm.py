"""How dependent columns share a weight, so that ‖w‖₂ is smallest.

The shortest w lies in the span of X's rows. That span is accurate at any scales only if each
redundant column is made from larger ones, so the largest columns must be the basis.
"""

from dataclasses import replace

import numpy as np

from ..inputs.checks import Array, Indices
from .rank import Columns, columns_from
from .refinement import refined_solution
from .routines import pivoted_qr, solve_factorised, solve_upper

FAVOUR = 4  # the old basis is well conditioned, so it wins contests as close as this
SLIGHT = 1e-3  # an ingredient below this share of its recipe has lost three digits
FEW = 10  # ingredients; longer recipes come by the thousand in wide tables, and are left alone


def smallest_slopes(X: Array, columns: Columns, slopes: Array, intercept: bool) -> Array:
    """The shortest w that predicts what `slopes`, on the basis columns alone, predicts."""
    w = np.zeros(len(columns.means))
    w[columns.basis] = slopes
    if not columns.recipe.any():
        return w
    largest, _ = on_largest_basis(X, columns, intercept)
    span = largest.span()
    R = np.linalg.cholesky(span @ span.T).T
    return solve_factorised(R, span @ w) @ span  # the projection of w onto the span


def on_largest_basis(X: Array, columns: Columns, intercept: bool) -> tuple[Columns, Array]:
    """The same columns on a basis of the largest, and the rotation from the old Q to the new.

    This is pivoted QR in the columns' own units, where a huge column's round-off can pass for more
    than the whole of a tiny column. Each time it does, the round-off is wiped and the QR resumes.
    """
    rotation = np.eye(columns.rank)
    if not columns.recipe.any():
        return columns, rotation
    favour = np.ones(len(columns.noise))
    favour[columns.basis] = FAVOUR
    noise = columns.noise * favour
    R = columns.coordinates() * favour
    order = np.arange(len(noise))
    rank = 0
    while R[rank:].any():
        Q, triangle, pivots = pivoted_qr(R[rank:, rank:])
        R[:, rank:] = R[:, rank + pivots]
        R[rank:, rank:] = triangle
        order[rank:] = order[rank + pivots]
        rotation[:, rank:] = rotation[:, rank:] @ Q
        in_noise_units = R / noise[order]
        rank = _sound_pivots(in_noise_units)
        R[rank:, _used_up(in_noise_units, rank)] = 0

    largest = columns_from(R[:rank] / noise[order], order, columns.means, columns.noise)
    return _with_refined_recipes(X, largest, intercept), rotation[:, :rank]


def _sound_pivots(R: Array) -> int:
    """How many of the first pivots exceed round-off (size 1), their own and the earlier ones'."""
    count = _leading(np.abs(np.diag(R)) > 1)
    inverse = solve_upper(R[:count, :count], np.eye(count))
    return _leading(np.linalg.norm(inverse, axis=0) < 1)


def _leading(flags: np.ndarray) -> int:
    """How many are true before the first that is false."""
    return int(np.logical_and.accumulate(flags).sum())


def _used_up(R: Array, rank: int) -> Indices:
    """The columns with only round-off (size 1) left after the first `rank` pivots."""
    recipes = solve_upper(R[:rank, :rank], R[:rank, rank:])
    noise = 2 + np.linalg.norm(recipes, axis=0)
    left = np.linalg.norm(R[rank:, rank:], axis=0)
    return rank + np.flatnonzero(left <= noise)


def _with_refined_recipes(X: Array, columns: Columns, intercept: bool) -> Columns:
    """Where a tiny column is added to a huge one, find its share to full precision."""
    recipe = columns.recipe.copy()
    shares = np.abs(recipe) * columns.noise[columns.basis, None]
    used = shares > 0
    is_slight = used & (shares < SLIGHT * shares.max(axis=0, initial=0))
    is_short = used.sum(axis=0) <= FEW
    for k in np.flatnonzero(is_slight.any(axis=0) & is_short):
        made = X[:, columns.redundant[k]]
        ingredients = columns.basis[used[:, k]]
        _, recipe[used[:, k], k] = refined_solution(X, made, ingredients, intercept)
    return replace(columns, recipe=recipe)
