"""Compute least-squares residuals and leverages, without building the n × n hat matrix."""

from dataclasses import dataclass

import numpy as np

from ..inputs.checks import Array
from .floats import EPS, length, lengths
from .problem import Problem
from .rank import Columns, ColumnSpace
from .routines import solve_upper


@dataclass(frozen=True)
class HatMatrix:
    """The hat matrix as QQᵀ, where Q has an orthonormal column for each independent weight."""

    problem: Problem
    columns: Columns
    Q: Array
    to_weights: Array  # This maps Qᵀy to the intercept, if there is one, and the slopes.
    error_growth: Array  # How much each row's leverage amplifies the columns' round-off.

    @classmethod
    def of(cls, problem: Problem, space: ColumnSpace) -> "HatMatrix":
        """Factor the projection onto the columns of X, and the ones if there is an intercept."""
        d = problem.X.shape[1]
        scales = lengths(space.R)
        inverse = solve_upper(space.R / scales, np.eye(space.rank))
        to_slopes = np.zeros((d, space.rank))
        to_slopes[space.basis] = inverse / scales[:, None]
        error_growth = 1 + np.abs(space.Q) @ np.abs(inverse).sum(axis=0)
        if not problem.intercept:
            return cls(problem, space, space.Q, to_slopes, error_growth)

        to_unit = problem.total_weight**-0.5  # This scales the column of ones to length 1.
        to_weights = np.zeros((1 + d, 1 + space.rank))
        to_weights[0, 0] = to_unit
        to_weights[0, 1:] = -space.means @ to_slopes
        to_weights[1:, 1:] = to_slopes
        Q = np.column_stack([problem.ones * to_unit, space.Q])
        return cls(problem, space, Q, to_weights, error_growth)

    def residuals(self, slopes: Array) -> tuple[Array, Array]:
        """Return the weighted y − ŷ at the least-squares slopes, and a bound on its round-off.

        If the residuals are no more than round-off, they come back as exact zeros.
        """
        problem = self.problem
        (Z, _), (centred, _) = problem.centre(problem.X), problem.target
        r = centred - Z @ slopes
        r -= self.Q @ (r @ self.Q)  # This removes the error from rounding the slopes.
        from_storing = EPS * problem.weigh(_term_sizes(problem.X, problem.y, slopes))
        from_solving = 8 * EPS * _term_sizes(Z, centred, slopes).max()
        is_perfect = length(r) <= length(from_storing)
        return np.zeros(len(r)) if is_perfect else r, from_storing + from_solving

    def leverages(self) -> tuple[Array, Array]:
        """Return each row's leverage h, and 1 − h. Either is exactly 0 if it is only round-off."""
        h = np.sum(self.Q**2, axis=1)
        round_off = (8 * EPS * self.error_growth) ** 2
        h[h <= round_off] = 0
        complement = 1 - h

        # Near 1 that subtraction cancels, so measure the row's own column of I − QQᵀ instead.
        high = np.flatnonzero(h > 0.99)
        if not len(high):
            return h, complement
        complement_columns = self.Q @ self.Q[high].T
        complement_columns[high, np.arange(len(high))] -= 1
        squares = np.sum(complement_columns**2, axis=0)
        complement[high] = np.where(squares > len(h) * round_off[high], squares, 0)
        h[high] = 1 - complement[high]
        return h, complement


def _term_sizes(X: Array, y: Array, slopes: Array) -> Array:
    """Sum the magnitudes of the terms in each residual, which set the size of its round-off."""
    return np.abs(y) + np.abs(X) @ np.abs(slopes)
