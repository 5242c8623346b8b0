"""Our estimators against their peers: one thread, answers compared before any timing."""

import time
import tracemalloc
import warnings
from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
from sklearn.linear_model import ElasticNet, Lasso, LinearRegression, Ridge, lars_path
from statsmodels.regression.quantile_regression import QuantReg
from threadpoolctl import threadpool_limits

import linreg_lab as ll
from linreg_lab import datasets
from linreg_lab.inputs.checks import Array

Task = Callable[[], object]
REPEATS = 5


def table(n: int, d: int, correlation: float = 0.0) -> tuple[Array, Array]:
    coef = np.random.default_rng(1).standard_normal(d) * (np.arange(d) < 100)
    return datasets.correlated(n, coef, correlation=correlation)


def best_times(*tasks: Task, repeats: int = REPEATS) -> Array:
    """The quickest of several runs of each task, taken in turns so that noise hits them alike."""
    seconds = np.empty((repeats, len(tasks)))
    for repeat in range(repeats):
        for k, task in enumerate(tasks):
            start = time.perf_counter()
            task()
            seconds[repeat, k] = time.perf_counter() - start
    return seconds.min(axis=0)


def race(name: str, ours: Task, peer: Task, target: float) -> None:
    our_time, peer_time = best_times(ours, peer)
    ratio = our_time / peer_time
    verdict = "met" if ratio <= target else "MISSED"
    print(
        f"{name}: {ratio:.2f} of the peer's time ({our_time:.3f} s against {peer_time:.3f} s); "
        f"target {target}, {verdict}"
    )


def race_ols() -> None:
    X, y = table(100_000, 100)
    np.testing.assert_allclose(ll.ols(X, y).coef, LinearRegression().fit(X, y).coef_, rtol=1e-9)
    race("ols 100,000 × 100", lambda: ll.ols(X, y), lambda: LinearRegression().fit(X, y), 0.2)


def race_ridge() -> None:
    X, y = table(100_000, 100)
    lams, tiled = np.geomspace(1e-2, 1e6, 100), np.tile(y[:, None], 100)
    ours, peer = partial(ll.ridge_path, X, y, lams), partial(Ridge(alpha=lams).fit, X, tiled)
    np.testing.assert_allclose(ours().coefs, peer().coef_, atol=1e-9)
    race("ridge path 100,000 × 100", ours, peer, 0.4)


def race_one_hot() -> None:
    numeric, y = table(100_000, 90)
    level = np.random.default_rng(2).integers(0, 10, len(y))
    X, y = np.column_stack([numeric, np.eye(10)[level]]), y + level
    for name, ours, peer, target in [
        ("ols", partial(ll.ols, X, y), partial(LinearRegression().fit, X, y), 0.4),
        ("ridge", partial(ll.ridge, X, y, 1), partial(Ridge(alpha=1).fit, X, y), 1.25),
    ]:
        np.testing.assert_allclose(ours().coef, peer().coef_, atol=1e-8)
        race(f"{name} 100,000 × (90 numeric + 10 one-hot)", ours, peer, target)


def race_lasso() -> None:
    X, y = table(200, 2000, correlation=0.5)
    X, y = X - X.mean(axis=0), y - y.mean()
    lams = ll.lambda_max(X, y) * np.geomspace(1, 1e-2, 100)
    alphas = lams / (2 * len(y))
    ours = partial(ll.lasso_path, X, y, lams)
    peer = partial(lars_path, X, y, method="lasso", alpha_min=alphas[-1], max_iter=10_000)
    knots, _, coefs = peer()
    between = np.column_stack([np.interp(alphas, knots[::-1], w[::-1]) for w in coefs])
    np.testing.assert_allclose(ours().coefs, between, atol=1e-7)
    race("lasso path 200 × 2,000", ours, peer, 1.2)


def race_lad() -> None:
    X, y = table(50_000, 10)
    A = ll.add_ones(X)
    ours, theirs = ll.lad(X, y).weights, QuantReg(y, A).fit(q=0.5).params
    np.testing.assert_allclose(ours, theirs, atol=1e-3)
    assert np.abs(y - A @ ours).sum() <= np.abs(y - A @ theirs).sum()
    race("lad 50,000 × 10", lambda: ll.lad(X, y), lambda: QuantReg(y, A).fit(q=0.5), 0.25)


def race_wide() -> None:
    X, y = table(200, 10_000)
    Z, centred = X - X.mean(axis=0), y - y.mean()
    ours, peer = partial(ll.ridge, X, y, 1), partial(Ridge(alpha=1).fit, X, y)
    np.testing.assert_allclose(ours().coef, peer().coef_, atol=1e-10)
    race("ridge 200 × 10,000", ours, peer, 1.25)
    print(f"  its peak allocation is {peak_allocation(ours) / X.nbytes:.2f} × X; target 2")
    by_numpy = partial(np.linalg.lstsq, Z, centred)
    np.testing.assert_allclose(ll.ols(X, y).coef, by_numpy()[0], atol=1e-10)
    race("ols 200 × 10,000", partial(ll.ols, X, y), by_numpy, 1)


def race_dense_lasso() -> None:
    random = np.random.default_rng(3)
    X = random.standard_normal((3000, 1000))
    for j in range(1, 1000):  # Coordinate descent is far quicker here than on equal correlations.
        X[:, j] = 0.5 * X[:, j - 1] + 0.75**0.5 * X[:, j]
    y = X @ random.standard_normal(1000) + random.standard_normal(3000)
    lam = ll.lambda_max(X, y) / 100
    for name, ours, model in [
        ("lasso", partial(ll.lasso, X, y, lam), Lasso(lam / 6000, tol=1e-10)),
        (
            "elastic net",
            partial(ll.elastic_net, X, y, lam, lam / 2),
            ElasticNet(lam / 3000, tol=1e-10),
        ),
    ]:
        np.testing.assert_allclose(ours().coef, model.fit(X, y).coef_, atol=1e-6)
        race(f"{name} 3,000 × 1,000", ours, partial(model.fit, X, y), 2)


def race_offset() -> None:
    X, y = table(200_000, 30)
    X[:, 0] = 51.5 + X[:, 0] / 1000
    X[:, 1] = 1.7e9 + X[:, 1] * 3600
    peer = partial(np.linalg.lstsq, X - X.mean(axis=0), y - y.mean())
    np.testing.assert_allclose(ll.ols(X, y).coef, peer()[0], rtol=1e-7)
    race("ols 200,000 × 30, with a latitude and a timestamp", partial(ll.ols, X, y), peer, 0.5)


def peak_allocation(task: Task) -> int:
    tracemalloc.start()
    task()
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return peak


def growth_in_rows() -> None:
    lams = np.geomspace(1, 1e4, 100)
    solvers: list[tuple[str, Callable[[Array, Array], object], int, int]] = [
        ("ols", ll.ols, 100_000, 100),
        ("ridge path", partial(ll.ridge_path, lams=lams), 100_000, 100),
        ("lasso path", partial(ll.lasso_path, lams=lams), 50_000, 20),
        ("lad", ll.lad, 50_000, 10),
    ]
    for name, solve, n, d in solvers:
        small, large = best_times(partial(solve, *table(n, d)), partial(solve, *table(10 * n, d)))
        print(f"{name}, {n:,} × {d}, at ten times the rows: {large / small:.1f} times as long")


def growth_in_columns() -> None:
    def lad(d: int) -> Task:
        return partial(ll.lad, *table(3000, d))

    def named_predict(d: int) -> Task:
        X, y = table(50, d)
        frame = pd.DataFrame(X).add_prefix("feature ")
        return partial(ll.ridge(frame, y, 1).predict, frame.iloc[:, ::-1])

    for name, task, n, d in [("lad", lad, 3000, 30), ("named predict", named_predict, 50, 500)]:
        small, large = best_times(task(d), task(10 * d))
        print(f"{name}, {n:,} × {d}, at ten times the columns: {large / small:.1f} times as long")


def peak_memory() -> None:
    X, y = table(1_000_000, 100)
    own = X[:, 1].copy()
    for route, share in [("well conditioned", 1), ("repeated column", 0), ("near copy", 1e-8)]:
        X[:, 1] = (1 - share) * X[:, 0] + share * own
        start = time.perf_counter()
        peak = peak_allocation(partial(ll.ols, X, y))
        seconds = time.perf_counter() - start
        print(f"ols 1,000,000 × 100, {route}: peak {peak / X.nbytes:.2f} × X, {seconds:.1f} s")


def main() -> None:
    warnings.simplefilter("error", ll.ConvergenceWarning)
    with threadpool_limits(1):
        races = (race_ols, race_ridge, race_one_hot, race_lasso, race_lad)
        for measure in (
            *races,
            race_wide,
            race_dense_lasso,
            race_offset,
            growth_in_rows,
            growth_in_columns,
            peak_memory,
        ):
            measure()
