"""The build follows an author's cues and citations, and refuses those that lead nowhere."""

import pytest
from bs4 import BeautifulSoup
from sphinx.application import Sphinx
from sphinx.errors import ExtensionError
from sphinx.util.docutils import docutils_namespace

CONFIGURATION = """
from linreg_book.figures.hooks.cues import mark_cues
from linreg_book.site.chapter.results import setup_results

extensions = ["myst_parser"]
myst_enable_extensions = ["colon_fence", "dollarmath"]

def setup(app):
    app.connect("doctree-read", mark_cues)
    setup_results(app)
"""
FIGURES = '<div data-figure="ridge"></div>\n\n<div data-figure="loss"></div>'
DEFINITION = ":::{admonition} Definition 2.1. A name\nWords.\n\n$$a = b \\tag{2.1}$$\n:::"


def built(folder, *blocks):
    (folder / "conf.py").write_text(CONFIGURATION)
    (folder / "index.md").write_text("\n\n".join(["# A", FIGURES, *blocks]))
    with docutils_namespace():
        Sphinx(folder, folder, folder / "out", folder / "trees", "html", status=None).build()
    return BeautifulSoup((folder / "out/index.html").read_text("utf-8"), "html.parser")


def test_cues_add_up_for_each_figure(tmp_path):
    cues = ["ridge: lam plane", "loss: data line", "ridge: path axes", "ridge: plane -path"]
    page = built(tmp_path, *(f"<!-- layers {cue} -->" for cue in cues), "<!-- a remark -->")
    assert [cue["data-layers"] for cue in page.select(".ll-cue")] == [
        *("lam plane", "data line", "lam plane path axes", "lam axes plane")
    ]


def test_a_definition_and_its_equation_can_be_cited(tmp_path):
    page = built(tmp_path, "See Definition 2.1, equation (2.1) and `Result 9.9`.", DEFINITION)
    targets = [page.find(id=link["href"][1:]) for link in page.select("p > a.internal")]
    assert [one.get("data-result") for one in targets] == ["Definition 2.1", None]
    assert "tag" not in targets[1].text and targets[1].text.endswith("(2.1)")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("<!-- layers ridge: circles -->", "Ridge has no layer 'circles'"),
        ("<!-- layers lasso: lam -->", "no such figure"),
        ("<!-- layers: lam -->", "Write it as"),
        ("By Result 2.1.", "cites Result 2.1, which the book does not have"),
        (f"{DEFINITION}\n\n{DEFINITION}", "Definition 2.1 out of turn"),
        ("$$a \\tag{2.2}$$", r"equation \(2.2\) out of turn"),
    ],
)
def test_a_mistake_stops_the_build(tmp_path, text, message):
    with pytest.raises(ExtensionError, match=message):
        built(tmp_path, text)
