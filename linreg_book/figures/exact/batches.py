from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linreg_lab import datasets
from linreg_lab.solvers.rates import stability_limit

from .. import settings
from ..base import LiveFigure
from ..data import ONE_FEATURE, rounded, sample

ROWS, PASSES = 256, 8


class Batches(LiveFigure):
    """Descent on small batches of rows beside descent on all of them, over the same number of
    passes through the data.

    Parameters
    ----------
    x, y : array_like, optional
        One feature and the target. At most 256 rows are drawn.
    batch_size : int, default 16
        The number of rows in each mini-batch.
    rate : float, optional
        The learning rate α, above 0.
    start : pair of float, optional
        The starting intercept and slope.

    Examples
    --------
    >>> figure = Batches(batch_size=1)
    >>> figure.batch_size = 64
    """

    name = "batches"
    takes = ONE_FEATURE
    batch_size = settings.count(16, least=1)
    rate = settings.positive()
    start = settings.pair()

    def __init__(
        self, x: ArrayLike | None = None, y: ArrayLike | None = None, **state: Any
    ) -> None:
        shown = sample(x, y, lambda: datasets.area_and_price(ROWS), ROWS)
        quadratic, limit, random = (
            shown.quadratic_cost(),
            stability_limit(shown.X),
            np.random.default_rng(0),
        )
        orders = [random.permutation(len(shown.y)) for _ in range(PASSES)]
        start = {"start": shown.off_axis_start(quadratic), "rate": rounded(limit / 10, 1)}
        row_limit = 2 / (1 + np.max(shown.X**2))  # Below this rate, no batch can diverge.
        data = {"quadratic": quadratic, "limit": limit, "rowLimit": row_limit, "orders": orders}
        super().__init__(shown.data | data, start | state)
