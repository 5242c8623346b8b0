"""Have the build typeset the formulas of a page's questions, for prose.js to copy."""

import json
import re
from html import escape, unescape
from typing import Any

from sphinx.application import Sphinx

from ...markdown import formula_html

STATE = re.compile(r'data-(?:question="[\w-]+"|quiz) data-state="([^"]*)"')


def add_formulas(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    found: dict[str, Any] = {}

    def note(part: dict[str, Any]) -> dict[str, Any]:
        found.update(part.get("maths", {}))
        return part

    for state in STATE.findall(context.get("body", "")):
        json.loads(unescape(state), object_hook=note)  # the quiz nests its questions
    if found:
        spans = (f'<span data-latex="{escape(one)}">{formula_html(one)}</span>' for one in found)
        context["body"] += f'<template class="ll-typeset">{"".join(spans)}</template>'
