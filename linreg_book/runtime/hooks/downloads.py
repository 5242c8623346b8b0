"""The files that a browser fetches to run Python, each named after its contents."""

import gzip
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZipFile, ZipInfo

from ...hooks.sources import SITE, behind_the_cells

GATHERED = Path(".runtime/site")  # beside _config.yml, filled by `make runtime`


def archive(files: dict[str, bytes]) -> bytes:
    """A zip with no dates, so it repeats exactly. Compressing is left to `packed`."""
    buffer = BytesIO()
    with ZipFile(buffer, "w") as zipped:
        for name, content in sorted(files.items()):
            zipped.writestr(ZipInfo(name), content)
    return buffer.getvalue()


def packed(content: bytes) -> bytes:
    """Compressed here, so the size we state holds on any host, and a damaged copy fails its CRC."""
    return gzip.compress(content, mtime=0)


def publish(gathered: Path, folder: Path) -> dict[str, Any]:
    """Fill `folder`, and return the list of it that the page's script reads."""
    sources = {name: path.read_bytes() for name, path in behind_the_cells().items()}
    contents = {path.stem: path.read_bytes() for path in sorted(gathered.glob("*.gz"))}
    contents["linreg_lab.zip"] = packed(archive(sources))
    contents["worker.js"] = packed((SITE.parent / "runtime/worker.js").read_bytes())

    def write(name: str, content: bytes, suffix: str) -> str:
        address = f"{name}.{sha256(content).hexdigest()[:12]}{suffix}"
        (folder / address).write_bytes(content)
        return address

    folder.mkdir(parents=True)
    (folder / "licences.txt").write_bytes((gathered / "licences.txt").read_bytes())
    return {
        "editor": write("editor", (gathered / "editor.js").read_bytes(), ".js"),
        "parser": write("papaparse", (gathered / "papaparse.js").read_bytes(), ".js"),
        # Not .gz, which some hosts would tell the browser to unpack on the way.
        "files": [
            {"name": name, "address": write(name, content, ".bin"), "size": len(content)}
            for name, content in contents.items()
        ],
    }
