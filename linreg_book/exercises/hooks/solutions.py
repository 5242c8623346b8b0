"""Fold each exercise's solution."""

from html import escape

from docutils import nodes
from sphinx.application import Sphinx
from sphinx_exercise.nodes import solution_node

from ...hooks.doctree import html_node


def fold_solutions(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Make each solution a <details>, whose whole bar opens it, with no script."""
    for solution in list(doctree.findall(solution_node)):
        title, body = solution.children
        anchor = "".join(f' id="{escape(name)}"' for name in solution["ids"][:1])
        opening = f'<details class="solution"{anchor}><summary>{escape(title.astext())}</summary>'
        folded = [html_node(opening), *body.children, html_node("</details>")]
        solution.parent.replace(solution, folded)
