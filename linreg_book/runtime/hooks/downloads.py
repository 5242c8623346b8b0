"""The files that a browser fetches to run Python, each named after its contents."""

import gzip
import shutil
import subprocess
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZipFile, ZipInfo

from ...hooks.sources import cell_sources

WORKER = Path(__file__).parents[1] / "worker.js"
PRECOMPILE = Path(__file__).with_name("precompile.mjs")


def archive(files: dict[str, bytes]) -> bytes:
    """Zip the files without dates, so that the result repeats exactly. `packed` compresses it."""
    buffer = BytesIO()
    with ZipFile(buffer, "w") as zipped:
        for name, content in sorted(files.items()):
            zipped.writestr(ZipInfo(name), content)
    return buffer.getvalue()


def packed(content: bytes) -> bytes:
    """Gzip a file, so that its stated size holds on any host and a damaged copy fails its CRC."""
    return gzip.compress(content, mtime=0)


def _precompiled(book: bytes, gathered: Path, cache: Path) -> bytes:
    """Add each module's bytecode to the zip. Only the page's own Python can make it, under Node."""
    if not ((gathered / "pyodide").exists() and shutil.which("node")):
        return book
    version = sha256(book + (gathered / "pyodide/pyodide-lock.json").read_bytes()).hexdigest()
    kept = cache / f"{version}.zip"
    if not kept.exists():
        command = ["node", str(PRECOMPILE), str(gathered / "pyodide")]
        compiled = subprocess.check_output(command, input=book)
        shutil.rmtree(cache, ignore_errors=True)
        cache.mkdir(parents=True)
        kept.write_bytes(compiled)
    return kept.read_bytes()


def _write(folder: Path, name: str, content: bytes, suffix: str) -> str:
    address = f"{name}.{sha256(content).hexdigest()[:12]}{suffix}"
    (folder / address).write_bytes(content)
    return address


def publish_file(folder: Path, name: str, content: bytes) -> dict[str, Any]:
    """Write one packed file into `folder`, and return its entry in the manifest."""
    # Not .gz, which some hosts would tell the browser to unpack on the way.
    return {"name": name, "address": _write(folder, name, content, ".bin"), "size": len(content)}


def publish(gathered: Path, folder: Path, cache: Path) -> dict[str, Any]:
    """Write the runtime into `folder`, and return the manifest that start.js reads."""
    sources = {name: path.read_bytes() for name, path in cell_sources().items()}
    contents = {path.stem: path.read_bytes() for path in sorted(gathered.glob("*.gz"))}
    contents["linreg_lab.zip"] = packed(_precompiled(archive(sources), gathered, cache))
    contents["worker.js"] = packed(WORKER.read_bytes())
    folder.mkdir(parents=True)
    return {
        "editor": _write(folder, "editor", (gathered / "editor.js").read_bytes(), ".js"),
        "files": [publish_file(folder, name, content) for name, content in contents.items()],
    }
