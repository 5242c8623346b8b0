"""Solve least absolute deviations exactly, by the Barrodale–Roberts simplex method.

With p weights, some optimal fit passes through p of the rows. Those rows are the simplex basis.
Each pivot frees the basic row that gives the steepest descent, moves along that edge until the
loss stops falling, and brings the row whose residual has just reached zero into the basis.
The fit is optimal when no edge descends, which is when 0 is a subgradient of the loss.
"""

import warnings

import numpy as np

from ..inputs.checks import Array, Indices
from ..results.fit import ConvergenceWarning
from .floats import EPS
from .interior_point import approximate_residuals
from .routines import pivot_rows

MAX_PIVOTS_PER_WEIGHT = 500  # A few are usual. The limit stops round-off from causing a cycle.
SLOPE_TOLERANCE = 1e-10  # A smaller slope of the loss is round-off.
FIRST_BREAKPOINTS = 256  # A line search seldom passes more, so it sorts only these at first.


def optimal_basis(Q: Array, y: Array) -> Indices:
    """Find the rows that an optimal fit passes through. Q must have orthonormal columns."""
    basis = _initial_basis(Q, y)
    # A vertex is degenerate when more than p residuals are zero, and pivots can then cycle.
    # Treating y as if it had an infinitesimal random perturbation breaks every such tie.
    perturbation = np.random.default_rng(0).standard_normal(len(y))
    for _ in range(2):  # The second run recomputes the residuals, to confirm the first.
        if not _pivot_to_optimum(Q, y, perturbation, basis):
            warnings.warn(
                "lad stopped short of the optimum, as round-off hid the way down. "
                'Drop nearly dependent columns, or try method="linprog".',
                ConvergenceWarning,
                stacklevel=3,
            )
            break
    return np.sort(basis)


def _initial_basis(Q: Array, y: Array) -> Indices:
    """Choose independent rows that lie close to an approximately optimal fit."""
    closeness = 1 / np.clip(np.abs(approximate_residuals(Q, y)), 1e-6, 1)
    return pivot_rows(Q * closeness[:, None])


def _pivot_to_optimum(Q: Array, y: Array, perturbation: Array, basis: Indices) -> bool:
    """Update `basis` in place until it is optimal. Return False if the pivots run out first."""
    p = len(basis)
    w = np.linalg.solve(Q[basis], y[basis])
    r = y - Q @ w
    tiebreak = perturbation - Q @ np.linalg.solve(Q[basis], perturbation[basis])
    round_off = 16 * EPS * (np.abs(y) + np.abs(Q) @ np.abs(w))
    signs = np.zeros(len(y))  # The sign of each residual, which is 0 only for a basic row.
    subgradient = np.zeros(p)  # Of ‖r‖₁ with respect to w: −Qᵀ signs.
    for pivots in range(MAX_PIVOTS_PER_WEIGHT * p):
        if pivots % p == 0:  # Inverting afresh stops the updates' round-off from accumulating.
            inverse = np.linalg.inv(Q[basis])

        r[basis] = tiebreak[basis] = 0
        on_fit = np.flatnonzero(np.abs(r) <= round_off)
        r[on_fit] = 0
        new_signs = np.sign(r)
        new_signs[on_fit] = np.sign(tiebreak[on_fit])
        changed = np.flatnonzero(new_signs != signs)
        subgradient -= (new_signs[changed] - signs[changed]) @ Q[changed]
        signs = new_signs

        # Column k of the inverse is an edge: it moves ŷ by 1 at basis[k], and by 0 at the other
        # basic rows. Either way along it, the freed row's own residual adds 1 to the slope.
        nonbasic_slopes = subgradient @ inverse
        edge_slopes = 1 - np.abs(nonbasic_slopes)
        slopes_per_length = edge_slopes / np.linalg.norm(inverse, axis=0)
        leaving = int(slopes_per_length.argmin())
        if slopes_per_length[leaving] >= -SLOPE_TOLERANCE:
            return True

        # The search direction is held as the change in ŷ, since only residuals are tracked.
        direction = Q @ (-np.sign(nonbasic_slopes[leaving]) * inverse[:, leaving])
        entering = _line_search(r, tiebreak, direction, signs, edge_slopes[leaving])
        r -= r[entering] / direction[entering] * direction
        tiebreak -= tiebreak[entering] / direction[entering] * direction
        basis[leaving] = entering
        _update_inverse(inverse, leaving, Q[entering])
    return False


def _update_inverse(inverse: Array, k: int, row: Array) -> None:
    """Update a matrix's inverse in place, in O(p²), after `row` has replaced its row k."""
    coordinates = row @ inverse
    column = inverse[:, k] / coordinates[k]
    inverse -= np.outer(column, coordinates)
    inverse[:, k] = column


def _line_search(r: Array, tiebreak: Array, direction: Array, signs: Array, slope: float) -> int:
    """Find the row whose residual is zero where the loss is least along `direction`.

    The loss is piecewise linear, and starts with the negative `slope`. It has a breakpoint
    wherever a residual crosses zero, and there its slope rises by 2|direction| of that row.
    """
    shrinking = np.flatnonzero(signs * direction > SLOPE_TOLERANCE)
    breakpoints = r[shrinking] / direction[shrinking]
    count = FIRST_BREAKPOINTS
    while True:
        cutoff = np.partition(breakpoints, count)[count] if count < len(shrinking) else np.inf
        rows = shrinking[breakpoints <= cutoff]
        by_step_then_tiebreak = np.lexsort(
            (tiebreak[rows] / direction[rows], r[rows] / direction[rows])
        )
        rows = rows[by_step_then_tiebreak]
        is_uphill = slope + 2 * np.cumsum(np.abs(direction[rows])) >= 0
        if is_uphill[-1] or cutoff == np.inf:
            return int(rows[is_uphill.argmax()])
        count *= 8
