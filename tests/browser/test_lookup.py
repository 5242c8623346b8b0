"""The glossary's links, the search page and the terms' pop-ups, on the built site."""

import re
import tomllib
from pathlib import Path
from urllib.parse import urljoin

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tools.servers import SITE

from .found import PHONE

GLOSSARY = "book/reference/glossary.html"
SCREEN = PHONE | {"viewport": {"width": 390, "height": 720}}
RESULTS = """queries => queries.map(query => {
    const box = document.querySelector(".ll-search input");
    box.value = query;
    box.dispatchEvent(new Event("input"));
    return [...document.querySelectorAll("#ll-results li")].map(
        item => ({ address: item.firstChild.getAttribute("href"), text: item.textContent }));
})"""


def read(page):
    """Parse a page without the spans and MathML of its formulas, which are most of its tags."""
    html = (SITE / page).read_text(encoding="utf-8")
    return BeautifulSoup(re.sub(r"</?(span|m\w+)\b[^>]*>", "", html), "html.parser")


@pytest.fixture(scope="module")
def entries():
    """Each entry's address and names, as the glossary's page shows them to a reader."""
    found = {}
    for term in read(GLOSSARY).select("article dt"):
        meaning = term.find_next_sibling()
        also = meaning.find_next_sibling()
        others = also.text.strip()[len("Also: ") : -1] if also and also.name == "dd" else ""
        names = re.split(" · |、|, ", f"{term.text}, {others}".replace("†", ""))
        found[urljoin(GLOSSARY, meaning.a["href"])] = [name for name in names if name]
    assert len(found) > 100
    return found


def test_every_name_finds_its_passage_from_a_file(visit, entries):
    page = visit(f"{SITE.as_uri()}/search.html?q=正则")
    expect(page.locator("#ll-results a").first).to_have_text("Regularisation")
    wanted = [(name, address) for address, names in entries.items() for name in names]
    results = page.evaluate(RESULTS, [name for name, _ in wanted])
    missed = [
        name
        for (name, address), found in zip(wanted, results, strict=True)
        if address not in [one["address"] for one in found[:2]]
    ]
    assert missed == []
    shown = {one["text"] for found in results for one in found}
    debris = r'\\([a-zA-Z]{2}|\()|\$\w*[_^]|[_^]\{|Show the code|\{"data|</'
    assert [text for text in shown if re.search(debris, text)] == []


def test_a_search_need_not_be_a_name(visit, site):
    first = {
        "zscore": "book/04-feature-scaling.html#term-z-score",
        "L1正则": "book/12-lasso.html#term-l1-regularisation",
        "什么是过拟合": "book/10-priors-and-map.html#term-overfitting",
        "海塞": "book/primer.html#term-hessian",
        "multicol": "book/06-projection.html#term-multicollinearity",
        "what are residuals?": "book/01-loss.html#term-residual",
        "why a cost becomes NaN": "book/03-learning-rate.html#why-a-cost-becomes-nan",
    }
    page = visit(f"{site}/search.html")
    found = page.evaluate(RESULTS, list(first))
    for (query, address), results in zip(first.items(), found, strict=True):
        assert address in [one["address"] for one in results[:2]], query
    (function,) = page.evaluate(RESULTS, ["cross_validate"])
    assert re.search(r"api\.html#.*cross_validate$", function[0]["address"])
    assert page.evaluate(RESULTS, ["", "(*", "<img src=qqq>"]) == [[], [], []]
    expect(page.locator("#ll-found")).to_contain_text("Nothing matches")


def test_slips_and_questions_find_their_passage_in_the_first_three(visit, site):
    lists = tomllib.loads(Path(__file__).with_name("queries.toml").read_text(encoding="utf-8"))
    wanted = lists["slips"] | lists["questions"]
    results = visit(f"{site}/search.html").evaluate(RESULTS, list(wanted))
    missed = {
        query: addresses
        for (query, pattern), found in zip(wanted.items(), results, strict=True)
        if not re.search(pattern, addresses := "\n".join(one["address"] for one in found[:3]))
    }
    assert not missed, "\n".join(f"{query}: {found.split()}" for query, found in missed.items())


def test_most_queries_in_a_students_words_find_their_passage(visit, site):
    lists = tomllib.loads(Path(__file__).with_name("queries.toml").read_text(encoding="utf-8"))
    page = visit(f"{site}/search.html")

    def hits(wanted, among):
        results = page.evaluate(RESULTS, list(wanted))
        return [
            any(re.search(pattern, one["address"]) for one in found[:among])
            for pattern, found in zip(wanted.values(), results, strict=True)
        ]

    assert all(hits(lists["tuned"], 1)[:6])
    for name in "tuned", "held_out", "fresh":
        assert sum(hits(lists[name], 3)) >= 0.8 * len(lists[name]), name
    (found,) = page.evaluate(RESULTS, ["shrinkage"])
    is_function = ["api.html" in one["address"] for one in found]
    assert any(is_function) and is_function == sorted(is_function)


def test_a_word_that_the_book_lacks_is_named(visit, site):
    page = visit(f"{site}/search.html?q=xgboost+learning+rate")
    expect(page.locator("#ll-found")).to_contain_text("We did not find “xgboost” in the book.")
    page.evaluate(RESULTS, ["what is the leanring rate"])
    expect(page.locator("#ll-found")).to_have_text("The best matches come first.")


def test_a_site_built_without_node_still_finds_names_and_words(visit, site):
    page = visit(f"{site}/book/reference/glossary.html")
    page.route("**/finder.js", lambda route: route.fulfill(body="", content_type="text/javascript"))
    page.goto(f"{site}/search.html")
    term, section = page.evaluate(RESULTS, ["正则化", "why a cost becomes NaN"])
    assert term[0]["address"].endswith("#term-regularisation")
    assert section[0]["address"].endswith("#why-a-cost-becomes-nan")


def test_every_link_leads_to_one_of_its_names_in_bold(entries):
    pages = {page: read(page) for page in {address.split("#")[0] for address in entries}}
    for address, names in entries.items():
        page, anchor = address.split("#")
        (bold,) = pages[page].select(f"a.ll-term > strong#{anchor}")
        words = re.sub(r"\\[()]", "", " ".join(bold.text.lower().split()))
        assert words.startswith(tuple(name.lower() for name in names)), address
    for page in pages.values():
        assert not page.select(":is(h1, h2, h3, a, code, pre, details:not(.ll-deeper)) .ll-term")


def test_the_definition_is_on_a_phone_screen_on_arrival(visit, site):
    page = visit(f"{site}/{GLOSSARY}", **SCREEN)
    # As in Safari, which does not make up for what grows above the target.
    page.add_init_script(
        """const sheet = new CSSStyleSheet();
        sheet.replaceSync("* { overflow-anchor: none }");
        document.adoptedStyleSheets = [sheet];"""
    )
    page.locator("#term-condition-number + dd a").tap()
    page.wait_for_url("**/03-learning-rate.html#term-condition-number")
    page.evaluate("async () => { await document.fonts.ready }")
    expect(page.locator("p:has(:target)")).to_be_in_viewport(ratio=1)


def test_a_term_explains_itself(visit, site):
    page = visit(
        f"{site}/book/11-ridge.html", **PHONE | {"viewport": {"width": 320, "height": 568}}
    )
    card, terms = page.locator("#ll-meaning"), page.locator(".ll-term")
    term = page.locator(".ll-term[data-name=Eigenvalue]")
    terms = terms.filter(visible=True)
    term.tap()
    expect(card).to_contain_text("特征值")
    expect(card).to_contain_text("stretches")
    assert card.locator("a").get_attribute("href").endswith("primer.html#term-eigenvalue")
    page.emulate_media(media="print")
    expect(card).to_be_hidden()
    page.emulate_media(media="screen")
    page.locator("article h1").tap()
    expect(card).to_be_hidden()

    outside = terms.evaluate_all(
        """all => all.filter((term, k) => {
            term.scrollIntoView({ block: k % 2 ? "end" : "center", behavior: "instant" });
            term.click();
            const box = document.getElementById("ll-meaning").getBoundingClientRect();
            const margins = [box.left, 320 - box.right, box.top, 568 - box.bottom];
            return !box.width || Math.min(...margins) < 0;
        }).map(term => term.textContent)"""
    )
    assert outside == []

    stops = page.locator(".ll-term[tabindex='0']").count()
    assert 0 < stops <= page.locator("article h2").count() + 1 < terms.count()
    page.keyboard.press("Escape")
    expect(card).to_be_hidden()
    terms.first.focus()
    expect(card.locator("strong")).to_have_text(terms.first.get_attribute("data-name"))
    page.keyboard.press("ArrowRight")
    expect(card.locator("strong")).to_have_text(terms.nth(1).get_attribute("data-name"))
    address = terms.nth(1).evaluate("term => term.href")
    page.keyboard.press("Enter")
    page.wait_for_url(address)
