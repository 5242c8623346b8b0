"""Chapter 7's projection, tried for real: a direct solve with 10,000 features. Needs 4 GB."""

import time
from timeit import repeat

import numpy as np
from threadpoolctl import threadpool_limits


def main() -> None:
    random = np.random.default_rng(0)
    X, y = random.standard_normal((15_000, 10_000)), random.standard_normal(15_000)
    with threadpool_limits(1):
        start = time.perf_counter()
        w = np.linalg.solve(X.T @ X, X.T @ y)
        direct = time.perf_counter() - start
        step = min(repeat(lambda: X.T @ (X @ w - y), number=1, repeat=5))
    np.testing.assert_allclose(X.T @ (X @ w - y), 0, atol=1e-6)
    print(
        f"15,000 × 10,000: one direct solve ({direct:.0f} s) costs {direct / step:.0f} descent "
        "steps"
    )
