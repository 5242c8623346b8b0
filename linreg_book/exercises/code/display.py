"""Write out a test input and its two answers, in full, for a reader to work through."""

from typing import Any

import numpy as np

from .calls import Call, numbers

MOST_ENTRIES = 60  # every test input has fewer


def arguments(one: Call) -> str:
    return "\n".join(["Tried with:", *(_shown(f"{k} = ", v) for k, v in one.case.items())])


def comparison(one: Call, expected: Any) -> str:
    """With enough digits for the two to look different."""
    digits = next(
        (k for k in range(4, 12) if _shown("", one.result, k) != _shown("", expected, k)), 12
    )
    answers = [_shown("Expected: ", expected, digits), _shown("Returned: ", one.result, digits)]
    return "\n".join([arguments(one), *answers])


def brief(value: Any) -> str:
    """A number in full, and an array by its shape."""
    values = numbers(value)
    if values is None:
        return repr(value)[:40]
    return f"an array of shape {values.shape}" if values.ndim else f"{values:.4g}"


def _shown(label: str, value: Any, digits: int = 4) -> str:
    values = numbers(value)
    if values is None:
        return label + repr(value)[:200]
    return label + np.array2string(
        values,
        separator=", ",
        prefix=label,
        max_line_width=60,
        threshold=MOST_ENTRIES,
        edgeitems=2,
        formatter={"float_kind": lambda entry: f"{entry + 0.0:.{digits}g}"},
    )
