"""Write out a test input and its two answers, in full, for a reader to work through."""

from typing import Any

import numpy as np

from ...runtime.values import numbers
from .calls import Call

MOST_ENTRIES = 60  # every test input has fewer


def arguments(one: Call) -> str:
    return "\n".join(["Tried with:", *(_shown(f"{k} = ", v) for k, v in one.case.items())])


def unanswered(one: Call, expected: Any) -> str:
    return "\n".join([arguments(one), _shown("Expected: ", expected)])


def comparison(one: Call, expected: Any) -> str:
    """Show the input and both answers, with enough digits for the two to look different."""
    digits = next(
        (k for k in range(4, 12) if _shown("", one.result, k) != _shown("", expected, k)), 12
    )
    answers = [_shown("Expected: ", expected, digits), _shown("Returned: ", one.result, digits)]
    return "\n".join([arguments(one), *answers])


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
