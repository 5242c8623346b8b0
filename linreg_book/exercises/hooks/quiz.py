"""The mixed quiz: every chapter's choice questions, gathered as the site is built.

It takes the place of an admonition of class ll-quiz, which is what a notebook shows instead.
"""

import json
import re
from html import escape, unescape
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError

from linreg_lab.results.tables import PLAIN_TEXT

from ...hooks.doctree import admonitions, always_write_pages_with, html_node, numbered_title
from .tasks import cells_for_the_reader

PLACE = "ll-quiz"
QUESTION = re.compile(r'data-question="[\w-]+" data-state="([^"]*)"')


def setup_quiz(app: Sphinx) -> None:
    app.connect("doctree-read", _note_questions, priority=400)
    always_write_pages_with(app, PLACE)
    app.connect("doctree-resolved", _place_quiz)


def _note_questions(app: Sphinx, doctree: nodes.document) -> None:
    """Record this page's choice questions, with the anchor of each reply's passage."""
    page = app.env.docname
    anchors: dict[str, str] = {}
    for section in doctree.findall(nodes.section):
        anchors.setdefault(_letters(section[0].astext()), section["ids"][0])
    states = QUESTION.findall(cells_for_the_reader(doctree))
    choices = [q for q in map(json.loads, map(unescape, states)) if q["kind"] == "choice"]
    for question in choices:
        for reply in question["replies"]:
            if _letters(reply["passage"]) not in anchors:
                raise ExtensionError(
                    f"{page} has no heading {reply['passage']!r}, which the question "
                    f"{question['name']} names. Give passage= one of the page's headings."
                )
            reply["anchor"] = anchors[_letters(reply["passage"])]
    app.env.metadata[page]["choices"] = choices


def _place_quiz(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    for place in admonitions(doctree, PLACE):
        state = escape(json.dumps(_parts(app, docname), ensure_ascii=False, separators=(",", ":")))
        html = (
            f'<div class="ll-quiz {PLAIN_TEXT}" data-quiz data-state="{state}">'
            "<p><em>Allow scripts on this page to take the quiz.</em></p></div>"
        )
        place.parent.replace(place, html_node(html))


def _parts(app: Sphinx, docname: str) -> list[dict[str, Any]]:
    """List the parts of the book that have choice questions, with their chapters."""
    env, parts = app.env, []
    for part in env.tocs[app.config.root_doc].findall(addnodes.toctree):
        pages = [page for page in part["includefiles"] if env.metadata[page].get("choices")]
        chapters = [
            {
                "title": numbered_title(env, page),
                "address": app.builder.get_relative_uri(docname, page),
                "questions": env.metadata[page]["choices"],
            }
            for page in pages
        ]
        if pages:
            title = part.get("caption") or chapters[0]["title"]
            parts.append({"id": pages[0], "title": title, "chapters": chapters})
    return parts


def _letters(heading: str) -> str:
    """Keep only a heading's letters and digits, as question.js does to compare two."""
    return re.sub(r"[\W_]", "", heading)
