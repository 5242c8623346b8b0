"""Fit least squares, and work out its standard errors and the statistics of its summary."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..inputs.checks import Array, check_flag, labels
from ..inputs.frames import labelled_part, row_labels
from ..numerics.floats import length, lengths
from ..numerics.hat import HatMatrix
from ..numerics.rank import Columns
from ..results.wording import listed, rows_named
from ..solvers.least_squares import fit_with_hat
from ..solvers.problems import check_problem
from .categories import Categories
from .covariance import NEW_DIRECTION, Covariance, equal_variance_p_value, robust_errors
from .summary import SIGNIFICANT, Inference


def inference(
    X: ArrayLike,
    y: ArrayLike,
    *,
    intercept: bool = True,
    robust: bool = False,
    sample_weight: ArrayLike | None = None,
) -> Inference:
    """Fit least squares, and summarise it with standard errors, tests and intervals.

    The classical errors are the square roots of the diagonal of s²(XᵀX)⁻¹, and assume that every
    row is equally noisy. Both they and the robust errors assume independent rows, and take p-values
    and intervals from Student's t. The columns must be independent, and there must be more rows
    than weights. If the residuals reject equal variance, the summary shows both kinds of interval.

    Parameters
    ----------
    X : array-like of shape (n, d)
        The features, one sample a row. A flat sequence is one feature. In a table, a column of
        labels becomes a column of 0s and 1s for each label but the commonest.
    y : array-like of shape (n,)
        The target.
    intercept : bool, default True
        Whether the model has an intercept.
    robust : bool, default False
        Whether to use HC3 errors, which let the noise differ from row to row. They agree with
        statsmodels' when it is given ``use_t=True``.
    sample_weight : array-like of shape (n,), optional
        A weight for each row, proportional to 1 over the variance of its noise, as in statsmodels'
        ``WLS``. Unlike a repeated row, a weight adds no degrees of freedom. A row of weight 0 is
        left out.

    Returns
    -------
    Inference
        The weights, standard errors and p-values. Without an intercept, they have no entry for it.

    Examples
    --------
    Here s² = 1.5, so the slope's standard error is √(1.5 / 2).

    >>> result = ll.inference([0, 1, 2], [1, 3, 2])
    >>> result.standard_errors.round(3)
    array([1.118, 0.866])
    """
    if isinstance(robust, str):
        raise ValueError(
            f"robust is {robust!r}. Pass True or False, without quotes. robust=True gives HC3, "
            "which is the only robust kind here."
        )
    intercept, robust = check_flag(intercept, "intercept"), check_flag(robust, "robust")
    numeric: Any = X
    if categories := Categories.find(X, intercept):
        numeric = categories.encode(X)
        if labelled_part(X) is None:  # Any row labels were then made up, so they are dropped.
            numeric = {name: np.asarray(numeric[name]) for name in numeric.columns}
    problem = check_problem(numeric, y, intercept, sample_weight)
    n = len(problem.y)
    features = labels(problem.names, problem.X.shape[1])
    terms = ("intercept", *features) if intercept else features
    degrees_of_freedom = n - len(terms)
    if degrees_of_freedom < 1:
        raise ValueError(
            f"X has {n:,} row(s) for {len(terms):,} weight(s), which leaves no residual "
            "degrees of freedom to measure the noise with. Use more rows than weights: "
            "add rows, or drop columns."
        )
    fit, hat = fit_with_hat(problem)
    if len(hat.columns.redundant):
        raise ValueError(_dependence_message(hat.columns, features))

    r, round_off = hat.residuals(fit.coef)
    sigma = length(r) / degrees_of_freedom**0.5
    leverage, complement = hat.leverages()
    equal_variance_p, second_opinion = np.nan, None
    if robust:
        if not complement.all():
            raise ValueError(_full_leverage_message(complement, row_labels(X, y), sample_weight))
        errors = robust_errors(hat, r, round_off, complement)
    else:
        errors = sigma * lengths(hat.to_weights.T)
        if sigma:
            equal_variance_p = equal_variance_p_value(hat.Q, r / sigma, leverage, complement)
        if equal_variance_p < SIGNIFICANT and complement.all():
            second_opinion = robust_errors(hat, r, round_off, complement)

    covariance = Covariance.of(hat, sigma, r / complement if robust else None)
    directions = _beyond_the_mean(hat)
    coordinates = problem.target[0] @ hat.Q
    explained, unexplained = length(directions @ coordinates), length(r)
    total = np.hypot(explained, unexplained)
    return Inference(
        terms,
        fit.weights[-len(terms) :],
        errors,
        degrees_of_freedom,
        sigma,
        robust,
        fit.printed_weights[-len(terms) :],
        r_squared=float((explained / total) ** 2) if total else np.nan,
        equal_variance_p_value=equal_variance_p,
        residuals=r,
        fit=fit,
        _coordinates=coordinates,
        _directions=directions,
        _is_weighted=sample_weight is not None,
        _robust_errors=second_opinion,
        _covariance=covariance,
        _categories=categories,
    )


def _beyond_the_mean(hat: HatMatrix) -> Array:
    """Return, in Q's coordinates, the directions that R² and the F statistic give credit for.

    A model that can fit a constant gets no credit for that, even if its ones are a column of X.
    """
    problem, identity = hat.problem, np.eye(hat.Q.shape[1])
    if problem.intercept:
        return identity[1:]
    ones = problem.ones @ hat.Q
    if length(problem.ones - hat.Q @ ones) > NEW_DIRECTION * length(problem.ones):
        return identity
    return np.linalg.svd(ones[None])[2][1:]


def _dependence_message(columns: Columns, features: Sequence[str]) -> str:
    dependent = listed((features[j] for j in columns.dependent), 12)
    redundant = listed((features[j] for j in np.sort(columns.redundant)), 12)
    return (
        "These columns of X are dependent, so their weights have no standard errors: "
        f"{dependent}. Leave out {redundant}: the columns that stay give the same predictions."
    )


def _full_leverage_message(
    complement: Array, index: Sequence[Any] | None, sample_weight: ArrayLike | None
) -> str:
    positions = np.flatnonzero(complement == 0)
    if sample_weight is not None:  # The rows of weight 0 were dropped.
        positions = np.flatnonzero(np.asarray(sample_weight))[positions]
    counting = "" if index else " (counting from 0)"
    return (
        "Robust errors need a residual from every row, but the fit must pass through these, "
        f"whose leverage is 1{counting}: {rows_named(positions, index)}. "
        "Pass robust=False, or leave out the column that sets each one apart, such as a "
        "category with only one row."
    )
