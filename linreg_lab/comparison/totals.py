"""Detect rows of totals and subtotals, which a fit would otherwise treat as observations."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ..inputs.checks import Array
from ..results.wording import listed
from .errors import Fault, Topic
from .spellings import folded

TOTAL_WORD = r"(?:\b(?:(?:grand |sub-?)?totals?|sum)\b|合计|总计|小计)"
# The word must begin or end the cell, as in "total", "north total" or "total: north".
TOTAL_LABEL = re.compile(rf"^\W*{TOTAL_WORD}\W*|\W*{TOTAL_WORD}\W*$")

RELATIVE_TOLERANCE = 1e-3  # A total may have been rounded.
MIN_ROWS = 5  # In a shorter table, one row can equal the sum of the others by chance.
FEW_VALUES = 8  # The same is true of a target with only this many distinct values.
MAX_ROWS_CHECKED = 20  # A sample of the labelled rows is enough, and each check reads the table.


def totals_fault(
    numbers: dict[str, Array], texts: dict[str, np.ndarray], target: str, index: Any
) -> Fault | None:
    """Return a fault that names the rows of totals, or None if there are none.

    `numbers` holds the numeric columns, including the target, and `texts` holds the others.
    """
    y = numbers[target]
    if len(y) < MIN_ROWS:
        return None
    table = np.nan_to_num(np.column_stack(list(numbers.values())))

    labelled = _rows_labelled_total(texts)
    if labelled and _are_totals(table, y, texts, labelled):
        row, *other_rows = sorted(labelled)
        name = labelled[row]
        text = f"Column {name!r} holds {texts[name][row]!r} in row {index[row]}, a row of totals."
        if other_rows:
            text += f" The other rows like it are {listed((index[k] for k in other_rows), 30)}."
        return Fault(Topic.TOTALS, text)

    if unlabelled := _unlabelled_total(table, list(numbers), target):
        row, name = unlabelled
        return Fault(
            Topic.TOTALS,
            f"Column {name!r} holds {numbers[name][row]:,.10g} in row {index[row]}, which is "
            "the total of all the other rows.",
        )
    return None


def _rows_labelled_total(texts: dict[str, np.ndarray]) -> dict[int, str]:
    """Map each row that has a label such as "Total" to the column that holds the label."""
    labelled: dict[int, str] = {}
    for name, column in texts.items():
        if labels := {text for text in set(column) if TOTAL_LABEL.search(folded(text))}:
            labelled |= {row: name for row, text in enumerate(column) if text in labels}
    return labelled


def _are_totals(
    table: Array, y: Array, texts: dict[str, np.ndarray], labelled: dict[int, str]
) -> bool:
    """Check whether the numbers confirm that the labelled rows are totals."""
    rows = sorted(labelled)
    if len(rows) > len(y) / 2:
        return False
    # The group of "North total" is "north", and that of a bare "Total" is "".
    groups = [TOTAL_LABEL.sub("", folded(texts[labelled[row]][row])) for row in rows]

    # One film called "Total Recall" may have the largest target, so that alone proves nothing.
    exceeds_others = np.abs(y[rows]) > np.abs(np.delete(y, rows)).max()
    is_bare = np.array(groups) == ""
    bare_total_exceeds = (is_bare & exceeds_others).any()
    several_all_exceed = len(rows) > 1 and exceeds_others.all()
    if bare_total_exceeds or several_all_exceed:
        return True

    cells = np.array([list(map(folded, column)) for column in texts.values()], dtype=object)
    checked = min(len(rows), MAX_ROWS_CHECKED)
    confirmed = 0
    for k in range(checked):
        candidates = _candidate_addends(k, rows, groups[k], cells)
        confirmed += any(_is_sum(table[rows[k]], table[addends]).any() for addends in candidates)
    return confirmed > checked / 2


def _candidate_addends(k: int, rows: Sequence[int], group: str, cells: Any) -> Iterator[Any]:
    """Yield the rows that rows[k] may total: the block above, the block below, and its group."""
    row_count = cells.shape[1]
    boundaries = [-1, *rows, row_count]
    yield slice(boundaries[k] + 1, rows[k])
    yield slice(rows[k] + 1, boundaries[k + 2])
    in_group = (cells == group).any(axis=0) if group else np.ones(row_count, bool)
    in_group[rows] = False
    yield in_group


def _unlabelled_total(table: Array, names: list[str], target: str) -> tuple[int, str] | None:
    """Find a row that is the sum of all the others, and name a column in which it is."""
    y = table[:, names.index(target)]
    first, last, largest = 0, len(y) - 1, int(np.abs(y).argmax())
    target_is_varied = len(np.unique(y)) > FEW_VALUES
    for row in dict.fromkeys([largest, first, last]):
        is_sum = _is_sum(table[row], np.delete(table, row, axis=0), min_addends=MIN_ROWS - 1)
        summed = [names[j] for j in np.flatnonzero(is_sum)]
        sums_the_target = target in summed and target_is_varied
        end_row_sums_several = row in (first, last) and len(summed) > 1
        if sums_the_target or end_row_sums_several:
            return row, target if target in summed else summed[0]
    return None


def _is_sum(row: Array, addends: Array, min_addends: int = 2) -> np.ndarray:
    """Flag each column in which the row is the sum of the addends, and larger than any of them."""
    matches_sum = np.abs(row - addends.sum(axis=0)) < RELATIVE_TOLERANCE * np.abs(row)
    is_largest = np.abs(row) > np.abs(addends).max(axis=0, initial=0)
    has_enough_addends = np.count_nonzero(addends, axis=0) >= min_addends
    return matches_sum & is_largest & has_enough_addends
