import tracemalloc

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression

import linreg_lab as ll
from linreg_lab import datasets
from linreg_lab.numerics import gram
from linreg_lab.numerics.problem import Problem
from tests.lab import exact
from tests.lab.strategies import awkward, seeds, tall

METHODS = ["auto", "inverse", "cholesky", "qr", "svd"]


@given(tall())
def test_every_method_agrees_with_statsmodels(problem):
    X, y = problem
    for method in METHODS:
        expected = sm.OLS(y, sm.add_constant(X)).fit().params
        assert_allclose(ll.ols(X, y, method=method).weights, expected, atol=1e-9)
        through_origin = ll.ols(X, y, False, method=method)
        assert_allclose(through_origin.weights, [0, *sm.OLS(y, X).fit().params], atol=1e-9)


@given(awkward())
def test_smallest_slopes_and_rank_match_exact_arithmetic(problem):
    X, y = problem
    for method in ("auto", "svd"):
        fit = ll.ols(X, y, method=method)
        assert_allclose(fit.weights, exact.ridge(X, y), atol=1e-11)
    A = ll.add_ones(X)
    assert fit.rank == np.linalg.matrix_rank(A)
    spare = [np.linalg.matrix_rank(np.delete(A, j, 1)) == fit.rank for j in range(1, A.shape[1])]
    assert fit.dependent == tuple(f"x{j + 1}" for j in np.flatnonzero(spare))


@given(awkward(), seeds)
def test_rank_ignores_units_and_offsets(problem, seed):
    X, y = problem
    random, d = np.random.default_rng(seed), X.shape[1]
    moved = (X + random.normal(size=d) * 10.0 ** random.integers(0, 8, d)) * 10 ** random.uniform(
        -30, 30, d
    )
    before, after = ll.ols(X, y), ll.ols(moved, y)
    assert (after.rank, after.dependent) == (before.rank, before.dependent)


@given(awkward(), seeds)
def test_smallest_slopes_in_wild_units(problem, seed):
    X, y = problem
    units = 2.0 ** np.random.default_rng(seed).integers(-15, 15, X.shape[1])
    expected = exact.ridge(X * units, y)[1:]
    assert np.linalg.norm(ll.ols(X * units, y).coef - expected) <= 1e-9 * (
        1 + np.linalg.norm(expected)
    )


@pytest.mark.parametrize("degree", [5, 8, 10])
def test_last_digit_on_ill_conditioned_polynomials(degree):
    random = np.random.default_rng(degree)
    X, y = ll.polynomial_features(random.uniform(3, 9, 40), degree), random.normal(size=40)
    assert_allclose(ll.ols(X, y).weights, exact.ridge(X, y), rtol=1e-15)


def test_last_digit_on_longley_where_the_inverse_loses_half():
    X = datasets.longley()
    y = X.pop("employed")
    expected = exact.ridge(X, y)
    assert_allclose(ll.ols(X, y).weights, expected, rtol=3e-16)
    assert np.abs(ll.ols(X, y, method="inverse").weights / expected - 1).max() > 1e-11


def test_small_intercept_survives_a_large_offset():
    x = 1e9 + np.arange(7.0)
    y = x / 3 + 1
    assert_allclose(ll.ols(x, y).weights, exact.ridge(x, y), rtol=1e-14)


@pytest.mark.parametrize("correlation", [0, 0.9999, 1 - 1e-10])
@pytest.mark.parametrize("intercept", [True, False])
def test_large_tables_on_both_sides_of_the_short_cut(correlation, intercept):
    X, y = datasets.correlated(50, [1, -2, 3, 1], correlation=correlation)
    X = X + 5
    expected = exact.ridge(X, y) if intercept else [0, *sm.OLS(y, X).fit(method="qr").params]
    fit = ll.ols(np.tile(X, (600, 1)), np.tile(y, 600), intercept)  # copies keep the answer
    assert_allclose(fit.weights, expected, rtol=1e-12 if intercept else 1e-8)
    assert fit.rank == 4 + intercept


def test_one_hot_columns_are_found_in_a_long_table():
    random = np.random.default_rng(0)
    group, x = random.integers(0, 3, 300_000), random.normal(size=300_000)
    fit = ll.ols(np.column_stack([np.eye(3)[group], x]), group + 2 * x)
    assert fit.dependent == ("x1", "x2", "x3")
    assert_allclose(fit.weights, [1, -1, 0, 1, 2], atol=1e-10)


EXTRA_COLUMNS = {  # each with whether the short cut can take it
    "one-hot": (lambda X: np.eye(4)[np.arange(len(X)) % 4], True),
    "copies": (lambda X: X[:, [0, 0, 2]] * [1, -1e6, 0.1], True),
    "constants": (lambda X: np.full((len(X), 3), [0.0, 1.0, 0.1]), True),
    "sum": (lambda X: X[:, 0] + 1e-4 * X[:, 1], True),
    "near copy": (lambda X: X[:, 0] + 1e-11 * np.cos(np.arange(len(X))), False),
    "one cell differs": (lambda X: X[:, 0] + 1e-9 * (np.arange(len(X)) == len(X) - 1), False),
    "tiny term": (lambda X: X[:, 0] + 1e-9 * X[:, 1], False),
    "nearly constant": (lambda X: np.c_[1 + 1e-9 * (np.arange(len(X)) == 7), X[:, 0]], False),
}


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("kind", EXTRA_COLUMNS)
def test_the_gram_route_agrees_with_the_qr_route_on_dependence(kind, intercept, monkeypatch):
    X, y = datasets.correlated(3000, [1, -2, 3], correlation=0.5)
    extra, quick = EXTRA_COLUMNS[kind]
    X = np.column_stack([X, extra(X)])
    with monkeypatch.context() as patch:
        patch.setattr(gram, "MIN_CELLS", np.inf)
        careful = ll.ols(X, y, intercept)
    fit = ll.ols(X, y, intercept)
    assert (fit.rank, fit.dependent, fit.notes) == (careful.rank, careful.dependent, careful.notes)
    assert_allclose(fit.weights, careful.weights, rtol=1e-10, atol=1e-13)
    if intercept:
        assert (gram.NormalEquation.of(Problem(X, y, intercept)) is not None) == quick


@pytest.mark.parametrize(
    "solve",
    [
        lambda X, y, flag: ll.ols(X, y, flag).weights,
        lambda X, y, flag: ll.project(X, y, intercept=flag),
        lambda X, y, flag: ll.ridge(X, y, 1, intercept=flag, method="formula").weights,
        lambda X, y, flag: ll.ridge_path(X, y, [1], intercept=flag).coefs,
        lambda X, y, flag: ll.degrees_of_freedom(X, 1, intercept=flag),
        lambda X, y, flag: ll.gaussian_posterior(X, y, 1, 1, intercept=flag).std(X),
        lambda X, y, flag: ll.gaussian_posterior(X, y, 1, 1).band(X, noise=flag),
    ],
)
def test_a_flag_is_true_or_false(solve):
    X, y = [1, 2, 4], [3, 4, 9]
    assert_allclose(solve(X, y, np.True_), solve(X, y, True))
    assert_allclose(solve(X, y, np.False_), solve(X, y, False))
    for wrong in (2, "svd"):
        with pytest.raises(ValueError, match="Pass True or False"):
            solve(X, y, wrong)


@pytest.mark.parametrize("gap", [1e-6, 1e-9, 1e-12, 1e-13])
@given(tall())
def test_an_exact_copy_beside_a_near_copy_changes_no_prediction(gap, problem):
    X, y = problem
    near = np.column_stack([X, X[:, 0] + gap * np.random.default_rng(0).normal(size=len(y))])
    both = np.column_stack([near, 0.1 * X[:, 0] + X[:, -1]])
    fit = ll.ols(both, y)
    round_off = 1e-13 * np.max(np.abs(both) @ np.abs(fit.coef))
    assert_allclose(fit.predict(both), ll.project(both, y), atol=1e-9 + round_off)


def test_celsius_and_kelvin_are_one_feature():
    celsius = np.random.default_rng(0).normal(20, 0.01, 30)
    fit = ll.ols(np.column_stack([celsius, celsius + 273.15]), 4 * celsius)
    assert_allclose(fit.coef, [2, 2], rtol=1e-9)


@pytest.mark.parametrize("method", ["inverse", "cholesky", "qr"])
def test_textbook_methods_refuse_dependent_columns(method):
    with pytest.raises(ValueError, match=r"dependent: x1, x2\. Drop one"):
        ll.ols([[1, 2], [2, 4], [3, 6]], [1, 2, 4], method=method)


@given(awkward())
def test_projection_is_the_fitted_values(problem):
    X, y = problem
    assert_allclose(ll.project(X, y), LinearRegression().fit(X, y).predict(X), atol=1e-10)
    assert_allclose(ll.project(X, y, intercept=False), X @ np.linalg.pinv(X, 1e-10) @ y, atol=1e-10)


@pytest.mark.parametrize(
    "solve",
    [ll.ols, ll.project, ll.lad, lambda X, y: ll.ridge(X, y, 1), lambda X, y: ll.lasso(X, y, 1)],
)
def test_nothing_builds_an_n_by_n_matrix(solve):
    X, y = datasets.correlated(5000, [1, 2])
    tracemalloc.start()
    solve(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < len(y) ** 2  # one byte a cell


def test_a_point_above_the_line_has_a_positive_residual():
    assert_allclose(ll.ols([0, 1, 2], [1, 3, 2]).residuals([0, 1, 2], [1, 3, 2]), [-0.5, 1, -0.5])
