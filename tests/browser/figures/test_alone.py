"""A figure alone, in an iframe on a lecturer's page."""

import json
from pathlib import Path

import pytest

from linreg_book import figures
from linreg_book.web.palette import DARK
from tools.servers import SITE, served_site

from ..driver import Driver, bare_page
from ..found import FIGURES, sample

SAVED = json.loads((Path(__file__).parents[1] / "fixtures/embeds-v1.json").read_bytes())
ALONE = sorted(path.relative_to(SITE).as_posix() for path in SITE.glob("embed/**/*.html"))


def test_every_figure_has_a_page_and_no_released_page_has_gone():
    assert len(ALONE) == sum(name != "attempt" for _, name, _ in FIGURES)
    assert set(SAVED["pages"]) <= set(ALONE)


@pytest.mark.parametrize("saved", SAVED["states"], ids=lambda saved: saved["address"])
def test_a_version_1_address_opens_its_figure_in_its_state(visit, site, saved):
    page = visit(f"{site}/{saved['address']}")
    figure = Driver(page.locator("[data-figure]"))
    assert figure.state.items() >= saved["state"].items() and not figure.notice
    assert page.locator(".ll-panel:visible").count() == saved["panels"]
    fetched = page.evaluate("performance.getEntriesByType('resource').map((one) => one.name)")
    assert len([name for name in fetched if "icon" not in name]) == 3  # styles, kit and figure


@pytest.mark.parametrize(("width", "last"), [(360, ".ll-words"), (700, "footer")])
def test_a_figure_fits_its_frame(visit, site, width, last):
    page = visit("about:blank", viewport={"width": width, "height": 760})
    for address in sample(ALONE):
        page.goto(f"{site}/{address}")
        page.locator("[data-drawn]").wait_for()
        box = page.locator(last).bounding_box()
        assert box["y"] + box["height"] <= 760, address
        assert page.evaluate("document.documentElement.scrollWidth") <= width, address


def test_the_copied_code_shows_the_figure_and_leaves_the_course_page_at_rest(visit, site, tmp_path):
    permissions = ["clipboard-read", "clipboard-write"]
    link = "book/03-learning-rate.html#figure/v1/learning-rate/2?rate=0.7"
    chapter = visit(f"{site}/{link}", permissions=permissions)
    source = Driver(chapter.locator("[data-figure=learning-rate]").nth(1))
    source.press("Copy link")
    source.root.get_by_role("button", name="Copy embed code").click()
    source.root.get_by_text("Embed code copied").wait_for()
    code = chapter.evaluate("navigator.clipboard.readText()")

    (tmp_path / "course.html").write_text(f'<div style="height: 1100px"></div>{code}', "utf-8")
    with served_site(tmp_path) as course:
        page = visit(f"{course}/course.html")
        root = page.frame_locator("iframe").locator(".ll-figure")
        root.wait_for(state="attached")
        page.frames[1].wait_for_load_state()
        assert page.evaluate("[scrollY, document.activeElement.tagName]") == [0, "BODY"]
        assert root.evaluate("({ figure }) => figure.state") == source.state
        page.locator("iframe").scroll_into_view_if_needed()
        root.get_by_role("button", name="Diverge").click()
        root.get_by_text("Diverging.").wait_for()


def test_a_figure_follows_colabs_dark_theme(visit, tmp_path):
    page = visit(bare_page(tmp_path, figures.Vectors()))
    paper = "getComputedStyle(document.querySelector('.ll-figure')).getPropertyValue('--ll-paper')"
    assert page.evaluate(paper) != DARK["paper"]
    page.evaluate("document.documentElement.setAttribute('theme', 'dark')")
    assert page.evaluate(paper) == DARK["paper"]
