from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linreg_lab import datasets
from linreg_lab.inputs.checks import Array, check_count
from linreg_lab.numerics.problem import Problem
from linreg_lab.solvers.features import polynomial_features
from linreg_lab.solvers.lasso import lambda_max
from linreg_lab.solvers.registry import penalised
from linreg_lab.solvers.scaling import zscore
from linreg_lab.solvers.selection import scaled_path, validate

from .. import settings
from ..base import LiveFigure
from ..data import ONE_FEATURE, rounded, sample
from .estimators import Penalties, caption

MAX_DEGREE = 15
# A polynomial overfits only at a very small λ, so these go lower than the registry's grids.
GRIDS: dict[str, Callable[[Array, Array], Array]] = {
    "ridge": lambda Z, y: np.logspace(-6, 3, 46),
    "lasso": lambda Z, y: 1.2 * lambda_max(Z, y) * np.logspace(-6, 0, 46),
}


class Validation(LiveFigure, Penalties):
    """A slider for the penalty on a polynomial, over the fitted curve, its weights, and its
    errors on training and validation rows.

    Parameters
    ----------
    x, y : array_like, optional
        One feature, which is z-scored, and the target. At most 500 rows are used.
    degree : int, default 12
        The degree of the polynomial, at most 15.
    method : {"ridge", "lasso"}, default "ridge"
        The method shown.
    ridge_lam, lasso_lam : float, optional
        The penalty λ of each method. The nearest of 46 values is used.

    Examples
    --------
    >>> figure = Validation(degree=3, method="lasso", lasso_lam=0.1)
    """

    name = "validation"
    takes = ONE_FEATURE
    method = settings.option(*penalised(), default="ridge")

    def __init__(
        self, x: ArrayLike | None = None, y: ArrayLike | None = None, degree: int = 12, **state: Any
    ) -> None:
        if check_count(degree, "degree") > MAX_DEGREE:
            raise ValueError(f"degree is {degree}. This figure draws at most {MAX_DEGREE} weights.")
        shown = sample(x, y, lambda: datasets.wave(25, noise=0.3, seed=6), 500)
        shown.require_full_rank()
        x_scaler = zscore(shown.X)
        powers = polynomial_features(x_scaler.transform(shown.X), degree)
        runs = {name: _penalty_path(powers, shown.y, name) for name in penalised()}
        data = {
            "runs": runs,
            "degree": degree,
            "shift": x_scaler.shift[0],
            "scale": x_scaler.scale[0],
        }
        start = {f"{name}_lam": run["lams"][3] for name, run in runs.items()}
        super().__init__(shown.data | data, start | state)


def _penalty_path(powers: Array, y: Array, method: str) -> dict[str, Any]:
    """Fit and cross-validate one method at each λ on its grid."""
    scaler, grid = zscore(powers), GRIDS.get(method, penalised()[method].grid)
    lams = rounded(np.sort(grid(scaler.transform(powers), y)))
    problem = Problem(powers, y)
    path, scores = scaled_path(problem, method, np.array(lams)), validate(problem, method, lams)
    return {
        "caption": caption(method),
        "lams": lams,
        "weights": rounded(path.coefs * scaler.scale, 4),  # on z-scores
        "curves": np.column_stack([path.intercepts, path.coefs]),
        "training": np.mean((y[:, None] - path.predict(powers)) ** 2, axis=0),
        "validation": scores.mean,
        "spread": scores.standard_error,
        "best": scores.best_lam,
        "simplest": scores.one_se_lam,
    }
