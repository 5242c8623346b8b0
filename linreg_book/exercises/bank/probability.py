"""The code exercises of Part III."""

from collections.abc import Callable
from itertools import combinations

import numpy as np

from linreg_lab.inputs.checks import Array
from linreg_lab.textbook import add_ones, gaussian_log_density, lad, map_weights, ridge

from ..code.checker import Exercise
from .descent import SIGN


def _best_pair(x: Array, y: Array, loss: Callable[[Array], float]) -> Array:
    X = add_ones(x)
    lines = [np.linalg.solve(X[[a, b]], y[[a, b]]) for a, b in combinations(range(len(x)), 2)]
    return min(lines, key=lambda w: loss(y - X @ w))


EXERCISES = {
    "log_likelihood": Exercise(
        lambda p: {"r": p.y - p.X @ p.w, "sigma": p.pick(2.0, 0.5, 1.5, 3.0, 0.8)},
        gaussian_log_density,
        {
            f"{SIGN} This is the negative log-likelihood.": lambda *a: -gaussian_log_density(*a),
            "The sum is missing: return one number for the whole sample.": (
                lambda r, sigma: [gaussian_log_density(one, sigma) for one in r]
            ),
            "The square is missing. The Gaussian's exponent is −r²/2σ².": (
                lambda r, sigma: gaussian_log_density(0 * r, sigma) - r.sum() / (2 * sigma**2)
            ),
            "This is the likelihood itself. Return its logarithm.": (
                lambda r, sigma: np.exp(gaussian_log_density(r, sigma))
            ),
            "Each of the n points brings its own −ln(σ√2π).": (
                lambda r, sigma: -(r @ r) / (2 * sigma**2),
                lambda r, sigma: gaussian_log_density(np.sqrt(r @ r), sigma),
            ),
        },
    ),
    "lad_line": Exercise(
        lambda p: {"x": p.features[:, 0], "y": p.y},
        lambda x, y: lad(add_ones(x), y),
        {
            "Return the intercept first, then the slope.": lambda x, y: lad(add_ones(x), y)[::-1],
            "This is the line through the last two points. Is the comparison outside its loop? "
            "Every pair's line must be compared with the best so far.": (
                lambda x, y: np.linalg.solve(add_ones(x[-2:]), y[-2:])
            ),
            "This scores each line by squared residuals. Use absolute values.": (
                lambda x, y: _best_pair(x, y, lambda r: float(r @ r))
            ),
            "The residuals cancel. Take absolute values before adding, not after.": (
                lambda x, y: _best_pair(x, y, lambda r: abs(r.sum()))
            ),
        },
    ),
    "map_weights": Exercise(
        lambda p: {
            "X": p.features,
            "y": p.y,
            "sigma": p.pick(2.0, 3.0, 1.5, 0.7, 4.0),
            "tau": p.pick(0.5, 2.0, 0.4, 1.2, 0.9),
        },
        map_weights,
        {
            "λ is upside down. A narrow prior should mean a large penalty.": (
                lambda X, y, sigma, tau: ridge(X, y, tau**2 / sigma**2)
            ),
            "λ is a ratio of variances, so square σ and τ.": (
                lambda X, y, sigma, tau: ridge(X, y, sigma / tau)
            ),
        },
    ),
}
