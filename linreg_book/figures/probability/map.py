from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linreg_lab import datasets

from .. import settings
from ..base import LiveFigure
from ..data import TWO_FEATURES, rounded, sample


class Map(LiveFigure):
    """Prior times likelihood gives posterior, on the plane of two weights, for a choice of
    noise and prior that names the estimator.

    Parameters
    ----------
    X, y : array_like, optional
        Two features and the target. No intercept is fitted, so centre them first. At most 100 rows
        are used.
    noise : {"gaussian", "laplace"}, default "gaussian"
        The distribution of the noise.
    prior : {"gaussian", "laplace", "flat"}, default "gaussian"
        The prior on each weight.
    noise_scale, prior_scale : float, optional
        The scale of each distribution. For a Gaussian, this is the standard deviation.
    rows : int, default 5
        How many rows have been observed, at least 2.

    Examples
    --------
    >>> figure = Map(noise="gaussian", prior="laplace")  # the lasso
    """

    name = "map"
    takes = TWO_FEATURES
    layers = ("panel-1", "panel-2", "panel-3", "sheets", "estimator")
    noise = settings.option("gaussian", "laplace")
    prior = settings.option("gaussian", "laplace", "flat")
    noise_scale = settings.positive()
    prior_scale = settings.positive()
    rows = settings.count(5, least=2)

    def __init__(
        self, X: ArrayLike | None = None, y: ArrayLike | None = None, **state: Any
    ) -> None:
        shown = sample(X, y, _example, 100, features=2)
        quadratic = shown.quadratic_cost(intercept=False)
        axis_limit = rounded(1.8 * np.abs(quadratic["centre"]).max() or 1, 1)
        noise = rounded(max(np.sqrt(2 * quadratic["minimum"]), shown.y.std() / 10), 1)
        noise = 1 if X is None else noise  # the example's true σ
        start = {"noise_scale": noise, "prior_scale": rounded(axis_limit / 6, 1)}
        super().__init__(shown.data | {"reach": axis_limit, "noise": noise}, start | state)


def _example() -> tuple[ArrayLike, ArrayLike]:
    return datasets.correlated(100, [1.6, 0.6], correlation=0.2, seed=35)
