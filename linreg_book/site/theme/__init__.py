"""Every patch to the two themes, sphinx-book-theme and pydata-sphinx-theme.

They depend on the themes' internals, which is why requirements.txt pins both.
"""

import re
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ExtensionError

from ...editions.menu import downloads
from ...hooks.static import add_templates
from ...web.bundles import bundle
from ..repository import add_repository_buttons

FOLDER = Path(__file__).parent
UNUSED = ("thebe", "toggle", "widget-state", "design-tabs", "sphinx_highlight")
THEME_SCRIPT = "_static/scripts/pydata-sphinx-theme.js"
THEME_SCROLLERS = re.compile(r'\["pre","\.nboutput[^\]]*\]')
NO_SCROLLERS = '[":not(*)"]'


def setup(app: Sphinx) -> None:
    add_templates(app, FOLDER)
    app.connect("config-inited", _set_favicon)
    app.connect("config-inited", add_repository_buttons)
    app.connect("html-page-context", _guard_storage)
    app.connect("html-page-context", _drop_unused_assets, priority=900)
    app.connect("html-page-context", _extend_download_menu, priority=900)
    app.connect("build-finished", _disable_scroller_scan)


def _set_favicon(app: Sphinx, config: Config) -> None:
    config.html_favicon = str(FOLDER / "icon.svg")


def _guard_storage(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    """Put storage.js among the meta tags, the only part of a page before the theme's scripts."""
    context["metatags"] = f"{context.get('metatags', '')}<script>{bundle('storage.js')}</script>"


def _drop_unused_assets(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    """Remove what the page does not use. The widget state is a copy of each figure's script."""
    unused = UNUSED if 'class="sd-' in context.get("body", "") else (*UNUSED, "sphinx-design")

    def is_used(asset: Any) -> bool:
        traces = (
            f"{asset.filename} {asset.attributes.get('type')} "
            f"{asset.attributes.get('body', '')[:80]}"
        )
        return not any(word in traces.lower() for word in unused)

    for kind in ("script_files", "css_files"):
        context[kind][:] = filter(is_used, context[kind])


def _extend_download_menu(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    links = [
        {
            "type": "link",
            "url": context["pathto"](address, 1),
            "text": text,
            "tooltip": tooltip,
            "icon": "fas fa-book",
            "label": f"download-{label}-button",
        }
        for label, address, text, tooltip in downloads(app, page)
    ]
    for menu in context.get("header_buttons", []):
        if menu.get("label") == "download-buttons":
            menu["buttons"][:0] = links


def _disable_scroller_scan(app: Sphinx, error: Exception | None) -> None:
    """Stop the theme from measuring every block of code, which lays out the whole page.

    It has no setting for this. typesetting/scrollers.js does the same job for what is on screen.
    """
    path = Path(app.outdir) / THEME_SCRIPT
    if error or not path.exists():
        return
    script = THEME_SCROLLERS.sub(NO_SCROLLERS, path.read_text(encoding="utf-8"))
    if NO_SCROLLERS not in script:
        raise ExtensionError(f"{THEME_SCRIPT} has changed. Update THEME_SCROLLERS in {__name__}.")
    path.write_text(script, encoding="utf-8")
