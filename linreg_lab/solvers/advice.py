"""Classify how a descent ended, and advise the user what to change."""

import numpy as np

from ..inputs.checks import Array
from ..results.trace import Status
from ..results.wording import short

# Small batches make the cost jitter, so only a rise by this factor shows divergence. The Batches
# figure applies the same rule.
DIVERGENT_GROWTH = 10
NEAR_MINIMUM = 1.1  # A cost within this factor of the minimum is put down to that jitter.


def batch_outcome(
    costs: Array, overflowed: bool, rate: float, limit: float, lam: float
) -> tuple[Status, str]:
    """Return the status and message of a gradient descent that did not converge."""
    steps = len(costs) - 1
    # Below the limit the cost can only fall, so above it any rise is divergence.
    is_diverging = rate > limit and costs[-1] > costs.min()
    if overflowed or is_diverging:
        return "diverged", (
            f"Diverged after {steps:,} steps: the rate {short(rate)} is not below the stability "
            f"limit, {short(limit)}. Lower the rate, or scale the features with ll.zscore."
        )
    if rate >= limit:
        return "max_steps", (
            f"Stopped before converging, after {steps:,} steps: the rate {short(rate)} is not "
            f"below the stability limit, {short(limit)}. Lower the rate, or scale the features "
            "with ll.zscore."
        )
    # best_rate knows nothing of a penalty, and its rate could then be above the limit.
    other_rate = "another rate" if lam else "ll.best_rate(X)"
    return "max_steps", (
        f"Stopped before converging, after {steps:,} steps. Allow more steps, try {other_rate} "
        f"(the stability limit is {short(limit)}), or scale the features with ll.zscore."
    )


def stochastic_outcome(
    costs: Array, rates: Array, lowest: float, safe: float, limit: float
) -> tuple[Status, str]:
    """Return the status and message of a stochastic descent.

    `costs` holds the start and every batch, and `rates` has one rate for each pass. No batch can
    diverge at a rate below `safe`. Above `limit`, even full-batch descent diverges.
    """
    passes = len(rates)
    pass_costs = np.maximum(np.r_[costs[0], costs[1:].reshape(passes, -1).mean(axis=1)], lowest)
    growth = max(pass_costs[-1], costs[-1]) / pass_costs.min()
    some_batches_diverge = rates[0] > safe and growth > DIVERGENT_GROWTH
    full_batch_diverges = rates[-1] > limit and growth > 1
    if some_batches_diverge or full_batch_diverges:
        return "diverged", stochastic_divergence(safe)
    if costs[-1] <= NEAR_MINIMUM * lowest:
        return "max_steps", (
            f"Stopped after {passes:,} passes. Small batches keep the weights jittering near the "
            "minimum; to settle closer, run more passes with decay= or a larger batch_size."
        )
    return "max_steps", (
        f"Stopped after {passes:,} passes, short of the minimum: the cost went from "
        f"{short(costs[0])} to {short(costs[-1])}, and could be {short(lowest)}. If it is still "
        "falling, run more passes. If not, lower the rate, add decay= or raise batch_size."
    )


def stochastic_divergence(safe: float) -> str:
    return f"Diverged: the cost grew. Any rate below {short(safe)} is stable for every batch."
