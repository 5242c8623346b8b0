"""Findings about the rows: outliers, rows that decide a weight, uneven errors and copies."""

from collections.abc import Iterator
from math import comb

import numpy as np

from ...inputs.checks import Array
from ...numerics.routines import poisson_tail, t_tail
from ...results.round_off import zero_round_off
from ...results.wording import listed, rounded
from ...solvers.influence import influence
from ...solvers.selection import count_duplicate_rows
from ..prepared import Prepared, positions_by_source
from .diagnostics import ROUND_OFF, Plane, studentised
from .significance import LEVEL, chance_of_correlation, rank_correlation, ranks

MOST_NAMED = 3
DECIDES = 0.5  # the share of a weight that goes, or comes, with one row
UNEVEN = 1.5  # the ratio of typical errors, between the top and bottom thirds of the predictions
DEPENDENCE = 10  # rows may agree this much more often than if the columns were independent


def outliers(plane: Plane) -> Iterator[str]:
    """Count the outliers, and name the worst."""
    if found := plane.outliers:
        yield (
            f"{len(found):,} row(s) are outliers, much farther from the least-squares fit than the "
            f"rest. Look first at index {listed(plane.data.labels(found[:MOST_NAMED]))}."
        )


def deciding(plane: Plane) -> Iterator[str]:
    """Name the rows that the fit passes through, and those that decide a weight."""
    data = plane.data
    distances = influence(data.X, data.y).cooks_distance
    alone = np.flatnonzero(np.isnan(distances))
    if len(alone):
        yield (
            f"{len(alone):,} row(s) are unlike any other in their features, so least squares fits "
            f"them exactly, errors and all: index {listed(data.labels(alone), MOST_NAMED)}."
        )
    if not (plane.identified.any() and plane.residuals.any()):
        return
    others = np.flatnonzero(~np.isnan(distances))
    most_influential = others[np.argsort(-distances[others])[:MOST_NAMED]]
    for row in most_influential:
        if _chance_of_such_a_pull(plane, row, others) < LEVEL:
            yield from _weight_decided_by(plane, row)


def _chance_of_such_a_pull(plane: Plane, row: int, candidates: np.ndarray) -> float:
    """The chance that any candidate at all pulls the fit as far as this row does."""
    h = plane.leverage
    pull_per_t = np.sqrt(h / np.maximum(1 - h, ROUND_OFF))
    t = studentised(plane.residuals, h, plane.degrees_of_freedom)[row]
    t_needed = t * pull_per_t[row] / pull_per_t[candidates]
    return float(t_tail(plane.degrees_of_freedom - 1, t_needed).sum())


def _weight_decided_by(plane: Plane, row: int) -> Iterator[str]:
    """Name a weight that the row moves by over half its size, and by over a standard error."""
    r, to_slopes = plane.residuals, plane.hat.to_weights[1:]
    unseen_error = r[row] / max(1 - plane.leverage[row], ROUND_OFF)
    shifts = to_slopes @ plane.hat.Q[row] * unseen_error
    with_row = zero_round_off(plane.slopes, ROUND_OFF * np.abs(shifts))
    without_row = zero_round_off(plane.slopes - shifts, ROUND_OFF * np.abs(shifts))
    is_large = np.abs(shifts) > DECIDES * np.maximum(np.abs(with_row), np.abs(without_row))

    sigma = np.sqrt(r @ r / plane.degrees_of_freedom)
    standard_errors = sigma * np.linalg.norm(to_slopes, axis=1)
    moves = np.abs(shifts) / np.where(plane.identified & is_large, standard_errors, np.inf)
    j = moves.argmax()
    if moves[j] > 1:
        yield (
            f"The row at index {plane.data.index[row]} decides the weight of "
            f"{plane.data.names[j]}. On the whole table, least squares gives "
            f"{rounded(with_row[j], 3)} with that row and {rounded(without_row[j], 3)} without it."
        )


def uneven(plane: Plane) -> Iterator[str]:
    """Say if the errors grow or shrink with the prediction, by Spearman's rank test."""
    y, target = plane.data.y, plane.data.target
    aside = plane.outliers  # an outlier tilts the fit, which makes the rest look uneven
    r, h = plane.without(aside)
    has_residual = h < 1 - ROUND_OFF
    has_residual[aside] = False
    sizes = np.abs(studentised(r, h, plane.degrees_of_freedom - len(aside)))[has_residual]
    predicted = ((y - r - y.mean()) / y.std())[has_residual]
    if plane.has_binary_target or np.ptp(sizes) == 0 or predicted.std() <= ROUND_OFF:
        return

    # Rows with the same features must tie, though their predictions differ by round-off.
    places = ranks(predicted.round(9))
    rho = rank_correlation(places, sizes)
    low = np.median(sizes[places <= np.quantile(places, 1 / 3)])
    high = np.median(sizes[places >= np.quantile(places, 2 / 3)])
    if chance_of_correlation(rho, len(sizes)) >= LEVEL or min(low, high) <= ROUND_OFF:
        return
    if rho > 0 and high > UNEVEN * low:
        cure = " Predicting its logarithm may suit better." if y.min() > 0 else ""
        yield (
            f"Errors in {target} are {high / low:.1f} times as large for high predictions as for "
            f"low ones.{cure}"
        )
    elif rho < 0 and low > UNEVEN * high:
        yield (
            f"Errors in {target} are {low / high:.1f} times as large for low predictions as for "
            "high ones."
        )


def repeated(data: Prepared) -> Iterator[str]:
    """Count the repeated rows, unless the columns have so few values that repeats are natural."""
    repeats = count_duplicate_rows(np.column_stack([data.X, data.y]))
    if repeats and poisson_tail(repeats, _natural_repeats(data)) < LEVEL:
        yield (
            f"{repeats:,} row(s) repeat an earlier row. If they are copies, they flatter the test "
            "errors; remove them (in pandas, with drop_duplicates), or keep them together with "
            "groups=."
        )


def _natural_repeats(data: Prepared) -> float:
    """A generous estimate of the repeats in a table with no copied rows."""
    blocks = [data.X[:, own] for own in positions_by_source(data.sources).values()]
    codes = np.column_stack([_codes(block) for block in [*blocks, data.y[:, None]]])
    pairs = comb(len(codes), 2)
    agreement = np.array([_equal_pairs(column) / pairs for column in codes.T])
    by_coincidence = DEPENDENCE * pairs * agreement.prod()

    # Natural repeats come with near misses: rows that differ in the most varied column alone.
    most_varied = agreement.argmin()
    distinct_rows = np.unique(codes, axis=0)
    near_misses = count_duplicate_rows(np.delete(distinct_rows, most_varied, axis=1))
    return by_coincidence + near_misses * min(1, DEPENDENCE * agreement[most_varied])


def _codes(block: Array) -> np.ndarray:
    """A whole number for each row, the same for equal rows."""
    _, codes = np.unique(block, axis=0, return_inverse=True)
    return codes.ravel()


def _equal_pairs(codes: np.ndarray) -> int:
    return sum(comb(count, 2) for count in np.bincount(codes))
