from typing import Any

import numpy as np

from linreg_lab import datasets

from .. import settings
from ..base import LiveFigure


class Kernel(LiveFigure):
    """Kernel ridge regression on twelve points of a wave. One Gaussian bump stands on each point,
    and the bumps add up to the fit.

    Parameters
    ----------
    width : float, default 0.2
        The bandwidth of the Gaussian kernel, from 0.02 to 2.
    lam : float, default 0.1
        The ridge penalty λ, from 0.0001 to 100.

    Examples
    --------
    >>> figure = Kernel(width=0.05, lam=0.001)
    """

    name = "kernel"
    width = settings.number(0.2, 0.02, 2)
    lam = settings.number(0.1, 1e-4, 100)

    def __init__(self, **state: Any) -> None:
        points = np.column_stack(datasets.wave(12, noise=0.25, seed=3))
        grid = np.linspace(-1, 1, 101)
        truth = np.column_stack([grid, datasets.wave_truth(grid)])
        super().__init__({"points": points, "truth": truth}, state)
