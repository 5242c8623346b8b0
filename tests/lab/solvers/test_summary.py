"""The summary, the intervals at new rows, the F test and the VIF, against statsmodels."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import statsmodels.formula.api as smf
from numpy.testing import assert_allclose
from statsmodels.stats.outliers_influence import variance_inflation_factor
from statsmodels.stats.stattools import durbin_watson

import linreg_lab as ll
from linreg_lab import datasets
from linreg_lab.inputs.named import Table

X, Y = datasets.correlated(120, [1, -0.3, 0.1], correlation=0.5)
X, Y = X + np.array([3, 0, 100]), Y + 4
WEIGHTS = np.random.default_rng(1).lognormal(size=120)
TOWNS = np.random.default_rng(2).choice(["Ely", "Rye", "Wye"], 120, p=[0.2, 0.6, 0.2])
TABLE = pd.DataFrame({"a": X[:, 0], "town": TOWNS, "b": X[:, 1]}, index=range(500, 620))


@pytest.mark.parametrize("weights", [None, WEIGHTS])
@pytest.mark.parametrize("robust", [False, True])
@pytest.mark.parametrize("constant", ["intercept", "own column", "none"])
def test_the_summary_matches_statsmodels(constant, robust, weights):
    A = X if constant == "none" else ll.add_ones(X)
    own = X if constant == "intercept" else A
    found = ll.inference(
        own, Y, intercept=constant == "intercept", robust=robust, sample_weight=weights
    )
    model = sm.WLS(Y, A, 1 if weights is None else weights)
    peer = model.fit()
    if robust:
        peer = model.fit(cov_type="HC3", use_t=True)
    assert_allclose(found.weights, peer.params)
    assert_allclose(found.t_values, peer.tvalues)
    assert_allclose(found.intervals(), peer.conf_int())
    assert_allclose([found.r_squared, found.adjusted_r_squared], [peer.rsquared, peer.rsquared_adj])
    assert_allclose([found.f_statistic, found.f_p_value], [peer.fvalue, peer.f_pvalue], 1e-6)
    assert_allclose(found.durbin_watson, durbin_watson(peer.wresid))

    new_weights = np.arange(1, 121)
    expected = peer.get_prediction(A[::-1], weights=new_weights)
    rows = own[::-1]
    for interval in ("confidence", "prediction"):
        ours = found.predict(rows, interval, 0.9, sample_weight=new_weights)
        assert_allclose(ours[:, 0], expected.predicted_mean)
        assert_allclose(ours[:, 1:], expected.conf_int(interval == "prediction", alpha=0.1))
    assert_allclose(found.predict(rows), expected.predicted_mean)
    for figure in (peer.rsquared, peer.rsquared_adj):
        assert f"R² = {figure:.4f}" in repr(found)


def test_a_row_of_weight_zero_is_left_out():
    found = ll.inference(X, Y, sample_weight=np.arange(120) < 50)
    assert_allclose(found.intervals(), ll.inference(X[:50], Y[:50]).intervals())


@pytest.mark.parametrize(
    "table",
    [
        TABLE,
        TABLE.astype({"town": "category"}),
        TABLE.assign(town=np.where(np.arange(120) % 9, TOWNS, np.char.lower(TOWNS))),
        Table.of(TABLE.to_dict("list")),
    ],
)
def test_categories_are_measured_from_the_commonest_label(table):
    peer = smf.ols("Y ~ a + b + C(town, Treatment('Rye'))", TABLE.assign(Y=Y)).fit()
    found = ll.inference(table, Y)
    assert found.terms == ("intercept", "a", "town = Ely", "town = Wye", "b")
    assert_allclose(found.intervals(), peer.conf_int().iloc[[0, 3, 1, 2, 4]])
    assert "town = Rye" in repr(found)
    row = {"b": 1.0, "town": "Wye", "a": 2.0}
    expected = peer.get_prediction(pd.DataFrame([row])).conf_int(obs=True)
    for rows in (row, [row], pd.Series(row), pd.DataFrame([row])):
        assert_allclose(found.predict(rows, interval="prediction")[:, 1:], expected)


def test_with_no_intercept_every_label_of_one_category_has_a_weight():
    found = ll.inference(TABLE["town"], Y, intercept=False)
    means = pd.Series(Y).groupby(TOWNS).mean()
    assert_allclose(found.weights, means[["Rye", "Ely", "Wye"]])
    assert_allclose(found.predict(TABLE["town"]), means[TOWNS])


def test_the_advice_on_dummies_leads_to_a_summary():
    with pytest.raises(ValueError, match="get_dummies") as caught:
        ll.ols(TABLE, Y)
    cure = str(caught.value).split("categories with ")[1].split(", or leave")[0]
    found = ll.inference(eval(cure, {"pd": pd, "table": TABLE}), Y)
    assert_allclose(found.r_squared, ll.inference(TABLE, Y).r_squared)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ll.inference(TABLE.assign(town="Ely"), Y), "one label in every row"),
        (lambda: ll.inference(TABLE.assign(town=[None, *TOWNS[1:]]), Y), "missing value in row 0"),
        (lambda: ll.inference(TABLE, Y).predict(TABLE.assign(town="Hull")), "'Hull'.*'Rye'"),
        (lambda: ll.inference(TABLE, Y).predict([[1, 0, 0, 1]]), "need column names"),
        (lambda: ll.inference(X, Y).predict(X, interval="mean"), "Choose from 'confidence'"),
        (lambda: ll.f_test(ll.inference(X, Y), ll.inference(X[:, 0], Y)), "smaller model first"),
        (lambda: ll.f_test(ll.inference(X[:, 0], Y), ll.inference(X[:, 1:], Y)), "not nested"),
        (lambda: ll.f_test(ll.inference(X[:, 0], 2 * Y), ll.inference(X, Y)), "not nested"),
        (lambda: ll.f_test(ll.inference(X[1:, 0], Y[1:]), ll.inference(X, Y)), "same rows"),
        (lambda: ll.f_test(ll.ols(X, Y), ll.inference(X, Y)), "reduced is a Fit"),
        (lambda: ll.f_test(ll.inference(Y, Y), ll.inference(X, Y, robust=True)), "without robust"),
    ],
)
def test_mistakes_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("weights", [None, WEIGHTS])
def test_the_f_test_matches_statsmodels(weights):
    reduced = X[:, 0] + X[:, 1]  # It is nested, though it is no column of the full model.
    ours = ll.f_test(*(ll.inference(one, Y, sample_weight=weights) for one in (reduced, X)))
    w = 1 if weights is None else weights
    small, large = (sm.WLS(Y, ll.add_ones(one), w).fit() for one in (reduced, X))
    assert_allclose([ours.statistic, ours.p_value], large.compare_f_test(small)[:2])
    assert f"{ours.statistic:.4g}" in repr(ours)


def test_the_vif_matches_statsmodels_and_is_infinite_for_a_dependence():
    expected = [variance_inflation_factor(ll.add_ones(X), j) for j in (1, 2, 3)]
    assert_allclose(ll.vif(X), expected)
    named = ll.vif(pd.DataFrame(X, columns=list("abc")).assign(twice_a=2 * X[:, 0], one=1))
    assert_allclose(
        named[["a", "b", "c", "twice_a", "one"]], [np.inf, *expected[1:], *[np.inf] * 2]
    )
    assert list(ll.vif(TABLE).index) == ["a", "town = Ely", "town = Wye", "b"]


@pytest.mark.parametrize(
    ("noise", "least", "most"),
    [(lambda x: 1, 0, 0.1), (lambda x: x, 0.97, 1), (lambda x: np.abs(x - 3), 0.9, 1)],
)
def test_robust_intervals_appear_when_the_noise_is_unequal(noise, least, most):
    shown = []
    for seed in range(150):
        random = np.random.default_rng(seed)
        x = random.lognormal(size=100)
        found = ll.inference(x, 1 + 2 * x + noise(x) * random.normal(size=100))
        shown.append("robust 95% interval" in repr(found))
        assert shown[-1] == ("Trust the robust intervals" in repr(found))
    assert least <= np.mean(shown) <= most


def test_a_handful_of_rows_rejects_nothing_and_prints_no_round_off():
    shown = repr(ll.inference([0, 1, 2, 3], [1, 0, 0, 1]))
    assert "robust" not in shown and "F = 0 on" in shown


def test_the_printed_intervals_are_the_classical_and_the_robust_ones():
    x, y = datasets.area_and_price()
    classical, robust = ll.inference(x, y).as_grid().rows[2][-2:]
    for text, is_robust in [(classical, False), (robust, True)]:
        expected = ll.inference(x, y, robust=is_robust).intervals()[1]
        assert_allclose(list(map(float, text.split(" to "))), expected, rtol=5e-3)
