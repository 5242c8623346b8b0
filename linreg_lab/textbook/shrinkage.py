"""Part IV. Ridge and the lasso."""

import numpy as np

from .arrays import Matrix, Vector


def ridge(X: Matrix, y: Vector, lam: float) -> Vector:
    """Minimise RSS + λ‖w‖₂².

    X and y are centred, with no column of ones.

    Parameters
    ----------
    X : Matrix
        The features, one sample a row.
    y : Vector
        The target.
    lam : float
        The penalty λ.

    Returns
    -------
    Vector
        The slopes.

    Examples
    --------
    >>> X, y = np.array([[-1], [0], [1]]), np.array([-1, 1, 0])
    >>> textbook.ridge(X, y, lam=2)  # 1 / (2 + 2)
    array([0.25])
    """
    return np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)


def ridge_fit(X: Matrix, y: Vector, lam: float) -> Vector:
    """Ridge with a free intercept: the intercept, then the slopes.

    X is raw: not centred, and with no column of ones.

    Parameters
    ----------
    X : Matrix
        The features, one sample a row.
    y : Vector
        The target.
    lam : float
        The penalty λ.

    Returns
    -------
    Vector
        The intercept, and then the slopes.

    Examples
    --------
    >>> X, y = np.array([[0], [1], [2]]), np.array([1, 3, 2])
    >>> textbook.ridge_fit(X, y, lam=2)
    array([1.75, 0.25])
    """
    means = X.mean(axis=0)
    w = ridge(X - means, y - y.mean(), lam)
    return np.r_[y.mean() - means @ w, w]


def shrink_factors(X: Matrix, lam: float) -> Vector:
    """Ridge's shrinkage factor for each eigen-direction, steepest first.

    X is centred, with no column of ones.

    Parameters
    ----------
    X : Matrix
        The features, one sample a row.
    lam : float
        The penalty λ.

    Returns
    -------
    Vector
        One shrinkage factor for each eigenvector of XᵀX.

    Examples
    --------
    >>> X = np.array([[-1], [0], [1]])
    >>> textbook.shrink_factors(X, lam=6).round(6)  # 2 / (2 + 6)
    array([0.25])
    """
    h = np.linalg.eigvalsh(2 * X.T @ X)[::-1]
    return h / (h + 2 * lam)


def soft_threshold(value: Vector, threshold: float) -> Vector:
    """Move towards zero by `threshold`, and stop there.

    Parameters
    ----------
    value : Vector
        The values to move.
    threshold : float
        How far to move them.

    Returns
    -------
    Vector
        The moved values.

    Examples
    --------
    >>> textbook.soft_threshold(np.array([-3, 0.5, 2]), 1)
    array([-2.,  0.,  1.])
    """
    return np.sign(value) * np.maximum(np.abs(value) - threshold, 0)


def best_weight(x: Vector, r: Vector, lam: float) -> float:
    """The lasso's weight for one column x, if r is what the others leave.

    x and r are centred.

    Parameters
    ----------
    x : Vector
        One column.
    r : Vector
        The residual of the fit without that column.
    lam : float
        The penalty λ.

    Returns
    -------
    float
        The weight that minimises ‖r − xw‖² + λ|w|.

    Examples
    --------
    >>> x, r = np.array([-1, 0, 1]), np.array([-1, 1, 0])
    >>> textbook.best_weight(x, r, lam=1)  # (1 − 0.5) / 2
    0.25
    """
    squares = x @ x
    return float(soft_threshold(x @ r, lam / 2) / squares) if squares else 0.0


def sweep(X: Matrix, y: Vector, w: Vector, lam: float) -> Vector:
    """Set each weight in turn to its best value, with the rest held fixed.

    X and y are centred, with no column of ones.

    Parameters
    ----------
    X : Matrix
        The features, one sample a row.
    y : Vector
        The target.
    w : Vector
        One weight for each column of X.
    lam : float
        The penalty λ.

    Returns
    -------
    Vector
        The new weights.

    Examples
    --------
    >>> X, y = np.array([[-1], [0], [1]]), np.array([-1, 1, 0])
    >>> textbook.sweep(X, y, np.zeros(1), lam=1)
    array([0.25])
    """
    w = np.array(w, dtype=float)
    for j, column in enumerate(X.T):
        r = y - X @ w + column * w[j]
        w[j] = best_weight(column, r, lam)
    return w


def lasso(X: Matrix, y: Vector, lam: float, sweeps: int = 1000) -> Vector:
    """Minimise RSS + λ‖w‖₁ by coordinate descent.

    X and y are centred, with no column of ones.

    Parameters
    ----------
    X : Matrix
        The features, one sample a row.
    y : Vector
        The target.
    lam : float
        The penalty λ.
    sweeps : int, default 1000
        The number of passes over the columns.

    Returns
    -------
    Vector
        The slopes.

    Examples
    --------
    >>> X, y = np.array([[-1], [0], [1]]), np.array([-1, 1, 0])
    >>> textbook.lasso(X, y, lam=1)  # (1 − 0.5) / 2
    array([0.25])
    """
    w: Vector = np.zeros(X.shape[1])
    for _ in range(sweeps):
        w = sweep(X, y, w, lam)
    return w


def lambda_max(X: Matrix, y: Vector) -> float:
    """The smallest λ at which the lasso sets every weight to zero.

    X and y are centred, with no column of ones.

    Parameters
    ----------
    X : Matrix
        The features, one sample a row.
    y : Vector
        The target.

    Returns
    -------
    float
        Twice the largest entry of Xᵀy, in absolute value.

    Examples
    --------
    >>> X, y = np.array([[-1], [0], [1]]), np.array([-1, 1, 0])
    >>> textbook.lambda_max(X, y)
    2.0
    """
    return float(2 * np.abs(X.T @ y).max())


def elastic_net(X: Matrix, y: Vector, l1: float, l2: float) -> Vector:
    """Minimise RSS + l1‖w‖₁ + l2‖w‖₂²: a lasso, with a row added per weight.

    X and y are centred, with no column of ones.

    Parameters
    ----------
    X : Matrix
        The features, one sample a row.
    y : Vector
        The target.
    l1 : float
        The penalty on ‖w‖₁.
    l2 : float
        The penalty on ‖w‖₂².

    Returns
    -------
    Vector
        The slopes.

    Examples
    --------
    >>> X, y = np.array([[-1], [0], [1]]), np.array([-1, 1, 0])
    >>> textbook.elastic_net(X, y, l1=1, l2=2).round(6)  # 0.5 / (2 + 2)
    array([0.125])
    """
    d = X.shape[1]
    added = np.sqrt(l2) * np.eye(d)  # row j's squared error is l2 · wⱼ²
    return lasso(np.vstack([X, added]), np.r_[y, np.zeros(d)], l1)
