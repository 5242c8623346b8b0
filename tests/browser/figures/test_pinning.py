"""The figure stays beside the argument: pinned, docked, and with the layers taught so far."""

import json
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect

import linreg_lab as ll

from ..driver import IS_SEEN, TOUCH, Driver, frames, press_phrase, scroll_to
from ..found import CHAPTERS, sample
from ..oracles import split

RATE, RIDGE = "book/03-learning-rate.html", "book/11-ridge.html"
CORE = [chapter for chapter in CHAPTERS if not "book/13" < chapter < "book/21"]
LINKS = json.loads((Path(__file__).parents[1] / "fixtures/links-v2.json").read_bytes())


def window(width, height):
    return {"viewport": {"width": width, "height": height}}


LAPTOP = window(1366, 768)
# The third is a laptop at 200% zoom.
WINDOWS = {
    "phone": TOUCH,
    "tablet": window(1024, 768),
    "zoomed": window(683, 384),
    "laptop": LAPTOP,
}


def first_figure(page):
    return Driver(page.locator("[data-figure]").first)


def panels(figure):
    frames(figure.page)
    return figure.root.locator(".ll-panel:visible .ll-title").all_text_contents()


def phrase(page, words):
    return page.locator("a.ll-phrase", has_text=words).first


@pytest.mark.parametrize("chapter", sample(CHAPTERS))
def test_each_figure_is_whole_beside_its_passages(visit, site, chapter):
    page = visit(f"{site}/{chapter}", **LAPTOP)
    spreads = page.locator(".ll-spread").all()
    assert spreads
    for spread in spreads:
        headings = spread.locator("h2")
        scroll_to(headings.first if headings.count() else spread, "start")
        figure = Driver(spread.locator(".ll-pin [data-figure]"))
        frames(page)
        box, text = figure.root.bounding_box(), spread.bounding_box()
        assert text["x"] > 16 and text["x"] + text["width"] < box["x"] <= 1366 - box["width"]
        assert 680 > box["height"] > 400 and figure.overlaps() == []
        assert figure.root.evaluate("e => e.scrollHeight <= e.clientHeight")
    for link in page.locator("a.ll-phrase:visible").all():
        press_phrase(link).check()

    page.keyboard.press("Escape")
    last = page.locator("article h2").last
    scroll_to(last)
    box = last.bounding_box()
    assert box["x"] + box["width"] / 2 == pytest.approx(1366 / 2, abs=10), "alone, text is centred"


@pytest.mark.parametrize("options", WINDOWS.values(), ids=WINDOWS)
def test_a_phrase_and_its_picture_are_both_in_sight(visit, site, options):
    page = visit(f"{site}/{RATE}", **options)
    for words, rate in [("Diverging", 1.68), ("Just above it", 1.55), ("the figure", 0.4)]:
        figure = press_phrase(phrase(page, words))
        assert figure.state["rate"] == rate and figure.overlaps() == []
        assert figure.root.locator("[name=rate]").evaluate(IS_SEEN)
    top = phrase(page, "the figure").bounding_box()["y"]
    figure.button("Close").click()
    frames(page)
    assert phrase(page, "the figure").bounding_box()["y"] == pytest.approx(top, abs=2)
    expect(figure.root).not_to_be_in_viewport()


def test_the_keyboard_goes_to_a_docked_figure_and_back(visit, site):
    page = visit(f"{site}/{RIDGE}", **TOUCH)
    link = phrase(page, "shrinks each coordinate")
    scroll_to(link)
    link.press("Enter")
    figure = first_figure(page)
    expect(figure.root).to_be_focused()
    assert panels(figure) == ["Rotated by Qᵀ"]
    figure.press("Next panel")
    assert panels(figure) == ["Shrinkage factors"]
    page.keyboard.press("Escape")
    expect(link).to_be_focused()
    assert link.evaluate(IS_SEEN) and not page.locator(".ll-docked").count()


def test_layers_follow_the_text_and_leave_the_readers_values_alone(visit, site):
    page = visit(f"{site}/{RATE}", **LAPTOP)
    figure, path = first_figure(page), "The path of descent"
    assert panels(figure) == [path] and not figure.pixels(path, "orange dashed")
    assert figure.root.locator("[type=range]:visible, [data-number]:visible").count() == 1
    figure.set(rate=0.77, start=[20, 40])
    state = figure.state
    for section, expected in [
        ("one-weight-by-hand", [path, "Across the valley"]),
        ("reading-a-cost-curve", [path, "Parts of the error", "The cost"]),
        ("four-ways-to-descend", [path]),
    ]:
        scroll_to(page.locator(f"#{section} > h2"), "start")
        assert panels(figure) == expected and figure.state == state
        expect(figure.root).to_be_in_viewport(ratio=1)
    figure.press("Show all")
    assert len(panels(figure)) == 4 and figure.pixels(path, "orange dashed")
    assert figure.root.locator("[data-number]:visible").count() == 5
    figure.press("Show all")
    assert panels(figure) == [path]


@pytest.mark.parametrize("chapter", sample(["book/intro.html", *CORE]))
def test_a_phones_figure_starts_on_the_first_screen_and_keeps_its_height(visit, site, chapter):
    page = visit(f"{site}/{chapter}", **TOUCH)
    expect(page.locator(".ll-stage").first).to_be_in_viewport(ratio=0.2)
    root = page.locator("[data-figure]").first
    height = root.bounding_box()["height"]
    scroll_to(page.locator("article h2").nth(3))
    assert root.bounding_box()["height"] == height


@pytest.mark.parametrize("saved", LINKS, ids=lambda saved: saved["link"][5:7])
def test_a_version_2_link_shows_its_layers(visit, site, saved):
    figure = first_figure(visit(f"{site}/{saved['link']}", **LAPTOP))
    assert panels(figure) == saved["panels"] and not figure.notice
    assert figure.state.items() >= saved["state"].items()


def test_a_copied_link_keeps_the_layers_and_a_version_1_link_shows_them_all(visit, site):
    page = visit(f"{site}/{RIDGE}", permissions=["clipboard-read", "clipboard-write"], **LAPTOP)
    figure = press_phrase(phrase(page, "turning the picture"))
    figure.press("Copy link")
    link = page.evaluate("navigator.clipboard.readText()")
    assert panels(first_figure(visit(link, **LAPTOP))) == panels(figure)
    assert len(panels(first_figure(visit(f"{site}/{RIDGE}#figure/v1/ridge?lam=5", **LAPTOP)))) == 4


def test_the_rotated_picture_is_the_matrix_formula(visit, site):
    figure = first_figure(visit(f"{site}/{RIDGE}#figure/v1/ridge?lam=100", **LAPTOP))
    X, y = split(figure.data["points"])
    centred = X - X.mean(axis=0)
    eigenvectors = np.linalg.svd(centred).Vh
    for style, fit in [("ink cross", ll.ols(X, y)), ("blue dots", ll.ridge(X, y, 100))]:
        (mark,) = figure.marks("Rotated by Qᵀ", style)
        assert abs(mark[0]) == pytest.approx(abs(eigenvectors @ fit.coef), abs=0.3)


def test_the_cross_section_follows_the_steep_part_of_the_error(visit, site):
    figure = first_figure(visit(f"{site}/{RATE}#figure/v1/learning-rate?rate=1.45", **LAPTOP))
    x, y = split(figure.data["points"])
    steep = np.linalg.eigh(ll.hessian(x)).eigenvectors[:, -1]
    path = ll.gradient_descent(x, y, 1.45, 40, start=figure.state["start"]).weights
    (drawn,) = figure.marks("Across the valley", "blue line")
    assert abs(drawn[:, 0]) == pytest.approx(abs((path - ll.ols(x, y).weights) @ steep), abs=1)
