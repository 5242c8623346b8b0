"""Part III. Where the loss comes from."""

from itertools import combinations

import numpy as np

from .arrays import Matrix, Vector
from .shrinkage import ridge


def gaussian_log_density(values: Vector, sigma: float) -> float:
    """Of residuals, the log-likelihood. Of weights, the log-prior.

    Parameters
    ----------
    values : Vector
        The residuals, or the weights.
    sigma : float
        The standard deviation σ.

    Returns
    -------
    float
        The sum of the log-densities.

    Examples
    --------
    >>> round(textbook.gaussian_log_density(np.array([1, -1]), 1), 3)
    -2.838
    """
    constant = np.log(sigma * np.sqrt(2 * np.pi))
    return float(np.sum(-((values / sigma) ** 2) / 2 - constant))


def laplace_log_density(values: Vector, b: float) -> float:
    """The same for Laplace's density: absolute values replace squares.

    Parameters
    ----------
    values : Vector
        The residuals, or the weights.
    b : float
        The scale of the density.

    Returns
    -------
    float
        The sum of the log-densities.

    Examples
    --------
    >>> textbook.laplace_log_density(np.array([1, -2]), b=0.5)
    -6.0
    """
    return float(np.sum(-np.abs(values) / b - np.log(2 * b)))


def lad(X: Matrix, y: Vector) -> Vector:
    """Some best fit passes through one point for each weight: try them all.

    X has its column of ones. This is for a few dozen rows at most.

    Parameters
    ----------
    X : Matrix
        The features, one sample a row.
    y : Vector
        The target.

    Returns
    -------
    Vector
        Weights that minimise the sum of the absolute residuals.

    Examples
    --------
    >>> X, y = textbook.add_ones(np.arange(3)), np.array([1, 3, 2])
    >>> textbook.lad(X, y).round(6)
    array([1. , 0.5])
    """
    n, d = X.shape
    fits = [
        np.linalg.solve(X[rows], y[rows])
        for rows in map(list, combinations(range(n), d))
        if np.linalg.matrix_rank(X[rows]) == d
    ]
    return min(fits, key=lambda w: np.abs(y - X @ w).sum())


def map_weights(X: Matrix, y: Vector, sigma: float, tau: float) -> Vector:
    """Gaussian noise and a Gaussian prior give ridge.

    X and y are centred, with no column of ones.

    Parameters
    ----------
    X : Matrix
        The features, one sample a row.
    y : Vector
        The target.
    sigma : float
        The standard deviation σ of the noise.
    tau : float
        The standard deviation τ of the prior.

    Returns
    -------
    Vector
        The most probable slopes.

    Examples
    --------
    >>> X, y = np.array([[-1], [0], [1]]), np.array([-1, 1, 0])
    >>> textbook.map_weights(X, y, sigma=2, tau=1).round(3)  # 1 / (2 + 4)
    array([0.167])
    """
    return ridge(X, y, sigma**2 / tau**2)


def posterior_covariance(X: Matrix, sigma: float, tau: float) -> Matrix:
    """How unsure of those weights we remain.

    X is centred, with no column of ones.

    Parameters
    ----------
    X : Matrix
        The features, one sample a row.
    sigma : float
        The standard deviation σ of the noise.
    tau : float
        The standard deviation τ of the prior.

    Returns
    -------
    Matrix
        The covariance of the slopes.

    Examples
    --------
    >>> X = np.array([[-1], [0], [1]])
    >>> textbook.posterior_covariance(X, sigma=1, tau=1).round(3)
    array([[0.333]])
    """
    return np.linalg.inv(X.T @ X / sigma**2 + np.eye(X.shape[1]) / tau**2)
