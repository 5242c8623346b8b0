"""Part II. Solving exactly."""

import numpy as np
from numpy.linalg import solve

from .arrays import Matrix, Vector
from .descent import step


def normal_equation(X: Matrix, y: Vector) -> Vector:
    """Solve XᵀXw = Xᵀy. The columns must be independent.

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
        The least-squares weights.

    Examples
    --------
    >>> X, y = textbook.add_ones(np.arange(3)), np.array([1, 3, 2])
    >>> textbook.normal_equation(X, y).round(6)
    array([1.5, 0.5])
    """
    return solve(X.T @ X, X.T @ y)


def project(X: Matrix, y: Vector) -> Vector:
    """The projection of y onto the column space.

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
        The least-squares predictions ŷ.

    Examples
    --------
    >>> X, y = textbook.add_ones(np.arange(3)), np.array([1, 3, 2])
    >>> textbook.project(X, y).round(6)
    array([1.5, 2. , 2.5])
    """
    return X @ normal_equation(X, y)


def smallest_weights(X: Matrix, y: Vector) -> Vector:
    """Of all the weights that fit best, the shortest: the pseudo-inverse's.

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
        The minimum-norm least-squares weights.

    Examples
    --------
    >>> X = textbook.add_ones(np.array([2]))  # w₀ + 2w₁ = 5
    >>> textbook.smallest_weights(X, np.array([5])).round(6)
    array([1., 2.])
    """
    return np.linalg.pinv(X, rtol=1e-10) @ y


def by_inverse(X: Matrix, y: Vector) -> Vector:
    """ŵ = (XᵀX)⁻¹Xᵀy, exactly as written.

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
        The least-squares weights.

    Examples
    --------
    >>> X, y = textbook.add_ones(np.arange(3)), np.array([1, 3, 2])
    >>> textbook.by_inverse(X, y).round(6)
    array([1.5, 0.5])
    """
    return np.linalg.inv(X.T @ X) @ (X.T @ y)


def by_cholesky(X: Matrix, y: Vector) -> Vector:
    """Write XᵀX = LLᵀ, then solve two triangular systems.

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
        The least-squares weights.

    Examples
    --------
    >>> X, y = textbook.add_ones(np.arange(3)), np.array([1, 3, 2])
    >>> textbook.by_cholesky(X, y).round(6)
    array([1.5, 0.5])
    """
    L = np.linalg.cholesky(X.T @ X)
    return solve(L.T, solve(L, X.T @ y))


def by_qr(X: Matrix, y: Vector) -> Vector:
    """Write X = QR, then solve Rw = Qᵀy. XᵀX is never formed.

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
        The least-squares weights.

    Examples
    --------
    >>> X, y = textbook.add_ones(np.arange(3)), np.array([1, 3, 2])
    >>> textbook.by_qr(X, y).round(6)
    array([1.5, 0.5])
    """
    Q, R = np.linalg.qr(X)
    return solve(R, Q.T @ y)


def by_svd(X: Matrix, y: Vector) -> Vector:
    """Write X = USVᵀ, then undo the three parts in turn.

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
        The least-squares weights.

    Examples
    --------
    >>> X, y = textbook.add_ones(np.arange(3)), np.array([1, 3, 2])
    >>> textbook.by_svd(X, y).round(6)
    array([1.5, 0.5])
    """
    U, stretches, Vt = np.linalg.svd(X, full_matrices=False)
    return Vt.T @ (U.T @ y / stretches)


def one_pass(X: Matrix, y: Vector, w: Vector, rate: float, size: int) -> Vector:
    """Take one step on each batch of `size` rows, in order.

    X has its column of ones.

    Parameters
    ----------
    X : Matrix
        The features, one sample a row.
    y : Vector
        The target.
    w : Vector
        One weight for each column of X.
    rate : float
        The learning rate α.
    size : int
        The number of rows in a batch.

    Returns
    -------
    Vector
        The weights after the last batch.

    Examples
    --------
    >>> X, y = textbook.add_ones(np.arange(3)), np.array([1, 3, 2])
    >>> textbook.one_pass(X, y, np.zeros(2), rate=0.5, size=1)
    array([ 0.625, -1.   ])
    """
    for first in range(0, len(y), size):
        rows = slice(first, first + size)
        w = step(X[rows], y[rows], w, rate)
    return w


def stochastic_descent(
    X: Matrix, y: Vector, rate: float, passes: int, size: int, seed: int = 0
) -> Vector:
    """Shuffle before each pass, and lower the rate as the passes go by.

    X has its column of ones.

    Parameters
    ----------
    X : Matrix
        The features, one sample a row.
    y : Vector
        The target.
    rate : float
        The learning rate of the first pass.
    passes : int
        The number of passes over the rows.
    size : int
        The number of rows in a batch.
    seed : int, default 0
        The seed of the shuffling.

    Returns
    -------
    Vector
        The weights after the last pass.

    Examples
    --------
    >>> X, y = textbook.add_ones(np.arange(3)), np.array([1, 3, 2])
    >>> textbook.stochastic_descent(X, y, 0.3, passes=1, size=3).round(6)
    array([0.6, 0.7])
    """
    random = np.random.default_rng(seed)
    w: Vector = np.zeros(X.shape[1])
    for done in range(passes):
        order = random.permutation(len(y))
        w = one_pass(X[order], y[order], w, rate / (1 + done), size)
    return w
