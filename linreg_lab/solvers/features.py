"""Build columns for a model: the column of ones, and polynomial features."""

import numpy as np
from numpy.typing import ArrayLike

from .. import textbook
from ..inputs.checks import Array, check_count, check_vector
from .problems import check_features


def add_ones(X: ArrayLike) -> Array:
    """Put a column of ones in front of X, so that the intercept is one more weight.

    Parameters
    ----------
    X : array-like of shape (n, d)
        The features, one sample a row. A flat sequence is one feature.

    Returns
    -------
    ndarray of shape (n, d + 1)
        The design matrix.

    Examples
    --------
    >>> ll.add_ones([5, 7])
    array([[1., 5.],
           [1., 7.]])
    """
    return design_matrix(check_features(X)[0], intercept=True)


def polynomial_features(x: ArrayLike, degree: int) -> Array:
    """Build the powers of one feature, for fitting a polynomial.

    Parameters
    ----------
    x : array-like of shape (n,)
        The feature.
    degree : int
        The highest power, 1 or more.

    Returns
    -------
    ndarray of shape (n, degree)
        The columns x, x², and so on. The intercept supplies x⁰.

    Examples
    --------
    >>> ll.polynomial_features([2, 3], degree=3)
    array([[ 2.,  4.,  8.],
           [ 3.,  9., 27.]])
    """
    powers = np.arange(1, check_count(degree, "degree") + 1)
    with np.errstate(over="ignore"):
        columns = check_vector(x, "x")[:, None] ** powers
    if not np.isfinite(columns).all():
        raise ValueError(f"x to the power {degree} overflows. Scale x first, or lower degree.")
    return columns


def design_matrix(X: Array, intercept: bool) -> Array:
    """Return X, with a column of ones in front if there is an intercept."""
    return textbook.add_ones(X) if intercept else X
