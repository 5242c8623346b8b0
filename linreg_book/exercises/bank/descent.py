"""The code exercises of Part I. In each, X already has its column of ones."""

import numpy as np

from linreg_lab.inputs.checks import Array
from linreg_lab.textbook import cost, gradient, hessian, stability_limit, step, zscore

from ..code.checker import Exercise
from ..code.diagnoses import DIVIDED_TWICE
from ..code.pictures import THREE_POINTS, Scene

SIGN = "The sign is wrong."
NO_MEAN = "The 1/n is missing: divide by the number of rows."
WRONG_COUNT = "This divides by the number of weights. n is the number of rows, len(y)."
NO_SQUARE = "The square is missing, so errors above and below cancel. Square each one first."
SQUARED_SUM = "This squares the total, in which errors cancel. Square each one, then add."
SUMMED_GRADIENT = "The 1/n is missing: divide the gradient by the number of rows."
OUTSIDE_LOOP = "Is the update outside its loop? Indent it, so that it runs at every turn."
RATE = 0.3  # in the pictures
BROADCAST = (
    "This looks like broadcasting: a shape (n,) array met a shape (n, 1) array, and made an "
    "n × n table. Keep y, w and the predictions flat."
)


def _broadcast_residuals(X: Array, y: Array, w: Array) -> Array:
    return (X @ w)[:, None] - y


def _one_at_a_time(X: Array, y: Array, w: Array, rate: float) -> Array:
    for j in range(len(w)):
        w[j] -= rate * gradient(X, y, w)[j]
    return w


EXERCISES = {
    "cost": Exercise(
        lambda p: {"X": p.X, "y": p.y, "w": p.w},
        cost,
        {
            NO_MEAN: lambda X, y, w: len(y) * cost(X, y, w),
            "The ½ is missing: this is the mean squared error.": lambda *a: 2 * cost(*a),
            "This is RSS. Divide it by 2n.": lambda X, y, w: 2 * len(y) * cost(X, y, w),
            "This multiplies by n. Divide by 2n as a whole, with the brackets: / (2 * len(y)).": (
                lambda X, y, w: len(y) ** 2 * cost(X, y, w)
            ),
            NO_SQUARE: (
                lambda X, y, w: np.mean(y - X @ w) / 2,
                lambda X, y, w: np.mean(X @ w - y) / 2,
            ),
            SQUARED_SUM: (
                lambda X, y, w: np.sum(y - X @ w) ** 2 / (2 * len(y)),
                lambda X, y, w: np.mean(y - X @ w) ** 2 / 2,
            ),
            "This takes absolute values. J squares the residuals.": (
                lambda X, y, w: np.mean(np.abs(y - X @ w)) / 2
            ),
            WRONG_COUNT: (lambda X, y, w: cost(X, y, w) * len(y) / len(w)),
            BROADCAST: (
                lambda *a: np.mean(_broadcast_residuals(*a) ** 2) / 2,
                lambda X, y, w: np.sum(_broadcast_residuals(X, y, w) ** 2) / (2 * len(y)),
            ),
        },
    ),
    "gradient": Exercise(
        lambda p: {"X": p.X, "y": p.y, "w": p.w},
        gradient,
        {
            f"{SIGN} The gradient uses ŷ − y, not y − ŷ.": lambda *a: -gradient(*a),
            NO_MEAN: lambda X, y, w: len(y) * gradient(X, y, w),
            "Twice too large: the ½ in J cancels the 2.": lambda *a: 2 * gradient(*a),
            BROADCAST: (
                lambda X, y, w: X.T @ _broadcast_residuals(X, y, w) / len(y),
                lambda X, y, w: X.T @ _broadcast_residuals(X, y, w).T / len(y),
            ),
            "The sum over the rows is missing. X.T @ errors multiplies and adds in one go.": (
                lambda X, y, w: X.T * (X @ w - y) / len(y),
                lambda X, y, w: X * (X @ w - y)[:, None] / len(y),
            ),
            WRONG_COUNT: (lambda X, y, w: gradient(X, y, w) * len(y) / len(w)),
        },
        Scene(
            THREE_POINTS,
            40,
            f"Descent on the three points at a rate of {RATE}, using your gradient.",
            lambda X, y, w: {"X": X, "y": y, "w": w},
            move=lambda w, slope: w - RATE * slope,
        ),
    ),
    "step": Exercise(
        lambda p: {"X": p.X, "y": p.y, "w": p.w, "rate": p.pick(0.3, 0.1, 0.05, 0.2, 0.01)},
        step,
        {
            f"{SIGN} This step goes uphill.": lambda X, y, w, rate: w + rate * gradient(X, y, w),
            SUMMED_GRADIENT: lambda X, y, w, rate: w - rate * len(y) * gradient(X, y, w),
            DIVIDED_TWICE: lambda X, y, w, rate: step(X, y, w, rate / len(y)),
            f"Only the last weight moves. {OUTSIDE_LOOP}": (
                lambda X, y, w, rate: np.r_[w[:-1], step(X, y, w, rate)[-1]]
            ),
            "The weights are updated one at a time, so later ones see a w that has already moved. "
            "Compute the whole gradient first.": _one_at_a_time,
            "This is only the move. Return the new weights: w minus rate times the gradient.": (
                lambda X, y, w, rate: rate * gradient(X, y, w),
                lambda X, y, w, rate: -rate * gradient(X, y, w),
            ),
            "Every weight moves by the same amount. Multiply the errors by weight j's column.": (
                lambda X, y, w, rate: w - rate * np.mean(X @ w - y)
            ),
            "The step is twice too long: the ½ in J cancels the 2.": (
                lambda X, y, w, rate: step(X, y, w, 2 * rate)
            ),
        },
        Scene(
            THREE_POINTS,
            40,
            f"Your step, repeated on the three points at a rate of {RATE}.",
            lambda X, y, w: {"X": X, "y": y, "w": w, "rate": RATE},
        ),
        builds_on="gradient",
    ),
    "largest_rate": Exercise(
        lambda p: {"X": p.X},
        stability_limit,
        {
            "The 1/n is missing: divide XᵀX by the number of rows.": (
                lambda X: stability_limit(X) / len(X)
            ),
            "That is where oscillation begins. Divergence begins at twice this rate.": (
                lambda X: stability_limit(X) / 2
            ),
            "That uses the smallest eigenvalue. The steepest direction fails first.": (
                lambda X: 2 / np.linalg.eigvalsh(hessian(X))[0]
            ),
            "This is the largest eigenvalue itself. The limit is 2 divided by it.": (
                lambda X: 2 / stability_limit(X)
            ),
        },
        Scene(
            THREE_POINTS,
            40,
            "Descent on the three points at 95% of each limit. The true one only just converges.",
            lambda X, y, w: {"X": X},
            move=lambda w, limit: step(THREE_POINTS.X, THREE_POINTS.y, w, 0.95 * float(limit)),
        ),
    ),
    "standardise": Exercise(
        lambda p: {"train": p.features, "new": p.new_features},
        zscore,
        {
            "This uses the new rows' own statistics. Use the training rows'.": (
                lambda train, new: zscore(new, new)
            ),
            "This pools all the columns. Take each statistic with axis=0.": (
                lambda train, new: (new - train.mean()) / train.std()
            ),
            "This divides by the variance. Take its square root.": (
                lambda train, new: (new - train.mean(0)) / train.var(0)
            ),
            "This only centres. Divide by the training rows' standard deviations too.": (
                lambda train, new: new - train.mean(0)
            ),
            "Division comes before subtraction. Put brackets round new minus the mean.": (
                lambda train, new: new - train.mean(0) / train.std(0)
            ),
            "This uses ddof=1. The book divides by n, as numpy does by default.": (
                lambda train, new: (new - train.mean(0)) / train.std(0, ddof=1)
            ),
        },
    ),
}
