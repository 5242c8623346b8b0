import numpy as np
import pytest
from hypothesis import given, settings
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import Lasso

import linreg_lab as ll
from linreg_lab import datasets
from linreg_lab.numerics import active_set
from linreg_lab.results.trace import check_history
from tests.lab import exact
from tests.lab.strategies import awkward, tall


def assert_optimal(X, y, fit, lam, tolerance=1e-10):
    r = y - fit.predict(X)
    correlations, active = 2 * (X - X.mean(axis=0)).T @ r, fit.coef != 0
    assert abs(r.sum()) <= tolerance
    assert_allclose(correlations[active], lam * np.sign(fit.coef[active]), rtol=0, atol=tolerance)
    assert np.all(np.abs(correlations) <= lam + tolerance)


def test_soft_threshold():
    assert_array_equal(ll.soft_threshold([-3, -1, 0.5, 1, 2.5], 1), [-2, 0, 0, 0, 1.5])
    assert str(ll.soft_threshold(-0.5, 1)) == "0.0"


@pytest.mark.parametrize("intercept", [True, False])
@given(tall())
def test_both_solvers_agree_with_scikit_learn(intercept, problem):
    X, y = problem
    lam = 0.2 * ll.lambda_max(X, y, intercept=intercept)
    peer = Lasso(lam / (2 * len(y)), fit_intercept=intercept, tol=1e-13, max_iter=10**5).fit(X, y)
    trace = ll.coordinate_descent(X, y, lam, 5000, intercept=intercept)
    assert trace.status == "converged"
    assert np.all(np.diff(trace.costs) <= 1e-12 * trace.costs[0])
    for fit in (ll.lasso(X, y, lam, intercept=intercept), trace.fit):
        assert_allclose(fit.weights, [peer.intercept_, *peer.coef_], atol=1e-6)
        assert_array_equal(fit.coef == 0, peer.coef_ == 0)
        assert fit.coef.any()


@settings(max_examples=400)
@given(awkward(columns=25))
def test_optimal_under_ties_copies_and_wide_tables(problem):
    X, y = problem
    lams = [2, 0.5, 8, 1e-6, 4, 1]  # whole numbers land exactly on the path's corners
    for fit, lam in zip(ll.lasso_path(X, y, lams), lams, strict=True):
        assert_optimal(X, y, fit, lam)
        assert not np.any((fit.coef != 0) & (np.abs(fit.coef) < 1e-14))
    assert_optimal(X, y, ll.lasso(X, y, 0.25), 0.25)


def test_optimal_along_a_wide_correlated_path():
    X, y = datasets.correlated(40, np.r_[np.ones(10), np.zeros(290)], correlation=0.9)
    lams = ll.lambda_max(X, y) * np.geomspace(1, 1e-7, 30)
    for fit, lam in zip(ll.lasso_path(X, y, lams), lams, strict=True):
        assert_optimal(X, y, fit, lam, 1e-9)
    assert np.count_nonzero(fit.coef) == 39


def test_a_vanishing_penalty_reaches_least_squares_when_ill_conditioned():
    x, y = datasets.wave(30)
    X = ll.polynomial_features(x + 2, 7)
    assert_allclose(ll.lasso(X, y, 1e-18).weights, exact.ridge(X, y), rtol=1e-6)


@given(tall())
def test_lambda_max_is_the_smallest_that_zeroes_everything(problem):
    X, y = problem
    at, below = ll.lasso_path(X, y, ll.lambda_max(X, y) * np.array([1, 1 - 1e-9])).coefs
    assert not at.any() and below.any()


def test_coordinate_descent_records_single_updates_and_says_when_it_stops_short():
    X, y = datasets.correlated(30, [1, 1, 1], correlation=0.99)
    trace = ll.coordinate_descent(X, y, 0.1, sweeps=2)
    assert trace.weights.shape == (7, 4)
    assert_array_equal(np.count_nonzero(np.diff(trace.weights[:, 1:], axis=0), axis=1), 1)
    objective = np.sum(trace.fit.residuals(X, y) ** 2) + 0.1 * np.abs(trace.fit.coef).sum()
    assert trace.costs[-1] == pytest.approx(objective)
    assert trace.status == "max_steps" and "allow more sweeps" in repr(trace.fit)


def test_a_wide_table_gets_its_default_sweeps_with_one_row_each():
    X, y = datasets.correlated(400, np.r_[np.ones(5), np.zeros(295)])
    trace = ll.coordinate_descent(X, y, 200)
    assert trace.status == "converged" and "a whole sweep" in trace.message
    assert_allclose(trace.fit.weights, ll.lasso(X, y, 200).weights, atol=1e-8)
    single_updates = ll.coordinate_descent(X, y, 200, sweeps=551)  # the most that fit
    assert "a whole sweep" not in single_updates.message
    assert_allclose(trace.weights, single_updates.weights[::300], atol=1e-14)
    assert_array_equal(trace.costs, single_updates.costs[::300])


def test_the_default_shrinks_to_fit_and_a_refusal_counts_sweeps(monkeypatch):
    monkeypatch.setattr("linreg_lab.results.trace.MAX_HISTORY", 40)  # 8 rows of 5
    X, y = datasets.correlated(30, [1, 1, 1], correlation=0.99)
    assert ll.coordinate_descent(X, y, 0.1).steps == ll.coordinate_descent(X, y, 0.1, 7).steps == 7
    with pytest.raises(ValueError, match="allows 7 sweeps"):
        ll.coordinate_descent(X, y, 0.1, 8)


@pytest.mark.parametrize(
    ("passes", "batches", "message"), [(4, 2, "allows 3 passes"), (1, 8, "Even passes=1")]
)
def test_a_refusal_counts_in_the_unit_of_its_argument(monkeypatch, passes, batches, message):
    monkeypatch.setattr("linreg_lab.results.trace.MAX_HISTORY", 40)
    check_history(passes - 1, 3, "passes", rows_each=batches)
    with pytest.raises(ValueError, match=message):
        check_history(passes, 3, "passes", rows_each=batches)


def test_the_exact_solver_warns_when_it_stops_short(monkeypatch):
    monkeypatch.setattr(active_set, "MAX_CHANGES_PER_COLUMN", 0)
    with pytest.warns(ll.ConvergenceWarning, match="larger λ"):
        ll.lasso([1, 2, 3], [1, 2, 4], 0.1)


def test_the_options_by_hand():
    x, y = [1, 2], [3, 1]  # Σxy = 5 and Σx² = 5
    assert ll.lambda_max(x, y, intercept=False) == 10
    assert_allclose(ll.lasso(x, y, 0, intercept=False).weights, [0, 1])
    assert_array_equal(ll.coordinate_descent(x, y, 1, start=[9, 4]).weights[0], [2 - 6, 4])


def test_a_looser_tolerance_takes_fewer_sweeps():
    X, y = datasets.correlated(30, [1, 1, 1], correlation=0.9)
    loose, tight = (ll.coordinate_descent(X, y, 0.1, tolerance=t) for t in (1e-2, 1e-10))
    assert loose.status == tight.status == "converged" and loose.steps < tight.steps / 2
