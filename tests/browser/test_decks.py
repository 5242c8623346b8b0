"""Every chapter's deck, stepped through from a file, as a lecturer with no network would."""

import re

import nbformat
import numpy as np
import pytest
from bs4 import BeautifulSoup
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


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_each_slide_fits_and_each_answer_waits(visit, chapter):
    page = deck(visit, chapter)
    steps = page.evaluate(STEP_THROUGH)
    cells = nbformat.read(ROOT / chapter.replace(".html", ".ipynb"), 4).cells
    kinds = [step["kind"] for step in steps]
    opening = cells[0].source.split("*")[1]
    assert " ".join(re.findall(r"\w+", opening)) in " ".join(re.findall(r"\w+", steps[0]["text"]))
    assert (kinds[-1] == "summary") == ("primer" not in chapter)
    assert "figure" in kinds
    assert all(step["title"] for step in steps)
    article = BeautifulSoup((SITE / chapter).read_text(encoding="utf-8"), "html.parser")
    titles = " ".join(step["title"] for step in steps)
    for result in article.select("[data-result]:not(.ll-deeper *)"):
        assert f"{result['data-result']}." in titles

    answers = ["Answer:" in step["text"] for step in steps if step["kind"] == "question"]
    assert len(answers) >= 6 and answers == [False, True] * (len(answers) // 2)
    for step in steps:
        assert step["spill"] <= 1, step
        if plots := step["plots"]:
            assert plots["width"] > 750 and plots["height"] > 480 and plots["bottom"] <= 720, step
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

    value, plot = (
        figure.root.locator(".ll-value").first,
        figure.root.locator(".ll-panels svg").first,
    )
    for use in [
        slider.click,
        lambda: plot.click(position={"x": 90, "y": 20}, force=True),
        lambda: value.fill("0.3") or value.press("Enter"),
    ]:
        for key in "ArrowRight", "Space", "PageDown":
            page.evaluate("Reveal.slide(1)")
            use()
            page.wait_for_function("!document.activeElement.closest('[data-figure]')")
            page.keyboard.press(key)
            assert page.evaluate("Reveal.getIndices().h") == 2
    page.evaluate("Reveal.slide(1)")
    slider.focus()
    page.keyboard.press("PageDown")
    assert page.evaluate("Reveal.getIndices().h") == 2


def test_a_deck_gives_a_formula_before_it_asks_about_it_and_adds_layers_as_it_goes(visit):
    page = deck(visit, "book/03-learning-rate.html")
    slides = page.locator(".slides > section").all_text_contents()
    asked = next(k for k, text in enumerate(slides) if "What does each step do" in text)
    assert any("1 - \\alpha h" in text or "1−αh" in text for text in slides[:asked])
    layers = page.locator("[data-figure]").evaluate_all("all => all.map(e => e.dataset.layers)")
    assert "axes" not in layers[0] and any("axes" in one for one in layers)

    page.evaluate("k => Reveal.slide(k)", asked)
    question = page.locator("section.present")
    expect(question.locator(".fragment")).to_be_hidden()
    page.keyboard.press("PageDown")
    letter = question.locator(".fragment strong").inner_text()[-2]
    expect(question.locator("li").nth("ABCD".index(letter))).to_contain_text("flips its sign")


def test_the_teachers_page_and_each_chapters_menu_lead_to_the_decks(visit, site):
    page = visit(f"{site}/book/reference/teachers.html")
    links = page.locator(".ll-decks a").evaluate_all("all => all.map(e => e.href)")
    assert set(links) >= {f"{site}/{one.replace('book/', 'slides/')}" for one in CHAPTERS}
    page.goto(f"{site}/{CHAPTERS[0]}")
    assert page.locator("a[data-offer=slides]").evaluate("e => e.href") == links[1]
    assert page.locator(".ll-goals").get_by_role("link", name="Slides").is_visible()
