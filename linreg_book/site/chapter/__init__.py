"""The shape of a chapter: its pinned figures, its folds, and its numbered results."""

from sphinx.application import Sphinx

from .folds import fold_code, fold_going_deeper, fold_imports
from .map import setup_map
from .results import setup_results
from .spreads import pin_figures


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", fold_code)
    app.connect("doctree-resolved", fold_imports, priority=400)  # outside the cell's own wrapper
    app.connect("doctree-resolved", pin_figures, priority=910)
    app.connect("doctree-resolved", fold_going_deeper, priority=920)
    setup_results(app)
    setup_map(app)
