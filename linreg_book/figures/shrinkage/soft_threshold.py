from typing import Any

from .. import settings
from ..base import LiveFigure


class SoftThreshold(LiveFigure):
    """A parabola plus the kink of an L1 penalty, beside the maps from the unpenalised weight
    to the penalised one under L1 and L2.

    Parameters
    ----------
    best : float, default 2.5
        The unpenalised weight, from −3 to 3.
    strength : float, default 1
        The strength a of the penalty, from 0 to 3.
    curvature : float, default 1
        The curvature h of the parabola, from 0.5 to 3. The threshold is a / h.

    Examples
    --------
    >>> figure = SoftThreshold(best=0.5, strength=1)  # within the threshold
    """

    name = "soft-threshold"
    layers = ("sum", "subgradients", "maps")
    best = settings.number(2.5, -3, 3)
    strength = settings.number(1, 0, 3)
    curvature = settings.number(1, 0.5, 3)

    def __init__(self, **state: Any) -> None:
        super().__init__({}, state)
