"""What a reader's code finds when it runs in the page, in an exercise or in a chapter's cell."""

import linecache
from typing import Any

import numpy as np

import linreg_lab
from linreg_lab import datasets, textbook

from .. import figures
from .edits import lines_of


def fresh_names(**more: Any) -> dict[str, Any]:
    """Return new globals for a reader's code: the libraries that need no import, and `more`."""
    return {
        "__name__": "__main__",
        "np": np,
        "ll": linreg_lab,
        "datasets": datasets,
        "textbook": textbook,
        "figures": figures,
        **more,
    }


def as_readers_file(code: str, file: str) -> str:
    """Register the code with linecache, so that messages can quote it, and return it."""
    linecache.cache[file] = (len(code), None, lines_of(code), file)
    return code
