"""Build one page of the site, without running the other notebooks: `make preview ONLY=03`.

The other pages are read as they are stored, so that links to them are checked, but are not written.
"""

import sys
from pathlib import Path

from jupyter_book.sphinx import build_sphinx
from sphinx_external_toc.parsing import parse_toc_yaml

from .notebooks import ROOT, refresh

SITE = ROOT / "_build/preview/html"


def page_called(start: str, pages: list[str]) -> str:
    """Find the one page of the contents whose file's name starts with these characters."""
    found = [page for page in pages if start and Path(page).name.startswith(start)]
    if len(found) == 1:
        return found[0]
    if found:
        sys.exit(f"{start} could be {' or '.join(found)}. Give more of its name.")
    sys.exit(f"No page in _toc.yml starts with {start!r}. Add it there, and name it as in ONLY=03.")


def main(start: str) -> None:
    pages = list(parse_toc_yaml(ROOT / "_toc.yml"))
    page = page_called(start, pages)
    name = Path(page).relative_to("book")
    if not (ROOT / f"{page}.md").exists():  # A page in plain Markdown has nothing to run.
        refresh(name)
    others = [f"{other}.ipynb" for other in pages if other != page]
    settings = {"nb_execution_excludepatterns": others, "external_toc_path": "_toc.yml"}
    failed = build_sphinx(
        ROOT,
        SITE,
        path_config=ROOT / "_config.yml",
        noconfig=True,
        confoverrides=settings | {"latex_individualpages": False},
        filenames=[str(path) for path in ROOT.glob(f"{page}.*")],
        warningiserror=True,
        keep_going=True,
        quiet=True,
    )
    if failed:
        sys.exit("The page could not be built. The cause is above.")
    # The server's own address leads to this page, and not to the front page.
    redirect = f'<meta http-equiv="refresh" content="0; url={page}.html">\n'
    (SITE / "index.html").write_text(redirect, encoding="utf-8")


if __name__ == "__main__":
    main("".join(sys.argv[1:]))
