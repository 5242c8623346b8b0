"""Typeset each page's formulas as the site is built, with KaTeX.

KaTeX needs Node. A build without it leaves the formulas to MathJax, in the reader's browser.
"""

import json
import re
import shutil
import subprocess
from html import unescape
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ExtensionError

from ...hooks.sources import GATHERED
from .mathjax import configure_mathjax, copy_mathjax

FORMULA = re.compile(
    r"""(?P<opening> <(?:span|div) \  class="math[^"]*" [^>]* > \s* )
        (?: \\\( (?P<inline> [^<]* ) \\\) | \\\[ (?P<display> [^<]* ) \\\] )""",
    re.VERBOSE,
)
SOURCE = re.compile(r"<annotation .*?</annotation>|</?semantics>", re.DOTALL)
OLDER_FONTS = re.compile(r",url\([^)]*\.(?:woff|ttf)\) format\([^)]*\)")
FOLDER = "_static/katex"


def setup_katex(app: Sphinx) -> None:
    # As a setting, a change of typesetter has Sphinx write every page again.
    app.add_config_value("linreg_katex", "", "html")
    app.connect("config-inited", _choose)
    app.connect("builder-inited", _publish)
    app.connect("html-page-context", _typeset_page, priority=800)  # after wrapping.py


def _choose(app: Sphinx, config: Config) -> None:
    configure_mathjax(config)
    script = Path(app.srcdir) / GATHERED / "katex/katex.min.js"
    if script.exists() and shutil.which("node"):
        config.linreg_katex = str(script)


def _publish(app: Sphinx) -> None:
    if not app.config.linreg_katex:
        copy_mathjax(app)
        return
    gathered, folder = Path(app.config.linreg_katex).parent, Path(app.outdir) / FOLDER
    shutil.copytree(gathered / "fonts", folder / "fonts", dirs_exist_ok=True)
    styles = OLDER_FONTS.sub("", (gathered / "katex.min.css").read_text(encoding="utf-8"))
    (folder / "katex.css").write_text(styles, encoding="utf-8")
    app.add_css_file("katex/katex.css")


def _typeset_page(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    if not app.config.linreg_katex:
        return
    context["script_files"][:] = [one for one in context["script_files"] if not _is_mathjax(one)]
    found = list(FORMULA.finditer(context.get("body", "")))
    if not found:
        return
    formulas = [(unescape(one["inline"] or one["display"]), not one["inline"]) for one in found]
    typeset = iter(_typeset(formulas, app.config.linreg_katex, page))
    context["body"] = FORMULA.sub(lambda one: one["opening"] + next(typeset), context["body"])


def _is_mathjax(script: Any) -> bool:
    return "mathjax" in f"{script.filename} {script.attributes.get('body', '')[:40]}".lower()


def _typeset(formulas: list[tuple[str, bool]], katex: str, page: str) -> list[str]:
    """Turn each formula into HTML: glyphs to see, and hidden MathML for a screen reader."""
    command = ["node", str(Path(__file__).with_name("typeset.cjs")), katex]
    done = subprocess.run(
        command, input=json.dumps(formulas), capture_output=True, encoding="utf-8"
    )
    if done.returncode:
        raise ExtensionError(
            f"{page} has a formula that KaTeX cannot typeset.\n{done.stderr[-800:]}"
        )
    return [SOURCE.sub("", html) for html in json.loads(done.stdout)]
