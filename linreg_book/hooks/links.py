"""Links to a section of another notebook, such as [the inverse](primer.ipynb#cell-id=the-inverse).

JupyterLab finds a cell by its id, but not a heading by MyST's slug. So each section has a cell of
its own, named with that slug (tools/sections.py), and the site reads the link without the prefix.
"""

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

CELL = "cell-id="


def read_cells_as_sections(app: Sphinx, doctree: nodes.document) -> None:
    for link in doctree.findall(addnodes.pending_xref):
        if fragment := link.get("reftargetid"):
            link["reftargetid"] = fragment.removeprefix(CELL)
