"""Figures on a reader's data, and in degenerate positions, on a page of their own."""

import re
from functools import partial

import numpy as np
import pandas as pd
import pytest

import linreg_lab as ll
from linreg_book import exercises, figures
from linreg_book.table.drawing import figure_of
from linreg_lab import datasets, textbook
from linreg_lab.comparison.frames import as_raw

from .. import oracles
from ..driver import Driver, bare_page, tab

NAMES = ["</script><img src=x>", "面积 $a$ <b>"]
TARGET = "价格 <i>$</i>"
_X, _y = datasets.correlated(60, [3, -1], correlation=0.5)
X, y = pd.DataFrame(_X * [40, 25] + [100, 0], columns=NAMES), pd.Series(1000 * _y, name=TARGET)
ONE_FEATURE = [
    *(figures.Loss, figures.Descent, figures.LearningRate, figures.NormalEquation),
    *(figures.Projection, figures.Batches, figures.Likelihood, figures.Outlier, figures.Validation),
    figures.Local,
]
OWN = {
    **{f.name: partial(f, X[NAMES[0]], y) for f in ONE_FEATURE},
    **{f.name: partial(f, X, y) for f in (figures.Map, figures.Ridge, figures.Lasso)},
    "scaling": partial(figures.Scaling, X),
    "local-minima": partial(figures.LocalMinima, [0, 1, 4, -1, -4, 0, 1]),
}
STACKED, STRAIGHT = [[1, 1], [1, 3], [1, 2]], ([0, 1, 2, 3], [1, 3, 5, 7])
DEGENERATE = {
    "share one x, so every line": partial(figures.Loss, points=STACKED),
    "XᵀX has no inverse": partial(figures.NormalEquation, points=STACKED),
    "No single answer": partial(figures.NormalEquation, points=[[0, 1], [0, 3]]),
    "collapsed to a line": partial(figures.Projection, fold=1),
    "σ is too small": partial(figures.Likelihood, sigma=1e-3),
    "grows without limit": partial(figures.Likelihood, *STRAIGHT, line=[1, 2]),
    "No slope to find": partial(figures.Outlier, points=STACKED),
    "both methods find it": partial(figures.Outlier, *STRAIGHT),
    "cannot tell the two weights apart": partial(
        figures.Map, [[1, 1], [2, 2], [1, 0]], [1, 3, 2], rows=2, prior="flat"
    ),
    "needs a lower rate": partial(figures.Batches, batch_size=1, rate=1.2),
    "too high even for the whole table": partial(  # the cost stays far below that of w = 0
        figures.Batches, [-1, 0, 1], [998, 1000, 1003], batch_size=3, rate=2.2, start=[999, 0]
    ),
    "cannot decide a slope": partial(figures.Local, bandwidth=1e-4),
    "The error grows without end": partial(figures.LearningRate, rate=1000),
}


@pytest.fixture(scope="module")
def one_tab(browser):
    with tab(browser) as page:
        yield page


@pytest.fixture
def show(one_tab, tmp_path):
    def on_a_page(figure, extra=""):
        one_tab.goto(bare_page(tmp_path, figure, extra=extra))
        return Driver(one_tab.locator("[data-figure]"))

    return on_a_page


@pytest.mark.parametrize("make", OWN.values(), ids=OWN)
def test_own_data_gives_pythons_numbers_and_names_stay_text(show, make):
    figure = show(make())
    figure.check()
    for slider in figure.sliders():
        for share in (0, 1, 0.5):
            figure.slide(slider, share)
            figure.check()
    assert figure.page.locator("img, i").count() == 0


def test_a_report_and_its_figure_keep_names_as_text(show):
    report = ll.compare(X.assign(**{TARGET: y}), TARGET)
    figure = show(figures.Compare(report), report._repr_html_())
    figure.check(partial(oracles.compare, report=report))
    assert "</script>" in figure.root.text_content() and TARGET in figure.root.text_content()
    assert all(name in figure.page.locator("table").nth(1).inner_text() for name in NAMES)
    assert figure.page.locator("i, img:not(.ll-plot)").count() == 0
    widths = figure.page.locator("img").evaluate_all("all => all.map(e => e.naturalWidth)")
    assert len(widths) == 4 and np.all(widths)


@pytest.mark.parametrize(("explanation", "make"), DEGENERATE.items(), ids=DEGENERATE)
def test_degenerate_positions_are_explained(show, explanation, make):
    figure = show(make())
    assert explanation in figure.words
    figure.check()


@pytest.mark.parametrize("noise", ["gaussian", "laplace"])
@pytest.mark.parametrize("prior", ["flat", "gaussian", "laplace"])
def test_each_noise_and_prior_at_the_ends_of_each_slider(show, noise, prior):
    figure = show(figures.Map(noise=noise, prior=prior))
    for slider in figure.sliders():
        for share in (0, 1, 0.4):
            figure.slide(slider, share)
            figure.check()


@pytest.mark.parametrize(
    ("name", "attempt", "verdict"),
    [
        ("step", lambda X, y, w, rate: textbook.step(X, y, w, -rate), "Uphill"),
        ("step", lambda X, y, w, rate: w * 1e300, "Uphill. The path is diverging"),
        ("gradient", lambda X, y, w: np.sqrt(w), "Cut short"),
        ("one_pass", textbook.one_pass, "The same path"),
        ("sweep", lambda X, y, w, lam: textbook.sweep(X, y, w, 2 * lam), "A different path"),
    ],
)
def test_an_attempt_is_drawn_however_it_goes(show, name, attempt, verdict):
    figure = show(exercises.check(name, attempt))
    assert figure.words.startswith(verdict)
    for share in (0, 0.1, 1):
        figure.slide(figure.sliders()[0], share)
        figure.check()


def test_a_sample_is_announced(show):
    assert "a random 30 of the 60 rows" in show(OWN["loss"]()).root.inner_text()


# Each row gives a scale and an offset for the two features and for the target.
UNITS = {
    "years and millions": [(3, 2000), (1e-4, 0), (50, 1e6)],
    "huge and tiny": [(1e7, 5e7), (1, 3), (3e-6, -2e-5)],
}
TAKERS = [kind for kind in figures.LiveFigure.__subclasses__() if "feature" in kind.takes]


@pytest.mark.parametrize("units", UNITS.values(), ids=UNITS)
@pytest.mark.parametrize("kind", TAKERS, ids=lambda kind: kind.name)
def test_use_my_table_gives_a_good_picture_in_any_units(show, kind, units):
    scales, offsets = np.transpose(units)
    table = as_raw(pd.DataFrame(np.c_[_X, _y] * scales + offsets, columns=[*"aby"]))
    drawn, *_ = figure_of(table, kind.name, [*"ab"][: kind.takes.count("feature")], "y")
    figure, state = show(drawn), drawn._payload()["state"]
    assert not re.search("Crawling|A right angle|NaN|Infinity", figure.root.inner_text())
    if line := state.get("line") or state.get("start"):
        x, heights = np.transpose(drawn.data["points"])
        assert np.sqrt(np.mean((line[0] + line[1] * x - heights) ** 2)) < np.ptp(heights)
    if kind is figures.Lasso:  # Ridge's weights are then about 1 / (1 + λ) of least squares'.
        assert 0.2 < state["lam"] < 3 and "is divided by" in figure.root.inner_text()
