"""The dual form, block pivoting and the Gram route with an offset, against independent answers."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import ElasticNet, Ridge, lars_path

import linreg_lab as ll
from linreg_lab import datasets
from linreg_lab.numerics import gram, pivoting, wide
from linreg_lab.numerics.problem import Problem
from linreg_lab.numerics.wide import Dual


@pytest.mark.parametrize("intercept", [True, False])
def test_the_dual_form(intercept):
    X, y = datasets.correlated(20, np.ones(300), correlation=0.3)
    X += 3
    assert Dual.of(Problem(X, y, intercept), 0).has_only_dependent_columns()
    Z, centred = X - intercept * X.mean(axis=0), y - intercept * y.mean()
    fit = ll.ols(X, y, intercept)
    assert_allclose(fit.coef, np.linalg.lstsq(Z, centred, rcond=1e-10)[0], atol=1e-12)
    assert_allclose(fit.predict(X), y, atol=1e-10)
    assert (fit.rank, len(fit.dependent)) == (20, 300)
    path = ll.ridge_path(X, y, [0.1, 50], intercept=intercept)
    for k, lam in enumerate(path.lams):
        peer = Ridge(lam, fit_intercept=intercept, solver="svd").fit(X, y)
        for ours in (path[k], ll.ridge(X, y, lam, intercept=intercept)):
            assert_allclose(ours.weights, [peer.intercept_, *peer.coef_], atol=1e-11)


@pytest.mark.parametrize("scale", [1e4, 1e5, 2e6])
def test_a_few_huge_columns_cost_the_dual_form_no_digits(scale, monkeypatch):
    X, y = datasets.correlated(20, np.ones(300))
    X[:, :3] *= scale
    assert Dual.of(Problem(X, y), 1).refinements > 1
    quick = [ll.ridge(X, y, 1).coef, *ll.ridge_path(X, y, [1, 1]).coefs]
    monkeypatch.setattr(wide, "MIN_CELLS", np.inf)  # The other route is tested on exact fractions.
    assert_allclose(quick, [ll.ridge(X, y, 1).coef] * 3, rtol=1e-9)


def test_a_wide_table_still_finds_a_column_that_the_others_cannot_reproduce():
    X, y = datasets.correlated(20, np.ones(300))
    X[1, 1:] = X[0, 1:]  # Only the first column tells these two rows apart.
    fit = ll.ols(X, y)
    assert "x1" not in fit.dependent and len(fit.dependent) == 299


@pytest.mark.parametrize("offset", [51.5e3, 1.7e9 / 60, 5e8])
def test_an_offset_keeps_the_gram_route_and_its_digits(offset):
    X, y = datasets.correlated(5000, [1, -2, 3], correlation=0.9)
    X[:, 0] += offset
    shifted = X - [offset, 0, 0]  # This subtraction is exact.
    moments = gram.NormalEquation.of(Problem(X, y)).moments
    mean = moments.means[0] - offset + moments.leftover[0]
    assert mean == pytest.approx(shifted[:, 0].mean(), abs=1e-14)
    expected = np.linalg.lstsq(ll.add_ones(shifted), y)[0]
    fit = ll.ols(X, y)
    assert_allclose(fit.coef, expected[1:], rtol=1e-12)
    assert_allclose(fit.intercept, expected[0] - offset * expected[1], rtol=1e-12)
    assert_allclose(ll.ridge(X, y, 5).coef, Ridge(5).fit(shifted, y).coef_, rtol=1e-11)
    assert_allclose(ll.lasso(X, y, 5).coef, ll.lasso(shifted, y, 5).coef, rtol=1e-11)


@pytest.mark.parametrize("seed", range(10))
def test_block_pivoting_follows_the_path_of_lars(seed):
    random = np.random.default_rng(seed)
    n, d = random.integers(90, 200), random.integers(5, 80)
    X, y = datasets.correlated(n, random.laplace(size=d), correlation=0.9, seed=seed)
    X = (X - X.mean(axis=0)) * 10 ** random.uniform(-0.5, 0.5, d)
    y -= y.mean()
    lams = ll.lambda_max(X, y) * np.geomspace(1, 1e-4, [3, 60][seed % 2])
    found = pivoting.solve_by_pivoting(gram.moments_of(Problem(X, y)), y, lams)
    knots, _, coefs = lars_path(X, y, method="lasso")
    expected = np.column_stack([np.interp(lams / (2 * n), knots[::-1], w[::-1]) for w in coefs])
    assert_allclose(found, expected, atol=1e-8)
    assert ((found == 0) == (np.abs(expected) < 1e-12)).all()
    assert_allclose(ll.lasso_path(X, y, lams[::-1]).coefs[::-1], found, atol=1e-12)


def test_block_pivoting_solves_the_elastic_net_and_hands_over_when_it_stalls(monkeypatch):
    X, y = datasets.correlated(300, np.linspace(-1, 1, 70), correlation=0.5)
    X[:, 3] = 7
    peer = ElasticNet(70 / 600, l1_ratio=30 / 70, tol=1e-13, max_iter=100_000).fit(X, y)
    assert_allclose(ll.elastic_net(X, y, 30, 20).coef, peer.coef_, atol=1e-9)
    monkeypatch.setattr(pivoting, "MAX_ROUNDS", 1)
    assert_allclose(ll.elastic_net(X, y, 30, 20).coef, peer.coef_, atol=1e-9)
