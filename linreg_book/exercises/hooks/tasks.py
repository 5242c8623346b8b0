"""List each page's tasks: the questions and code exercises that count towards progress."""

import re

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import ExtensionError

from ...hooks.doctree import parts

MARKED = re.compile(r'data-question="([\w-]+)"|exercises\.check\("(\w+)"')


def note_tasks(app: Sphinx, doctree: nodes.document) -> None:
    """Record the ids under which this page's questions and code exercises are saved."""
    found = MARKED.findall(cells_for_the_reader(doctree))
    ids = [f"question:{question}" if question else f"code:{code}" for question, code in found]
    app.env.metadata[app.env.docname]["tasks"] = ids


def cells_for_the_reader(doctree: nodes.document) -> str:
    """Join the code and output of a page's cells, except those tagged as an example."""
    cells = parts(doctree, "cell_code")
    return " ".join(cell.astext() for cell in cells if "tag_example" not in cell["classes"])


def tasks(env: BuildEnvironment) -> dict[str, list[str]]:
    """Map each page name to its task ids."""
    pages = {page: ids for page, data in sorted(env.metadata.items()) if (ids := data.get("tasks"))}
    every = [one for ids in pages.values() for one in ids]
    if repeated := sorted({one for one in every if every.count(one) > 1}):
        raise ExtensionError(f"The book has {repeated[0]} twice. Give each its own name.")
    return pages
