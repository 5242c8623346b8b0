"""The code exercises of Parts IV and V. Here X holds the features only."""

import numpy as np

from linreg_lab.inputs.checks import Array
from linreg_lab.textbook import (
    add_ones,
    baseline_error,
    best_weight,
    fold_error,
    ridge,
    ridge_fit,
    soft_threshold,
    sweep,
    zscore,
)

from ..code.checker import Exercise
from ..code.pictures import Objective, Scene
from .descent import OUTSIDE_LOOP, SIGN

# Correlated columns, so that it takes several sweeps to reach a minimum where w₂ is exactly 0.
TWO_FEATURES = Objective(
    np.array([[-2.0, -1], [-1, -2], [1, 2], [2, 1]]),
    np.array([-4.5, -3, 3, 4.5]),
    start=np.array([-1.0, 2]),
    lam=20.0,
)


def _all_at_once(X: Array, y: Array, w: Array, lam: float) -> Array:
    squares = np.sum(X**2, axis=0)
    return soft_threshold(X.T @ (y - X @ w) + squares * w, lam / 2) / squares


def _own_part_left_out(X: Array, y: Array, w: Array, lam: float) -> Array:
    for j, column in enumerate(X.T):
        w[j] = best_weight(column, y - X @ w, lam)
    return w


def _last_weight_only(X: Array, y: Array, w: Array, lam: float) -> Array:
    return np.r_[w[:-1], _all_at_once(X, y, w, lam)[-1]]


def _divided_first(X: Array, y: Array, w: Array, lam: float) -> Array:
    for j, column in enumerate(X.T):
        rest = y - X @ w + column * w[j]
        w[j] = soft_threshold(column @ rest / (column @ column), lam / 2)
    return w


def _squared_error(Z: Array, y: Array, Z_new: Array, y_new: Array, lam: float) -> float:
    return float(np.mean((y_new - add_ones(Z_new) @ ridge_fit(Z, y, lam)) ** 2))


def _leaky_error(X: Array, y: Array, X_new: Array, y_new: Array, lam: float) -> float:
    both = np.vstack([X, X_new])
    return _squared_error(zscore(both, X), y, zscore(both, X_new), y_new, lam)


EXERCISES = {
    "ridge_fit": Exercise(
        lambda p: {"X": p.features, "y": p.y, "lam": p.pick(3.0, 2.0, 0.5, 10.0, 7.0)},
        ridge_fit,
        {
            "This penalises the intercept too. Centre X and y instead.": (
                lambda X, y, lam: ridge(add_ones(X), y, lam)
            ),
            f"{SIGN} Add λI; do not subtract it.": lambda X, y, lam: ridge_fit(X, y, -lam),
            "The slopes are right. The intercept is ȳ minus the slopes times the means of X.": (
                lambda X, y, lam: np.r_[y.mean(), ridge_fit(X, y, lam)[1:]]
            ),
        },
    ),
    "shrink": Exercise(
        lambda p: {"v": p.y - p.X @ p.w, "t": p.pick(0.5, 2.0, 1.2, 3.0, 0.8)},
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
        also_try=(
            {"v": np.float64(3), "t": 1.0},
            "One thing to know: it goes wrong if v is one number, as it will be in the next "
            "exercise. np.sign, np.abs and np.maximum take a number or an array, with no loop.",
        ),
    ),
    "sweep": Exercise(
        lambda p: {
            "X": p.features,
            "y": p.y,
            "w": p.w[1:],
            "lam": p.pick(2.0, 4.0, 8.0, 60.0, 15.0),
        },
        sweep,
        {
            "The threshold is λ/2, because RSS has no ½ in front.": (
                lambda X, y, w, lam: sweep(X, y, w, 2 * lam)
            ),
            "Every update uses the old weights. Each must see the ones before it.": _all_at_once,
            f"Only the last weight moves. {OUTSIDE_LOOP}": _last_weight_only,
            "This divides by the column's squared length, and then shrinks. Shrink first, and "
            "divide afterwards.": _divided_first,
            "Add weight j's own part back to the residual before you choose its new value.": (
                _own_part_left_out
            ),
        },
        Scene(
            TWO_FEATURES,
            12,
            f"Each step here is one sweep over two features, with λ = {TWO_FEATURES.lam:g}.",
            lambda X, y, w: {"X": X, "y": y, "w": w, "lam": TWO_FEATURES.lam},
        ),
        builds_on="shrink",
    ),
    "fold_error": Exercise(
        lambda p: {
            "X_train": p.features,
            "y_train": p.y,
            "X_hidden": p.new_features,
            "y_hidden": p.new_y,
            "lam": p.pick(3.0, 2.0, 0.5, 10.0, 7.0),
        },
        fold_error,
        {
            "A leak: the scaler has seen the validation rows.": _leaky_error,
            "The validation rows are scaled by their own statistics.": (
                lambda X, y, new, *rest: _squared_error(zscore(X, X), y, zscore(new, new), *rest)
            ),
            "The features are not scaled.": _squared_error,
            "This is the root of the mean squared error. Leave the root out.": (
                lambda *a: np.sqrt(fold_error(*a))
            ),
        },
    ),
    "baseline_error": Exercise(
        lambda p: {"y_train": p.y, "y_test": p.new_y},
        baseline_error,
        {
            "A leak: this predicts the test rows' own mean.": lambda train, test: test.std(),
            "The square root is missing.": lambda train, test: np.mean((test - train.mean()) ** 2),
            "This adds up the squares. Take their mean before the root.": (
                lambda train, test: np.linalg.norm(test - train.mean())
            ),
        },
    ),
}
