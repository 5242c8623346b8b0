"""Publish Python for the browser, and tell each notebook's page where to find it."""

import json
import shutil
from html import escape
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.util import logging
from sphinx.util.osutil import relative_uri

from ...hooks.chapter_files import chapter_files
from ...hooks.doctree import html_node
from ...hooks.sources import GATHERED
from .downloads import archive, packed, publish, publish_file

FOLDER = "_static/python/"


def setup(app: Sphinx) -> None:
    # As a setting, a change in the runtime has Sphinx write every page again.
    app.add_config_value("linreg_runtime", "", "html")
    app.connect("config-inited", _publish)
    app.connect("env-updated", _publish_chapter_files)
    app.connect("doctree-resolved", _add_manifest)


def _publish(app: Sphinx, config: Config) -> None:
    gathered, folder = Path(app.srcdir) / GATHERED, Path(app.outdir) / FOLDER
    if folder.exists():
        shutil.rmtree(folder)
    if gathered.exists():
        manifest = publish(gathered, folder, cache=Path(app.doctreedir) / "bytecode")
        config.linreg_runtime = json.dumps(manifest)
    else:
        logging.getLogger(__name__).info(
            "Python for the browser is missing, so code exercises will offer their notebooks. "
            "It needs Node and a network: `make runtime` fetches it, or says why it cannot."
        )


def _publish_chapter_files(app: Sphinx, env: BuildEnvironment) -> list[str]:
    """Pack the files that each notebook reads, and have the pages that list them written again."""
    changed = []
    for page in env.found_docs if app.config.linreg_runtime else []:
        entries = []
        if files := chapter_files(env, page):
            content = packed(archive({name: path.read_bytes() for name, path in files.items()}))
            entries.append(publish_file(Path(app.outdir) / FOLDER, "chapter.zip", content))
        if entries != env.metadata[page].get("own_downloads", []):
            changed.append(page)
        env.metadata[page]["own_downloads"] = entries
    return changed


def _add_manifest(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if app.config.linreg_runtime and Path(app.env.doc2path(docname)).suffix == ".ipynb":
        manifest = json.loads(app.config.linreg_runtime)
        manifest["files"] += app.env.metadata[docname]["own_downloads"]
        runtime = json.dumps(manifest, separators=(",", ":"))
        folder = relative_uri(app.builder.get_target_uri(docname), FOLDER)
        settings = f'data-folder="{escape(folder)}" data-runtime="{escape(runtime)}"'
        note = no_server_note(app, docname)
        doctree.append(html_node(f'<p class="ll-code-note" {settings} hidden>{note}</p>'))


def no_server_note(app: Sphinx, docname: str) -> str:
    """Return the HTML that tells a reader why this page cannot run code, and what to do."""
    notebook = notebook_link(app, docname)
    return (
        "Python cannot run in a page opened from a file, or without scripts. Run "
        f"<code>make serve</code> and open the address it prints, or open {notebook} in Jupyter."
    )


def notebook_link(app: Sphinx, docname: str, words: str = "this chapter's notebook") -> str:
    source = relative_uri(app.builder.get_target_uri(docname), f"_sources/{docname}.ipynb")
    return f'<a href="{escape(source)}" download>{words}</a>'
