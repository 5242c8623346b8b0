"""Mark each visible cell as one that runs in the page, or as one that needs the notebook."""

import json
from html import escape
from pathlib import Path
from typing import Any

import nbformat
from docutils import nodes
from sphinx.application import Sphinx

from ..exercises.hooks.editors import EXERCISE_CALL
from ..hooks.doctree import html_node, parts
from ..runtime.hooks import notebook_link
from .chapter import Cell, needs

FOLDED = {"hide-input", "remove-input", "remove-cell"}
NEEDS = "needs-"  # a tag such as needs-pandas keeps a cell from running in the page
LONGER_NAMES = {"speed": "numpy at full speed"}
SCRATCH = Cell("scratch", "page", "# Your own code. Each run starts afresh from the cells above.\n")


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", _mark_cells)


def page_cells(notebook: Any) -> dict[int, Cell]:
    """Map positions to cells: each visible one that is no exercise, and each folded plot."""
    found = {}
    for position, cell in enumerate(notebook.cells):
        tags = set(cell.metadata.get("tags", []))
        if cell.cell_type != "code" or EXERCISE_CALL.search(cell.source):
            continue
        if FOLDED.isdisjoint(tags):
            kind: Any = "notebook" if _missing(tags) else "page"
            found[position] = Cell(cell.id, kind, cell.source, slow="slow" in tags)
        elif "hide-input" in tags and "private_cell()" not in cell.source:
            found[position] = Cell(cell.id, "folded", cell.source)
    return found


def _mark_cells(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    path = Path(app.env.doc2path(docname))
    if path.suffix != ".ipynb" or not app.config.linreg_runtime:
        return
    notebook = nbformat.read(path, as_version=4)
    cells = page_cells(notebook)
    above = needs([*cells.values(), SCRATCH])

    def opening(cell: Cell) -> str:
        facts = {"id": cell.id, "page": path.stem, "slow": cell.slow, "needs": above[cell.id]}
        role = "data-folded" if cell.kind == "folded" else f'data-cell="{cell.kind}"'
        return f'<div class="ll-cell" {role} data-facts="{escape(json.dumps(facts))}">'

    for node in parts(doctree, "cell_code"):
        if not (cell := cells.get(node["cell_index"])):
            continue
        if missing := _missing(set(node["cell_metadata"].get("tags", []))):
            link = notebook_link(app, docname, "the notebook")
            note = f'<p class="ll-cell-note">This cell needs {missing}, so it runs in {link}.</p>'
            node.insert(1, html_node(note))
        place = node.parent.index(node)
        node.parent.insert(place + 1, html_node("</div>"))
        node.parent.insert(place, html_node(opening(cell)))

    scratch = (
        f'{opening(SCRATCH)}<p class="ll-cell-title">Scratch cell</p><div class="cell docutils">'
        f'<div class="cell_input"><div class="highlight"><pre>{escape(SCRATCH.original)}\n</pre>'
        "</div></div></div></div>"
    )
    doctree.append(html_node(scratch))


def _missing(tags: set[str]) -> str:
    """Name, in words, the libraries that this cell needs and the page lacks."""
    things = sorted(tag.removeprefix(NEEDS) for tag in tags if tag.startswith(NEEDS))
    return " and ".join(LONGER_NAMES.get(thing, thing) for thing in things)
