"""The estimators that `compare`, `cross_validate` and their figures offer.

To offer another, add a row to `ESTIMATORS`. Nothing else lists them.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..inputs.checks import Array
from ..numerics.problem import Problem
from ..results.fit import Fit, PenaltyPath
from .lad import solve_lad
from .lasso import lambda_max, solve_lasso
from .least_squares import solve_least_squares
from .ridge import solve_ridge


@dataclass(frozen=True)
class Unpenalised:
    """An estimator with nothing to tune."""

    label: str
    fit: Callable[[Problem], Fit]


@dataclass(frozen=True)
class Penalised:
    """An estimator with one penalty λ."""

    label: str
    path: Callable[[Problem, Array], PenaltyPath]
    # Given z-scored features and y, this returns the default λs, largest first.
    grid: Callable[[Array, Array], Array]


ESTIMATORS: dict[str, Unpenalised | Penalised] = {
    "ols": Unpenalised("least squares", solve_least_squares),
    "lad": Unpenalised("LAD", solve_lad),
    # On z-scores, XᵀX has n on its diagonal.
    "ridge": Penalised("ridge", solve_ridge, lambda Z, y: len(y) * np.geomspace(1e3, 1e-6, 60)),
    "lasso": Penalised(
        "lasso", solve_lasso, lambda Z, y: lambda_max(Z, y) * np.geomspace(1, 1e-4, 60)
    ),
}


def penalised() -> dict[str, Penalised]:
    """Return the estimators whose λ cross-validation can choose."""
    return {name: one for name, one in ESTIMATORS.items() if isinstance(one, Penalised)}
