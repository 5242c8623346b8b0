import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose
from scipy import optimize, stats

import linreg_lab as ll
from linreg_lab import datasets
from tests.strategies import awkward


def test_log_densities_agree_with_scipy():
    v = [0.3, -2, 1.5]
    for ours in (ll.gaussian_log_likelihood, ll.gaussian_log_prior):
        assert ours(v, 0.7) == pytest.approx(stats.norm.logpdf(v, scale=0.7).sum())
    for ours in (ll.laplace_log_likelihood, ll.laplace_log_prior):
        assert ours(v, 0.7) == pytest.approx(stats.laplace.logpdf(v, scale=0.7).sum())


@pytest.mark.parametrize(
    ("prior", "estimator", "penalty"),
    [(stats.norm, ll.ridge, ll.ridge_lambda), (stats.laplace, ll.lasso, ll.lasso_lambda)],
)
def test_the_penalty_gives_the_posterior_mode(prior, estimator, penalty):
    X, y = datasets.correlated(20, [2])

    def surprise(w):
        noise = stats.norm.logpdf(y - w[0] - X[:, 0] * w[1], scale=1.5).sum()
        return -noise - prior.logpdf(w[1], scale=0.4)

    mode = optimize.minimize(surprise, [1, 1]).x
    assert_allclose(estimator(X, y, penalty(1.5, 0.4)).weights, mode, atol=1e-5)


@given(awkward())
def test_posterior_agrees_with_the_precision_matrix(problem):
    X, y = problem
    A, new = ll.add_ones(X), X + 0.5
    covariance = np.linalg.inv(A.T @ A / 0.5**2 + np.diag([0] + [2.0**-2] * X.shape[1]))
    mean = covariance @ A.T @ y / 0.5**2
    posterior = ll.gaussian_posterior(X, y, sigma=0.5, tau=2)
    assert_allclose(posterior.fit.weights, mean, atol=1e-9)
    assert_allclose(posterior.covariance, covariance[1:, 1:], atol=1e-9)
    variance = np.einsum("ij,jk,ik->i", ll.add_ones(new), covariance, ll.add_ones(new))
    assert_allclose(posterior.std(new, noise=False), np.sqrt(variance), atol=1e-9)
    band = stats.norm.interval(0.9, ll.add_ones(new) @ mean, np.sqrt(variance + 0.25))
    assert_allclose(posterior.band(new, 0.9), band, atol=1e-8)
