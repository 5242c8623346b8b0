"""Every page of the built site: self-contained, typeset, linked, and open to every reader."""

import gzip
import json
import re
from functools import cache
from html import unescape
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from linreg_book.cells.hooks import page_cells
from tools.servers import ROOT, SITE

from .driver import Driver, press_phrase
from .found import CUT_OFF, PAGES, PHONE, figures_on, sample

FIRST = "book/01-loss.html"
PROSE = """[...e.childNodes].filter(part => !part.matches?.("code, .math, :has(.math)"))
    .map(part => part.textContent).join()"""


@cache
def soup(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def settle(page):
    page.evaluate(
        """async () => {
            await document.fonts.ready;
            for (let k = 0; k < 3; k++) await new Promise(requestAnimationFrame);
        }"""
    )


def unfold_and_draw(page):
    page.add_style_tag(content="article * { content-visibility: visible !important }")
    page.evaluate("document.querySelectorAll('article details').forEach(e => e.open = true)")
    page.evaluate("document.querySelectorAll('[data-figure]').forEach(e => e.figure.draw())")
    settle(page)


def each(page, selector, expression):
    return page.locator(selector).evaluate_all(f"all => all.map(e => {expression})")


@cache
def gzipped_size(path):
    return len(gzip.compress((SITE / path).read_bytes(), 6))


def check_weight(opened, site, page):
    asked = opened.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
    files = {page, *(url.removeprefix(f"{site}/").split("?")[0] for url in asked)}
    assert "_static/linreg-lab.js" in files
    assert not [name for name in files if re.search("theme|bootstrap|search|python/|mathjax", name)]
    drawn = set(each(opened, "[data-figure]", "`_static/figures/${e.dataset.figure}.js`"))
    assert {name for name in files if "/figures/" in name} == drawn
    assert sum(map(gzipped_size, files)) <= 350_000
    assert opened.evaluate("shifted") <= 0.1


def check_content(opened):
    assert all(each(opened, ".math", "!!e.querySelector('.katex math') && !e.translate"))
    assert not any(each(opened, "article :is(pre, code)", "e.translate"))
    assert opened.locator("span.math[tabindex]").count() == 0
    assert all(
        about.endswith(".") for about in each(opened, ".ll-panel", "e.children[1].textContent")
    )
    assert all(n > 3 for n in each(opened, "[data-figure]", "e.querySelectorAll('path').length"))
    prose = ",".join(each(opened, "article p", PROSE))
    assert not re.search(r"\\[a-z(]|:::|\{exercise\}|\$[a-zA-Z]", prose)
    assert opened.locator(".ll-formula:not(:has(.katex))").count() == 0


def check_fit(opened):
    assert opened.evaluate("document.documentElement.scrollWidth") <= opened.viewport_size["width"]
    assert opened.evaluate(CUT_OFF) == []


def hollow_out_formulas(page):
    """Their glyphs are thousands of elements, which slow every later check. Their sizes stay."""
    page.evaluate(
        """() => {
            const formulas = [...document.querySelectorAll(".katex-html[aria-hidden=true]")];
            const boxes = formulas.map((glyphs) => glyphs.getBoundingClientRect());
            formulas.forEach((glyphs, k) => {
                const { width, height } = boxes[k];
                glyphs.style.cssText = `display:inline-block; width:${width}px; height:${height}px`;
                glyphs.replaceChildren();
            });
            for (const math of document.querySelectorAll(".katex math"))
                math.replaceChildren(math.textContent);
        }"""
    )


def check_figures_on_a_dark_phone(opened, page):
    roots = opened.locator("[data-figure]").all()
    assert len(roots) == len(figures_on(page))
    for root in roots:
        figure = Driver(root)
        figure.settle()
        figure.check()
        assert root.evaluate("e => getComputedStyle(e).backgroundColor") == "rgb(20, 24, 30)"
        assert figure.overlaps() == figure.out_of_sight() == []
    for phrase in opened.locator('.bd-article a[href^="#figure/"]').all():
        figure = press_phrase(phrase)
        assert not figure.notice and figure.overlaps() == [], phrase.get_attribute("href")
        figure.check()


def check_access(opened, dark):
    opened.add_script_tag(path=ROOT / "node_modules/axe-core/axe.min.js")
    serious = opened.evaluate(
        """async () => {
            // axe is slow, and says the same of two blocks that have the same parts in one place.
            const kind = (e) => `${e.localName}.${e.getAttribute("class")}`;
            const place = (e) => (e ? place(e.parentElement) + kind(e) : "");
            const seen = new Set();
            const blocks = "p, li, dl, td, pre, div.math, .derivation, .ll-question, .cell";
            for (const block of document.querySelectorAll(`article :is(${blocks})`)) {
                if (!block.isConnected || block.closest(".ll-figure, summary")) continue;
                const [known, here] = [seen.size, place(block)];
                seen.add(here);
                for (const part of block.querySelectorAll("*")) seen.add(here + kind(part));
                if (seen.size === known && !block.querySelector("img, .ll-figure")) block.remove();
            }
            const options = { resultTypes: ["violations"], preload: false }; // a file cannot fetch
            const { violations } = await axe.run(document, options);
            return violations
                .filter(({ impact }) => impact === "serious" || impact === "critical")
                .map(({ id, nodes }) => [id, nodes[0].html.slice(0, 200), nodes[0].failureSummary]);
        }"""
    )
    assert serious == []
    for alt, effect in each(opened, "article img", "[e.alt, getComputedStyle(e).filter]"):
        assert len(alt) > 20
        assert ("invert" in effect) == dark


# Loading is most of a test's time, so a page that is loaded is checked for everything.
@pytest.mark.parametrize("page", sample(PAGES))
def test_on_a_desk_from_a_file(visit, page):
    opened = visit(f"{SITE.as_uri()}/{page}")
    unfold_and_draw(opened)
    check_content(opened)
    check_fit(opened)
    hollow_out_formulas(opened)
    check_access(opened, dark=False)


@pytest.mark.parametrize("page", sample(reversed(PAGES)))
def test_on_a_dark_phone_from_a_server(visit, site, page):
    opened = visit(f"{site}/{page}", color_scheme="dark", **PHONE)
    settle(opened)
    check_weight(opened, site, page)
    unfold_and_draw(opened)
    check_content(opened)
    for width in (320, 390):
        opened.set_viewport_size({"width": width, "height": 720})
        settle(opened)
        check_fit(opened)
    hollow_out_formulas(opened)
    check_figures_on_a_dark_phone(opened, page)
    check_access(opened, dark=True)


def test_what_cannot_wrap_scrolls_and_says_so(visit, site):
    page = visit(f"{site}/{FIRST}", **PHONE)
    formula = page.locator("div.math").first
    formula.scroll_into_view_if_needed()
    formula.locator(".katex").evaluate("e => e.style.fontSize = '900%'")
    page.set_viewport_size({"width": 380, "height": 720})
    expect(formula).to_have_attribute("data-more-right", "")
    assert "Scroll" in formula.evaluate("e => getComputedStyle(e, '::before').content")
    formula.press("ArrowRight")
    expect(formula).to_have_attribute("data-more-left", "")
    assert page.evaluate(CUT_OFF) == []
    formula.evaluate("e => e.style.overflow = 'hidden'")
    assert len(page.evaluate(CUT_OFF)) == 1


def test_the_header_and_its_drawer_on_a_phone(visit, site):
    page = visit(f"{site}/{FIRST}", **PHONE)
    page.keyboard.press("Tab")
    expect(page.locator(".ll-skip")).to_be_in_viewport()
    controls = page.locator(".ll-header :is(summary, a, button, input):visible").all()
    assert len(controls) == 5
    for control in controls:
        control.focus()
        expect(control).to_have_css("outline-style", "solid")
        expect(control).to_be_in_viewport(ratio=1)

    toggle, drawer = page.locator(".ll-drawer > summary"), page.locator(".ll-book-contents")
    toggle.tap()
    drawer.get_by_role("link", name="Summary").tap()
    expect(drawer).to_be_hidden()
    expect(page.locator("#summary > h2")).to_be_in_viewport()
    toggle.press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.press("Escape")
    expect(drawer).to_be_hidden()
    expect(toggle).to_be_focused()


def test_a_choice_of_colours_lasts_and_can_be_taken_back(visit, site):
    page = visit(f"{site}/{FIRST}", color_scheme="light")
    for colours, stored in [("dark", "dark"), ("light", "auto")]:
        page.get_by_role("button", name="Dark colours").click()
        page.reload()
        expect(page.locator("html")).to_have_attribute("data-theme", colours)
        assert page.evaluate("localStorage.mode") == stored
    page.emulate_media(color_scheme="dark")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")


def test_a_badge_stays_beside_its_own_chapter(visit, site):
    page = visit(f"{site}/book/05-normal-equation.html", **PHONE)
    page.locator(".ll-drawer > summary").tap()
    astray = page.locator(".ll-progress").evaluate_all(
        """all => all.filter((badge) => {
            badge.textContent = "10/12";
            const [inner, outer] = [badge, badge.parentElement].map(e => e.getBoundingClientRect());
            return inner.bottom > outer.bottom || inner.right > outer.right;
        }).length"""
    )
    assert astray == 0 and page.locator(".ll-progress").count() > 20


def test_no_internal_link_is_broken():
    for page in PAGES:  # in one test, so that only one worker parses the whole site
        check_links(SITE / page)


def test_every_released_section_and_editable_cell_is_still_on_its_page():
    released = json.loads((ROOT / "tests/browser/fixtures/places-v1.json").read_bytes())
    for page, places in released.items():
        _, ids = links_and_ids(SITE / f"{page}.html")
        cells = page_cells(nbformat.read(ROOT / f"{page}.ipynb", 4)).values()
        editable = {cell.id for cell in cells if cell.kind == "page"}
        assert set(places["sections"].split()) - ids == set(), page
        assert set(places["cells"].split()) - editable == set(), page


@cache
def links_and_ids(path):
    # Parsing every page would take a quarter of a minute. In code and in text, quotes are escaped.
    html = path.read_text(encoding="utf-8")
    links, ids = (re.findall(rf'\s(?:{name})="([^"]+)"', html) for name in ("href|src", "id"))
    return set(map(unescape, links)), set(ids)


def check_links(here):
    links, _ = links_and_ids(here)
    internal = [parts for parts in map(urlsplit, links) if not parts.scheme]
    assert internal
    for link in internal:
        target = (here.parent / unquote(link.path)).resolve() if link.path else here
        assert target.is_file() and not link.path.startswith("/"), (here, link)
        # A figure's state is no element's id. The build checks those links.
        if link.fragment and not link.fragment.startswith("figure/"):
            assert unquote(link.fragment) in links_and_ids(target)[1], (here, link)


def test_the_page_on_the_package_shows_what_each_figure_takes():
    page = soup(SITE / "book/reference/api.html")
    signatures = [one.text.strip("\n#") for one in page.select(".sig")]
    assert "class linreg_book.figures.Loss(x=None, y=None, **state)" in signatures
    assert [one for one in signatures if "**kwargs" in one] == []


def test_the_whole_bar_opens_its_own_solution(visit, site):
    solutions = visit(f"{site}/{FIRST}").locator("#exercises .solution")
    bar = solutions.nth(1).locator("summary")
    assert bar.text_content() == "Solution to Exercise 1.2 (On paper)"
    for x in (5, 150, bar.bounding_box()["width"] - 5):
        assert not solutions.nth(1).locator("p").first.is_visible()
        bar.click(position={"x": x, "y": 20})
        assert solutions.evaluate_all("all => all.map(e => e.open)") == [False, True, False, False]
        assert solutions.nth(1).locator("p").first.is_visible()
        bar.press("Enter")


def test_a_printed_chapter_has_only_the_solutions_that_are_open(visit, site):
    page = visit(f"{site}/{FIRST}")
    page.locator(".solution > summary").nth(1).click()
    page.emulate_media(media="print")
    assert each(page, ".solution", "e.checkVisibility()") == [False, True] + [False] * 6
    assert each(page, ".exercise", "e.checkVisibility()") == [True] * 4


def test_the_browser_can_reach_only_the_loopback_address(browser, site):
    with browser.new_page() as page, pytest.raises(Exception, match="ERR_NAME_NOT_RESOLVED"):
        page.goto(site.replace("127.0.0.1", "localhost"))


def test_the_root_leads_to_the_front_page(browser, site):
    page = browser.new_page()
    page.goto(f"{site}/")
    page.wait_for_url("**/book/intro.html")
    assert page.locator("[data-figure=learning-rate]").count() == 1
    page.close()
