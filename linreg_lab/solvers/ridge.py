"""Ridge regression: minimise RSS + λ‖w‖₂², leaving the intercept free."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from .. import textbook
from ..inputs.checks import (
    Array,
    check_choice,
    check_number,
    check_penalties,
)
from ..numerics.problem import Problem
from ..numerics.reduction import reduce_problem
from ..numerics.wide import Dual
from ..results.fit import Fit, PenaltyPath
from .problems import check_features, check_problem


def ridge(
    X: ArrayLike,
    y: ArrayLike,
    lam: float,
    *,
    intercept: bool = True,
    method: str = "auto",
    sample_weight: ArrayLike | None = None,
) -> Fit:
    """Fit ridge regression, which minimises RSS + λ‖w‖₂².

    The intercept is not penalised, and X is not scaled for you.

    Parameters
    ----------
    X : array-like of shape (n, d)
        The features, one sample a row. A flat sequence is one feature.
    y : array-like of shape (n,)
        The target.
    lam : float
        The penalty λ, 0 or more. It equals scikit-learn's ``alpha``.
    intercept : bool, default True
        Whether the model has an intercept.
    method : str, default "auto"
        ``"formula"`` solves the textbook equation instead. It needs λ above 0, and loses digits
        when λ is small and the columns are nearly dependent.
    sample_weight : array-like of shape (n,), optional
        A weight for each row, 0 or more. A row of weight 3 counts as three copies of that row.

    Returns
    -------
    Fit
        The weights.

    Examples
    --------
    On centred data the slope is xᵀy / (xᵀx + λ), which here is 1 / (2 + 2).

    >>> ll.ridge([0, 1, 2], [1, 3, 2], lam=2).weights.round(6)
    array([1.75, 0.25])
    """
    check_choice(method, "method", ["auto", "formula"])
    lam = check_number(lam, "lam", zero=method == "auto")
    problem = check_problem(X, y, intercept, sample_weight)
    if method == "auto":
        return solve_ridge(problem, np.array([lam]))[0]
    (Z, means), (centred, mean) = problem.centre(problem.X), problem.target
    w = textbook.ridge(Z, centred, lam)
    label = f"Ridge (formula), λ = {lam:.6g}"
    return Fit(float(mean - means @ w), w, problem.names, label, round_off=problem.round_off(lam))


def ridge_path(
    X: ArrayLike,
    y: ArrayLike,
    lams: ArrayLike,
    *,
    intercept: bool = True,
    sample_weight: ArrayLike | None = None,
) -> PenaltyPath:
    """Fit ridge regression at many penalties, factorising X only once.

    Parameters
    ----------
    X : array-like of shape (n, d)
        The features, one sample a row. A flat sequence is one feature.
    y : array-like of shape (n,)
        The target.
    lams : array-like
        The penalties λ, each 0 or more, in any order.
    intercept : bool, default True
        Whether the model has an intercept.
    sample_weight : array-like of shape (n,), optional
        A weight for each row, 0 or more. A row of weight 3 counts as three copies of that row.

    Returns
    -------
    PenaltyPath
        One fit for each λ, in the order given.

    Examples
    --------
    >>> ll.ridge_path([0, 1, 2], [1, 3, 2], [0, 2, 8]).coefs[:, 0].round(6)
    array([0.5 , 0.25, 0.1 ])
    """
    return solve_ridge(check_problem(X, y, intercept, sample_weight), check_penalties(lams))


def solve_ridge(problem: Problem, lams: Array) -> PenaltyPath:
    """Fit ridge at each λ: in the dual form if X is wide, and otherwise by one reduction."""
    if dual := Dual.of(problem, lams.min()):
        coefs, sizes, means = dual.slopes(lams), dual.lengths, dual.means
    else:
        reduction = reduce_problem(problem)
        coefs, sizes = reduction.slopes(lams), reduction.columns.lengths()
        means = reduction.columns.means
    intercepts = problem.target[1] - coefs @ means
    round_offs = problem.round_offs(sizes, means, lams)
    return PenaltyPath(lams, intercepts, coefs, problem.names, "Ridge", round_offs)


def shrink_factors(X: ArrayLike, lam: float, *, intercept: bool = True) -> Array:
    """Compute the factor by which ridge shrinks the least-squares weights along each eigenvector.

    Parameters
    ----------
    X : array-like of shape (n, d)
        The features, one sample a row. A flat sequence is one feature.
    lam : float
        The penalty λ, 0 or more.
    intercept : bool, default True
        Whether the model has an intercept.

    Returns
    -------
    ndarray of shape (d,)
        e / (e + λ) for each eigenvalue e of the centred XᵀX, largest first. It is 0 where e is 0.

    Examples
    --------
    >>> ll.shrink_factors([0, 1, 2], lam=6).round(6)  # 2 / (2 + 6)
    array([0.25])
    """
    X, _ = check_features(X, intercept)
    lam = check_number(lam, "lam", zero=True)
    factors = reduce_problem(Problem.without_target(X, intercept)).shrinkage(lam)
    return np.r_[factors, np.zeros(X.shape[1] - len(factors))]


def degrees_of_freedom(X: ArrayLike, lam: float, *, intercept: bool = True) -> float:
    """Compute ridge's effective degrees of freedom, not counting the intercept.

    Parameters
    ----------
    X : array-like of shape (n, d)
        The features, one sample a row. A flat sequence is one feature.
    lam : float
        The penalty λ, 0 or more.
    intercept : bool, default True
        Whether the model has an intercept.

    Returns
    -------
    float
        The sum of the shrinkage factors, which falls from the rank towards 0 as λ grows.

    Examples
    --------
    >>> round(ll.degrees_of_freedom([0, 1, 2], lam=2), 6)
    0.5
    """
    return float(shrink_factors(X, lam, intercept=intercept).sum())
