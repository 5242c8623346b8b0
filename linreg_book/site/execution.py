"""When the site runs a notebook: again if its code has changed, and not if nbval just has."""

from hashlib import sha256
from pathlib import Path

from sphinx.application import Sphinx

from ..hooks.chapter_files import chapter_files
from ..hooks.sources import cell_sources

EXECUTED = Path("_build/executed")  # beside _config.yml, filled by tools.keep_outputs


def executed_copy(root: Path, notebook: Path) -> Path:
    """Return the path of a notebook's cached run, named by a hash of it and what it reads."""
    digest = sha256()
    for path in (notebook, *chapter_files(notebook).values(), *cell_sources().values()):
        digest.update(path.read_bytes())
    return root / EXECUTED / f"{notebook.stem}.{digest.hexdigest()[:16]}.json"


def keep_fresh(app: Sphinx, docname: str, source: list[str]) -> None:
    notebook = Path(app.env.doc2path(docname))
    if notebook.suffix != ".ipynb":
        return
    for path in cell_sources().values():
        app.env.note_dependency(str(path))
    if (copy := executed_copy(Path(app.srcdir), notebook)).exists():
        source[0] = copy.read_text(encoding="utf-8")
