"""The record of an iterative solver: every step it took, and how it ended."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from ..inputs.checks import Array, Names
from .fit import UNKNOWN_ROUND_OFF, Fit, freeze
from .round_off import RoundOff, zero_round_off
from .tables import Rows, ShownAsTable

Status = Literal["converged", "max_steps", "diverged"]

MAX_HISTORY = 50_000_000  # This many numbers take 400 MB.


def max_steps_in_history(d: int) -> int:
    """Count the steps that fit in a history. Each has d weights, the intercept and a cost."""
    return MAX_HISTORY // (d + 2) - 1


def check_history(count: int, d: int, argument: str = "steps", rows_each: int = 1) -> None:
    """Refuse, before any work, a run whose history could outgrow MAX_HISTORY.

    `count` is the value of `argument`, and each one that it counts records `rows_each` steps.
    """
    allowed = max_steps_in_history(d) // rows_each
    if count <= allowed:
        return
    if allowed < 1:
        raise ValueError(
            f"Even {argument}=1 asks for a history of {(rows_each + 1) * (d + 2):,} numbers, and "
            f"the limit is {MAX_HISTORY:,}. Use a larger batch_size, or a smaller table."
        )
    raise ValueError(
        f"{argument} asks for a history of {(count * rows_each + 1) * (d + 2):,} numbers, and the "
        f"limit is {MAX_HISTORY:,}. With {d:,} feature(s) that allows {allowed:,} {argument}: "
        "ask for fewer, and pass the last weights as start= to carry on."
    )


@dataclass(frozen=True, eq=False, repr=False)
class Trace(ShownAsTable):
    """The history of a descent. Every number in it is finite, even after divergence.

    Examples
    --------
    >>> trace = ll.gradient_descent([0, 1, 2], [1, 3, 2], rate=0.3, steps=1)
    >>> trace.status, trace.weights.round(6).tolist()
    ('max_steps', [[0.0, 0.0], [0.6, 0.7]])
    """

    weights: Array
    """One row for each step. Row 0 is the start, and column 0 the intercept."""
    costs: Array
    """The objective at each row of `weights`."""
    status: Status
    """``"converged"``, ``"max_steps"`` or ``"diverged"``."""
    message: str
    """How the run ended and what to do about it, in words."""
    names: Names
    """The features' names, if they came with any."""
    method: str
    """The name of the solver, in words."""
    round_off: RoundOff = UNKNOWN_ROUND_OFF
    cost_round_off: float = 0.0

    def __post_init__(self) -> None:
        freeze(self, "weights", "costs")

    @property
    def steps(self) -> int:
        """The number of steps taken."""
        return len(self.costs) - 1

    @property
    def fit(self) -> Fit:
        """The last weights, as a model. A run that diverged has none."""
        if self.status == "diverged":
            raise ValueError(f"There is no fit to return. {self.message}")
        notes = () if self.status == "converged" else (self.message,)
        intercept, slopes = self.weights[-1, 0], self.weights[-1, 1:]
        return Fit(
            intercept, slopes, self.names, self.method, notes=notes, round_off=self.round_off
        )

    def _table(self) -> tuple[str, Rows, Sequence[str]]:
        costs = zero_round_off(self.costs, self.cost_round_off)
        rows = [(f"{step:,}", f"{costs[step]:.6g}") for step in sorted({0, self.steps})]
        return self.method, [("step", "cost"), *rows], [self.message]
