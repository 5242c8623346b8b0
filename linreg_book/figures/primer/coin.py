from typing import Any

from .. import settings
from ..base import LiveFigure


class Coin(LiveFigure):
    """A coin to toss, with the prior, the likelihood and the posterior over its chance of heads,
    and their peaks, the MLE and the MAP.

    Parameters
    ----------
    tosses : int, default 3
        The number of tosses, from 0 to 200.
    strength : int, default 2
        The prior's pseudo-count of heads, and also of tails, from 0 to 50. At 0 the prior is flat.
    chance : float, default 0.7
        The true probability of heads.
    seed : int, default 525
        The seed of the tosses, from 0 to 999,999.

    Examples
    --------
    >>> figure = Coin(tosses=20, strength=5)
    """

    name = "coin"
    tosses = settings.count(3, most=200)
    strength = settings.count(2, most=50)
    chance = settings.number(0.7, 0, 1)
    seed = settings.count(525, most=999_999)  # It starts with 3 heads, and has 7 in 10 tosses.

    def __init__(self, **state: Any) -> None:
        super().__init__({}, state)
