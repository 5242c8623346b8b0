import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import ElasticNet

import linreg_lab as ll
from linreg_lab import datasets
from linreg_lab.numerics import dual_newton
from tests.lab.strategies import awkward, tall


def assert_optimal(X, y, l1, l2):
    fit = ll.elastic_net(X, y, l1, l2)
    Z, r, w = X - X.mean(axis=0), y - fit.predict(X), fit.coef
    correlations = 2 * Z.T @ r - 2 * l2 * w
    excess = np.where(w, np.abs(correlations - l1 * np.sign(w)), np.abs(correlations) - l1)
    assert np.all(excess <= 1e-12 * np.linalg.norm(Z, axis=0) * np.linalg.norm(y))
    assert abs(r.sum()) < 1e-10
    return w


@pytest.mark.parametrize("intercept", [True, False])
@given(tall())
def test_agrees_with_scikit_learn(intercept, problem):
    X, y = problem
    l1, l2 = 0.2 * ll.lambda_max(X, y, intercept=intercept), 5
    alpha, ratio = (l1 + 2 * l2) / (2 * len(y)), l1 / (l1 + 2 * l2)
    peer = ElasticNet(alpha, l1_ratio=ratio, fit_intercept=intercept, tol=1e-13, max_iter=10**5)
    peer.fit(X, y)
    fit = ll.elastic_net(X, y, l1, l2, intercept=intercept)
    assert_allclose(fit.weights, [peer.intercept_, *peer.coef_], atol=1e-8)
    assert_array_equal(fit.coef == 0, peer.coef_ == 0)
    assert fit.coef.any()


@given(awkward(columns=25))
def test_optimal_under_ties_and_copies(problem):
    for l1, l2 in [(2, 1), (0.5, 1e-9), (1e-6, 3), (1, 1e-40)]:
        assert_optimal(*problem, l1, l2)


def test_copies_share_their_weight_equally():
    X, y = datasets.correlated(30, [3, 0.01])
    w = ll.elastic_net(X[:, [0, 0, 1]], y, 30, 1).coef
    assert w[0] == pytest.approx(w[1], rel=1e-12) and w[0] > 1 and str(w[2]) == "0.0"


def test_without_one_penalty_it_is_the_other_estimator():
    X, y = datasets.correlated(30, [3, 0, 1])
    X = pd.DataFrame(X, columns=["a", "b", "c"])
    for l1, l2, peer in [
        (0, 4, ll.ridge(X, y, 4)),
        (4, 0, ll.lasso(X, y, 4)),
        (0, 0, ll.ols(X, y)),
    ]:
        fit = ll.elastic_net(X, y, l1, l2)
        assert_allclose(fit.weights, peer.weights, rtol=1e-12)
        assert fit.names == ("a", "b", "c") and repr(fit).startswith("Elastic net")


@pytest.mark.parametrize("units", [1, 1e8])
@pytest.mark.parametrize(("l1", "l2"), [(10, 1e4), (1e-2, 1), (1e-6, 1e-4)])
def test_optimal_with_far_more_weights_than_rows(units, l1, l2):
    X, y = datasets.correlated(30, np.r_[np.ones(5), np.zeros(1495)])
    X[:, :8] *= units
    assert 230 < np.count_nonzero(assert_optimal(X, y, l1, l2)) < 1500


def test_a_wide_table_needs_no_square_matrix():
    X, y = datasets.correlated(20, np.ones(5000))
    ll.elastic_net(X[:, :2], y, 1, 1)  # so that imports are not counted
    tracemalloc.start()
    w = ll.elastic_net(X, y, 1, 100).coef
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert np.count_nonzero(w) > 4000 and peak < 15 * X.nbytes


def test_warns_when_it_stops_short(monkeypatch):
    monkeypatch.setattr(dual_newton, "MAX_STEPS", 1)
    with pytest.warns(ll.ConvergenceWarning, match="larger l2"):
        ll.elastic_net(*datasets.correlated(20, np.ones(1000)), 1, 10)


@pytest.mark.parametrize(("l1", "l2", "message"), [(-1, 1, "l1 is -1"), (1, np.nan, "l2 is nan")])
def test_a_bad_penalty_is_named(l1, l2, message):
    with pytest.raises(ValueError, match=message):
        ll.elastic_net([1, 2, 3], [1, 2, 4], l1, l2)


@pytest.mark.parametrize(("l1", "l2", "slope"), [(0, 5, 0.5), (5, 0, 0.5)])
def test_one_penalty_and_no_intercept(l1, l2, slope):
    fit = ll.elastic_net([1, 2], [3, 1], l1, l2, intercept=False)  # (Σxy − l1 / 2) / (Σx² + l2)
    assert_allclose(fit.weights, [0, slope])
