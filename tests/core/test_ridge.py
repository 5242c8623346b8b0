import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge

import linreg_lab as ll
from linreg_lab import datasets
from tests import exact
from tests.strategies import awkward, seeds, tall


@pytest.mark.parametrize("intercept", [True, False])
@given(tall())
def test_agrees_with_scikit_learn(intercept, problem):
    X, y = problem
    peer = Ridge(alpha=2.5, fit_intercept=intercept).fit(X, y)
    for method in ("auto", "formula"):
        fit = ll.ridge(X, y, 2.5, intercept=intercept, method=method)
        assert_allclose(fit.weights, [peer.intercept_, *peer.coef_], atol=1e-10)


@given(awkward())
def test_path_keeps_the_order_given_and_is_exact_under_dependence(problem):
    X, y = problem
    lams = [1, 0, 1e6, 1e-14]
    for fit, lam in zip(ll.ridge_path(X, y, lams), lams, strict=True):
        assert_allclose(fit.weights, exact.ridge(X, y, lam), atol=1e-11)


@given(tall(), seeds)
def test_each_weight_is_accurate_in_wild_units(problem, seed):
    X, y = problem
    X = X * 10 ** np.random.default_rng(seed).uniform(-10, 10, X.shape[1])
    assert_allclose(ll.ridge(X, y, 0.5).coef, exact.ridge(X, y, 0.5)[1:], rtol=1e-9)


@pytest.mark.parametrize("correlation", [0.3, 1 - 1e-8])
def test_large_tables_on_both_sides_of_the_short_cut(correlation):
    X, y = datasets.correlated(50, [1, -2, 3, 1], correlation=correlation)
    fit = ll.ridge(np.tile(X, (1024, 1)), np.tile(y, 1024), 1024e-7)
    assert_allclose(fit.weights, exact.ridge(X, y, 1e-7), rtol=1e-9)


@given(awkward())
def test_shrink_factors_and_the_trace_of_the_hat_matrix(problem):
    X, _ = problem
    Z = X - X.mean(axis=0)
    e = np.linalg.eigvalsh(Z.T @ Z)[::-1]
    assert_allclose(ll.shrink_factors(X, 2), e / (e + 2), atol=1e-12)
    hat = Z @ np.linalg.solve(Z.T @ Z + 2 * np.eye(len(e)), Z.T)
    assert ll.degrees_of_freedom(X, 2) == pytest.approx(np.trace(hat), abs=1e-11)
