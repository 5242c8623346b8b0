"""The files beside a notebook that it reads, which go wherever the notebook goes.

We watch the notebook run. So a file ships however the code names it, and no other file does.
"""

import os
import re
from ast import literal_eval
from importlib.util import source_from_cache
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from .doctree import parts

WATCHER = Path(__file__).with_name("watch_files.py")
QUOTED = re.compile(r"""#.*|["']([^"'\n]+)["']""")  # A comment is matched only to be passed over.


def setup_chapter_files(app: Sphinx) -> None:
    app.connect("source-read", lambda app, docname, source: watch_kernels(_log(app, docname)))
    app.connect("doctree-read", _note_files, priority=100)


def chapter_files(env: BuildEnvironment, page: str) -> dict[str, Path]:
    """Map each file's path from the notebook's folder, such as "data/a.csv", to the file."""
    folder = Path(env.doc2path(page)).parent
    return {name: folder / name for name in env.metadata[page].get("chapter_files", [])}


def watch_kernels(log: Path) -> None:
    """Have the kernels that start from now on record the files that they open in this log."""
    log.parent.mkdir(parents=True, exist_ok=True)
    log.write_bytes(b"")
    os.environ.update(PYTHONSTARTUP=str(WATCHER), LINREG_FILE_LOG=str(log))


def opened_files(log: Path) -> dict[Path, bool]:
    """Map each file in a log to whether it is an input, and not something that the run made."""
    found: dict[Path, bool] = {}
    for line in log.read_text(encoding="utf-8").splitlines():
        path = Path(literal_eval(line[2:]))
        if path.parent.name == "__pycache__" and path.suffix == ".pyc":
            path = Path(source_from_cache(str(path)))
        found.setdefault(path, line[0] == "r")
    return {path: is_input for path, is_input in found.items() if os.path.isfile(path)}


def inputs_beside(folder: Path, opened: dict[Path, bool]) -> list[str]:
    """Name the inputs in or below a notebook's folder. A hidden one may hold a secret."""
    folder = folder.resolve()
    inside = (path for path in opened if opened[path] and path.is_relative_to(folder))
    names = (path.relative_to(folder).as_posix() for path in inside)
    return sorted(name for name in names if "/." not in f"/{name}")


def files_left_behind(folder: Path, opened: dict[Path, bool], code: str) -> list[str]:
    """Say what to do about each file that the code names, but that could not go with it."""
    strings = list(filter(None, QUOTED.findall(code)))
    named, seen = {Path(text).name for text in strings}, {path.name for path in opened}
    cures = [
        f"Move {path} into the notebook's folder, and read it from there."
        for path, is_input in opened.items()
        if is_input and path.name in named and not path.is_relative_to(folder.resolve())
    ]
    # A library such as polars opens files where Python cannot see it.
    return cures + [
        f'Python did not open {text} as the notebook ran. Add open("{text}").close() to a cell.'
        for text in strings
        if os.path.isfile(folder / text)
        and Path(text).name not in seen
        and not text.endswith(".ipynb")
    ]


def _log(app: Sphinx, docname: str) -> Path:
    return Path(app.doctreedir) / f"opened/{docname}.log"


def _note_files(app: Sphinx, doctree: nodes.document) -> None:
    """Run a notebook again when its files change, and warn of any that would be missed."""
    env, logger = app.env, logging.getLogger(__name__)
    folder = Path(env.doc2path(env.docname)).parent
    if not (opened := opened_files(_log(app, env.docname))):
        return  # This build has not run the page.
    names = env.metadata[env.docname]["chapter_files"] = inputs_beside(folder, opened)
    for name in names:
        env.note_dependency(str(folder / name))
        logger.info(f"{env.docname} reads {name}, which is published with it.")
    code = "\n".join(part.astext() for part in parts(doctree, "cell_code_source"))
    for cure in files_left_behind(folder, opened, code):
        message = f"The site and the download would lack a file that a cell names. {cure}"
        logger.warning(message, location=env.docname)
