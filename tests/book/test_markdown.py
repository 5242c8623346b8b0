"""Derivations and hints as Markdown, read back by a parser that knows $…$."""

import subprocess
import sys

from bs4 import BeautifulSoup
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from linreg_book import exercises
from linreg_book import symbolic as s

AWKWARD = r"<b>w*</b> and a_b_c, *twice*, [x](y) &amp; `z` \( for $5"
a, b = s.scalar("a"), s.scalar("b")
STEPS = s.derive(s.less(0, 2 * a), (s.less(0, a), AWKWARD), given=[s.less(0, b)])


def rendered(output):
    parser = MarkdownIt().use(dollarmath_plugin, allow_space=False)
    return BeautifulSoup(parser.render(output._repr_markdown_()), "html.parser")


def formulas(page):
    return [one.text.removeprefix(r"\(").removesuffix(r"\)") for one in page.select(".math")]


def test_a_derivation_has_the_formulas_of_its_html_and_its_reason_stays_text():
    page = rendered(STEPS)
    assert formulas(page) == formulas(BeautifulSoup(STEPS._repr_html_(), "html.parser"))
    assert len(formulas(page)) == 3
    assert page.small.text == AWKWARD and page.select("p")[-1].text == STEPS.verdict


def test_each_hint_holds_the_next_and_the_solution_is_apart():
    page = rendered(exercises.worked(hints=[AWKWARD, "Is $a < b$?"], solution=["So:", STEPS]))
    assert page.select_one(".hint > p").text == AWKWARD
    assert formulas(page.select_one(".hint .hint")) == ["a < b"]
    assert formulas(page.select_one(".solution:not(.hint *)")) == formulas(rendered(STEPS))
    assert not page.select("b, [open]")


def test_no_block_of_html_ends_one_fold_and_begins_another():
    """MyST pairs up the tags block by block, and would leave the solution outside its fold."""
    text = exercises.worked(hints=["One", "Two"], solution=[STEPS])._repr_markdown_()
    blocks = [token.content for token in MarkdownIt().parse(text) if token.type == "html_block"]
    assert [block.count("details") for block in blocks] == [1] * 6


IN_A_SHELL = """
from IPython import InteractiveShell
import linreg_lab as ll
from linreg_book import exercises, symbolic as s
from linreg_book.markdown import prefer_markdown

prefer_markdown()  # there is no shell yet
views = InteractiveShell.instance().display_formatter.format
steps = s.derive(s.n + s.n, (2 * s.n, "add"))
outputs = [steps, exercises.worked(solution=[steps]), ll.ols([1, 2, 3], [1, 3, 2])]
assert ["text/html" in views(one)[0] for one in outputs] == [True, True, True]
prefer_markdown()
assert ["text/html" in views(one)[0] for one in outputs] == [False, False, True]
assert ["text/markdown" in views(one)[0] for one in outputs] == [True, True, False]
"""


def test_only_outputs_with_formulas_give_up_their_html():
    subprocess.run([sys.executable, "-c", IN_A_SHELL], check=True)
