"""Prepare each page for a browser's own translation."""

import re
from typing import Any

from sphinx.application import Sphinx

# Code, printed output and formulas. The theme's "notranslate" class is heeded by one browser only.
VERBATIM = re.compile(
    r"""<(?: pre | code | kbd
           | (?:span|div) (?=\ class="math)
           | dt (?=\ class="sig)
           | table (?=><thead) )(?=[\ >])   # a printed result's, which has no class""",
    re.VERBOSE,
)
HEADING = re.compile(r"<h([234])>(?=(.*?)<a class=\"headerlink\")")
TAG = re.compile(r'<span class="section-number">.*?</span>|<[^>]*>')


def mark_for_translation(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    if "body" in context:
        body = VERBATIM.sub(r'\g<0> translate="no"', context["body"])
        context["body"] = HEADING.sub(_with_its_english, body)


def _with_its_english(heading: re.Match[str]) -> str:
    """Keep a heading's English in an attribute, so that a question can still link to it."""
    words = TAG.sub("", heading[2]).replace('"', "&quot;")
    return f'<h{heading[1]} data-heading="{words}">'
