from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import settings
from ..base import LiveFigure
from ..data import ONE_FEATURE, sample


class Projection(LiveFigure):
    """Three points and a line, beside the same problem in three dimensions: the plane of two
    columns, the vector y, and its projection onto the plane.

    Parameters
    ----------
    x, y : array_like, optional
        One feature and the target. Three rows are needed, and are sampled from a longer table.
    points : array_like, optional
        The points to drag, as 3 rows of (x, y).
    line : pair of float, optional
        The intercept and slope of the line to drag.
    fold : float, default 0
        How far x is moved towards its mean, from 0 to 1. At 1 the two columns are dependent.
    turn : float, default -50
        The view's rotation about the vertical, from −180 to 180 degrees.
    tilt : float, default 20
        The view's elevation, from 0 to 90 degrees.

    Examples
    --------
    >>> figure = Projection([0, 1, 2], [1, 3, 2], line=[1.5, 0.5])
    """

    name = "projection"
    takes = ONE_FEATURE
    layers = ("rows", "space", "projection", "dot-products", "weights")
    points = settings.pairs(3, 3)
    line = settings.pair()
    fold = settings.number(0, 0, 1)
    turn = settings.number(-50, -180, 180)
    tilt = settings.number(20, 0, 90)

    def __init__(
        self, x: ArrayLike | None = None, y: ArrayLike | None = None, **state: Any
    ) -> None:
        shown = sample(x, y, lambda: ([0, 1, 2], [1, 3, 2]), 3)
        if len(shown.y) < 3:
            raise ValueError("This figure has one dimension for each row. Pass three rows.")
        # The line starts a little below the points, and leans the wrong way.
        height, best_slope = np.ptp(shown.y), shown.quadratic_cost()["centre"][1]
        slope = -np.copysign(height / 2 / np.ptp(shown.X), best_slope)
        intercept = shown.y.mean() - height / 4 - slope * shown.X.mean()
        start = {"points": shown.points, "line": shown.rounded_line([intercept, slope])}
        snap = 0.25 if x is None else None  # Snapping lets a drag make the points collinear.
        super().__init__(shown.data | {"snap": snap}, start | state)
