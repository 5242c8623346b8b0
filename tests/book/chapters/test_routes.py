"""The front page's routes take as long as their chapters say, and each ends in its own paper."""

import re

import pytest

from tools.servers import ROOT

BOOK = ROOT / "book"
FRONT = (BOOK / "intro.ipynb").read_text(encoding="utf-8")
CHAPTERS = [path.read_text(encoding="utf-8") for path in sorted(BOOK.glob("[0-9]*.ipynb"))]
EXERCISE_MINUTES, EXAM_PROBLEM_MINUTES = 5, 20


@pytest.mark.parametrize(
    ("route", "paper"),
    [("The core route", "a"), ("The statistics route", "b"), ("The full course", "c")],
)
def test_a_route_takes_the_sum_of_its_chapters_times_and_ends_in_its_paper(route, paper):
    line = re.search(rf"{route}, chapters 1 to (\d+)\.\*\*.*", FRONT)
    chapters = CHAPTERS[: int(line[1])]
    reading = sum(int(re.search(r"About (\d+) minutes", text)[1]) for text in chapters)
    practice = sum(
        EXERCISE_MINUTES * text.count(":::{exercise}")
        + EXAM_PROBLEM_MINUTES * text.count("## Exam problem")
        for text in chapters
    )
    assert f"{reading / 60:.0f} hours to read, or {(reading + practice) / 60:.0f} with" in line[0]
    assert f"paper-{paper}.ipynb" in line[0]
    text = (BOOK / f"reference/paper-{paper}.ipynb").read_text(encoding="utf-8")
    assert re.search(rf"It examines chapters \d+ to {line[1]},", text)
    assert max(map(int, re.findall(r"\[Chapter (\d+),", text))) <= len(chapters)
