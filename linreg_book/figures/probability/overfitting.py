from typing import Any

import numpy as np

from linreg_lab import datasets

from .. import settings
from ..base import LiveFigure


class Overfitting(LiveFigure):
    """A polynomial fitted to twelve noisy points on a wave, beside its error on those points and
    on new ones, for each degree.

    Parameters
    ----------
    degree : int, default 3
        The degree of the polynomial, from 1 to 10.
    lam : float, default 0
        The ridge penalty λ, from 0 to 10.

    Examples
    --------
    >>> figure = Overfitting(degree=10, lam=0.01)
    """

    name = "overfitting"
    layers = ("fit", "new-points", "errors")
    degree = settings.count(3, least=1, most=10)
    lam = settings.number(0, 0, 10)

    def __init__(self, **state: Any) -> None:
        data = {
            "points": np.column_stack(datasets.wave(12, noise=0.25, seed=3)),
            "fresh": np.column_stack(datasets.wave(200, noise=0.25, seed=1)),
        }
        super().__init__(data, state)
