"""The cost J = RSS / 2n, its first two derivatives, and R²."""

from numpy.typing import ArrayLike

from .. import textbook
from ..inputs.checks import Array, check_data, check_flag, check_matrix, check_vector, check_weights
from ..inputs.frames import check_row_labels
from ..numerics.floats import centre
from .features import design_matrix


def cost(X: ArrayLike, y: ArrayLike, w: ArrayLike, *, intercept: bool = True) -> float:
    """J(w) = ‖Xw − y‖² / 2n. `w` starts with the intercept, unless ``intercept=False``."""
    return textbook.cost(*_checked(X, y, w, intercept))


def gradient(X: ArrayLike, y: ArrayLike, w: ArrayLike, *, intercept: bool = True) -> Array:
    """∇J(w) = Xᵀ(Xw − y) / n, laid out like `w`."""
    return textbook.gradient(*_checked(X, y, w, intercept))


def hessian(X: ArrayLike, *, intercept: bool = True) -> Array:
    """H = XᵀX / n, the curvature of J. It is the same at every w, and for every y."""
    return textbook.hessian(design_matrix(check_matrix(X)[0], check_flag(intercept, "intercept")))


def r_squared(y: ArrayLike, predicted: ArrayLike) -> float:
    """R² = 1 − RSS / TSS: the share of the squared error of the mean that `predicted` removes."""
    actual = check_vector(y, "y")
    guesses = check_vector(predicted, "predicted", len(actual))
    check_row_labels(y, predicted, "y", "predicted")
    spread, _ = centre(actual)
    if not spread.any():
        raise ValueError("y is constant, so R² would divide by zero. Report the cost instead.")
    return textbook.r_squared(spread, spread - (actual - guesses))


def _checked(
    X: ArrayLike, y: ArrayLike, w: ArrayLike, intercept: bool
) -> tuple[Array, Array, Array]:
    intercept = check_flag(intercept, "intercept")
    X, y, names = check_data(X, y)
    return design_matrix(X, intercept), y, check_weights(w, "w", X.shape[1], intercept, names)
