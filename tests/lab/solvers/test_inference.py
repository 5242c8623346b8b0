import dataclasses

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import sympy as sp
from numpy.testing import assert_allclose
from scipy import stats

import linreg_lab as ll
from linreg_lab import datasets
from tests.lab import exact


def exact_errors(X, y, robust):
    A, y = exact.rational(np.column_stack([np.ones(len(y)), X])), exact.rational(y)
    to_weights = (A.T * A).to_DM().to_field().inv().to_Matrix() * A.T
    r = y - A * (to_weights * y)
    noise = [
        (r[i] / (1 - A[i, :].dot(to_weights[:, i]))) ** 2
        if robust
        else r.dot(r) / (A.rows - A.cols)
        for i in range(A.rows)
    ]
    variances = to_weights.multiply_elementwise(to_weights) * sp.Matrix(noise)
    return np.sqrt(np.array(variances, dtype=float)[:, 0])


@pytest.mark.parametrize("robust", [False, True])
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("name", ["ames", "diabetes", "engel", "longley", "stack_loss"])
def test_agrees_with_statsmodels(name, intercept, robust):
    table = getattr(datasets, name)()
    X, y = pd.get_dummies(table.iloc[:, :-1], drop_first=True).astype(float), table.iloc[:, -1]
    model = sm.OLS(y, sm.add_constant(X) if intercept else X)
    peer = model.fit(cov_type="HC3" if robust else "nonrobust", use_t=True)
    found = ll.inference(X, y, intercept=intercept, robust=robust)
    assert found.terms == ("intercept",) * intercept + tuple(X.columns)
    assert found.degrees_of_freedom == peer.df_resid
    assert found.sigma == pytest.approx(np.sqrt(peer.scale))
    assert_allclose(found.weights, peer.params, rtol=1e-7)
    assert_allclose(found.standard_errors, peer.bse, rtol=1e-7)
    assert_allclose(found.p_values, peer.pvalues, rtol=1e-6, atol=1e-300)
    assert_allclose(found.intervals(0.9), peer.conf_int(0.1), rtol=1e-6)


def hard_problems():
    table = datasets.longley().to_numpy(dtype=float)
    yield pytest.param(table[:, :-1], table[:, -1], 1e-12, id="Longley")
    x, y = datasets.wave(16)
    yield pytest.param(ll.polynomial_features(x + 2, 7), y, 1e-7, id="polynomial")
    X, y = datasets.correlated(12, [1, 2])
    yield pytest.param(X + np.array([1e13, -1e9]), y + 1e12, 1e-12, id="offsets")
    yield pytest.param(np.r_[X, [[1e8, 0]]], np.r_[y, 0], 1e-6, id="leverage near 1")


@pytest.mark.parametrize("robust", [False, True])
@pytest.mark.parametrize(("X", "y", "tolerance"), list(hard_problems()))
def test_agrees_with_exact_arithmetic(X, y, tolerance, robust):
    found = ll.inference(X, y, robust=robust)
    assert_allclose(found.standard_errors, exact_errors(X, y, robust), rtol=tolerance)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("robust", [False, True])
@pytest.mark.parametrize(("x_units", "y_unit"), [([1e200, 1e-200], 1), ([1e-100, 1], 1e-200)])
def test_units_do_not_change_the_p_values(x_units, y_unit, robust):
    X, y = datasets.correlated(20, [1, 0])
    found = ll.inference(X * x_units, y * y_unit, robust=robust)
    assert_allclose(found.p_values, ll.inference(X, y, robust=robust).p_values, rtol=1e-11)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("robust", [False, True])
@pytest.mark.parametrize("slopes", [[0.3, 0], [0, 0]])
def test_a_perfect_fit_has_no_p_values(slopes, robust):
    X, _ = datasets.correlated(20, slopes)
    found = ll.inference(X, 0.1 + X @ slopes, robust=robust)
    assert not found.standard_errors.any() and np.isnan(found.p_values).all()
    assert "perfect" in repr(found)


def test_faint_noise_is_still_measured():
    X, y = datasets.correlated(200, [1, 2], noise=1e-13)
    assert 0.8e-13 < ll.inference(X, y).sigma < 1.2e-13


def test_dependent_columns_are_named():
    X = pd.DataFrame({"a": [1, 2, 3, 5, 8, 9], "b": [0, 1, 0, 1, 1, 0], "c": [1, 0, 1, 0, 0, 1]})
    with pytest.raises(ValueError, match=r"no standard errors: b, c\. "):
        ll.inference(X, [1, 2, 4, 3, 7, 5])


@pytest.mark.parametrize("n", [1, 3])
def test_needs_more_rows_than_weights(n):
    with pytest.raises(ValueError, match="no residual degrees of freedom"):
        ll.inference(*datasets.correlated(n, [1, 2]))


def test_robust_errors_refuse_a_row_with_leverage_one():
    X, y = datasets.correlated(9, [1, 2])
    X[:, 1] = np.arange(9) == 4
    assert ll.inference(X, y).standard_errors.all()
    with pytest.raises(ValueError, match=r"leverage is 1 \(counting from 0\): 4\."):
        ll.inference(X, y, robust=True)


@pytest.mark.parametrize("level", [0, 1, 95, np.nan, "0.95"])
def test_a_level_lies_between_0_and_1(level):
    with pytest.raises(ValueError, match="between 0 and 1"):
        ll.inference([1, 2, 3], [1, 2, 4]).intervals(level)


def test_the_result_is_a_frozen_table():
    found = ll.inference(pd.Series([1, 2, 3], name="<b>"), [1, 2, 4])
    assert repr(found).splitlines()[3].split()[:5] == ["<b>", "1.5", "0.289", "5.2", "0.12"]
    assert "&lt;b&gt;" in found._repr_html_()
    with pytest.raises(dataclasses.FrozenInstanceError):
        found.sigma = 0
    with pytest.raises(ValueError, match="read-only"):
        found.standard_errors[0] = 0


@pytest.mark.parametrize("freedom", [1, 18, 2.5, 1000])
def test_the_t_multiplier_and_the_p_value_agree_with_scipy(freedom):
    assert ll.t_multiplier(freedom) == pytest.approx(stats.t.ppf(0.975, freedom))
    assert ll.p_value(ll.t_multiplier(freedom, 0.8), freedom) == pytest.approx(0.2)
    assert_allclose(ll.p_value([-3, 0, 9], freedom), 2 * stats.t.sf([3, 0, 9], freedom))
    with pytest.raises(ValueError, match="degrees_of_freedom"):
        ll.t_multiplier(0)
