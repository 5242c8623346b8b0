"""Ridge regression: minimise RSS + λ‖w‖₂², leaving the intercept free."""

import numpy as np
from numpy.typing import ArrayLike

from .. import textbook
from ..inputs.checks import (
    Array,
    check_choice,
    check_data,
    check_flag,
    check_matrix,
    check_number,
    check_penalties,
)
from ..numerics.floats import centre, lengths
from ..numerics.reduction import reduce_problem
from ..results.fit import Fit, PenaltyPath
from ..results.round_off import RoundOff


def ridge(
    X: ArrayLike, y: ArrayLike, lam: float, *, intercept: bool = True, method: str = "auto"
) -> Fit:
    """Minimise RSS + λ‖w‖₂². X is not scaled for you; scikit-learn's ``alpha`` is this λ.

    ``method="formula"`` solves the textbook equation instead, which loses digits when λ is
    small and the columns are nearly dependent.
    """
    intercept = check_flag(intercept, "intercept")
    check_choice(method, "method", ["auto", "formula"])
    lam = check_number(lam, "lam", zero=method == "auto")
    if method == "auto":
        return ridge_path(X, y, [lam], intercept=intercept)[0]
    X, y, names = check_data(X, y)
    (Z, means), (centred, mean) = centre(X, intercept), centre(y, intercept)
    w = textbook.ridge(Z, centred, lam)
    round_off = RoundOff.of(y, lengths(Z), means, lam)
    return Fit(
        float(mean - means @ w), w, names, f"Ridge (formula), λ = {lam:.6g}", round_off=round_off
    )


def ridge_path(
    X: ArrayLike, y: ArrayLike, lams: ArrayLike, *, intercept: bool = True
) -> PenaltyPath:
    """Ridge at every λ in `lams`. X is decomposed only once."""
    intercept = check_flag(intercept, "intercept")
    X, y, names = check_data(X, y)
    lams = check_penalties(lams)
    reduction = reduce_problem(X, y, intercept)
    intercepts, coefs = reduction.weights(lams)
    sizes, means = reduction.columns.lengths(), reduction.columns.means
    round_offs = tuple(RoundOff.of(y, sizes, means, lam) for lam in lams)
    return PenaltyPath(lams, intercepts, coefs, names, "Ridge", round_offs)


def shrink_factors(X: ArrayLike, lam: float, *, intercept: bool = True) -> Array:
    """The share of the least-squares weight that ridge keeps along each eigen-direction.

    That is e / (e + λ) for each eigenvalue e of the centred XᵀX, largest first, and 0 where
    the data say nothing.
    """
    intercept = check_flag(intercept, "intercept")
    X, _ = check_matrix(X)
    lam = check_number(lam, "lam", zero=True)
    factors = reduce_problem(X, np.zeros(len(X)), intercept).shrinkage(lam)
    return np.r_[factors, np.zeros(X.shape[1] - len(factors))]


def degrees_of_freedom(X: ArrayLike, lam: float, *, intercept: bool = True) -> float:
    """The sum of the shrink factors: how many slopes ridge really fits, intercept aside."""
    return float(shrink_factors(X, lam, intercept=intercept).sum())
