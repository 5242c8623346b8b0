from typing import Any

from .. import settings
from ..base import LiveFigure


class Coin(LiveFigure):
    """A coin to toss, with the prior, the likelihood and the posterior over its chance of heads,
    and their peaks, the MLE and the MAP.

    Settings: the number of `tosses` (0 to 200), the coin's true `chance` of heads, the `seed`
    that decides how each toss falls, and the prior's `strength` (0 to 50). The prior is worth
    that many imaginary heads and as many imaginary tails, so 0 is flat.
    """

    name = "coin"
    tosses = settings.count(3, most=200)
    strength = settings.count(2, most=50)
    chance = settings.number(0.7, 0, 1)
    seed = settings.count(525, most=999_999)  # It starts with 3 heads, and has 7 in 10 tosses.

    def __init__(self, **state: Any) -> None:
        super().__init__({}, state)
