"""Copy the textbook core into its page, since JupyterLab cannot include a file."""

import ast
import re
from pathlib import Path
from typing import Any

import nbformat

from .sections import sectioned

ROOT = Path(__file__).parent.parent
PAGE = ROOT / "book/reference/textbook.ipynb"
# From a comment that names a module, up to the next part's heading.
COPY = re.compile(r"(<!-- Copied from (\S+) by make notebooks -->\n).*?(?=\n## |\Z)", re.DOTALL)
# A docstring's numpydoc sections, up to its closing quotes.
SECTIONS = re.compile(r'\n\n +Parameters\n +-+\n.*?(?=""")', re.DOTALL)


def refreshed(cells: list[Any]) -> list[Any]:
    """The page is all Markdown."""
    text = "\n\n".join(cell.source for cell in cells) + "\n"
    text = COPY.sub(lambda copy: copy[1] + listing(ROOT / copy[2]), text)
    return sectioned([nbformat.v4.new_markdown_cell(text.strip(), id=cells[0].id)])


def listing(module: Path) -> str:
    """The module's opening lines, and then each function under its own heading."""
    source = module.read_text(encoding="utf-8")
    text = fenced(source.partition("\ndef ")[0].strip())
    for node in ast.parse(source).body:
        if isinstance(node, ast.FunctionDef):
            text += f"\n### `{node.name}`\n" + fenced(
                abridged(ast.get_source_segment(source, node) or "")
            )
    return text


def abridged(function: str) -> str:
    """Drop the docstring's numpydoc sections, which would bury the few lines of the algorithm."""
    before, after = SECTIONS.split(function)
    summary = before.partition('"""')[2]
    return before + ("\n    " if "\n" in summary else "") + after


def fenced(code: str) -> str:
    return f"\n```python\n{code}\n```\n"


if __name__ == "__main__":
    notebook = nbformat.read(PAGE, as_version=4)
    notebook.cells = refreshed(notebook.cells)
    nbformat.write(notebook, PAGE)
