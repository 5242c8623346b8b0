"""Build columns for a model: the column of ones, and polynomial features."""

import numpy as np
from numpy.typing import ArrayLike

from .. import textbook
from ..inputs.checks import Array, check_count, check_matrix, check_vector
from ..numerics.floats import centre, lengths
from ..results.round_off import RoundOff


def add_ones(X: ArrayLike) -> Array:
    """X with a column of ones in front, so that the intercept is one more weight."""
    return design_matrix(check_matrix(X)[0], intercept=True)


def polynomial_features(x: ArrayLike, degree: int) -> Array:
    """The columns x, x², ..., x^degree of one feature. The intercept supplies x⁰."""
    powers = np.arange(1, check_count(degree, "degree") + 1)
    with np.errstate(over="ignore"):
        columns = check_vector(x, "x")[:, None] ** powers
    if not np.isfinite(columns).all():
        raise ValueError(f"x to the power {degree} overflows. Scale x first, or lower degree.")
    return columns


def design_matrix(X: Array, intercept: bool) -> Array:
    """Return X, with a column of ones in front if there is an intercept."""
    return textbook.add_ones(X) if intercept else X


def estimate_round_off(X: Array, y: Array, intercept: bool) -> RoundOff:
    """Estimate the round-off in any fit to this data."""
    Z, means = centre(X, intercept)
    return RoundOff.of(y, lengths(Z), means)
