from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linreg_lab.numerics.floats import centre, lengths

from .. import settings
from ..base import LiveFigure
from ..data import MAX_POINTS, TWO_FEATURES, rounded, sample_of


class Lasso(LiveFigure):
    """The least-squares solution to drag, with the lasso's diamond beside ridge's circle, and
    every position shaded that gives an exact zero.

    Parameters
    ----------
    X, y : array_like, optional
        Two features and the target. All are centred, and each feature is scaled to length 1. The
        target is divided by a power of ten, to bring the weights near 1. At most 3,000 rows
        are used.
    best : pair of float, optional
        The least-squares weights.
    lam : float, optional
        The penalty λ, at least 0.
    correlation : float, optional
        The correlation between the features, from −0.9999 to 0.9999.

    Examples
    --------
    >>> figure = Lasso(best=[2, 0.3], lam=1)  # the second weight becomes 0
    """

    name = "lasso"
    takes = TWO_FEATURES
    layers = ("diamond", "circle", "zeros", "growth")
    best = settings.pair()
    lam = settings.number(0, low=0)
    correlation = settings.number(0, -0.9999, 0.9999)

    def __init__(
        self, X: ArrayLike | None = None, y: ArrayLike | None = None, **state: Any
    ) -> None:
        best, correlation, note = [2.0, 1.2], 0.0, ""
        if X is not None or y is not None:
            shown = sample_of(X, y, MAX_POINTS, features=2)
            Z = centre(shown.X)[0]
            Z /= np.where(Z.any(axis=0), lengths(Z), 1)
            quadratic = replace(shown, X=Z, y=centre(shown.y)[0]).quadratic_cost(intercept=False)
            # One λ serves both penalties, and it can suit both only if the weights are near 1.
            unit = 10 ** np.floor(np.log10((np.abs(quadratic["centre"]).max() or 1) / 0.5))
            best, correlation = quadratic["centre"] / unit, float(Z[:, 0] @ Z[:, 1])
            divided = f", and {shown.target} is divided by {unit:,.10g}" if unit != 1 else ""
            note = f"Each feature is centred and scaled to length 1{divided}. {shown.note}".strip()
        axis_limit = rounded(1.5 * np.abs(best).max() or 1)
        start = {"best": best, "correlation": correlation, "lam": rounded(axis_limit / 3)}
        super().__init__({"reach": axis_limit, "note": note}, start | state)
