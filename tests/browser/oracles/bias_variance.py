"""What the bias-variance figure should display, from one ridge solve for each degree."""

import numpy as np

from .seeded import normals

GRID = np.linspace(-1, 1, 101)
TRUTH = np.sin(np.pi * GRID)


def smoother(degree, n, lam):
    """The matrix that turns the n targets into predictions on the grid."""
    X, new = (np.vander(x, degree + 1, increasing=True) for x in (np.linspace(-1, 1, n), GRID))
    imaginary = np.sqrt(lam) * np.eye(degree + 1)[1:]
    return new @ np.linalg.pinv(np.vstack([X, imaginary]))[:, :n]


def sample(sigma, n, which):
    return np.sin(np.pi * np.linspace(-1, 1, n)) + sigma * normals(0, which, n)


def bias_variance(data, degree, n, lam, samples):
    stops = np.array(data["lams"][1:])
    S = smoother(degree, n, lam and stops[np.abs(np.log(stops / lam)).argmin()])
    noise = data["sigma"] ** 2
    bias = np.mean((S @ sample(0, n, 0) - TRUTH) ** 2)
    variance = noise * np.sum(S**2) / len(GRID)
    return {
        "noise": noise,
        "bias": bias,
        "variance": variance,
        "error": noise + bias + variance,
        "latest": noise + np.mean((S @ sample(data["sigma"], n, samples - 1) - TRUTH) ** 2),
    }
