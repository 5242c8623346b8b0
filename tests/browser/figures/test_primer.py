"""The primer's figures: each verdict is true, and each mark is where Python puts it."""

import re
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from scipy import stats

from linreg_book import figures

from .. import oracles
from ..driver import TOUCH, Driver, bare_page, centre, swipe, tab
from .test_descent import assert_shown, stated, sweep
from .test_shrinkage import drawn, exact, four_digits

ASKEW = {"a": 2, "b": 0.7, "c": -1}  # its eigenvectors are at no whole number of degrees


@pytest.fixture(scope="module")
def show(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("primer")
    with tab(browser, **TOUCH) as page:
        page.goto(bare_page(folder, figures.Eigenvectors(), figures.Coin(), figures.Vectors()))
        shown = {one.name: one for one in map(Driver, page.locator("[data-figure]").all())}

        def in_state(name, **state):
            shown[name].set(**shown[name].root.evaluate("root => root.figure.initial") | state)
            return shown[name]

        yield in_state


@pytest.mark.parametrize(
    ("v", "headline"),
    [([1, 2], "An acute"), ([-1, 3], "Orthogonal"), ([-2, 1], "An obtuse"), ([0, 0], "A zero")],
)
def test_the_vectors_verdict_and_their_sum(show, v, headline):
    figure = show("vectors", u=[3, 1], v=v)
    figure.check()
    assert figure.words.startswith(headline)
    (side,) = figure.marks("Two vectors", "orange dashed")
    assert side[-1] == pytest.approx(np.add([3, 1], v), abs=0.05)


def eigen_angles(a, b, c):
    """The four directions of the eigenvectors, in degrees and in order."""
    x, y = np.linalg.eigh([[a, b], [b, c]])[1]
    return np.sort(np.degrees(np.arctan2([*y, *-y], [*x, *-x])) % 360)


def test_the_eigenvector_verdict(show):
    matrices = [*product([-3, 0, 2], [-1, 0, 2], [0, 2]), (0.1, 0.3, 0.9), (-0.9, 0.6, -0.4)]
    cases = [
        ({"a": a, "b": b, "c": c, "angle": angle}, on_axis)
        for a, b, c in matrices
        for axes in [eigen_angles(a, b, c)]
        for angle, on_axis in [(axes[0], 1), (axes[3] - 360, 1), (axes[1] + 0.1, 0), (200, 0)]
    ]
    results, seen = sweep(show("eigenvectors"), [state for state, _ in cases]), set()
    for (state, headline, words, shown), (_, on_axis) in zip(results, cases, strict=True):
        true = oracles.eigenvectors({}, **state)
        assert_shown(shown, {k: v and round(v, 11) for k, v in true.items()})
        a, b, c = exact(state["a"], state["b"], state["c"])
        if a == c and b == 0:
            assert headline == "Every direction is an eigenvector"
            assert stated("vector by #", words) == a
        elif on_axis:
            kind = {1: "", -1: ", reversed", 0: ", flattened"}[np.sign(round(true["form"], 11))]
            assert headline == f"An eigenvector{kind}", state
            assert stated("eigenvalue is #", words) == four_digits(round(true["form"], 11))
        else:
            off = min(true["between"], 180 - true["between"])
            assert (headline, stated("#°", words)) == ("Turned", pytest.approx(off, rel=6e-3))
        definite, semi = a > 0 and a * c > b * b, min(a, c) >= 0 and a * c >= b * b
        assert ("is positive definite" in words) == definite, state
        assert ("is positive semi-definite" in words) == (semi and not definite), state
        assert ("is not positive definite" in words) == (not semi), state
        seen.add(headline)
    assert len(seen) == 5


def test_a_tiny_eigenvalue_is_not_taken_for_zero(show):
    states = [{"a": 3, "b": 0, "c": c, "angle": 90} for c in (1e-20, -1e-200)]
    for state, _, words, shown in sweep(show("eigenvectors"), states):
        assert shown["smaller"] == shown["form"] == state["c"]
        assert ("is positive definite" in words) == (state["c"] > 0)


def test_the_keys_and_the_button_stop_at_every_eigenvector(show):
    axes = eigen_angles(**ASKEW)
    figure = show("eigenvectors", **ASKEW, angle=10)
    (knob,) = figure.handles()
    stops = {"ArrowRight": axes[0], "ArrowUp": 15, "ArrowLeft": axes[0], "ArrowDown": 10}
    for key, angle in stops.items():
        knob.press(key)
        assert figure.state["angle"] == pytest.approx(angle)
    for angle in [*axes, axes[0]]:
        figure.press("Next eigenvector")
        assert figure.state["angle"] == pytest.approx(angle)
        assert figure.words.startswith("An eigenvector")
        assert float(knob.get_attribute("aria-valuenow")) == pytest.approx(angle)


@pytest.mark.parametrize(("miss", "lands"), [(-4, True), (4, True), (9, False)])
def test_a_finger_near_an_eigenvector_lands_on_it(show, miss, lands):
    axis = eigen_angles(**ASKEW)[1]
    figure = show("eigenvectors", **ASKEW, angle=axis + miss)
    (knob,) = figure.handles()
    target = centre(knob)
    figure.set(angle=40)
    swipe(figure.page, centre(knob), target - centre(knob))
    figure.settle()
    assert figure.state["angle"] == pytest.approx(axis if lands else round(axis + miss))
    assert figure.words.startswith("An eigenvector") == lands


def test_the_marks_of_the_eigenvector_figure(show):
    figure, A = show("eigenvectors", **ASKEW, angle=-110), np.array([[2, 0.7], [0.7, -1]])
    plane, wave = "Turn v", "vᵀAv all the way round"

    def unit(degrees):
        return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])

    v = unit(250)
    for colour, tip in [("blue", v), ("orange", A @ v)]:
        assert drawn(figure, plane, f"{colour} solid")[0] == pytest.approx(tip, abs=0.01)
    assert drawn(figure, plane, "grey dashed") @ unit(340) == pytest.approx([0, 0], abs=0.01)
    oval = figure.marks(plane, "grey line faint")[-1]  # after the two axes
    assert np.linalg.norm(np.linalg.solve(A, oval.T), axis=0) == pytest.approx(1, abs=0.01)
    angles, heights = drawn(figure, wave, "purple line").T
    assert heights == pytest.approx([u @ A @ u for u in unit(angles).T], abs=0.02)
    at, height = drawn(figure, wave, "orange dots")[0]
    assert (at, height) == (pytest.approx(250, abs=0.2), pytest.approx(v @ A @ v, abs=0.02))


def test_the_coin_verdict(show):
    cases = product([0, 1, 4, 10, 200], [0, 2, 50], [0, 0.3, 0.7, 1])
    states = [{"tosses": n, "strength": k, "chance": p, "seed": 525} for n, k, p in cases]
    states += [{"tosses": 4, "chance": 0.5, "seed": seed} for seed in (0, 1, 2, 3, 999_999)]
    seen = set()
    for state, headline, words, shown in sweep(show("coin"), states):
        true = oracles.coin({}, **state)
        assert_shown(shown, true)
        n, k, mle, map_ = state["tosses"], state["strength"], true["mle"], true["map"]
        fractions = {float(Fraction(text)) for text in re.findall(r"\d+/\d+", words)}
        peaks = {round(peak, 6) for peak in (mle, map_) if peak is not None}
        assert sorted(fractions) == pytest.approx(sorted(peaks), abs=2e-6), words
        if n and k:
            lean = np.sign(round(abs(map_ - 0.5) - abs(map_ - mle), 5))
            holds = {
                "All heads": true["tails"] == 0 and map_ < mle,
                "All tails": true["heads"] == 0 and map_ > mle,
                "The tosses and the prior agree": peaks == {0.5},
                "The prior outweighs the tosses": lean < 0,
                "Evenly matched": lean == 0 and len(peaks) == 2,
                "The tosses outweigh the prior": lean > 0,
            }
        else:
            holds = {
                "Nothing to go on": not peaks,
                "Only the prior": mle is None and map_ == 0.5,
                "A flat prior": k == 0 and len(peaks) == 1,
            }
        assert holds[headline], state
        assert ("never come up" in words) == (mle in (0, 1))
        seen.add(headline)
    assert len(seen) == 9


@pytest.mark.parametrize(("tosses", "strength"), [(3, 2), (10, 0), (200, 50), (0, 0)])
def test_the_marks_of_the_coin_figure(show, tosses, strength):
    figure = show("coin", tosses=tosses, strength=strength)
    true = oracles.coin({}, **figure.state)
    seen, imagined = np.array([true["heads"], true["tails"]]), np.array([strength, strength])
    chances = np.linspace(0, 1, 401)
    curves = {"Prior": imagined, "× Likelihood": seen, "∝ Posterior": seen + imagined}
    for (panel, counts), colour in zip(curves.items(), ["purple", "orange", "green"], strict=True):
        density = stats.beta.pdf(chances, *counts + 1)
        curve = np.column_stack([chances, density / density.max()])
        assert figure.marks(panel, f"{colour} line")[0] == pytest.approx(curve, abs=0.005)
    for panel, style, name in [
        ("× Likelihood", "orange cross", "mle"),
        ("∝ Posterior", "orange cross", "mle"),
        ("∝ Posterior", "green dots", "map"),
    ]:
        places = [mark[0, 0] for mark in figure.marks(panel, style)]
        assert places == pytest.approx([true[name]] if tosses else [], abs=0.005)
    assert drawn(figure, "∝ Posterior", "grey dashed")[:, 0] == pytest.approx(0.7, abs=0.005)


def test_tossing_keeps_the_earlier_tosses_and_stops_aloud(show):
    figure = show("coin", tosses=0)
    record = figure.root.locator(".ll-tosses")
    figure.press("Toss 10")
    assert record.text_content() == "HHHTHTTHHH"  # the primer and saved links rely on these
    figure.press("Toss")
    assert record.text_content()[:-1] == "HHHTHTTHHH"
    figure.set(tosses=195)
    for announced in (False, True):
        figure.press("Toss 10")
        assert figure.state["tosses"] == 200 and ("stops at 200" in figure.notice) == announced


def test_the_tosses_are_independent_and_have_the_true_chance():
    tosses = np.array([oracles.coin_tosses(seed, 200, 0.7) for seed in range(200)]).astype(int)
    for first, second in [(tosses[:, ::2], tosses[:, 1::2]), (tosses[::2], tosses[1::2])]:
        pairs = np.bincount((2 * first + second).ravel())
        assert stats.chisquare(pairs, first.size * np.kron([0.3, 0.7], [0.3, 0.7])).pvalue > 0.01
