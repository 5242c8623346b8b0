"""Inference on least-squares weights: standard errors, p-values and confidence intervals."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..inputs.checks import (
    Array,
    check_flag,
    check_level,
    check_matrix,
    check_number,
    labels,
)
from ..inputs.frames import row_labels
from ..numerics.floats import length, lengths
from ..numerics.hat import HatMatrix
from ..numerics.problem import Problem
from ..numerics.rank import column_space
from ..numerics.routines import t_critical, t_tail
from ..results.fit import freeze
from ..results.round_off import zero_round_off
from ..results.tables import Rows, ShownAsTable
from ..results.wording import listed, rows_named
from ..solvers.least_squares import ols
from ..solvers.problems import check_problem

SMALLEST_P = 1e-300  # A little below this, a p-value underflows.


@dataclass(frozen=True, eq=False, repr=False)
class Inference(ShownAsTable):
    """Least-squares weights with their standard errors and tests, from `inference`.

    Examples
    --------
    >>> result = ll.inference([0, 1, 2], [1, 3, 2])
    >>> result.terms, result.t_values.round(3)
    (('intercept', 'x1'), array([1.342, 0.577]))
    """

    terms: tuple[str, ...]
    """The name of each weight, with any intercept first and then the features."""
    weights: Array
    """One weight for each term."""
    standard_errors: Array
    """The estimated standard deviation of each weight."""
    degrees_of_freedom: int
    """The number of rows less the number of weights."""
    sigma: float
    """The estimated standard deviation s of the noise, where s² = RSS / degrees of freedom."""
    robust: bool
    """Whether the standard errors are HC3."""
    _printed_weights: Array | None = None

    def __post_init__(self) -> None:
        freeze(self, "weights", "standard_errors")

    @property
    def t_values(self) -> Array:
        """Each weight divided by its standard error; NaN where that is 0, as in a perfect fit."""
        return self.weights / np.where(self.standard_errors > 0, self.standard_errors, np.nan)

    @property
    def p_values(self) -> Array:
        """The chance of a t value at least this far from 0, if the true weight were 0."""
        return t_tail(self.degrees_of_freedom, self.t_values)

    def intervals(self, level: float = 0.95) -> Array:
        """Compute a confidence interval for each weight, from Student's t.

        Parameters
        ----------
        level : float, default 0.95
            The probability that the interval is to cover, between 0 and 1.

        Returns
        -------
        ndarray
            One row for each term, holding the lower end and the upper end.

        Examples
        --------
        With one degree of freedom, a 50% interval reaches one standard error to each side.

        >>> result = ll.inference([0, 1, 2], [1, 3, 2])
        >>> result.intervals(0.5)[1].round(3)  # 0.5 ± 0.866
        array([-0.366,  1.366])
        """
        half_width = t_multiplier(self.degrees_of_freedom, level) * self.standard_errors
        return np.column_stack([self.weights - half_width, self.weights + half_width])

    def _table(self) -> tuple[str, Rows, Sequence[str]]:
        weights = self.weights if self._printed_weights is None else self._printed_weights
        columns = zip(self.terms, weights, self.standard_errors, self.p_values, strict=True)
        rows = [(term, f"{w + 0:.6g}", f"{se:.3g}", _format_p(p)) for term, w, se, p in columns]
        caption = "Least squares, with robust errors (HC3)" if self.robust else "Least squares"
        return caption, [("term", "weight", "std. error", "p-value"), *rows], self._notes()

    def _notes(self) -> list[str]:
        if not self.sigma:
            return [
                "The fit is perfect, so there is no noise to measure and there are no p-values."
            ]
        notes = [
            f"The noise is about s = {self.sigma:.3g}, "
            f"on {self.degrees_of_freedom:,} degree(s) of freedom."
        ]
        if exact := [self.terms[j] for j in np.flatnonzero(self.standard_errors == 0)]:
            notes.append(
                f"The fit is perfect on the rows that decide {listed(exact)}, so there is no "
                "noise to measure there, and no p-value."
            )
        return notes


def _format_p(p: float) -> str:
    return f"< {SMALLEST_P:g}" if p < SMALLEST_P else f"{p:.2g}"


def t_multiplier(degrees_of_freedom: float, level: float = 0.95) -> float:
    """Compute the two-sided critical value of Student's t.

    Parameters
    ----------
    degrees_of_freedom : float
        The degrees of freedom of Student's t, above 0.
    level : float, default 0.95
        The probability that the interval is to cover, between 0 and 1.

    Returns
    -------
    float
        The number of standard errors that a confidence interval reaches to each side.

    Examples
    --------
    >>> round(ll.t_multiplier(10), 3)
    2.228
    """
    degrees_of_freedom = check_number(degrees_of_freedom, "degrees_of_freedom")
    return float(t_critical(degrees_of_freedom, 1 - check_level(level)))


def p_value(t: ArrayLike, degrees_of_freedom: float) -> Any:
    """Compute the two-sided p-value of a t statistic.

    Parameters
    ----------
    t : float or array-like
        The t statistics.
    degrees_of_freedom : float
        The degrees of freedom of Student's t, above 0.

    Returns
    -------
    float or ndarray
        The probability that Student's t is at least this far from 0, in the shape of `t`.

    Examples
    --------
    >>> print(ll.p_value(2.228, degrees_of_freedom=10).round(3))
    0.05
    """
    values = check_matrix(t, "t")[0].reshape(np.shape(t))
    return t_tail(check_number(degrees_of_freedom, "degrees_of_freedom"), values)[()]


def inference(
    X: ArrayLike, y: ArrayLike, *, intercept: bool = True, robust: bool = False
) -> Inference:
    """Fit least squares, and estimate the standard error of each weight.

    The classical errors are the square roots of the diagonal of s²(XᵀX)⁻¹, and assume that every
    row is equally noisy. Both they and the robust errors assume independent rows, and take p-values
    and intervals from Student's t. The columns must be independent, and there must be more rows
    than weights.

    Parameters
    ----------
    X : array-like of shape (n, d)
        The features, one sample a row. A flat sequence is one feature.
    y : array-like of shape (n,)
        The target.
    intercept : bool, default True
        Whether the model has an intercept.
    robust : bool, default False
        Whether to use HC3 errors, which let the noise differ from row to row. They agree with
        statsmodels' when it is given ``use_t=True``.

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
    index = row_labels(X, y)
    problem = check_problem(X, y, intercept)
    X, y, names = problem.X, problem.y, problem.names
    features = labels(names, X.shape[1])
    terms = ("intercept", *features) if intercept else features
    degrees_of_freedom = len(y) - len(terms)
    if degrees_of_freedom < 1:
        raise ValueError(
            f"X has {len(y):,} row(s) for {len(terms):,} weight(s), which leaves no residual "
            "degrees of freedom to measure the noise with. Use more rows than weights: "
            "add rows, or drop columns."
        )
    fit = ols(X, y, intercept)
    if fit.dependent:
        raise ValueError(_dependence_message(X, features, intercept))

    hat = HatMatrix.of(problem)
    r, round_off = hat.residuals(fit.coef)
    sigma = length(r) / degrees_of_freedom**0.5
    if robust:
        errors = _robust_errors(hat, r, round_off, index)
    else:
        errors = sigma * lengths(hat.to_weights.T)
    weights, printed = fit.weights[-len(terms) :], fit.printed_weights[-len(terms) :]
    return Inference(terms, weights, errors, degrees_of_freedom, sigma, robust, printed)


def _dependence_message(X: Array, features: Sequence[str], intercept: bool) -> str:
    space = column_space(Problem.without_target(X, intercept))
    dependent = listed((features[j] for j in space.dependent), 12)
    redundant = listed((features[j] for j in np.sort(space.redundant)), 12)
    return (
        "These columns of X are dependent, so their weights have no standard errors: "
        f"{dependent}. Leave out {redundant}: the columns that stay give the same predictions."
    )


def _robust_errors(
    hat: HatMatrix, r: Array, round_off: Array, index: Sequence[Any] | None
) -> Array:
    """Return the HC3 standard errors, which estimate each row's noise as r / (1 − h)."""
    _, complement = hat.leverages()
    if not complement.all():
        rows = rows_named(np.flatnonzero(complement == 0), index)
        counting = "" if index else " (counting from 0)"
        raise ValueError(
            "Robust errors need a residual from every row, but the fit must pass through these, "
            f"whose leverage is 1{counting}: {rows}. "
            "Pass robust=False, or leave out the column that sets each one apart, such as a "
            "category with only one row."
        )
    sensitivities = hat.Q @ hat.to_weights.T / complement[:, None]
    errors = lengths(r[:, None] * sensitivities)
    return zero_round_off(errors, lengths(round_off[:, None] * sensitivities))
