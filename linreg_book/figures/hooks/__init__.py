"""The figures' part in the site's build: their scripts, phrases and entries on the API page."""

from typing import Any

from sphinx.application import Sphinx

from ...hooks.static import publish_text
from ..assets import figure_scripts
from .alone import setup_alone
from .cues import mark_cues
from .phrases import FIGURE, setup_phrases
from .signatures import figure_signature


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", _publish_scripts)
    app.connect("html-page-context", _add_scripts)
    app.connect("autodoc-process-signature", figure_signature)
    app.connect("doctree-read", mark_cues)
    setup_phrases(app)
    setup_alone(app)


def publish_every_figure(app: Sphinx) -> str:
    """Write one script with all the figures, since a cell may draw any, and return its address."""
    return publish_text(app, "figures/all.js", "".join(figure_scripts().values()))


def _publish_scripts(app: Sphinx) -> None:
    for name, script in figure_scripts().items():
        publish_text(app, f"figures/{name}.js", script)


def _add_scripts(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    """Have a page load the scripts of its own figures, and no others."""
    for name in dict.fromkeys(FIGURE.findall(context.get("body", ""))):
        app.add_js_file(f"figures/{name}.js", loading_method="defer", priority=600)
