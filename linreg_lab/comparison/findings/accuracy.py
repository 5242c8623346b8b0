"""Judge a comparison by its table of test errors, so that the words and the table agree."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import comb
from typing import Any

import numpy as np

from ...inputs.checks import Array, Indices
from ...numerics.routines import beta_cdf, t_critical
from ...results.wording import alike, counted, listed
from ...solvers.registry import ESTIMATORS
from ..models import BASELINE, FittedModels
from ..prepared import Prepared
from .diagnostics import OLSDiagnostics
from .significance import ALPHA, correlation_p_value, rank_correlation

FEW_TEST_ROWS = 50
NO_GAIN, NEARLY_PERFECT = 0.01, 0.99  # These are fractions of the baseline's RMSE that are saved.
FEW_ROWS, FEW_SHARE = 3, 0.01  # "A few rows" means the larger of these.
LUCK = 0.05  # This is the significance level of a difference between two errors.


def judge(
    models: FittedModels,
    is_associated: bool | None,
    times: Indices | None,
    suspects: Sequence[str],
) -> tuple[list[str], str]:
    """Say how good the best model is, and what to do next.

    `is_associated` is None if the rows are not independent, and then only the test errors count.
    `suspects` are the columns to name if the fit is too good to trust.
    """
    test, scores, baseline = models.test, models.rmse(), models.baseline
    best, printed = models.best(), dict(zip(scores, alike(scores.values()), strict=True))
    label = ESTIMATORS[best].label
    gain = 1 - scores[best] / scores[BASELINE] if scores[BASELINE] else 0
    residuals, units = models.residuals(), _independent_units(test, times)

    def is_beaten(other: str) -> bool:
        return is_lower(residuals[best], residuals[other], units)

    errors = (
        f"The lowest RMSE on the test rows is {printed[best]}, against {printed[BASELINE]} for "
        f"{baseline}."
    )
    caveat = []
    if (count := len(test.group_means(test.y))) < FEW_TEST_ROWS:
        unit = "test row" if test.groups is None else "test group"
        caveat = [f"With only {counted(count, unit)}, these errors are rough."]

    if not (is_beaten(BASELINE) if is_associated is None else is_associated):
        margin = " by more than luck could" if gain > 0 else ""
        verdict = f"No estimator beats {baseline}{margin}. {errors}"
        if times is not None:
            advice = "Do not forecast with this model. Try fitting the changes from row to row."
        else:
            advice = "Look for other features, or plot these ones, in case their link is curved."
        return [verdict, *caveat], advice
    if gain < NO_GAIN:
        verdict = (
            f"The features have a link to {test.target}, but no estimator does noticeably better "
            f"than {baseline}. {errors}"
        )
        return [verdict, *caveat], "Look for more rows or better features, before you rely on it."
    if gain > NEARLY_PERFECT:
        verdict = f"The fit is almost perfect. {errors}"
        if suspects:
            verdict += f" It rests on {listed(suspects)}."
        return [verdict], "Check that no feature was worked out from the target."

    verdict = (
        f"The lowest RMSE is from {label}: {printed[best]} on the test rows, which is {gain:.0%} "
        f"below {baseline}."
    )
    others = [method for method in models.fits if method != best]
    if close := [ESTIMATORS[method].label for method in others if not is_beaten(method)]:
        names = "the other estimators" if len(close) == len(others) else " and ".join(close)
        verdict += f" Its lead over {names} is small enough to be luck."
    advice = "Next, look at the residuals and any findings, before you predict for rows like these."
    return [verdict, *caveat], advice


def is_lower(residuals: Array, others: Array, units: Indices) -> bool:
    """Test whether one mean squared error is below another, by a paired t test on the units."""
    scale = np.abs(others).max() or 1  # Dividing by this keeps the squares from overflowing.
    differences = (others / scale) ** 2 - (residuals / scale) ** 2
    means = np.bincount(units, differences) / np.bincount(units)
    if (k := len(means)) < 2:
        return False
    return bool(means.mean() > t_critical(k - 1, LUCK) * means.std(ddof=1) / np.sqrt(k))


def _independent_units(test: Prepared, times: Indices | None) -> Indices:
    """Number the test rows by their group, or in a series by blocks of neighbouring times."""
    if times is not None:
        steps = times - times.min()
        return steps // max(1, round(steps.max() ** (1 / 3)))
    if test.groups is None:
        return np.arange(len(test.y))
    return np.unique(test.groups, return_inverse=True)[1]


def concentrated_test_error(models: FittedModels) -> Iterator[str]:
    best = models.best()
    squares = models.residuals()[best] ** 2
    return concentrated_error(squares, models.test.index, ESTIMATORS[best].label)


def has_association(data: Prepared, diagnostics: OLSDiagnostics | None) -> bool:
    """Test whether the features explain more of the target than chance would.

    An F test judges them together. Spearman's test, with a Bonferroni bound, also judges each
    alone, since that still works with more features than rows, or with an outlier in the target.
    """
    varying = [column for column in data.X.T if np.ptp(column) > 0]
    if not varying:
        return False
    n = len(data.y)
    if diagnostics is not None:
        slopes = n - 1 - diagnostics.degrees_of_freedom
        if (
            beta_cdf(diagnostics.degrees_of_freedom / 2, slopes / 2, diagnostics.unexplained)
            < ALPHA
        ):
            return True
    strongest = max(abs(rank_correlation(column, data.y)) for column in varying)
    return correlation_p_value(strongest, n) < ALPHA / len(varying)


def concentrated_error(squares: Array, index: Sequence[Any], label: str) -> Iterator[str]:
    """Name the few rows that hold over half of the squared error, if chance would not."""
    if not squares.any():
        return
    n = len(squares)
    worst_first = np.argsort(-squares)
    shares = np.minimum(squares[worst_first].cumsum() / squares.sum(), 1)
    few = min(max(FEW_ROWS, int(FEW_SHARE * n)), n - 1)
    for k, share in enumerate(shares[:few], start=1):
        if share <= 0.5:
            continue
        # The share of k given rows has a beta distribution, and any k might have been the worst.
        p_value = float(beta_cdf((n - k) / 2, k / 2, 1 - share))
        if p_value < Fraction(ALPHA / FEW_ROWS) / comb(n, k):  # comb can overflow a float.
            worst = listed((index[row] for row in worst_first[:k]), 3)
            yield (
                f"Most of the squared error of {label} comes from {k:,} of the {n:,} rows tested "
                f"(index {worst}). RMSE depends heavily on so few, and MAE is the steadier guide."
            )
            return
