"""The result of `inference`: its tests and intervals, and the summary that it prints."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..inputs.checks import Array, check_choice, check_row_weights, match_columns
from ..numerics.floats import length
from ..numerics.routines import t_tail
from ..results.fit import Fit, freeze
from ..results.tables import Rows, ShownAsTable
from ..results.wording import listed
from .categories import Categories
from .covariance import Covariance
from .distributions import f_tail, format_p, t_multiplier

SIGNIFICANT = 0.05  # Below this p-value, the residuals reject equal variance.
NO_ROWS = "This result was stored without what that needs. Run ll.inference again."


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
    r_squared: float = np.nan
    """1 − RSS / TSS. If the model cannot fit a constant, TSS is measured from 0 and not from ȳ."""
    equal_variance_p_value: float = np.nan
    """The p-value of a Breusch–Pagan test that the rows are equally noisy; NaN if `robust`."""
    residuals: Array | None = None
    """y − ŷ for each row, times the square root of any row weight."""
    fit: Fit | None = None
    """The weights as a model, which takes any categories as columns of 0s and 1s."""
    _coordinates: Array | None = None  # This is Qᵀy.
    _directions: Array | None = None  # The F statistic tests whether Qᵀy is 0 along these.
    _is_weighted: bool = False
    _robust_errors: Array | None = None  # These are kept if the classical errors are in doubt.
    _covariance: Covariance | None = None
    _categories: Categories | None = None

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

    @property
    def adjusted_r_squared(self) -> float:
        """R², lowered to allow for the number of weights."""
        return 1 - (1 - self.r_squared) * (1 + self._tested / self.degrees_of_freedom)

    @property
    def f_statistic(self) -> float:
        """The F statistic for whether every slope is 0. It is robust if the standard errors are."""
        if self._covariance is None or self._coordinates is None or self._directions is None:
            return np.nan
        return self._covariance.wald_statistic(self._coordinates, self._directions)

    @property
    def _tested(self) -> int:
        return 0 if self._directions is None else len(self._directions)

    @property
    def f_p_value(self) -> float:
        """The chance of an F statistic at least this large, if every true slope were 0."""
        return f_tail(self.f_statistic, self._tested, self.degrees_of_freedom)

    @property
    def durbin_watson(self) -> float:
        """About 2 if each residual is unrelated to the one before, and near 0 if it follows it."""
        if self.residuals is None or not self.sigma:
            return np.nan
        return (length(np.diff(self.residuals)) / length(self.residuals)) ** 2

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

    def predict(
        self,
        rows: ArrayLike,
        interval: str | None = None,
        level: float = 0.95,
        *,
        sample_weight: ArrayLike | None = None,
    ) -> Array:
        """Predict the target at new rows, with an interval if one is asked for.

        Parameters
        ----------
        rows : array-like of shape (m, d)
            New rows, in the form that X had. Named columns are matched by name, in any order.
        interval : str, optional
            ``"confidence"`` is for the mean of y at each row. ``"prediction"`` is for one new y
            there, so it adds the noise s, even when the standard errors are robust.
        level : float, default 0.95
            The probability that the interval is to cover, between 0 and 1.
        sample_weight : array-like of shape (m,), optional
            The new rows' own weights, for a prediction interval. The default is 1.

        Returns
        -------
        ndarray
            The predictions. With an interval, there are three columns: the prediction, the lower
            end and the upper end.

        Examples
        --------
        >>> result = ll.inference([0, 1, 2], [1, 3, 2])
        >>> result.predict([1], interval="confidence", level=0.5).round(3)  # 2 ± √(1.5 / 3)
        array([[2.   , 1.293, 2.707]])
        """
        if self.fit is None or self._covariance is None:
            raise ValueError(NO_ROWS)
        rows = self._categories.encode(rows) if self._categories else rows
        X = match_columns(rows, self.fit.names, len(self.fit.coef))
        predicted = self.fit.predict(X)
        if interval is None:
            return predicted
        check_choice(interval, "interval", ["confidence", "prediction"])
        errors = self._covariance.of_predictions(X)
        if interval == "prediction":
            weights = 1 if sample_weight is None else check_row_weights(sample_weight, len(X))
            with np.errstate(divide="ignore"):
                errors = np.hypot(errors, self.sigma / np.sqrt(weights))
        half_width = t_multiplier(self.degrees_of_freedom, level) * errors
        return np.column_stack([predicted, predicted - half_width, predicted + half_width])

    def _table(self) -> tuple[str, Rows, Sequence[str]]:
        weights = self.weights if self._printed_weights is None else self._printed_weights
        columns = {
            "term": list(self.terms),
            "weight": [f"{w + 0:.6g}" for w in weights],
            "std. error": [f"{error:.3g}" for error in self.standard_errors],
            "t": [f"{t:.3g}" for t in np.where(weights, self.t_values, 0 * self.t_values) + 0],
            "p-value": list(map(format_p, self.p_values)),
            "95% interval": self._interval_texts(weights, self.standard_errors),
        }
        if self._robust_errors is not None:
            columns["robust 95% interval"] = self._interval_texts(weights, self._robust_errors)
        caption = "Weighted least squares" if self._is_weighted else "Least squares"
        caption += ", with robust errors (HC3)" if self.robust else ""
        return caption, [tuple(columns), *zip(*columns.values(), strict=True)], list(self._notes())

    def _interval_texts(self, weights: Array, errors: Array) -> list[str]:
        half_widths = t_multiplier(self.degrees_of_freedom) * errors
        texts = []
        for w, half_width in zip(weights, half_widths, strict=True):
            # A narrow interval needs more digits, or its two ends would print alike.
            ratio = abs(w) / half_width if half_width else 1e3
            digits = min(15, 3 + int(np.log10(max(1, ratio))))
            texts.append(f"{_digits(w - half_width, digits)} to {_digits(w + half_width, digits)}")
        return texts

    def _notes(self) -> Iterator[str]:
        if self._categories and (references := self._categories.references):
            yield (
                "A label's weight is its difference from the commonest label: "
                f"{listed(references, 4)}."
            )
        if not self.sigma:
            yield "The fit is perfect, so there is no noise to measure and there are no p-values."
            return
        whose = " in a row of weight 1" if self._is_weighted else ""
        yield (
            f"The noise{whose} is about s = {self.sigma:.3g}, "
            f"on {self.degrees_of_freedom:,} degree(s) of freedom."
        )
        if self.residuals is not None:
            yield (
                f"R² = {self.r_squared:.4f}, and adjusted R² = {self.adjusted_r_squared:.4f}. "
                f"Durbin–Watson = {self.durbin_watson:.2f}."
            )
        if not np.isnan(self.f_statistic):
            yield (
                f"F = {_digits(round(self.f_statistic, 10), 4)} on {self._tested:,} and "
                f"{self.degrees_of_freedom:,} degrees of freedom, with the p-value "
                f"{format_p(self.f_p_value)}."
            )
        if exact := [self.terms[j] for j in np.flatnonzero(self.standard_errors == 0)]:
            yield (
                f"The fit is perfect on the rows that decide {listed(exact)}, so there is no "
                "noise to measure there, and no p-value."
            )
        if self.equal_variance_p_value < SIGNIFICANT:
            yield self._unequal_variance_note()

    def _unequal_variance_note(self) -> str:
        finding = (
            f"The residuals reject equal variance (p-value {format_p(self.equal_variance_p_value)})"
            ", which the classical standard errors assume."
        )
        if self._robust_errors is None:
            return (
                f"{finding} Treat them with caution. There are no robust ones here, because the "
                "fit passes exactly through some row, such as the only one in its category."
            )
        return (
            f"{finding} Trust the robust intervals instead, and pass robust=True for their "
            "standard errors and p-values."
        )


def _digits(value: float, digits: int) -> str:
    """Round to significant digits, but write an everyday number such as 12300 in full."""
    return f"{float(f'{value:.{digits}g}') + 0:.{max(digits, 7)}g}"
