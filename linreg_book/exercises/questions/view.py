"""A question's two hosts: a widget in Jupyter, and an HTML view for the static site.

jupyterquiz would not do, since it gives each quiz a random id, which strict nbval rejects.
"""

import json
from html import escape
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from linreg_lab.results.tables import PLAIN_TEXT

from ...markdown import prose_html, prose_markdown
from ...web.bundles import bundle
from ...web.palette import css_variables

STYLE_SHEET = Path(__file__).with_name("question.css")


class QuestionWidget(anywidget.AnyWidget):
    question = traitlets.Dict().tag(sync=True)

    def __init__(self, question: dict[str, Any]) -> None:
        self._esm = bundle("question.js")
        self._css = css_variables() + STYLE_SHEET.read_text(encoding="utf-8")
        super().__init__(question=question)


def question_views(
    question: dict[str, Any], options: list[str], text: str
) -> tuple[dict[str, Any], dict[str, Any]]:
    views, metadata = QuestionWidget(question)._repr_mimebundle_() or ({}, {})
    items = "".join(f"<li>{prose_html(option)}</li>" for option in options)
    views["text/plain"] = text
    views["text/html"] = (
        f'<div class="{PLAIN_TEXT}" data-question="{question["name"]}" '
        f'data-state="{escape(json.dumps(question))}"><p>{prose_html(question["prompt"])}</p>'
        f"{f'<ul>{items}</ul>' if items else ''}"
        "<p><em>Run this cell, or allow scripts on this page, to answer.</em></p></div>"
    )
    if question["maths"]:  # for a download, whose host may typeset no HTML
        listed = "\n".join(f"- {prose_markdown(option)}" for option in options)
        paragraphs = [prose_markdown(question["prompt"]), listed, "*Run this cell to answer.*"]
        views["text/markdown"] = "\n\n".join(filter(None, paragraphs))
    return views, metadata
