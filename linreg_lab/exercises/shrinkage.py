"""The code exercises of Parts IV and V. Here X holds the features only."""

import numpy as np

from ..features import add_ones
from ..inputs import Array
from ..scaling import zscore
from ..solvers.lasso import coordinate_descent, soft_threshold
from ..solvers.ridge import by_formula, ridge
from .checker import Exercise
from .descent import SIGN


def _subtracting(X: Array, y: Array, lam: float) -> Array:
    w = by_formula(X - X.mean(0), y - y.mean(), -lam)
    return np.r_[y.mean() - X.mean(0) @ w, w]


def _sweep(X: Array, y: Array, w: Array, lam: float) -> Array:
    return coordinate_descent(X, y, lam, 1, start=w, intercept=False).weights[-1, 1:]


def _all_at_once(X: Array, y: Array, w: Array, lam: float) -> Array:
    squares = np.sum(X**2, axis=0)
    return soft_threshold(X.T @ (y - X @ w) + squares * w, lam / 2) / squares


def _halves(X: Array, y: Array, w: Array) -> tuple[Array, Array, Array, Array]:
    cut = len(y) - 2
    return X[:cut, 1:], y[:cut], X[cut:, 1:], y[cut:]


def _squared_error(Z: Array, y: Array, Z_new: Array, y_new: Array, lam: float) -> float:
    return float(np.mean(ridge(Z, y, lam).residuals(Z_new, y_new) ** 2))


def _scaled_by(rows: Array, X: Array, y: Array, X_new: Array, y_new: Array, lam: float) -> float:
    scaler = zscore(rows)
    return _squared_error(scaler.transform(X), y, scaler.transform(X_new), y_new, lam)


def _root_mean_square(r: Array) -> float:
    return float(np.sqrt(np.mean(r**2)))


EXERCISES = {
    "ridge_fit": Exercise(
        lambda X, y, w: (X[:, 1:], y, 3.0),
        lambda X, y, lam: ridge(X, y, lam).weights,
        {
            "This penalises the intercept too. Centre X and y instead.": (
                lambda X, y, lam: by_formula(add_ones(X), y, lam)
            ),
            f"{SIGN} Add λI; do not subtract it.": _subtracting,
            "The slopes are right. The intercept is ȳ minus the slopes times the means of X.": (
                lambda X, y, lam: np.r_[y.mean(), ridge(X, y, lam).coef]
            ),
        },
    ),
    "shrink": Exercise(
        lambda X, y, w: (X[:, 1], 1.2),
        soft_threshold,
        {
            "The max with 0 is missing, so small values shoot past zero.": (
                lambda v, t: np.sign(v) * (np.abs(v) - t)
            ),
            "Negative values have lost their sign.": lambda v, t: np.maximum(np.abs(v) - t, 0),
            "This is a hard threshold. The survivors must shrink too.": (
                lambda v, t: v * (np.abs(v) > t)
            ),
        },
    ),
    "sweep": Exercise(
        lambda X, y, w: (X[:, 1:], y, w[1:], 8.0),
        _sweep,
        {
            "The threshold is λ/2, because RSS has no ½ in front.": (
                lambda X, y, w, lam: _sweep(X, y, w, 2 * lam)
            ),
            "Every update uses the old weights. Each must see the ones before it.": _all_at_once,
        },
    ),
    "fold_error": Exercise(
        lambda X, y, w: (*_halves(X, y, w), 2.0),
        lambda X, *rest: _scaled_by(X, X, *rest),
        {
            "A leak: the scaler has seen the validation rows.": (
                lambda X, y, new, *rest: _scaled_by(np.vstack([X, new]), X, y, new, *rest)
            ),
            "The validation rows are scaled by their own statistics.": (
                lambda X, y, new, *rest: _squared_error(
                    zscore(X).transform(X), y, zscore(new).transform(new), *rest
                )
            ),
            "The features are not scaled.": _squared_error,
        },
    ),
    "baseline_error": Exercise(
        lambda X, y, w: (y[:-3], y[-3:]),
        lambda train, test: _root_mean_square(test - train.mean()),
        {
            "A leak: this predicts the test rows' own mean.": lambda train, test: test.std(),
            "The square root is missing.": lambda train, test: np.mean((test - train.mean()) ** 2),
        },
    ),
}
