from typing import Any

from .. import settings
from ..base import LiveFigure


class Eigenvectors(LiveFigure):
    """A vector v to turn until a symmetric matrix A only stretches it, beside the value of vᵀAv
    in every direction.

    Parameters
    ----------
    a, b, c : float
        The entries of A = [[a, b], [b, c]], each from −3 to 3. The defaults are 2, 1 and 2.
    angle : float, default 15
        The direction of the unit vector v, in degrees anticlockwise from the first axis.

    Examples
    --------
    >>> figure = Eigenvectors(a=2, b=1, c=2, angle=45)  # v is an eigenvector
    """

    name = "eigenvectors"
    a = settings.number(2, -3, 3)
    b = settings.number(1, -3, 3)
    c = settings.number(2, -3, 3)
    angle = settings.number(15, -360, 360)

    def __init__(self, **state: Any) -> None:
        super().__init__({}, state)
