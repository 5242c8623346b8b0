from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linreg_lab import datasets
from linreg_lab.inputs.named import Table
from linreg_lab.numerics.floats import centre
from linreg_lab.solvers.scaling import zscore

from .. import settings
from ..base import LiveFigure
from ..data import MAX_POINTS, TWO_FEATURES, rounded, sample


class Ridge(LiveFigure):
    """A slider for the ridge penalty, which draws the weights towards zero: quickly along the
    direction of small curvature, and slowly along that of large curvature.

    Parameters
    ----------
    X, y : array_like, optional
        Two features and the target, which are centred but not scaled. At most 3,000 rows are used.
    lam : float, optional
        The penalty λ, at least 0.

    Examples
    --------
    >>> figure = Ridge([[1, 0], [0, 1], [-1, -1]], [2, 1, -3], lam=1)
    """

    name = "ridge"
    takes = TWO_FEATURES
    layers = (
        *("plane", "circle", "path", "weights", "axes", "factors", "freedom"),
        *("rotate", "scale", "rotate-back"),  # the three factors of Q(Λ + aI)⁻¹ΛQᵀ, from the right
    )
    lam = settings.number(0, low=0)

    def __init__(
        self, X: ArrayLike | None = None, y: ArrayLike | None = None, **state: Any
    ) -> None:
        shown = sample(X, y, _houses, MAX_POINTS, features=2)
        quadratic = replace(shown, X=centre(shown.X)[0], y=centre(shown.y)[0]).quadratic_cost(
            intercept=False
        )
        gram = len(shown.y) * quadratic["hessian"]
        data = {"gram": gram, "best": quadratic["centre"]}
        super().__init__(shown.data | data, {"lam": rounded(gram.trace() / 10, 1)} | state)


def _houses() -> tuple[ArrayLike, ArrayLike]:
    ames = datasets.ames()
    rows = np.random.RandomState(0).permutation(len(ames))[:200]
    table = Table.of({name: ames[name][rows] for name in ("living_area", "rooms")})
    return zscore(table).transform(table), ames["price"][rows] / 1000
