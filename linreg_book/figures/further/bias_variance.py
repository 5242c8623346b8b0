from typing import Any

from .. import settings
from ..base import LiveFigure

PENALTIES = [0, 1e-4, 3e-4, 1e-3, 3e-3, 0.01, 0.03, 0.1, 0.3, 1, 3, 10]


class BiasVariance(LiveFigure):
    """Polynomials fitted to many noisy samples of one wave, and for each degree a bar in which
    noise, squared bias and variance stack up to the expected test error.

    Settings: the `degree` (1 to 11), the number `n` of evenly spaced points (12 to 100), the
    ridge penalty `lam` (0 to 10, drawn at the nearest stop of its slider), and how many
    `samples` have been drawn. The latest 30 are shown. The bars are exact, and not estimated
    from those samples.
    """

    name = "bias-variance"
    degree = settings.count(1, least=1, most=11)
    n = settings.count(12, least=12, most=100)  # Degree 11 needs at least 12 points.
    lam = settings.number(0, 0, PENALTIES[-1])
    samples = settings.count(30, least=1, most=999_999)

    def __init__(self, **state: Any) -> None:
        super().__init__({"sigma": 0.3, "lams": PENALTIES}, state)
