"""Run the book's notebooks and store them in one tidy form: `make notebooks`.

Each notebook has a Markdown twin in drafts/, which git ignores. Edit either one, and the other
follows. Name some notebooks (``python -m tools.notebooks 03 intro``) to do only those.
"""

import re
import subprocess
import sys
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

import jupytext
import nbformat
from nbclient import NotebookClient
from nbval.plugin import get_sanitize_patterns

from .sections import sectioned

ROOT = Path(__file__).parent.parent
BOOK, DRAFTS = ROOT / "book", ROOT / "drafts"
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
NOT_STORED = ("application/vnd.jupyter.widget-view+json", "image/png")
ALIKE = 0.5  # the share of its words that an edited cell must keep to be known again


def refresh(name: Path) -> None:
    stored, draft = BOOK / name.with_suffix(".ipynb"), DRAFTS / name.with_suffix(".md")
    notebook = nbformat.v4.upgrade(edited_version(stored, draft))  # older formats have no ids
    notebook.metadata = nbformat.from_dict(METADATA)
    NotebookClient(
        notebook,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources={"metadata": {"path": stored.parent}},
    ).execute()
    nbformat.write(tidied(notebook), stored)
    for fix in (["check", "--select", "I", "--fix"], ["format"]):
        subprocess.run([sys.executable, "-m", "ruff", *fix, "--quiet", stored], check=True)

    draft.parent.mkdir(parents=True, exist_ok=True)
    for copy in (draft, draft.with_suffix(".agreed")):
        copy.write_text(as_draft(stored), encoding="utf-8")


def edited_version(stored: Path, draft: Path) -> Any:
    """Whichever of the twins has changed since they last agreed."""
    if not (draft.exists() or stored.exists()):
        sys.exit(f"There is no {stored.name} yet. Write it as {draft}.")
    if not draft.exists():
        return jupytext.read(stored)
    record, text = draft.with_suffix(".agreed"), draft.read_text(encoding="utf-8")
    agreed = record.read_text(encoding="utf-8") if record.exists() else None
    if stored.exists() and text == agreed:
        return jupytext.read(stored)
    if stored.exists() and as_draft(stored) not in (agreed, text):
        sys.exit(f"Both {stored} and {draft} have changed. Delete the one that should give way.")
    notebook = jupytext.reads(text, fmt="md:myst")
    if stored.exists():
        inherit_ids(notebook.cells, jupytext.read(stored).cells)
    return notebook


def inherit_ids(cells: list[Any], earlier: list[Any]) -> None:
    """Markdown holds no ids, so give each cell that of the earlier cell it came from, if any."""
    old, new = ([(c.cell_type, tuple(c.source.split())) for c in cs] for cs in (earlier, cells))
    sources: dict[int, int] = {}
    in_place = set()
    for change, i, i_end, j, j_end in SequenceMatcher(None, old, new, False).get_opcodes():
        if change == "equal":
            sources.update(zip(range(j, j_end), range(i, i_end), strict=True))
        elif i_end - i == j_end - j == 1:
            in_place.add((i, j))

    # The rest were moved, edited or rewritten where they stood. The closest pairs choose first.
    pairs = [
        (SequenceMatcher(None, old[i][1], new[j][1], False).ratio(), i, j)
        for i in set(range(len(old))) - set(sources.values())
        for j in set(range(len(new))) - set(sources)
        if old[i][0] == new[j][0]
    ]
    for likeness, i, j in sorted(pairs, reverse=True):
        if (likeness >= ALIKE or (i, j) in in_place) and i not in sources.values():
            sources.setdefault(j, i)
    for j, i in sources.items():
        cells[j].id = earlier[i].id


def as_draft(stored: Path) -> str:
    notebook = jupytext.read(stored)
    notebook.metadata = nbformat.from_dict({"kernelspec": METADATA["kernelspec"]})
    for cell in notebook.cells:
        cell.metadata = nbformat.from_dict(tags_of(cell))
    return jupytext.writes(notebook, fmt="md:myst")


def tags_of(cell: Any) -> dict[str, Any]:
    return {"tags": cell.metadata["tags"]} if cell.metadata.get("tags") else {}


def tidied(notebook: Any) -> Any:
    """Keep what nbval compares and nothing that changes from run to run."""
    patterns = get_sanitize_patterns((ROOT / "tests" / "nbval.cfg").read_text(encoding="utf-8"))
    notebook.metadata = METADATA
    notebook.cells = sectioned(notebook.cells)
    for cell in notebook.cells:
        cell.metadata = tags_of(cell)
        if {"hide-input", "remove-input"} & set(cell.metadata.get("tags", [])):
            cell.metadata["jupyter"] = {"source_hidden": True}  # folded in JupyterLab too
        for output in cell.get("outputs", []):
            views = output.get("data", {})
            for kind in NOT_STORED:
                views.pop(kind, None)
            for pattern, replacement in patterns if "text/html" in views else []:
                views["text/html"] = re.sub(pattern, replacement, views["text/html"])
    return notebook


def main(wanted: list[str]) -> None:
    found = [path.relative_to(BOOK) for path in BOOK.rglob("*.ipynb")]
    found += [path.relative_to(DRAFTS) for path in DRAFTS.rglob("*.md")]
    names = {path.with_suffix("") for path in found if ".ipynb_checkpoints" not in path.parts}
    chosen = sorted(name for name in names if name.name.startswith(tuple(wanted) or ""))
    if not chosen:
        sys.exit(f"No notebook's name starts with {' or '.join(wanted)}. Look in book/.")
    for name in chosen:
        print(f"Running {name}", flush=True)
        refresh(name)


if __name__ == "__main__":
    main(sys.argv[1:])
