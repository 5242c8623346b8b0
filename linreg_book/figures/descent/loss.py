from typing import Any

from numpy.typing import ArrayLike

from linreg_lab import datasets

from .. import settings
from ..base import LiveFigure
from ..data import MAX_DRAGGABLE, ONE_FEATURE, rounded, sample


class Loss(LiveFigure):
    """A line to drag through a few points, with each error drawn as a square, beside the
    contours of the cost.

    Settings: `line` (intercept, slope) and `points`. Takes one feature, and samples 30 rows
    from a longer table.
    """

    name = "loss"
    takes = ONE_FEATURE
    line = settings.pair()
    points = settings.pairs(2, MAX_DRAGGABLE)

    def __init__(
        self, x: ArrayLike | None = None, y: ArrayLike | None = None, **state: Any
    ) -> None:
        shown = sample(x, y, lambda: datasets.area_and_price(8, seed=392), MAX_DRAGGABLE)
        start = {"line": [rounded(shown.y.mean()), 0], "points": shown.points}
        super().__init__(shown.data, start | state)
