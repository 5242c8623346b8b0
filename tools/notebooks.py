"""Run the book's notebooks and store them in one tidy form: `make notebooks`.

Each notebook has a Markdown twin in drafts/, which git ignores. Edit either one, and the other
follows. Name some notebooks (``python -m tools.notebooks 03 intro``) to do only those.
"""

import re
import subprocess
import sys
from pathlib import Path
from typing import Any

import jupytext
import nbformat
from nbclient import NotebookClient
from nbval.plugin import get_sanitize_patterns

ROOT = Path(__file__).parent.parent
BOOK, DRAFTS = ROOT / "book", ROOT / "drafts"
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
NOT_STORED = ("application/vnd.jupyter.widget-view+json", "image/png")


def refresh(name: Path) -> None:
    stored, draft = BOOK / name.with_suffix(".ipynb"), DRAFTS / name.with_suffix(".md")
    notebook = edited_version(stored, draft)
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
    if not draft.exists():
        return jupytext.read(stored)
    record, text = draft.with_suffix(".agreed"), draft.read_text(encoding="utf-8")
    agreed = record.read_text(encoding="utf-8") if record.exists() else None
    if stored.exists() and text == agreed:
        return jupytext.read(stored)
    if stored.exists() and as_draft(stored) not in (agreed, text):
        sys.exit(f"Both {stored} and {draft} have changed. Delete the one that should give way.")
    return jupytext.reads(text, fmt="md:myst")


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
    for number, cell in enumerate(notebook.cells):
        cell.id, cell.metadata = f"cell-{number}", tags_of(cell)
        if "hide-input" in cell.metadata.get("tags", []):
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
