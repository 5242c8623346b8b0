"""Turn a question's formulas into MathML, for a host that cannot typeset inside a widget."""

from collections.abc import Iterable
from html import unescape
from typing import Any
from xml.etree.ElementTree import Element

from ...markdown import FORMULA


def formulas_in(texts: Iterable[str]) -> dict[str, Any]:
    """Map the LaTeX of each $formula$ in the texts to its MathML, as a tree of plain data."""
    prose = (part for text in texts for part in text.split("`")[::2])  # the rest is code
    return {latex: _converted(latex) for text in prose for latex in FORMULA.findall(text)}


def _converted(latex: str) -> list[Any]:
    from latex2mathml.converter import convert_to_element  # it reads a large table as it loads

    try:
        return _tree(convert_to_element(latex))
    except Exception as error:  # the library's errors have no common base
        message = f"${latex}$ cannot be typeset. Check its braces, or put it in `backticks`."
        raise ValueError(message) from error


def _tree(element: Element) -> list[Any]:
    """Return [tag, attributes, text, *children]. The page builds it, and so parses no markup."""
    attributes = {k: v for k, v in element.attrib.items() if k not in ("xmlns", "display", "href")}
    return [element.tag, attributes, unescape(element.text or ""), *map(_tree, element)]
