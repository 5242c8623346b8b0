"""Every chapter's deck, stepped through from a file, as a lecturer with no network would."""

import re

import nbformat
import numpy as np
import pytest
from playwright.sync_api import expect

from tools.servers import ROOT, SITE

from .driver import Driver, centre
from .found import CHAPTERS, STEP_THROUGH

PROJECTOR = {"viewport": {"width": 1280, "height": 720}}
SMALLEST_TEXT = 20  # pixels of a slide's 540, so a line is a twenty-seventh of the screen


def deck(visit, chapter):
    page = visit((SITE / chapter.replace("book/", "slides/")).as_uri(), **PROJECTOR)
    page.wait_for_selector(".reveal.ready")
    return page


def tagged(chapter):
    cells = nbformat.read(ROOT / chapter.replace(".html", ".ipynb"), 4).cells
    return cells, [cell for cell in cells if "slide" in cell.metadata.get("tags", [])]


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_each_slide_fits_and_each_answer_waits(visit, chapter):
    page = deck(visit, chapter)
    steps = page.evaluate(STEP_THROUGH)
    cells, chosen = tagged(chapter)
    kinds = [step["kind"] for step in steps]
    opening = cells[0].source.split("*")[1]
    assert " ".join(re.findall(r"\w+", opening)) in " ".join(re.findall(r"\w+", steps[0]["text"]))
    assert (kinds[-1] == "summary") == ("primer" not in chapter)
    assert "figure" in kinds
    outputs = sum(len(cell.outputs) for cell in chosen)
    outputs += (SITE / chapter).read_text(encoding="utf-8").count("data-result=")
    assert kinds.count("figure") + kinds.count("result") + kinds.count("question") / 2 == outputs

    answers = ["Answer:" in step["text"] for step in steps if step["kind"] == "question"]
    assert len(answers) >= 8 and answers == [False, True] * (len(answers) // 2)
    for step in steps:
        assert step["spill"] <= 1, step
        if plots := step["plots"]:
            assert plots["width"] > 750 and plots["height"] > 540 and plots["bottom"] <= 720, step
        else:
            assert step["size"] >= SMALLEST_TEXT, step
    assert page.evaluate("localStorage.length + sessionStorage.length") == 0


def test_a_figure_is_live_and_a_clicker_still_turns_the_slide(visit):
    page = deck(visit, "book/03-learning-rate.html")
    page.keyboard.press("ArrowRight")
    figure = Driver(page.locator(".present [data-figure]"))
    slider, handle = figure.sliders()[0], figure.handles()[0]
    figure.changes(lambda: slider.press("ArrowRight"), "an arrow key")

    aim = np.add(centre(handle), (30, -40))
    page.mouse.move(*centre(handle))
    page.mouse.down()
    page.mouse.move(*aim, steps=3)
    page.mouse.up()
    figure.settle()
    assert centre(handle) == pytest.approx(aim, abs=4)
    figure.check()

    slider.click()
    expect(slider).not_to_be_focused()
    page.keyboard.press("PageDown")
    expect(page.locator("section.present")).to_contain_text("factor out the old error")
    page.keyboard.press("PageDown")
    question = page.locator("section.present")
    expect(question).to_contain_text("What does each step do")
    expect(question.locator(".fragment")).to_be_hidden()
    page.keyboard.press("PageDown")
    letter = question.locator(".fragment strong").inner_text()[-2]
    expect(question.locator("li").nth("ABCD".index(letter))).to_contain_text("flips its sign")


def test_the_teachers_page_and_each_chapters_menu_lead_to_the_decks(visit, site):
    page = visit(f"{site}/book/reference/teachers.html")
    links = page.locator(".ll-decks a").evaluate_all("all => all.map(e => e.href)")
    assert sorted(links) == [f"{site}/{one.replace('book/', 'slides/')}" for one in CHAPTERS]
    page.goto(f"{site}/{CHAPTERS[0]}")
    assert page.locator("a[data-offer=slides]").evaluate("e => e.href") == links[1]
