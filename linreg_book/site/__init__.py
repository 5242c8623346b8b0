"""The Sphinx extension that makes the built book live, self-contained and never stale."""

import re
from hashlib import sha256
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config

from ..cells.hooks import mark_cells
from ..editions.decks import setup_decks
from ..editions.menu import setup_menu
from ..editions.notebooks.portable import write_notebooks
from ..editions.notebooks.whole_book import write_whole_book
from ..exercises.hooks.quiz import setup_quiz
from ..exercises.hooks.tasks import fold_solutions, note_tasks
from ..exercises.questions import view
from ..figures.assets import style_sheet
from ..figures.hooks.phrases import setup_phrases
from ..figures.hooks.signatures import figure_signature
from ..glossary.entries import read_glossary
from ..glossary.hooks import setup_terms
from ..hooks.links import read_cells_as_sections
from ..runtime.hooks import setup_runtime
from ..search.hooks import setup_search
from .execution import keep_fresh
from .scripts import scripts, setup_scripts
from .theme.icons import icon_fonts
from .theme.repository import add_repository_buttons, set_published_address
from .translation import mark_for_translation
from .typesetting.katex import setup_maths
from .typesetting.wrapping import wrap_lines

__all__ = ["setup"]

BOOK = Path(__file__).parents[1]
STATIC = BOOK / "site/theme"
COMMENT_OR_INDENT = re.compile(r"/\*.*?\*/|^ +", re.DOTALL | re.MULTILINE)
SHEETS = ("cell", "codebox", "terms", "narrow", "theme", "solutions", "quiz", "table")
UNUSED = ("thebe", "toggle", "widget-state", "design-tabs", "sphinx_highlight")


def setup(app: Sphinx) -> dict[str, Any]:
    """Called by Sphinx, for ``extra_extensions: [linreg_book.site]``."""
    app.add_config_value("linreg_assets", "", "html")
    app.connect("config-inited", _configure)
    app.connect("config-inited", add_repository_buttons)
    app.connect("config-inited", set_published_address)
    app.connect("builder-inited", _write_styles)
    app.connect("source-read", keep_fresh)
    app.connect("autodoc-process-signature", figure_signature)
    app.connect("doctree-read", note_tasks, priority=400)
    app.connect("doctree-read", read_cells_as_sections)
    app.connect("doctree-resolved", fold_solutions, priority=900)
    setup_maths(app)
    setup_scripts(app)
    setup_phrases(app)
    setup_quiz(app)
    setup_runtime(app)
    app.connect("doctree-resolved", mark_cells)
    setup_search(app)
    setup_terms(app)
    app.connect("html-page-context", _drop_unused_assets, priority=900)
    app.connect("html-page-context", _guard_storage)
    app.connect("html-page-context", wrap_lines)
    app.connect("html-page-context", mark_for_translation, priority=850)
    setup_decks(app)
    setup_menu(app)
    app.connect("build-finished", write_whole_book)
    app.connect("build-finished", write_notebooks, priority=600)  # its wheel is made of that zip
    return {"parallel_read_safe": True}


def _styles() -> str:
    sheets = [view.STYLE_SHEET, *(next(BOOK.rglob(f"{name}.css")) for name in SHEETS)]
    ours = "".join(sheet.read_text(encoding="utf-8") for sheet in sheets)
    return icon_fonts() + COMMENT_OR_INDENT.sub("", style_sheet() + ours)


def _configure(app: Sphinx, config: Config) -> None:
    config.templates_path = [
        str(BOOK / name) for name in ("site/theme", "search", "editions/decks")
    ]
    config.html_favicon = str(STATIC / "icon.svg")
    # Pages carry a checksum of each asset, so they must be rewritten when one changes, as
    # they must when this extension or the glossary does.
    files = BOOK.rglob("*.py")
    extension = b"".join(path.read_bytes() for path in sorted(files))
    shared = repr(scripts({})) + _styles() + repr(read_glossary(Path(app.srcdir)))
    config.linreg_assets = sha256(shared.encode() + extension).hexdigest()


def _write_styles(app: Sphinx) -> None:
    static = Path(app.outdir) / "_static"
    static.mkdir(parents=True, exist_ok=True)
    (static / "linreg-lab.css").write_text(_styles(), encoding="utf-8")
    app.add_css_file("linreg-lab.css", priority=900)


def _guard_storage(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    """The meta tags are the only part of a page that comes before the theme's first script."""
    script = (STATIC / "storage.js").read_text(encoding="utf-8")
    context["metatags"] = f"{context.get('metatags', '')}<script>{script}</script>"


def _drop_unused_assets(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    """Remove what no page uses. The widget state is a copy of each figure's script."""

    unused = UNUSED if 'class="sd-' in context.get("body", "") else (*UNUSED, "sphinx-design")

    def is_used(asset: Any) -> bool:
        traces = (
            f"{asset.filename} {asset.attributes.get('type')} "
            f"{asset.attributes.get('body', '')[:80]}"
        )
        return not any(word in traces.lower() for word in unused)

    for kind in ("script_files", "css_files"):
        context[kind][:] = filter(is_used, context[kind])
