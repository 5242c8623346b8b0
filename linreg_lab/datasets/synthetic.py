"""Synthetic data with a known true model. The same seed always gives the same numbers."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..inputs.checks import Array, check_count, check_number, check_vector
from ..inputs.named import make_column, make_table


def people(n: int = 200, *, seed: int = 0) -> tuple[Any, Any]:
    """Invented heights (150–200), weights (80–200) and ages (0–150), and a score from them."""
    random = np.random.default_rng(seed)
    values = random.uniform([150, 80, 0], [200, 200, 150], size=(check_count(n, "n"), 3))
    height, weight, age = values.T
    score = 20 + values @ [0.3, 0.2, -0.1] + random.normal(0, 2, n)
    X = make_table({"height": height, "weight": weight, "age": age})
    return X, make_column(score, "score")


def wave_truth(x: ArrayLike) -> Array:
    """sin(πx), the curve that `wave` samples."""
    return np.sin(np.pi * check_vector(x, "x"))


def wave(n: int = 12, *, noise: float = 0.25, seed: int = 0) -> tuple[Array, Array]:
    """n points of sin(πx) with Gaussian noise, one in each of n equal parts of −1 to 1."""
    random = np.random.default_rng(seed)
    x = -1 + 2 * (np.arange(check_count(n, "n")) + random.uniform(size=n)) / n
    return x, wave_truth(x) + random.normal(0, check_number(noise, "noise", zero=True), n)


def correlated(
    n: int, coef: ArrayLike, *, correlation: float = 0.0, noise: float = 1.0, seed: int = 0
) -> tuple[Array, Array]:
    """y = X @ coef + Gaussian noise, where any two standard normal features share `correlation`."""
    coef = check_vector(coef, "coef")
    if check_number(correlation, "correlation", zero=True) > 1:
        raise ValueError(f"correlation is {correlation!r}. Pass a number from 0 to 1.")
    random = np.random.default_rng(seed)
    own = random.standard_normal((check_count(n, "n"), len(coef)))
    X = np.sqrt(1 - correlation) * own + np.sqrt(correlation) * random.standard_normal((n, 1))
    return X, X @ coef + random.normal(0, check_number(noise, "noise", zero=True), n)
