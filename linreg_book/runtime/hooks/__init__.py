"""Turn each code exercise's cell into an editor that runs Python in the page."""

import json
import re
import shutil
from html import escape
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util import logging
from sphinx.util.osutil import relative_uri

from ...figures import LiveFigure
from ...hooks.doctree import html_node, parts
from .downloads import GATHERED, publish

FOLDER = "_static/python/"
LAST_LINE = re.compile(r'^exercises\.(?:check\("(\w+)", *\w+|draw\((\w+))\)\s*\Z', re.MULTILINE)


def setup_runtime(app: Sphinx) -> None:
    # As a setting, a change in the runtime has Sphinx write every page again.
    app.add_config_value("linreg_runtime", "", "html")
    app.connect("config-inited", _publish)
    app.connect("doctree-resolved", _make_editors)


def _publish(app: Sphinx, config: Config) -> None:
    gathered, folder = Path(app.srcdir) / GATHERED, Path(app.outdir) / FOLDER
    if folder.exists():
        shutil.rmtree(folder)
    if gathered.exists():
        (Path(app.outdir) / "_static").mkdir(parents=True, exist_ok=True)
        shutil.copy(gathered / "jsep.js", Path(app.outdir) / "_static")
        takes = {kind.name: kind.takes for kind in LiveFigure.__subclasses__() if kind.takes}
        runtime = publish(gathered, folder) | {"takes": takes}
        config.linreg_runtime = json.dumps(runtime, separators=(",", ":"))
    else:
        logging.getLogger(__name__).info(
            "Python for the browser is missing, so code exercises will offer their notebooks. "
            "It needs Node and a network: `make runtime` fetches it, or says why it cannot."
        )


def _make_editors(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    notebook = notebook_link(app, docname, "this chapter's notebook")
    runtime = app.config.linreg_runtime
    if runtime and Path(app.env.doc2path(docname)).suffix == ".ipynb":
        folder = relative_uri(app.builder.get_target_uri(docname), FOLDER)
        settings = f'data-folder="{escape(folder)}" data-runtime="{escape(runtime)}"'
        doctree.append(
            html_node(f'<p class="ll-code-note" {settings} hidden>{_no_server(notebook)}</p>')
        )

    for cell in parts(doctree, "cell_code"):
        blocks = [part.astext() for part in parts(cell, "cell_code_source")]
        if not (blocks and (last := LAST_LINE.search(blocks[0]))):
            continue
        name, starter = last[1] or last[2], blocks[0][: last.start()].rstrip()
        if last[1]:
            starter += "\n    "  # a tap below the code lands inside the function
        # A playground's picture stands until the first run. An exercise's "Not attempted" goes.
        picture = parts(cell, "cell_code_output") if last[2] else []
        if runtime:
            inside = _editor(name, starter, notebook)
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


def _editor(name: str, starter: str, notebook: str) -> str:
    return (
        f'<textarea aria-label="Your code for {name}" rows="{len(starter.splitlines()) + 2}" '
        'spellcheck="false" autocorrect="off" autocapitalize="off" autocomplete="off">\n'
        f"{escape(starter)}</textarea>"
        f'<p class="ll-code-note">{_no_server(notebook)}</p>'
    )


def _no_server(notebook: str) -> str:
    return (
        "Python cannot run in a page opened from a file, or without scripts. Run "
        f"<code>make serve</code> and open the address it prints, or open {notebook} in Jupyter."
    )


def notebook_link(app: Sphinx, docname: str, words: str) -> str:
    source = relative_uri(app.builder.get_target_uri(docname), f"_sources/{docname}.ipynb")
    return f'<a href="{escape(source)}" download>{words}</a>'
