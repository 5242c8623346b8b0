"""Findings about rows: outliers, influential rows, heteroscedasticity and duplicates."""

from collections.abc import Iterator
from math import comb

import numpy as np

from ...numerics.routines import poisson_tail, t_tail
from ...results.round_off import zero_round_off
from ...results.wording import counted, listed, rounded
from ...solvers.splits import count_repeats, distinct_rows, first_equal_rows
from ..prepared import Prepared, positions_by_source
from .diagnostics import ROUND_OFF, OLSDiagnostics, studentised
from .significance import ALPHA, correlation_p_value, rank_correlation, ranks

MAX_NAMED = 3
MIN_WEIGHT_CHANGE = 0.5  # A row decides a weight if deleting it changes this fraction of it.
# This compares median errors in the top and bottom thirds of the predictions.
MIN_SPREAD_RATIO = 1.5
# Real columns are correlated, so rows may match this many times more often than independent columns
# would make them.
DEPENDENCE_ALLOWANCE = 10


def outliers(diagnostics: OLSDiagnostics) -> Iterator[str]:
    """Count the outliers, and name the worst."""
    if found := diagnostics.outliers:
        yield (
            f"We found {counted(len(found), 'outlier')}, much farther from the least-squares fit "
            "than the other rows. Look first at index "
            f"{listed(diagnostics.data.labels(found[:MAX_NAMED]))}."
        )


def influential_rows(diagnostics: OLSDiagnostics) -> Iterator[str]:
    """Name the rows with leverage 1, and those whose deletion changes a weight greatly."""
    data = diagnostics.data
    complement = 1 - diagnostics.leverage
    full_leverage = np.flatnonzero(complement < ROUND_OFF)
    if len(full_leverage):
        yield (
            f"Least squares fits {counted(len(full_leverage), 'row')} exactly, noise and all, "
            "because no other row has similar features: index "
            f"{listed(data.labels(full_leverage), MAX_NAMED)}."
        )
    if not (diagnostics.identified.any() and diagnostics.residuals.any()):
        return
    others = np.flatnonzero(complement >= ROUND_OFF)
    # This puts the rows in the order of their Cook's distances.
    pulls = np.abs(diagnostics.residuals[others]) * np.sqrt(1 - complement[others])
    most_influential = others[np.argsort(-pulls / complement[others])[:MAX_NAMED]]
    for row in most_influential:
        if _dffits_p_value(diagnostics, row, others) < ALPHA:
            yield from _most_changed_weight(diagnostics, row)


def _dffits_p_value(diagnostics: OLSDiagnostics, row: int, candidates: np.ndarray) -> float:
    """Bound the probability that any candidate has a DFFITS as large as this row's."""
    h = diagnostics.leverage
    dffits_per_t = np.sqrt(h / np.maximum(1 - h, ROUND_OFF))
    t = studentised(diagnostics.residuals, h, diagnostics.degrees_of_freedom)[row]
    t_needed = t * dffits_per_t[row] / dffits_per_t[candidates]
    return float(t_tail(diagnostics.degrees_of_freedom - 1, t_needed).sum())


def _most_changed_weight(diagnostics: OLSDiagnostics, row: int) -> Iterator[str]:
    """Name a weight that the row moves by over half its size, and by over a standard error."""
    r, to_slopes = diagnostics.residuals, diagnostics.hat.to_weights[1:]
    loo_residual = r[row] / max(1 - diagnostics.leverage[row], ROUND_OFF)
    dfbeta = to_slopes @ diagnostics.hat.Q[row] * loo_residual
    with_row = zero_round_off(diagnostics.slopes, ROUND_OFF * np.abs(dfbeta))
    without_row = zero_round_off(diagnostics.slopes - dfbeta, ROUND_OFF * np.abs(dfbeta))
    is_large = np.abs(dfbeta) > MIN_WEIGHT_CHANGE * np.maximum(
        np.abs(with_row), np.abs(without_row)
    )

    sigma = np.sqrt(r @ r / diagnostics.degrees_of_freedom)
    standard_errors = sigma * np.linalg.norm(to_slopes, axis=1)
    moves = np.abs(dfbeta) / np.where(diagnostics.identified & is_large, standard_errors, np.inf)
    j = moves.argmax()
    if moves[j] > 1:
        yield (
            f"The row at index {diagnostics.data.index[row]} decides the weight of "
            f"{diagnostics.data.names[j]}. On the whole table, least squares gives "
            f"{rounded(with_row[j], 3)} with that row and {rounded(without_row[j], 3)} without it."
        )


def heteroscedasticity(diagnostics: OLSDiagnostics) -> Iterator[str]:
    """Report errors that grow or shrink with the prediction, by Spearman's rank test."""
    y, target = diagnostics.data.y, diagnostics.data.target
    excluded = diagnostics.outliers  # An outlier tilts the fit, and the rest look uneven.
    r, h = diagnostics.without(excluded)
    has_residual = h < 1 - ROUND_OFF
    has_residual[excluded] = False
    sizes = np.abs(studentised(r, h, diagnostics.degrees_of_freedom - len(excluded)))[has_residual]
    predicted = ((y - r - y.mean()) / y.std())[has_residual]
    if diagnostics.has_binary_target:
        return
    is_degenerate = np.ptp(sizes) == 0 or predicted.std() <= ROUND_OFF
    if is_degenerate:
        return

    # Rows with the same features must tie, though their predictions differ by round-off.
    places = ranks(predicted.round(9))
    rho = rank_correlation(places, sizes)
    low = np.median(sizes[places <= np.quantile(places, 1 / 3)])
    high = np.median(sizes[places >= np.quantile(places, 2 / 3)])
    could_be_chance = correlation_p_value(rho, len(sizes)) >= ALPHA
    has_exact_third = min(low, high) <= ROUND_OFF
    if could_be_chance or has_exact_third:
        return
    if rho > 0 and high > MIN_SPREAD_RATIO * low:
        advice = " Predicting its logarithm may suit better." if y.min() > 0 else ""
        yield (
            f"Errors in {target} are {high / low:.1f} times as large for high predictions as for "
            f"low ones.{advice}"
        )
    elif rho < 0 and low > MIN_SPREAD_RATIO * high:
        yield (
            f"Errors in {target} are {low / high:.1f} times as large for low predictions as for "
            "high ones."
        )


def duplicates(data: Prepared) -> Iterator[str]:
    """Count the repeated rows, unless the columns have so few values that repeats are natural."""
    repeats = count_repeats(distinct_rows([*data.X.T, data.y])[0])
    if repeats and poisson_tail(repeats, _expected_duplicates(data)) < ALPHA:
        yield (
            f"The table has {counted(repeats, 'duplicate row')}. Copies stayed together in every "
            "split, but each counts in the fit, so remove any that are a mistake."
        )


def _expected_duplicates(data: Prepared) -> float:
    """Estimate generously how many rows would match by coincidence, if none were copied."""
    blocks = [data.X[:, own] for own in positions_by_source(data.sources).values()]
    codes = np.column_stack(
        [first_equal_rows(list(block.T)) for block in [*blocks, data.y[:, None]]]
    )
    pairs = comb(len(codes), 2)
    agreement = np.array([_equal_pairs(column) / pairs for column in codes.T])
    by_coincidence = DEPENDENCE_ALLOWANCE * pairs * agreement.prod()

    # Natural repeats come with near misses: rows that differ in the most varied column alone.
    most_varied = agreement.argmin()
    distinct = np.unique(codes, axis=0)
    alike = first_equal_rows(list(np.delete(distinct, most_varied, axis=1).T))
    near_misses = count_repeats(alike)
    return by_coincidence + near_misses * min(1, DEPENDENCE_ALLOWANCE * agreement[most_varied])


def _equal_pairs(codes: np.ndarray) -> int:
    return sum(comb(count, 2) for count in np.bincount(codes))
