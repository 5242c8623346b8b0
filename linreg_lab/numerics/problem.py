"""A regression problem, and the centring and weighting that every solver starts from.

Subtracting the weighted means removes the intercept, and multiplying each row by the square root
of its weight removes the weights. What is left is plain least squares on the matrix that these
modules call Z.
"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np

from ..inputs.checks import Array, Names
from ..results.round_off import RoundOff
from .floats import centre, lengths

EVERY = slice(None)
NO_PENALTY = np.zeros(1)


@dataclass(frozen=True, eq=False)
class Problem:
    """Checked data, in which every row's weight is above 0. Without row weights, each is 1."""

    X: Array
    y: Array
    intercept: bool = True
    names: Names = None
    row_weights: Array | None = None

    @classmethod
    def without_target(cls, X: Array, intercept: bool = True) -> Self:
        """Make a problem for a question that concerns the features alone."""
        return cls(X, np.zeros(len(X)), intercept)

    @property
    def total_weight(self) -> float:
        """The sum of the row weights, which takes the place of n."""
        return len(self.y) if self.row_weights is None else float(self.row_weights.sum())

    @cached_property
    def ones(self) -> Array:
        """The column of ones, weighted as Z is."""
        return np.ones(len(self.y)) if self.row_weights is None else np.sqrt(self.row_weights)

    @cached_property
    def target(self) -> tuple[Array, float]:
        """The centred and weighted y, and the mean that was subtracted from it."""
        centred, mean = self.centre(self.y)
        return centred, float(mean)

    def weigh(self, values: Array, rows: slice = EVERY) -> Array:
        """Multiply each row by the square root of its weight."""
        return values if self.row_weights is None else (values.T * self.ones[rows]).T

    def centre(self, values: Array, order: Literal["F", "K"] = "F") -> tuple[Array, Array]:
        """Return a centred and weighted copy of X or y, and the means that were subtracted."""
        centred, means = centre(values, self.intercept, self.row_weights, order)
        return self.weigh(centred), means

    def rows(self, chosen: Any) -> Self:
        """Keep some of the rows."""
        row_weights = None if self.row_weights is None else self.row_weights[chosen]
        return replace(self, X=self.X[chosen], y=self.y[chosen], row_weights=row_weights)

    def round_offs(self, sizes: Array, means: Array, ridge_lams: Array) -> tuple[RoundOff, ...]:
        """Estimate a fit's round-off at each λ, given the lengths and means of Z's columns."""
        return RoundOff.for_penalties(self.y, self.total_weight, sizes, means, ridge_lams)

    def round_off(self, ridge_lam: float = 0.0) -> RoundOff:
        """Estimate the round-off in any fit to this data."""
        Z, means = self.centre(self.X, order="K")
        return self.round_offs(lengths(Z), means, np.array([ridge_lam]))[0]
