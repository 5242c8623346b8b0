"""What every committed notebook must hold."""

import inspect
import re
from itertools import pairwise

import nbformat
import numpy as np
import pytest

from linreg_book import exercises
from linreg_book.cells.hooks import page_cells
from linreg_lab import textbook
from tools.servers import ROOT
from tools.textbook_page import abridged, refreshed

BOOK = ROOT / "book"
NOTEBOOKS = sorted(p for p in BOOK.rglob("*.ipynb") if ".ipynb_checkpoints" not in p.parts)
CHAPTERS = [path for path in NOTEBOOKS if path.name[0].isdigit()]
NEXT_PAGE = dict(pairwise([*(path.name for path in CHAPTERS), "reference/review.ipynb"]))


def cells(path):
    return nbformat.read(path, 4).cells


def code_exercises():
    """Each exercise's name, its untouched cell, and the solution published below it."""
    for path in CHAPTERS:
        for cell, below in pairwise(cells(path)):
            if name := re.search(r'exercises\.check\("(\w+)"', cell.source):
                solution = re.search(r"```python\n(.*?)```", below.source, re.DOTALL)[1]
                yield pytest.param(name[1], cell.source, solution, id=name[1])


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_notebooks_were_run_from_top_to_bottom(path):
    # Strict nbval has nothing to compare in a notebook that was never run, and passes it.
    code = [cell for cell in cells(path) if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert "NBVAL" not in path.read_text(encoding="utf-8").upper(), "no cell may opt out"
    longest = max((len(str(cell.outputs)) for cell in code), default=0)
    assert longest < 12_000, "images and figure data are not stored"


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_chapters_follow_the_pattern(path):
    text = "\n".join(cell.source for cell in cells(path))
    asked = re.findall(r":::\{exercise\}.*\n:label: (\S+)", text)
    assert len(asked) >= 4
    assert re.findall(r":::\{solution\} (\S+)\n:class: dropdown", text) == asked
    assert text.count("exercises.question(") >= 4
    # In JupyterLab, a double-click on a cell shows all of its source.
    for source in (cell.source.strip() for cell in cells(path) if ":::{solution}" in cell.source):
        assert re.fullmatch(r":::\{solution\}((?!:::).)*:::", source, re.DOTALL)
    for part in (
        "?*\n",
        "**Try it.**",
        "figures.",
        "## Summary",
        "Predict, then try",
        "On paper",
        "In code",
    ):
        assert part in text
    goals = r":::\{admonition\} About \d*[05] minutes\n:class: ll-goals\nYou will be able to "
    assert re.search(goals, cells(path)[0].source), "the opening has a goals box"
    summary = text.partition("## Summary\n")[2].partition("## Exercises\n")[0]
    bridge = summary.strip().split("\n\n")[-1]
    assert f"]({NEXT_PAGE[path.name]})" in bridge, "the summary ends by leading to the next page"
    for opening in re.findall(r"^#+ Going deeper.*\s+(.*)", text, re.MULTILINE):
        assert re.fullmatch(r"\*.*A first reading can skip to \[.*\*", opening)


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.stem)
def test_a_chapter_that_derives_something_has_an_exam_problem(path):
    lesson, _, problem = "\n".join(cell.source for cell in cells(path)).partition("## Exam problem")
    parts = re.findall(r"^\*\*\(\w\)\*\*", problem, re.MULTILINE)
    if "derive(" in lesson:
        assert 3 <= len(parts) == problem.count("hints=") == problem.count("solution=") <= 5
        assert problem.count("exercises.formula(") >= 2


@pytest.mark.parametrize("path", sorted(BOOK.glob("reference/paper-*.ipynb")), ids=list("abc"))
def test_a_mock_papers_marks_add_up(path):
    text = "\n".join(cell.source for cell in cells(path))
    offered = sum(map(int, re.findall(r"\[(\d) marks\]", text)))
    awarded = sum(map(int, re.findall(r'(?<=[" ])\[(\d)\](?=[" ])', text)))
    assert f" minutes, {offered} marks" in text and awarded == offered


def test_nine_in_ten_visible_cells_run_in_the_page():
    books = [nbformat.read(path, 4) for path in NOTEBOOKS]
    kinds = [cell.kind for book in books for cell in page_cells(book).values()]
    assert kinds.count("page") >= 9 * kinds.count("notebook") > 0


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_folded_derivations_keep_their_symbols_private(path):
    for cell in cells(path):
        if cell.metadata.get("jupyter") and re.search(r"\bsym\b|derive\(", cell.source):
            code = cell.source.partition("\n")[2]
            code = code.removeprefix("from linreg_book import symbolic as sym").lstrip()
            assert code.startswith("sym.private_cell()"), cell.source


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_a_folded_cell_says_what_it_is_in_the_line_that_jupyterlab_shows(path):
    for cell in cells(path):
        if cell.metadata.get("jupyter"):
            assert re.match(r"# [A-Z].{10,}\.\n", cell.source), cell.source


def test_every_checker_belongs_to_an_exercise():
    assert sorted(case.id for case in code_exercises()) == sorted(exercises.EXERCISES)


@pytest.mark.parametrize(("name", "untouched", "solution"), list(code_exercises()))
def test_untouched_is_not_attempted_and_the_solution_passes(name, untouched, solution):
    names = {"np": np, "textbook": textbook, "exercises": exercises}
    exec(untouched, names)
    assert exercises.check(name, names[name]).status == "not attempted"
    exec(solution, names)
    assert exercises.check(name, names[name]).status == "passed"


def test_the_textbook_page_shows_every_function_and_a_chapter_links_to_each():
    stored = cells(BOOK / "reference/textbook.ipynb")
    assert stored == refreshed(stored), "run make notebooks"
    shown = {cell.id: cell.source for cell in stored}
    for name in textbook.__all__:
        assert abridged(inspect.getsource(getattr(textbook, name))) in shown[name]
    link = re.compile(r"textbook\.ipynb#cell-id=(\w+)")
    links = [link.findall(path.read_text("utf-8")) for path in CHAPTERS]
    assert all(links) and {name for found in links for name in found} == set(textbook.__all__)


def test_a_link_to_another_notebooks_section_names_the_cell_that_it_opens():
    sections = {
        (path, cell.id): cell.source
        for path in NOTEBOOKS
        for cell in cells(path)
        if "## " in cell.source
    }
    count = 0
    for path in [*NOTEBOOKS, *BOOK.glob("reference/*.md")]:
        links = re.findall(r"\(([\w./-]+\.ipynb)#(?!figure/)([^)]*)\)", path.read_text("utf-8"))
        for page, fragment in links:
            prefix, _, name = fragment.partition("=")
            is_title = name in page  # which is where a notebook opens anyway
            assert prefix == "cell-id"
            assert is_title or ((path.parent / page).resolve(), name) in sections
        count += len(links)
    assert count > 300
    assert not [source for source in sections.values() if "\n\n##" in source], "run make notebooks"
