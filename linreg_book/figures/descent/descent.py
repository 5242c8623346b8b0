from typing import Any

from numpy.typing import ArrayLike

from linreg_lab import datasets
from linreg_lab.solvers.rates import stability_limit

from .. import settings
from ..base import LiveFigure
from ..data import MAX_POINTS, ONE_FEATURE, off_axis_start, rounded, sample


class Descent(LiveFigure):
    """Gradient descent step by step: its path on the contours of the cost, its line on the
    data, and its falling cost.

    Settings: `start`, `rate` and `step` (0 to 60). Takes one feature, and samples 3,000 rows
    from a longer table.
    """

    name = "descent"
    takes = ONE_FEATURE
    start = settings.pair()
    rate = settings.positive()
    step = settings.count(0)

    def __init__(
        self, x: ArrayLike | None = None, y: ArrayLike | None = None, **state: Any
    ) -> None:
        shown = sample(x, y, datasets.area_and_price, MAX_POINTS)
        bowl = shown.quadratic_cost()
        start = {"start": off_axis_start(bowl), "rate": rounded(stability_limit(shown.X) / 5, 1)}
        super().__init__(shown.data | {"bowl": bowl, "steps": 60}, start | state)
