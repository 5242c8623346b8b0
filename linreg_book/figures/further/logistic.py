from typing import Any

import numpy as np

from linreg_lab.inputs.checks import Array
from linreg_lab.textbook import logistic_gradient, sigmoid

from .. import settings
from ..base import LiveFigure

NEWTON_STEPS = 20  # This is ample, since Newton's method converges quadratically.


class Logistic(LiveFigure):
    """Two classes of points and a boundary to drag between them, with the probability and the
    cross-entropy loss that the boundary gives each point.

    Parameters
    ----------
    centre : pair of float, default [0, 0]
        A point on the decision boundary.
    angle : float, default 110
        The direction of the boundary's normal, which points towards class 1, in degrees.
    sharpness : float, default 1
        The length of (w₁, w₂), from 0 to 50. A point's score is this times its signed distance from
        the boundary.

    Examples
    --------
    >>> figure = Logistic(angle=30, sharpness=2)
    """

    name = "logistic"
    centre = settings.pair()
    angle = settings.number(110, -360, 360)
    sharpness = settings.number(1, 0, 50)

    def __init__(self, **state: Any) -> None:
        y = np.repeat([0.0, 1.0], 20)
        class_means = np.where(y[:, None], [1.2, 0.7], [-0.8, -0.6])
        points = np.random.default_rng(72).normal(class_means, 1.1).round(2)
        X = np.column_stack([np.ones(len(y)), points])
        super().__init__({"points": points, "labels": y, "best": _best_weights(X, y)}, state)


def _best_weights(X: Array, y: Array) -> Array:
    """Minimise the cross-entropy by Newton's method."""
    w: Array = np.zeros(X.shape[1])
    for _ in range(NEWTON_STEPS):
        probabilities = sigmoid(X @ w)
        hessian = X.T * (probabilities * (1 - probabilities)) @ X / len(y)
        w = w - np.linalg.solve(hessian, logistic_gradient(X, y, w))
    return w
