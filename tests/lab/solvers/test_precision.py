"""The rank is judged at the precision of the data as given."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import linreg_lab as ll


def shares(n=200, d=3, dtype=np.float32, seed=0):
    """Shares that sum to 1, and a target that is 2 when they are equal."""
    random = np.random.default_rng(seed)
    amounts = random.uniform(0.1, 1, (n, d)).astype(dtype)
    X = amounts / amounts.sum(axis=1, keepdims=True)
    return X, X.astype(float) @ np.linspace(1, 3, d) + random.normal(size=n) / 20


def through_z_scores(X, y):
    scaler = ll.zscore(X)
    return scaler.unscale(ll.ols(scaler.transform(X), y))


FITS = {
    "ols": ll.ols,
    "lad": ll.lad,
    "ridge": lambda X, y: ll.ridge(X, y, 1e-14),
    "lasso": lambda X, y: ll.lasso(X, y, 1e-12),
    "elastic_net": lambda X, y: ll.elastic_net(X, y, 1e-12, 1e-14),
    "posterior": lambda X, y: ll.gaussian_posterior(X, y, 1, 1e7).fit,
    "cross_validate": lambda X, y: ll.cross_validate(X, y, "ols").fit,
    "z-scores": through_z_scores,
    "compare": lambda X, y: ll.compare(pd.DataFrame(X).assign(y=y), "y").fits["ols"],
}


@pytest.mark.parametrize("name", FITS)
@pytest.mark.parametrize(("n", "d"), [(30, 3), (3000, 3), (300, 12)])
def test_float32_shares_give_modest_weights(name, n, d):
    for seed in range(3):
        fit = FITS[name](*shares(n, d, seed=seed))
        assert np.abs(fit.coef).max() < 5
        assert fit.predict([[0.99 / d] * d]) == pytest.approx(2, abs=0.1)


@pytest.mark.parametrize(
    "convert",
    [
        list,
        lambda X: dict(zip("abc", X.T, strict=True)),
        lambda X: pd.DataFrame(X).astype("Float32"),
        lambda X: pd.DataFrame(X).astype({0: float}),
        lambda X: X.astype(np.float16),
    ],
)
def test_the_precision_is_found_in_every_container(convert):
    X, y = shares()
    fit = ll.ols(convert(X), y)
    assert fit.rank == 3 and len(fit.dependent) == 3


def test_the_statistics_see_the_dependence_too():
    X, y = shares()
    with pytest.raises(ValueError, match="dependent"):
        ll.inference(X, y)
    assert ll.influence(X, y).rank == 3
    assert np.isinf(ll.vif(X)).all() and ll.condition_number(X) == np.inf
    assert ll.ols(ll.add_ones(X), y, intercept=False).rank == 3


@pytest.mark.parametrize("intercept", [True, False])
def test_independent_float32_columns_are_fitted_as_they_are(intercept):
    random = np.random.default_rng(0)
    a, b, c = random.normal(size=(3, 100))
    whole = 16_000_000 + random.integers(0, 3, 100)  # float32 holds these exactly.
    X = np.column_stack([a, a + 1e-4 * b, 51.5 + 1e-3 * c, whole]).astype(np.float32)
    kept, y = X.copy(), a + b + c + whole % 3
    fit = ll.ols(X, y, intercept)
    assert not fit.dependent and (kept == X).all()
    assert_allclose(fit.weights, ll.ols(X.astype(float), y, intercept).weights, rtol=1e-12)
