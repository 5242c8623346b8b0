"""Make a table of the rows of text that Papa Parse found in a reader's file."""

import re
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any

import numpy as np

from linreg_lab.comparison.errors import Fault, TableError, TableFormatError, Topic
from linreg_lab.comparison.frames import TITLE_ROWS
from linreg_lab.comparison.raw import Kind, RawColumn, RawTable
from linreg_lab.comparison.spellings import Marks
from linreg_lab.comparison.table import check_names

MOST_COLUMNS = 300
# What the reader can say that a column is, and the order of its dates. Saved tables hold the keys.
CHOICES: dict[str, tuple[Kind, bool | None]] = {
    "number": (Kind.NUMBER, None),
    "category": (Kind.CATEGORY, None),
    "day-first": (Kind.DATE, True),
    "month-first": (Kind.DATE, False),
}

Rows = dict[int, list[str]]  # under each row's number in the file, counting from 1


def table_of(cells: Sequence[list[str]], reading: Mapping[str, Any]) -> RawTable:
    """`cells` begin at the header row. `reading` is described in docs/stored-work.md."""
    marks = Marks(reading["decimal"], reading["thousands"])
    if marks.decimal == marks.thousands:
        raise TableError("The decimal mark and the thousands mark are the same. Change one.")
    skipped = _row_numbers(reading["skip"])
    numbered = enumerate(map(_trimmed, cells), max(reading["header"], 1))
    rows = {number: row for number, row in numbered if row and number not in skipped}
    if len(rows) < 2:
        raise TableError("There are no rows of values. Check the file, and the header row.")
    width = max(map(len, rows.values()))
    if width > MOST_COLUMNS:
        text = f"The table has {width:,} columns, and the limit is {MOST_COLUMNS}."
        raise TableFormatError(Fault(Topic.SIZE, text))
    if width == 1:
        text = f"Every row is a single cell, such as {next(iter(rows.values()))[0][:60]!r}."
        raise TableFormatError(Fault(Topic.SEPARATOR, text))

    header = [f"column {k + 1}" for k in range(width)]
    if reading["header"]:
        header = rows.pop(top := min(rows))
        _check_for_a_title(header, rows, marks)
        _check_for_long_rows(len(cells[top - reading["header"]]), rows)
    index, gap = np.array(list(rows)), {reading["gap"].strip()}
    by_column = zip_longest(header, *rows.values(), fillvalue="")
    names: list[str] = []
    columns = []
    for written, *texts in by_column:
        names.append(_unique(written or f"Unnamed: {len(names)}", names))
        values = np.array(["" if text.strip() in gap else text for text in texts], dtype=object)
        kind, day_first = CHOICES.get(reading["kinds"].get(names[-1]), (None, None))
        columns.append(RawColumn(names[-1], values, index, kind, day_first, marks))
    table = RawTable(columns, index)
    check_names(table)
    return table


def _row_numbers(text: str) -> set[int]:
    if not re.fullmatch(r"[0-9,;\s]*", text):
        raise TableError("Give the rows to leave out as whole numbers with commas, such as 14, 28.")
    return set(map(int, re.findall(r"\d+", text)))


def _trimmed(row: list[str]) -> list[str]:
    """Without the empty cells at its end."""
    end = len(row)
    while end and not row[end - 1].strip():
        end -= 1
    return row[:end]


def _unique(name: str, taken: list[str]) -> str:
    """A repeated name is numbered, as pandas does it."""
    candidates = (f"{name}.{k}" if k else name for k in range(len(taken) + 1))
    return next(candidate for candidate in candidates if candidate not in taken)


def _check_for_a_title(header: list[str], rows: Rows, marks: Marks) -> None:
    """A header is a full row of words. A title above it has fewer."""
    number, fullest = max(list(rows.items())[:TITLE_ROWS], key=lambda item: len(item[1]))
    is_words = all(marks.number(cell) is None for cell in fullest)
    if len(fullest) > len(header) and is_words and (len(header) <= 2 or "" in header):
        text = f"{header[0][:60]!r} looks like a title. The names seem to be in row {number}."
        raise TableFormatError(Fault(Topic.HEADER, text))


def _check_for_long_rows(names: int, rows: Rows) -> None:
    for number, row in rows.items():
        if len(row) > names:
            text = (
                f"Row {number} has {len(row)} cells, and the header has {names}. "
                f"The last is {row[-1][:40]!r}."
            )
            raise TableFormatError(Fault(Topic.SHIFT, text))
