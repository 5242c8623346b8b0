"""What each page's download menu offers, beside the page's own source."""

from pathlib import Path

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


def downloads(app: Sphinx, page: str) -> list[tuple[str, str, str, str]]:
    """List the editions that exist for a page, each as a label, address, caption and tooltip."""
    pdf = PDF if app.config.linreg_has_pdf else None
    offers = [
        ("whole-pdf", pdf, "Whole book, PDF", "Every page, to read or print"),
        ("book", f"{NAME}.zip", "Whole book, source", "Every notebook, and all that they need"),
        ("slides", deck_of(app, page), "Slides", "This chapter as a deck"),
    ]
    return [(label, address, text, tip) for label, address, text, tip in offers if address]
