"""The significance level of every finding, and Spearman's rank test, which several use."""

import numpy as np

from ...inputs.checks import Array
from ...numerics.routines import beta_cdf

ALPHA = 0.01  # Each test raises a false alarm on at most this fraction of clean tables.


def ranks(values: Array) -> Array:
    """Rank the values from 1. Ties share the mean of their ranks."""
    _, group, counts = np.unique(values, return_inverse=True, return_counts=True)
    highest = np.cumsum(counts)
    return (highest - (counts - 1) / 2)[group]


def rank_correlation(a: Array, b: Array) -> float:
    """Return Spearman's ρ."""
    return float(np.corrcoef(ranks(a), ranks(b))[0, 1])


def correlation_p_value(r: float, n: int) -> float:
    """Return the two-sided p-value of a correlation r between n pairs."""
    return float(beta_cdf((n - 2) / 2, 1 / 2, max(1 - r**2, 0)))
