"""Anchor each glossary term where it is taught, and give it a pop-up where it may be forgotten."""

import posixpath
from collections import Counter
from collections.abc import Collection
from html import escape
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from ..hooks.doctree import html_node
from .entries import GLOSSARY, Entry, definition, is_prose, pattern, read_glossary

# A reader knows a term once this many chapters have used it, if one of them was recent.
USES_TO_LEARN = 2
CHAPTERS_TO_FORGET = 3


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _note_uses)
    app.connect("env-updated", _check_passages)
    app.connect("env-get-updated", _pages_to_mark_again, priority=600)  # once they are numbered
    app.connect("doctree-resolved", _mark_page)


def _note_uses(app: Sphinx, doctree: nodes.document) -> None:
    found = first_uses(doctree, read_glossary(Path(app.srcdir)), page="")
    anchors = [entry.anchor for _, uses in found for *_, entry in uses]
    app.env.metadata[app.env.docname]["terms"] = sorted(anchors)


def familiar_terms(earlier: list[list[str]]) -> set[str]:
    """Find the terms that need no reminder, given those that each earlier chapter uses."""
    counts = Counter(term for chapter in earlier for term in chapter)
    recent = {term for chapter in earlier[-CHAPTERS_TO_FORGET:] for term in chapter}
    return {term for term in recent if counts[term] >= USES_TO_LEARN}


def _pages_to_mark_again(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Record the terms that are familiar on each page. An edit to one page can change the next."""
    changed = []
    earlier: list[list[str]] = []
    for page in env.collect_relations():
        data, familiar = env.metadata[page], sorted(familiar_terms(earlier))
        if data.get("familiar") != familiar:
            data["familiar"] = familiar
            changed.append(page)
        if page in env.toc_secnumbers:  # the primer is optional, and so does not count
            earlier.append(data.get("terms", []))
    return changed


def _check_passages(app: Sphinx, env: BuildEnvironment) -> None:
    entries = read_glossary(Path(app.srcdir))
    pages = {page: env.get_doctree(page) for page in {e.page for e in entries} & env.found_docs}
    for entry in entries:
        if entry.page not in pages or definition(entry, pages[entry.page]) is None:
            logging.getLogger(__name__).warning(
                f"The glossary links {entry.names[0]!r} to {entry.page}#{entry.section}, where "
                "none of its names is bold. Make one bold there, or correct the link.",
                location=GLOSSARY,
            )


def _mark_page(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    entries = read_glossary(Path(app.srcdir))

    def address(page: str, entry: Entry) -> str:
        return f"{app.builder.get_relative_uri(docname, page)}#{entry.anchor}"

    is_reference = posixpath.dirname(docname) == posixpath.dirname(GLOSSARY)
    if docname == GLOSSARY:
        for item, entry in zip(doctree.findall(nodes.definition_list_item), entries, strict=True):
            item.next_node(nodes.term)["ids"].append(entry.anchor)
            for link in item.findall(nodes.reference):
                link["refuri"] = address(entry.page, entry)
    elif entries and not (is_reference or docname == app.config.root_doc):
        familiar = app.env.metadata[docname].get("familiar", [])
        for text, uses in first_uses(doctree, entries, docname, familiar):
            parts: list[nodes.Node] = []
            done = 0
            for start, end, entry in uses:
                word = nodes.Text(text[start:end])
                parts += [nodes.Text(text[done:start])]
                parts += _link(word, entry, address(entry.page, entry), entry.place)
                done = end
            text.parent.replace(text, [*parts, nodes.Text(text[done:])])
        for entry in entries:
            if entry.page == docname and (bold := definition(entry, doctree)):
                bold["ids"].append(entry.anchor)
                bold.parent.replace(bold, _link(bold, entry, address(GLOSSARY, entry), "Glossary"))


def first_uses(
    doctree: nodes.document, entries: list[Entry], page: str, familiar: Collection[str] = ()
) -> list[tuple[nodes.Text, list[tuple[int, int, Entry]]]]:
    """Find where this page first uses each term that another teaches, unless it is familiar."""
    # Every name is matched, so that "gradient" is not found inside "gradient descent".
    names = pattern(name for entry in entries for name in entry.names)
    owners = {
        _key(name): entry
        for entry in entries
        for name in entry.names
        if name not in entry.ambiguous
    }
    waiting = {entry for entry in entries if entry.page != page and entry.anchor not in familiar}
    taught = {id(definition(entry, doctree)) for entry in entries if entry.page == page}
    found = []
    for text in filter(is_prose, doctree.findall(nodes.Text)):
        uses = []
        for use in names.finditer(text) if id(text.parent) not in taught else ():
            if (entry := owners.get(_key(use[1]))) and entry in waiting:
                waiting.remove(entry)
                uses.append((use.start(), use.end(), entry))
        if uses:
            found.append((text, uses))
    return found


def _key(name: str) -> str:
    return " ".join(name.lower().replace("’", "'").split())


def _link(words: nodes.Node, entry: Entry, address: str, place: str) -> list[nodes.Node]:
    """Wrap the words in a plain link, which terms.js turns into a pop-up."""
    data = {
        "name": entry.names[0],
        "chinese": "、".join(entry.chinese),
        "meaning": entry.meaning,
        "place": place,
    }
    attributes = "".join(f' data-{key}="{escape(value)}"' for key, value in data.items())
    opening = f'<a class="ll-term" tabindex="-1" href="{escape(address)}"{attributes}>'
    return [html_node(opening), words, html_node("</a>")]
