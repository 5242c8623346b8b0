"""A quiet page: what is folded, what is set apart, and what is left without scripts."""

import re

from playwright.sync_api import expect

from linreg_book.site.chapter.map import PICTURES
from tools.servers import SITE

from .boxes import PATIENCE, Cell
from .driver import TOUCH, Driver, frames, scroll_to
from .found import CHAPTERS

RIDGE = "book/11-ridge.html"


def test_one_switch_shows_the_code_and_a_figures_cell_still_runs(visit, site):
    page = visit(f"{site}/{RIDGE}")
    folded = page.locator(".ll-folded-code > .cell_input").filter(visible=True)
    assert folded.count() == 0
    expect(page.get_by_text("import linreg_lab")).to_be_hidden()
    page.get_by_text("Imports and data").click()
    expect(page.get_by_text("import linreg_lab")).to_be_visible()

    page.get_by_role("switch").check()
    expect(folded.first).to_have_text(re.compile(r"figures\.Ridge\(\)"))
    Cell(page, "figures.Ridge()").gets("figures.Ridge(lam=7)", "ran")
    assert Driver(page.locator(".ll-pin [data-own]")).state["lam"] == 7
    page.reload()
    expect(page.get_by_text("figures.Ridge(lam=7)").first).to_be_visible()


def test_a_tick_gives_the_verdict_and_a_condition_stays_in_view(visit, site):
    result = visit(f"{site}/{RIDGE}#result-11-1").locator("[data-result='Result 11.1']")
    expect(result).to_be_in_viewport(ratio=1)
    assert "wherever the inverse exists" in result.inner_text()
    assert "Checked by" not in result.inner_text()
    result.locator("summary").click()
    assert "Checked by sympy for all n and d" in result.inner_text()


def test_a_citation_leads_to_its_result_in_another_chapter(visit, site):
    page = visit(f"{site}/{RIDGE}#stopping-early")
    page.get_by_role("link", name=re.compile(r"Result\s3\.1")).click()
    expect(page.locator("[data-result]:target")).to_contain_text("Each direction has its own")
    page.get_by_role("link", name=re.compile(r"Equation\s\(3\.1\)")).click()
    expect(page.locator("#equation-3-1")).to_be_in_viewport()


def test_a_folded_passage_opens_for_a_link_a_search_and_the_printer(visit, site):
    page = visit(f"{site}/{RIDGE}", **TOUCH)
    fold, heading = page.locator(".ll-deeper"), page.locator("#weight-decay > h3")
    expect(heading).to_be_hidden()
    for event, is_open in [("beforeprint", True), ("afterprint", False)]:
        page.evaluate("name => dispatchEvent(new Event(name))", event)
        assert fold.evaluate("e => e.open") == is_open
    page.evaluate("location.hash = 'going-deeper-two-cousins-of-ridge'")
    expect(heading).to_be_visible()

    page.goto(f"{site}/search.html?q=weight+decay")
    page.locator("#ll-results a").first.tap()
    expect(page.locator("#term-weight-decay")).to_be_in_viewport()


def test_a_term_is_underlined_only_where_it_may_be_needed(visit, site):
    terms = visit(f"{site}/{RIDGE}").locator(".ll-term")
    names = terms.evaluate_all("all => all.map(e => e.dataset.name)")
    assert "Eigenvalue" in names and not {"Matrix", "Least squares", "Intercept"} & set(names)


def test_a_symbol_has_the_colour_of_its_mark(visit, site):
    for scheme in ("light", "dark"):
        page = visit(f"{site}/{RIDGE}#figure/v1/ridge", color_scheme=scheme)
        Driver(page.locator("[data-figure]"))
        mark = page.locator(".ll-line.ll-orange.ll-dashed").first
        symbol = page.locator(".katex-html [style*=orange]").first
        expect(symbol).to_have_css("color", mark.evaluate("e => getComputedStyle(e).stroke"))


def test_without_scripts_the_page_is_one_column_and_its_controls_work(browser, site):
    with browser.new_page(java_script_enabled=False) as page:
        page.goto(f"{site}/{RIDGE}")
        title, figure = page.locator("h1"), page.locator("[data-figure]")
        assert figure.bounding_box()["y"] > title.bounding_box()["y"] + 100
        expect(figure).to_contain_text("A slider for the ridge penalty")
        page.get_by_role("switch").check()
        expect(page.get_by_text("figures.Ridge()")).to_be_visible()
        page.locator(".ll-drawer > summary").click()
        expect(page.get_by_role("link", name="12. Lasso").first).to_be_visible()


def test_the_front_page_maps_every_chapter_with_a_picture(visit, site):
    page = visit(f"{site}/book/intro.html", **TOUCH)
    expect(page.get_by_role("link", name="Start with chapter 1")).to_be_in_viewport(ratio=1)
    cards = page.locator(".ll-map a:has(svg path)").evaluate_all("all => all.map(e => e.href)")
    assert set(cards) >= {f"{site}/{one}" for one in CHAPTERS}, "Run `make pictures`."
    assert all((SITE / "book" / f"{path.stem}.html").exists() for path in PICTURES.iterdir())


def test_python_starts_near_code_only_once_it_has_been_downloaded(visit, site):
    page, fetched = visit(f"{site}/book/01-loss.html"), []
    page.on("request", lambda request: request.url.endswith(".bin") and fetched.append(request))
    cell = page.locator("[data-cell=page]:has(.stream)").first
    scroll_to(cell)
    page.wait_for_timeout(300)
    assert fetched == page.workers == []
    cell.get_by_role("button", name="Run").click()
    expect(cell).to_have_attribute("data-status", "ran", timeout=PATIENCE)

    fetched.clear()
    page.goto(f"{site}/{RIDGE}")
    frames(page)
    assert page.workers == [], "no code is near the top of this chapter"
    with page.expect_worker():
        scroll_to(page.locator("#on-the-houses"), "start")
    expect(page.locator(".ll-code-loading").first).to_have_attribute(
        "data-phase", "ready", timeout=PATIENCE
    )
    assert fetched == []
