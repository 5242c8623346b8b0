"""Keep old pickles loading after a field has been renamed."""

from collections.abc import Callable
from typing import Any


def renamed_fields(**new_names: str) -> Callable[[Any, dict[str, Any]], None]:
    """Make a `__setstate__` that renames fields. Each keyword is an old name: ``old="new"``."""

    def set_state(self: Any, state: dict[str, Any]) -> None:
        self.__dict__.update({new_names.get(name, name): value for name, value in state.items()})

    return set_state
