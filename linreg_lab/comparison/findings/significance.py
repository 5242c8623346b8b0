"""The rank test that several findings share, and the level at which every test is made."""

import numpy as np

from ...inputs.checks import Array
from ...numerics.routines import beta_cdf

LEVEL = 0.01  # how often each test may raise an alarm on a clean table


def ranks(values: Array) -> Array:
    """1 for the smallest value, and so on. Equal values share the mean of their ranks."""
    _, group, counts = np.unique(values, return_inverse=True, return_counts=True)
    highest = np.cumsum(counts)
    return (highest - (counts - 1) / 2)[group]


def rank_correlation(a: Array, b: Array) -> float:
    """Spearman's ρ."""
    return float(np.corrcoef(ranks(a), ranks(b))[0, 1])


def chance_of_correlation(r: float, n: int) -> float:
    """How often n unrelated pairs have a correlation this far from 0."""
    return float(beta_cdf((n - 2) / 2, 1 / 2, max(1 - r**2, 0)))
