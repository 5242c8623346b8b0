import pytest
from bs4 import BeautifulSoup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from linreg_book.site.typesetting.wrapping import pieces, wrap_lines


def wrapped(body):
    context = {"body": body}
    wrap_lines(None, "page", "page.html", context, None)
    return BeautifulSoup(context["body"], "html.parser")


@pytest.mark.parametrize(
    "marked",
    [
        r"{}= \sum_{i=1}^{n} (y_i - c)^2 ¦+ 2 (\bar y - c) ¦- n",
        r"-a ¦= -b ¦\le c \cdot -d",
        r"{}\iff w ¦= \frac{a + b}{c - d}",
        r"\lVert y - Xw \rVert^2 ¦+ \left|a - b\right| ¦- \left( a + b \right. ¦+ 1",
        r"w ¦\leftarrow w ¦- \alpha g",
        r"\begin{pmatrix} a + b \\ -c \end{pmatrix} ¦\ne x^-",
        r"\{a + b\} ¦+ [0, 1 - c) \not= 1, -1",
    ],
)
def test_a_formula_breaks_only_outside_brackets_and_before_a_binary_sign(marked):
    assert pieces(marked.replace("¦", "")) == marked.replace("¦", "¦{}").split("¦")


def test_a_step_keeps_its_indent_apart_and_its_text_as_text():
    page = wrapped(r'<span class="math">\(\displaystyle \hphantom{a^{2} + b} {}= c &lt;d\)</span>')
    assert [span.text for span in page.select(".ll-terms > .math")] == [
        rf"\(\displaystyle {piece}\)" for piece in (r"\hphantom{a^{2} + b} ", "{}= c ", "{}<d")
    ]


@pytest.mark.parametrize(("latex", "end"), [("x", "x"), ("a + " * 12 + "b", "{}+ b")])
def test_punctuation_stays_with_the_end_of_its_formula(latex, end):
    page = wrapped(rf'<span class="math">\({latex}\)</span>). Next')
    assert page.select_one(".ll-whole").text == rf"\({end}\))."


def test_wrapped_code_is_copied_as_it_was_written():
    code = 'def f(x):\n    """Two\n\n    lines."""\n    return x < 1\n'
    page = wrapped(highlight(code, PythonLexer(), HtmlFormatter()))
    assert page.pre.text == code
    assert [line["style"] for line in page.select("pre > .ll-line")] == [
        f"--indent:{n}ch" for n in (0, 4, 4, 4)
    ]
