from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linreg_lab import datasets

from .. import settings
from ..base import LiveFigure
from ..data import ONE_FEATURE, rounded, sample


class Likelihood(LiveFigure):
    """A bell of Gaussian noise at each point along a line to drag, with each point's density
    and the log-likelihood that they add up to.

    Parameters
    ----------
    x, y : array_like, optional
        One feature and the target. At most 12 rows are drawn.
    line : pair of float, optional
        The intercept and slope of the line to drag.
    sigma : float, optional
        The standard deviation σ of the noise, above 0.

    Examples
    --------
    >>> figure = Likelihood([0, 1, 2], [1, 3, 2], line=[1.5, 0.5], sigma=0.7)
    """

    name = "likelihood"
    takes = ONE_FEATURE
    layers = ("data", "densities", "by-line", "by-sigma")
    line = settings.pair()
    sigma = settings.positive()

    def __init__(
        self, x: ArrayLike | None = None, y: ArrayLike | None = None, **state: Any
    ) -> None:
        shown = sample(x, y, lambda: datasets.area_and_price(6, seed=4644), 12)
        quadratic = shown.quadratic_cost()
        y_range = np.ptp(shown.y)
        # This is the MLE of σ, kept above 0 in case the points lie exactly on a line.
        sigma = max(np.sqrt(2 * quadratic["minimum"]), y_range / 50)
        slope = 0.6 * quadratic["centre"][1]
        line = shown.rounded_line([shown.y.mean() - slope * shown.X.mean(), slope], 3)
        # A dragged line stays in the plot, where it can miss a point by 1.55 times the range of y.
        data = {"sigmas": rounded([sigma / 8, 1.7 * y_range])}
        super().__init__(shown.data | data, {"line": line, "sigma": rounded(sigma, 1)} | state)
