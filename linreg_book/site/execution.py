"""When the site runs a notebook: if it is listed and has changed, unless nbval just has."""

from hashlib import sha256
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util import logging

from ..hooks.sources import cell_sources

EXECUTED = Path("_build/executed")  # beside _config.yml, filled by tools.keep_outputs


def executed_copy(root: Path, notebook: Path) -> Path:
    """Return the path of a notebook's cached run, named by a hash of it and of the packages."""
    digest = sha256()
    for path in (notebook, *cell_sources().values()):
        digest.update(path.read_bytes())
    return root / EXECUTED / f"{notebook.stem}.{digest.hexdigest()[:16]}.json"


def leave_out_unlisted(app: Sphinx, config: Config) -> None:
    """Neither run nor publish a page that _toc.yml lacks, such as a notebook of solutions."""
    for path in sorted(Path(app.srcdir).glob("book/**/*")):
        page = path.relative_to(app.srcdir).as_posix()
        is_page = path.suffix in (".ipynb", ".md", ".rst") and "/." not in page
        if is_page and {page, page.removesuffix(path.suffix)}.isdisjoint(config.external_site_map):
            config.exclude_patterns.append(page)
            logging.getLogger(__name__).info(f"{page} is not in _toc.yml, and so is left out.")


def keep_fresh(app: Sphinx, docname: str, source: list[str]) -> None:
    notebook = Path(app.env.doc2path(docname))
    if notebook.suffix != ".ipynb":
        return
    for path in cell_sources().values():
        app.env.note_dependency(str(path))
    if (copy := executed_copy(Path(app.srcdir), notebook)).exists():
        source[0] = copy.read_text(encoding="utf-8")
