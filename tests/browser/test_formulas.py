"""Formula boxes: what they read, what they say, and how a phone types in them."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tools.servers import SITE

from .driver import TOUCH, tab
from .formula_boxes import ANSWERS, replies_to
from .found import QUESTIONS

RIDGE = "book/11-ridge.html"
RIGHT = [
    "(X'X + λI)^-1 (X'y + λu)",
    "(X^T X + lambda I)^(-1) (X^T y + lambda u)",
    "np.linalg.inv(X.T @ X + lam * np.eye(d)) @ (X.T @ y + lam * u)",
    "solve(X.T@X + lambda*I, X.T@y + lambda*u)",
    r"\hat w = \left(X^\top X + \lambda I\right)^{-1} (X^{T} y + \lambda u)",
    "(XᵀX+λI)⁻¹(Xᵀy+λu)",
    "[X’X + λI]**-1 · [X’y + uλ]",
    "u + (XTX + λI)^-1 XT(y − Xu)",
    "u + X'(XX' + λI)^-1 (y - Xu)",
    "(X'X/λ + I)^-1 (1/λ X'y + u)",
    "((y'X + λu')(X'X + λI)^-1)'",
    "(X'X + λI)^-1 (X'X (X'X)^-1 X'y + ½ 2λu)",
]
WRONG = {
    "Xy": "X is n × d and y is n × 1, so Xy has no meaning.",
    "(X'X + λ)^-1 X'y": "multiply it by I",
    "X'y / (X'X)": "Multiply by its inverse",
    "X^-1 y": "X is n × d, so X⁻¹ has no meaning.",
    "y": "Your formula is n × 1, but the answer is d × 1.",
    "2(X'X + λI)^-1 (X'y + λu)": "too large by a factor of 2.",
    "(2X'X + 2λI)^-1 (X'y + λu)": "too small by a factor of 2.",
    "-(X'X + λI)^-1 (X'y + λu)": "right but for its sign",
    "λ(X'X + λI)^-1 (X'y + λu)": "out by a factor of λ",
    "(X'X - λI)^-1 (X'y + λu)": "That has X⊤X−λI",
    "u + 0u": "u = (1, 2), λ = 2. Your formula gives (1, 2)",
    "X'(XX')^-1 y": "has no value",
    "e^λλ u": "Which do you mean?",
    "(u*u) u": "so u*u has no meaning. A dot product needs a transpose, as in uᵀu.",
    "|u| u": "A length is ||u||.",
    "u^2 u": "A squared length is uᵀu.",
    "1/2λ u": "Which do you mean?",
    "ŵ": "“ŵ” is not one of this question's symbols. Use X, y, u, λ.",
    "u0": "“u0” is not",
    "alert(1)": "“alert” is not",
    "constructor": "“constructor” is not",
    "<b>u</b>": "cannot be read",
    "(X'y": "no partner",
    "X'y +": "Something is missing",
    "u * * u": "Something is missing",
    "u, u": "A comma is out of place",
    "y_i u": "belongs inside sum",
    "sum(y_i sum(y_i)) u": "One sum is inside another",
    "(X'X)^999999999 u": "whole power, up to 8",
    "9^(9^(9^9)) u": "has no value",
    "u+" * 250 + "u": "Keep it to 400 characters",
}


@pytest.fixture(scope="module")
def page(browser, site):
    with tab(browser, **TOUCH) as opened:
        opened.goto(f"{site}/{RIDGE}")
        yield opened


def box_on(page):
    return page.locator("[data-question=ridge-exam-weights]")


def test_every_box_has_answers_to_try():
    assert set(ANSWERS) == {name for name, one in QUESTIONS.items() if one["kind"] == "formula"}


def test_a_wrong_formula_is_told_why(page):
    for text, reply in replies_to(box_on(page), WRONG).items():
        assert WRONG[text] in reply and not reply.startswith("✓"), text


def test_the_cure_for_a_sum_is_kept_for_plain_numbers(page):
    (reply,) = replies_to(box_on(page), ["(X'X + u'u)^-1 X'y"]).values()
    assert reply.endswith("has no meaning.")


def test_any_equal_formula_is_right(page):
    for text, reply in replies_to(box_on(page), RIGHT).items():
        assert reply.startswith("✓"), text


def test_keys_alone_type_an_answer_which_is_typeset_and_kept(visit, site):
    page = visit(f"{site}/{RIDGE}", **TOUCH)
    fetched = "performance.getEntriesByType('resource').map(e => e.name).join()"
    box = page.locator("[data-question=ridge-exam-target]")
    for key in "y−Xu":
        box.get_by_role("button", name=key, exact=True).tap()
    expect(box.locator(".ll-preview math")).to_have_text("y−Xu")
    box.get_by_role("button", name="Check").tap()
    expect(box).to_have_attribute("data-verdict", "right")
    assert "python/" not in page.evaluate(fetched)
    page.goto(f"{SITE.as_uri()}/{RIDGE}")
    box.get_by_role("textbox").fill("y - X u")
    page.keyboard.press("Enter")
    expect(box).to_have_attribute("data-verdict", "right")
    page.reload()
    expect(box).to_have_attribute("data-verdict", "right")
    expect(box.get_by_role("textbox")).to_have_value("y - X u")


def test_hints_unfold_one_at_a_time(page):
    hints = page.locator(".ll-worked", has_text="Hint 2 of 2").first.locator(".hint > summary")
    hints.first.scroll_into_view_if_needed()
    expect(hints.nth(1)).to_be_hidden()
    hints.first.tap()
    expect(hints.nth(1)).to_be_visible()


def test_a_reader_chooses_between_two_readings(visit, site):
    page = visit(f"{site}/book/reference/paper-a.html", **TOUCH)
    box = page.locator("[data-question=paper-a2-score]")
    box.get_by_role("textbox").fill("B^2/A C")
    expect(box.locator(".ll-preview math")).to_have_count(2)
    page.keyboard.press("Enter")
    expect(box).to_have_attribute("data-verdict", "none")
    box.get_by_role("button", name="B²/(AC)").tap()
    expect(box).to_have_attribute("data-verdict", "right")
    page.reload()
    expect(box.get_by_role("textbox")).to_have_value("B²/(AC)")


def test_the_key_for_a_mean_does_not_look_like_a_plain_y(visit, site):
    page = visit(f"{site}/book/10-priors-and-map.html", **TOUCH)
    box = page.locator("[data-question=map-exam-peak]")
    # The box is left alone on its page, since figures that draw late would move it.
    box.evaluate("box => box.closest('article').replaceChildren(box)")
    page.evaluate("document.fonts.ready")
    key = box.get_by_role("button", name="ȳ")
    inside = np.array(Image.open(BytesIO(key.screenshot())).convert("L"))[6:-6, 6:-6]
    has_ink = (inside < 200).any(axis=1)
    assert np.count_nonzero(np.diff(has_ink)) == 4, "there is a gap between the bar and the letter"


def test_a_mock_paper_prints_its_questions_alone(visit, site):
    page = visit(f"{site}/book/reference/paper-a.html")
    page.emulate_media(media="print")
    assert page.locator("article :is(input, button, details):visible").count() == 0
    assert page.get_by_text("marks]").locator("visible=true").count() == 16
