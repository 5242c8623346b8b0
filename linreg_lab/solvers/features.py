"""Build columns for a model: the column of ones, and polynomial features."""

from __future__ import annotations

from collections import Counter
from functools import reduce
from itertools import combinations_with_replacement
from math import comb
from operator import mul
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import textbook
from ..inputs.checks import Array, check_count
from ..inputs.frames import is_table, table_like, with_names
from .problems import check_features

MAX_NUMBERS, MAX_TERMS = 100_000_000, 1_000_000  # That many numbers take 800 MB.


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


def polynomial_features(x: ArrayLike, degree: int) -> Any:
    """Build the powers of each feature, and their products, for fitting a polynomial.

    Parameters
    ----------
    x : array-like of shape (n,) or (n, d)
        One feature, or a table of several.
    degree : int
        The highest total power, 1 or more.

    Returns
    -------
    table or ndarray
        The terms of degree 1, then those of degree 2, and so on, in scikit-learn's order. The
        intercept supplies x⁰. A table comes back as a table, with a name for each term.

    Examples
    --------
    >>> ll.polynomial_features([2, 3], degree=3)
    array([[ 2.,  4.,  8.],
           [ 3.,  9., 27.]])
    >>> list(ll.polynomial_features({"area": [2, 3], "age": [1, 5]}, degree=2).columns)
    ['area', 'age', 'area^2', 'area*age', 'age^2']
    """
    table = with_names(x, "x")
    X, names = check_features(table, argument="x")
    n, d = X.shape
    count = comb(d + check_count(degree, "degree"), d) - 1
    if n * count > MAX_NUMBERS or count > MAX_TERMS:
        raise ValueError(
            f"{d:,} feature(s) at degree {degree:,} make {count:,} terms for each of {n:,} rows, "
            "which is too many to hold. Lower degree, or use fewer features."
        )
    # Each term maps the features in it to their powers.
    terms = [
        Counter(factors)
        for power in range(1, degree + 1)
        for factors in combinations_with_replacement(range(d), power)
    ]
    columns = np.empty((n, count), order="F")
    with np.errstate(over="ignore", invalid="ignore"):
        powers = X.T[:, None, :] ** np.arange(1, degree + 1)[:, None]
        for k, term in enumerate(terms):
            columns[:, k] = reduce(mul, (powers[j, power - 1] for j, power in term.items()))
    if not np.isfinite(columns).all():
        raise ValueError(f"x to the power {degree} overflows. Scale x first, or lower degree.")
    if not (names and is_table(table)):
        return columns
    return table_like(table, columns, [_term_name(term, names) for term in terms])


def _term_name(term: Counter[int], names: tuple[str, ...]) -> str:
    return "*".join(names[j] + (f"^{power}" if power > 1 else "") for j, power in term.items())


def design_matrix(X: Array, intercept: bool) -> Array:
    """Return X, with a column of ones in front if there is an intercept."""
    return textbook.add_ones(X) if intercept else X
