"""Outputs with formulas: as HTML, and as Markdown for Colab and VS Code, which typeset no HTML."""

import re
from abc import ABC, abstractmethod
from html import escape
from typing import Any

__all__ = ["prefer_markdown"]

SPECIAL = re.compile(r"[\\`*_~$&<>\[\]\n]")
# As in Pandoc, a formula neither starts nor ends with a space, so "$5 or $6" is two prices.
FORMULA = re.compile(r"\$(?!\s)([^$]+)(?<!\s)\$(?!\d)")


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


def formula_html(latex: str) -> str:
    """Mark a formula for whichever typesetter the page has."""
    return rf'<span class="math">\({escape(latex)}\)</span>'


def prose_html(text: str) -> str:
    """Write text with $formulas$ as HTML."""
    parts = enumerate(FORMULA.split(text))
    return "".join(formula_html(part) if k % 2 else escape(part) for k, part in parts)


def prose_markdown(text: str) -> str:
    """Write text with $formulas$ as Markdown, in which nothing else is markup."""
    parts = enumerate(FORMULA.split(text))
    return "".join(f"${part}$" if k % 2 else as_text(part) for k, part in parts)
