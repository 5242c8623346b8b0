"""Part V. In practice."""

import numpy as np

from .arrays import Matrix, Vector
from .descent import add_ones, zscore
from .shrinkage import ridge_fit


def fold_error(
    X_train: Matrix,
    y_train: Vector,
    X_hidden: Matrix,
    y_hidden: Vector,
    lam: float,
) -> float:
    """Scale and fit ridge on the training rows alone. Score it on the rest.

    Each X is raw: not centred, and with no column of ones.

    Parameters
    ----------
    X_train : Matrix
        The training rows.
    y_train : Vector
        The targets of the training rows.
    X_hidden : Matrix
        The validation rows.
    y_hidden : Vector
        The targets of the validation rows.
    lam : float
        The penalty λ.

    Returns
    -------
    float
        The mean squared error on the validation rows.

    Examples
    --------
    >>> X, y = np.arange(4).reshape(4, 1), np.array([1, 3, 5, 7])
    >>> round(textbook.fold_error(X[:2], y[:2], X[2:], y[2:] + 3, lam=0), 6)
    9.0
    """
    w = ridge_fit(zscore(X_train, X_train), y_train, lam)
    predicted = add_ones(zscore(X_train, X_hidden)) @ w
    return float(np.mean((y_hidden - predicted) ** 2))


def cross_validate(
    X: Matrix, y: Vector, lam: float, folds: int = 5, seed: int = 0
) -> Vector:
    """Hide each fold in turn, and collect the errors.

    X is raw: not centred, and with no column of ones.

    Parameters
    ----------
    X : Matrix
        The features, one sample a row.
    y : Vector
        The target.
    lam : float
        The penalty λ.
    folds : int, default 5
        The number of folds.
    seed : int, default 0
        The seed of the shuffling.

    Returns
    -------
    Vector
        The mean squared error of each fold.

    Examples
    --------
    >>> X, y = np.arange(4).reshape(4, 1), np.array([1, 3, 5, 7])
    >>> textbook.cross_validate(X, y, lam=0, folds=2).round(6)
    array([0., 0.])
    """
    order = np.random.default_rng(seed).permutation(len(y))
    errors = []
    for hidden in np.array_split(order, folds):
        train = np.setdiff1d(order, hidden)
        errors.append(fold_error(X[train], y[train], X[hidden], y[hidden], lam))
    return np.array(errors)


def one_standard_error(lams: Vector, errors: Matrix) -> float:
    """The largest λ that is nearly best. `errors` has a row for each fold.

    Parameters
    ----------
    lams : Vector
        The penalties.
    errors : Matrix
        The validation errors, with a column for each λ.

    Returns
    -------
    float
        The largest λ within one standard error of the lowest mean error.

    Examples
    --------
    >>> errors = np.array([[1, 2, 5], [3, 3, 5]])  # The lowest is 2 ± 1.
    >>> textbook.one_standard_error(np.array([0.1, 1, 10]), errors)
    1.0
    """
    mean = errors.mean(axis=0)
    standard_error = errors.std(axis=0, ddof=1) / np.sqrt(len(errors))
    best = mean.argmin()
    return float(lams[mean <= mean[best] + standard_error[best]].max())


def baseline_error(y_train: Vector, y_test: Vector) -> float:
    """The test RMSE of always predicting the mean: the score to beat.

    Parameters
    ----------
    y_train : Vector
        The targets of the training rows.
    y_test : Vector
        The targets of the test rows.

    Returns
    -------
    float
        The root mean squared error.

    Examples
    --------
    >>> textbook.baseline_error(np.array([1, 3]), np.array([-1, 5]))
    3.0
    """
    return float(np.sqrt(np.mean((y_test - y_train.mean()) ** 2)))
