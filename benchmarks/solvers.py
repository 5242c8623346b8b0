"""Our estimators against their peers: one thread, answers compared before any timing."""

import time
import tracemalloc
import warnings
from collections.abc import Callable
from functools import partial

import numpy as np
from sklearn.linear_model import LinearRegression, Ridge, lars_path
from statsmodels.regression.quantile_regression import QuantReg
from threadpoolctl import threadpool_limits

import linreg_lab as ll
from linreg_lab import datasets
from linreg_lab.inputs import Array

Task = Callable[[], object]
REPEATS = 5


def table(n: int, d: int, correlation: float = 0.0) -> tuple[Array, Array]:
    coef = np.random.default_rng(1).standard_normal(d) * (np.arange(d) < 100)
    return datasets.correlated(n, coef, correlation=correlation)


def best_times(*tasks: Task) -> Array:
    """The quickest of several runs of each task, taken in turns so that noise hits them alike."""
    seconds = np.empty((REPEATS, len(tasks)))
    for repeat in range(REPEATS):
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
    race("ols 100,000 × 100", lambda: ll.ols(X, y), lambda: LinearRegression().fit(X, y), 0.5)


def race_ridge() -> None:
    X, y = table(100_000, 100)
    lams, tiled = np.geomspace(1e-2, 1e6, 100), np.tile(y[:, None], 100)
    ours, peer = partial(ll.ridge_path, X, y, lams), partial(Ridge(alpha=lams).fit, X, tiled)
    np.testing.assert_allclose(ours().coefs, peer().coef_, atol=1e-9)
    race("ridge path 100,000 × 100", ours, peer, 0.75)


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
    race("lasso path 200 × 2,000", ours, peer, 1.5)


def race_lad() -> None:
    X, y = table(50_000, 10)
    A = ll.add_ones(X)
    ours, theirs = ll.lad(X, y).weights, QuantReg(y, A).fit(q=0.5).params
    np.testing.assert_allclose(ours, theirs, atol=1e-3)
    assert np.abs(y - A @ ours).sum() <= np.abs(y - A @ theirs).sum()
    race("lad 50,000 × 10", lambda: ll.lad(X, y), lambda: QuantReg(y, A).fit(q=0.5), 0.33)


def growth() -> None:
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


def peak_memory() -> None:
    X, y = table(1_000_000, 100)
    for route in ("well conditioned", "with a repeated column"):
        tracemalloc.start()
        start = time.perf_counter()
        ll.ols(X, y)
        seconds, peak = time.perf_counter() - start, tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(f"ols 1,000,000 × 100, {route}: peak {peak / X.nbytes:.2f} × X, {seconds:.1f} s")
        X[:, 1] = X[:, 0]


def main() -> None:
    warnings.simplefilter("error", ll.ConvergenceWarning)
    with threadpool_limits(1):
        for measure in (race_ols, race_ridge, race_lasso, race_lad, growth, peak_memory):
            measure()
