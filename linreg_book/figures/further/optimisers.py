from typing import Any

from .. import settings
from ..base import LiveFigure


class Optimisers(LiveFigure):
    """Gradient descent, momentum and Adam race to the bottom of a bowl, while sliders stretch the
    bowl and turn it.

    Descent and momentum use their optimal settings for this quadratic, and Adam uses the best of
    seven rates from 0.01 to 1. A method finishes at the first of 20 consecutive steps whose cost is
    at most 1/10,000 of the starting cost.

    Parameters
    ----------
    kappa : float, default 100
        The condition number κ of the Hessian, from 1 to 1,000.
    turn : float, default 0
        The angle between its eigenvectors and the axes, from 0 to 90 degrees.

    Examples
    --------
    >>> figure = Optimisers(kappa=1000, turn=45)
    """

    name = "optimisers"
    kappa = settings.number(100, 1, 1000)
    turn = settings.number(0, 0, 90)

    def __init__(self, **state: Any) -> None:
        super().__init__({}, state)
