"""The code exercises of Part VI."""

import numpy as np

from linreg_lab.inputs.checks import Array
from linreg_lab.textbook import (
    bias_and_variance,
    gradient,
    leverage,
    logistic_gradient,
    sigmoid,
    standard_errors,
)

from ..code.checker import Exercise
from .descent import NO_MEAN, SIGN


def _errors_dividing_by(divisor: int, X: Array, y: Array) -> Array:
    return np.sqrt((len(y) - X.shape[1]) / divisor) * standard_errors(X, y)


EXERCISES: dict[str, Exercise] = {
    "standard_errors": Exercise(
        lambda p: {"X": p.X, "y": p.y},
        standard_errors,
        {
            "These are the variances. Take their square roots.": (
                lambda X, y: standard_errors(X, y) ** 2
            ),
            "Divide RSS by n − k, where k counts every column of X.": (
                lambda X, y: _errors_dividing_by(len(y), X, y),
                lambda X, y: _errors_dividing_by(len(y) - 1, X, y),
                lambda X, y: _errors_dividing_by(len(y) - 2, X, y),
                lambda X, y: _errors_dividing_by(len(y) - X.shape[1] + 1, X, y),
            ),
            "The noise is missing. Multiply (XᵀX)⁻¹ by s².": (
                lambda X, y: np.sqrt(np.diag(np.linalg.inv(X.T @ X)))
            ),
        },
    ),
    "leverage": Exercise(
        lambda p: {"X": p.X},
        leverage,
        {
            "This is the whole projection matrix. Take its diagonal with np.diag.": (
                lambda X: X @ np.linalg.pinv(X)
            ),
            "This is the diagonal of XXᵀ. Put (XᵀX)⁻¹ between them.": lambda X: np.diag(X @ X.T),
            "This is 1 minus the leverage. Take the diagonal of P, not of I − P.": (
                lambda X: 1 - leverage(X)
            ),
        },
    ),
    "bias_and_variance": Exercise(
        lambda p: {"predictions": np.vstack([p.X @ p.w, p.features.T]), "truth": p.y},
        bias_and_variance,
        {
            "The bias is not squared. Square it at each input, and then average.": (
                lambda predictions, truth: [
                    np.mean(predictions - truth),
                    bias_and_variance(predictions, truth)[1],
                ]
            ),
            "The first number is bias² plus variance. Average the fits before you square.": (
                lambda predictions, truth: [
                    np.mean((predictions - truth) ** 2),
                    bias_and_variance(predictions, truth)[1],
                ]
            ),
            "The variance is between fits, so take it down each column, with axis=0.": tuple(
                lambda predictions, truth, axis=axis: [
                    bias_and_variance(predictions, truth)[0],
                    np.mean(predictions.var(axis=axis)),
                ]
                for axis in (None, 1)
            ),
        },
    ),
    "logistic_gradient": Exercise(
        lambda p: {"X": p.X, "y": (p.y > p.y.mean()).astype(float), "w": p.w},
        logistic_gradient,
        {
            f"{SIGN} The gradient uses ŷ − y, not y − ŷ.": lambda *a: -logistic_gradient(*a),
            NO_MEAN: lambda X, y, w: len(y) * logistic_gradient(X, y, w),
            "The sigmoid is missing. Turn the scores X @ w into probabilities first.": gradient,
            "This is the probability of a 0. The sigmoid has exp(−z), with a minus sign.": (
                lambda X, y, w: logistic_gradient(X, y, -w)
            ),
            "Leave out the sigmoid's slope, ŷ(1 − ŷ). The logarithms in the loss cancel it.": (
                lambda X, y, w: X.T @ (((p := sigmoid(X @ w)) - y) * p * (1 - p)) / len(y)
            ),
        },
    ),
}
