"""What the built site offers for download: each notebook, and the whole book's source."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from zipfile import ZipFile

import nbformat
import pytest
from packaging.requirements import Requirement

from linreg_book.site.repository import repository_url
from tools.servers import ROOT, SITE

from .found import CHAPTERS, PAGES

NOTEBOOKS = [page for page in PAGES if (ROOT / page).with_suffix(".ipynb").exists()]
PROVIDERS = packages_distributions()


def offered(page, button):
    html = (SITE / page).read_text(encoding="utf-8")
    link = re.search(rf'href="([^"]*)" data-offer="{button}"', html)[1]
    return (SITE / page).parent / link


def of_kind(notebook, kind):
    return [cell.source for cell in notebook.cells if cell.cell_type == kind]


@pytest.mark.parametrize("page", NOTEBOOKS)
def test_a_downloaded_notebook_is_the_chapter_in_plain_markdown(page):
    download = nbformat.read(offered(page, "source"), 4)
    chapter = nbformat.read((ROOT / page).with_suffix(".ipynb"), 4)
    nbformat.validate(download)
    assert 'if lacks("linreg-lab", ' in download.cells[0].source

    text, source = ("\n".join(of_kind(one, "markdown")) for one in (download, chapter))
    assert not re.search(r"^:::|^:\w+:|^\(.*\)=$|\]\((?!https?://)\S*(#|\.ipynb|\.md)", text, re.M)
    assert text.count("<details>\n<summary>") == len(re.findall(r"{(solution|dropdown)}", source))
    on_the_site = re.findall(r"Solution to (Exercise [\d.]+)", (SITE / page).read_text("utf-8"))
    assert re.findall(r"^### (Exercise [\d.]+):", text, re.M) == on_the_site
    prose = re.sub(r"^:.*|^\(.*\)=$|\]\(\S*\)", "", source, flags=re.M)
    assert set(re.findall(r"[a-z]{5,}", prose)) <= set(re.findall(r"[a-z]{5,}", text))


@pytest.mark.parametrize("page", NOTEBOOKS)
def test_a_download_installs_each_library_that_it_imports(page):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    install, *_ = nbformat.read(offered(page, "source"), 4).cells
    installed = {Requirement(one).name for one in project["dependencies"]}
    installed |= set(re.findall(r"%pip install --quiet --upgrade (\S+)", install.source))
    code = "\n".join(of_kind(nbformat.read((ROOT / page).with_suffix(".ipynb"), 4), "code"))
    imported = set(re.findall(r"^ *(?:from|import) (\w+)", code, re.M))
    beside = {path.stem for path in (ROOT / page).parent.iterdir()}
    for module in imported - {*sys.stdlib_module_names, "linreg_lab", "linreg_book", *beside}:
        assert installed & set(PROVIDERS[module]), module


def statements(code):
    """What the code does, apart from a remark in front, and however it is laid out."""
    for statement in ast.parse(code).body:
        match getattr(statement, "value", None):
            case ast.Call(func=ast.Name(id="exec"), args=[inner]):
                yield from statements(inner.value)
            case ast.Constant() if isinstance(statement, ast.Expr):
                continue
            case _:
                yield ast.dump(statement)


@pytest.mark.parametrize("page", NOTEBOOKS)
def test_a_host_that_folds_no_cell_and_typesets_no_html_shows_no_answer_and_no_latex(page):
    cells = nbformat.read(offered(page, "source"), 4).cells
    download = [cell for cell in cells if cell.id not in ("install", "chapter-files")]
    chapter = nbformat.read((ROOT / page).with_suffix(".ipynb"), 4).cells
    for cell, original in zip(download, chapter, strict=True):
        if cell.cell_type == "markdown":
            continue
        if "remove-input" in cell.metadata.get("tags", []):
            assert list(statements(cell.source)) == list(statements(original.source))
            in_sight = "".join(line[:250] for line in cell.source.splitlines())
            assert not re.search(r"right=|derive\(|solution=", in_sight)
        else:
            assert cell.source.removeprefix("# @title\n") == original.source
        for output, stored in zip(cell.outputs, original.outputs, strict=True):
            if 'class="math"' in stored.get("data", {}).get("text/html", ""):
                assert output.data.keys() == {"text/plain", "text/markdown"}


def test_a_chapter_offers_binder_only_if_there_is_a_repository():
    setting = re.search(r'^  url: "?([^"\n]*)', (ROOT / "_config.yml").read_text(), re.MULTILINE)[1]
    launches = (SITE / CHAPTERS[0]).read_text(encoding="utf-8").count("mybinder.org/v2")
    assert launches == bool(repository_url(setting, ROOT))


def test_the_whole_book_downloads_with_all_that_it_needs():
    with ZipFile(offered(CHAPTERS[0], "book")) as zipped:
        held = {name.split("/", 1)[1]: zipped.read(name) for name in zipped.namelist()}
    for chapter in CHAPTERS:
        notebook = chapter.replace(".html", ".ipynb")
        for target in re.findall(r"\]\(([\w/-]+\.(?:ipynb|md))", held[notebook].decode()):
            assert f"book/{target}" in held
    caches = {"__pycache__", ".ruff_cache"}
    files = [path for name in ("linreg_lab", "linreg_book") for path in (ROOT / name).rglob("*.*")]
    package = [path for path in files if caches.isdisjoint(path.parts)]
    needed = {"LICENSE", "README.md", "Makefile", "pyproject.toml", "requirements.txt"}
    needed |= {
        "constraints.txt",
        "package-lock.json",
        "tests/nbval.cfg",
        "docs/template/chapter.md",
    }
    assert needed | {path.relative_to(ROOT).as_posix() for path in package} <= held.keys()
