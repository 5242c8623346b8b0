"""A marked question with nothing to press: what is asked, and apart from it the answer."""

import json
from html import escape
from string import ascii_uppercase
from typing import Any

from bs4 import Tag

from ..markdown import FORMULA


def question_in(element: Tag) -> dict[str, Any]:
    """Read a question from its page, with the HTML that the build has made of its formulas."""
    question = dict(json.loads(str(element["data-state"])))
    template = element.find_next("template", class_="ll-typeset") if question["maths"] else None
    formulas = template.find_all(recursive=False) if template else []
    return question | {"typeset": {one["data-latex"]: one for one in formulas}}


def asked(question: dict[str, Any]) -> str:
    prompt = f"<p>{_html(question, question['prompt'])}</p>"
    if question["kind"] != "choice":
        return prompt
    options = "".join(
        f"<li>{_html(question, reply['answer'])}</li>" for reply in question["replies"]
    )
    return f'{prompt}<ol type="A" class="ll-options">{options}</ol>'


def answered(question: dict[str, Any]) -> str:
    """Write the answer to a choice or a number. A formula's is in its worked solution."""
    replies = question["replies"]
    place, right = next((k, reply) for k, reply in enumerate(replies) if reply["right"])
    if question["kind"] == "choice":
        answer = ascii_uppercase[place]
    else:
        answer = f"{right['answer']:,.6g}".replace("-", "−")
    return f"<p><strong>Answer: {answer}.</strong> {_html(question, right['why'])}</p>"


def _html(question: dict[str, Any], text: str) -> str:
    def prose(words: str) -> str:
        parts = enumerate(FORMULA.split(words))
        return "".join(str(question["typeset"][one]) if k % 2 else escape(one) for k, one in parts)

    parts = enumerate(text.split("`"))
    return "".join(f"<code>{escape(one)}</code>" if k % 2 else prose(one) for k, one in parts)
