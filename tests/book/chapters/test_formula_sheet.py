"""A tick on the formula sheet stands for a ticked derivation in the chapter it links to."""

import re

import nbformat
import pytest

from tools.servers import ROOT

SHEET = (ROOT / "book/reference/formulas.md").read_text(encoding="utf-8")
TICKED = [
    (chapter, formula)
    for chapter, row in re.findall(r"^\| \[.*?\]\(\.\./(.*?\.ipynb).*?\| (.*)", SHEET, re.MULTILINE)
    for formula in re.findall(r"\$([^$]+)\$ ✓", row)
]


def plain(latex):
    """Without the marks that change only the typesetting."""
    latex = re.sub(r"\\[lr]vert", "|", latex.replace(r"\dfrac", r"\frac"))
    latex = re.sub(r"\\left|\\right|\s", "", latex)
    return re.sub(r"([_^])\{(\\\w+|\w)\}", r"\1\2", latex)


def established(chapter):
    """Each line of each ticked box, the box's two ends as an equation, and its definitions."""
    for cell in nbformat.read(ROOT / "book" / chapter, 4).cells:
        for output in cell.get("outputs", []):
            text = output.get("data", {}).get("text/plain", "")
            if text.startswith("Result "):  # Only a checked derivation can become one.
                yield text.splitlines()[-1].split("    ")[0]
            if "✓ Checked" in text:
                lines = re.findall(r"^(?:\{\}(?:=|\\iff) )?(.*?)    \[", text, re.MULTILINE)
                yield from (*lines, f"{lines[0]} = {lines[-1]}")
                for definitions in re.findall(r"^where (.*)", text, re.MULTILINE):
                    yield from definitions.split("; ")


def test_every_tick_follows_a_formula():
    assert len(TICKED) == SHEET[SHEET.index(":::{table}") :].count("✓") > 0


@pytest.mark.parametrize(("chapter", "formula"), TICKED)
def test_a_ticked_formula_was_checked_in_its_chapter(chapter, formula):
    assert plain(formula) in set(map(plain, established(chapter)))
