"""Add the template chapter as docs/contributing.md says, preview it, and use it."""

import shutil
import subprocess
import sys
from zipfile import ZipFile

import nbformat
import numpy as np

from tools.servers import ROOT, served_site

from .boxes import Cell

COPIED = ("_config.yml", "pyproject.toml", "LICENSE", "tests/nbval.cfg", "book/ruff.toml")
OTHERS = ("intro", "05-normal-equation", "reference/review")


def small_book(folder):
    """The template, and stand-ins for the pages that it links to, which fail if they are run."""
    for name in ("book/reference", "tests", "drafts"):
        (folder / name).mkdir(parents=True)
    for name in COPIED:
        shutil.copy(ROOT / name, folder / name)
    shutil.copytree(ROOT / "tools", folder / "tools")
    (folder / ".runtime").symlink_to(ROOT / ".runtime")
    cells = [nbformat.v4.new_markdown_cell("# Other"), nbformat.v4.new_code_cell("1 / 0")]
    notebook = nbformat.from_dict(nbformat.read(ROOT / "book/intro.ipynb", 4) | {"cells": cells})
    for name in OTHERS:
        nbformat.write(notebook, folder / f"book/{name}.ipynb")
    chapters = "".join(f"- file: book/{name}\n" for name in (*OTHERS[1:], "origin"))
    (folder / "_toc.yml").write_text(f"format: jb-book\nroot: book/intro\nchapters:\n{chapters}")
    shutil.copy(ROOT / "docs/template/chapter.md", folder / "drafts/origin.md")
    shutil.copy(ROOT / "docs/template/springs.csv", folder / "book")
    nbformat.write(notebook, folder / "book/solutions.ipynb")
    (folder / "book/grades.csv").write_text("not for publishing")


def test_the_template_previews_alone_and_its_file_goes_wherever_it_does(visit, tmp_path):
    small_book(tmp_path)
    subprocess.run([sys.executable, "-m", "tools.preview", "origin"], cwd=tmp_path, check=True)
    site = tmp_path / "_build/preview/html"
    mass, stretch = np.genfromtxt(tmp_path / "book/springs.csv", delimiter=",")[1:].T
    (slope,), *_ = np.linalg.lstsq(mass[:, None], stretch)

    with served_site(site) as address:
        page = visit(f"{address}/")
        page.wait_for_url("**/origin.html")
        page.locator("[data-figure=loss][data-drawn]").wait_for()
        reading, fitting = Cell(page, "springs.csv"), Cell(page, "intercept=False")
        reading.gets("open('springs.csv', 'w').close()", "ran")
        reading.gets("mass, stretch = np.genfromtxt('springs.csv', delimiter=',')[1:].T", "ran")
        fitting.gets("print(round(mass @ stretch / (mass @ mass), 3))", "ran")
        assert f"{slope:.3f}" in fitting.output.inner_text()
        fitting.gets("open('grades.csv')", "failed")

    held = ZipFile(site / "linear-regression-lab.zip").namelist()
    assert [name for name in held if "/book/" in name and name.endswith(".csv")] == [
        "linear-regression-lab/book/springs.csv"
    ]
    assert not [name for name in held if "solutions.ipynb" in name]
    _, files, *_ = nbformat.read(site / "_sources/book/origin.ipynb", 4).cells
    (tmp_path / "empty").mkdir()
    subprocess.run([sys.executable, "-c", files.source], cwd=tmp_path / "empty", check=True)
    (unpacked,) = (tmp_path / "empty").iterdir()
    assert unpacked.read_bytes() == (tmp_path / "book/springs.csv").read_bytes()
