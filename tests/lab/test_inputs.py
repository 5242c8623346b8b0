import inspect
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse

import linreg_lab as ll

TABLE = pd.DataFrame({"a": [1.0, 2, 3, 5], "b": [0.0, 1, 0, 1]}, index=[10, 11, 12, 13])
Y = [3.0, 8, 7, 14]  # 1 + 2a + 3b

TAKES_DATA = {
    "ols": ll.ols,
    "ols by qr": lambda X, y: ll.ols(X, y, method="qr"),
    "no intercept": lambda X, y: ll.ols(X, y, False),
    "project": ll.project,
    "lad": ll.lad,
    "ridge": lambda X, y: ll.ridge(X, y, 1),
    "lasso": lambda X, y: ll.lasso(X, y, 1, intercept=False),
    "lambda_max": ll.lambda_max,
    "coordinate_descent": lambda X, y: ll.coordinate_descent(X, y, 1),
    "gradient_descent": lambda X, y: ll.gradient_descent(X, y, 0.01, 5),
    "stochastic_descent": lambda X, y: ll.stochastic_descent(X, y, 0.01, 5),
    "posterior": lambda X, y: ll.gaussian_posterior(X, y, 1, 1),
    "cross_validate": lambda X, y: ll.cross_validate(X, y, "lasso", folds=2),
    "cost": lambda X, y: ll.cost(X, y, [0, 0, 0]),
    "elastic_net": lambda X, y: ll.elastic_net(X, y, 1, 1),
    "inference": ll.inference,
    "influence": ll.influence,
}
BAD_DATA = [
    (TABLE.assign(b=[0, 1, np.nan, 1]), Y, r"X, column 'b', has a missing .* row 2 \(index 12\)"),
    (TABLE.assign(b=pd.array([0, None, 0, 1], "Int64")), Y, "column 'b', has a missing .* row 1"),
    (TABLE.assign(b=pd.array([True, None, True, False])), Y, "column 'b', has a missing"),
    ([[1, 2], [3, np.inf]], [1, 2], "X, column 1, has an infinite value in row 1.*dropna"),
    ([[1, None], [3, 4]], [1, 2], "X, column 1, has a missing"),
    (np.ma.masked_equal([1, -9, 3], -9), [1, 2, 3], "X has a missing value .* row 1"),
    (TABLE.assign(b=list("xyxy")), Y, "column 'b', holds 'x' in row 0.*get_dummies"),
    (TABLE.assign(b=list("1212")), Y, "column 'b', holds '1'.*to_numeric"),
    ([[1, 2], [3, "four"]], [1, 2], "X, column 1, holds 'four' in row 1"),
    (TABLE.assign(b=pd.date_range("2020", periods=4, tz="UTC")), Y, "column 'b', holds dates"),
    (np.arange(4).astype("datetime64[D]"), Y, "X holds dates"),
    (TABLE.assign(b=pd.Categorical([1, 2, 1, 2])), Y, "column 'b', holds categories"),
    ([1j, 2], [1, 2], "not a real number"),
    (TABLE, Y[:3], "X has 4 rows but y has 3"),
    (TABLE.to_numpy().T, Y, "X looks transposed"),
    (TABLE, TABLE, "y has 2 columns"),
    (TABLE, TABLE["a"][::-1], "same row labels in different orders"),
    (TABLE.iloc[:0], [], "X has no rows"),
    (TABLE[[]], Y, "X has no columns"),
    (TABLE[["a", "a"]], Y, "two columns named 'a'"),
    ([[1, 2], [3]], [1, 2], "rows of different lengths"),
    (np.ones((4, 2, 2)), Y, "3 dimensions"),
    (sparse.eye_array(4), Y, "dense array"),
]


@pytest.mark.parametrize(("X", "y", "message"), BAD_DATA, ids=[case[2] for case in BAD_DATA])
def test_bad_data_is_named_by_every_function(X, y, message):
    is_category = "get_dummies" in message or "categories" in message
    for function in TAKES_DATA.values():
        if is_category and function is ll.inference:
            assert len(function(X, y).terms) == 3, "inference encodes categories itself"
            continue
        with pytest.raises(ValueError, match=message):
            function(X, y)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: ll.ridge(TABLE, Y, -1), "lam is -1. Pass one finite number, 0 or more"),
        (lambda: ll.lasso(TABLE, Y, np.nan), "lam is nan"),
        (lambda: ll.lasso(TABLE, Y, [1, 2]), r"lam is \[1, 2\]"),
        (lambda: ll.ridge_path(TABLE, Y, [1, -2]), r"lams\[1\] is -2"),
        (lambda: ll.gradient_descent(TABLE, Y, -0.1, 5), "rate is -0.1.*above 0"),
        (lambda: ll.gradient_descent(TABLE, Y, 0.1, 2.5), "steps is 2.5.*whole number"),
        (lambda: ll.gradient_descent(TABLE, Y, 0.1, 5, start=[0, 0]), "Pass 3: the intercept"),
        (lambda: ll.ols(TABLE, Y, method="lu"), "Choose from 'auto', 'inverse'"),
        (lambda: ll.gaussian_posterior(TABLE, Y, 0, 1), "sigma is 0"),
        (lambda: ll.cross_validate(TABLE, Y, "ridge"), "only 4 rows"),
        (lambda: ll.r_squared([1, 1], [1, 2]), "y is constant"),
        (lambda: ll.polynomial_features([1e200], 2), "overflows"),
    ],
)
def test_bad_settings_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("function", TAKES_DATA.values(), ids=TAKES_DATA)
@pytest.mark.parametrize("order", "CF")
def test_the_callers_arrays_are_never_changed(function, order):
    X, y = np.array(TABLE, order=order), np.array(Y)
    function(X, y)
    assert_array_equal(X, TABLE)
    assert_array_equal(y, Y)
    assert X.flags.writeable


def test_other_kinds_of_number_are_read():
    X = pd.DataFrame({"a": map(Decimal, "1235"), "b": [False, True, False, True]})
    assert_allclose(ll.ols(X, pd.Series(Y, dtype="Float64")).weights, [1, 2, 3])


def test_predict_matches_columns_by_name():
    fit = ll.ols(TABLE, Y)
    assert_allclose(fit.predict(TABLE[["b", "a"]].assign(note="text")), Y)
    assert_allclose(fit.predict(TABLE.to_numpy()), Y)
    with pytest.raises(ValueError, match=r"lacks the columns \['b'\]"):
        fit.predict(TABLE.rename(columns={"b": "B"}))
    with pytest.raises(ValueError, match=r"training had 2: a, b.*single sample"):
        fit.predict([1, 0])
    with pytest.raises(ValueError, match=r"lacks the columns \['a'\]"):
        ll.ols(TABLE["a"], Y).predict(TABLE["b"])


def test_a_fit_is_immutable_and_shows_names_as_text():
    fit = ll.ols(TABLE.rename(columns={"a": "<b>面积</b>"}), Y)
    with pytest.raises(AttributeError):
        fit.intercept = 0
    with pytest.raises(ValueError, match="read-only"):
        fit.coef[0] = 0
    assert "&lt;b&gt;面积&lt;/b&gt;" in fit._repr_html_() and "<b>面积</b>" in repr(fit)


def parameters(name):
    return inspect.signature(getattr(ll, name)).parameters


@pytest.mark.parametrize(
    "name", [n for n in ll.__all__ if n.islower() and "intercept" in parameters(n)]
)
def test_every_intercept_flag_is_checked(name):
    function = getattr(ll, name)
    values = {"X": TABLE, "y": [3, 8, 7, 15], "w": [1, 2, 3], "lams": [1], "rate": 0.01}
    given = {key: values.get(key, 1) for key, p in parameters(name).items() if p.default is p.empty}
    assert repr(function(**given, intercept=np.True_)) == repr(function(**given))
    for bad, message in [(2, "intercept is 2. Pass True or False"), ("svd", "Pass True or False")]:
        with pytest.raises(ValueError, match=message):
            function(**given, intercept=bad)


def test_a_path_can_be_sliced():
    path = ll.ridge_path(TABLE, Y, [1, 2, 3])
    assert_array_equal(path[1:].predict(TABLE), ll.ridge_path(TABLE, Y, [2, 3]).predict(TABLE))
    assert [fit.method for fit in path[:2]] == ["Ridge, λ = 1", "Ridge, λ = 2"]
    assert "0 of its 0" in repr(path[:0])
    with pytest.raises(ValueError, match=r"path\[0.5\] needs a position"):
        path[0.5]


@pytest.mark.parametrize("columns", [["a"], ["b", "a"]])
def test_one_row_of_a_table_is_one_sample(columns):
    fit = ll.ols(TABLE[columns], Y)
    row = TABLE.assign(note="text").iloc[2]
    assert_array_equal(fit.predict(row), fit.predict(TABLE)[[2]])
    assert_array_equal(fit.residuals(row, pd.Series([7.0], [12])), fit.residuals(TABLE, Y)[[2]])
    with pytest.raises(ValueError, match="it is a Series") as refusal:
        fit.predict(row.drop("a"))
    assert "12" not in str(refusal.value)


def test_polars_columns_are_matched_by_name():
    frame, y = pl.DataFrame(TABLE.to_dict("list")), pl.Series("y", Y)
    fit = ll.ols(frame, y)
    assert fit.names == ("a", "b") and ll.ols(frame["a"], y).names == ("a",)
    assert_allclose(fit.predict(frame.select("b", "a")), Y)
    assert_allclose(ll.ols(TABLE, Y).residuals(frame.select("b", "a"), y), 0, atol=1e-12)
    assert_allclose(
        ll.zscore(frame).transform(frame.select("b", "a")), ll.zscore(TABLE).transform(TABLE)
    )
    with pytest.raises(ValueError, match="column 'b', has a missing value"):
        ll.ols(frame.with_columns(b=pl.Series([0, None, 0, 1])), y)
