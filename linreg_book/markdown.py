"""Outputs with formulas, for Colab and VS Code, which typeset Markdown but not HTML."""

import re
from abc import ABC, abstractmethod
from typing import Any

__all__ = ["prefer_markdown"]

SPECIAL = re.compile(r"[\\`*_~$&<>\[\]\n]")


class HoldsFormulas(ABC):
    """An output whose HTML is laid out better, and whose Markdown is typeset in more places."""

    @abstractmethod
    def _repr_markdown_(self) -> str: ...


def prefer_markdown() -> None:
    """Show derivations, hints and solutions as Markdown. Outside Jupyter it does nothing.

    Examples
    --------
    >>> from linreg_book.markdown import prefer_markdown
    >>> prefer_markdown()
    """
    from IPython.core.getipython import get_ipython  # slow to import, unless it is running

    shell: Any = get_ipython()
    if shell is not None:
        shell.display_formatter.formatters["text/html"].for_type(HoldsFormulas, lambda _: None)


def as_text(words: str) -> str:
    """Escape text so that Markdown shows it literally."""
    return SPECIAL.sub(lambda sign: f"&#{ord(sign[0])};", words)
