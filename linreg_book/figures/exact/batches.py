from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linreg_lab import datasets
from linreg_lab.solvers.rates import stability_limit

from .. import settings
from ..base import LiveFigure
from ..data import ONE_FEATURE, off_axis_start, rounded, sample

ROWS, PASSES = 256, 8


class Batches(LiveFigure):
    """Descent on small batches of rows beside descent on all of them, over the same number of
    passes through the data.

    Settings: `batch_size`, `rate` and `start`. Takes one feature, and samples 256 rows from a
    longer table.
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
        bowl, limit, random = (
            shown.quadratic_cost(),
            stability_limit(shown.X),
            np.random.default_rng(0),
        )
        orders = [random.permutation(len(shown.y)) for _ in range(PASSES)]
        start = {"start": off_axis_start(bowl), "rate": rounded(limit / 10, 1)}
        row_limit = 2 / (1 + np.max(shown.X**2))  # Below this rate, no batch can diverge.
        data = {"bowl": bowl, "limit": limit, "rowLimit": row_limit, "orders": orders}
        super().__init__(shown.data | data, start | state)
