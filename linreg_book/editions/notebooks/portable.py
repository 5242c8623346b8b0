"""The notebooks that the site offers: plain Markdown, after a cell that installs the package."""

import ast
import posixpath
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import nbformat
from sphinx.application import Sphinx

from ...hooks.links import CELL
from .whole_book import NAME

DIRECTIVE = re.compile(
    r"""^:::\{ (?P<kind> \w+ ) \} \ ? (?P<title> .* ) \n
        (?P<options> (?: :\w+: .* \n )* )
        (?P<body> [\s\S]*? ) ^:::$""",
    re.MULTILINE | re.VERBOSE,
)
TARGET = re.compile(r"^\([\w-]+\)=\n", re.MULTILINE)
LINK = re.compile(
    r"""\[ (?P<words> (?: [^][] | \[[^][]*\] )+ ) \]
        \( (?=[^)])
            (?: (?P<page> [\w./-]+ ) \.(?:ipynb|md) )?
            (?: \# (?P<fragment> [^)]+ ) )?
        \)""",
    re.VERBOSE,
)
INSTALL = """\
# Install the book's package, unless it is here already.
from importlib import invalidate_caches
from importlib.util import find_spec

if not find_spec("linreg_book"):
    {cure}
{more}invalidate_caches()

from linreg_book.markdown import prefer_markdown

prefer_markdown()  # Colab and VS Code typeset no formula inside HTML"""
FROM_THE_SITE = """\
%pip install --quiet {wheel}
    print("Installed. In JupyterLab, save and reload this page once, so that figures can show.")"""
BY_HAND = f"""\
raise ImportError(
        "The book's package is missing. Choose 'Whole book, source' in the site's download menu, "
        "run %pip install path/to/{NAME}.zip in a cell, and run this one again."
    )"""
# The libraries of the `notebooks` extra: the name to import, and the name to install.
EXTRAS = {"sklearn": "scikit-learn", "statsmodels": "statsmodels"}
INSTALL_EXTRA = """\
if not find_spec("{module}"):
    %pip install --quiet {library}
"""
UNSEEN = "Just run this cell. Its code holds the answer, and so stands far off to the right."
WIDER_THAN_A_SCREEN = 300  # characters


def write_notebooks(app: Sphinx, error: Exception | None) -> None:
    """Overwrite Sphinx's copies of the sources, so that every link gets a portable notebook."""
    if error:
        return
    address = app.config.html_baseurl
    cure = FROM_THE_SITE.format(wheel=address + _wheel(Path(app.outdir))) if address else BY_HAND
    for page in app.env.found_docs:
        source = Path(app.env.doc2path(page))
        if source.suffix == ".ipynb":
            notebook = nbformat.read(source, as_version=4)
            notebook.cells = _portable(app, page, notebook.cells, cure)
            nbformat.write(notebook, Path(app.outdir) / f"_sources/{page}.ipynb")


def _wheel(site: Path) -> str:
    """Build a wheel from the whole book's zip, which leaves the source folder untouched."""
    with tempfile.TemporaryDirectory() as scratch, ZipFile(site / f"{NAME}.zip") as zipped:
        zipped.extractall(scratch)
        pip = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "--no-build-isolation"]
        subprocess.run([*pip, f"./{NAME}"], cwd=scratch, check=True)
        (wheel,) = Path(scratch).glob("*.whl")
        (site / wheel.name).write_bytes(wheel.read_bytes())
    return wheel.name


def _portable(app: Sphinx, page: str, cells: list[Any], cure: str) -> list[Any]:
    numbers = app.env.toc_fignumbers.get(page, {}).get("exercise", {})
    for cell in cells:
        if cell.cell_type == "markdown":
            plain = DIRECTIVE.sub(lambda one: _plain(one, numbers), TARGET.sub("", cell.source))
            cell.source = LINK.sub(lambda link: _published(app, page, link), plain)
        else:
            _make_code_portable(cell)
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    more = "".join(
        INSTALL_EXTRA.format(module=module, library=library)
        for module, library in EXTRAS.items()
        if re.search(rf"\b(from|import) {module}\b", code)
    )
    return [nbformat.v4.new_code_cell(INSTALL.format(cure=cure, more=more), id="install"), *cells]


def _make_code_portable(cell: Any) -> None:
    if "remove-input" in cell.metadata.get("tags", []) and "exercises." in cell.source:
        cell.source = _out_of_sight(cell.source)
    if "jupyter" in cell.metadata:  # it is folded, and Colab has its own way to say so
        cell.metadata["cellView"] = "form"
        cell.source = f"# @title\n{cell.source}"
    for output in cell.outputs:
        if "text/markdown" in output.get("data", {}):
            output.data.pop("text/html", None)


def _out_of_sight(code: str) -> str:
    """Put the code on one long line, off the screen, since VS Code and Notebook 6 fold no cell."""
    statements = map(ast.unparse, ast.parse(code).body)
    line = "; ".join(f"exec({one!r})" if "\n" in one else one for one in statements)
    return f'"{UNSEEN}";'.ljust(WIDER_THAN_A_SCREEN) + line


def _plain(directive: re.Match[str], numbers: dict[str, tuple[int, ...]]) -> str:
    kind, title, body = directive["kind"], directive["title"], directive["body"].strip()

    def exercise(label: str) -> str:
        return "Exercise " + ".".join(map(str, numbers[label]))

    if kind == "exercise":
        (label,) = re.findall(r":label: (.*)", directive["options"])
        return f"### {exercise(label)}: {title}\n\n{body}"
    if kind in ("solution", "dropdown"):
        summary = f"Solution to {exercise(title)}" if kind == "solution" else title
        # Some front ends draw no arrow beside a summary.
        return f"<details>\n<summary><b>{summary}</b> (show)</summary>\n\n{body}\n\n</details>"
    return "\n".join(f"> {line}".rstrip() for line in [f"**{title}**", "", *body.splitlines()])


def _published(app: Sphinx, here: str, link: re.Match[str]) -> str:
    if not app.config.html_baseurl:
        return link["words"]
    page = here
    if link["page"]:
        page = posixpath.normpath(posixpath.join(posixpath.dirname(here), link["page"]))
    address = app.config.html_baseurl + app.builder.get_target_uri(page)
    if fragment := link["fragment"]:
        sections = app.env.metadata[page].get("myst_slugs", {})
        _, anchor, _ = sections.get(fragment.removeprefix(CELL), (None, fragment, None))
        address += f"#{anchor}"
    return f"[{link['words']}]({address})"
