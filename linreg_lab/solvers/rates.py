"""Derive learning rates from the eigenvalues of the Hessian of J."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from ..inputs.checks import Array, check_flag, check_matrix
from ..numerics.floats import powers_of_two
from ..numerics.gram import orthonormal_basis
from ..numerics.problem import Problem
from .features import design_matrix
from .problems import check_features


def curvatures(X: ArrayLike, *, intercept: bool = True) -> Array:
    """Compute the eigenvalues hᵢ of the Hessian XᵀX / n.

    Parameters
    ----------
    X : array-like of shape (n, d)
        The features, one sample a row. A flat sequence is one feature.
    intercept : bool, default True
        Whether the model has an intercept.

    Returns
    -------
    ndarray
        The eigenvalues, smallest first, with an exact 0 for each linear dependence.

    Examples
    --------
    >>> ll.curvatures([-2, 2]).round(6)
    array([1., 4.])
    """
    X, _ = check_features(X, intercept)
    A = design_matrix(X, intercept)
    rank = orthonormal_basis(Problem.without_target(X, intercept)).rank + intercept
    # Squared singular values keep the small eigenvalues that forming XᵀX would round away.
    h = np.linalg.svd(A, compute_uv=False)[:rank] ** 2 / len(A)
    return np.r_[np.zeros(A.shape[1] - rank), h[::-1]]


def stability_limit(X: ArrayLike, *, intercept: bool = True) -> float:
    """Compute the learning rate above which gradient descent diverges.

    Parameters
    ----------
    X : array-like of shape (n, d)
        The features, one sample a row. A flat sequence is one feature.
    intercept : bool, default True
        Whether the model has an intercept.

    Returns
    -------
    float
        2 / h_max, where h_max is the largest eigenvalue of the Hessian. Every smaller rate
        converges.

    Examples
    --------
    >>> round(ll.stability_limit([-2, 2]), 6)  # 2 / 4
    0.5
    """
    return stability_limit_of(design_matrix(check_matrix(X)[0], check_flag(intercept, "intercept")))


def best_rate(X: ArrayLike, *, intercept: bool = True) -> float:
    """Compute the fixed learning rate at which gradient descent converges fastest.

    Parameters
    ----------
    X : array-like of shape (n, d)
        The features, one sample a row. A flat sequence is one feature.
    intercept : bool, default True
        Whether the model has an intercept.

    Returns
    -------
    float
        2 / (h_min + h_max), from the Hessian's eigenvalues. Those that are 0 are left out, since
        descent never moves along their directions.

    Examples
    --------
    >>> round(ll.best_rate([-2, 2]), 6)  # 2 / (1 + 4)
    0.4
    """
    h = curvatures(X, intercept=intercept)
    return float(2 / (h[h > 0][0] + h[-1])) if h.any() else np.inf


def condition_number(X: ArrayLike, *, intercept: bool = True) -> float:
    """Compute the condition number of the Hessian, which sets how slowly descent converges.

    Parameters
    ----------
    X : array-like of shape (n, d)
        The features, one sample a row. A flat sequence is one feature.
    intercept : bool, default True
        Whether the model has an intercept.

    Returns
    -------
    float
        κ = h_max / h_min. It is infinite if the columns are dependent.

    Examples
    --------
    >>> round(ll.condition_number([-2, 2]), 6)
    4.0
    """
    h = curvatures(X, intercept=intercept)
    return float(h[-1] / h[0]) if h[0] > 0 else np.inf


def stability_limit_of(A: Array, penalty: Array | float = 0.0) -> float:
    """Return the stability limit for a design matrix, and a ridge penalty's added curvatures."""
    n = len(A)
    if np.any(penalty):
        A = np.vstack([A, np.diag(np.sqrt(n * np.asarray(penalty)))])
    # The largest eigenvalue loses nothing in the smaller of AᵀA and AAᵀ, and is quick to find.
    scale = float(powers_of_two(A.ravel()))
    unit = A / scale
    gram = unit.T @ unit if len(A) > A.shape[1] else unit @ unit.T
    largest = float(np.linalg.eigvalsh(gram)[-1])
    return 2 * n / largest / scale / scale if largest > 0 else np.inf
