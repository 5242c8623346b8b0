from typing import Any

import numpy as np

from linreg_lab.numerics.routines import t_critical

from .. import settings
from ..base import LiveFigure

MAX_ROWS = 100


class Sampling(LiveFigure):
    """Many samples from one true line. Their fitted lines fan out, their slopes pile up, and
    the 95% intervals that miss the true slope stand out.

    Settings: the number of `samples` (1 to 100), the `rows` in each (3 to 100), the Gaussian
    noise `sigma`, and the `seed` of the draws. x is evenly spaced from −`spread` to `spread`.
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
