import os
import subprocess
import sys

import pytest

from linreg_book.hooks.chapter_files import WATCHER, files_left_behind, inputs_beside, opened_files

LYING_ABOUT = (
    "a.csv",
    "data/a.csv",
    "data/价格.csv",
    "out.csv",
    "lib/helpers.py",
    "../up.csv",
    ".env",
)
START = WATCHER.read_text(encoding="utf-8") + "from pathlib import Path\n"


@pytest.mark.parametrize(
    ("code", "shipped", "warning"),
    [
        ('open("./a.csv")', ["a.csv"], ""),
        ('(Path("data") / "a.csv").read_text()', ["data/a.csv"], ""),
        ('[open(p) for p in Path().glob("data/*")]', ["data/a.csv", "data/价格.csv"], ""),
        ("from lib import helpers", ["lib/helpers.py"], ""),
        ('open("out.csv", "w").close(); open("out.csv")', [], ""),
        ('open(".env")', [], ""),
        ('print("w * 0.5", "x" * 5000)  # or open("a.csv")', [], ""),
        ('open(Path("..") / "up.csv")', [], "up.csv into the notebook's folder"),
        ('Path("a.csv").stat()', [], 'Add open("a.csv").close()'),
    ],
)
def test_only_a_file_that_is_read_ships_and_a_missed_one_is_reported(
    tmp_path, code, shipped, warning
):
    book, log = tmp_path / "book", tmp_path / "log"
    for name in LYING_ABOUT:
        (book / name).parent.mkdir(parents=True, exist_ok=True)
        (book / name).touch()
    settings = os.environ | {"LINREG_FILE_LOG": str(log), "PYTHONDONTWRITEBYTECODE": ""}
    for _ in range(2):  # The second run finds a module compiled, and does not open its source.
        log.write_text("")
        subprocess.run([sys.executable, "-c", START + code], cwd=book, env=settings, check=True)
        assert inputs_beside(book, opened_files(log)) == shipped
        cures = files_left_behind(book, opened_files(log), code)
        assert len(cures) == bool(warning) and warning in "".join(cures)
