"""The script and the style sheet that every page loads."""

import json
from hashlib import sha256
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment

from ..exercises.hooks.tasks import tasks
from ..figures.hooks import publish_every_figure
from ..glossary.entries import read_glossary
from ..hooks.sources import package_files
from ..hooks.static import publish_text
from ..table.hooks import columns_taken
from ..web.bundles import bundle
from ..web.palette import css_variables
from .theme.fonts import first_fonts, publish_fonts


def setup(app: Sphinx) -> None:
    app.add_config_value("linreg_assets", "", "html")
    app.connect("config-inited", _note_version)
    app.connect("builder-inited", _add_to_pages)
    app.connect("env-updated", _publish_script)


def _note_version(app: Sphinx, config: Config) -> None:
    """Have Sphinx write every page again when a hook, an asset or the glossary changes."""
    digest = sha256(repr([read_glossary(Path(app.srcdir)), first_fonts(app)]).encode())
    for path in package_files(".py", ".js", ".css", ".html", ".svg").values():
        digest.update(path.read_bytes())
    config.linreg_assets = digest.hexdigest()


def _add_to_pages(app: Sphinx) -> None:
    publish_text(app, "linreg-lab.css", publish_fonts(app) + css_variables() + bundle("page.css"))
    app.add_css_file("linreg-lab.css", priority=900)
    app.add_js_file("linreg-lab.js", loading_method="defer")


def _publish_script(app: Sphinx, env: BuildEnvironment) -> None:
    """Write page.js behind its settings. The tasks are known only once every page is read."""
    settings = {
        "tasks": tasks(env),
        "takes": columns_taken(),
        "everyFigure": publish_every_figure(app),
    }
    script = f"var linregSettings = {json.dumps(settings)};\n{bundle('page.js')}"
    publish_text(app, "linreg-lab.js", script)
