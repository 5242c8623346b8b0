"""A small page for each figure, which a lecturer can put in an iframe. See docs/stored-work.md."""

import re
from collections import Counter
from html import escape
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from ...hooks.doctree import numbered_title
from ...hooks.static import add_templates, publish_text
from ...web.bundles import bundle
from ..assets import style_sheet

FOLDER = "embed/v1"
# A picture of an attempt at an exercise means nothing without the exercise.
ELEMENT = re.compile(
    r'<div data-figure="(?!attempt")(?P<name>[\w-]+)" data-state="[^"]*"(?P<rest>>.*?</div>)'
)


def setup_alone(app: Sphinx) -> None:
    add_templates(app, Path(__file__).parent)
    app.connect("builder-inited", _publish)
    app.connect("html-page-context", _write_pages, priority=890)  # after the deck takes its figures


def _publish(app: Sphinx) -> None:
    publish_text(app, "alone.js", bundle("alone.js"))
    publish_text(app, "alone.css", style_sheet() + bundle("alone.css"))


def _write_pages(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    """Write a page for each of this page's figures, and tell the figure its address."""
    seen: Counter[str] = Counter()

    def write(figure: re.Match[str]) -> str:
        name = figure["name"]
        seen[name] += 1
        place = f"-{seen[name]}" if seen[name] > 1 else ""
        address = f"{FOLDER}/{page.removeprefix('book/')}/{name}{place}.html"
        values = {
            "figure": figure[0],
            "name": name,
            "root": "../" * address.count("/"),
            "chapter": app.builder.get_target_uri(page),
            "title": numbered_title(app.env, page),
            "book": app.config.html_title,
            "head_script": bundle("head.js"),
            "version": app.config.linreg_assets[:8],
        }
        path = Path(app.outdir) / address
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(app.builder.templates.render("alone.html", values), encoding="utf-8")
        link = escape(context["pathto"](address, 1))
        return f'{figure[0].removesuffix(figure["rest"])} data-alone="{link}"{figure["rest"]}'

    if "body" in context:
        context["body"] = ELEMENT.sub(write, context["body"])
