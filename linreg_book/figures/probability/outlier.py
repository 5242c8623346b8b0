from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linreg_lab import datasets
from linreg_lab.inputs.named import Column

from .. import settings
from ..base import LiveFigure
from ..data import MAX_DRAGGABLE, ONE_FEATURE, sample

SEED = 17023  # This picks nine households that are evenly spread, with no outlier.


class Outlier(LiveFigure):
    """Points to drag away from the rest, with the least-squares and least-absolute-deviations
    lines, each point's pull on them, and the noise that each assumes.

    Parameters
    ----------
    x, y : array_like, optional
        One feature and the target. At most 30 rows are drawn.
    points : array_like, optional
        The points to drag, as 2 to 30 rows of (x, y).
    axis : {"linear", "log"}, default "linear"
        The scale of the density plot.

    Examples
    --------
    >>> figure = Outlier([0, 1, 2, 3, 4], [0, 1, 9, 3, 4], axis="log")
    """

    name = "outlier"
    takes = ONE_FEATURE
    points = settings.pairs(2, MAX_DRAGGABLE)
    axis = settings.option("linear", "log")

    def __init__(
        self, x: ArrayLike | None = None, y: ArrayLike | None = None, **state: Any
    ) -> None:
        shown = sample(x, y, _households, MAX_DRAGGABLE)
        super().__init__(shown.data, {"points": shown.points} | state)


def _households() -> tuple[ArrayLike, ArrayLike]:
    engel = datasets.engel()
    households = engel[["income", "food"]].to_numpy()
    chosen = households[np.random.default_rng(SEED).permutation(len(households))[:9]]
    income, food = chosen[np.argsort(chosen[:, 0])].T
    return Column(income, "income (francs)"), Column(food, "food (francs)")
