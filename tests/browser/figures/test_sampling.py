"""The sampling figure: its verdict is true, and each mark is where Python puts it."""

import numpy as np
import pytest

from linreg_book import figures

from ..driver import TOUCH, Driver, bare_page, tab
from ..oracles.sampling import fitted, intervals, missing, sampling
from .test_descent import assert_shown, stated, sweep

OPENING = {"rows": 20, "sigma": 1, "spread": 2, "seed": figures.Sampling().seed}


@pytest.fixture(scope="module")
def figure(browser, tmp_path_factory):
    with tab(browser, **TOUCH) as page:
        page.goto(bare_page(tmp_path_factory.mktemp("sampling"), figures.Sampling()))
        yield Driver(page.locator("[data-figure]"))


def test_the_sampling_verdict(figure):
    first_miss = int(missing(intervals(100, **OPENING)).argmax()) + 1
    states = [OPENING | {"samples": k} for k in (1, 2, first_miss, 100)]
    states += [
        {"samples": 30, "rows": 3, "sigma": 3, "spread": 0.2, "seed": 0},
        {"samples": 30, "rows": 100, "sigma": 0.1, "spread": 4, "seed": 999_999},
    ]
    for state, headline, words, shown in sweep(figure, states):
        true, drawn = sampling({}, **state), intervals(**state)
        assert_shown(shown, true)
        tally = f"{true['misses']} of {len(drawn)} " if len(drawn) > 1 else "One sample"
        assert headline.startswith(tally)
        ends = [stated("latest, # to", words), stated(" to #, ", words)]
        assert ends == pytest.approx(drawn[-1], rel=6e-3)
        assert ("misses the true slope" in words) == missing(drawn)[-1]


@pytest.mark.parametrize("sigma", [1, 2])
def test_five_sampling_intervals_miss_and_are_marked_in_every_panel(figure, sigma):
    draws = OPENING | {"sigma": sigma}
    figure.set(samples=100, **draws)
    ends = intervals(100, **draws)
    missed = missing(ends)
    assert missed.sum() == 5, "chapter 15 says so"
    for colour, chosen in [("orange", missed), ("blue", ~missed)]:
        bars = np.array(figure.marks("95% intervals", f"{colour} line"))
        assert bars[:, 0, 0] == pytest.approx(np.flatnonzero(chosen) + 1, abs=0.2)
        assert bars[:, :, 1] == pytest.approx(ends[chosen], abs=0.01)
        slopes = ends[chosen].mean(axis=1)
        pile = np.vstack(figure.marks("Their slopes", f"{colour} dots"))
        assert pile[:, 0] == pytest.approx(slopes, abs=0.04)
        assert len(np.unique(pile, axis=0)) == chosen.sum()
        runs = np.array(
            [b - a for a, b in figure.marks("Fitted lines", f"{colour} thin line")],
        )
        assert runs[:, 1] / runs[:, 0] == pytest.approx(slopes, abs=0.02)
    points = np.vstack(figure.marks("Fitted lines", "ink dots"))
    assert points == pytest.approx(fitted(99, **draws)[0], abs=0.05)


def test_after_the_last_sampling_draw_each_button_starts_afresh(figure):
    figure.set(samples=99, seed=999_999)
    for label, samples, seed in [("one", 100, 999_999), ("100", 100, 0), ("one", 1, 1)]:
        figure.press(f"Draw {label}")
        assert (figure.state["samples"], figure.state["seed"]) == (samples, seed)


@pytest.mark.parametrize(
    ("page", "link", "unseen"),
    [
        ("15-how-sure/sampling", "samples=100&layers=panel-1,panel-2", "interval"),
        ("16-checking-the-model/diagnostics", "broken=curve&layers=panel-1,panel-2", "interval"),
        ("17-bias-and-variance/bias-variance", "layers=panel-1", "bar"),
    ],
)
def test_a_verdict_speaks_of_a_panel_only_once_it_is_shown(visit, site, page, link, unseen):
    address = f"{site}/embed/v1/{page}.html#figure/v2/{page.split('/')[1]}?{link}"
    figure = Driver(visit(address).locator("[data-figure]"))
    before = figure.root.locator(".ll-words").inner_text()
    if "sampling" in page:
        slopes = intervals(100, **OPENING).mean(axis=1)
        assert f"from {slopes.min():.3g} to {slopes.max():.3g}" in before
    figure.press("Show all")
    assert unseen not in before and unseen in figure.root.locator(".ll-words").inner_text()
