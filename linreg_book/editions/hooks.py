"""Make the decks and the downloads as the site is built. The PDF is printed afterwards."""

from sphinx.application import Sphinx

from .decks import setup_decks
from .menu import setup_menu
from .notebooks.portable import write_notebooks
from .notebooks.whole_book import write_whole_book


def setup(app: Sphinx) -> None:
    setup_decks(app)
    setup_menu(app)
    app.connect("build-finished", write_whole_book)
    app.connect("build-finished", write_notebooks)
