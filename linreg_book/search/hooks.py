"""The search page, which carries the glossary and the plain text of every section.

Sphinx's own search finds whole pages, and fetches them for excerpts, which a file cannot do.
"""

import re
from collections.abc import Iterator
from html import unescape
from itertools import chain
from pathlib import Path
from typing import Any

from docutils import nodes
from docutils.utils.math import tex2unichar
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx_exercise.nodes import solution_node

from ..glossary.entries import GLOSSARY, read_glossary
from ..hooks.static import add_templates, publish_library, publish_text
from ..hooks.without_node import withdraw_offers
from ..web.bundles import bundle

SYMBOLS = {
    **tex2unichar.mathalpha,
    **tex2unichar.mathbin,
    **tex2unichar.mathord,
    **tex2unichar.mathrel,
    **dict.fromkeys(("lVert", "rVert", "|"), "‖"),
    **dict.fromkeys(("lvert", "rvert"), "|"),
    **dict.fromkeys((",", ";", " "), " "),
}
LABEL = r"(?P<label>(?:Definition|Result) \w+\.\d+)\."
BOXED = re.compile(rf"{LABEL} (?P<name>.*)")
DERIVED = re.compile(rf'll-result-title"><strong>{LABEL}</strong> (?P<name>[^<]*)')
CHINESE = re.compile(r"\w*[\u4e00-\u9fff]\w*")
SCRIPTS = {
    **dict(zip(("^2", "^3", "^⊤", "^{-1}", "^*"), ("²", "³", "ᵀ", "⁻¹", "*"), strict=True)),
    **{f"_{plain}": low for plain, low in zip("0123ijkn", "₀₁₂₃ᵢⱼₖₙ", strict=True)},
}


def setup(app: Sphinx) -> None:
    add_templates(app, Path(__file__).parent)
    app.connect("builder-inited", _drop_sphinx_search)
    app.connect("html-collect-pages", _search_page)


def _drop_sphinx_search(app: Sphinx) -> None:
    if isinstance(app.builder, StandaloneHTMLBuilder):
        app.builder.search = False


def _search_page(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    address = app.builder.get_target_uri
    terms = [
        {
            "address": f"{address(entry.page)}#{entry.anchor}",
            "names": entry.names,
            "chinese": entry.chinese,
            "meaning": entry.meaning,
            "place": entry.place,
        }
        for entry in read_glossary(Path(app.srcdir))
    ]
    sections, chinese_titles = [], {}
    for page in sorted(app.env.found_docs - {GLOSSARY}):
        doctree, place = app.env.get_doctree(page), plain(app.env.titles[page])
        withdraw_offers(app, doctree, page)
        sections += [
            {"address": f"{address(page)}#{anchor}", "place": place, **passage}
            for anchor, passage in chain(passages(doctree), results(doctree))
        ]
        for title, target, anchor in taught_in(doctree):
            chinese_titles[title] = f"{address(target)}#{anchor}"
    context = {
        "index": {"terms": terms, "sections": sections, "chineseTitles": chinese_titles},
        "finder": publish_library(app, "finder.js"),
        "search_script": publish_text(app, "search.js", bundle("search.js")),
    }
    yield "search", context, "search.html"


def passages(doctree: nodes.document) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield each section's anchor, title and prose, and the words of its code."""
    for passage in filter(_is_passage, doctree.findall(nodes.Element)):
        heading = next(passage.findall(nodes.TextElement))
        blocks = list(_blocks(passage))
        prose = " ".join(plain(b) for b in blocks if isinstance(b, nodes.paragraph | nodes.term))
        code = " ".join(b.astext() for b in blocks if isinstance(b, nodes.literal_block))
        words = " ".join(sorted(set(re.findall(r"[A-Za-z]\w{2,}", code))))
        title = heading.get("fullname") or plain(heading)
        kind = "function" if isinstance(passage, addnodes.desc) else "section"
        for anchor in (passage["ids"] or heading["ids"])[:1]:
            yield anchor, {"title": title, "text": prose, "code": words, "kind": kind}


def results(doctree: nodes.document) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield each boxed definition and result, whether the text or a derivation states it."""
    for node in doctree.findall(nodes.Element):
        if isinstance(node, nodes.admonition) and (found := BOXED.match(plain(node[0]))):
            text = " ".join(map(plain, node.findall(nodes.paragraph)))
        elif isinstance(node, nodes.raw) and (found := DERIVED.search(node.astext())):
            text = ""
        else:
            continue
        title = f"{found['label']}. {unescape(found['name'])}"
        yield (
            nodes.make_id(found["label"]),
            {"title": title, "text": text, "code": "", "kind": "result"},
        )


def taught_in(doctree: nodes.document) -> Iterator[tuple[str, str, str]]:
    """Yield each Chinese section title, with the page and anchor that its paragraph links to."""
    for paragraph in doctree.findall(nodes.paragraph):
        link = paragraph.next_node(addnodes.pending_xref)
        if link and "Taught in" in paragraph.astext():
            for title in CHINESE.findall(paragraph.astext()):
                yield title, link["reftarget"], link["reftargetid"]


def _is_passage(node: nodes.Element) -> bool:
    """Say whether this is a section with a heading, or a function on the API page."""
    has_heading = any(isinstance(child, nodes.title) for child in node.children)
    return isinstance(node, addnodes.desc) or (isinstance(node, nodes.section) and has_heading)


def _blocks(parent: nodes.Element) -> Iterator[nodes.Element]:
    for child in (child for child in parent.children if isinstance(child, nodes.Element)):
        if isinstance(child, nodes.TextElement):
            yield child
        elif not (_is_passage(child) or _is_left_out(child)):
            yield from _blocks(child)


def _is_left_out(node: nodes.Element) -> bool:
    """Leave out outputs, which may be a figure's data, and solutions, which would be spoilt."""
    return node.get("nb_element") == "cell_code_output" or isinstance(node, solution_node)


def plain(node: nodes.Node) -> str:
    def text(part: nodes.Text) -> str:
        if isinstance(part.parent, nodes.math):
            return plain_formula(str(part))
        return "" if isinstance(part.parent, nodes.raw) else part.astext()

    return " ".join("".join(map(text, node.findall(nodes.Text))).split())


def plain_formula(latex: str) -> str:
    """Write a formula in ordinary characters, or as an ellipsis if it needs typesetting."""
    text = re.sub(r"\{\\color\{\w+\} ?(.*)\}", r"\1", latex)
    text = re.sub(r"\\(?:mathrm|text|operatorname)\{(\w+)\}", r"\1", text)
    text = re.sub(r"\\hat(?: (\w)|\{(\w)\})", "\\1\\2\N{COMBINING CIRCUMFLEX ACCENT}", text)
    text = re.sub(r"\\([a-zA-Z]+|.)", lambda found: SYMBOLS.get(found[1], found[0]), text)
    for script, character in SCRIPTS.items():
        text = text.replace(script, character)
    return "…" if re.search(r"[\\{}^_]", text) else text
