"""The exact LAD solver: the simplex method, in the form of Barrodale and Roberts.

Some best fit passes through p of the points, where p counts the weights. So hold the fit to p
points, let go of the one whose release helps most, swing the fit until the loss stops
falling, and hold the point it then touches. When no release helps, the fit is the best one.
"""

import warnings

import numpy as np

from ..inputs.checks import Array, Indices
from ..results.fit import ConvergenceWarning
from .floats import EPS
from .interior_point import nearly_best_residuals
from .routines import pivot_rows

SWINGS_PER_WEIGHT = 500  # a guard against round-off; a few at most are usual
LEVEL = 1e-10  # a slope of the loss that is smaller than this is round-off
NEAREST = 256  # a swing seldom passes more points than this, so sort only these at first


def best_rows(Q: Array, y: Array) -> Indices:
    """The rows that a best fit passes through. Q must have orthonormal columns."""
    rows = _likely_rows(Q, y)
    # When more than p points lie on the fit, a swing can go nowhere for ever. Imagining y
    # moved by an infinitely small, random amount settles every such tie.
    nudge = np.random.default_rng(0).standard_normal(len(y))
    for _ in range(2):  # the second walk starts from fresh residuals, to confirm the first
        if not _walk(Q, y, nudge, rows):
            warnings.warn(
                "lad stopped short of the optimum, as round-off hid the way down. "
                'Drop nearly dependent columns, or try method="linprog".',
                ConvergenceWarning,
                stacklevel=3,
            )
            break
    return np.sort(rows)


def _likely_rows(Q: Array, y: Array) -> Indices:
    """Independent rows that lie close to a nearly best fit, to start the walk from."""
    closeness = 1 / np.clip(np.abs(nearly_best_residuals(Q, y)), 1e-6, 1)
    return pivot_rows(Q * closeness[:, None])


def _walk(Q: Array, y: Array, nudge: Array, rows: Indices) -> bool:
    """Exchange entries of `rows` until no release helps; False if that never happens."""
    w = np.linalg.solve(Q[rows], y[rows])
    r = y - Q @ w
    tiebreak = nudge - Q @ np.linalg.solve(Q[rows], nudge[rows])
    round_off = 16 * EPS * (np.abs(y) + np.abs(Q) @ np.abs(w))
    sides = np.zeros(len(y))  # 1 for a point above the fit, −1 below, 0 if it is held
    pull = np.zeros(len(rows))  # Qᵀ sides
    for done in range(SWINGS_PER_WEIGHT * len(rows)):
        if done % len(rows) == 0:  # afresh now and then, so that round-off cannot pile up
            swings = np.linalg.inv(Q[rows])  # column k lifts the fit at rows[k] alone
        r[rows] = tiebreak[rows] = 0
        touching = np.flatnonzero(np.abs(r) <= round_off)
        r[touching] = 0
        new_sides = np.sign(r)
        new_sides[touching] = np.sign(tiebreak[touching])
        crossed = np.flatnonzero(new_sides != sides)
        pull += (new_sides[crossed] - sides[crossed]) @ Q[crossed]
        sides = new_sides

        gains = pull @ swings
        steepness = (np.abs(gains) - 1) / np.linalg.norm(swings, axis=0)
        k = int(steepness.argmax())
        if steepness[k] <= LEVEL:
            return True
        lift = Q @ (np.sign(gains[k]) * swings[:, k])
        stop = _first_uphill(r, tiebreak, lift, sides, slope=1 - abs(gains[k]))
        r -= r[stop] / lift[stop] * lift
        tiebreak -= tiebreak[stop] / lift[stop] * lift
        rows[k] = stop
        _exchange(swings, k, Q[stop])
    return False


def _exchange(inverse: Array, k: int, row: Array) -> None:
    """Mend a matrix's inverse after its row k is replaced: p² operations, where afresh is p³."""
    lifts = row @ inverse
    column = inverse[:, k] / lifts[k]
    inverse -= np.outer(column, lifts)
    inverse[:, k] = column


def _first_uphill(r: Array, tiebreak: Array, lift: Array, sides: Array, slope: float) -> int:
    """The point where the swing stops. Each one passed makes the loss's slope 2|lift| steeper."""
    ahead = np.flatnonzero(sides * lift > LEVEL)
    when = r[ahead] / lift[ahead]
    count = NEAREST
    while True:
        horizon = np.partition(when, count)[count] if count < len(ahead) else np.inf
        near = ahead[when <= horizon]
        by_time_then_tiebreak = np.lexsort((tiebreak[near] / lift[near], r[near] / lift[near]))
        near = near[by_time_then_tiebreak]
        slopes = slope + 2 * np.cumsum(np.abs(lift[near]))
        uphill = slopes >= 0
        if uphill[-1] or horizon == np.inf:
            return int(near[uphill.argmax()])
        count *= 8
