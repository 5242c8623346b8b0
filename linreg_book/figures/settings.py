"""The values a reader can change, from Python or from the figure, each checked when set."""

from collections.abc import Callable
from numbers import Real
from typing import Any

import traitlets

from linreg_lab.inputs.checks import check_choice, check_count, check_matrix, check_vector

LARGEST = 1e100  # Squares of settings must stay finite in the browser.


class Setting(traitlets.TraitType):
    """A validated trait that is synchronised with the browser.

    `check` returns the value as plain JSON. The browser restricts typed and linked values to
    `limits`; see limits.js.
    """

    def __init__(self, default: Any, check: Callable[[Any, str], Any], **limits: Any) -> None:
        super().__init__(default)
        self.check = check
        self.limits = {"low": -LARGEST, "high": LARGEST} | limits
        self.tag(sync=True)

    def validate(self, figure: Any, value: Any) -> Any:
        return self.check(value, str(self.name))


def number(default: float, low: float = -LARGEST, high: float = LARGEST) -> Setting:
    def check(value: Any, name: str) -> float:
        if not (isinstance(value, Real) and low <= float(value) <= high):
            raise ValueError(f"{name} is {value!r}. Pass a number from {low:g} to {high:g}.")
        return float(value)

    return Setting(default, check, kind="number", low=low, high=high)


def positive(default: float = 1.0) -> Setting:
    return number(default, 1 / LARGEST)


def count(default: int, least: int = 0, most: float = LARGEST) -> Setting:
    def check(value: Any, name: str) -> int:
        if check_count(value, name, least) > most:
            raise ValueError(f"{name} is {value!r}. Pass a whole number from {least} to {most:g}.")
        return int(value)

    return Setting(default, check, kind="count", low=least, high=most)


def option(*choices: str, default: str | None = None) -> Setting:
    """Declare a choice of strings. The default is the first, unless `default` is given."""

    def check(value: Any, name: str) -> str:
        check_choice(value, name, choices)
        return str(value)

    return Setting(default or choices[0], check, kind="option", choices=choices)


def pair() -> Setting:
    return Setting([0, 0], lambda value, name: check_vector(value, name, 2).tolist(), kind="pair")


def pairs(least: int, most: int) -> Setting:
    """Declare a list of between `least` and `most` rows of two numbers."""

    def check(value: Any, name: str) -> list[list[float]]:
        if least == 0 and len(value) == 0:
            return []
        rows, _ = check_matrix(value, name)
        if rows.shape[1] != 2 or not least <= len(rows) <= most:
            wanted = f"{least}" if least == most else f"{least} to {most:,}"
            raise ValueError(f"{name} has shape {rows.shape}. Pass {wanted} rows of two numbers.")
        return list(rows.tolist())

    return Setting([[0, 0]] * least, check, kind="pairs", least=least, most=most)
