from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linreg_lab.numerics.floats import centre

from .. import settings
from ..base import LiveFigure
from ..data import MAX_POINTS, features_of


class Scaling(LiveFigure):
    """Gradient descent races on raw, min-max scaled and z-scored features, while sliders set
    the features' scale, offset and correlation.

    Parameters
    ----------
    X : array_like, optional
        Two features, which give the cloud of points its shape. They are whitened before the
        settings are applied. At most 3,000 rows are used.
    scale : float, default 4
        The scale of the second feature relative to the first, from 1 to 30.
    offset : float, default 0
        Each feature's mean, in standard deviations, from 0 to 5.
    correlation : float, default 0
        The correlation between the features, from 0 to 0.95.
    step : int, default 60
        The iteration shown, from 0 to 60.

    Examples
    --------
    >>> figure = Scaling(scale=10, correlation=0.5)
    """

    name = "scaling"
    takes = ("feature", "feature")
    layers = ("raw", "minmax", "zscore", "race")
    scale = settings.number(4, 1, 30)
    offset = settings.number(0, 0, 5)
    correlation = settings.number(0, 0, 0.95)
    step = settings.count(60)

    def __init__(self, X: ArrayLike | None = None, **state: Any) -> None:
        X = np.random.default_rng(0).uniform(size=(200, 2)) if X is None else X
        shown = features_of(X, MAX_POINTS, features=2)
        shown.require_full_rank()
        Q, R = np.linalg.qr(centre(shown.X)[0])
        cloud = Q * np.sign(np.diag(R)) * np.sqrt(len(Q))  # uncorrelated z-scores
        super().__init__({"cloud": cloud.T, "steps": 60, "note": shown.note}, state)
