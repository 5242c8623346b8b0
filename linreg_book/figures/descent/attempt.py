from typing import Any

from linreg_lab import textbook

from .. import settings
from ..base import LiveFigure
from ..data import MAX_POINTS, sample_of


class Attempt(LiveFigure):
    """The path of your own update on the contours of the cost, beside another to compare it with.

    `exercises` works out the data, with numpy alone so that a browser can. Setting: `step`.
    """

    name = "attempt"
    step = settings.count(0)

    def __init__(self, data: dict[str, Any] | None = None, **state: Any) -> None:
        data = data or _example()
        super().__init__(data, {"step": len(data["other"]) - 1} | state)


def _example() -> dict[str, Any]:
    """Build the default data: descent on three points, with the sign of the step wrong."""
    shown = sample_of([0, 1, 2], [1, 3, 2], MAX_POINTS, features=1)
    X, quadratic = textbook.add_ones(shown.X), shown.quadratic_cost()
    own, other = ([textbook.descend(X, shown.y, a, k) for k in range(11)] for a in (-0.1, 0.1))
    return shown.data | {
        "quadratic": quadratic,
        "lam": 0,
        "minimum": quadratic["centre"],
        "own": own,
        "other": other,
        "names": ["the wrong sign", "the right path"],
        "verdict": ["Uphill.", "Adding the gradient raises the cost.", "orange"],
    }
