"""Write licences.txt, with the terms of the book and of all that the site serves."""

from importlib.metadata import distribution
from pathlib import Path

from sphinx.application import Sphinx

from linreg_lab import datasets

from ..hooks.sources import GATHERED

# Each page is made with these, and has the scripts or the colours of some of them.
BUILT_WITH = (
    *("sphinx", "sphinx-book-theme", "pydata-sphinx-theme"),
    *("sphinx-copybutton", "pygments", "accessible-pygments"),
)
# These two come inside Python packages that hold no copy of their licences.
CLIPBOARD = """\
Copyright (c) Zeno Rocha, under the MIT licence, whose terms are those of the book's own, above.
https://clipboardjs.com/
"""
MATHJAX = """\
Copyright (c) The MathJax Consortium, under the Apache License 2.0:
https://www.apache.org/licenses/LICENSE-2.0
Its fonts are copyright (c) 2009-2010 Design Science, Inc., with Reserved Font Names such as
MathJax_Main, under the SIL Open Font License 1.1: https://openfontlicense.org
"""


def as_sections(texts: dict[str, str]) -> str:
    return "".join(
        f"{name}\n{'=' * len(name)}\n\n{text.strip()}\n\n\n" for name, text in texts.items()
    )


def write_licences(app: Sphinx, error: Exception | None) -> None:
    root = Path(app.srcdir)
    texts = {"The book's text and code": (root / "LICENSE").read_text(encoding="utf-8")}
    credits = Path(datasets.__file__).with_name("credits.toml")
    texts["The data sets"] = credits.read_text(encoding="utf-8")
    for package in map(distribution, BUILT_WITH):
        files = [file for file in package.files or [] if file.name.startswith("LICENSE")]
        texts[f"{package.name} {package.version}"] = "\n".join(f.read_text("utf-8") for f in files)
    texts["clipboard.js"] = CLIPBOARD
    if not app.config.linreg_katex:
        texts["MathJax"] = MATHJAX
    gathered = root / GATHERED / "licences.txt"
    more = gathered.read_text(encoding="utf-8") if gathered.exists() else ""
    # A host may not say that a text file is UTF-8, so the file says so itself.
    (Path(app.outdir) / "licences.txt").write_text(as_sections(texts) + more, encoding="utf-8-sig")
