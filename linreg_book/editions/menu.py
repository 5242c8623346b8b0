"""What each page's download menu offers."""

from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config

from .decks import deck_of
from .notebooks.whole_book import NAME

PDF = f"{NAME}.pdf"


def setup_menu(app: Sphinx) -> None:
    # As a setting, the arrival of the PDF has Sphinx write every page again.
    app.add_config_value("linreg_has_pdf", False, "html")
    app.connect("config-inited", _find_pdf)


def _find_pdf(app: Sphinx, config: Config) -> None:
    config.linreg_has_pdf = (Path(app.outdir) / PDF).exists()


def downloads(app: Sphinx, page: str) -> list[dict[str, Any]]:
    """List the editions that exist for a page, with their addresses from the site's root."""
    is_notebook = page in app.env.found_docs and app.env.doc2path(page).endswith(".ipynb")
    notebook = f"_sources/{page}.ipynb" if is_notebook else None
    pdf = PDF if app.config.linreg_has_pdf else None
    offers = [
        ("source", notebook, "Notebook", "This page, to run in Jupyter"),
        ("slides", deck_of(app, page), "Slides", "This chapter as a deck"),
        ("pdf", pdf, "Whole book, PDF", "Every page, to read or print"),
        ("book", f"{NAME}.zip", "Whole book, source", "Every notebook, and all that they need"),
    ]
    return [
        {"label": label, "url": url, "text": text, "about": about, "download": label == "source"}
        for label, url, text, about in offers
        if url
    ]
