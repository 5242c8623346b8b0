"""Compute least-squares residuals and leverages, without building the n × n hat matrix."""

from dataclasses import dataclass

import numpy as np

from ..inputs.checks import Array
from .floats import EPS, centre, length, lengths
from .rank import column_space
from .routines import solve_upper


@dataclass(frozen=True)
class HatMatrix:
    """The hat matrix as QQᵀ, where Q has an orthonormal column for each independent weight."""

    Q: Array
    to_weights: Array  # This maps Qᵀy to the intercept, if there is one, and the slopes.
    error_growth: Array  # How much each row's leverage amplifies the columns' round-off.
    intercept: bool

    @classmethod
    def of(cls, X: Array, intercept: bool) -> "HatMatrix":
        """Factor the projection onto the columns of X, and the ones if there is an intercept."""
        space = column_space(X, intercept)
        scales = lengths(X - space.means)[space.basis]
        inverse = solve_upper(space.R / scales, np.eye(space.rank))
        to_slopes = np.zeros((X.shape[1], space.rank))
        to_slopes[space.basis] = inverse / scales[:, None]
        error_growth = 1 + np.abs(space.Q) @ np.abs(inverse).sum(axis=0)
        if not intercept:
            return cls(space.Q, to_slopes, error_growth, intercept)

        ones = np.full(len(X), len(X) ** -0.5)  # The column of ones is scaled to length 1.
        to_weights = np.zeros((1 + X.shape[1], 1 + space.rank))
        to_weights[0] = np.r_[ones[0], -space.means @ to_slopes]
        to_weights[1:, 1:] = to_slopes
        return cls(np.column_stack([ones, space.Q]), to_weights, error_growth, intercept)

    def residuals(self, X: Array, y: Array, slopes: Array) -> Array:
        """Return y − ŷ for the least-squares slopes, or exact zeros if it is only round-off."""
        Z, _ = centre(X, self.intercept)
        centred, _ = centre(y, self.intercept)
        r = centred - Z @ slopes
        r -= self.Q @ (r @ self.Q)  # This removes the error from rounding the slopes.
        is_perfect = length(r) <= EPS * length(_term_sizes(X, y, slopes))
        return np.zeros(len(r)) if is_perfect else r

    def round_off(self, X: Array, y: Array, slopes: Array) -> Array:
        """Bound each residual's round-off, from storing its own row and from solving."""
        Z, _ = centre(X, self.intercept)
        centred, _ = centre(y, self.intercept)
        from_solving = 8 * EPS * _term_sizes(Z, centred, slopes).max()
        return EPS * _term_sizes(X, y, slopes) + from_solving

    def leverages(self) -> tuple[Array, Array]:
        """Return each row's leverage h, and 1 − h. Either is exactly 0 if it is only round-off."""
        h = np.sum(self.Q**2, axis=1)
        round_off = (8 * EPS * self.error_growth) ** 2
        h[h <= round_off] = 0
        complement = 1 - h

        # Near 1 that subtraction cancels, so measure the row's own column of I − QQᵀ instead.
        high = np.flatnonzero(h > 0.99)
        complement_columns = self.Q @ self.Q[high].T
        complement_columns[high, np.arange(len(high))] -= 1
        squares = np.sum(complement_columns**2, axis=0)
        complement[high] = np.where(squares > len(h) * round_off[high], squares, 0)
        h[high] = 1 - complement[high]
        return h, complement


def _term_sizes(X: Array, y: Array, slopes: Array) -> Array:
    """Sum the magnitudes of the terms in each residual, which set the size of its round-off."""
    return np.abs(y) + np.abs(X) @ np.abs(slopes)
