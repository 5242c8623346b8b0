"""A reveal.js deck for each chapter: how it is published, listed and linked."""

import shutil
from html import escape
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config

from ...figures.assets import page_script
from ...hooks.doctree import admonitions, always_write_pages_with, html_node, numbered_title, parts
from ...hooks.sources import GATHERED
from ...hooks.static import add_templates
from .slides import TAGGED, slides_of

FOLDER = "slides"
LIST = "ll-decks"  # an admonition of this class gives way to links to the decks


def setup_decks(app: Sphinx) -> None:
    add_templates(app, Path(__file__).parent)
    # As a setting, the arrival of reveal.js has Sphinx write every page again.
    app.add_config_value("linreg_reveal", "", "html")
    app.connect("config-inited", _find_reveal)
    app.connect("builder-inited", _publish)
    app.connect("doctree-read", _note_page)
    always_write_pages_with(app, LIST)
    app.connect("doctree-resolved", _place_list)
    app.connect("doctree-resolved", _link_from_the_goals)
    app.connect("html-page-context", _write_deck, priority=880)  # once the maths is typeset


def deck_of(app: Sphinx, page: str) -> str | None:
    """Return the address of the page's deck from the site's root, if it has one."""
    has_deck = app.config.linreg_reveal and app.env.metadata.get(page, {}).get("has_slides")
    return f"{FOLDER}/{Path(page).name}.html" if has_deck else None


def _find_reveal(app: Sphinx, config: Config) -> None:
    if (folder := Path(app.srcdir) / GATHERED / "reveal").exists():
        config.linreg_reveal = str(folder)


def _publish(app: Sphinx) -> None:
    if not app.config.linreg_reveal:
        return
    static = Path(app.outdir) / "_static/deck"
    shutil.copytree(app.config.linreg_reveal, static, dirs_exist_ok=True)
    for name in ("deck.css", "deck.js"):
        shutil.copy(Path(__file__).with_name(name), static)
    (static / "figures.js").write_text(page_script(), encoding="utf-8")
    (Path(app.outdir) / FOLDER).mkdir(exist_ok=True)


def _note_page(app: Sphinx, doctree: nodes.document) -> None:
    has_slides = any(TAGGED in cell["classes"] for cell in parts(doctree, "cell_code"))
    app.env.metadata[app.env.docname]["has_slides"] = has_slides


def _place_list(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for place in admonitions(doctree, LIST) if app.config.linreg_reveal else []:
        root = "../" * docname.count("/")
        links = "".join(
            f'<li><a href="{root}{deck}">{escape(numbered_title(app.env, page))}</a></li>'
            for page in app.env.collect_relations()
            if (deck := deck_of(app, page))
        )
        place.parent.replace(place, html_node(f'<ul class="{LIST}">{links}</ul>'))


def _link_from_the_goals(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if deck := deck_of(app, docname):
        address = "../" * docname.count("/") + deck
        for goals in admonitions(doctree, "ll-goals"):
            goals.append(html_node(f'<p class="ll-to-slides"><a href="{address}">Slides</a></p>'))


def _write_deck(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    if not (deck := deck_of(app, page)):
        return
    chapter = BeautifulSoup(context["body"], "html.parser")
    for mark in chapter.select(".headerlink"):
        mark.decompose()
    for link in chapter.select("a"):
        link.unwrap()
    opening, summary = chapter.select_one("h1 + p"), chapter.select_one("#summary > ul")
    values = {
        "title": numbered_title(app.env, page),
        "book": app.config.html_title,
        "chapter": f"../{app.builder.get_target_uri(page)}",
        "opening": opening,
        "slides": list(slides_of(chapter, page)),
        "summary": summary,
        "version": app.config.linreg_assets[:8],
    }
    html = app.builder.templates.render("deck.html", values)
    (Path(app.outdir) / deck).write_text(html, encoding="utf-8")
