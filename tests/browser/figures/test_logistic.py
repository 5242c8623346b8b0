"""The logistic figure: its verdicts, its buttons and its marks."""

from itertools import product

import numpy as np
import pytest
from scipy import optimize, special

from linreg_book import figures
from linreg_lab import textbook

from ..driver import TOUCH, Driver, bare_page, tab, through_ticks
from ..oracles.logistic import best_weights, design, logistic, losses, weights
from .test_descent import assert_shown, stated, sweep
from .test_shrinkage import drawn

ASKEW = {"centre": [0.4, -0.3], "angle": 70, "sharpness": 1.5}


@pytest.fixture(scope="module")
def figure(browser, tmp_path_factory):
    with tab(browser) as page:
        page.goto(bare_page(tmp_path_factory.mktemp("logistic"), figures.Logistic()))
        yield Driver(page.locator("[data-figure]"))


def test_the_verdict(figure):
    figure.press("Best fit")
    cases = product([[0, 0], [0.3, 0.1], [2, 1], [3, 3]], [35, 110, 215, -90], [0, 0.2, 2, 50])
    states = [figure.state, *(dict(zip(ASKEW, case, strict=True)) for case in cases)]
    seen = set()
    for state, headline, words, shown in sweep(figure, states):
        true = logistic(figure.data, **state)
        assert_shown(shown, true)
        unit = weights(**state | {"sharpness": 1})
        tuned = optimize.minimize_scalar(
            lambda s, unit=unit: losses(figure.data, s * unit).mean(), bounds=(0, 50)
        )
        helps = tuned.fun < (true["loss"] + true["best"]) / 2 and tuned.fun < np.log(2) - 0.02
        sides = set(np.sign(design(figure.data)[0] @ unit))
        holds = {
            "Off the data": len(sides) == 1,
            "No opinion": true["loss"] == pytest.approx(np.log(2)),
            "The best fit": true["loss"] < true["best"] + 0.001 and true["wrong"] > 0,
            "Facing the wrong way": (true["wrong"] or 0) > 20,
            "Too sure": helps and len(sides) == 2 and tuned.x < state["sharpness"],
            "Too timid": helps and tuned.x > state["sharpness"],
            "Move the boundary": not helps,
        }
        assert holds[headline], state
        if headline.startswith("Too"):
            assert stated("near #", words) == pytest.approx(tuned.x, rel=0.05, abs=1e-4)
            assert stated(r"to #\.$", words) == pytest.approx(tuned.fun, rel=6e-4)
        seen.add(headline)
    assert seen == holds.keys()


def test_the_buttons_descend_as_the_textbook_does(figure):
    X, y = design(figure.data)
    assert np.linalg.eigvalsh(X.T @ X / (4 * len(y))).max() < 2, "a rate of 1 always goes down"
    figure.set(**ASKEW)
    w = weights(**ASKEW)
    for label, steps in [("Descent step", 1), ("10 steps", 10)]:
        figure.press(label)
        for _ in range(steps):
            w = w - textbook.logistic_gradient(X, y, w)
        assert weights(**figure.state) == pytest.approx(w)
    figure.press("Best fit")
    assert weights(**figure.state) == pytest.approx(best_weights(figure.data), abs=1e-5)


def test_the_marks(figure):
    figure.set(**ASKEW)
    (X, y), w, plane = design(figure.data), weights(**ASKEW), "Drag the boundary"
    z, each = X @ w, losses(figure.data, w)
    assert w[0] + drawn(figure, plane, "green line") @ w[1:] == pytest.approx(0, abs=0.02)
    rings = [ring[1:].mean(axis=0) for ring in figure.marks(plane, "ink thin")]
    assert np.array(rings) == pytest.approx(X[each > np.log(2), 1:], abs=0.01)
    for label, colour in enumerate(["orange", "blue"]):
        own = y == label
        assert drawn(figure, plane, f"{colour} dots") == pytest.approx(X[own, 1:], abs=0.01)
        sticks = np.array(figure.marks("Probability of class 1", f"{colour} line"))
        ends = np.stack([np.c_[z, y], np.c_[z, special.expit(z)]], axis=1)
        assert sticks == pytest.approx(ends[own], abs=0.02)
        dots = drawn(figure, "Each point's loss", f"{colour} dots")
        assert dots == pytest.approx(np.c_[z, each][own], abs=0.02)


def test_on_a_phone_each_probability_is_written_on_its_own_contour(browser, tmp_path):
    with tab(browser, **TOUCH) as page:
        page.goto(bare_page(tmp_path, figures.Logistic()))
        figure, written = Driver(page.locator("[data-figure]")), 0
        for angle, sharpness in product([35, 110, 200], [1, 2]):
            figure.set(angle=angle, sharpness=sharpness)
            axes = figure.look("ticks", "Drag the boundary")
            for label in figure.root.locator("tspan", has_text="ŷ =").all():
                middle = [float(label.get_attribute("x")), float(label.get_attribute("y")) - 4.5]
                point = [through_ticks(np.array([middle[k]]), **axes[k])[0] for k in (0, 1)]
                chance = special.expit(np.r_[1, point] @ weights(**figure.state))
                assert chance == pytest.approx(float(label.text_content()[4:]), abs=0.02)
                written += 1
        assert written > 12
