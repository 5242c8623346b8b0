"""How the glossary is read, and which words in a page are taken for its terms."""

from types import SimpleNamespace

import pytest
from docutils import nodes
from docutils.core import publish_doctree
from sphinx.errors import ExtensionError

from linreg_book.glossary import hooks as terms
from linreg_book.glossary.entries import GLOSSARY, read_glossary
from linreg_book.search.hooks import plain_formula
from tools.servers import ROOT

ENTRIES = read_glossary(ROOT)


def write_glossary(root, link):
    path = root / f"{GLOSSARY}.md"
    path.parent.mkdir(parents=True)
    entry = f'Rank · <span lang="zh-Hans">秩</span>\n: A count. [Chapter 1]({link})'
    path.write_text(f"# Glossary\n\n{entry}\n", encoding="utf-8")


def test_only_an_ambiguous_name_is_shared():
    names = [name.lower() for e in ENTRIES for name in e.names if name not in e.ambiguous]
    names += [name for entry in ENTRIES for name in (*entry.chinese, entry.anchor)]
    assert {name for name in names if names.count(name) > 1} == set()


def test_the_names_in_learners_notes_are_there():
    notes = (
        "正则化、L1/L2 正则、L1 正则、L2 正则、标准方程法、线性函数归一化、零均值归一化、标准化、"
        "海塞矩阵、偏置项、半正定、泰勒展开、全局最优、批量梯度下降"
    )
    assert set(notes.split("、")) <= {name for entry in ENTRIES for name in entry.chinese}


def test_an_entry_with_no_section_is_refused(tmp_path):
    write_glossary(tmp_path, "../a.ipynb")
    with pytest.raises(ExtensionError, match=r"'Rank .* a link to a section"):
        read_glossary(tmp_path)


@pytest.mark.parametrize(
    ("link", "text", "complaints"),
    [
        ("../a.ipynb#cell-id=here", "The **rank**.", 0),
        ("../a.ipynb#cell-id=here", "The rank, and **ranking**.", 1),
        ("../a.ipynb#cell-id=elsewhere", "The **rank**.", 1),
        ("../b.ipynb#cell-id=here", "The **rank**.", 1),
    ],
)
def test_the_build_reports_a_missing_passage(tmp_path, monkeypatch, link, text, complaints):
    write_glossary(tmp_path, link)
    page = publish_doctree(f"Opening.\n\nHere\n====\n\n{text}")
    page.next_node(nodes.section)["slug"] = "here"
    said = []
    logger = SimpleNamespace(warning=lambda message, location: said.append(message))
    monkeypatch.setattr(terms, "logging", SimpleNamespace(getLogger=lambda name: logger))
    env = SimpleNamespace(found_docs={"book/a"}, get_doctree={"book/a": page}.get)
    terms._check_passages(SimpleNamespace(srcdir=tmp_path), env)
    assert ["'Rank'" in message for message in said] == [True] * complaints


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("Gradient\ndescent follows gradients, and gradients.", ["Gradient\ndescent", "gradients"]),
        ("A map of the costs will pass the test, with no bias.", []),
        ("MAP has a bias term, by Bayes’ rule.", ["MAP", "bias term", "Bayes’ rule"]),
        ("Ridge\n=====\n\n``ridge``, :math:`ridge`, `MAP <a.html>`_, a non-convex bowl.", []),
        ("This page teaches the condition number, but not the Hessian.", ["Hessian"]),
    ],
)
def test_which_uses_are_marked(text, marked):
    found = terms.first_uses(publish_doctree(text), ENTRIES, "book/03-learning-rate")
    assert [words[start:end] for words, uses in found for start, end, _ in uses] == marked


@pytest.mark.parametrize(
    ("latex", "plain"),
    [
        (r"X^\top X + \lambda I", "Xᵀ X + λ I"),
        (r"\mathrm{RSS}/2n", "RSS/2n"),
        (r"\hat y_i", "y\N{COMBINING CIRCUMFLEX ACCENT}ᵢ"),
        (r"\frac{1}{n}", "…"),
    ],
)
def test_a_formula_in_an_excerpt(latex, plain):
    assert plain_formula(latex) == plain


def test_a_term_is_familiar_after_two_chapters_until_it_goes_unused():
    assert terms.familiar_terms([["a", "b"], ["a"]]) == {"a"}
    assert terms.familiar_terms([["a"], ["a"], [], []]) == {"a"}
    assert terms.familiar_terms([["a"], ["a"], [], [], []]) == set()
