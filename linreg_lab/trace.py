"""The record of an iterative solver: every step it took, and how it ended."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from .fit import Fit, freeze
from .inputs import Array, Names
from .tables import Rows, ShownAsTable

Status = Literal["converged", "max_steps", "diverged"]

MAX_HISTORY = 50_000_000  # numbers, or 400 MB


def check_history(steps: int, d: int, argument: str = "steps") -> None:
    """Refuse, before any work, a run whose history could outgrow MAX_HISTORY."""
    per_step = d + 2  # the weights, the intercept and the cost
    if (steps + 1) * per_step > MAX_HISTORY:
        raise ValueError(
            f"{argument} asks for a history of {(steps + 1) * per_step:,} numbers, and the limit "
            f"is {MAX_HISTORY:,}. With {d} feature(s) that allows {MAX_HISTORY // per_step - 1:,} "
            "steps: ask for fewer, and carry on with start=trace.weights[-1] if need be."
        )


@dataclass(frozen=True, eq=False, repr=False)
class Trace(ShownAsTable):
    """The history of a descent. Every number in it is finite, even after divergence."""

    weights: Array
    """One row for each step. Row 0 is the start, and column 0 the intercept."""
    costs: Array
    """The objective at each row of `weights`."""
    status: Status
    """``"converged"``, ``"max_steps"`` or ``"diverged"``."""
    message: str
    """How the run ended and what to do about it, in words."""
    names: Names
    method: str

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
        return Fit(self.weights[-1, 0], self.weights[-1, 1:], self.names, self.method, notes=notes)

    def _table(self) -> tuple[str, Rows, Sequence[str]]:
        rows = [(f"{step:,}", f"{self.costs[step]:.6g}") for step in sorted({0, self.steps})]
        return self.method, [("step", "cost"), *rows], [self.message]
