"""The bias-variance figure: each verdict is true, and each mark is where Python puts it."""

from itertools import product

import numpy as np
import pytest

import linreg_lab as ll
from linreg_book import figures

from ..driver import Driver, bare_page, tab
from ..oracles.bias_variance import GRID, TRUTH, bias_variance, sample
from .test_descent import stated, sweep


@pytest.fixture(scope="module")
def figure(browser, tmp_path_factory):
    with tab(browser) as page:
        page.goto(bare_page(tmp_path_factory.mktemp("bias-variance"), figures.BiasVariance()))
        yield Driver(page.locator("[data-figure]"))


def every_degree(data, state):
    return [bias_variance(data, **state | {"degree": degree}) for degree in range(1, 12)]


def test_the_verdict(figure):
    states = [
        {"degree": degree, "n": n, "lam": lam}
        for degree, n, lam in product([1, 3, 8, 11], [12, 100], [0, 0.002, 10])
    ]
    seen = set()
    for state, headline, words, shown in sweep(figure, states):
        bars = every_degree(figure.data, state)
        true = bars[state["degree"] - 1]
        assert shown == pytest.approx(true, rel=6e-4, abs=5e-7)
        assert shown["bias"] == 0 or shown["bias"] >= 5e-7
        fault = "Underfitting" if true["bias"] > true["variance"] else "Overfitting"
        assert headline == ("Near the floor" if true["noise"] > 2 / 3 * true["error"] else fault)
        assert stated("Degree # has", words) == 1 + np.argmin([bar["error"] for bar in bars])
        seen.add(headline)
    assert len(seen) == 3


def test_the_ghosts_are_the_ridge_fits_of_the_latest_samples(figure):
    figure.set(degree=5, n=15, lam=0.01, samples=40)
    X, new = (ll.polynomial_features(x, 5) for x in (np.linspace(-1, 1, 15), GRID))
    ys = [sample(figure.data["sigma"], 15, which) for which in range(10, 40)]
    curves = [ll.ridge(X, y, 0.01).predict(new) for y in [*ys, sample(0, 15, 0)]]
    styles = ["blue line", "orange line", "ink dashed"]
    drawn = [line for style in styles for line in figure.marks("The fits", style)]
    wanted = [pytest.approx(np.c_[GRID, curve], abs=0.01) for curve in [*curves, TRUTH]]
    places = [wanted.index(line) for line in drawn]
    assert sorted(places[:29]) + places[29:] == list(range(32))  # the faint ones in any order
    assert np.vstack(figure.marks("The fits", "dots"))[:, 1] == pytest.approx(ys[-1], abs=0.01)


def test_the_three_parts_stack_up_to_the_test_error(figure):
    figure.set(degree=2, n=12, lam=0.001)
    bars = every_degree(figure.data, figure.state)
    bottoms = np.zeros(len(bars))
    for part, colour in [("noise", "grey"), ("bias", "orange"), ("variance", "blue")]:
        boxes = np.array(figure.marks("The test error", f"{colour} shape"))
        tops = bottoms + [bar[part] for bar in bars]
        assert boxes[..., 0].mean(axis=1) == pytest.approx(range(1, 12), abs=0.02)
        assert boxes[..., 1].min(axis=1) == pytest.approx(bottoms, abs=0.002)
        assert boxes[..., 1].max(axis=1) == pytest.approx(tops, abs=0.002)
        bottoms = tops
    (chosen,) = figure.marks("The test error", "blue solid")
    assert chosen[:, 0].mean() == pytest.approx(2, abs=0.02)
