"""The Sphinx extension that builds the site, by connecting the hooks of every feature."""

from typing import Any

from sphinx.application import Sphinx

from ..cells import hooks as cells
from ..editions import hooks as editions
from ..exercises import hooks as exercises
from ..figures import hooks as figures
from ..glossary import hooks as glossary
from ..hooks.chapter_files import setup_chapter_files
from ..hooks.links import read_cells_as_sections
from ..hooks.without_node import withdraw_offers
from ..runtime import hooks as runtime
from ..search import hooks as search
from ..table import hooks as table
from . import assets, chapter, previews, theme, typesetting
from .execution import keep_fresh, leave_out_unlisted
from .licences import write_licences
from .repository import set_published_address
from .translation import mark_for_translation

__all__ = ["setup"]

# Hooks of equal priority run in this order.
FEATURES = (figures, runtime, exercises, cells, table, glossary, search, editions)


def setup(app: Sphinx) -> dict[str, Any]:
    """Connect the hooks. Sphinx calls this for ``extra_extensions: [linreg_book.site]``."""
    app.connect("config-inited", set_published_address)
    app.connect("config-inited", leave_out_unlisted, priority=950)  # once _toc.yml has been read
    app.connect("source-read", keep_fresh)
    app.connect("doctree-read", read_cells_as_sections)
    app.connect("doctree-resolved", withdraw_offers, priority=300)
    app.connect("html-page-context", mark_for_translation, priority=850)
    app.connect("build-finished", write_licences)
    setup_chapter_files(app)
    for part in (*FEATURES, chapter, assets, previews, typesetting, theme):
        part.setup(app)
    return {"parallel_read_safe": True}
