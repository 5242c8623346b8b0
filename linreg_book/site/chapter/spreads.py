"""Group each figure with the passages that use it, so that a wide window can pin it beside them.

Such a group is a spread. The figure keeps its place in the reading order, and only the style sheet
moves it, so a phone, a screen reader and a printer all meet it where the author put it.
"""

import re
from collections.abc import Callable
from itertools import pairwise

from docutils import nodes
from sphinx.application import Sphinx

from ...figures.hooks.phrases import FIGURE
from ...hooks.doctree import html_node, parts
from .folds import FIGURE_CELL, is_going_deeper

Passage = list[nodes.Node]  # a chapter's opening, or one of its main sections
LAST_HEADING = "Summary"  # the exercises that follow are read in a column of their own
MENTION = re.compile(r"\b[Tt]he (\w+ )?figure\b")


def pin_figures(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if (chapter := doctree.next_node(nodes.section)) is None:
        return
    for section in chapter.findall(nodes.section):
        if FIGURE.search(section.astext()):
            section["classes"].append("ll-has-figure")  # see layout.css
    passages = _passages(chapter)
    cells = {k: cell for k, passage in enumerate(passages) if (cell := _figure_cell(passage))}
    for start, stop in pairwise([*cells, len(passages)]):
        cell = cells[start]
        name = FIGURE.findall(cell.astext())[0]
        end = max(k for k in range(start, stop) if k == start or _sets(passages[k], name))
        while end + 1 < stop and _any(passages[end + 1], _speaks_of_a_figure):
            end += 1
        # A figure in the first section is also shown beside the title.
        first = 0 if start == 1 and 0 not in cells else start
        _wrap(passages[first][0], passages[end][-1], '<div class="ll-spread">', "</div>")
        (output,) = parts(cell, "cell_code_output")
        _wrap(output, output, '<div class="ll-rail"><div class="ll-pin">', "</div></div>")


def _passages(chapter: nodes.section) -> list[Passage]:
    """Split the chapter, up to its summary, into its opening and its main sections."""
    passages: list[Passage] = [[]]
    for child in chapter.children:
        if isinstance(child, nodes.section):
            if child[0].astext() == LAST_HEADING:
                break
            passages.append([child])
        else:
            passages[-1].append(child)
    return passages


def _figure_cell(passage: Passage) -> nodes.container | None:
    """Find the passage's first figure. Any other stays in the text."""
    cells = (cell for block in passage for cell in block.findall(nodes.container))
    shown = (c for c in cells if FIGURE_CELL in c["classes"] and FIGURE.search(c.astext()))
    return next((cell for cell in shown if not is_going_deeper(cell)), None)


def _sets(passage: Passage, name: str) -> bool:
    """Say whether the passage has a phrase or a cue for the figure of this name."""

    def is_for_it(node: nodes.Node) -> bool:
        if isinstance(node, nodes.reference):
            return bool(re.match(rf"#figure/v\d/{name}(\?|$)", node.get("refuri", "")))
        return isinstance(node, nodes.raw) and f'data-for="{name}"' in node.astext()

    return _any(passage, is_for_it)


def _speaks_of_a_figure(node: nodes.Node) -> bool:
    return isinstance(node, nodes.paragraph) and bool(MENTION.search(node.astext()))


def _any(passage: Passage, test: Callable[[nodes.Node], bool]) -> bool:
    """Say whether a node on the passage's main path passes the test."""
    return any(not is_going_deeper(node) for block in passage for node in block.findall(test))


def _wrap(first: nodes.Node, last: nodes.Node, opening: str, closing: str) -> None:
    parent = first.parent
    parent.insert(parent.index(last) + 1, html_node(closing))
    parent.insert(parent.index(first), html_node(opening))
