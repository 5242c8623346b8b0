"""A marked question with nothing to press: what is asked, and apart from it the answer."""

import json
import re
from html import escape
from string import ascii_uppercase
from typing import Any

from bs4 import Tag


def question_in(element: Tag) -> dict[str, Any]:
    return dict(json.loads(str(element["data-state"])))


def asked(question: dict[str, Any]) -> str:
    prompt = f"<p>{_html(question['prompt'])}</p>"
    if question["kind"] != "choice":
        return prompt
    options = "".join(f"<li>{_html(reply['answer'])}</li>" for reply in question["replies"])
    return f'{prompt}<ol type="A" class="ll-options">{options}</ol>'


def answered(question: dict[str, Any]) -> str:
    """Write the answer to a choice or a number. A formula's is in its worked solution."""
    replies = question["replies"]
    place, right = next((k, reply) for k, reply in enumerate(replies) if reply["right"])
    if question["kind"] == "choice":
        answer = ascii_uppercase[place]
    else:
        answer = f"{right['answer']:,.6g}".replace("-", "−")
    return f"<p><strong>Answer: {answer}.</strong> {_html(right['why'])}</p>"


def _html(text: str) -> str:
    return re.sub(r"`([^`]*)`", r"<code>\1</code>", escape(text))
