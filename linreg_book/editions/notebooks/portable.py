"""The notebooks that the site offers: plain Markdown, after a cell that installs the package."""

import ast
import posixpath
import re
from base64 import b64encode
from mimetypes import guess_type
from pathlib import Path
from typing import Any

import nbformat
from sphinx.application import Sphinx

from ...hooks.chapter_files import chapter_files
from ...hooks.links import CELL
from .first_cells import file_cells, install_cell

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
IMAGE = re.compile(r"(?P<words>!\[[^]]*\])\((?P<file>[^): ]+)(?: [^)]*)?\)")
UNSEEN = "Just run this cell. Its code holds the answer, and so stands far off to the right."
WIDER_THAN_A_SCREEN = 300  # characters


def write_notebooks(app: Sphinx, error: Exception | None) -> None:
    """Overwrite Sphinx's copies of the sources, so that every link gets a portable notebook."""
    if error:
        return
    for page in app.env.found_docs:
        source = Path(app.env.doc2path(page))
        if source.suffix == ".ipynb":
            notebook = nbformat.read(source, as_version=4)
            notebook.cells = _portable(app, page, notebook.cells)
            target = Path(app.outdir) / f"_sources/{page}.ipynb"
            target.parent.mkdir(parents=True, exist_ok=True)
            nbformat.write(notebook, target)


def _portable(app: Sphinx, page: str, cells: list[Any]) -> list[Any]:
    source = Path(app.env.doc2path(page))
    numbers = app.env.toc_fignumbers.get(page, {}).get("exercise", {})
    for cell in cells:
        if cell.cell_type == "markdown":
            plain = DIRECTIVE.sub(lambda one: _plain(one, numbers), TARGET.sub("", cell.source))
            plain = IMAGE.sub(lambda image: _inline(image, source.parent), plain)
            cell.source = LINK.sub(lambda link: _published(app, page, link), plain)
        else:
            _make_code_portable(cell)
    code = "\n".join(cell.source for cell in cells if cell.cell_type == "code")
    install = install_cell(Path(app.srcdir), app.config.html_baseurl, code)
    return [install, *file_cells(chapter_files(app.env, page)), *cells]


def _inline(image: re.Match[str], folder: Path) -> str:
    """Put a picture's bytes in the place of its file's name."""
    if not (path := folder / image["file"]).is_file():
        return image[0]
    content = b64encode(path.read_bytes()).decode()
    return f"{image['words']}(data:{guess_type(path)[0]};base64,{content})"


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
