"""The book stays out of the reader's way: their place, their printer and their translator."""

import pytest
from playwright.sync_api import expect

from ..driver import TOUCH, Driver

# As Chrome does it: each text is replaced, unless it is marked.
TRANSLATE = """() => {
    const article = document.querySelector("article");
    const walker = document.createTreeWalker(article, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    for (const text of texts) {
        const isMarked = text.parentElement.closest("[translate=no], textarea");
        if (isMarked || !/\\p{L}/u.test(text.data)) continue;
        text.replaceWith(Object.assign(document.createElement("font"), { textContent: "译" }));
    }
}"""


def top_of(locator):
    locator.page.evaluate(
        "async () => { for (const _ of 'abc') await new Promise(requestAnimationFrame) }"
    )
    return locator.bounding_box()["y"]


def test_tab_brings_the_picture_into_view(visit, site):
    page = visit(f"{site}/book/06-projection.html", **TOUCH)
    figure = page.locator("[data-figure]").first
    figure.evaluate(
        """(root) => {
            root.before(Object.assign(document.createElement("button"), { id: "before" }));
            scrollBy({ top: root.getBoundingClientRect().top - 660, behavior: "instant" });
            before.focus({ preventScroll: true });
        }"""
    )
    page.keyboard.press("Tab")
    expect(figure.locator(".ll-panels")).to_be_in_viewport(ratio=1)
    expect(figure.locator(":focus")).to_be_in_viewport()


def test_a_dark_page_prints_as_a_light_one(visit, site):
    parts = "article p, article h2, .highlight span, .ll-figure, .ll-line"
    colours = """all => [...new Set(all.map((part) => {
        const { color, backgroundColor, stroke } = getComputedStyle(part);
        return color + backgroundColor + stroke;
    }))].sort()"""
    printed = []
    for scheme in ("light", "dark"):
        page = visit(f"{site}/book/intro.html", color_scheme=scheme)
        Driver(page.locator("[data-figure]"))
        page.emulate_media(media="print")
        expect(page.locator("html")).to_have_attribute("data-theme", "light")
        printed.append(page.locator(parts).evaluate_all(colours))
        page.emulate_media(media="screen")
        expect(page.locator("html")).to_have_attribute("data-theme", scheme)
    assert printed[0] == printed[1]


def test_a_translated_page_stays_translated_and_keeps_its_links_and_code(visit, site):
    page = visit(f"{site}/book/11-ridge.html")
    figure = Driver(page.locator("[data-figure=ridge]").first)
    code = page.locator("article :is(pre, code, .math)").all_text_contents()
    page.evaluate(TRANSLATE)
    assert page.locator("article :is(pre, code, .math)").all_text_contents() == code

    before = figure.root.locator(".ll-words").text_content()
    figure.set(lam=1.3 * figure.state["lam"])
    after = figure.root.locator(".ll-words").text_content()
    assert after != before and not any(letter.isascii() and letter.isalpha() for letter in after)
    assert "Penalty" not in figure.root.text_content()
    assert "degrees of freedom" not in figure.root.text_content()
    figure.check()

    question = page.locator(".ll-choice-question").first
    for option in question.locator("fieldset button").all():
        option.click()
        if question.get_attribute("data-verdict") == "wrong":
            break
    anchor = question.get_by_role("link", name="Read again").evaluate("link => link.hash")
    assert page.locator(f"section{anchor} > :is(h2, h3)").count() == 1


def test_a_reload_and_a_return_find_the_same_paragraph(visit, site):
    page = visit(f"{site}/book/11-ridge.html#summary", **TOUCH)
    paragraph = page.locator("#two-rules-for-using-ridge > p").first
    page.mouse.wheel(0, 1)  # the reader takes over from the link
    for _ in range(2):
        paragraph.evaluate("e => e.scrollIntoView()")
        top = top_of(paragraph)
    page.reload()
    expect(paragraph).to_be_in_viewport()
    assert top_of(paragraph) == pytest.approx(top, abs=10)
    page.goto(f"{site}/book/01-loss.html")
    page.go_back()
    expect(paragraph).to_be_in_viewport()
    assert top_of(paragraph) == pytest.approx(top, abs=10)


def test_what_a_drag_does_not_change_is_not_touched(visit, site):
    figure = Driver(visit(f"{site}/book/03-learning-rate.html").locator("[data-figure]").first)
    figure.settle()
    painted = figure.root.evaluate(
        """({ figure }) => {
            let shapes = 0;
            for (const panel of figure.panels) panel.shape = () => shapes++;
            figure.set({ rate: 0.3 });
            figure.paint();
            return shapes;
        }"""
    )
    assert painted == 0 and figure.root.locator(".ll-contour").count() == 10
