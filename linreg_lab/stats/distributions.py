"""Critical values and p-values, from Student's t and the F distribution."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..inputs.checks import check_level, check_matrix, check_number
from ..numerics.routines import beta_cdf, t_critical, t_tail

SMALLEST_P = 1e-300  # A little below this, a p-value underflows.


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


def f_tail(statistic: float, numerator: int, denominator: int) -> float:
    """Return the probability that F, on these degrees of freedom, is at least `statistic`."""
    unexplained = denominator / (denominator + numerator * statistic)
    return float(beta_cdf(denominator / 2, numerator / 2, unexplained))


def format_p(p: float) -> str:
    return f"< {SMALLEST_P:g}" if p < SMALLEST_P else f"{p:.2g}"
