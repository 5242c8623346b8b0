from typing import Any

from numpy.typing import ArrayLike

from linreg_lab import datasets
from linreg_lab.solvers.rates import best_rate, stability_limit

from .. import settings
from ..base import LiveFigure
from ..data import MAX_POINTS, ONE_FEATURE, rounded, sample


class LearningRate(LiveFigure):
    """A slider for the learning rate, which takes gradient descent from crawling, through
    converging and oscillating, to diverging.

    Parameters
    ----------
    x, y : array_like, optional
        One feature and the target. At most 3,000 rows are drawn.
    simple : bool, default False
        Show only the line on the data and the path on the contours.
    rate : float, optional
        The learning rate α, above 0.
    start : pair of float, optional
        The starting intercept and slope.
    step : int, default 40
        The iteration shown, from 0 to 40.
    own_path : array_like, optional
        Rows of (w₀, w₁) to draw as a second path, such as your own iterates.

    Examples
    --------
    >>> figure = LearningRate([0, 1, 2], [1, 3, 2], rate=0.1)
    >>> figure.rate = 0.9
    """

    name = "learning-rate"
    takes = ONE_FEATURE
    layers = ("path", "section", "axes", "parts", "errors", "factors", "limit", "best", "cost")
    rate = settings.positive()
    start = settings.pair()
    step = settings.count(40)
    own_path = settings.pairs(0, MAX_POINTS)

    def __init__(
        self,
        x: ArrayLike | None = None,
        y: ArrayLike | None = None,
        *,
        simple: bool = False,
        **state: Any,
    ) -> None:
        shown = sample(x, y, datasets.area_and_price, MAX_POINTS)
        quadratic, limit = shown.quadratic_cost(), stability_limit(shown.X)
        data = {"quadratic": quadratic, "steps": 40, "limit": limit, "best": best_rate(shown.X)}
        start = {"start": shown.off_axis_start(quadratic), "rate": rounded(limit / 4, 1)}
        super().__init__(shown.data | data | {"simple": bool(simple)}, start | state)
