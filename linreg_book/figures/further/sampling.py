from typing import Any

import numpy as np

from linreg_lab.numerics.routines import t_critical

from .. import settings
from ..base import LiveFigure

MAX_ROWS = 100


class Sampling(LiveFigure):
    """Many samples from one true line. Their fitted lines fan out, their slopes pile up, and
    the 95% intervals that miss the true slope stand out.

    Parameters
    ----------
    samples : int, default 1
        The number of samples, from 1 to 100.
    rows : int, default 20
        The number of rows in each sample, from 3 to 100.
    sigma : float, default 1
        The standard deviation of the Gaussian noise, from 0.1 to 3.
    spread : float, default 2
        The largest x, from 0.2 to 4. The values of x are evenly spaced and symmetric about 0.
    seed : int, default 281
        The seed of the noise, from 0 to 999,999.

    Examples
    --------
    >>> figure = Sampling(samples=100, rows=5)
    """

    name = "sampling"
    samples = settings.count(1, least=1, most=100)
    rows = settings.count(20, least=3, most=MAX_ROWS)
    sigma = settings.number(1, 0.1, 3)
    spread = settings.number(2, 0.2, 4)
    seed = settings.count(281, most=999_999)  # With this seed, 5 of 100 intervals miss.

    def __init__(self, **state: Any) -> None:
        # These are Student's t critical values for 95%, on 1, 2, … degrees of freedom.
        multipliers = t_critical(np.arange(1, MAX_ROWS - 1), 0.05)
        super().__init__({"truth": [2, 1], "multipliers": multipliers.tolist()}, state)
