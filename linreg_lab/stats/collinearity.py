"""Variance inflation factors, which measure how well the other features predict each one."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..inputs.frames import is_pandas, with_names
from ..numerics.floats import lengths
from ..numerics.gram import orthonormal_basis
from ..numerics.problem import Problem
from ..numerics.routines import solve_upper
from ..solvers.problems import check_features
from .categories import Categories


def vif(X: ArrayLike) -> Any:
    """Compute each feature's variance inflation factor, 1 / (1 − R²).

    Here R² is that of predicting the feature from all the others, with an intercept.

    Parameters
    ----------
    X : array-like of shape (n, d)
        The features, with no column of ones. Categories are encoded as in `inference`.

    Returns
    -------
    Series or ndarray
        One factor for each column, labelled with its name if pandas holds the table. It is
        infinite for a column that is constant, or that the others reproduce exactly.

    Examples
    --------
    These two columns have the correlation 0.5, so R² is 0.25.

    >>> ll.vif([[0, 1], [1, 3], [2, 2]]).round(3)
    array([1.333, 1.333])
    """
    table = categories.encode(X) if (categories := Categories.find(X)) else with_names(X)
    matrix, names = check_features(table)
    columns = orthonormal_basis(Problem.without_target(matrix))
    factors = np.empty(matrix.shape[1])
    # With unit columns, the factors are the diagonal of (ZᵀZ)⁻¹ = R⁻¹R⁻ᵀ.
    inverse = solve_upper(columns.R / lengths(columns.R), np.eye(columns.rank))
    factors[columns.basis] = np.sum(inverse**2, axis=1)
    factors[columns.dependent] = np.inf
    if not is_pandas(table):
        return factors
    import pandas as pd

    return pd.Series(factors, names, name="VIF")
