"""The diagnostics figure: each verdict is true, and each mark is where Python puts it."""

from itertools import product

import numpy as np
import pytest
from scipy import stats

import linreg_lab as ll
from linreg_book import figures

from ..driver import TOUCH, Driver, bare_page, tab
from ..oracles.diagnostics import diagnostics, inputs, slopes_and_reaches, targets
from .test_descent import assert_shown, sweep
from .test_shrinkage import drawn

BREAKS = ["none", "curve", "uneven", "correlated", "heavy", "omitted"]


@pytest.fixture(scope="module")
def figure(browser, tmp_path_factory):
    with tab(browser, **TOUCH) as page:
        page.goto(bare_page(tmp_path_factory.mktemp("diagnostics"), figures.Diagnostics()))
        yield Driver(page.locator("[data-figure]"))


@pytest.mark.parametrize("broken", BREAKS)
def test_the_intervals_counted_are_those_of_the_package(broken):
    data = figures.Diagnostics().data
    x, Y = inputs(data, broken, 1)[:3], targets(data, broken, 1)[:3]
    slopes, reaches = slopes_and_reaches(x, Y)
    for k, robust in product(range(3), (False, True)):
        interval = ll.inference(x[k], Y[k], robust=robust).intervals()[1]
        assert slopes[k] + reaches[int(robust), k] * np.array([-1, 1]) == pytest.approx(interval)


def test_the_diagnostics_verdict(figure):
    cases = product(BREAKS, [0, 0.1, 0.25, 0.5, 1])
    states = [{"broken": b, "amount": a, "sample": 27 * k} for k, (b, a) in enumerate(cases)]
    seen, at_worst = set(), {}
    for state, headline, words, shown in sweep(figure, states):
        true = diagnostics(figure.data, **state)
        assert_shown(shown, true)
        chance = 300 * stats.binom.std(1000, 0.95) / 1000
        gaps = np.array([true["usual"], true["robust"]]) - 95
        sides = tuple(np.sign(gaps) * (np.abs(gaps) > chance))
        holds = {
            "Both intervals keep their promise": sides == (0, 0),
            "Both intervals miss too often": sides == (-1, -1),
            "Both intervals are too wide": sides == (1, 1),
            "Only the robust interval keeps its promise": sides == (-1, 0) and np.ptp(gaps) > 2,
            "Too close to call whether both keep their promise": sides[0] != sides[1]
            and np.ptp(gaps) < chance,
        }
        assert holds[headline], state
        intact = state["broken"] == "none" or state["amount"] == 0
        assert ("Nothing is broken" in words) == intact
        assert ("average more than the true 1" in words) == (true["average"] > 1.02), state
        assert not ("Only the robust" in words and "no cure" in words)
        seen.add(headline)
        at_worst[state["broken"]] = sides
    assert seen == holds.keys()
    assert at_worst == {
        "none": (0, 0),
        "curve": (1, 1),
        "uneven": (-1, 0),
        "correlated": (-1, -1),
        "heavy": (0, 0),
        "omitted": (-1, -1),
    }


@pytest.mark.parametrize("broken", ["curve", "heavy", "omitted"])
def test_the_marks_of_the_diagnostics_figure(figure, broken):
    figure.set(broken=broken, amount=1, sample=7)
    x, y = inputs(figure.data, broken, 1)[7], targets(figure.data, broken, 1)[7]
    fit, true = ll.ols(x, y), diagnostics(figure.data, **figure.state)
    r = fit.residuals(x, y)
    quantiles = stats.norm.ppf(np.linspace(0.01, 0.99, 50))
    for panel, style, columns in [
        ("One sample", "grey dots", [x, y]),
        ("Residuals", "orange dots", [y - r, r]),
        ("Q–Q plot", "orange dots", [quantiles, np.sort(r) / ll.inference(x, y).sigma]),
    ]:
        assert drawn(figure, panel, style) == pytest.approx(np.column_stack(columns), abs=0.03)
    for style, weights in [("blue line", fit.weights), ("ink dashed", [0, 1])]:
        line = ll.ols(*drawn(figure, "One sample", style).T)
        assert line.weights == pytest.approx(weights, abs=0.02)
    for style, ends in [
        ("blue shape", [0, true["usual"]]),
        ("purple shape", [0, true["robust"]]),
        ("green shape", [93, 97]),
    ]:
        across = drawn(figure, "Coverage", style)[:, 0]
        assert [across.min(), across.max()] == pytest.approx(ends, abs=0.2)


@pytest.mark.parametrize(("broken", "amount"), [("none", 0), ("omitted", 0.8), ("omitted", 1)])
def test_the_plots_that_the_text_calls_healthy_are_straighter_than_most(figure, broken, amount):
    figure.set(broken=broken, amount=amount, sample=0)
    quantiles, scores = drawn(figure, "Q–Q plot", "orange dots").T
    healthy = np.sort(np.random.default_rng(0).normal(size=(500, 50)))
    typical = np.median([np.corrcoef(quantiles, one)[0, 1] for one in healthy])
    assert np.corrcoef(quantiles, scores)[0, 1] > typical
