import numpy as np
import pytest
from hypothesis import given, settings
from numpy.testing import assert_allclose
from sklearn.linear_model import QuantileRegressor

import linreg_lab as ll
from linreg_lab import datasets
from linreg_lab.numerics import interior_point, simplex
from tests.lab import exact
from tests.lab.strategies import awkward, tall


def loss(model, X, y):
    return np.abs(y - model.predict(X)).sum()


@pytest.mark.parametrize("intercept", [True, False])
@given(tall())
def test_agrees_with_scikit_learn(intercept, problem):
    X, y = problem
    peer = QuantileRegressor(alpha=0, fit_intercept=intercept).fit(X, y)
    for method in ("linprog", "auto"):
        fit = ll.lad(X, y, intercept=intercept, method=method)
        assert_allclose(fit.weights, [peer.intercept_, *peer.coef_], atol=1e-7)
    assert np.sum(np.abs(fit.residuals(X, y)) < 1e-13) == X.shape[1] + intercept


@settings(max_examples=150)
@given(awkward(rows=8, columns=3))
def test_exact_under_ties_and_dependence(problem):
    X, y = problem
    assert loss(ll.lad(X, y), X, y) == pytest.approx(exact.least_absolute_loss(X, y), abs=1e-12)


@given(awkward(rows=400, columns=8))
def test_many_points_on_the_fit(problem):
    X, y = problem
    peer = QuantileRegressor(alpha=0).fit(X, y)
    assert loss(ll.lad(X, y), X, y) == pytest.approx(loss(peer, X, y), abs=1e-8)


@pytest.mark.parametrize("noise", [0, 1e-15, 1e-14, 1e-13, 1e-12])
def test_residuals_at_the_level_of_round_off(noise):
    X, y = datasets.correlated(2000, [0.1, 0.7, -3], noise=noise)
    assert_allclose(ll.lad(X, y).weights, [0, 0.1, 0.7, -3], atol=1e-12)


@pytest.mark.parametrize("size", [1e6, 1e18, 1e200])
def test_an_outlier_may_be_as_large_as_it_likes(size):
    X, y = datasets.correlated(60, [1, 2])
    near, far = y.copy(), y.copy()
    near[7], far[7] = 100, size
    assert_allclose(ll.lad(X, far).weights, ll.lad(X, near).weights, rtol=1e-13)


@pytest.mark.parametrize("gap", [1e-15, 1e-14, 3e-14, 1e-13, 1e-12, 1e-9])
@given(tall())
def test_a_near_copy_of_a_column_never_spoils_the_fit(gap, problem):
    X, y = problem
    wider = np.column_stack([X, X[:, 0] + gap * np.random.default_rng(0).normal(size=len(y))])
    fit = ll.lad(wider, y)
    round_off = 1e-15 * np.sum(np.abs(wider) @ np.abs(fit.coef))
    assert fit.rank == ll.ols(wider, y).rank
    assert loss(fit, wider, y) <= loss(ll.lad(X, y), X, y) + 1e-9 + round_off


def test_warns_when_it_stops_short(monkeypatch):
    monkeypatch.setattr(simplex, "MAX_PIVOTS_PER_WEIGHT", 0)
    with pytest.warns(ll.ConvergenceWarning, match="linprog"):
        ll.lad([1, 2, 3], [1, 2, 4])


@pytest.mark.parametrize("tied", [False, True])
def test_exact_on_many_columns_from_a_poor_start(monkeypatch, tied):
    monkeypatch.setattr(interior_point, "MAX_ITERATIONS", 0)
    X, y = datasets.correlated(200, np.ones(40))
    X, y = (np.sign(X), np.sign(y)) if tied else (X, y)
    peer = QuantileRegressor(alpha=0).fit(X, y)
    assert loss(ll.lad(X, y), X, y) == pytest.approx(loss(peer, X, y), abs=1e-8)


@pytest.mark.filterwarnings("error")
def test_the_start_leaves_less_than_one_pivot_for_each_weight(monkeypatch):
    X, y = datasets.correlated(600, np.ones(60))
    best = ll.lad(X, y)
    monkeypatch.setattr(simplex, "MAX_PIVOTS_PER_WEIGHT", 1)
    assert_allclose(ll.lad(X, y).weights, best.weights)
