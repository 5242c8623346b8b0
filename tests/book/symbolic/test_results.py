"""A result shows what its derivation checked, with the conditions that it needs."""

import pytest
from bs4 import BeautifulSoup

from linreg_book import symbolic as s

x, a = s.scalar("x"), s.scalar("a")


@pytest.mark.parametrize(
    ("steps", "conclusion"),
    [
        ([x + x, (x * 2, ""), (2 * x, "")], "x + x = 2 x"),
        ([x**2 + 1, (s.at_least(1), ""), (s.number(2) / 2, "")], r"x^{2} + 1 \ge \frac{2}{2}"),
        ([s.equals(2 * x, 4), (s.equals(x, 2), "")], "x = 2"),
    ],
)
def test_the_formula_is_the_derivations_conclusion(steps, conclusion):
    result = s.result("1.1", "Name", "So", s.derive(*steps))
    assert (
        rf"\(\displaystyle {conclusion}\)"
        in BeautifulSoup(result._repr_html_(), "html.parser").text
    )
    assert rf"$\displaystyle {conclusion}$" in result._repr_markdown_()


def test_conditions_are_outside_the_fold_and_words_stay_words():
    checked = s.derive(a * x / a, (x, "cancel"), given=[s.less(0, x)])
    html = s.result("1.1", "<b>", "For $x$ at $5 <i>", checked, equation="1.2")._repr_html_()
    box = BeautifulSoup(html, "html.parser")
    assert box.details.extract().text.startswith("✓Checked by sympy")
    for words in (
        "Result 1.1. <b>",
        r"For \(x\) at $5 <i>",
        "(1.2)",
        "0 < x",
        "no denominator is 0",
    ):
        assert words in box.text


def test_a_general_scope_is_no_condition():
    square = s.matrix("A", s.n, s.d)
    limited = s.derive((square.T @ square).inv @ square.T @ square, (s.identity(s.d), "cancel"))
    assert limited.conditions == ("wherever the inverse exists",)


def test_what_was_not_proved_is_no_result():
    with pytest.raises(ValueError, match="needs a checked formula"):
        s.result("1.1", "Name", "So", s.refute(x + x, x, "a mistake"))
    with pytest.raises(ValueError, match="Write it as text"):
        s.result(1.10, "Name", "So", s.derive(x + x, (2 * x, "")))
