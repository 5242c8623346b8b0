"""A cold build of the site against the rebuild after editing one chapter, in a scratch copy."""

import re
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from linreg_book.hooks.sources import GATHERED
from tools.servers import ROOT


def timed_build(folder: Path) -> tuple[float, int]:
    """Seconds taken, and notebooks executed."""
    start = time.perf_counter()
    command = [Path(sys.executable).with_name("jupyter-book"), "build", folder, "-W"]
    output = subprocess.check_output(list(map(str, command)), encoding="utf-8")
    return time.perf_counter() - start, len(re.findall("Executed notebook", output))


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for part in ("book", "linreg_lab", "linreg_book", GATHERED):
            shutil.copytree(ROOT / part, folder / part)
        for name in ("_config.yml", "_toc.yml", "pyproject.toml", "LICENSE"):
            shutil.copy(ROOT / name, folder)
        cold, every = timed_build(folder)
        chapter = folder / "book" / "03-learning-rate.ipynb"
        chapter.write_bytes(
            chapter.read_bytes().replace(b"# Learning rate", b"# The learning rate")
        )
        warm, some = timed_build(folder)
    print(f"cold build: {cold:.0f} s, {every} notebooks executed")
    print(f"after editing one chapter: {warm / cold:.2f} of that ({warm:.0f} s), {some} executed")
