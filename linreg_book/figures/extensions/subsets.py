from typing import Any

from linreg_lab import datasets

from .. import settings
from ..base import LiveFigure


class Subsets(LiveFigure):
    """Ten features of the diabetes study, to switch on and off. Every subset of them is a dot of
    RSS against size, and Cₚ, AIC and BIC each mark their choice.

    Parameters
    ----------
    rows : int, default 442
        How many of the first rows to fit, from 40 to 442.
    chosen : int, default 1
        The features in the model, as a bit mask: add 1 for the first feature, 2 for the second, 4
        for the third, and so on.

    Examples
    --------
    >>> figure = Subsets(rows=100, chosen=1 + 4)  # the first and third features
    """

    name = "subsets"
    rows = settings.count(442, least=40, most=442)
    chosen = settings.count(1, most=2**10 - 1)

    def __init__(self, **state: Any) -> None:
        patients = datasets.diabetes()
        super().__init__(
            {"table": patients.to_numpy(), "names": list(patients.columns[:-1])}, state
        )
