"""The figures of part V: each verdict is true, and each mark is where Python puts it."""

import re

import numpy as np
import pandas as pd
import pytest

import linreg_lab as ll
from linreg_book import figures
from linreg_lab import datasets
from linreg_lab.solvers import selection
from linreg_lab.solvers.problems import check_problem

from .. import oracles
from ..driver import Driver, bare_page, parsed, tab
from ..oracles import split
from .test_descent import NUMBER, assert_line, assert_percentage, sweep


@pytest.fixture(scope="module")
def show(browser, tmp_path_factory):
    with tab(browser) as page:

        def on_a_page(figure):
            page.goto(bare_page(tmp_path_factory.mktemp("figure"), figure))
            return Driver(page.locator("[data-figure]"))

        yield on_a_page


@pytest.fixture(scope="module")
def wave():
    return figures.Validation()


@pytest.fixture(scope="module")
def ames():
    return figures.Compare(oracles.ames_report())


def with_typed(lams):
    """Each λ of a slider, and some that can only be typed, as (λ given, place on the slider)."""
    last = len(lams) - 1
    return [*zip(lams, range(last + 1), strict=True), (0, 0), (1.04 * lams[26], 26), (1e100, last)]


def pairs(words):
    """Each "a against b" in a verdict."""
    found = re.findall(f"{NUMBER} against (?:a ceiling of )?{NUMBER}", words)
    return np.array([[parsed(text) for text in pair] for pair in found])


def diagnoses(figure, method):
    """The headline for each λ, once every verdict has been checked."""
    x, y = split(figure.data["points"])
    X = ll.polynomial_features(ll.zscore(x).transform(x), figure.data["degree"])
    Z, lams = ll.zscore(X).transform(X), figure.data["runs"][method]["lams"]
    predicted = getattr(ll, f"{method}_path")(Z, y, lams).predict(Z)
    training = np.mean((y[:, None] - predicted) ** 2, axis=0)
    scores = selection.validate(check_problem(X, y), method, lams)
    validation, best = scores.mean, scores.mean.argmin()
    ceiling = validation[best] + scores.standard_error[best]

    given, places = zip(*with_typed(lams), strict=True)
    said, headlines = sweep(figure, [{"method": method, f"{method}_lam": v} for v in given]), {}
    for at, (_, headline, words, _) in zip(places, said, strict=True):
        both = np.array([training[[at, best]], validation[[at, best]]])
        (on_training, on_validation), near = both @ [1, -1], validation[at] <= ceiling
        is_true, quoted = {
            "The lowest validation error": (at == best, []),
            "The one-standard-error choice": (
                near and np.all(validation[at + 1 :] > ceiling),
                [[validation[at], ceiling]],
            ),
            "Near the lowest": (
                near and at != best and lams[at] < scores.one_se_lam,
                [[validation[at], ceiling]],
            ),
            "Overfitting": (not near and at < best and on_training < 0, both),
            "Underfitting": (not near and at > best and 2 * on_training >= on_validation, both),
            "Above the lowest": (not near and 0 <= 2 * on_training < on_validation, both[::-1]),
        }[headline]
        assert is_true, (method, lams[at], words)
        assert pairs(words) == pytest.approx(np.array(quoted), rel=6e-3)
        assert all(a != b for a, b in pairs(words)), words
        assert ("end of the slider" in words) == (at == best and at in (0, len(lams) - 1))
        headlines[lams[at]] = headline
    return headlines


def test_the_validation_verdict(show, wave):
    figure = show(wave)
    ridge, lasso = diagnoses(figure, "ridge"), diagnoses(figure, "lasso")
    assert lasso[0.11] == "Above the lowest"
    assert (ridge[1e-6], ridge[1000]) == ("Overfitting", "Underfitting")
    assert len(set(ridge.values())) == 6


@pytest.mark.parametrize("slope", [0, 1000], ids=["all noise", "next to no noise"])
def test_the_validation_verdict_when_the_valley_has_one_side(show, slope):
    x, noise = np.random.default_rng(3).normal(size=(2, 30))
    figure = show(figures.Validation(x, slope * x + noise, degree=2))
    seen = {*diagnoses(figure, "ridge").values(), *diagnoses(figure, "lasso").values()}
    assert ("Overfitting" if slope else "Underfitting") not in seen


def ridge_by_hand(X, y, lam):
    """The weights on z-scores, and a function that predicts."""
    mean, spread = X.mean(axis=0), X.std(axis=0)
    Z = (X - mean) / spread
    w = np.linalg.solve(Z.T @ Z + lam * np.eye(Z.shape[1]), Z.T @ y)
    return w, lambda rows: y.mean() + (rows - mean) / spread @ w


def test_the_marks_of_the_validation_figure(show, wave):
    figure, lam = show(wave), 2.5
    figure.set(ridge_lam=lam)
    x, y = split(figure.data["points"])
    lams = figure.data["runs"]["ridge"]["lams"]

    def powers(at):
        return ((at - x.mean()) / x.std()) ** np.arange(1, 13)

    def error(lam, train, hidden):
        _, predict = ridge_by_hand(powers(x[train]), y[train], lam)
        return np.mean((y[hidden] - predict(powers(x[hidden]))) ** 2)

    w, predict = ridge_by_hand(powers(x), y, lam)
    (curve,) = figure.marks("A polynomial of degree 12", "blue line")
    assert curve[:, 1] == pytest.approx(predict(powers(curve[:, :1])), abs=0.02)
    drawn = np.vstack(figure.marks("The weights", "blue dots"))
    assert drawn == pytest.approx(np.column_stack([np.full(12, lam), w]), rel=0.01, abs=0.01)

    every = np.arange(len(y))
    training = np.array([error(one, every, every) for one in lams])
    folds = np.array([[error(one, *fold) for one in lams] for fold in ll.k_folds(len(y))])
    validation, spread = folds.mean(axis=0), folds.std(axis=0, ddof=1) / np.sqrt(5)
    at, best = lams.index(lam), validation.argmin()
    for style, across, up in [
        ("grey line", lams, training),
        ("orange line", lams, validation),
        (
            "orange shape",
            [*lams, *lams[::-1]],
            [*validation - spread, *(validation + spread)[::-1]],
        ),
        ("grey dots", lam, training[at]),
        ("orange dots", lam, validation[at]),
        ("green cross", lams[best], validation[best]),
    ]:
        drawn = np.vstack(figure.marks("The errors", style))
        assert drawn == pytest.approx(np.column_stack([across, up]), rel=0.01), style


def test_weights_that_leave_their_panel_are_counted(show, wave):
    figure = show(wave)
    hidden = 12 - len(figure.marks("The weights", "blue dots"))
    assert hidden and f"{hidden} off the scale" in figure.root.text_content()


def outcomes(figure, report):
    """How the fits stand against the mean, once every verdict has been checked."""
    X, y = report.train.drop(columns=report.target), report.train[report.target]
    actual = report.test[report.target].to_numpy()
    baseline, seen = np.sqrt(np.mean((actual - y.mean()) ** 2)), set()
    for name, fit in report.fits.items():
        cases = [({}, fit, False)]
        if scores := report.validation.get(name):
            lams = np.sort(scores.lams)
            path = selection.scaled_path(check_problem(X, y), name, np.array(lams))
            cases = [
                ({f"{name}_lam": lam}, path[at], lams[at] == scores.best_lam)
                for lam, at in with_typed(lams)
            ]
        said = sweep(figure, [{"estimator": name} | state for state, _, _ in cases])
        for (state, fit, is_best), (_, _, words, shown) in zip(cases, said, strict=True):
            rmse = np.sqrt(np.mean(fit.residuals(report.test, actual) ** 2))
            assert [shown["rmse"], shown["baseline"]] == pytest.approx([rmse, baseline], rel=6e-4)
            gain = 1 - rmse / baseline
            outcome = "equals" if abs(gain) < 1e-13 else "below" if gain > 0 else "above"
            assert f"{outcome} that of predicting the mean" in words, state
            assert ("chosen by cross-validation" in words) == is_best
            if outcome == "below":
                assert_percentage(words, gain)
            seen.add(outcome)
    return seen


def test_the_compare_verdict(show, ames):
    assert outcomes(show(ames), oracles.ames_report()) == {"below", "equals"}


@pytest.mark.parametrize(("slope", "outcome"), [(0, "above"), (1000, "below")])
def test_the_compare_verdict_on_useless_and_on_nearly_perfect_features(show, slope, outcome):
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(40, 7)), columns=[*"abcdefy"])
    report = ll.compare(table.assign(y=table.y + slope * table.a), "y")
    assert outcome in outcomes(show(figures.Compare(report)), report)


def bars(figure):
    """Each weight as drawn, by the name beside it."""
    names = figure.root.locator(".ll-name").all_text_contents()
    ends = [box[1, 0] for box in figure.marks("The weights", "blue shape")]
    return pd.Series(ends, names)


def test_the_marks_of_the_compare_figure(show):
    report = ll.compare(datasets.ames().select_dtypes("number").head(300), "price")
    figure = show(figures.Compare(report, estimator="ridge", ridge_lam=100))
    X, y = report.train.drop(columns="price"), report.train["price"].to_numpy()
    lam = oracles.nearest(report.validation["ridge"].lams, 100)
    w, predict = ridge_by_hand(X.to_numpy(), y, lam)
    cloud = np.column_stack([report.test["price"], predict(report.test[X.columns].to_numpy())])
    assert np.vstack(figure.marks("Test rows", "blue dots")) == pytest.approx(cloud, rel=0.005)
    assert_line(figure, "Test rows", "green dashed", [0, 1])

    drawn = bars(figure)
    assert dict(drawn) == pytest.approx(dict(zip(X, w, strict=True)), abs=100)
    unpenalised, _ = ridge_by_hand(X[drawn.index].to_numpy(), y, 0)
    dots = np.vstack(figure.marks("The weights", "ink dots"))
    assert dots[:, 0] == pytest.approx(unpenalised, abs=100)


def test_the_chapters_own_figure_has_the_split_that_compare_makes(ames):
    assert figures.Compare().data["actual"] == ames.data["actual"]


def test_one_feature_returns_one_step_below_the_largest_lambda(show, ames):
    figure, train = show(ames), oracles.ames_report().train
    figure.slide(figure.sliders()[0], 1)
    assert len(figure.pixels("The weights", "gold dots")) == 10
    figure.changes(lambda: figure.sliders()[0].press("ArrowLeft"), "an arrow key")

    rows = [box[:, 1].mean() for box in figure.pixels("The weights", "blue shape")]
    gone = np.vstack(figure.pixels("The weights", "gold dots"))[:, 1]
    back = bars(figure)[[np.abs(gone - row).min() > 1 for row in rows]]
    assert list(back.index) == ["living_area"]
    assert train.corr()["price"].drop("price").abs().idxmax() == "living_area"
