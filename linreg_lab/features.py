"""Ways to prepare columns: the column of ones, powers, and centring."""

import numpy as np
from numpy.typing import ArrayLike

from .inputs import Array, check_count, check_matrix, check_vector

EPS = float(np.finfo(np.float64).eps)


def add_ones(X: ArrayLike) -> Array:
    """X with a column of ones in front, so that the intercept is one more weight."""
    return design(check_matrix(X)[0], intercept=True)


def polynomial_features(x: ArrayLike, degree: int) -> Array:
    """The columns x, x², ..., x^degree of one feature. The intercept supplies x⁰."""
    powers = np.arange(1, check_count(degree, "degree") + 1)
    with np.errstate(over="ignore"):
        columns = check_vector(x, "x")[:, None] ** powers
    if not np.isfinite(columns).all():
        raise ValueError(f"x to the power {degree} overflows. Scale x first, or lower degree.")
    return columns


def design(X: Array, intercept: bool) -> Array:
    """The matrix that multiplies the weights."""
    return np.column_stack([np.ones(len(X)), X]) if intercept else X


def centre(values: Array, intercept: bool = True) -> tuple[Array, Array]:
    """A copy with each column's mean taken off, and the means; zeros without an intercept.

    Fitting centred data is how the estimators leave the intercept free. A column that is
    constant but for round-off comes back as exact zeros.
    """
    if not intercept:
        return np.array(values, order="F"), np.zeros(values.shape[1:])
    means = values.mean(axis=0)
    centred = np.subtract(values, means, order="F")
    leftover = centred.mean(axis=0)  # a large offset leaves the first mean inexact
    centred -= leftover
    centred *= np.ptp(centred, axis=0) > 2 * EPS * np.abs(means)
    return centred, means + leftover


def lengths(columns: Array) -> Array:
    """The Euclidean length of each column, even where its squares overflow or vanish."""
    unit = powers_of_two(columns)
    return unit * np.array([np.linalg.norm(c / u) for c, u in zip(columns.T, unit, strict=True)])


def powers_of_two(values: Array) -> Array:
    """A power of two the size of each column's largest value. Dividing by it is exact."""
    largest = np.maximum(values.max(axis=0), -values.min(axis=0))
    return np.ldexp(0.5, np.frexp(largest)[1])
