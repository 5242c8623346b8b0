"""The site's scripts: one that every page shares, and one for each figure."""

import json
import re
from hashlib import sha256
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import ExtensionError

from ..bundle import joined, reference
from ..exercises.hooks.tasks import tasks
from ..figures.assets import figure_scripts
from ..figures.hooks.phrases import FIGURE

PAGE = Path(__file__).parent / "page.js"
THEME_SCRIPT = "_static/scripts/pydata-sphinx-theme.js"
THEME_SCROLLERS = re.compile(r'\["pre","\.nboutput[^\]]*\]')
NO_SCROLLERS = '[":not(*)"]'


def setup_scripts(app: Sphinx) -> None:
    app.connect("builder-inited", _name_script)
    app.connect("env-updated", _write_scripts)
    app.connect("html-page-context", _add_figures)
    app.connect("build-finished", _spare_the_layout)


def scripts(asked: dict[str, list[str]]) -> dict[str, str]:
    """Under each file's name. They are classic scripts, so that they also load from a file.

    A figure's script adds it to the shared one's `mounts`. The page starts once all have run.
    """
    figures = figure_scripts()

    def adding(names: list[str]) -> str:
        mounts = ", ".join(f'"{name}": {reference(figures[name])}.mount' for name in names)
        modules = joined([figures[name] for name in names], given=[PAGE])
        body = f"{modules}\nObject.assign({reference(PAGE)}.mounts, {{{mounts}}});"
        return f'((__modules) => {{\n"use strict";\n{body}\n}})(linregModules);\n'

    files = {f"figures/{name}.js": adding([name]) for name in figures}
    every = adding(list(figures))  # a cell may draw any of them, so this comes with Python
    address = f"_static/figures/all.js?v={sha256(every.encode()).hexdigest()[:8]}"
    start = f"{reference(PAGE)}.startPage({json.dumps(asked)}, {json.dumps(address)})"
    shared = (
        f'(() => {{\n"use strict";\n{joined([PAGE])}\nwindow.linregModules = __modules;\n'
        f'addEventListener("DOMContentLoaded", () => {start});\n}})();\n'
    )
    return files | {"figures/all.js": every, "linreg-lab.js": shared}


def _name_script(app: Sphinx) -> None:
    app.add_js_file("linreg-lab.js", loading_method="defer")


def _write_scripts(app: Sphinx, env: BuildEnvironment) -> None:
    """Only once every page is read do we know what each asks of the reader."""
    static = Path(app.outdir) / "_static"
    (static / "figures").mkdir(parents=True, exist_ok=True)
    for name, script in scripts(tasks(env)).items():
        (static / name).write_text(script, encoding="utf-8")


def _add_figures(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    for name in dict.fromkeys(FIGURE.findall(context.get("body", ""))):
        app.add_js_file(f"figures/{name}.js", loading_method="defer", priority=600)


def _spare_the_layout(app: Sphinx, error: Exception | None) -> None:
    """The theme measures every block of code after any change, which lays out the whole page.

    It has no setting for this. static/scrollers.js does the same job, for what is on screen.
    """
    path = Path(app.outdir) / THEME_SCRIPT
    if error or not path.exists():
        return
    script = THEME_SCROLLERS.sub(NO_SCROLLERS, path.read_text(encoding="utf-8"))
    if NO_SCROLLERS not in script:
        raise ExtensionError(f"{THEME_SCRIPT} has changed. Update THEME_SCROLLERS in {__name__}.")
    path.write_text(script, encoding="utf-8")
