"""The cells put in front of a downloaded notebook, which fetch what a clone would already have."""

import re
import tomllib
from base64 import b64encode
from gzip import compress
from pathlib import Path
from typing import Any

from nbformat.v4 import new_code_cell

from .whole_book import NAME

INSTALL = """\
# Install what this notebook needs, unless a version that is new enough is here already.
import importlib.metadata
import sys

from packaging.version import Version


def lacks(library, oldest):
    importlib.invalidate_caches()
    try:
        return Version(importlib.metadata.version(library)) < Version(oldest)
    except importlib.metadata.PackageNotFoundError:
        return True


{steps}
from linreg_book.markdown import prefer_markdown

prefer_markdown()  # Colab and VS Code typeset no formula inside HTML"""
# %pip raises no error when it fails, so each step looks again.
PIP = """\
if lacks("{library}", "{oldest}"):
    %pip install --quiet {what}
    if lacks("{library}", "{oldest}"):
        raise ImportError(
            "pip did not install {library} {oldest} or later. Read its message above, "
            "check your connection, and run this cell again."
        )
"""
AFTER_THE_PACKAGE = """\
    for name in [name for name in sys.modules if name.startswith("linreg_")]:
        del sys.modules[name]  # Python would otherwise go on using the old version.
    print("Installed. In JupyterLab, save and reload this page once, so that figures can show.")
"""
BY_HAND = f"""\
if lacks("linreg-lab", "{{oldest}}"):
    raise ImportError(
        "This notebook needs the book's package, in version {{oldest}} or later. "
        "Choose 'Whole book, source' in the site's download menu, "
        "run %pip install path/to/{NAME}.zip in a cell, "
        "restart the kernel, and run this cell again."
    )
"""
# The libraries of the `notebooks` extra: the name to import, and the name to install.
EXTRAS = {"sklearn": "scikit-learn", "statsmodels": "statsmodels"}
UNPACK = """\
# @title
# Put the files that this notebook reads beside it. A file that is here already is left alone.
import base64
import gzip
import pathlib

for name, packed in {files!r}.items():
    path = pathlib.Path(name)
    content = gzip.decompress(base64.b64decode(packed))
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    elif path.read_bytes() != content:
        print(f"Your {{name}} differs from the book's. To get that, rename yours and rerun.")"""


def install_cell(root: Path, address: str, code: str) -> Any:
    """Make the cell that installs the book in `root` from its site, and what `code` imports."""
    project = tomllib.loads((root / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    if address:
        # The zip keeps its address from one edition to the next, and a wheel would not.
        # pip would take a wheel that it once built from that address for the present one.
        what = f"--no-cache-dir {address}{NAME}.zip"
        steps = PIP.format(library="linreg-lab", oldest=project["version"], what=what)
        steps += AFTER_THE_PACKAGE
    else:
        steps = BY_HAND.format(oldest=project["version"])
    floors = dict(one.partition(">=")[::2] for one in project["optional-dependencies"]["notebooks"])
    for module, library in EXTRAS.items():
        if re.search(rf"\b(from|import) {module}\b", code):
            oldest = floors[library] or "0"
            steps += PIP.format(library=library, oldest=oldest, what=f"--upgrade {library}")
    return new_code_cell(INSTALL.format(steps=steps), id="install")


def file_cells(paths: dict[str, Path]) -> list[Any]:
    """Make a folded cell that carries the chapter's own files, if it has any."""
    files = {
        name: b64encode(compress(path.read_bytes(), mtime=0)).decode()
        for name, path in paths.items()
    }
    folded = {"cellView": "form", "jupyter": {"source_hidden": True}}
    cell = new_code_cell(UNPACK.format(files=files), id="chapter-files", metadata=folded)
    return [cell] if files else []
