from typing import Any

from numpy.typing import ArrayLike

from linreg_lab import datasets
from linreg_lab.solvers.rates import stability_limit

from .. import settings
from ..base import LiveFigure
from ..data import MAX_POINTS, ONE_FEATURE, rounded, sample


class Descent(LiveFigure):
    """Gradient descent step by step: its path on the contours of the cost, its line on the
    data, and its falling cost.

    Parameters
    ----------
    x, y : array_like, optional
        One feature and the target. At most 3,000 rows are drawn.
    start : pair of float, optional
        The starting intercept and slope.
    rate : float, optional
        The learning rate α, above 0.
    step : int, default 0
        The iteration shown, from 0 to 60.

    Examples
    --------
    >>> figure = Descent([0, 1, 2], [1, 3, 2], start=[0, 0], rate=0.1)
    >>> figure.step = 10
    """

    name = "descent"
    takes = ONE_FEATURE
    layers = ("path", "arrow", "route", "line", "gradient", "cost")
    start = settings.pair()
    rate = settings.positive()
    step = settings.count(0)

    def __init__(
        self, x: ArrayLike | None = None, y: ArrayLike | None = None, **state: Any
    ) -> None:
        shown = sample(x, y, datasets.area_and_price, MAX_POINTS)
        quadratic = shown.quadratic_cost()
        start = {
            "start": shown.off_axis_start(quadratic),
            "rate": rounded(stability_limit(shown.X) / 5, 1),
        }
        super().__init__(shown.data | {"quadratic": quadratic, "steps": 60}, start | state)
