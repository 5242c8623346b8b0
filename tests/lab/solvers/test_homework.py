"""The everyday pieces that a course's exercises ask for."""

import inspect

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import approx_fprime
from sklearn.linear_model import Ridge
from sklearn.metrics import mean_squared_error
from sklearn.preprocessing import PolynomialFeatures

import linreg_lab as ll
from linreg_lab import datasets

X, Y = datasets.correlated(40, [1, -2, 3], correlation=0.3)
TABLE = pd.DataFrame(X, columns=["area", "age", "rooms"], index=range(100, 140))


@pytest.mark.parametrize("intercept", [True, False])
def test_the_penalised_cost_has_ridge_as_its_minimiser(intercept):
    options = {"intercept": intercept, "lam": 30}
    w = np.arange(1.0, 4 + intercept)
    plain = ll.cost(X, Y, w, intercept=intercept)
    assert ll.cost(X, Y, w, **options) == pytest.approx(plain + 30 * (w[-3:] @ w[-3:]) / 80)
    slopes = approx_fprime(w, lambda w: ll.cost(X, Y, w, **options))
    assert_allclose(ll.gradient(X, Y, w, **options), slopes, atol=1e-5)

    trace = ll.gradient_descent(X, Y, 0.3, 1000, **options)
    peer = Ridge(30, fit_intercept=intercept).fit(X, Y)
    assert trace.status == "converged"
    assert_allclose(trace.fit.weights, [peer.intercept_, *peer.coef_], atol=1e-6)
    assert trace.costs[-1] == pytest.approx(ll.cost(X, Y, trace.weights[-1, -len(w) :], **options))


def test_a_penalty_lowers_the_stability_limit_that_is_reported():
    limit = 2 / np.linalg.eigvalsh(ll.hessian(X) + np.diag([0, 10, 10, 10]))[-1]
    above, below = (ll.gradient_descent(X, Y, k * limit, 50, lam=400) for k in (1.05, 0.99))
    assert above.status == "diverged" and f"limit, {limit:.3g}." in above.message
    assert below.status == "max_steps" and "best_rate" not in below.message


def test_z_scores_with_the_sample_standard_deviation():
    expected = (TABLE - TABLE.mean()) / TABLE.std()
    pd.testing.assert_frame_equal(ll.zscore(TABLE, ddof=1).transform(TABLE), expected)


def test_the_mean_squared_error():
    assert ll.mse(Y[:, None], X[:, 0]) == pytest.approx(mean_squared_error(Y, X[:, 0]))


def test_a_weight_by_its_name():
    fit = ll.ols(TABLE, Y)
    assert [fit[name] for name in ("intercept", *TABLE)] == fit.weights.tolist()
    assert ll.ols(X, Y)["x2"] == pytest.approx(fit["age"])
    with pytest.raises(KeyError, match=r"no weight named 'size'.*'area'"):
        fit["size"]
    with pytest.raises(TypeError, match="not iterable"):
        list(fit)


def test_polynomial_features_of_several_columns():
    peer = PolynomialFeatures(3, include_bias=False).fit(TABLE)
    found = ll.polynomial_features(TABLE, 3)
    assert_allclose(found, peer.transform(TABLE))
    assert list(found) == [name.replace(" ", "*") for name in peer.get_feature_names_out()]
    assert found.index.equals(TABLE.index)
    assert_array_equal(ll.polynomial_features(X, 3), found)
    for column in (TABLE["area"], X[:, 0], X[:, :1]):
        powers = ll.polynomial_features(column, 4)
        assert type(powers) is np.ndarray
        assert_array_equal(powers, X[:, :1] ** np.arange(1, 5))


def test_a_list_of_dicts_is_a_table():
    fit = ll.ols(TABLE, Y)
    assert_allclose(fit.predict(TABLE.iloc[:, ::-1].to_dict("records")), fit.predict(TABLE))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ll.zscore(X).unscale(ll.gradient_descent(X, Y, 0.1, 2)), r"Pass trace\.fit"),
        (lambda: ll.zscore(X).unscale(ll.ridge_path(X, Y, [1])), r"path\[0\]"),
        (lambda: ll.compare(TABLE, "age", features=3), r"features is 3.*\['area', 'rooms'\]"),
        (lambda: ll.ols(TABLE, Y).predict([{"a": 1}]), r"lacks the columns \['area'"),
        (lambda: ll.ols([{"a": 1}, {"b": 2}], [1, 2]), "Row 1 of X.*same keys"),
        (lambda: ll.zscore([1], ddof=1), "smaller ddof"),
        (lambda: ll.polynomial_features(np.ones((10, 100)), 10), "too many to hold"),
        (lambda: ll.cost(X, Y, [0] * 4, lam=-1), "lam is -1"),
    ],
)
def test_mistakes_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_help_shows_short_signatures():
    public = [getattr(ll, name) for name in ll.__all__]
    methods = [one for kind in filter(inspect.isclass, public) for one in vars(kind).values()]
    for function in filter(inspect.isfunction, public + methods):
        if not function.__name__.startswith("_"):
            signature = inspect.signature(function)
            allowed = max(320, 32 * len(signature.parameters))
            assert len(str(signature)) < allowed, function.__qualname__
