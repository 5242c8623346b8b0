from typing import Any

from numpy.typing import ArrayLike

from .. import settings
from ..base import LiveFigure
from ..data import ONE_FEATURE, sample

ROWS = 8


class NormalEquation(LiveFigure):
    """Points to drag, whose numbers fill the matrices of the normal equation and solve it.

    Parameters
    ----------
    x, y : array_like, optional
        One feature and the target. At most 8 rows are drawn.
    points : array_like, optional
        The points to drag, as 2 to 8 rows of (x, y).

    Examples
    --------
    >>> figure = NormalEquation([0, 1, 2], [1, 3, 2])
    >>> figure.points = [[0, 1], [1, 3], [2, 5]]
    """

    name = "normal-equation"
    takes = ONE_FEATURE
    points = settings.pairs(2, ROWS)

    def __init__(
        self, x: ArrayLike | None = None, y: ArrayLike | None = None, **state: Any
    ) -> None:
        shown = sample(x, y, lambda: ([0, 1, 2, 4], [1, 3, 2, 5]), ROWS)
        snap = 0.5 if x is None else None  # Halves keep the example easy to check by hand.
        super().__init__(shown.data | {"snap": snap}, {"points": shown.points} | state)
