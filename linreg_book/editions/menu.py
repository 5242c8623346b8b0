"""What each page's download menu offers, beside the page's own source."""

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
    app.connect("html-page-context", _offer, priority=900)


def _find_pdf(app: Sphinx, config: Config) -> None:
    config.linreg_has_pdf = (Path(app.outdir) / PDF).exists()


def _offer(app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any) -> None:
    pdf = PDF if app.config.linreg_has_pdf else None
    offers = [
        ("whole-pdf", pdf, "Whole book, PDF", "Every page, to read or print"),
        ("book", f"{NAME}.zip", "Whole book, source", "Every notebook, and all that they need"),
        ("slides", deck_of(app, page), "Slides", "This chapter as a deck"),
    ]
    links = [
        {
            "type": "link",
            "url": context["pathto"](address, 1),
            "text": text,
            "tooltip": tooltip,
            "icon": "fas fa-book",
            "label": f"download-{label}-button",
        }
        for label, address, text, tooltip in offers
        if address
    ]
    for menu in context.get("header_buttons", []):
        if menu.get("label") == "download-buttons":
            menu["buttons"][:0] = links
