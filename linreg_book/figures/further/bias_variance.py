from typing import Any

from .. import settings
from ..base import LiveFigure

PENALTIES = [0, 1e-4, 3e-4, 1e-3, 3e-3, 0.01, 0.03, 0.1, 0.3, 1, 3, 10]


class BiasVariance(LiveFigure):
    """Polynomials fitted to many noisy samples of one wave, and for each degree a bar in which
    noise, squared bias and variance stack up to the expected test error.

    The bars are exact, and are not estimated from the samples.

    Parameters
    ----------
    degree : int, default 1
        The degree of the polynomial, from 1 to 11.
    n : int, default 12
        The number of evenly spaced points in each sample, from 12 to 100.
    lam : float, default 0
        The ridge penalty λ, from 0 to 10. The nearest value on the slider is used.
    samples : int, default 30
        How many samples have been drawn. The latest 30 are shown.

    Examples
    --------
    >>> figure = BiasVariance(degree=9, lam=0.01)
    """

    name = "bias-variance"
    degree = settings.count(1, least=1, most=11)
    n = settings.count(12, least=12, most=100)  # Degree 11 needs at least 12 points.
    lam = settings.number(0, 0, PENALTIES[-1])
    samples = settings.count(30, least=1, most=999_999)

    def __init__(self, **state: Any) -> None:
        super().__init__({"sigma": 0.3, "lams": PENALTIES}, state)
