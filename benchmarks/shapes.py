"""Each public computation against its quickest usual peer, on tables of many shapes."""

import warnings
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd
import statsmodels.api as sm
from sklearn import linear_model, model_selection, pipeline, preprocessing
from statsmodels.stats.outliers_influence import variance_inflation_factor
from threadpoolctl import threadpool_limits

import linreg_lab as ll
from linreg_lab import datasets
from linreg_lab.inputs.checks import Array

from .solvers import Task, best_times


def tables() -> Iterator[tuple[str, Any, Array]]:
    """Small, tall, square and wide tables, and then the awkward kinds that real data bring."""
    random = np.random.default_rng(7)

    def table(n: int, d: int) -> tuple[Array, Array]:
        return datasets.correlated(n, random.standard_normal(d), correlation=0.2, seed=7)

    yield "47 × 2", *table(47, 2)
    yield "500 × 13", *table(500, 13)
    yield "40,000 × 25", *table(40_000, 25)
    yield "700 × 450", *table(700, 450)
    yield "90 × 3,000", *table(90, 3000)
    X, y = table(20_000, 15)
    yield "DataFrame", pd.DataFrame(X).add_prefix("x"), y
    yield "float32", X.astype(np.float32), y
    yield "mixed units", X * np.geomspace(1e-3, 1e4, 15) + 2000, y
    yield "near copy", np.c_[X, X[:, 0] + 1e-5 * random.standard_normal(len(y))], y
    yield "powers to 9", ll.polynomial_features(random.random(len(y)), 9), y
    X, y = table(90, 3000)
    yield "wide, one huge column", X * np.r_[1e5, np.ones(2999)], y
    yield "wide, a repeated row", X[np.r_[:90, 0]], y[np.r_[:90, 0]]


def races(X: Any, y: Array) -> Iterator[tuple[str, Task, Task]]:
    """Yield each function that suits the table, with our call and the peer's."""
    n, d = X.shape
    A, lam = ll.add_ones(X), ll.lambda_max(X, y) / 30
    exact = {"tol": 1e-8, "max_iter": 3000}

    def fitting(model: Any) -> Callable[[], object]:
        return lambda: model.fit(X, y)

    yield "ols", lambda: ll.ols(X, y), lambda: np.linalg.lstsq(A, y)
    yield "ridge", lambda: ll.ridge(X, y, 1), fitting(linear_model.Ridge(1))
    yield "lasso", lambda: ll.lasso(X, y, lam), fitting(linear_model.Lasso(lam / 2 / n, **exact))
    net = linear_model.ElasticNet(lam / n, l1_ratio=0.5, **exact)
    yield "elastic_net", lambda: ll.elastic_net(X, y, lam, lam / 2), fitting(net)
    yield (
        "cross_validate",
        lambda: ll.cross_validate(X, y, "lasso", progress=False),
        fitting(
            pipeline.make_pipeline(
                preprocessing.StandardScaler(), linear_model.LassoCV(alphas=60, eps=1e-4)
            )
        ),
    )
    yield "zscore", lambda: ll.zscore(X).transform(X), lambda: preprocessing.scale(X)
    yield (
        "train_test_split",
        lambda: ll.train_test_split(X, y),
        lambda: model_selection.train_test_split(X, y),
    )
    if d >= n:
        return
    yield "inference", lambda: repr(ll.inference(X, y)), lambda: str(sm.OLS(y, A).fit().summary())
    yield (
        "influence",
        lambda: ll.influence(X, y),
        lambda: sm.OLS(y, A).fit().get_influence().cooks_distance,
    )
    if d > 30:
        return
    yield "lad", lambda: ll.lad(X, y), lambda: sm.QuantReg(y, A).fit()
    yield "vif", lambda: ll.vif(X), lambda: [variance_inflation_factor(A, j + 1) for j in range(d)]
    powers = preprocessing.PolynomialFeatures(2, include_bias=False)
    yield (
        "polynomial_features",
        lambda: ll.polynomial_features(X, 2),
        lambda: powers.fit_transform(X),
    )


def main() -> None:
    found: dict[str, list[tuple[float, str, float]]] = {}
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        for shape, X, y in tables():
            for name, ours, peer in races(X, y):
                our_time, peer_time = best_times(ours, peer, repeats=2)
                found.setdefault(name, []).append((our_time / peer_time, shape, our_time))
    for name, results in found.items():
        ratios = [ratio for ratio, _, _ in results]
        worst = "; ".join(
            f"{ratio:.2f} on {shape} ({1000 * seconds:.1f} ms)"
            for ratio, shape, seconds in sorted(results, reverse=True)[:3]
        )
        print(f"{name}: best {min(ratios):.2f}, median {np.median(ratios):.2f}, worst {worst}")
