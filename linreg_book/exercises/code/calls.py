"""Call a reader's function once, and note everything that it did."""

from collections.abc import Callable
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from inspect import signature
from typing import Any

import numpy as np

from ...runtime.limits import Printout, Stopped
from ...runtime.values import numbers

Function = Callable[..., Any]
Case = dict[str, Any]  # arguments in order, under the names that the exercise gives them


@dataclass(frozen=True)
class Call:
    case: Case
    result: Any
    error: BaseException | None
    printed: str
    changed: list[str]  # the arguments that it wrote into

    @property
    def empty(self) -> bool:
        return self.result is None or self.result is ...


def call(function: Function, case: Case) -> Call:
    given, screen = deepcopy(case), Printout()
    result = error = None
    try:
        with redirect_stdout(screen), np.errstate(all="ignore"):
            result = function(*given.values())
    except (Exception, SystemExit, Stopped) as raised:  # whatever went wrong is the reader's to see
        error = raised
    changed = [name for name in case if not np.array_equal(given[name], case[name])]
    return Call(case, result, error, screen.beginning(), changed)


def same(result: Any, expected: Any, tolerance: float = 1e-7, slack: Any = None) -> bool:
    """Say whether two results agree, to a relative `tolerance` or an absolute `slack`."""
    values, right = numbers(result), numbers(expected)
    if values is None or right is None or values.shape != right.shape:
        return False
    if slack is None:
        slack = tolerance / 100 * np.abs(right[np.isfinite(right)]).max(initial=0)
    return np.allclose(values, right, tolerance, slack, equal_nan=True)


def wrong_parameters(function: Function, name: str, parameters: list[str]) -> str | None:
    try:
        signature(function).bind(*parameters)
    except TypeError:
        return (
            "Your function's parameters do not match the exercise. Keep its first line as "
            f"def {name}({', '.join(parameters)}):"
        )
    except ValueError:  # a compiled function may have no signature to read
        pass
    return None
