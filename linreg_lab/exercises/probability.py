"""The code exercises of Part III."""

from collections.abc import Callable
from itertools import combinations

import numpy as np

from ..inputs import Array
from ..solvers.bayes import gaussian_log_likelihood
from ..solvers.lad import lad
from ..solvers.ridge import ridge
from .checker import Exercise
from .descent import SIGN


def _best_pair(x: Array, y: Array, loss: Callable[[Array], float]) -> Array:
    lines = [lad(x[[a, b]], y[[a, b]]) for a, b in combinations(range(len(x)), 2)]
    return min(lines, key=lambda line: loss(line.residuals(x, y))).weights


def _ridge(X: Array, y: Array, lam: float) -> Array:
    return ridge(X, y, lam, intercept=False).coef


EXERCISES = {
    "log_likelihood": Exercise(
        lambda X, y, w: (y - X @ w, 1.5),
        gaussian_log_likelihood,
        {
            f"{SIGN} This is the negative log-likelihood.": lambda *a: -gaussian_log_likelihood(*a),
            "The sum is missing: return one number for the whole sample.": (
                lambda r, sigma: [gaussian_log_likelihood(one, sigma) for one in r]
            ),
            "Each of the n points brings its own −ln(σ√2π).": (
                lambda r, sigma: -(r @ r) / (2 * sigma**2),
                lambda r, sigma: gaussian_log_likelihood(np.linalg.norm(r), sigma),
            ),
        },
    ),
    "lad_line": Exercise(
        lambda X, y, w: (X[:, 1], y),
        lambda x, y: lad(x, y).weights,
        {
            "Return the intercept first, then the slope.": lambda x, y: lad(x, y).weights[::-1],
            "This scores each line by squared residuals. Use absolute values.": (
                lambda x, y: _best_pair(x, y, lambda r: float(r @ r))
            ),
            "The residuals cancel. Take absolute values before adding, not after.": (
                lambda x, y: _best_pair(x, y, lambda r: abs(r.sum()))
            ),
        },
    ),
    "map_weights": Exercise(
        lambda X, y, w: (X[:, 1:], y, 1.5, 0.4),
        lambda X, y, sigma, tau: _ridge(X, y, sigma**2 / tau**2),
        {
            "λ is upside down. A narrow prior should mean a large penalty.": (
                lambda X, y, sigma, tau: _ridge(X, y, tau**2 / sigma**2)
            ),
            "λ is a ratio of variances, so square σ and τ.": (
                lambda X, y, sigma, tau: _ridge(X, y, sigma / tau)
            ),
        },
    ),
}
