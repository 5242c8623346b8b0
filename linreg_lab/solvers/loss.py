"""The cost J = RSS / 2n, its first two derivatives, the mean squared error and R²."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from .. import textbook
from ..inputs.checks import (
    Array,
    check_data,
    check_flag,
    check_matrix,
    check_number,
    check_vector,
    check_weights,
)
from ..inputs.frames import check_row_labels
from ..numerics.floats import centre
from .features import design_matrix


def cost(
    X: ArrayLike, y: ArrayLike, w: ArrayLike, *, intercept: bool = True, lam: float = 0.0
) -> float:
    """Compute the cost J(w) = ‖Xw − y‖² / 2n.

    Parameters
    ----------
    X : array-like of shape (n, d)
        The features, one sample a row. A flat sequence is one feature.
    y : array-like of shape (n,)
        The target.
    w : array-like
        The intercept, if there is one, and then one weight for each feature.
    intercept : bool, default True
        Whether the model has an intercept.
    lam : float, default 0.0
        The ridge penalty λ. It adds λ‖w‖₂² / 2n to the cost, leaving out the intercept, so that
        the minimiser is that of `ridge` at the same λ.

    Returns
    -------
    float
        Half the mean squared error, plus any penalty.

    Examples
    --------
    >>> ll.cost([0, 1, 2], [1, 3, 2], w=[1.5, 0.5])  # (0.25 + 1 + 0.25) / 6
    0.25
    """
    A, y, w = _checked(X, y, w, intercept)
    return textbook.cost(A, y, w) + float(ridge_curvatures(A, intercept, lam) * w @ w) / 2


def gradient(
    X: ArrayLike, y: ArrayLike, w: ArrayLike, *, intercept: bool = True, lam: float = 0.0
) -> Array:
    """Compute the gradient of the cost, ∇J(w) = Xᵀ(Xw − y) / n.

    Parameters
    ----------
    X : array-like of shape (n, d)
        The features, one sample a row. A flat sequence is one feature.
    y : array-like of shape (n,)
        The target.
    w : array-like
        The intercept, if there is one, and then one weight for each feature.
    intercept : bool, default True
        Whether the model has an intercept.
    lam : float, default 0.0
        The ridge penalty λ. It adds λ‖w‖₂² / 2n to the cost, leaving out the intercept, so that
        the minimiser is that of `ridge` at the same λ.

    Returns
    -------
    ndarray
        One partial derivative for each entry of `w`.

    Examples
    --------
    >>> ll.gradient([0, 1, 2], [1, 3, 2], w=[0, 0]).round(3)  # −(6, 7) / 3
    array([-2.   , -2.333])
    """
    A, y, w = _checked(X, y, w, intercept)
    return textbook.gradient(A, y, w) + ridge_curvatures(A, intercept, lam) * w


def ridge_curvatures(A: Array, intercept: bool, lam: float) -> Array:
    """Return what the penalty adds to the Hessian's diagonal: λ / n, but 0 for the intercept."""
    added = np.full(A.shape[1], check_number(lam, "lam", zero=True) / len(A))
    added[: int(intercept)] = 0
    return added


def hessian(X: ArrayLike, *, intercept: bool = True) -> Array:
    """Compute the Hessian of the cost, H = XᵀX / n, which depends on neither w nor y.

    Parameters
    ----------
    X : array-like of shape (n, d)
        The features, one sample a row. A flat sequence is one feature.
    intercept : bool, default True
        Whether the model has an intercept.

    Returns
    -------
    ndarray
        A square matrix with a row for each weight, and any intercept first.

    Examples
    --------
    >>> ll.hessian([-2, 2])
    array([[1., 0.],
           [0., 4.]])
    """
    return textbook.hessian(design_matrix(check_matrix(X)[0], check_flag(intercept, "intercept")))


def mse(y: ArrayLike, predicted: ArrayLike) -> float:
    """Compute the mean squared error, RSS / n.

    Parameters
    ----------
    y : array-like of shape (n,)
        The target.
    predicted : array-like of shape (n,)
        The predictions ŷ.

    Returns
    -------
    float
        The mean of (y − ŷ)², which is twice the cost J.

    Examples
    --------
    >>> ll.mse([1, 3, 2], [1.5, 2, 2.5])  # (0.25 + 1 + 0.25) / 3
    0.5
    """
    actual, guesses = _paired(y, predicted)
    return float(np.mean((actual - guesses) ** 2))


def r_squared(y: ArrayLike, predicted: ArrayLike) -> float:
    """Compute the coefficient of determination, R² = 1 − RSS / TSS.

    Parameters
    ----------
    y : array-like of shape (n,)
        The target, which must not be constant.
    predicted : array-like of shape (n,)
        The predictions ŷ.

    Returns
    -------
    float
        1 for perfect predictions, 0 for predicting the mean, and negative for worse ones.

    Examples
    --------
    >>> ll.r_squared([1, 3, 2], [1.5, 2, 2.5])  # 1 − 1.5 / 2
    0.25
    """
    actual, guesses = _paired(y, predicted)
    spread, _ = centre(actual)
    if not spread.any():
        raise ValueError("y is constant, so R² would divide by zero. Report the cost instead.")
    return textbook.r_squared(spread, spread - (actual - guesses))


def _paired(y: ArrayLike, predicted: ArrayLike) -> tuple[Array, Array]:
    actual = check_vector(y, "y")
    guesses = check_vector(predicted, "predicted", len(actual))
    check_row_labels(y, predicted, "y", "predicted")
    return actual, guesses


def _checked(
    X: ArrayLike, y: ArrayLike, w: ArrayLike, intercept: bool
) -> tuple[Array, Array, Array]:
    intercept = check_flag(intercept, "intercept")
    X, y, names = check_data(X, y)
    return design_matrix(X, intercept), y, check_weights(w, "w", X.shape[1], intercept, names)
