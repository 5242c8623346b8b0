"""Part I. Fitting by descent."""

import numpy as np

from .arrays import Matrix, Vector


def add_ones(X: Matrix) -> Matrix:
    """A column of ones in front makes the intercept one more weight.

    X is raw: not centred, and with no column of ones.

    Parameters
    ----------
    X : Matrix
        The features, one sample a row.

    Returns
    -------
    Matrix
        X, with one more column.

    Examples
    --------
    >>> textbook.add_ones(np.array([5, 7]))
    array([[1., 5.],
           [1., 7.]])
    """
    return np.column_stack([np.ones(len(X)), X])


def cost(X: Matrix, y: Vector, w: Vector) -> float:
    """J = RSS / 2n.

    X has its column of ones.

    Parameters
    ----------
    X : Matrix
        The features, one sample a row.
    y : Vector
        The target.
    w : Vector
        One weight for each column of X.

    Returns
    -------
    float
        Half the mean squared error.

    Examples
    --------
    >>> X, y = textbook.add_ones(np.arange(3)), np.array([1, 3, 2])
    >>> textbook.cost(X, y, np.array([1.5, 0.5]))  # 1.5 / 6
    0.25
    """
    r = y - X @ w
    return float(r @ r) / (2 * len(y))


def r_squared(y: Vector, predicted: Vector) -> float:
    """R² = 1 − RSS / TSS.

    Parameters
    ----------
    y : Vector
        The target.
    predicted : Vector
        The predictions ŷ.

    Returns
    -------
    float
        1 for perfect predictions, and 0 for predicting the mean.

    Examples
    --------
    >>> textbook.r_squared(np.array([1, 3, 2]), np.array([1.5, 2, 2.5]))
    0.25
    """
    rss = np.sum((y - predicted) ** 2)
    tss = np.sum((y - y.mean()) ** 2)
    return float(1 - rss / tss)


def gradient(X: Matrix, y: Vector, w: Vector) -> Vector:
    """∇J: each column of X, dotted with the errors.

    X has its column of ones.

    Parameters
    ----------
    X : Matrix
        The features, one sample a row.
    y : Vector
        The target.
    w : Vector
        One weight for each column of X.

    Returns
    -------
    Vector
        The partial derivative of J with respect to each weight.

    Examples
    --------
    >>> X, y = textbook.add_ones(np.arange(3)), np.array([1, 3, 2])
    >>> textbook.gradient(X, y, np.zeros(2)).round(3)  # −(6, 7) / 3
    array([-2.   , -2.333])
    """
    return X.T @ (X @ w - y) / len(y)


def hessian(X: Matrix) -> Matrix:
    """∇²J, which depends on neither w nor y.

    X has its column of ones.

    Parameters
    ----------
    X : Matrix
        The features, one sample a row.

    Returns
    -------
    Matrix
        XᵀX / n.

    Examples
    --------
    >>> X = textbook.add_ones(np.array([-2, 2]))
    >>> textbook.hessian(X)
    array([[1., 0.],
           [0., 4.]])
    """
    return X.T @ X / len(X)


def step(X: Matrix, y: Vector, w: Vector, rate: float) -> Vector:
    """Move all the weights at once, against the gradient.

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

    Returns
    -------
    Vector
        The new weights, w − α∇J.

    Examples
    --------
    >>> X, y = textbook.add_ones(np.arange(3)), np.array([1, 3, 2])
    >>> textbook.step(X, y, np.zeros(2), rate=0.3).round(6)
    array([0.6, 0.7])
    """
    return w - rate * gradient(X, y, w)


def descend(X: Matrix, y: Vector, rate: float, steps: int) -> Vector:
    """Gradient descent from zero.

    X has its column of ones.

    Parameters
    ----------
    X : Matrix
        The features, one sample a row.
    y : Vector
        The target.
    rate : float
        The learning rate α.
    steps : int
        The number of steps.

    Returns
    -------
    Vector
        The weights after the last step.

    Examples
    --------
    >>> X, y = textbook.add_ones(np.arange(3)), np.array([1, 3, 2])
    >>> textbook.descend(X, y, rate=0.3, steps=300).round(6)
    array([1.5, 0.5])
    """
    w: Vector = np.zeros(X.shape[1])
    for _ in range(steps):
        w = step(X, y, w, rate)
    return w


def stability_limit(X: Matrix) -> float:
    """The rate at which the steepest direction stops shrinking.

    X has its column of ones.

    Parameters
    ----------
    X : Matrix
        The features, one sample a row.

    Returns
    -------
    float
        2 / h_max, from the Hessian's largest eigenvalue.

    Examples
    --------
    >>> X = textbook.add_ones(np.array([-2, 2]))
    >>> round(textbook.stability_limit(X), 6)  # 2 / 4
    0.5
    """
    h = np.linalg.eigvalsh(hessian(X))
    return float(2 / h.max())


def best_rate(X: Matrix) -> float:
    """The rate at which the steepest and the shallowest shrink alike.

    X has its column of ones.

    Parameters
    ----------
    X : Matrix
        The features, one sample a row.

    Returns
    -------
    float
        2 / (h_min + h_max), from the Hessian's non-zero eigenvalues.

    Examples
    --------
    >>> X = textbook.add_ones(np.array([-2, 2]))
    >>> round(textbook.best_rate(X), 6)  # 2 / (1 + 4)
    0.4
    """
    rank = np.linalg.matrix_rank(X)
    h = np.linalg.eigvalsh(hessian(X))[-rank:]  # leave out flat directions
    return float(2 / (h.min() + h.max()))


def momentum_step(
    X: Matrix, y: Vector, w: Vector, velocity: Vector, rate: float, keep: float
) -> tuple[Vector, Vector]:
    """The new weights and velocity. `keep` is the fraction of the last move.

    X has its column of ones.

    Parameters
    ----------
    X : Matrix
        The features, one sample a row.
    y : Vector
        The target.
    w : Vector
        One weight for each column of X.
    velocity : Vector
        The last move.
    rate : float
        The learning rate α.
    keep : float
        The momentum coefficient, from 0 to 1.

    Returns
    -------
    w : Vector
        The new weights.
    velocity : Vector
        The move that was just made.

    Examples
    --------
    >>> X, y = textbook.add_ones(np.arange(3)), np.array([1, 3, 2])
    >>> w, velocity = np.zeros(2), np.ones(2)
    >>> w, velocity = textbook.momentum_step(X, y, w, velocity, 0.3, 0.5)
    >>> w.round(6)  # (0.5, 0.5) + (0.6, 0.7)
    array([1.1, 1.2])
    """
    velocity = keep * velocity - rate * gradient(X, y, w)
    return w + velocity, velocity


def minmax(train: Matrix, new: Matrix) -> Matrix:
    """Scale new rows so that the training rows would span 0 to 1.

    Both tables are raw, with no column of ones.

    Parameters
    ----------
    train : Matrix
        The training rows.
    new : Matrix
        The rows to scale.

    Returns
    -------
    Matrix
        The scaled rows.

    Examples
    --------
    >>> train = np.array([[10], [30]])
    >>> textbook.minmax(train, np.array([[15]]))
    array([[0.25]])
    """
    low, high = train.min(axis=0), train.max(axis=0)
    return (new - low) / (high - low)


def zscore(train: Matrix, new: Matrix) -> Matrix:
    """Scale new rows by the training rows' means and spreads.

    Both tables are raw, with no column of ones.

    Parameters
    ----------
    train : Matrix
        The training rows.
    new : Matrix
        The rows to scale.

    Returns
    -------
    Matrix
        The scaled rows.

    Examples
    --------
    >>> train = np.array([[10], [30]])
    >>> textbook.zscore(train, np.array([[50]]))  # (50 − 20) / 10
    array([[3.]])
    """
    return (new - train.mean(axis=0)) / train.std(axis=0)


def unscale(train: Matrix, w: Vector) -> Vector:
    """Weights for z-scores, intercept first, back in the original units.

    `train` is raw, with no column of ones.

    Parameters
    ----------
    train : Matrix
        The training rows.
    w : Vector
        The intercept, and then the slopes of the z-scores.

    Returns
    -------
    Vector
        The intercept, and then the slopes.

    Examples
    --------
    >>> train = np.array([[10], [30]])
    >>> textbook.unscale(train, np.array([50, 20]))  # 50 + 20(x − 20)/10
    array([10.,  2.])
    """
    slopes = w[1:] / train.std(axis=0)
    return np.r_[w[0] - train.mean(axis=0) @ slopes, slopes]
