"""Formulas on the site: typeset by KaTeX or MathJax, and wrapped to fit a phone."""

from sphinx.application import Sphinx

from .katex import setup_katex
from .wrapping import wrap_lines


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", wrap_lines)
    setup_katex(app)
