"""The figures of part III: each verdict is true, and each mark is where Python puts it."""

from itertools import product

import numpy as np
import pytest
from scipy import stats

import linreg_lab as ll
from linreg_book import figures
from linreg_lab import datasets

from .. import oracles
from ..driver import Driver, bare_page, parsed, tab
from ..oracles import split
from .test_descent import assert_percentage, assert_shown, stated, sweep

METHODS = {
    ("gaussian", "gaussian"): "Ridge",
    ("gaussian", "laplace"): "Lasso",
    ("laplace", "gaussian"): "LAD + ridge",
    ("laplace", "laplace"): "LAD + lasso",
}


@pytest.fixture(scope="module")
def small_phone(browser):
    with tab(browser, viewport={"width": 320, "height": 720}) as page:
        yield page


@pytest.fixture
def show(small_phone, tmp_path):
    def on_a_page(figure):
        small_phone.goto(bare_page(tmp_path, figure))
        return Driver(small_phone.locator("[data-figure]"))

    return on_a_page


@pytest.fixture
def random():
    return np.random.default_rng(11)


def assert_line(figure, panel, style, weights, within):
    (ends,) = figure.marks(panel, style)
    assert ends[:, 1] == pytest.approx(weights[0] + weights[1] * ends[:, 0], abs=within)


def test_the_likelihood_verdict(show, random):
    figure = show(figures.Likelihood())
    x, y = split(figure.data["points"])
    best = ll.ols(x, y).weights
    least = np.sum((y - ll.add_ones(x) @ best) ** 2)
    states = [{"sigma": 1e-100}, {"sigma": 1e100}, {"line": [1e100, 0]}]
    for size, ratio in product([0, 0.5, 30, 300], [0.1, 0.59, 0.9, 1, 1.01, 1.3, 4]):
        line = best + size * random.normal(size=2)
        sigma = ratio * np.sqrt(np.mean((y - ll.add_ones(x) @ line) ** 2))
        states.append({"line": list(line), "sigma": sigma})
    seen = set()
    for state, headline, words, shown in sweep(figure, states):
        true = oracles.likelihood(figure.data, **state)
        assert_shown(shown, true)
        ratio, excess = state["sigma"] / true["bestSigma"], true["rss"] / least - 1
        assert {
            "σ is too small": ratio < 1,
            "σ is too large": ratio > 1,
            "A better line exists": excess > 0.01,
            "Almost the most likely line": 1e-9 < excess <= 0.01,
            "The most likely line": excess < 1e-9,
            "Maximum likelihood": excess < 1e-9 and ratio == pytest.approx(1),
        }[headline]
        assert "A larger σ" not in words or ratio < 1
        assert "A smaller σ" not in words or ratio > 1
        if headline == "σ is too small":
            peak = stats.norm.logpdf(0, scale=state["sigma"])
            assert_percentage(words, np.exp(true["leastLog"] - peak))
        seen.add(headline)
    assert len(seen) == 6


def test_the_likelihood_marks(show):
    figure = show(figures.Likelihood(line=[100, 120], sigma=40))
    x, y = split(figure.data["points"])
    r = y - ll.add_ones(x) @ [100, 120]
    assert_line(figure, "The model of the noise", "blue line", [100, 120], within=1)
    bars = np.array(figure.marks("The model of the noise", "orange thick"))
    assert bars[:, 0, 1] == pytest.approx(y, abs=1)
    lengths, densities = bars[:, 1, 0] - bars[:, 0, 0], stats.norm.pdf(r, scale=40)
    assert lengths / lengths.max() == pytest.approx(densities / densities.max(), abs=0.02)
    written = (
        figure.root.get_by_label("The model of the noise")
        .locator("text.ll-orange")
        .all_text_contents()
    )
    in_order = densities[x[:, 0].argsort()]
    assert [parsed(text.strip()) for text in written] == pytest.approx(in_order, rel=0.05)
    you = figure.marks("ln L against RSS", "orange dots")[0][0]
    assert you == pytest.approx([r @ r, ll.gaussian_log_likelihood(r, 40)], rel=0.01)


@pytest.mark.parametrize("line", [[430, 0], [-45, 0], [5000, -100]])
def test_the_most_likely_sigma_stays_in_its_panel(show, line):
    figure = show(figures.Likelihood(line=line))
    figure.press("Most likely σ for this line")
    true = oracles.likelihood(figure.data, **figure.state)
    for style in ("green cross", "orange dots"):
        ((at,),) = figure.marks("ln L against σ", style)
        assert at == pytest.approx([true["bestSigma"], true["logLikelihood"]], rel=0.03)
    if line[1] == 0:  # at an edge of the plot, as far as a finger can take it
        assert true["bestSigma"] < figure.data["sigmas"][1]
    assert figure.overlaps() == []


def moved(points, changes):
    return [list(changes.get(k, point)) for k, point in enumerate(points)]


def test_points_dragged_far_away_are_counted_and_their_effect_is_measured(show, random):
    figure = show(figures.Outlier())
    points = figure.data["points"]
    cases = [{k: corner} for k in range(9) for corner in ([2700, 1620], [2700, 80], [340, 1620])]
    for count in [1, 2, 3] * 12:
        cases.append({k: [points[k][0], 1620] for k in random.permutation(9)[:count]})
    results = sweep(figure, [{"points": moved(points, case)} for case in cases])
    seen = set()
    for case, (state, headline, words, _) in zip(cases, results, strict=True):
        assert ("One point is" if len(case) == 1 else f"{len(case)} points are") in words
        rest = split(np.delete(points, list(case), axis=0))
        other = split(points) if "Since the start" in words else rest
        ols, lad = (
            np.abs(
                fit(*split(state["points"])).predict(rest[0]) - fit(*other).predict(rest[0])
            ).max()
            for fit in (ll.ols, ll.lad)
        )
        assert stated("by up to #", words) == pytest.approx(ols, rel=0.006)
        assert stated("LAD by #", words) == pytest.approx(lad, rel=0.006, abs=1e-6)
        assert lad < 160 if headline == "LAD resists" else lad > 30
        seen.add(headline)
    assert seen == {"LAD resists", "LAD gives way"}


def test_lad_does_not_give_way_while_its_line_stands_still(show):
    figure = show(figures.Outlier())
    points = figure.data["points"]
    cases = [{k: [points[k][0], y]} for k in range(1, 8) for y in range(80, 1620, 110)]
    results = sweep(figure, [{"points": moved(points, case)} for case in cases])
    headlines = {headline for _, headline, *_ in results}
    assert "LAD resists" in headlines and "LAD gives way" not in headlines


def test_points_near_the_trend_raise_no_alarm(show, random):
    figure = show(figures.Outlier())
    points = figure.data["points"]
    nudged = [{"points": (points + random.uniform(-15, 15, (9, 2))).tolist()} for _ in range(20)]
    assert {headline for _, headline, *_ in sweep(figure, [{}, *nudged])} == {"No outlier"}
    figure.set(points=[*points, [2000, ll.lad(*split(points)).predict([2000])[0]]])
    assert figure.words.startswith("Little harm done")


@pytest.mark.parametrize(("axis", "verdict"), [("y", "LAD resists"), ("x", "LAD gives way")])
def test_the_outlier_marks(show, axis, verdict):
    figure = show(figures.Outlier())
    figure.press(f"An outlier in {axis}")
    assert figure.words.startswith(verdict)
    x, y = split(figure.state["points"])
    ols, lad = ll.ols(x, y), ll.lad(x, y)
    assert_line(figure, "Drag any point", "orange line", ols.weights, within=5)
    assert_line(figure, "Drag any point", "blue line", lad.weights, within=5)
    order = x[:, 0].argsort()
    pulls, votes = (
        np.array([corners[2, 1] for corners in figure.marks("Each point's influence", style)])
        for style in ("orange shape", "blue shape")
    )
    r, sides = ols.residuals(x, y)[order], np.sign(lad.residuals(x, y)[order].round(6))
    assert pulls == pytest.approx(r / np.abs(r).mean(), abs=0.05)
    assert (votes / np.abs(votes).max())[sides != 0] == pytest.approx(sides[sides != 0], abs=0.05)
    assert votes @ ll.add_ones(x[order] / x.max()) == pytest.approx(0, abs=0.05), "they balance"
    (curve,) = figure.marks("Assumed noise", "blue line")
    density = stats.laplace.pdf(curve[:, 0], scale=np.abs(lad.residuals(x, y)).mean())
    assert curve[:, 1] == pytest.approx(density, abs=0.03 * density.max())


def test_the_map_verdict(show):
    figure = show(figures.Map())
    states = [
        {"noise": noise, "prior": prior, "prior_scale": width, "rows": rows}
        for noise, prior, width, rows in product(
            ["gaussian", "laplace"], ["gaussian", "laplace"], [0.02, 0.5, 3, 1000], [2, 5, 30]
        )
    ]
    seen = set()
    for state, headline, words, shown in sweep(figure, states):
        assert headline == METHODS[state["noise"], state["prior"]]
        true = oracles.map_(figure.data, **state)
        mle = np.array([true["mle0"], true["mle1"]])
        peak = np.array([getattr(true[name], "expected", true[name]) for name in ("map0", "map1")])
        pull = np.linalg.norm(peak - mle) / np.linalg.norm(mle)
        zeros = (np.abs(peak) < 1e-9) & (state["prior"] == "laplace")
        assert ["w₁" in words, "w₂" in words] == list(zeros)
        if "MAP equals MLE" in words:
            assert state["noise"] == "laplace" and shown["map0"] == shown["mle0"]
            # Too slight a penalty for the dual to resolve, so the claim is checked directly.
            assert [shown["map0"], shown["map1"]] == pytest.approx(mle, rel=6e-4)
            assert state["prior_scale"] == 1000 or pull < 1e-4
        elif not zeros.any():
            assert_percentage(words, pull)
        seen |= {claim for claim in ("equals", "crease", "point", "drowned") if claim in words}
    assert len(seen) == 4
    figure.set(noise="gaussian", prior="gaussian", prior_scale=1e-9)
    assert "over 99%" in figure.words  # a Gaussian prior has no crease, however narrow


def test_the_map_marks(show):
    figure = show(figures.Map(rows=10))
    X, y = split(figure.data["points"][:10])
    mle = ll.ols(X, y, intercept=False).coef
    peak = ll.gaussian_posterior(X, y, 1, 0.5, intercept=False).fit.coef
    assert figure.marks("× Likelihood", "orange cross")[0][0] == pytest.approx(mle, abs=0.03)
    assert figure.marks("∝ Posterior", "green dots")[0][0] == pytest.approx(peak, abs=0.03)
    for panel, colour, centre, curvature in [
        ("Prior", "purple", 0, 4 * np.eye(2)),
        ("× Likelihood", "orange", mle, X.T @ X),
        ("∝ Posterior", "green", peak, X.T @ X + 4 * np.eye(2)),
    ]:
        for deviations, ring in zip([3, 2, 1], figure.marks(panel, f"{colour} shape"), strict=True):
            distances = np.sqrt(np.sum((ring - centre) @ curvature * (ring - centre), axis=1))
            assert distances == pytest.approx(deviations, abs=0.1)


def test_the_overfitting_verdict_compares_the_fit_with_the_true_curve(show):
    figure, seen = show(figures.Overfitting()), set()
    noise = {
        name: np.mean((y - datasets.wave_truth(x)) ** 2)
        for name in ("points", "fresh")
        for x, y in [np.transpose(figure.data[name])]
    }
    states = [{"degree": k, "lam": lam} for k in range(1, 11) for lam in (0, 1 / 64, 10)]
    for state, headline, words, shown in sweep(figure, states):
        true = oracles.overfitting(figure.data, **state)
        assert_shown(shown, true)
        assert stated("is # times", words) == pytest.approx(true["test"] / noise["fresh"], rel=0.05)
        assert (headline == "A good fit") == (true["test"] < 2 * noise["fresh"])
        assert headline != "Overfitting" or true["training"] < noise["points"]
        seen.add(headline)
    assert seen == {"Underfitting", "A good fit", "Overfitting"}
