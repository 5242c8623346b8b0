from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linreg_lab.inputs.checks import Array, check_flag, check_matrix, check_vector
from linreg_lab.inputs.frames import check_row_labels

from .. import settings
from ..base import LiveFigure
from ..data import MAX_POINTS, ONE_FEATURE, sampled_rows

MAX_LINES = 5  # one for each colour


class Plot(LiveFigure):
    """Points and lines on one pair of axes, with a slider that reads out their values.

    Parameters
    ----------
    x, y : array_like, optional
        The coordinates of the points, of which at most 3,000 are drawn. With `lines`, y may be left
        out.
    lines : dict, optional
        Up to five named lines, each with one height for each x.
    log_y : bool, default False
        Use a logarithmic vertical axis, which suits a falling cost.
    point : int, default 1
        The point whose values are read out, counting from the left.

    Examples
    --------
    >>> figure = Plot([0, 1, 2], [1, 3, 2], lines={"fit": [1.5, 2, 2.5]})
    """

    name = "plot"
    takes = ONE_FEATURE
    point = settings.count(1, least=1)

    def __init__(
        self,
        x: ArrayLike | None = None,
        y: ArrayLike | None = None,
        *,
        lines: Mapping[str, ArrayLike] | None = None,
        log_y: bool = False,
        **state: Any,
    ) -> None:
        if x is None and y is None and lines is None:
            x, y, lines = [0, 1, 2, 3, 4], [1, 3, 2, 5, 6], {"best line": [1, 2.2, 3.4, 4.6, 5.8]}
        has_nothing_to_draw = y is None and not lines
        if x is None or has_nothing_to_draw:
            raise ValueError('Pass x and something to draw: Plot(x, y), or lines={"fit": heights}.')
        is_small_dict = isinstance(lines, Mapping) and len(lines) <= MAX_LINES
        if lines is not None and not is_small_dict:
            raise ValueError(
                f'Pass at most {MAX_LINES} lines, in a dict: lines={{"fit": heights}}.'
            )
        log_y = check_flag(log_y, "log_y")
        x_values = check_vector(x, "x")
        check_row_labels(x, y)
        rows, note = sampled_rows(len(x_values), MAX_POINTS)
        rows = rows[np.argsort(x_values[rows], kind="stable")]

        def drawn(values: ArrayLike, argument: str) -> Array:
            heights = check_vector(values, argument, len(x_values))
            if log_y and heights.min() <= 0:
                raise ValueError(
                    f"{argument} holds {heights.min():g}, which has no logarithm. Leave out log_y=."
                )
            return heights[rows]

        data = {
            "x": x_values[rows],
            "y": None if y is None else drawn(y, "y"),
            "lines": [
                {"name": str(name), "heights": drawn(values, f"lines[{name!r}]")}
                for name, values in (lines or {}).items()
            ],
            "labels": [_label(x, "x"), _label(y, "y")],
            "log": log_y,
            "note": note,
        }
        super().__init__(data, state)


def _label(values: ArrayLike | None, default: str) -> str:
    names = None if values is None else check_matrix(values)[1]
    return names[0] if names else default
