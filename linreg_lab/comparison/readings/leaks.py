"""Find features that were made from the target, which no new row will have."""

import numpy as np

from ...inputs.checks import Array, Indices
from ..columns import TIME_NAME, Column, counts_rows
from ..errors import Decision, Fault, Topic, leave_out, read_column_as
from ..findings.significance import correlation_p_value, rank_correlation
from ..raw import Kind
from ..table import Checked
from .trial import Trial

NEARLY_SORTED, RELATED = 0.7, 0.3  # These are rank correlations.
STRONG = 0.001  # This is a significance level.
MATTERS = 0.05  # This is a fraction of the RMSE.
# A product may leave this fraction of the target's variance, and of what one factor leaves.
ROUNDING, OF_ONE_FACTOR = 0.02, 0.05
MIN_VALUES, MIN_ROWS, ROWS_SAMPLED, FACTORS_TRIED = 5, 12, 300, 20


def is_rank(table: Checked, column: Column, training: Indices) -> bool:
    """Tell whether a column counts rows that come nearly in the order of the target."""
    if column.kind is not Kind.NUMBER or column.name in table.named or column.gaps.any():
        return False
    if TIME_NAME.search(column.name) or not counts_rows(column):
        return False
    first, second = np.unique(column.values)[:2]
    starts_as_a_count = first % 100 <= 2 or first == second - first
    y = table.target.values[training]
    return starts_as_a_count and abs(rank_correlation(column.values[training], y)) > NEARLY_SORTED


def judge_rank(
    table: Checked, column: Column, without: Trial | None, training: Indices
) -> Decision | Fault | None:
    """A rank follows whatever predicts the target, and a dose that was chosen does not."""
    values, target = column.values[training], table.target.name
    described = f"Column {column.name} counts the rows, and they are nearly sorted by {target}."
    if without is not None:
        evidence = without.test(values[:, None])
        if evidence.p_value > STRONG or evidence.gain < MATTERS:
            return None
        rho = abs(rank_correlation(values, without.fitted)) if np.ptp(without.fitted) else 0
        if rho > RELATED and correlation_p_value(rho, len(values)) < STRONG:
            text = (
                f"{described} If it only numbers them, it gives the answer away, and the errors "
                "would look too small."
            )
            keep = read_column_as(column.name, "number", "a measurement")
            return Fault(Topic.READINGS, text, (leave_out(column.name), keep))
    text = f"{described} We took it for a measurement, but if it only numbers them, it is a leak."
    return Decision(text, (leave_out(column.name),))


def product_leak(table: Checked, training: Indices) -> Decision | Fault | None:
    """Find two features whose product or ratio is the target, as area × price per m² is."""
    rows = training[:: len(training) // ROWS_SAMPLED + 1]
    y = _logarithm(table.target.values[rows])
    logs = {
        column.name: values
        for column in table.features
        if column.kind is Kind.NUMBER and (values := _logarithm(column.values[rows])) is not None
    }
    if y is None or len(logs) < 2:
        return None
    names, L = list(logs), np.column_stack(list(logs.values()))
    alone = np.minimum(_variances(y[:, None] - L), _variances(y[:, None] + L))
    # At least one of two factors must move with the target, so few need to be tried first.
    together = np.abs(np.nan_to_num(y - np.nanmean(y)) @ np.nan_to_num(L - np.nanmean(L, axis=0)))
    for a in np.argsort(-together / np.nanstd(L, axis=0))[:FACTORS_TRIED]:
        for first, second in (1, 1), (1, -1), (-1, 1):
            left = _variances((y - first * L[:, a])[:, None] - second * L)
            left[a] = np.inf
            b = int(left.argmin())
            if left[b] < min(
                ROUNDING * _variances(y[:, None])[0], OF_ONE_FACTOR * alone[[a, b]].min()
            ):
                pair = (names[a], names[b]) if first == 1 else (names[b], names[a])
                return _product(table, pair, "times" if first == second else "divided by")
    return None


def _product(table: Checked, pair: tuple[str, str], operation: str) -> Decision | Fault:
    text = (
        f"Possible leak: {table.target.name} is proportional to {pair[0]} {operation} {pair[1]}, "
        "almost exactly. If one of them was worked out from it, then new rows will not have that "
        "column, and the errors would look too small."
    )
    choices = tuple(map(leave_out, pair))
    if any(name in table.named for name in pair):
        return Decision(text, choices)
    keep = read_column_as(pair[0], "number", "")._replace(label="Keep both")
    return Fault(Topic.READINGS, text, (*choices, keep))


def _logarithm(values: Array) -> Array | None:
    positive = values > 0
    is_varied = len(np.unique(values[positive])) >= MIN_VALUES
    if not is_varied or positive.sum() < max(MIN_ROWS, len(values) / 2):
        return None
    return np.log(np.where(positive, values, np.nan))


def _variances(columns: Array) -> Array:
    """Estimate each column's variance from its middle 80%, which a few wrong cells cannot move."""
    counts, ordered = np.isfinite(columns).sum(axis=0), np.sort(columns, axis=0)
    low, high = (
        ordered[(share * (counts - 1)).round().astype(int), range(len(counts))]
        for share in (0.1, 0.9)
    )
    return np.where(counts >= MIN_ROWS, ((high - low) / 2.56) ** 2, np.inf)
