"""The files beside a notebook that its cells read, which go wherever the notebook goes.

A file ships only if a cell names it in full, so nothing else lying in the folder is published.
"""

import ast
import json
import os
import re
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path

from IPython.core.inputtransformer2 import TransformerManager
from sphinx.application import Sphinx
from sphinx.util import logging

PAGES = {".ipynb", ".md"}
PATTERN = re.compile(r".*\*.*\.\w+")  # such as year*.csv


def chapter_files(notebook: Path) -> dict[str, Path]:
    """Map each named file's path from the notebook's folder, such as "data/a.csv", to the file.

    The code may also name each part of the path by itself, as in ``Path("data") / "a.csv"``.
    """
    named = {name.removeprefix("./") for name in _names_in(notebook)}
    return {
        name: path
        for name, path in _beside(notebook).items()
        if name in named or named.issuperset(name.split("/"))
    }


def note_chapter_files(app: Sphinx, docname: str, source: list[str]) -> None:
    """Run a notebook again when its files change, and warn of any that could not go with it."""
    notebook = Path(app.env.doc2path(docname))
    if notebook.suffix != ".ipynb":
        return
    shipped = chapter_files(notebook)
    for path in shipped.values():
        app.env.note_dependency(str(path))
    others = [name for name in _beside(notebook) if name not in shipped]
    for name in _names_in(notebook):
        # os.path.isfile, unlike Path.is_file, accepts a string that is too long to be a name.
        if (name.startswith("..") or os.path.isabs(name)) and os.path.isfile(
            notebook.parent / name
        ):
            fault = f"Move {name} into the notebook's folder, and name it from there."
        elif PATTERN.fullmatch(name) and any(fnmatch(one, name) for one in others):
            fault = f"Name each file that matches {name} in full."
        else:
            continue
        message = f"A cell reads a file that the site and the download would lack. {fault}"
        logging.getLogger(__name__).warning(message, location=docname)


def _beside(notebook: Path) -> dict[str, Path]:
    """List the files in and below the notebook's folder, apart from pages and hidden ones."""
    paths = sorted(notebook.parent.rglob("*"))
    found = {path.relative_to(notebook.parent).as_posix(): path for path in paths}
    return {
        name: path
        for name, path in found.items()
        if path.is_file() and path.suffix not in PAGES and "/." not in f"/{name}"
    }


def _names_in(notebook: Path) -> Iterator[str]:
    """Yield each string and imported file in the code. An f-string has * for its fields."""
    for cell in json.loads(notebook.read_bytes())["cells"]:
        if cell["cell_type"] != "code":
            continue
        python = TransformerManager().transform_cell("".join(cell["source"]))  # without magics
        try:
            tree = ast.parse(python)
        except SyntaxError:  # Running the notebook reports this, and better.
            continue
        for node in ast.walk(tree):
            match node:
                case ast.Constant(value=str(text)):
                    yield text
                case ast.JoinedStr(values=parts):
                    yield "".join(
                        str(p.value) if isinstance(p, ast.Constant) else "*" for p in parts
                    )
                case ast.Import(names=modules):
                    yield from (f"{module.name}.py" for module in modules)
                case ast.ImportFrom(module=str(module)):
                    yield f"{module}.py"
