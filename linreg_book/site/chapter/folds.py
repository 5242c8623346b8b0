"""Fold what a first reading can do without: supporting code, and the "Going deeper" passages."""

import ast
import re
from html import escape

from docutils import nodes
from sphinx.application import Sphinx

from ...hooks.doctree import html_node, parts

FOLDED_CODE = "ll-folded-code"  # the header's switch shows the input of a cell of this class
FIGURE_CELL = "ll-figure-cell"
# A notebook cannot fold a passage, so there this sentence leads the reader past it.
SKIP = re.compile(r"(?:Going deeper\. )?(?P<about>.*?) ?A first reading can skip to ", re.DOTALL)


def fold_code(app: Sphinx, doctree: nodes.document) -> None:
    """Put the code of derivations, plots and figures under the page's one switch."""
    for cell in parts(doctree, "cell_code"):
        is_hidden = cell.get("hide_mode") == "input"
        if is_hidden:
            del cell["hide_mode"]  # or myst-nb gives each cell a fold of its own
        if is_figure := _only_shows_a_figure(_source(cell)):
            cell["classes"].append(FIGURE_CELL)
        if is_hidden or is_figure:
            cell["classes"].append(FOLDED_CODE)


def fold_imports(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Fold a chapter's first cell, if all that it does is import the book and load its data."""
    for cell in parts(doctree, "cell_code")[:1]:
        is_silent = not parts(cell, "cell_code_output")
        source = _source(cell)
        defines_a_function = re.search(r"\b(?:def|lambda)\b", source)
        if is_silent and "from linreg_book import" in source and not defines_a_function:
            opening = '<details class="ll-imports"><summary>Imports and data</summary>'
            cell.parent.replace(cell, [html_node(opening), cell, html_node("</details>")])


def fold_going_deeper(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Fold a section from the sentence that says it can be skipped. Its heading stays in view."""
    for paragraph in list(doctree.findall(nodes.paragraph)):
        if not (notice := _skip_notice(paragraph)):
            continue
        section = paragraph.parent
        is_in_heading = section[0].astext().startswith("Going deeper")
        label = "Read this section" if is_in_heading else "Going deeper"
        hint = escape(notice["about"] or "A first reading can skip it.")
        summary = f'<summary><b>{label}</b> <span class="ll-hint">{hint}</span></summary>'
        section.replace(paragraph, html_node(f'<details class="ll-deeper">{summary}'))
        section.append(html_node("</details>"))


def is_going_deeper(node: nodes.Node) -> bool:
    """Say whether a node lies in a passage that `fold_going_deeper` will fold."""
    while isinstance(parent := node.parent, nodes.Element):
        if any(map(_skip_notice, parent.children[: parent.index(node)])):
            return True
        node = parent
    return False


def _skip_notice(node: nodes.Node) -> re.Match[str] | None:
    if not (isinstance(node, nodes.paragraph) and isinstance(node.parent, nodes.section)):
        return None
    is_aside = len(node) == 1 and isinstance(node[0], nodes.emphasis)
    return SKIP.match(node.astext()) if is_aside else None


def _source(cell: nodes.Element) -> str:
    return "".join(part.astext() for part in parts(cell, "cell_code_source"))


def _only_shows_a_figure(source: str) -> bool:
    """Say whether the code, apart from its imports, is one call such as ``figures.Ridge()``."""
    try:
        statements = ast.parse(source).body
    except SyntaxError:  # a cell may hold magics
        return False
    match [one for one in statements if not isinstance(one, ast.Import | ast.ImportFrom)]:
        case [ast.Expr(ast.Call(ast.Attribute(ast.Name("figures"))))]:
            return True
    return False
