"""Find rows of totals, means and other summaries, which a fit would treat as observations."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..inputs.checks import Array
from .raw import RawColumn, RawTable
from .spellings import folded

TOTAL = r"(?:\b(?:(?:grand |sub-?)?totals?|summe?|gesamt|average|mean)\b|合计|总计|小计|平均值?)"
# The word must begin or end the cell, as in "total", "north total" or "total: north".
TOTAL_LABEL = re.compile(rf"^\W*{TOTAL}\W*|\W*{TOTAL}\W*$")
STATISTIC_LABEL = re.compile(
    r"""\W* (?: avg | median | mode | s\.?d | se | std
              | st(?:andard|d)?\.?\ ?(?:dev(?:iation)?|err(?:or)?)
              | var(?:iance)? | min(?:imum)? | max(?:imum)? | range | count | n | (?:25|50|75)%
              | lowest | highest | mittelwert | moyenne | 标准差 | 最[大小]值 | 中位数 ) \W*""",
    re.VERBOSE,
)
STATISTICS: list[Callable[..., Any]] = [
    np.nanmean,
    np.nanmedian,
    np.nanstd,
    lambda values, axis: np.nanstd(values, axis, ddof=1),
    np.nanmin,
    np.nanmax,
]
RELATIVE_TOLERANCE = 1e-3  # A summary may have been rounded.
MIN_ROWS = 5  # In a shorter table, one row can equal the sum of the others by chance.
FEW_VALUES = 8  # The same is true of a target with only this many distinct values.
MAX_ROWS_CHECKED = 20  # A sample of the labelled rows is enough, and each check reads the table.


class Totals(NamedTuple):
    """Rows that summarise the others. A row with no label leaves room for doubt."""

    rows: list[int]
    labels: list[str]


def find_totals(table: RawTable, target: str) -> Totals | None:
    """Find the rows whose labels say that they are summaries, or else whose numbers do."""
    numbers = {raw.name: _numbers(raw) for raw in table.columns}
    y = numbers[target]
    if y is None or np.isfinite(y).sum() < MIN_ROWS:
        return None
    values = np.column_stack([one for one in numbers.values() if one is not None])
    texts = [raw for raw in table.columns if raw.values.dtype == object]
    labelled = _labelled_rows(texts)
    if labelled and _are_summaries(values, y, texts, labelled):
        rows = sorted(labelled)
        return Totals(rows, list(dict.fromkeys(labelled[row] for row in rows)))
    unlabelled = _unlabelled_summary(values, y)
    return None if unlabelled is None else Totals([unlabelled], [])


def _numbers(raw: RawColumn) -> Array | None:
    """Read whatever is a number, without the checks that a row labelled "Total" might fail."""
    if raw.values.dtype.kind in "iuf":
        return np.where(np.isinf(raw.values), np.nan, raw.values.astype(float))
    if raw.values.dtype != object:
        return None
    decimal = raw.decimal or raw.likely_decimal or "."
    known = {
        text: amount.under(decimal) or amount.point or amount.comma or 0
        for text, amount in raw.amounts.items()
        if amount
    }
    if len(known) <= len(raw.distinct) / 2:
        return None
    return np.array([known.get(text, np.nan) for text in raw.texts], dtype=float)


def _labelled_rows(texts: Sequence[RawColumn]) -> dict[int, str]:
    """Map each row that has a label such as "Total" or "SD" to that label."""
    labelled: dict[int, str] = {}
    for raw in texts:
        words = [text for text, amount in raw.amounts.items() if not amount or amount.unit == "%"]
        totals = {text for text in words if TOTAL_LABEL.search(folded(text))}
        statistics = {text for text in words if STATISTIC_LABEL.fullmatch(folded(text))}
        # "N" and "SD" are also labels for north and South Dakota, so they count only at the end.
        for row, text in enumerate(raw.texts if totals or statistics else ()):
            if text in totals:
                labelled[row] = text.strip()
        for row in reversed(range(len(raw.texts))) if statistics else ():
            text = raw.texts[row]
            if text not in totals and (text not in statistics or (raw.texts == text).sum() > 1):
                break
            labelled[row] = text.strip()
    return labelled


def _are_summaries(
    values: Array, y: Array, texts: Sequence[RawColumn], labelled: dict[int, str]
) -> bool:
    """Check whether the numbers confirm that the labelled rows summarise the others."""
    rows = sorted(labelled)
    others = np.delete(np.abs(y), rows)
    if len(rows) > len(y) / 2 or np.isnan(others).all():
        return False
    # The group of "North total" is "north", and that of a bare "Total" is "".
    labels = [folded(labelled[row]) for row in rows]
    groups = ["" if STATISTIC_LABEL.fullmatch(one) else TOTAL_LABEL.sub("", one) for one in labels]

    # One film called "Total Recall" may have the largest target, so that alone proves nothing.
    exceeds_others = np.abs(y[rows]) > np.nanmax(others)
    is_bare = np.array(groups) == ""
    bare_total_exceeds = is_bare.any() and exceeds_others[is_bare].all()
    several_all_exceed = len(rows) > 1 and exceeds_others.all()
    is_a_block_of_statistics = is_bare.all() and len(set(labels)) == len(rows) > 2
    if bare_total_exceeds or several_all_exceed or is_a_block_of_statistics:
        return True

    cells = np.array([list(map(folded, raw.texts)) for raw in texts], dtype=object)
    checked = min(len(rows), MAX_ROWS_CHECKED)
    confirmed = 0
    for k in range(checked):
        row = values[rows[k]]
        confirmed += any(
            _is_sum(row, values[part]).any() or _is_statistic(row, values[part])
            for part in _summarised_rows(k, rows, groups[k], cells)
        )
    return confirmed > checked / 2


def _summarised_rows(k: int, rows: Sequence[int], group: str, cells: Any) -> Iterator[Any]:
    """Yield what rows[k] may summarise: the block above, the block below, and its group."""
    row_count = cells.shape[1]
    boundaries = [-1, *rows, row_count]
    yield slice(boundaries[k] + 1, rows[k])
    yield slice(rows[k] + 1, boundaries[k + 2])
    in_group = (cells == group).any(axis=0) if group else np.ones(row_count, bool)
    in_group[rows] = False
    yield in_group


def _unlabelled_summary(values: Array, y: Array) -> int | None:
    """Find a row that is the sum of all the others."""
    first, last, largest = 0, len(y) - 1, int(np.nanargmax(np.abs(y)))
    target_is_varied = len(np.unique(y)) > FEW_VALUES
    for row in dict.fromkeys([largest, first, last]):
        summed = _is_sum(values[row], np.delete(values, row, axis=0), MIN_ROWS - 1)
        sums_the_target = _is_sum(y[[row]], np.delete(y, row)[:, None], MIN_ROWS - 1).all()
        end_row_sums_several = row in (first, last) and summed.sum() > 1
        if (sums_the_target and target_is_varied) or end_row_sums_several:
            return row
    return None


def _is_sum(row: Array, addends: Array, min_addends: int = 2) -> np.ndarray:
    """Flag each column in which the row is the sum of the addends, and larger than any of them."""
    addends = np.nan_to_num(addends)
    matches_sum = np.abs(row - addends.sum(axis=0)) < RELATIVE_TOLERANCE * np.abs(row)
    is_largest = np.abs(row) > np.abs(addends).max(axis=0, initial=0)
    has_enough_addends = np.count_nonzero(addends, axis=0) >= min_addends
    return matches_sum & is_largest & has_enough_addends


def _is_statistic(row: Array, others: Array) -> bool:
    """Tell whether one statistic of the other rows gives most of this row's numbers."""
    usable = ~np.isnan(row) & (np.isfinite(others).sum(axis=0) > 2)
    if not usable.any():
        return False
    row, others = row[usable], others[:, usable]
    tolerance = 0.02 * np.nanstd(others, axis=0) + RELATIVE_TOLERANCE * np.abs(row)
    return any(np.mean(np.abs(row - one(others, axis=0)) <= tolerance) > 0.5 for one in STATISTICS)
