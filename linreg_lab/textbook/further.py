"""Part VI: how sure a fit is, and what lies beyond the line."""

import numpy as np

from .arrays import Matrix, Vector
from .direct import project


def standard_errors(X: Matrix, y: Vector) -> Vector:
    """The roots of the diagonal of s²(XᵀX)⁻¹, with s² = RSS/(n − k).

    X has its column of ones.

    Parameters
    ----------
    X : Matrix
        The features, one sample a row.
    y : Vector
        The target.

    Returns
    -------
    Vector
        The standard error of each weight.

    Examples
    --------
    >>> X, y = textbook.add_ones(np.arange(3)), np.array([1, 3, 2])
    >>> (textbook.standard_errors(X, y) ** 2).round(6)
    array([1.25, 0.75])
    """
    n, k = X.shape
    r = y - project(X, y)
    return np.sqrt(r @ r / (n - k) * np.diag(np.linalg.inv(X.T @ X)))


def leverage(X: Matrix) -> Vector:
    """The diagonal of the projection matrix X(XᵀX)⁻¹Xᵀ.

    X has its column of ones.

    Parameters
    ----------
    X : Matrix
        The features, one sample a row.

    Returns
    -------
    Vector
        The leverage of each row.

    Examples
    --------
    >>> textbook.leverage(textbook.add_ones(np.arange(3))).round(3)
    array([0.833, 0.333, 0.833])
    """
    return np.diag(X @ np.linalg.solve(X.T @ X, X.T))


def cooks_distance(X: Matrix, y: Vector) -> Vector:
    """How far the fit moves without each row: r²/(ks²) · Pᵢᵢ/(1 − Pᵢᵢ)².

    X has its column of ones.

    Parameters
    ----------
    X : Matrix
        The features, one sample a row.
    y : Vector
        The target.

    Returns
    -------
    Vector
        Cook's distance of each row.

    Examples
    --------
    >>> X, y = textbook.add_ones(np.arange(3)), np.array([1, 3, 2])
    >>> textbook.cooks_distance(X, y).round(6)
    array([2.5 , 0.25, 2.5 ])
    """
    n, k = X.shape
    r = y - project(X, y)
    P_ii = leverage(X)
    noise_variance = r @ r / (n - k)
    return r**2 / (k * noise_variance) * P_ii / (1 - P_ii) ** 2


def robust_errors(X: Matrix, y: Vector) -> Vector:
    """HC3 standard errors, which take r/(1 − Pᵢᵢ) as each row's own noise.

    X has its column of ones.

    Parameters
    ----------
    X : Matrix
        The features, one sample a row.
    y : Vector
        The target.

    Returns
    -------
    Vector
        The standard error of each weight.

    Examples
    --------
    >>> X, y = textbook.add_ones(np.arange(3)), np.array([1, 3, 2])
    >>> (textbook.robust_errors(X, y) ** 2).round(6)
    array([6.75, 4.5 ])
    """
    A = np.linalg.solve(X.T @ X, X.T)  # ŵ = Ay
    noise = (y - project(X, y)) / (1 - leverage(X))
    return np.sqrt(A**2 @ noise**2)


def bias_and_variance(predictions: Matrix, truth: Vector) -> Vector:
    """Mean squared bias and mean variance. Each row is one sample's fit.

    Parameters
    ----------
    predictions : Matrix
        The predictions, with a column for each point.
    truth : Vector
        The true value at each point.

    Returns
    -------
    Vector
        The squared bias, and then the variance.

    Examples
    --------
    >>> textbook.bias_and_variance(np.array([[1], [5]]), np.array([2]))
    array([1., 4.])
    """
    average = predictions.mean(axis=0)
    bias, scatter = average - truth, predictions - average
    return np.array([np.mean(bias**2), np.mean(scatter**2)])


def adam_step(
    w: Vector, g: Vector, m: Vector, v: Vector, t: int, rate: float
) -> tuple[Vector, Vector, Vector]:
    """Step t, from 1. m and v are running means of the gradient g and g².

    Parameters
    ----------
    w : Vector
        The weights.
    g : Vector
        The gradient at w.
    m : Vector
        The running mean of g, which starts at zero.
    v : Vector
        The running mean of g², which starts at zero.
    t : int
        The number of this step.
    rate : float
        The learning rate α.

    Returns
    -------
    tuple of Vector
        The new w, m and v.

    Examples
    --------
    >>> w, m, v = np.zeros((3, 2))
    >>> g = np.array([100, -1])
    >>> w, m, v = textbook.adam_step(w, g, m, v, t=1, rate=0.1)
    >>> w.round(6)  # The first step ignores the size of the gradient.
    array([-0.1,  0.1])
    """
    m, v = 0.9 * m + 0.1 * g, 0.999 * v + 0.001 * g**2
    mean, size = m / (1 - 0.9**t), np.sqrt(v / (1 - 0.999**t))
    return w - rate * mean / (size + 1e-8), m, v


def sigmoid(z: Vector) -> Vector:
    """A score as a probability: 1/(1 + e⁻ᶻ).

    Parameters
    ----------
    z : Vector
        The scores, which are log-odds.

    Returns
    -------
    Vector
        The probabilities.

    Examples
    --------
    >>> textbook.sigmoid(np.log([1, 3])).round(6)  # The odds are 1 and 3.
    array([0.5 , 0.75])
    """
    return 1 / (1 + np.exp(-z))


def logistic_gradient(X: Matrix, y: Vector, w: Vector) -> Vector:
    """The gradient of the mean cross-entropy: Xᵀ(ŷ − y)/n, as before.

    X has its column of ones.

    Parameters
    ----------
    X : Matrix
        The features, one sample a row.
    y : Vector
        The labels, each 0 or 1.
    w : Vector
        One weight for each column of X.

    Returns
    -------
    Vector
        The partial derivative with respect to each weight.

    Examples
    --------
    >>> X, y = textbook.add_ones(np.array([-1, 1])), np.array([0, 1])
    >>> textbook.logistic_gradient(X, y, np.zeros(2))
    array([ 0. , -0.5])
    """
    return X.T @ (sigmoid(X @ w) - y) / len(y)
