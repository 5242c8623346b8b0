"""Comments that give a figure its layers as the text introduces them.

``<!-- layers ridge: axes bars -path -->`` adds two layers from that point on, and takes one away.
A notebook shows no comment, and so shows the whole figure. cues.js follows them on the site.
"""

import re

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError

from ...hooks.doctree import html_node
from .. import LiveFigure
from .phrases import FIGURE

CUE = re.compile(r"<!--\s*layers\b(?P<rest>.*?)-->", re.DOTALL)
PARTS = re.compile(r"\s+(?P<figure>[\w-]+):(?P<changes>[\w\s-]+)")


def mark_cues(app: Sphinx, doctree: nodes.document) -> None:
    comments = [(raw, CUE.fullmatch(raw.astext().strip())) for raw in doctree.findall(nodes.raw)]
    on_page = FIGURE.findall(" ".join(raw.astext() for raw, _ in comments))
    layers: dict[str, list[str]] = {}
    for raw, cue in comments:
        if not cue:
            continue
        try:
            name, changes = _read(cue["rest"], on_page)
        except ValueError as error:
            message = f"{app.env.docname} has a cue that cannot be followed, {cue[0]}. {error}"
            raise ExtensionError(message) from error
        layers[name] = after(layers.get(name, []), changes)
        names = " ".join(layers[name])
        raw.replace_self(
            html_node(f'<div class="ll-cue" data-for="{name}" data-layers="{names}"></div>')
        )


def after(layers: list[str], changes: list[str]) -> list[str]:
    """Apply a cue to a list of layers. The latest comes last, since a phone shows its panel."""
    named = {change.removeprefix("-") for change in changes}
    added = [change for change in changes if not change.startswith("-")]
    return [*(layer for layer in layers if layer not in named), *added]


def _read(text: str, on_page: list[str]) -> tuple[str, list[str]]:
    if not (parts := PARTS.fullmatch(text)):
        raise ValueError("Write it as <!-- layers figure-name: add -remove -->.")
    if parts["figure"] not in on_page:
        raise ValueError(f"The page has no such figure. It has {on_page}.")
    changes = parts["changes"].split()
    LiveFigure.called(parts["figure"]).check_layers([one.removeprefix("-") for one in changes])
    return parts["figure"], changes
