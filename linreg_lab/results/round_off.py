"""Estimate the round-off in a fit, so that its table prints 0 in place of noise such as 1e-17."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from ..inputs.checks import Array

STORAGE_ERROR = 1e-15  # A few roundings can cost this fraction of the largest |y|.
SOLVER_ERROR = 1e-13  # A solver can lose this fraction of the range of y.
# An intercept above this fraction of the largest |y| is printed, however far the rows lie from 0.
MAX_INTERCEPT_ERROR = 1e-11


@dataclass(frozen=True)
class RoundOff:
    """The size of round-off in a fit. By default nothing is known, and every number is printed."""

    of_y: float = 0.0
    of_intercept: float = 0.0
    of_slopes: Any = 0.0  # For each feature, this is the slope that moves ŷ by `of_y`.

    @classmethod
    def for_penalties(
        cls, y: Array, n: float, lengths: Array, means: Array, ridge_lams: Array
    ) -> tuple[Self, ...]:
        """Estimate the round-off at each λ, from y and the centred columns' lengths and means."""
        size = np.abs(y).max()
        of_y = float(STORAGE_ERROR * size + SOLVER_ERROR * y.max() - SOLVER_ERROR * y.min())
        lengths = np.where(lengths > 0, lengths, np.inf)
        with np.errstate(over="ignore", invalid="ignore"):
            # Ridge shrinks round-off along with the slope, so a tiny ridge slope still prints.
            of_slopes = of_y * np.sqrt(n) / (lengths + ridge_lams[:, None] / lengths)
            from_slopes = of_slopes @ np.abs(means)
        of_intercepts = of_y + np.fmin(from_slopes, MAX_INTERCEPT_ERROR * size)
        return tuple(cls(of_y, *one) for one in zip(of_intercepts.tolist(), of_slopes, strict=True))

    def unscaled(self, shift: Array, scale: Array) -> Self:
        """Convert to the units of x, for a fit that was made to (x − shift) / scale."""
        of_slopes = self.of_slopes / scale
        from_slopes = min(
            np.abs(shift) @ of_slopes, MAX_INTERCEPT_ERROR / STORAGE_ERROR * self.of_y
        )
        return replace(self, of_intercept=self.of_intercept + from_slopes, of_slopes=of_slopes)


def zero_round_off(values: Any, round_off: Any) -> Any:
    """Replace with 0 each value that is no larger than its round-off."""
    return np.where(np.abs(values) <= round_off, 0.0, values)
