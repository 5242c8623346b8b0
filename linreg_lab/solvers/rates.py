"""Derive learning rates from the eigenvalues of the Hessian of J."""

import numpy as np
from numpy.typing import ArrayLike

from ..inputs.checks import Array, check_flag, check_matrix
from ..numerics.rank import column_space
from .features import design_matrix


def curvatures(X: ArrayLike, *, intercept: bool = True) -> Array:
    """The eigenvalues hᵢ of the Hessian XᵀX / n, smallest first. Flat directions give 0."""
    X, intercept = check_matrix(X)[0], check_flag(intercept, "intercept")
    A = design_matrix(X, intercept)
    rank = column_space(X, intercept).rank + intercept
    # Squared singular values keep the small eigenvalues that forming XᵀX would round away.
    h = np.linalg.svd(A, compute_uv=False)[:rank] ** 2 / len(A)
    return np.r_[np.zeros(A.shape[1] - rank), h[::-1]]


def stability_limit(X: ArrayLike, *, intercept: bool = True) -> float:
    """2 / h_max. Gradient descent converges for every rate below it, and diverges above."""
    return stability_limit_of(design_matrix(check_matrix(X)[0], check_flag(intercept, "intercept")))


def best_rate(X: ArrayLike, *, intercept: bool = True) -> float:
    """2 / (h_min + h_max), the rate at which the slowest direction shrinks fastest.

    Flat directions are left out, since descent never moves along them.
    """
    h = curvatures(X, intercept=intercept)
    return float(2 / (h[h > 0][0] + h[-1])) if h.any() else np.inf


def condition_number(X: ArrayLike, *, intercept: bool = True) -> float:
    """κ = h_max / h_min, how stretched the bowl is. Infinite if a direction is flat."""
    h = curvatures(X, intercept=intercept)
    return float(h[-1] / h[0]) if h[0] > 0 else np.inf


def stability_limit_of(A: Array) -> float:
    """Return the stability limit for a matrix that already has any column of ones."""
    largest = float(np.linalg.norm(A, ord=2))
    return 2 * len(A) / largest / largest if largest else np.inf
