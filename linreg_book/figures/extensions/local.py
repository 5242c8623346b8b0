from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linreg_lab import datasets

from .. import settings
from ..base import LiveFigure
from ..data import ONE_FEATURE, rounded, sample

MAX_ROWS = 300  # Each frame fits a line at every point of the curve, so rows are costly.


class Local(LiveFigure):
    """A query point to drag along the data. The rows near it get the most weight, a line is
    fitted with those weights, and its height at the query traces out a curve.

    Parameters
    ----------
    x, y : array_like, optional
        One feature and the target. At most 300 rows are drawn.
    query : float, optional
        The value of x at which to predict.
    bandwidth : float, optional
        The bandwidth of the kernel that weights the rows, in the units of x.

    Examples
    --------
    >>> figure = Local([0, 1, 2], [1, 3, 2], query=0.5, bandwidth=1)
    """

    name = "local"
    takes = ONE_FEATURE
    query = settings.number(0)
    bandwidth = settings.positive()

    def __init__(
        self, x: ArrayLike | None = None, y: ArrayLike | None = None, **state: Any
    ) -> None:
        shown = sample(x, y, lambda: datasets.wave(40, noise=0.2, seed=2), MAX_ROWS)
        shown.require_full_rank()
        low, span = shown.X.min(), np.ptp(shown.X)
        start = {
            "query": rounded(low + 0.6 * span, 4, within=span / 100),
            "bandwidth": rounded(span / 16),
        }
        super().__init__(shown.data, start | state)
