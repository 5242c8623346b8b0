from statistics import NormalDist
from typing import Any

import numpy as np

from linreg_lab.numerics.routines import t_critical

from .. import settings
from ..base import LiveFigure

ROWS = 50
SAMPLES = 1000


class Diagnostics(LiveFigure):
    """Break one assumption of least squares, and see a sample, its residual plot, its Q–Q plot,
    and how often the slope's usual and robust 95% intervals catch the true slope.

    Coverage is counted over 1,000 samples of 50 rows. They share evenly spaced values of x, unless
    x depends on an omitted variable. The true slope is 1. For a curve, that is the slope of the
    best straight line; with an omitted variable, it is the effect of x while that variable is held
    fixed.

    Parameters
    ----------
    broken : {"none", "curve", "uneven", "correlated", "heavy", "omitted"}, default "uneven"
        The violation: none, non-linearity, heteroscedasticity, autocorrelation, heavy tails or an
        omitted variable.
    amount : float, default 0.8
        The strength of the violation, from 0 to 1.
    sample : int, default 0
        The sample shown, from 0 to 999.

    Examples
    --------
    >>> figure = Diagnostics(broken="heavy", amount=1)
    """

    name = "diagnostics"
    broken = settings.option(
        "none", "curve", "uneven", "correlated", "heavy", "omitted", default="uneven"
    )
    amount = settings.number(0.8, 0, 1)
    sample = settings.count(0, most=SAMPLES - 1)

    def __init__(self, **state: Any) -> None:
        data = {
            "x": np.linspace(-2, 2, ROWS).tolist(),
            "samples": SAMPLES,
            "quantiles": [NormalDist().inv_cdf((k + 0.5) / ROWS) for k in range(ROWS)],
            "multiplier": float(t_critical(ROWS - 2, 0.05)),
        }
        super().__init__(data, state)
