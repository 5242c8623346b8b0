"""The frame of every page, and all that we change in Jupyter Book's theme.

layout.html replaces the theme's page, and none of the theme's styles or scripts is loaded. We still
take the repository's links and the colours of code from it, which is why constraints.txt pins it.
"""

import re
import shutil
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config

from ...editions.menu import downloads
from ...hooks.static import add_templates
from ...web.bundles import bundle
from ..repository import add_repository_buttons, colab_url, report_url
from .fonts import first_fonts

FOLDER = Path(__file__).parent
# Every extension adds its assets to every page. The copy button needs documentation_options.js.
WANTED = re.compile(
    r"linreg-lab|figures/|katex|mathjax|pygments|copybutton|clipboard|documentation_options", re.I
)
# What the themes and the other extensions copy into _static/, and no page loads.
UNUSED = (
    *("scripts", "styles", "vendor", "locales", "images", "*webpack-macros.html"),
    *("basic.css", "doctools.js", "language_data.js", "searchtools.js", "sphinx_highlight.js"),
    *("file.png", "minus.png", "plus.png", "exercise.css", "mystnb.*.css", "design-tabs.js"),
    *("sphinx-design.min.css", "sphinx-thebe.*", "togglebutton.*", "play-solid.svg"),
)


def setup(app: Sphinx) -> None:
    add_templates(app, FOLDER)
    app.connect("config-inited", _set_favicon)
    app.connect("config-inited", add_repository_buttons)
    app.connect("html-page-context", _fill_frame, priority=900)
    app.connect("build-finished", _remove_unused, priority=900)


def _remove_unused(app: Sphinx, error: Exception | None) -> None:
    """Publish no third-party file that we do not use, such as Bootstrap and Font Awesome."""
    for pattern in UNUSED:
        for path in (Path(app.outdir) / "_static").glob(pattern):
            if (Path(app.srcdir) / "_static" / path.name).exists():
                continue  # An author has files of their own under this name.
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink()


def _set_favicon(app: Sphinx, config: Config) -> None:
    config.html_favicon = str(FOLDER / "icon.svg")


def _fill_frame(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    for kind in ("script_files", "css_files"):
        context[kind][:] = filter(_is_wanted, context[kind])
    context["head_script"] = bundle("head.js")
    context["first_fonts"] = [context["pathto"](font, 1) for font in first_fonts(app)]
    context["author"] = app.config.author
    offers = [one | {"url": context["pathto"](one["url"], 1)} for one in downloads(app, page)]
    repository = app.config.html_theme_options["repository_url"]
    is_notebook = any(offer["label"] == "source" for offer in offers)
    if is_notebook and (colab := colab_url(repository, page)):
        about = "Run this page with a Google account"
        offers.append({"label": "colab", "url": colab, "text": "Open in Colab", "about": about})
    context["menu"] = [*offers, *_repository_links(context)]
    title = app.env.titles[page].astext() if page in app.env.titles else page
    context["report_url"] = report_url(repository, title, context.get("pageurl") or page)


def _is_wanted(asset: Any) -> bool:
    """Match an asset by its file, or an inline script by how it begins."""
    return bool(WANTED.search(f"{asset.filename} {asset.attributes.get('body', '')[:20]}"))


def _repository_links(context: dict[str, Any]) -> list[dict[str, str]]:
    """Pick the links to Binder and to the repository out of the theme's own buttons."""
    groups = [one.get("buttons", [one]) for one in context.get("header_buttons", [])]
    return [
        {"label": "repository", "url": one["url"], "text": one["text"], "about": one["tooltip"]}
        for group in groups
        for one in group
        if "://" in one.get("url", "")
    ]
