"""The sampling figure's draws, fitted by `ll.inference`."""

from functools import cache

import numpy as np

import linreg_lab as ll

from .seeded import normals


@cache
def fitted(sample, rows, sigma, spread, seed):
    """One sample's points, and its inference."""
    x = np.linspace(-spread, spread, rows)
    y = 2 + x + sigma * normals(seed, sample, rows)
    return np.column_stack([x, y]), ll.inference(x, y)


def intervals(samples, **draws):
    return np.array([fitted(k, **draws)[1].intervals()[1] for k in range(samples)])


def missing(intervals):
    return (intervals[:, 0] > 1) | (intervals[:, 1] < 1)


def sampling(data, samples, **draws):
    points, latest = fitted(samples - 1, **draws)
    X = ll.add_ones(points[:, 0])
    return {
        "slope": latest.weights[1],
        "error": latest.standard_errors[1],
        "deviation": draws["sigma"] * np.sqrt(np.linalg.inv(X.T @ X)[1, 1]),
        "misses": int(missing(intervals(samples, **draws)).sum()),
    }
