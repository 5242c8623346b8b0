from types import SimpleNamespace
from unittest.mock import patch

import nbformat
import pytest

from linreg_book.hooks.chapter_files import chapter_files, note_chapter_files

LYING_ABOUT = (
    "a.csv",
    "data/a.csv",
    "grades.csv",
    "helpers.py",
    "year1.csv",
    ".secret",
    "../up.csv",
)


@pytest.mark.parametrize(
    ("code", "shipped", "warning"),
    [
        ('read("a.csv")', ["a.csv"], ""),
        ('%time read(1)\nread("./data/a.csv")', ["data/a.csv"], ""),
        ('read(Path("data") / "a.csv")', ["a.csv", "data/a.csv"], ""),
        ("from helpers import read", ["helpers.py"], ""),
        ('read(x)  # or read("grades.csv")', [], ""),
        ('read(".secret"), print(f"{a}.{b}", f"{a}", "w * 0.5", "/" * 5000)', [], ""),
        ('read(f"year{k}.csv")', [], "Name each file that matches year*.csv in full"),
        ('glob("*.csv")', [], "Name each file that matches *.csv in full"),
        ('read("../up.csv")', [], "Move ../up.csv into the notebook's folder"),
    ],
)
def test_only_a_named_file_ships_and_one_that_cannot_is_reported(tmp_path, code, shipped, warning):
    (tmp_path / "book/data").mkdir(parents=True)
    for name in LYING_ABOUT:
        (tmp_path / "book" / name).touch()
    notebook = tmp_path / "book/chapter.ipynb"
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)]), notebook)
    assert list(chapter_files(notebook)) == shipped

    needed = []
    env = SimpleNamespace(doc2path=lambda page: notebook, note_dependency=needed.append)
    with patch("linreg_book.hooks.chapter_files.logging.getLogger") as logger:
        note_chapter_files(SimpleNamespace(env=env), "chapter", [""])
    assert needed == [str(tmp_path / "book" / name) for name in shipped]
    warnings = [call.args[0] for call in logger().warning.call_args_list]
    assert len(warnings) == bool(warning) and warning in "".join(warnings)
