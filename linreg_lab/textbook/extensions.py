"""Part VII: weighted rows, kernels, and choosing features."""

import numpy as np

from .arrays import Matrix, Vector
from .descent import add_ones
from .direct import project
from .further import leverage, sigmoid


def weighted_least_squares(X: Matrix, y: Vector, W: Vector) -> Vector:
    """Solve XᵀWXw = XᵀWy. W holds the diagonal: one weight for each row.

    X has its column of ones.

    Parameters
    ----------
    X : Matrix
        The features, one sample a row.
    y : Vector
        The target.
    W : Vector
        The weight of each row.

    Returns
    -------
    Vector
        The weights of the columns.

    Examples
    --------
    >>> X, y = textbook.add_ones(np.arange(3)), np.array([1, 3, 2])
    >>> textbook.weighted_least_squares(X, y, np.array([1, 2, 1])).round(6)
    array([1.75, 0.5 ])
    """
    return np.linalg.solve(X.T * W @ X, X.T * W @ y)


def gaussian_kernel(x: Vector, z: Vector, width: float) -> Matrix:
    """How alike each x is to each z: 1 if equal, and near 0 if far apart.

    Parameters
    ----------
    x : Vector
        Values of one feature.
    z : Vector
        Other values of that feature.
    width : float
        The bandwidth of the Gaussian kernel.

    Returns
    -------
    Matrix
        The kernel, with a row for each x and a column for each z.

    Examples
    --------
    >>> textbook.gaussian_kernel(np.array([0]), np.array([0, 1]), 1).round(3)
    array([[1.   , 0.607]])
    """
    return np.exp(-(np.subtract.outer(x, z) ** 2) / (2 * width**2))


def local_fit(x: Vector, y: Vector, query: float, width: float) -> float:
    """The height at `query` of a line that favours the rows near it.

    Parameters
    ----------
    x : Vector
        One feature.
    y : Vector
        The target.
    query : float
        The value of x at which to predict.
    width : float
        The bandwidth of the Gaussian kernel.

    Returns
    -------
    float
        The prediction.

    Examples
    --------
    >>> x, y = np.arange(3), np.array([1, 3, 5])
    >>> round(textbook.local_fit(x, y, query=1.5, width=1), 6)
    4.0
    """
    W = np.exp(-((x - query) ** 2) / (2 * width**2))
    return float(weighted_least_squares(add_ones(x - query), y, W)[0])


def ridge_by_svd(X: Matrix, y: Vector, lam: float) -> Vector:
    """V(Σ² + λI)⁻¹ΣUᵀy.

    X and y are centred.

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
        Ridge's slopes.

    Examples
    --------
    >>> X, y = np.array([[-1], [0], [1]]), np.array([-1, 1, 0])
    >>> textbook.ridge_by_svd(X, y, lam=2).round(6)  # 1 / (2 + 2)
    array([0.25])
    """
    U, singular, Vt = np.linalg.svd(X, full_matrices=False)
    return Vt.T @ (singular / (singular**2 + lam) * (U.T @ y))


def kernel_ridge(K: Matrix, y: Vector, lam: float) -> Vector:
    """One coefficient for each training row: (K + λI)⁻¹y.

    Parameters
    ----------
    K : Matrix
        The kernel of each pair of training rows.
    y : Vector
        The target.
    lam : float
        The penalty λ.

    Returns
    -------
    Vector
        The dual coefficients.

    Examples
    --------
    >>> textbook.kernel_ridge(np.eye(2), np.array([2, 6]), lam=1)
    array([1., 3.])
    """
    return np.linalg.solve(K + lam * np.eye(len(y)), y)


def newton_step(X: Matrix, y: Vector, w: Vector) -> Vector:
    """Newton's step for logistic regression, as a weighted least squares.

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
        The new weights.

    Examples
    --------
    >>> X, y = textbook.add_ones(np.array([-1, 1])), np.array([0, 1])
    >>> textbook.newton_step(X, y, np.zeros(2))
    array([0., 2.])
    """
    chance = sigmoid(X @ w)
    W = chance * (1 - chance)
    return weighted_least_squares(X, X @ w + (y - chance) / W, W)


def rss(X: Matrix, y: Vector) -> float:
    """The least residual sum of squares.

    X has its column of ones.

    Parameters
    ----------
    X : Matrix
        The features, one sample a row.
    y : Vector
        The target.

    Returns
    -------
    float
        The RSS of the least-squares fit.

    Examples
    --------
    >>> X, y = textbook.add_ones(np.arange(3)), np.array([1, 3, 2])
    >>> round(textbook.rss(X, y), 6)  # 0.25 + 1 + 0.25
    1.5
    """
    return float(np.sum((y - project(X, y)) ** 2))


def f_statistic(small: Matrix, large: Matrix, y: Vector) -> float:
    """RSS saved for each added column, over the larger model's s².

    Parameters
    ----------
    small : Matrix
        The columns of the smaller model, including the ones.
    large : Matrix
        Those columns and the added ones.
    y : Vector
        The target.

    Returns
    -------
    float
        The F statistic.

    Examples
    --------
    >>> X, y = textbook.add_ones(np.arange(3)), np.array([1, 3, 2])
    >>> round(textbook.f_statistic(X[:, :1], X, y), 3)  # (2 − 1.5) / 1.5
    0.333
    """
    (n, k), added = large.shape, large.shape[1] - small.shape[1]
    saved = rss(small, y) - rss(large, y)
    return (saved / added) / (rss(large, y) / (n - k))


def leave_one_out(X: Matrix, y: Vector) -> Vector:
    """Each row's residual from a fit to all the others: r/(1 − Pᵢᵢ).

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
        The leave-one-out residuals.

    Examples
    --------
    >>> X, y = textbook.add_ones(np.arange(3)), np.array([1, 3, 2])
    >>> textbook.leave_one_out(X, y).round(6)
    array([-3. ,  1.5, -3. ])
    """
    return (y - project(X, y)) / (1 - leverage(X))


def aic(X: Matrix, y: Vector) -> float:
    """n ln(RSS/n) + 2k, which leaves out a constant.

    X has its column of ones.

    Parameters
    ----------
    X : Matrix
        The features, one sample a row.
    y : Vector
        The target.

    Returns
    -------
    float
        Akaike's information criterion. Lower is better.

    Examples
    --------
    >>> X, y = textbook.add_ones(np.arange(3)), np.array([1, 3, 2])
    >>> round(textbook.aic(X, y), 3)  # 3 ln 0.5 + 4
    1.921
    """
    n, k = X.shape
    return float(n * np.log(rss(X, y) / n) + 2 * k)


def bic(X: Matrix, y: Vector) -> float:
    """n ln(RSS/n) + k ln n, which leaves out the same constant.

    X has its column of ones.

    Parameters
    ----------
    X : Matrix
        The features, one sample a row.
    y : Vector
        The target.

    Returns
    -------
    float
        The Bayesian information criterion. Lower is better.

    Examples
    --------
    >>> X, y = textbook.add_ones(np.arange(3)), np.array([1, 3, 2])
    >>> round(textbook.bic(X, y), 3)  # 3 ln 0.5 + 2 ln 3
    0.118
    """
    n, k = X.shape
    return float(n * np.log(rss(X, y) / n) + k * np.log(n))


def forward_selection(X: Matrix, y: Vector, count: int) -> list[int]:
    """Add the column that lowers RSS most, `count` times.

    X is raw: not centred, and with no column of ones.

    Parameters
    ----------
    X : Matrix
        The features, one sample a row.
    y : Vector
        The target.
    count : int
        The number of columns to choose.

    Returns
    -------
    list of int
        The positions of the columns, in the order that they were chosen.

    Examples
    --------
    >>> X, y = np.array([[0, 1], [1, 3], [2, 2]]), np.array([1, 3, 2])
    >>> textbook.forward_selection(X, y, count=1)  # Column 1 equals y.
    [1]
    """
    chosen: list[int] = []
    for _ in range(count):
        others = [j for j in range(X.shape[1]) if j not in chosen]
        scores = [rss(add_ones(X[:, [*chosen, j]]), y) for j in others]
        chosen.append(others[int(np.argmin(scores))])
    return chosen
