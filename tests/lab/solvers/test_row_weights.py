"""Whole weights equal repeated rows on every route, and other weights match scikit-learn."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn import linear_model

import linreg_lab as ll
from linreg_lab import datasets

ESTIMATORS = {
    "ols": ll.ols,
    "ridge": lambda X, y, **options: ll.ridge(X, y, 3, **options),
    "lasso": lambda X, y, **options: ll.lasso(X, y, 3, **options),
    "elastic_net": lambda X, y, **options: ll.elastic_net(X, y, 3, 2, **options),
    "lad": ll.lad,
}


def table(kind):
    n, d = {"small": (20, 3), "wide": (15, 60)}.get(kind, (1500, 6))
    X, y = datasets.correlated(n, np.linspace(-2, 2, d), correlation=0.4, seed=3)
    if kind == "offset":
        X[:, 0] += 1e4
    if kind == "dependent":
        X[:, 2] = X[:, 0] - X[:, 1]
    return X, y + 5


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("kind", ["small", "tall", "wide", "offset", "dependent"])
@pytest.mark.parametrize("name", ESTIMATORS)
def test_whole_weights_equal_repeated_rows(name, kind, intercept):
    X, y = table(kind)
    counts = np.random.default_rng(0).integers(0, 4, len(y))
    fit = ESTIMATORS[name]
    weighted = fit(X, y, intercept=intercept, sample_weight=counts)
    repeated = fit(X.repeat(counts, axis=0), y.repeat(counts), intercept=intercept)
    assert (weighted.rank, weighted.dependent) == (repeated.rank, repeated.dependent)
    if name == "lad" or (name, kind) == ("lasso", "dependent"):  # Several fits may tie.
        losses = [counts @ np.abs(one.residuals(X, y)) for one in (weighted, repeated)]
        assert_allclose(*losses, rtol=1e-9, atol=1e-9)
    else:
        assert_allclose(weighted.weights, repeated.weights, rtol=1e-8, atol=1e-10)


@pytest.mark.parametrize("kind", ["small", "tall"])
def test_any_weights_match_scikit_learn(kind):
    X, y = table(kind)
    w = np.random.default_rng(1).lognormal(size=len(y))
    exact = {"tol": 1e-13, "max_iter": 100_000}
    peers = {
        "ols": linear_model.LinearRegression(),
        "ridge": linear_model.Ridge(3),
        "lasso": linear_model.Lasso(3 / (2 * w.sum()), **exact),
        "elastic_net": linear_model.ElasticNet(7 / (2 * w.sum()), l1_ratio=3 / 7, **exact),
        "lad": linear_model.QuantileRegressor(alpha=0),
    }
    for name, peer in peers.items():
        peer.fit(X, y, sample_weight=w)
        found = ESTIMATORS[name](X, y, sample_weight=w).weights
        assert_allclose(found, [peer.intercept_, *peer.coef_], atol=1e-7, err_msg=name)


def test_the_textbook_methods_and_the_paths_take_weights_too():
    X, y = table("small")
    w = {"sample_weight": np.random.default_rng(1).lognormal(size=len(y))}
    pairs = [
        (ll.ols(X, y, method="qr", **w), ll.ols(X, y, **w)),
        (ll.lad(X, y, method="linprog", **w), ll.lad(X, y, **w)),
        (ll.ridge(X, y, 2, method="formula", **w), ll.ridge(X, y, 2, **w)),
        (ll.ridge_path(X, y, [5, 2], **w)[1], ll.ridge(X, y, 2, **w)),
        (ll.lasso_path(X, y, [5, 0], **w)[1], ll.ols(X, y, **w)),
    ]
    for one, other in pairs:
        assert_allclose(one.weights, other.weights, atol=1e-7)


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ([1, -1, 1], "is -1 in row 1"),
        ([0, 0, 0], "0 in every row"),
        ([1, 1], "has 2 values. Pass 3"),
        ([1, np.nan, 1], "sample_weight has a missing value"),
    ],
)
def test_bad_weights_are_named(weights, message):
    for fit in [*ESTIMATORS.values(), ll.inference]:
        with pytest.raises(ValueError, match=message):
            fit([0, 1, 2], [1, 3, 2], sample_weight=weights)
