"""Compute means and norms that stay accurate under large offsets and extreme scales."""

import math
from typing import Any, Literal

import numpy as np

from ..inputs.checks import Array

EPS = float(np.finfo(np.float64).eps)
MAX_LENGTH = 1e100  # Beyond this length or its inverse, squares may overflow or underflow.


def centre(
    values: Array,
    intercept: bool = True,
    row_weights: Array | None = None,
    order: Literal["F", "K"] = "F",
) -> tuple[Array, Array]:
    """Return a copy with each column's mean subtracted, and the means (zeros with no intercept).

    Fitting centred data is how the estimators avoid penalising the intercept. A column that is
    constant but for round-off comes back as exact zeros. LAPACK wants the order "F", and "K" is
    quicker to make.
    """
    if not intercept:
        return np.array(values, order=order), np.zeros(values.shape[1:])
    means = mean(values, row_weights)
    centred = np.subtract(values, means, order=order)
    leftover = mean(centred, row_weights)  # A large offset makes the first mean inexact.
    centred -= leftover
    round_off = 2 * EPS * np.abs(means)
    # A column can be constant only if its first row is at the mean, which is quick to test.
    if (np.abs(centred[0]) <= round_off).any():
        centred *= np.ptp(centred, axis=0) > round_off
    return centred, means + leftover


def mean(values: Array, row_weights: Array | None = None) -> Array:
    """Return the mean of each column, weighted if there are row weights."""
    if row_weights is None:
        return values.sum(axis=0) / len(values)
    return row_weights @ values / row_weights.sum()


def lengths(columns: Array) -> Array:
    """Return the Euclidean length of each column, even if its squares overflow or underflow."""
    found = np.sqrt(np.einsum("ij,ij->j", columns, columns))
    is_moderate = are_moderate(found)
    if not is_moderate.all() and len(columns):
        extreme = columns[:, ~is_moderate]
        scales = powers_of_two(extreme)
        found[~is_moderate] = scales * np.linalg.norm(extreme / scales, axis=0)
    return found


def length(vector: Array) -> float:
    """Return the Euclidean length of a vector, even if its squares overflow or underflow."""
    plain = math.sqrt(np.einsum("i,i", vector, vector))
    return plain if are_moderate(plain) else float(lengths(vector[:, None])[0])


def are_moderate(sizes: Any) -> Any:
    """Flag the lengths that are safe to square."""
    return (sizes > 1 / MAX_LENGTH) & (sizes < MAX_LENGTH)


def powers_of_two(values: Array) -> Array:
    """Return a power of two near each column's largest magnitude. Dividing by it is exact."""
    largest = np.maximum(values.max(axis=0), -values.min(axis=0))
    _, exponents = np.frexp(largest)
    return np.ldexp(0.5, exponents)
