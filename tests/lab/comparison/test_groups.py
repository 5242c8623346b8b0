"""Rows that belong together: `groups=` keeps them so, and a finding asks for it."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import linreg_lab as ll

OWN_LEVEL, NOISE = 60, 6


def listings(seed, flats=60, regions=10, features=2):
    """Each flat has a level of rent that its features do not explain."""
    draw = np.random.default_rng(seed)
    X = draw.normal(70, 20, (flats, features)).round(1)
    table = pd.DataFrame(X).add_prefix("x").assign(flat=[f"F{k}" for k in range(flats)])
    table["rent"] = 10 * X[:, 0] + draw.normal(0, OWN_LEVEL, flats)
    table = table.merge(pd.DataFrame({"region": list("ABCDEFGHIJ")[:regions]}), "cross")
    return table.assign(rent=table["rent"] + draw.normal(0, NOISE, len(table)))


def finding(table, **options):
    found = ll.compare(table, "rent", **options).findings
    return "".join(text for text in found if "look repeated" in text)


def test_groups_give_the_error_on_unseen_flats():
    table = listings(0, flats=150, regions=5)
    grouped = ll.compare(table, "rent", groups="flat")
    trained, tested = (set(table["flat"][part.index]) for part in (grouped.train, grouped.test))
    assert len(tested) == 30 and not trained & tested and "flat" not in grouped.treatments
    assert grouped.errors.loc["ols", "rmse"] == pytest.approx(OWN_LEVEL, rel=0.3)
    assert "same flat stayed together" in repr(grouped) and "look repeated" not in repr(grouped)
    assert "only 30 test groups" in grouped.findings[1] and "lowest RMSE" in grouped.findings[0]


def test_the_folds_that_choose_lambda_keep_groups_whole():
    table = listings(1)
    report = ll.compare(table, "rent", groups="flat")
    X, y, flats = (
        report.train.drop(columns="rent"),
        report.train["rent"],
        table["flat"][report.train.index],
    )
    folds = ll.k_folds(len(y), groups=flats)
    assert sorted(np.concatenate([hidden for _, hidden in folds])) == list(range(len(y)))
    assert not any(set(flats.iloc[train]) & set(flats.iloc[hidden]) for train, hidden in folds)
    scores = report.validation["ridge"]
    peer = make_pipeline(StandardScaler(), Ridge(scores.lams[20]))
    errors = -cross_val_score(peer, X, y, cv=folds, scoring="neg_mean_squared_error")
    assert_allclose(scores.errors[:, 20], errors)
    assert_allclose(ll.cross_validate(X, y, "ridge", groups=flats).errors, scores.errors)


def test_groups_with_no_link_are_not_said_to_have_one():
    verdicts = []
    for seed in range(5):
        table = listings(seed, flats=30).drop(columns="x0")
        verdicts += ll.compare(table, "rent", groups="flat").findings[:1]
    assert all("No estimator beats" in verdict for verdict in verdicts)


@pytest.mark.parametrize("seed", range(2))
def test_a_finding_names_groups_however_the_flats_are_told_apart(seed):
    table = listings(seed, flats=30)
    assert "groups='flat'" in finding(table) and "on new values of flat" in finding(table)
    assert "groups='flat'" in finding(table, features=["x0", "region"])
    assert "groups='flat'" in finding(table.assign(flat=table["flat"].str[1:].astype(int)))
    assert "groups=," in finding(table.drop(columns="flat"))


def test_independent_rows_with_few_values_get_no_such_finding():
    for seed in range(8):
        draw = np.random.default_rng(seed)
        x, town = draw.integers(1, 20, 150), draw.integers(0, 10, 150)
        rent = x**2 + town + draw.normal(0, 5, 150)
        table = pd.DataFrame({"x": x, "square": x**2, "town": pd.Categorical(town), "rent": rent})
        assert finding(table) == ""


@pytest.mark.parametrize(
    ("groups", "message"),
    [
        ("rent", "names the target"),
        ("flta", "Did you mean 'flat'"),
        ("two", "has 2 groups"),
        ("gappy", "gap in row 7"),
    ],
)
def test_groups_that_cannot_serve_are_refused(groups, message):
    table = listings(0, flats=10)
    table = table.assign(two=table.index % 2, gappy=table["flat"].mask(table.index == 7))
    with pytest.raises(ValueError, match=message):
        ll.compare(table, "rent", groups=groups)


@pytest.mark.parametrize(
    ("groups", "message"),
    [
        ([1, 2], "each of 4 rows"),
        ([1, 2, None, 3], "gap in row 2"),
        ([1, 1, 1, 1], "only 1 groups"),
    ],
)
def test_k_folds_refuses_them_too(groups, message):
    with pytest.raises(ValueError, match=message):
        ll.k_folds(4, 2, groups=groups)
