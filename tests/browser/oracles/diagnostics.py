"""The samples of the diagnostics figure, fitted all at once with the matrix formulas."""

from functools import cache

import numpy as np
from scipy import stats

from .seeded import normals


@cache
def draws(samples, rows):
    return np.hsplit(np.array([normals(16, k, 3 * rows) for k in range(samples)]), 3)


def inputs(data, broken, amount):
    """One row of x for each sample."""
    hidden, _, own = draws(data["samples"], len(data["x"]))
    if broken == "omitted":
        return 0.8 * amount * hidden + np.sqrt(1 - (0.8 * amount) ** 2) * own
    return np.tile(data["x"], (data["samples"], 1))


def targets(data, broken, amount):
    """One row of y for each sample."""
    x = np.array(data["x"])
    z, other, _ = draws(data["samples"], len(x))
    if broken == "curve":
        return x + 1.5 * amount * (x**2 - x.var()) + z
    if broken == "uneven":
        return x + z * np.exp(amount * x) / np.sqrt(np.exp(2 * amount * x).mean())
    if broken == "correlated":
        apart = np.abs(np.subtract.outer(range(len(x)), range(len(x))))
        return x + z @ np.linalg.cholesky((0.9 * amount) ** apart).T
    if broken == "heavy":
        return x + z * np.exp(amount * other) / np.exp(amount**2)
    if broken == "omitted":
        return inputs(data, broken, amount) + 0.6 * z + 0.8 * other
    return x + z


def slopes_and_reaches(x, Y):
    """Each sample's slope, and half the width of its usual and its robust interval."""
    X = np.stack([np.ones_like(x), x], axis=2)
    A, freedom = np.linalg.pinv(X), x.shape[1] - 2
    P, slope_rows = X @ A, A[:, 1]
    R = Y - np.einsum("kij,kj->ki", P, Y)
    usual = (R**2).sum(axis=1) / freedom * np.linalg.inv(X.mT @ X)[:, 1, 1]
    robust = ((R / (1 - np.einsum("kii->ki", P)) * slope_rows) ** 2).sum(axis=1)
    return (slope_rows * Y).sum(axis=1), stats.t.ppf(0.975, freedom) * np.sqrt([usual, robust])


def diagnostics(data, broken, amount, sample):
    slopes, reaches = slopes_and_reaches(
        inputs(data, broken, amount), targets(data, broken, amount)
    )
    usual, robust = 100 * (np.abs(slopes - 1) <= reaches).sum(axis=1) / len(slopes)
    return {"slope": slopes[sample], "average": slopes.mean(), "usual": usual, "robust": robust}
