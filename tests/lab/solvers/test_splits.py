"""Splits keep copies together, and cross-validation can refit at any λ."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import Lasso, LinearRegression
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import linreg_lab as ll
from linreg_lab import datasets
from linreg_lab.solvers.splits import group_copies


def noise_three_times(seed=0):
    random = np.random.default_rng(seed)
    rows = random.permutation(np.arange(40).repeat(3))
    return random.normal(size=(40, 35))[rows], random.normal(size=40)[rows]


@pytest.mark.parametrize("method", ["ols", "ridge", "lasso"])
def test_copies_cannot_make_noise_look_predictable(method):
    X, y = noise_three_times()
    scores = ll.cross_validate(X, y, method)
    assert scores.mean.min() > 0.7 * y.var()
    assert "80 row(s) repeat an earlier row" in repr(scores)


def test_copies_stay_on_one_side_of_every_split():
    X, y = noise_three_times()
    _, _, y_train, y_test = ll.train_test_split(X, y)
    assert len(y_test) == 24 and not set(y_train) & set(y_test)
    # An identifier is no feature, so rows that differ only there are still copies.
    table = pd.DataFrame(X).assign(id=range(120), town=np.where(y > 0, "Ely", None), y=y)
    report = ll.compare(table.assign(town=np.where(X[:, 0] > 0, "Ely", None)), "y")
    assert not set(report.train["y"]) & set(report.test["y"])
    assert report.validation["ridge"].mean.min() > 0.5 * y.var()
    findings = " ".join(report.findings)
    assert "No estimator beats" in findings and "groups=" not in findings
    train, test = ll.train_test_split(table.drop(columns="id"))
    assert not set(train["y"]) & set(test["y"])


def test_rows_that_repeat_by_chance_are_separate_observations():
    random = np.random.default_rng(0)
    x = random.integers(0, 2, 400)
    y = 1.0 * (random.random(400) < 0.2 + 0.6 * x)
    assert ll.cross_validate(x, y, "ols").mean == pytest.approx(0.16, abs=0.03)
    assert len(ll.train_test_split(x, y)[1]) == 80


def test_gaps_match_and_so_do_the_two_zeros():
    assert group_copies([np.array([0.0, np.nan, -0.0, 1, np.nan])]).tolist() == [0, 1, 0, 3, 1]


def test_a_split_keeps_types_labels_and_pairs():
    table = datasets.ames()
    X, y = table.drop(columns="price"), table["price"]
    X_train, X_test, y_train, y_test = ll.train_test_split(X, y, test_share=0.3, seed=4)
    pd.testing.assert_frame_equal(pd.concat([X_train, X_test]).sort_index(), X)
    assert X_test.index.equals(y_test.index) and y_train.equals(y[X_train.index])
    assert len(y_test) / len(y) == pytest.approx(0.3, abs=0.01)
    assert not X_test.index.equals(ll.train_test_split(X, y, test_share=0.3)[1].index)
    groups = np.arange(len(y)) // 100
    train, test = ll.train_test_split(X, groups=groups)
    assert not set(train.index // 100) & set(test.index // 100)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ll.train_test_split([1, 2, 3], [1, 2]), "3 rows but y has 2"),
        (lambda: ll.train_test_split([1, 2], test_share=20), "share below 1"),
        (lambda: ll.train_test_split([1]), "needs two"),
        (lambda: ll.cross_validate([1, 2, 3], [1, 2, 4], "ols", [1]), "Leave out lams"),
        (lambda: ll.cross_validate([1, 2, 3], [1, 2, 4], "ols", folds=3).fit_at(1), "no penalty"),
        (lambda: ll.cross_validate([1, 2, 3, 4, 4], [1, 2, 4, 3, 3], "ols"), "4 distinct rows"),
    ],
)
def test_bad_splits_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_least_squares_is_scored_as_scikit_learn_scores_it():
    X, y = datasets.correlated(80, [1, 2, 0])
    scores = ll.cross_validate(X, y, "ols")
    peer = cross_val_score(
        LinearRegression(), X, y, cv=ll.k_folds(80), scoring="neg_mean_squared_error"
    )
    assert_allclose(scores.errors[:, 0], -peer)
    assert_array_equal(scores.fit.weights, ll.ols(X, y).weights)
    assert f"{-peer.mean():.4g}" in repr(scores) and "λ" not in repr(scores)


def test_the_fit_at_any_penalty_is_in_the_original_units():
    X, y = datasets.correlated(80, [1, 2, 0])
    X *= [1e-3, 1, 1e3]
    scores, kept = ll.cross_validate(X, y, "lasso"), X.copy()
    X[:] = 0  # The result has rows of its own.
    for lam, fit in [(scores.one_se_lam, scores.one_se_fit), (7, scores.fit_at(7))]:
        peer = make_pipeline(StandardScaler(), Lasso(lam / 160, tol=1e-12)).fit(kept, y)
        assert_allclose(fit.predict(kept), peer.predict(kept), atol=1e-8)
    assert scores.one_se_lam > scores.best_lam and "z-scored features" in repr(scores)
