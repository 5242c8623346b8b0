"""Turn each code exercise's cell into an editor that runs Python in the page."""

import re
from html import escape

from docutils import nodes
from sphinx.application import Sphinx

from ...hooks.doctree import html_node, parts
from ...runtime.hooks import no_server_note, notebook_link

# The last line of an exercise's cell. Group 1 is a checked function, and group 2 a drawn one.
EXERCISE_CALL = re.compile(r'^exercises\.(?:check\("(\w+)", *\w+|draw\((\w+))\)\s*\Z', re.MULTILINE)


def make_editors(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    notebook = notebook_link(app, docname)
    for cell in parts(doctree, "cell_code"):
        blocks = [part.astext() for part in parts(cell, "cell_code_source")]
        if not (blocks and (last := EXERCISE_CALL.search(blocks[0]))):
            continue
        name, starter = last[1] or last[2], blocks[0][: last.start()].rstrip()
        if last[1]:
            starter += "\n    "  # a tap below the code lands inside the function
        # A playground's picture stands until the first run. An exercise's "Not attempted" goes.
        picture = parts(cell, "cell_code_output") if last[2] else []
        if app.config.linreg_runtime:
            inside = _editor(name, starter, no_server_note(app, docname))
        else:
            inside = (
                f'<pre>{escape(starter)}</pre><p class="ll-code-note">This copy of the site was '
                f"built without Python. To run the code, open {notebook} in Jupyter.</p>"
            )
        opening = (
            f'<div class="ll-code" data-exercise="{name}">'
            f'<div class="ll-code-box mathjax_ignore">{inside}</div><div class="ll-code-picture">'
        )
        cell.parent.replace(cell, [html_node(opening), *picture, html_node("</div></div>")])


def _editor(name: str, starter: str, note: str) -> str:
    return (
        f'<textarea aria-label="Your code for {name}" rows="{len(starter.splitlines()) + 2}" '
        'spellcheck="false" autocorrect="off" autocapitalize="off" autocomplete="off">\n'
        f"{escape(starter)}</textarea>"
        f'<p class="ll-code-note">{note}</p>'
    )
