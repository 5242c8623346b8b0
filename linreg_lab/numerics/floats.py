"""Compute means and norms that stay accurate under large offsets and extreme scales."""

import numpy as np

from ..inputs.checks import Array

EPS = float(np.finfo(np.float64).eps)


def centre(values: Array, intercept: bool = True) -> tuple[Array, Array]:
    """Return a copy with each column's mean subtracted, and the means (zeros with no intercept).

    Fitting centred data is how the estimators avoid penalising the intercept. A column that is
    constant but for round-off comes back as exact zeros.
    """
    if not intercept:
        return np.array(values, order="F"), np.zeros(values.shape[1:])
    means = values.mean(axis=0)
    centred = np.subtract(values, means, order="F")
    leftover = centred.mean(axis=0)  # A large offset makes the first mean inexact.
    centred -= leftover
    varies = np.ptp(centred, axis=0) > 2 * EPS * np.abs(means)
    centred *= varies
    return centred, means + leftover


def lengths(columns: Array) -> Array:
    """Return the Euclidean length of each column, even if its squares overflow or underflow."""
    scales = powers_of_two(columns)
    scaled = [
        np.linalg.norm(column / scale) for column, scale in zip(columns.T, scales, strict=True)
    ]
    return scales * np.array(scaled)


def length(vector: Array) -> float:
    """Return the Euclidean length of a vector, even if its squares overflow or underflow."""
    return float(lengths(vector[:, None])[0])


def powers_of_two(values: Array) -> Array:
    """Return a power of two near each column's largest magnitude. Dividing by it is exact."""
    largest = np.maximum(values.max(axis=0), -values.min(axis=0))
    _, exponents = np.frexp(largest)
    return np.ldexp(0.5, exponents)
