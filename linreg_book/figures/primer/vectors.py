from typing import Any

from .. import settings
from ..base import LiveFigure


class Vectors(LiveFigure):
    """Two vectors to drag, with their sum, their dot product and the angle between them.

    Parameters
    ----------
    u, v : pair of float, optional
        The two vectors. The defaults are (3, 1) and (1, 2).

    Examples
    --------
    >>> figure = Vectors(u=[3, 1], v=[-1, 3])  # They are orthogonal.
    """

    name = "vectors"
    layers = ("plane", "sum", "lengths", "dot-product")
    u = settings.pair()
    v = settings.pair()

    def __init__(self, **state: Any) -> None:
        super().__init__({}, {"u": [3, 1], "v": [1, 2]} | state)
