"""Phrases in the text that set a figure, such as [narrow it](#figure/v1/map?prior_scale=0.1).

A notebook's path before the # names a figure on another page.
The browser follows them, in figures/kit/links.js. Here the build checks them.
"""

import re
from typing import Any
from urllib.parse import parse_qsl

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import ExtensionError
from sphinx.transforms import SphinxTransform

from .. import LiveFigure

PREFIX = "#figure/"
LINK = re.compile(
    rf"{PREFIX}v(?P<version>[12])/(?P<name>[\w-]+)(?:/(?P<place>[1-9]\d*))?(?:\?(?P<query>.*))?"
)
FIGURE = re.compile(r'data-figure="([\w-]+)"')


def setup_phrases(app: Sphinx) -> None:
    app.add_transform(KeepPhrases)
    app.connect("env-updated", _check_phrases)


def check_link(link: str, on_page: list[str]) -> None:
    """Refuse a link that the figures named in `on_page` could not follow."""
    if not (parts := LINK.fullmatch(link)):
        raise ValueError(f"Write it as {PREFIX}v1/name?setting=value.")
    name, place = parts["name"], int(parts["place"] or 1)
    if on_page.count(name) < place:
        raise ValueError(f"The page has no such figure. It has {on_page}.")
    kind = LiveFigure.called(name)
    settings = kind._declared()
    for key, text in parse_qsl(parts["query"] or "", keep_blank_values=True):
        if key == "layers" and parts["version"] == "2":
            kind.check_layers(text.split(","))
            continue
        if key not in settings:
            raise ValueError(f"The figure has no setting {key!r}. It has {list(settings)}.")
        settings[key].check(_read(text, str(settings[key].limits["kind"])), key)


def _read(text: str, kind: str) -> Any:
    if kind == "pairs":
        return [_read(row, "pair") for row in text.split(";")] if text else []
    if kind == "pair":
        return [float(one) for one in text.split(",")]
    return {"number": float, "count": int, "option": str}[kind](text)


class KeepPhrases(SphinxTransform):
    """Stop MyST from looking for a heading of that name, and note each phrase for the check."""

    default_priority = 100

    def apply(self, **kwargs: Any) -> None:
        here, phrases = self.env.docname, []
        for link in self.document.findall(nodes.reference):
            if link.get("refuri", "").startswith(PREFIX):
                link["id_link"] = False
                link["classes"].append("ll-phrase")
                phrases.append((here, link["refuri"]))
        for away in list(self.document.findall(addnodes.pending_xref)):
            if (fragment := f"#{away.get('reftargetid')}").startswith(PREFIX):
                address = self.app.builder.get_relative_uri(here, away["reftarget"]) + fragment
                words = away[0].children
                away.replace_self(nodes.reference("", "", *words, refuri=address, internal=True))
                phrases.append((away["reftarget"], fragment))
        html = " ".join(raw.astext() for raw in self.document.findall(nodes.raw))
        self.env.metadata[here] |= {"phrases": phrases, "figures": FIGURE.findall(html)}


def _check_phrases(app: Sphinx, env: BuildEnvironment) -> None:
    """Check all phrases on every build, since a figure may leave a page that is linked to."""
    for docname, data in env.metadata.items():
        for page, link in data.get("phrases", []):
            try:
                check_link(link, env.metadata.get(page, {}).get("figures", []))
            except ValueError as error:
                message = f"{docname} has a link that cannot be followed, {page}{link}. {error}"
                raise ExtensionError(message) from error
