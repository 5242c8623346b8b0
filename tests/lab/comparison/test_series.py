"""A series in time is judged on its future."""

import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.signal import lfilter
from sklearn.linear_model import Ridge
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import linreg_lab as ll

N = 200
DAYS = pd.date_range("2020-01-01", periods=N)


def walks(seed, n=N):
    return pd.DataFrame(np.random.default_rng(seed).normal(size=(n, 2)).cumsum(0), columns=[*"xy"])


def related(seed):
    table = walks(seed)
    return table.assign(y=3 * table["x"] + lfilter([1], [1, -0.7], table["y"].diff().fillna(0)))


def announces_a_gain(report):
    return "% below" in report.verdict[0]


@pytest.mark.parametrize(
    "arranged",
    [
        lambda table: table,
        lambda table: table.assign(step=range(1, N + 1)),
        lambda table: table.assign(day=DAYS).sample(frac=1, random_state=0),
        lambda table: table.assign(day=DAYS.strftime("%d/%m/%Y"))[::-1],
    ],
    ids=["row order", "a counter", "shuffled dates", "newest first"],
)
def test_unrelated_walks_get_no_gain_and_related_ones_do(arranged):
    for seed in range(5):
        unrelated, linked = (ll.compare(arranged(one(seed)), "y") for one in (walks, related))
        assert not announces_a_gain(unrelated) and announces_a_gain(linked)
        assert sorted(unrelated.test.index) == list(range(160, N))


def test_the_baseline_repeats_the_previous_value_and_the_folds_run_forwards():
    table = related(0)
    report = pickle.loads(pickle.dumps(ll.compare(table, "y")))
    steps = table["y"].diff()[160:]
    assert_allclose(report.errors.loc["baseline"], [np.sqrt(np.mean(steps**2)), steps.abs().mean()])
    assert "previous value" in report.error_grid().rows[-1] and "latest 40" in repr(report)
    folds = [(range(start), range(start, start + 16)) for start in range(80, 160, 16)]
    scores = report.validation["ridge"]
    peer = make_pipeline(StandardScaler(), Ridge(scores.lams[20]))
    X, y = table[["x"]], table["y"]
    errors = -cross_val_score(peer, X, y, cv=folds, scoring="neg_mean_squared_error")
    assert_allclose(scores.errors[:, 20], errors)


def test_each_firm_of_a_panel_has_its_own_previous_value():
    firms = [walks(k, 30).assign(firm=f"F{k}", year=range(1990, 2020)) for k in range(6)]
    table = pd.concat(firms, ignore_index=True)
    report = ll.compare(table, "y")
    assert set(table["year"][report.test.index]) == set(range(2014, 2020))
    steps = table.groupby("firm")["y"].diff()[report.test.index]
    assert report.errors.loc["baseline", "mae"] == pytest.approx(steps.abs().mean())


@pytest.mark.parametrize("keys", [["firm", "wave"], ["firm"], ["region", "product", "year"]])
def test_a_panel_is_found_however_its_rows_are_labelled(keys):
    for seed in range(3):
        firms = [
            walks(10 * seed + k, 30).assign(firm=f"F{k}", region="NS"[k % 2], product="abc"[k // 2])
            for k in range(6)
        ]
        table = pd.concat(firms).rename_axis("wave").reset_index().eval("year = 1990 + wave")
        report = ll.compare(table[["x", "y", *keys]], "y")
        steps = table.groupby("firm")["y"].diff()[report.test.index]
        assert report.errors.loc["baseline", "mae"] == pytest.approx(steps.abs().mean())


def test_dates_in_the_index_or_with_one_missing_still_give_the_order():
    assert ll.compare(walks(0).set_axis(DAYS)[::-1], "y").test.index.min() == DAYS[160]
    gappy = walks(0).assign(day=DAYS.where(np.arange(N) != 7)).sample(frac=1, random_state=0)
    assert ll.compare(gappy, "y").test.index.min() == 160


def test_a_steady_trend_is_no_leak():
    trend = 2 * np.arange(N) + np.random.default_rng(0).normal(0, 0.3, N)
    assert "leak" not in repr(ll.compare({"day": DAYS, "y": trend}, "y"))


def test_dated_rows_that_are_independent_are_split_at_random_unless_the_reader_says():
    table = walks(0).diff().dropna().assign(day=DAYS[1:])
    assert not ll.compare(table, "y").is_series
    for order in ("day", True):
        report = ll.compare(table, "y", order=order, features=["x"])
        assert report.test.index.min() == 160 and "the mean" in report.error_grid().rows[-1][0]
    assert not ll.compare(walks(0), "y", order=False).is_series


@pytest.mark.parametrize(
    ("order", "message"),
    [
        ("y", "cannot give the time"),
        ("kind", "cannot give"),
        ("gappy", "missing in row 3"),
        ("two", "too few different times"),
        ("dya", "Did you mean 'day'"),
    ],
)
def test_an_order_that_cannot_serve_is_refused(order, message):
    table = walks(0).assign(day=DAYS, kind=["a", "b"] * 100, two=[0, 1] * 100)
    with pytest.raises(ValueError, match=message):
        ll.compare(table.assign(gappy=DAYS.where(table.index != 3)), "y", order=order)
