"""What each page asks of its reader, and solutions that fold."""

import re
from html import escape

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import ExtensionError
from sphinx_exercise.nodes import solution_node

from ...hooks.doctree import html_node, parts

MARKED = re.compile(r'data-question="([\w-]+)"|exercises\.check\("(\w+)"')


def note_tasks(app: Sphinx, doctree: nodes.document) -> None:
    """Record the ids under which this page's questions and code exercises are saved."""
    found = MARKED.findall(cells_for_the_reader(doctree))
    ids = [f"question:{question}" if question else f"code:{code}" for question, code in found]
    app.env.metadata[app.env.docname]["tasks"] = ids


def cells_for_the_reader(doctree: nodes.document) -> str:
    """The code and output of a page's cells, but for those tagged as only an example."""
    cells = parts(doctree, "cell_code")
    return " ".join(cell.astext() for cell in cells if "tag_example" not in cell["classes"])


def tasks(env: BuildEnvironment) -> dict[str, list[str]]:
    """Those ids, under the name of each page that has any."""
    pages = {page: ids for page, data in sorted(env.metadata.items()) if (ids := data.get("tasks"))}
    every = [one for ids in pages.values() for one in ids]
    if repeated := sorted({one for one in every if every.count(one) > 1}):
        raise ExtensionError(f"The book has {repeated[0]} twice. Give each its own name.")
    return pages


def fold_solutions(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Make each solution a <details>, whose whole bar opens it, with no script."""
    for solution in list(doctree.findall(solution_node)):
        title, body = solution.children
        anchor = "".join(f' id="{escape(name)}"' for name in solution["ids"][:1])
        opening = f'<details class="solution"{anchor}><summary>{escape(title.astext())}</summary>'
        folded = [html_node(opening), *body.children, html_node("</details>")]
        solution.parent.replace(solution, folded)
