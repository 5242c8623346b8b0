"""Run the book's notebooks and store them in one tidy form: `make notebooks`.

Each notebook has a Markdown twin in drafts/, which git ignores. Edit either; the newer wins.
Name some notebooks (``python -m tools.notebooks 03 intro``) to do only those.
"""

import os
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
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
NOT_STORED = ("application/vnd.jupyter.widget-view+json", "image/png")


def refresh(name: Path) -> None:
    stored, draft = BOOK / name.with_suffix(".ipynb"), DRAFTS / name.with_suffix(".md")
    newest = max(filter(Path.exists, (stored, draft)), key=lambda path: path.stat().st_mtime_ns)
    notebook = jupytext.read(newest, fmt="md:myst" if newest == draft else "ipynb")
    notebook.metadata = nbformat.from_dict({"kernelspec": KERNEL})
    where = {"metadata": {"path": stored.parent}}
    NotebookClient(
        notebook,
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        resources=where,
    ).execute()
    nbformat.write(tidied(notebook), stored)
    for fix in (["check", "--select", "I", "--fix"], ["format"]):
        subprocess.run([sys.executable, "-m", "ruff", *fix, "--quiet", stored], check=True)

    draft.parent.mkdir(parents=True, exist_ok=True)
    jupytext.write(jupytext.read(stored), draft, fmt="md:myst")
    os.utime(draft, ns=(stored.stat().st_atime_ns, stored.stat().st_mtime_ns))


def tidied(notebook: Any) -> Any:
    """Keep what nbval compares and nothing that changes from run to run."""
    patterns = get_sanitize_patterns((ROOT / "tests" / "nbval.cfg").read_text(encoding="utf-8"))
    notebook.metadata = {
        "kernelspec": KERNEL,
        "language_info": {"name": "python", "pygments_lexer": "ipython3"},
    }
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        tags = cell.metadata.get("tags", [])
        cell.metadata = {"tags": tags} if tags else {}
        if "hide-input" in tags:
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
    names = sorted(
        {path.with_suffix("") for path in found if ".ipynb_checkpoints" not in path.parts}
    )
    chosen = [name for name in names if name.name.startswith(tuple(wanted) or "")]
    if not chosen:
        sys.exit(f"No notebook's name starts with {' or '.join(wanted)}. Look in book/.")
    for name in chosen:
        print(f"Running {name}", flush=True)
        refresh(name)


if __name__ == "__main__":
    main(sys.argv[1:])
