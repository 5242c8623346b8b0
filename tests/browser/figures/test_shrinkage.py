"""The figures of part IV: each verdict is true, and each mark is where Python puts it."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from matplotlib.path import Path

import linreg_lab as ll
from linreg_book import figures

from .. import oracles
from ..driver import Driver, bare_page, tab
from ..oracles import split
from .test_descent import assert_line, assert_percentage, stated, sweep

SQUARE = [[-1, -1], [-1, 1], [1, -1], [1, 1]]  # uncorrelated columns of one length


@pytest.fixture(scope="module")
def phone(browser):
    with tab(browser, viewport={"width": 390, "height": 720}) as page:
        yield page


@pytest.fixture
def show(phone, tmp_path):
    def on_a_page(figure):
        phone.goto(bare_page(tmp_path, figure))
        return Driver(phone.locator("[data-figure]"))

    return on_a_page


def exact(*values):
    """The decimals that a reader typed, free of round-off."""
    return [Fraction(str(value)) for value in values]


def four_digits(value):
    """With no absolute slack, so that 10⁻¹⁶ does not pass for 0."""
    return pytest.approx(float(value), rel=6e-4, abs=0)


def exact_lasso(best, lam, correlation):
    """The lowest of the objective's stationary points, one for each pattern of signs."""
    u, v, lam, r = exact(*best, lam, correlation)
    pulls = [(u + r * v - s * lam / 2, v + r * u - t * lam / 2) for s, t in SQUARE]
    points = [((p - r * q) / (1 - r * r), (q - r * p) / (1 - r * r)) for p, q in pulls]
    points += [(0, 0), *((p, 0) for p, _ in pulls), *((0, q) for _, q in pulls)]

    def objective(w):
        x, y = w[0] - u, w[1] - v
        return x * x + 2 * r * x * y + y * y + lam * (abs(w[0]) + abs(w[1]))

    return min(points, key=objective)


def test_the_soft_threshold_verdict(show):
    stops = [k / 20 for k in range(61)]
    ties = [(w, h * w, h) for w, h in product(stops[4::4], stops[10::5]) if h * w <= 3]
    cases = [(sign * w, round(a, 10), h) for w, a, h in ties for sign in (1, -1)]
    cases += product([-3, -0.35, 0, 1e-20, 1.5], [0, 1e-30, 0.7, 3], [0.5, 3])
    cases += [(0.8, round(2.4 + gap, 12), 3) for gap in (0, 1e-3, -1e-3, -1e-5, -1e-9)]
    states = [{"best": w, "strength": a, "curvature": h} for w, a, h in cases]
    seen = set()
    for state, headline, words, shown in sweep(show(figures.SoftThreshold()), states):
        w, a, h = exact(state["best"], state["strength"], state["curvature"])
        lead = np.sign(h * abs(w) - a)
        assert shown["l1"] == four_digits(np.sign(w) * max(abs(w) - a / h, 0)), state
        assert shown["l2"] == four_digits(w * h / (h + a))
        outcome = {1: "Pulled free", 0: "Only just held", -1: "Held at zero"}[lead]
        assert headline == (outcome if a else "No penalty"), state
        if a:
            pull, limit = stated(r"\| = #", words), stated(" a = #", words)
            assert [pull, limit] == [four_digits(h * abs(w)), four_digits(a)]
            assert np.sign(pull - limit) == lead, words
        seen.add(headline)
    assert len(seen) == 4


def test_the_ridge_verdict(show):
    seen = set()
    for data in [(), (SQUARE, [0, 0, 3, 3]), (np.multiply(SQUARE, [1, 40]), [0, 1, 4, 7])]:
        figure = show(figures.Ridge(*data))
        X, y = split(figure.data["points"])
        states = [{"lam": lam} for lam in [0, 1e-30, *np.geomspace(0.01, 1e6, 33), 1e100]]
        for state, headline, words, shown in sweep(figure, states):
            lam, centred = state["lam"], X - X.mean(axis=0)
            gram = centred.T @ centred
            shallow, steep = (e / (e + lam) for e in np.linalg.eigvalsh(gram))
            w = np.linalg.solve(gram + lam * np.eye(2), centred.T @ y)
            true = [*w, steep, shallow, steep + shallow]
            assert list(shown.values()) == [four_digits(value) for value in true], state
            holds, shares = {
                "No penalty": (lam == 0, []),
                "Barely touched": (lam > 0 and shallow > 0.9, [min(shallow, 0.999)]),
                "Everything shrinks": (steep < 0.3, [steep]),
                "Shrinking evenly": (steep - shallow < 0.02, [steep]),
                "Shrinking where it is cheap": (steep - shallow >= 0.02, [steep, shallow]),
            }[headline]
            assert holds, state
            for clause, share in zip(words.split("sure"), shares, strict=False):
                assert_percentage(clause, share)
            seen.add(headline)
    assert len(seen) == 5


def test_the_lasso_verdict(show):
    places = [[2, 1.2], [-0.3, 0.1], [0.7, 0], [-1.1, -2.3], [0, 0], [2e-15, -1e-15], [1e9, 5e8]]
    cases = list(product(places, [0, 1e-15, 0.2, 2.4, 4, 50, 1e100], [-0.8, 0, 0.3, 0.9999]))
    for r, w in product([-0.8, -0.35, 0.1, 0.7], [0.3, 1.7]):  # the edges of the gold
        lam, half = round(2.2 * (1 + r), 10), 1.1
        cases += [([round(w + half, 10), half], lam, r), ([-half, -half], lam, r)]
    states = [{"best": best, "lam": lam, "correlation": r} for best, lam, r in cases]
    seen = set()
    for state, headline, _, shown in sweep(show(figures.Lasso()), states):
        w = exact_lasso(**state)
        assert [shown["lasso0"], shown["lasso1"]] == [four_digits(value) for value in w], state
        outcome = {
            (True, True): "Both weights are exactly 0",
            (True, False): "w₁ is exactly 0",
            (False, True): "w₂ is exactly 0",
            (False, False): "No zeros for the lasso",
        }[w[0] == 0, w[1] == 0]
        assert headline == (outcome if state["lam"] else "No penalty"), state
        if state["lam"] == 0:
            assert [shown["ridge0"], shown["ridge1"], shown["share"]] == [*state["best"], 0]
        if state["lam"] >= 50:
            assert shown["share"] == 100
        seen.add(headline)
    assert len(seen) == 5


def test_ridge_shows_a_zero_from_its_gold_line(show):
    # (1 + λ − r², −λr) is (I + λG⁻¹) times a point on the first axis.
    states = [
        {"best": [round(1.7 - r * r, 10), round(-0.7 * r, 10)], "lam": 0.7, "correlation": r}
        for r in np.arange(-16, 17) / 20
    ]
    assert {shown["ridge1"] for *_, shown in sweep(show(figures.Lasso()), states)} == {0}


@pytest.mark.parametrize(
    ("make", "states"),
    [(figures.Ridge, [{"lam": 0}, {"lam": 1e7}]), (figures.Lasso, [{"lam": 9}, {"best": [40, 1]}])],
)
def test_a_value_beyond_a_panel_is_announced(show, make, states):
    figure = show(make())
    start = figure.state
    assert "out of the picture" not in figure.root.text_content()
    for state in states:
        figure.set(**start | state)
        assert "out of the picture" in figure.root.text_content() and figure.overlaps() == []


def drawn(figure, panel, style):
    return np.vstack(figure.marks(panel, style))


def test_the_marks_of_the_ridge_figure(show):
    figure, plane = show(figures.Ridge(lam=100)), "RSS meets the penalty"
    X, y = split(figure.data["points"])
    fit = ll.ridge(X, y, 100)
    assert drawn(figure, plane, "blue dots")[0] == pytest.approx(fit.coef, abs=0.1)
    assert drawn(figure, plane, "ink cross")[0] == pytest.approx(ll.ols(X, y).coef, abs=0.1)
    radii = np.linalg.norm(drawn(figure, plane, "green line"), axis=1)
    assert radii == pytest.approx(np.linalg.norm(fit.coef), abs=0.1)
    ring = drawn(figure, plane, "ink line thin")
    rss = np.var(y - ring @ X.T, axis=1)
    assert rss == pytest.approx(np.var(fit.residuals(X, y)), rel=2e-3)
    for k, (weight, bar) in enumerate([("blue", "orange"), ("gold", "purple")]):
        lams, path = drawn(figure, "The weights", f"{weight} line")[::11].T
        assert path == pytest.approx([ll.ridge(X, y, lam).coef[k] for lam in lams], abs=0.2)
        dot = drawn(figure, "The weights", f"{weight} dots")[0]
        assert dot == pytest.approx([100, fit.coef[k]], rel=0.02)
        length = drawn(figure, "Shrinkage factors", f"{bar} shape")[:, 0].max()
        assert length == pytest.approx(ll.shrink_factors(X, 100)[k], abs=0.003)


def test_the_marks_of_the_soft_threshold_figure(show):
    state = {"best": -2, "strength": 1.5, "curvature": 2}
    figure = show(figures.SoftThreshold(**state))
    true = oracles.soft_threshold(figure.data, **state)
    parabola, maps = "A parabola plus a kink", "Where the minimiser ends up"
    w, height = drawn(figure, parabola, "blue line")[:-2].T  # then comes the dashed upright
    assert height == pytest.approx((w + 2) ** 2 + 1.5 * abs(w), abs=0.03)
    lowest = drawn(figure, parabola, "blue dots")[0]
    assert lowest == pytest.approx([true["l1"], height.min()], abs=0.01)
    for colour, name in [("blue", "l1"), ("purple", "l2")]:
        assert drawn(figure, maps, f"{colour} dots")[0] == pytest.approx([-2, true[name]], abs=0.01)
    best, kept = drawn(figure, maps, "blue line").T
    assert kept == pytest.approx(ll.soft_threshold(best, 0.75), abs=0.01)
    assert_line(figure, maps, "purple line", [0, true["l2"] / -2])
    assert abs(drawn(figure, maps, "gold shape")[:, 0]) == pytest.approx(0.75, abs=0.01)


@pytest.mark.parametrize(("lam", "correlation"), [(1.2, 0.5), (3, -0.8), (2, 0.9999)])
def test_the_marks_of_the_lasso_figure(show, lam, correlation):
    state = {"best": [-2.6, 1.5], "lam": lam, "correlation": correlation}
    figure = show(figures.Lasso(**state))
    true = oracles.lasso(figure.data, **state)
    for panel, name, norm in [("Lasso", "lasso", 1), ("Ridge", "ridge", 2)]:
        w = [true[f"{name}{k}"] for k in (0, 1)]
        assert drawn(figure, panel, "blue dots")[0] == pytest.approx(w, abs=0.01)
        sizes = np.linalg.norm(drawn(figure, panel, "green line"), norm, axis=1)
        assert sizes == pytest.approx(np.linalg.norm(w, norm), abs=0.02)

    gold = [Path(corners) for corners in figure.marks("Lasso", "gold shape")]
    for best in np.random.default_rng(11).uniform(-3, 3, (60, 2)):
        has_zero = 0 in exact_lasso(best, lam, correlation)
        assert any(region.contains_point(best) for region in gold) == has_zero, best
    X = np.linalg.cholesky([[1, correlation], [correlation, 1]]).T
    for k, line in enumerate(figure.marks("Ridge", "gold line")):
        w = ll.ridge(X, X @ line[0], lam, intercept=False).coef
        assert w[1 - k] == pytest.approx(0, abs=0.01)
    at, share = drawn(figure, "Positions that give a zero", "gold dots")[0]
    assert (at, share) == (pytest.approx(lam, abs=0.01), true["share"])
