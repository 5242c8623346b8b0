"""The front page's map of the book: a card for each chapter, with a picture of its figure.

It takes the place of an admonition of class ll-map. tools/pictures.py makes the pictures.
"""

from html import escape
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from ...hooks.doctree import admonitions, always_write_pages_with, html_node, numbered_title

PLACE = "ll-map"
PICTURES = Path(__file__).with_name("pictures")


def setup_map(app: Sphinx) -> None:
    app.connect("doctree-read", _note_question)
    always_write_pages_with(app, PLACE)
    app.connect("doctree-resolved", _place_map)


def _note_question(app: Sphinx, doctree: nodes.document) -> None:
    """Record the question in italics with which a chapter opens."""
    opening = doctree.next_node(nodes.paragraph)
    if opening and len(opening) == 1 and isinstance(opening[0], nodes.emphasis):
        app.env.metadata[app.env.docname]["question"] = opening.astext()


def _place_map(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for place in admonitions(doctree, PLACE):
        cards = []
        for part in app.env.tocs[app.config.root_doc].findall(addnodes.toctree):
            pages = [p for p in part["includefiles"] if _is_chapter(app.env.metadata[p])]
            cards += [_card(app, docname, page, part.get("caption") or "") for page in pages]
        place.parent["classes"].append("ll-has-map")
        place.parent.replace(place, html_node(f'<ol class="{PLACE}">{"".join(cards)}</ol>'))


def _is_chapter(metadata: dict[str, Any]) -> bool:
    return "question" in metadata and bool(metadata.get("figures"))


def _card(app: Sphinx, here: str, page: str, part: str) -> str:
    path = PICTURES / f"{Path(page).name}.svg"
    picture = path.read_text(encoding="utf-8") if path.exists() else ""
    return (
        f'<li><a href="{app.builder.get_relative_uri(here, page)}">'
        f'<span class="ll-picture">{picture}</span><small>{escape(part)}</small>'
        f"<b>{escape(numbered_title(app.env, page))}</b>"
        f"<span>{escape(app.env.metadata[page]['question'])}</span></a></li>"
    )
