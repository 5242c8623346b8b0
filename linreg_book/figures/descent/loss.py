from typing import Any

from numpy.typing import ArrayLike

from linreg_lab import datasets

from .. import settings
from ..base import LiveFigure
from ..data import MAX_DRAGGABLE, ONE_FEATURE, sample


class Loss(LiveFigure):
    """A line to drag through a few points, with each residual drawn as a square, beside the
    contours of the cost.

    Parameters
    ----------
    x, y : array_like, optional
        One feature and the target. At most 30 rows are drawn.
    line : pair of float, optional
        The intercept and slope of the line to drag.
    points : array_like, optional
        The points to drag, as 2 to 30 rows of (x, y).

    Examples
    --------
    >>> Loss([0, 1, 2], [1, 3, 2]).points
    [[0.0, 1.0], [1.0, 3.0], [2.0, 2.0]]
    """

    name = "loss"
    takes = ONE_FEATURE
    layers = ("data", "plane", "rss", "cost", "r-squared")
    line = settings.pair()
    points = settings.pairs(2, MAX_DRAGGABLE)

    def __init__(
        self, x: ArrayLike | None = None, y: ArrayLike | None = None, **state: Any
    ) -> None:
        shown = sample(x, y, lambda: datasets.area_and_price(8, seed=392), MAX_DRAGGABLE)
        start = {"line": shown.rounded_line([shown.y.mean(), 0]), "points": shown.points}
        super().__init__(shown.data, start | state)
