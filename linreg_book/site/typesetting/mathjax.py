"""MathJax, served by the site itself, for a build that has no KaTeX. See katex.py."""

import shutil
from importlib.metadata import distribution
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config

# Hidden MathML serves screen readers. MathJax's menu is left out: it is a fifth of a page's
# weight, makes each formula a Tab stop, and saves choices that need megabytes more.
COMPONENTS = ("input/tex", "output/chtml", "a11y/assistive-mml")
FILES = (
    *(f"{name}.js" for name in ("startup", "core", *COMPONENTS)),
    "input/tex/extensions/*.js",  # fetched only by a page that uses one, as for \boldsymbol
    "output/chtml/fonts/tex.js",
    "output/chtml/fonts/woff-v2/*",
)


def configure_mathjax(config: Config) -> None:
    config.mathjax_path = "mathjax/startup.js"
    config.mathjax3_config = {"loader": {"load": list(COMPONENTS)}}


def copy_mathjax(app: Sphinx) -> None:
    package = distribution("sphinx-mathjax-offline")
    static = Path(str(package.locate_file("sphinx-mathjax-offline/static")))
    for pattern in FILES:
        for source in static.glob(f"mathjax/{pattern}"):
            target = Path(app.outdir) / "_static" / source.relative_to(static)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target)
