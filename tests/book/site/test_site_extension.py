import gzip
import json
import os
import re
import shutil
import subprocess
import sys
from zipfile import ZipFile

import nbformat
import pytest
from bs4 import BeautifulSoup
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError
from sphinx.util.docutils import docutils_namespace

from linreg_book.hooks.sources import GATHERED
from linreg_book.site.repository import colab_url, published_address, repository_url
from tools.servers import ROOT

TASKS = {"a": "cost", "b": "gradient"}
LINK = "[as here](a.ipynb#cell-id=why-not)"
OFFER = "![dot](dot.svg)\n\n<!-- without Node: No Run. -->\n\nPress Run."
QUIZ = ":::{admonition} Quiz\n:class: ll-quiz\nOn the site.\n:::"
QUESTION = 'exercises.question("q", {0!r}, right=("y", ""), wrong=[("n", "")], passage={0!r})'


@pytest.mark.parametrize(
    "remote",
    [
        "git@github.com:owner/the.book.git",
        "https://github.com/owner/the.book",
        "https://user:secret@github.com/owner/the.book.git",
    ],
)
def test_the_address_comes_from_the_setting_then_ci_then_a_remote(tmp_path, monkeypatch, remote):
    monkeypatch.delenv("GITHUB_REPOSITORY", raising=False)
    monkeypatch.delenv("GITHUB_SERVER_URL", raising=False)
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    subprocess.run(["git", "remote", "add", "backup", "/some/folder"], cwd=tmp_path, check=True)
    assert repository_url("", tmp_path) == ""
    subprocess.run(["git", "remote", "add", "origin", remote], cwd=tmp_path, check=True)
    assert repository_url("", tmp_path) == "https://github.com/owner/the.book"
    monkeypatch.setenv("GITHUB_REPOSITORY", "ci/book")
    assert repository_url("", tmp_path) == "https://github.com/ci/book"
    assert repository_url("https://gitlab.com/a/b.git", tmp_path) == "https://gitlab.com/a/b"


def test_only_a_repository_on_github_opens_in_colab():
    assert colab_url("https://gitlab.com/a/b", "book/c") == colab_url("", "book/c") == ""


def test_the_published_address_comes_from_the_setting_then_ci(monkeypatch):
    monkeypatch.delenv("GITHUB_REPOSITORY", raising=False)
    assert published_address("") == ""
    monkeypatch.setenv("GITHUB_REPOSITORY", "Owner/Book")
    assert published_address("") == "https://owner.github.io/Book/"
    assert published_address("https://example.org/book") == "https://example.org/book/"
    monkeypatch.setenv("GITHUB_REPOSITORY", "Owner/owner.github.io")
    assert published_address("") == "https://owner.github.io/"


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_a_chinese_path_is_read_in_a_locale_that_is_not_utf8(tmp_path, encoding):
    folder = tmp_path / "线性回归"
    subprocess.run(["git", "init", "-q", folder], check=True)
    remotes = (
        '[remote "backup"]\nurl = /课程/线性回归\n[remote "origin"]\nurl = git@github.com:a/b\n'
    )
    with (folder / ".git/config").open("a", encoding=encoding) as config:
        config.write(remotes)
    code = "from linreg_book.site.repository import *; print(repository_url('', Path.cwd()))"
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "GITHUB_REPOSITORY": ""}
    printed = subprocess.check_output(
        [sys.executable, "-c", code], cwd=folder, env=os.environ | ascii_only
    )
    assert printed.strip() == b"https://github.com/a/b"


def test_a_link_to_another_pages_figure_stops_the_build_once_the_figure_is_gone(tmp_path):
    link = "#figure/v1/map?rows=2"
    (tmp_path / "conf.py").write_text(
        "from linreg_book.figures.hooks.phrases import setup_phrases as setup\n"
        "extensions = ['myst_parser']"
    )
    (tmp_path / "index.md").write_text(f"# A\n[two rows](b.md{link})\n```{{toctree}}\nb\n```")

    def build(figure):
        (tmp_path / "b.md").write_text(f'# B\n<div data-figure="{figure}"></div>')
        with docutils_namespace():
            Sphinx(
                tmp_path, tmp_path, tmp_path / "out", tmp_path / "trees", "html", status=None
            ).build()

    build("map")
    assert f'href="b.html{link}">two rows<' in (tmp_path / "out/index.html").read_text("utf-8")
    with pytest.raises(ExtensionError, match=r"index has a link .* no such figure"):
        build("loss")


def test_a_rebuild_runs_only_what_changed_and_is_never_stale(tmp_path):
    """A two-page book, with the real configuration and a copy of the package."""
    for package in ("linreg_lab", "linreg_book"):
        shutil.copytree(ROOT / package, tmp_path / package)
    for name in ("_config.yml", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "_toc.yml").write_text("format: jb-book\nroot: book/a\nchapters:\n- file: book/b\n")
    (tmp_path / "book").mkdir()
    (tmp_path / "book/dot.svg").write_text("<svg/>")
    log, page = tmp_path / "book" / ".log", tmp_path / "_build/html/book/b.html"
    printed = []

    def write(name, title):
        code = (
            f"import linreg_lab\nopen('.log', 'a').write('{name}')\nlinreg_lab.ols([1, 2], [1, 2])"
        )
        cells = [
            nbformat.v4.new_markdown_cell(f"# {title}\n$w < 1$, {LINK}\n## Why not?\n{OFFER}"),
            nbformat.v4.new_code_cell(code),
        ]
        exercise = f'def cost(X, y, w):\n    "<{name}>"\n\n\nexercises.check("{TASKS[name]}", cost)'
        cells += map(nbformat.v4.new_code_cell, ["from linreg_book import exercises", exercise])
        if name == "a":
            cells.append(nbformat.v4.new_markdown_cell(QUIZ))
        else:
            cells.append(nbformat.v4.new_code_cell(QUESTION.format(title)))
        notebook = nbformat.read(ROOT / "book/intro.ipynb", 4) | {"cells": cells}
        nbformat.write(nbformat.from_dict(notebook), tmp_path / "book" / f"{name}.ipynb")

    def notebooks_run(repository=""):
        log.write_text("")
        settings = {"PYTHONPATH": str(tmp_path), "GITHUB_REPOSITORY": repository}
        command = [sys.executable, "-c", "from jupyter_book.cli.main import main; main()"]
        printed[:] = subprocess.check_output(
            [*command, "build", ".", "-W"], cwd=tmp_path, env=os.environ | settings
        ).splitlines()
        return log.read_text()

    def exercise(name):
        html = page.with_stem(name).read_text(encoding="utf-8")
        assert "Not attempted" not in html
        return BeautifulSoup(html, "html.parser").select_one(f"[data-exercise={TASKS[name]}]")

    def served_solver():
        runtime = exercise("a").find_next(attrs={"data-runtime": True})
        files = json.loads(runtime["data-runtime"])["files"]
        folder = page.parent / runtime["data-folder"]
        assert {path.name for path in folder.glob("*.bin")} == {file["address"] for file in files}
        (address,) = (file["address"] for file in files if file["name"] == "linreg_lab.zip")
        with gzip.open(folder / address) as packed:
            return address, ZipFile(packed).read("linreg_lab/solvers/least_squares.py")

    write("a", "A")
    write("b", "B")
    assert notebooks_run("owner/book") == "ab"
    assert "mybinder.org/v2/gh/owner/book/main?urlpath=lab/tree/book/b.ipynb" in page.read_text()
    assert "github.com/owner/book/blob/main/book/b.ipynb" in page.read_text()
    assert 'href="a.html#why-not"' in page.read_text()
    assert "google.com/github/owner/book/blob/colab-notebooks/book/b.ipynb" in page.read_text()
    assert "github.com/owner/book/issues/new?title=Error+in%3A+B&amp;" in page.read_text()
    published = "https://owner.github.io/book/"
    assert f'rel="canonical" href="{published}book/b.html"' in page.read_text()

    # With no runtime, one line says so, and the exercise shows its code and offers its notebook.
    assert sum(b"Python for the browser is missing" in line for line in printed) == 1
    assert not exercise("a").textarea and '"<a>"' in exercise("a").pre.text
    offered = page.parent / exercise("a").select_one("a[download]")["href"]
    install, text, *_ = nbformat.read(offered, 4).cells
    assert f" {published}linear-regression-lab.zip\n" in install.source
    assert "![dot](data:image/svg+xml;base64,PHN2Zy8+)" in text.source
    assert "No Run." in page.read_text() and "Press Run." not in page.read_text()
    assert "Press Run." not in (page.parent.parent / "search.html").read_text("utf-8")
    assert "MathJax Consortium" in (page.parent.parent / "licences.txt").read_text("utf-8")
    assert f"[as here]({published}book/a.html#why-not)" in text.source
    assert "Whole book, PDF" not in page.read_text()
    (page.parent.parent / "linear-regression-lab.pdf").touch()

    assert "mathjax/startup.js" in page.read_text() and r"\(w &lt; 1\)" in page.read_text()
    assert (page.parent.parent / "_static/mathjax/output/chtml.js").exists()

    # Once it is there, even a page that is not run again gets its editor.
    (tmp_path / GATHERED).mkdir(parents=True)
    for name in ("editor.js", "openpyxl.zip", "licences.txt"):
        (tmp_path / GATHERED / name).write_text(name)
    shutil.copytree(ROOT / "node_modules/katex/dist", tmp_path / GATHERED / "katex")
    write("b", "B, edited")
    assert notebooks_run() == "b"
    assert not any(b"Python for the browser is missing" in line for line in printed)
    install, text, *_ = nbformat.read(offered, 4).cells
    assert "Press Run." in page.read_text() and "No Run." not in page.read_text()
    assert not re.search("Colab|Report an error", page.read_text())
    assert "path/to/linear-regression-lab.zip" in install.source and "$, as here\n" in text.source
    typeset = page.with_stem("a").read_text(encoding="utf-8")
    assert 'href="../linear-regression-lab.pdf"' in typeset
    assert "<mi>w</mi><mo>&lt;</mo><mn>1</mn>" in typeset and "mathjax/" not in typeset
    assert exercise("a").textarea.text.strip() == 'def cost(X, y, w):\n    "<a>"'
    quiz = BeautifulSoup(page.with_stem("a").read_text(encoding="utf-8"), "html.parser")
    (part,) = json.loads(quiz.select_one("[data-quiz]")["data-state"])
    assert part["chapters"][0]["questions"][0]["prompt"] == "B, edited"
    old_address, _ = served_solver()

    with (tmp_path / "linreg_book/site/typesetting/wrapping.py").open("a") as extension:
        extension.write("# edited")
    assert notebooks_run() == ""

    # A run that nbval has passed stands in for the build's own, until the code changes.
    write("a", "A, edited")
    shutil.copytree(ROOT / "tools", tmp_path / "tools")
    nbval = [sys.executable, "-m", "pytest", "-p", "tools.keep_outputs", "--nbval-lax"]
    subprocess.run([*nbval, "--nbval-current-env", "book/a.ipynb"], cwd=tmp_path, check=True)
    assert notebooks_run() == ""
    assert "A, edited" in page.with_stem("a").read_text()
    assert "<strong>Least squares" in page.with_stem("a").read_text()

    solver = tmp_path / "linreg_lab/solvers/least_squares.py"
    solver.write_text(solver.read_text().replace('"Least squares"', '"Changed solver"'))
    assert notebooks_run() == "ab"
    assert "Changed solver" in page.read_text()
    address, source = served_solver()
    assert address != old_address and b"Changed solver" in source
