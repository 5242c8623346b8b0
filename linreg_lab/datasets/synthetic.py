"""Synthetic data with a known true model. The same seed always gives the same numbers."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..inputs.checks import Array, check_count, check_number, check_vector
from ..inputs.named import make_column, make_table


def people(n: int = 200, *, seed: int = 0) -> tuple[Any, Any]:
    """Generate people whose features have very different ranges, and a score for each.

    Parameters
    ----------
    n : int, default 200
        The number of rows.
    seed : int, default 0
        The seed of the random numbers.

    Returns
    -------
    X : DataFrame
        Uniform heights (150–200), weights (80–200) and ages (0–150).
    y : Series
        20 + 0.3 height + 0.2 weight − 0.1 age, plus noise with standard deviation 2.

    Examples
    --------
    >>> ll.ols(*datasets.people()).coef.round(1)
    array([ 0.3,  0.2, -0.1])
    """
    random = np.random.default_rng(seed)
    values = random.uniform([150, 80, 0], [200, 200, 150], size=(check_count(n, "n"), 3))
    height, weight, age = values.T
    score = 20 + values @ [0.3, 0.2, -0.1] + random.normal(0, 2, n)
    X = make_table({"height": height, "weight": weight, "age": age})
    return X, make_column(score, "score")


def wave_truth(x: ArrayLike) -> Array:
    """Evaluate the curve that `wave` samples.

    Parameters
    ----------
    x : array-like of shape (n,)
        Where to evaluate the curve.

    Returns
    -------
    ndarray of shape (n,)
        sin(πx).

    Examples
    --------
    >>> datasets.wave_truth([0, 0.5]).round(6)
    array([0., 1.])
    """
    return np.sin(np.pi * check_vector(x, "x"))


def wave(n: int = 12, *, noise: float = 0.25, seed: int = 0) -> tuple[Array, Array]:
    """Generate noisy points on the curve sin(πx).

    Parameters
    ----------
    n : int, default 12
        The number of rows.
    noise : float, default 0.25
        The standard deviation of the Gaussian noise.
    seed : int, default 0
        The seed of the random numbers.

    Returns
    -------
    x : ndarray of shape (n,)
        One random point in each of n equal parts of the range −1 to 1.
    y : ndarray of shape (n,)
        sin(πx), plus the noise.

    Examples
    --------
    >>> x, y = datasets.wave(5, noise=0)
    >>> np.allclose(y, np.sin(np.pi * x))
    True
    """
    random = np.random.default_rng(seed)
    x = -1 + 2 * (np.arange(check_count(n, "n")) + random.uniform(size=n)) / n
    return x, wave_truth(x) + random.normal(0, check_number(noise, "noise", zero=True), n)


def correlated(
    n: int, coef: ArrayLike, *, correlation: float = 0.0, noise: float = 1.0, seed: int = 0
) -> tuple[Array, Array]:
    """Generate a linear model whose features are equally correlated with each other.

    Parameters
    ----------
    n : int
        The number of rows.
    coef : array-like of shape (d,)
        The true slopes.
    correlation : float, default 0.0
        The correlation between any two features, from 0 to 1.
    noise : float, default 1.0
        The standard deviation of the Gaussian noise.
    seed : int, default 0
        The seed of the random numbers.

    Returns
    -------
    X : ndarray of shape (n, d)
        Standard normal features.
    y : ndarray of shape (n,)
        X @ coef, plus the noise.

    Examples
    --------
    >>> X, y = datasets.correlated(20, coef=[2, -1], correlation=0.5, noise=0)
    >>> ll.ols(X, y).coef.round(6)
    array([ 2., -1.])
    """
    coef = check_vector(coef, "coef")
    if check_number(correlation, "correlation", zero=True) > 1:
        raise ValueError(f"correlation is {correlation!r}. Pass a number from 0 to 1.")
    random = np.random.default_rng(seed)
    own = random.standard_normal((check_count(n, "n"), len(coef)))
    X = np.sqrt(1 - correlation) * own + np.sqrt(correlation) * random.standard_normal((n, 1))
    return X, X @ coef + random.normal(0, check_number(noise, "noise", zero=True), n)
