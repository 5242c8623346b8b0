import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import Lasso, Ridge
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, PolynomialFeatures, StandardScaler

import linreg_lab as ll
from linreg_lab import datasets
from linreg_lab.solvers.registry import ESTIMATORS, Penalised
from tests.lab.strategies import tall


@pytest.mark.parametrize(("ours", "peer"), [(ll.zscore, StandardScaler), (ll.minmax, MinMaxScaler)])
@given(tall())
def test_scalers_use_training_statistics_and_can_be_undone(ours, peer, problem):
    X, y = problem
    scaler = ours(X)
    assert_allclose(scaler.transform(2 * X + 1), peer().fit(X).transform(2 * X + 1), atol=1e-12)
    unscaled = scaler.unscale(ll.ols(scaler.transform(X), y))
    assert_allclose(unscaled.weights, ll.ols(X, y).weights, atol=1e-10)


def test_names_and_row_labels_survive_scaling():
    X, y = (part.iloc[::-2] for part in datasets.people())
    scaler = ll.zscore(X)
    Z = scaler.transform(X[["age", "height", "weight"]])
    assert list(Z.columns) == list(X.columns) and Z.index.equals(X.index)
    with pytest.raises(ValueError, match=r"Fit on scaler\.transform"):
        scaler.unscale(ll.ols(Z[["age", "height", "weight"]], y))


def test_polynomial_features():
    x = np.array([[-2.0], [0.5], [3]])
    assert_allclose(ll.polynomial_features(x, 4), PolynomialFeatures(4).fit_transform(x)[:, 1:])


def test_folds_partition_the_rows():
    splits = ll.k_folds(11, 3, seed=4)
    assert_array_equal(np.sort(np.concatenate([held for _, held in splits])), np.arange(11))
    assert all(sorted([*train, *held]) == list(range(11)) for train, held in splits)
    assert [len(held) for _, held in splits] == [4, 4, 3]


@pytest.mark.parametrize("method", ["ridge", "lasso"])
def test_cross_validation_agrees_with_a_scikit_learn_pipeline(method):
    X, y = datasets.correlated(50, [2, 0, 0, 1, 0, 0], correlation=0.5, noise=2)
    X, lams = X * [1, 10, 100, 1, 0.1, 1], [30, 0.1, 300, 3, 10, 45, 20]

    def pipeline(lam, n):
        model = Ridge(lam) if method == "ridge" else Lasso(lam / (2 * n), tol=1e-12)
        return make_pipeline(StandardScaler(), model)

    how = {"cv": ll.k_folds(50, 5), "scoring": "neg_mean_squared_error"}
    errors = -np.transpose([cross_val_score(pipeline(lam, 40), X, y, **how) for lam in lams])
    result = ll.cross_validate(X, y, method, lams)
    assert_allclose(result.errors, errors, rtol=1e-8)

    best = errors.mean(axis=0).argmin()
    ceiling = errors[:, best].mean() + errors[:, best].std(ddof=1) / np.sqrt(5)
    assert result.best_lam == lams[best]
    assert result.one_se_lam == max(np.array(lams)[errors.mean(axis=0) <= ceiling]) > lams[best]
    assert_allclose(result.fit.predict(X), pipeline(lams[best], 50).fit(X, y).predict(X), atol=1e-7)


def test_only_long_runs_show_a_progress_bar(capsys):
    ll.cross_validate(*datasets.correlated(100, [1, 2]), "ridge")
    assert capsys.readouterr().err == ""
    ll.cross_validate(*datasets.correlated(20_000, np.ones(20)), "ridge")
    assert "5/5" in capsys.readouterr().err


def test_a_default_grid_is_extended_past_a_dominant_feature():
    X, y = datasets.correlated(2200, [20_000, 1, 1, 1], noise=0.7)
    scores = ll.cross_validate(X[:200], y[:200], "lasso")

    def test_error(fit):
        return np.mean(fit.residuals(X[200:], y[200:]) ** 2)

    assert test_error(scores.fit) < 1.05 * test_error(ll.ols(X[:200], y[:200]))
    assert len(scores.lams) > 60 and np.all(np.diff(scores.lams) < 0)
    given = scores.lams[:60]
    with pytest.warns(ll.DataWarning, match="smallest in lams"):
        cramped = ll.cross_validate(X[:200], y[:200], "lasso", given)
    assert test_error(cramped.fit) > 5 * test_error(scores.fit)
    assert_allclose(cramped.errors, scores.errors[:, :60])
    assert "smallest in lams" in repr(cramped)


def test_the_top_of_a_grid_is_remarked_on():
    X, y = datasets.correlated(40, np.zeros(30))
    with pytest.warns(ll.DataWarning, match="largest in lams"):
        ll.cross_validate(X, y, "ridge", [0.1, 1])
    assert "Predicting the mean" in repr(ll.cross_validate(X, y, "ridge"))


def test_one_row_in_the_registry_adds_an_estimator(monkeypatch):
    def path(problem, lams):
        return ll.ridge_path(problem.X, problem.y, 2 * lams)

    monkeypatch.setitem(
        ESTIMATORS,
        "double",
        Penalised("double ridge", path, lambda Z, y: np.geomspace(1e5, 1e-3, 20)),
    )
    table = datasets.diabetes()
    y = table["progression"]
    X = table.drop(columns="progression")
    double = ll.cross_validate(X, y, "double", [1])
    assert_allclose(double.errors, ll.cross_validate(X, y, "ridge", [2]).errors)
    report = ll.compare(table, "progression")
    assert "double" in report.weights and "double ridge" in repr(report)


def test_the_one_standard_error_rule_by_hand():
    # At λ = 1 the folds give 1 and 3: the mean is 2, and its standard error is √2 / √2 = 1.
    errors = [[1, 2.9, 3.1], [3, 2.9, 3.1]]
    scores = ll.CrossValidation([1, 10, 100], errors, ll.Fit(0, [0]))
    assert_allclose(scores.standard_error, [1, 0, 0])
    assert (scores.best_lam, scores.one_se_lam) == (1, 10)


def test_folds_and_seed_choose_the_splits():
    X, y = datasets.correlated(30, [1, 2])
    splits = ll.k_folds(30, 3, seed=7)
    peer = make_pipeline(StandardScaler(), Ridge(2))
    errors = -cross_val_score(peer, X, y, cv=splits, scoring="neg_mean_squared_error")
    assert_allclose(ll.cross_validate(X, y, "ridge", [2], folds=3, seed=7).errors[:, 0], errors)
    assert set(splits[0][1]) != set(ll.k_folds(30, 3)[0][1])


def test_a_column_that_was_constant_in_training_counts_for_nothing():
    scaler = ll.zscore([[1, 5], [3, 5]])
    assert_array_equal(scaler.transform([[3, 9]]), [[1, 0]])
    assert_array_equal(scaler.unscale(ll.Fit(0, [1, 1])).weights, [-2, 1, 0])
