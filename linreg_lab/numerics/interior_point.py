"""Approximate the LAD fit by a primal-dual interior-point method, to warm-start the simplex.

Write each residual as above − below, both positive, and give each row a dual variable between −1
and 1, with Qᵀ dual = 0. The fit is optimal when above·(1 − dual) and below·(1 + dual) are 0 in
every row. Each iteration is a Newton step, found by weighted least squares, towards making those
products a tenth of their present mean. The result affects the running time, and not the loss.
"""

import numpy as np

from ..inputs.checks import Array
from .routines import gram_of

MAX_ITERATIONS = 30  # About fifteen are usual.
GAP_TOLERANCE = 1e-4  # From this mean duality gap, the simplex method needs few pivots.
BOUNDARY_MARGIN = 1.05  # A step stops short of the nearest bound by this factor.


def approximate_residuals(Q: Array, y: Array) -> Array:
    """Return nearly optimal residuals, over least squares' mean |r|. Q must be orthonormal."""
    r = y - Q @ (y @ Q)
    r /= np.abs(r).mean() or 1
    above = np.maximum(r, 0) + 1
    below = np.maximum(-r, 0) + 1
    dual = np.zeros(len(r))
    for _ in range(MAX_ITERATIONS):
        upper_slack, lower_slack = 1 - dual, 1 + dual
        gap = (above @ upper_slack + below @ lower_slack) / (2 * len(r))
        if gap < GAP_TOLERANCE:
            break
        mu = gap / 10
        weights = 1 / (above / upper_slack + below / lower_slack)
        target = above - below - mu / upper_slack + mu / lower_slack
        dual_step = weights * _weighted_residuals(Q, target, weights)
        above_step = (mu + above * dual_step) / upper_slack - above
        below_step = (mu - below * dual_step) / lower_slack - below

        dual += _step_size(dual_step / upper_slack, -dual_step / lower_slack) * dual_step
        step_size = _step_size(-above_step / above, -below_step / below)
        above += step_size * above_step
        below += step_size * below_step
    return above - below


def _weighted_residuals(Q: Array, target: Array, weights: Array) -> Array:
    """Return the residuals of a weighted least-squares fit of `target` to Q."""
    scaled = Q * np.sqrt(weights)[:, None]
    w = np.linalg.solve(gram_of(scaled), (weights * target) @ Q)
    return target - Q @ w


def _step_size(*slack_fractions: Array) -> float:
    """Return a step size that stays feasible, given the fraction of each slack a full step uses."""
    largest = max(fractions.max() for fractions in slack_fractions)
    return 1 / max(1, BOUNDARY_MARGIN * largest)
