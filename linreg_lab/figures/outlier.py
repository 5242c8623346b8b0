from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import datasets
from . import settings
from .base import LiveFigure
from .data import FEW, sample


class Outlier(LiveFigure):
    """Points to drag away from the rest, with the least-squares and least-absolute-deviations
    lines, each point's pull on them, and the noise that each assumes.

    Settings: `points`, and the density plot's `axis` (``"linear"`` or ``"log"``). Takes one
    feature, and samples 30 rows from a longer table.
    """

    name = "outlier"
    points = settings.pairs(2, FEW)
    axis = settings.option("linear", "log")

    def __init__(
        self, x: ArrayLike | None = None, y: ArrayLike | None = None, **state: Any
    ) -> None:
        engel = datasets.engel().sort_values("income", kind="stable")
        spread_out = engel.iloc[np.searchsorted(engel["income"], np.linspace(400, 1600, 11))]
        default = (
            spread_out["income"].rename("income (francs)"),
            spread_out["food"].rename("food (francs)"),
        )
        shown = sample(x, y, default, FEW)
        super().__init__(shown.data, {"points": shown.points} | state)
