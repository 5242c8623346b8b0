"""Anchor each numbered definition, result and equation, and link the text's citations to them.

Authors write the numbers themselves, so that they are the same in a notebook and on paper. The
build stops if they are out of order, or if the text cites one that does not exist.
"""

import re
from html import escape

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import ExtensionError

from ...glossary.entries import is_prose
from ...hooks.doctree import html_node

TITLE = re.compile(r"(?P<label>(?:Definition|Result) \w+\.\d+)\.(?= )")
TAG = re.compile(r"\s*\\tag\{(\w+\.\d+)\}")
IN_AN_OUTPUT = re.compile(r'data-(?:result="([^"]+)"|equation="(\([^"]+\))")')
CITATION = re.compile(r"\b((?:Definition|Result) \w+\.\d+|[Ee]quation \(\w+\.\d+\))")


def setup_results(app: Sphinx) -> None:
    app.connect("doctree-read", _note_labels)
    app.connect("env-updated", _check_labels)
    app.connect("doctree-resolved", _link_citations, priority=400)  # before terms are marked
    app.connect("doctree-resolved", _set_apart, priority=800)


def anchor(label: str) -> str:
    """Turn "Result 11.1" into "result-11-1", and "equation (11.2)" into "equation-11-2"."""
    return nodes.make_id(label)


def _label_of(match: re.Match[str]) -> str:
    return match[1] or f"equation {match[2]}"


def _title(node: nodes.Node) -> re.Match[str] | None:
    return TITLE.match(node[0].astext()) if isinstance(node, nodes.admonition) else None


def _note_labels(app: Sphinx, doctree: nodes.document) -> None:
    labels = []
    for node in doctree.findall(nodes.Element):
        if title := _title(node):
            labels.append(title["label"])
        elif isinstance(node, nodes.math_block):
            labels += [f"equation ({number})" for number in TAG.findall(node.astext())]
        elif isinstance(node, nodes.raw):
            labels += map(_label_of, IN_AN_OUTPUT.finditer(node.astext()))
    prose = (text for text in doctree.findall(nodes.Text) if _may_cite(text))
    cited = [citation for text in prose for citation in CITATION.findall(text)]
    app.env.metadata[app.env.docname] |= {"labels": labels, "cited": cited}


def _may_cite(text: nodes.Text) -> bool:
    return is_prose(text) and not isinstance(text.parent, nodes.raw)


def _homes(env: BuildEnvironment) -> dict[str, str]:
    """Map each label's anchor to its page."""
    return {
        anchor(one): page for page, data in env.metadata.items() for one in data.get("labels", [])
    }


def _check_labels(app: Sphinx, env: BuildEnvironment) -> None:
    homes = _homes(env)
    for page, data in env.metadata.items():
        counts: dict[str, int] = {}
        for label in data.get("labels", []):
            series, _, number = anchor(label).rpartition("-")
            counts[series] = counts.get(series, 0) + 1
            if int(number) != counts[series] or homes[anchor(label)] != page:
                raise ExtensionError(
                    f"{page} has {label} out of turn. Number each kind from 1 within its chapter, "
                    "in the order of reading."
                )
        for citation in data.get("cited", []):
            if anchor(citation) not in homes:
                raise ExtensionError(f"{page} cites {citation}, which the book does not have.")


def _link_citations(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    homes = _homes(app.env)

    def link(citation: str) -> nodes.reference:
        page = app.builder.get_relative_uri(docname, homes[anchor(citation)])
        words = citation.replace(" ", "\N{NO-BREAK SPACE}")
        return nodes.reference("", words, refuri=f"{page}#{anchor(citation)}", internal=True)

    for text in [one for one in doctree.findall(nodes.Text) if CITATION.search(one)]:
        if _may_cite(text):
            pieces = enumerate(CITATION.split(text))
            text.parent.replace(text, [link(p) if k % 2 else nodes.Text(p) for k, p in pieces])


def _set_apart(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Give what is written in Markdown the same HTML as `symbolic.result` gives, and anchor all."""
    for node in list(doctree.findall(nodes.Element)):
        if title := _title(node):
            node.parent.replace(node, _box(node, title["label"]))
        elif isinstance(node, nodes.math_block) and (tag := TAG.search(node.astext())):
            node[:] = [nodes.Text(TAG.sub("", node.astext()))]
            name = anchor(f"equation {tag[1]}")
            opening = f'<div class="ll-numbered" id="{name}">'
            closing = f'<span translate="no">({tag[1]})</span></div>'
            node.parent.replace(node, [html_node(opening), node, html_node(closing)])
        elif isinstance(node, nodes.raw) and IN_AN_OUTPUT.search(node.astext()):
            node[:] = [nodes.Text(IN_AN_OUTPUT.sub(_with_id, node.astext()))]


def _with_id(match: re.Match[str]) -> str:
    return f'{match[0]} id="{anchor(_label_of(match))}"'


def _box(admonition: nodes.Element, label: str) -> list[nodes.Node]:
    title, *body = admonition.children
    name = escape(title.astext().removeprefix(f"{label}."))
    opening = (
        f'<div class="ll-result" data-result="{label}" id="{anchor(label)}">'
        f'<p class="ll-result-title"><strong>{label}.</strong>{name}</p>'
    )
    return [html_node(opening), *body, html_node("</div>")]
