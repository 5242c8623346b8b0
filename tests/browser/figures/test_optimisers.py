"""The race of the optimisers: its verdicts, its marks, and the lesson that it is there to show."""

from itertools import product

import numpy as np
import pytest

from linreg_book import figures

from ..driver import Driver, bare_page, tab
from ..oracles.optimisers import optimisers, problem, race, shares
from .test_descent import assert_shown, stated, sweep
from .test_shrinkage import drawn


@pytest.fixture(scope="module")
def figure(browser, tmp_path_factory):
    with tab(browser) as page:
        page.goto(bare_page(tmp_path_factory.mktemp("optimisers"), figures.Optimisers()))
        yield Driver(page.locator("[data-figure]"))


def bowls(kappas, turns):
    return [{"kappa": kappa, "turn": turn} for kappa, turn in product(kappas, turns)]


def test_the_verdict(figure):
    seen = set()
    states = bowls([1, 1.1, 10, 100, 400, 1000], [0, 10, 45, 90])
    for state, headline, words, shown in sweep(figure, states):
        true = optimisers({}, **state)
        assert_shown(shown, true)
        descent, momentum, adam = (true[f"{name}Steps"] for name in ("descent", "momentum", "adam"))
        unturned = optimisers({}, state["kappa"], 0)["adamSteps"]
        holds = {
            "A round bowl": descent == momentum == 1 < adam,
            "A tie": momentum == min(descent, adam),
            "Momentum wins": momentum < min(descent, adam),
            "Adam wins": adam < min(descent, momentum),
            "Turning has slowed Adam": adam >= 1.5 * unturned,
        }
        assert holds[headline], state
        if headline.startswith("Turning"):
            assert (stated("It needs #", words), stated("against #", words)) == (adam, unturned)
        seen.add(headline)
    assert seen == holds.keys()


def test_only_adam_minds_how_the_bowl_is_turned(figure):
    kappas, turns = np.array([10, 100, 1000]), [0, 30, 45, 60, 90]
    shown = [numbers for *_, numbers in sweep(figure, bowls(kappas.tolist(), turns))]
    descent, momentum, adam = (
        np.reshape([numbers[f"{name}Steps"] for numbers in shown], (3, 5)).T
        for name in ("descent", "momentum", "adam")
    )
    assert (descent == descent[0]).all() and (momentum == momentum[0]).all()
    assert descent[0] / kappas == pytest.approx(np.log(1e4) / 4, rel=0.01)
    assert momentum[0] / np.sqrt(kappas) == pytest.approx(4.2, rel=0.2)
    assert adam[[0, -1]] == pytest.approx(80, rel=0.1)
    assert adam[0, -1] < momentum[0, -1] < adam[1:-1, -1].min()


def test_the_marks(figure):
    figure.set(kappa=30, turn=25)
    X, _ = problem(30, 25)
    paths = race(30, 25)[0]
    for (name, path), colour in zip(paths.items(), ["orange", "blue", "purple"], strict=True):
        assert drawn(figure, name.title(), f"{colour} line") == pytest.approx(path, abs=0.01)
        curve = np.column_stack([np.arange(len(path)), shares(X, path).clip(1e-5)])[1:]
        assert drawn(figure, "The race", f"{colour} line") == pytest.approx(curve, rel=0.03)
    assert drawn(figure, "The race", "green dashed")[:, 1] == pytest.approx(1e-4, rel=0.03)


def test_a_racer_that_dips_first_and_loses_is_explained(figure):
    figure.set(kappa=94, turn=0)
    assert "Momentum wins" in figure.words and "Adam dips below the line first" in figure.words
    assert "20 steps in a row" in figure.root.text_content()
