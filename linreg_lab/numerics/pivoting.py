"""Solve a tall, well-conditioned lasso from ZᵀZ, by block principal pivoting.

Like the active-set method, this guesses which weights are non-zero and what their signs are. But
it corrects every wrong guess at once, so a thousand columns need only a few rounds. It keeps a
tableau, which maps what the guess fixes (0 for a dropped weight, and zᵀŷ for an active one) to what
is unknown (zᵀŷ for a dropped weight, and the weight itself for an active one). Both are linear in
λ, so one guess is tested against several penalties of a path at once.
"""

import numpy as np

from ..inputs.checks import Array, Indices
from .floats import MAX_LENGTH, length
from .gram import Moments, is_conditioned

ROUND_OFF = 1e-13  # This is relative to ‖y‖, the largest that zᵀr can be.
MIN_ENTERING = 32  # At most this many columns enter in a round, or as many as are active already.
PATIENCE = 3  # After this many rounds with no fewer wrong guesses, they are corrected singly.
LOOK_AHEAD = 4  # A guess is tested against this many penalties, since it seldom lasts for more.
MAX_ROUNDS = 60  # For each λ. A few are usual, and the limit hands a cycle to the active set.


def solve_by_pivoting(moments: Moments, y: Array, lams: Array, l2: float = 0.0) -> Array | None:
    """Return a row of slopes for each λ, largest first, or None if this route does not suit."""
    scales = moments.scales
    # A constant column gets a 1 on the diagonal. Its moment is 0, so it never becomes active.
    diagonal = l2 / scales / scales + 1
    if not diagonal.max() < MAX_LENGTH:
        return None
    gram = moments.gram.copy()
    np.fill_diagonal(gram, diagonal)
    if l2:  # The ridge penalty has lengthened the columns, so scale them to length 1 again.
        gram /= np.sqrt(diagonal * diagonal[:, None])
    if not is_conditioned(gram):
        return None
    growth = np.sqrt(diagonal)
    thresholds = lams[:, None] / (2 * scales * growth)
    w = _follow_path(gram, moments.moment / growth, thresholds, ROUND_OFF * length(y))
    return None if w is None else w / (scales * growth) + 0.0  # Adding 0 turns −0 into 0.


def _follow_path(gram: Array, moment: Array, thresholds: Array, negligible: float) -> Array | None:
    """Solve the lasso on unit columns, for each row of thresholds λ / 2 in turn."""
    tableau, identity = gram.copy(), np.eye(len(gram))
    signs = np.zeros(len(gram))
    solved = np.zeros(thresholds.shape)
    done = rounds = stalled = 0
    fewest = len(gram) + 1
    while rounds < MAX_ROUNDS:
        is_active = signs != 0
        ahead = thresholds[done : done + LOOK_AHEAD]
        fixed = moment * is_active - ahead * signs
        unknown = fixed @ tableau.T
        correlations = moment - unknown
        # An active weight is wrong if it is below half of `negligible`, in its guessed direction.
        violations = np.where(
            is_active, negligible * 1.5 - unknown * signs, abs(correlations) - ahead
        )
        is_wrong = violations > negligible
        fails = is_wrong.any(axis=1)
        passed = [*fails.tolist(), True].index(True)
        if passed:
            w = unknown[:passed] * is_active
            # One step of iterative refinement removes the error that the pivots have gathered.
            defect = (fixed[:passed] - w @ gram) * is_active
            solved[done : done + passed] = w + defect @ tableau.T * is_active
            done += passed
            if done == len(solved):
                return solved
            rounds, stalled, fewest = 0, 0, len(gram) + 1
            if passed == len(ahead):
                continue

        wrong = is_wrong[passed].nonzero()[0]
        rounds += 1
        stalled = 0 if len(wrong) < fewest else stalled + 1
        fewest = min(fewest, len(wrong))
        chosen = _choose(wrong, violations[passed], is_active, stalled > PATIENCE)
        signs[chosen] = np.where(is_active[chosen], 0, np.sign(correlations[passed, chosen]))
        rows, units = tableau[chosen], identity[chosen]
        tableau -= (tableau[:, chosen] + units.T) @ np.linalg.solve(rows[:, chosen], rows - units)
    return None


def _choose(wrong: Indices, violations: Array, is_active: np.ndarray, singly: bool) -> Indices:
    """Choose which wrong guesses to correct in this round."""
    if singly:
        return wrong[-1:]  # Murty's rule, which cannot cycle.
    if len(wrong) <= MIN_ENTERING:
        return wrong
    leaving, entering = wrong[is_active[wrong]], wrong[~is_active[wrong]]
    worst_first = entering[np.argsort(-violations[entering])]
    return np.r_[leaving, worst_first[: max(MIN_ENTERING, is_active.sum())]]
