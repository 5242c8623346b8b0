"""Read the columns that a comparison uses, and check that the table is what the reader meant."""

import difflib
import re
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..inputs.checks import Indices, precision_of
from ..results.wording import listed
from .columns import Column, read, read_as
from .errors import Fault, TableError, TableFormatError, Topic
from .raw import Kind, RawColumn, RawTable
from .spellings import folded
from .totals import totals_fault

NUMBER_AS_NAME = re.compile(r"\s*-?\d*[.,]?\d+([eE][-+]?\d+)?(\.\d+)?")  # a repeat gains ".1"
YEAR = re.compile(r"(1[89]|20)\d\d")


@dataclass(frozen=True, eq=False)
class Checked:
    """The rows that have a target."""

    features: list[Column]
    target: Column
    groups: Column | None
    unused: list[Column]
    index: Any
    notes: list[str]
    precisions: dict[str, float]  # This is the machine epsilon of each feature's own type.


def checked_table(
    table: RawTable,
    target: Hashable,
    features: Sequence[Hashable] | None = None,
    groups: Hashable | None = None,
) -> Checked:
    check_names(table)
    columns = dict(zip(table.names, table.columns, strict=True))
    name = _find(columns, target, "target")
    grouping = None if groups is None else _find(columns, groups, "groups")
    if features is None:
        chosen = [other for other in columns if other not in (name, grouping)]
    else:
        if not isinstance(features, Iterable) and str(features) not in columns:
            raise TableError(
                f"features is {features!r}. Pass a list of the names of columns, such as "
                f"{[other for other in columns if other != name][:2]}."
            )
        is_list = isinstance(features, Iterable) and not isinstance(features, str)
        wanted = features if is_list else [features]
        chosen = list(dict.fromkeys(_find(columns, one, "features") for one in wanted))
    if not chosen or name in chosen:
        raise TableError(f"There must be at least one feature, and {name!r} cannot be one.")
    if grouping == name:
        raise TableError(f"groups names the target, {name!r}. Name a column such as an identifier.")

    try:
        *used, y = _read_all([columns[one] for one in chosen], columns[name], features is not None)
    except TableFormatError:
        # The word "Total" among identifiers or dates is a row of totals, and no fault of theirs.
        _check_totals(list(map(_as_found, table.columns)), name, table.index)
        raise
    kept: Indices = np.flatnonzero(~y.gaps)
    in_use = {*chosen, name}
    unused = [_as_found(raw) for raw in table.columns if raw.name not in in_use]
    _check_totals([y, *used, *unused], name, table.index)
    return Checked(
        features=[column.rows(kept) for column in used],
        target=y.rows(kept),
        groups=None if grouping is None else _groups(columns[grouping], kept),
        unused=[column.rows(kept) for column in unused],
        index=table.index[kept],
        notes=_notes(table, y, str(target)),
        precisions={one: precision_of(columns[one].values.dtype) for one in chosen},
    )


def check_names(table: RawTable) -> None:
    """Refuse a table with no values, with a repeated name, or whose names are a row of values."""
    if all(column.gaps.all() for column in table.columns):
        raise TableError("The table holds no rows of values. Check the file, and any filter.")
    if repeated := [name for name, count in Counter(table.names).items() if count > 1]:
        raise TableError(f"Two columns are named {repeated[0]!r}. Rename or drop one.")
    if not (table.is_from_text and any(map(NUMBER_AS_NAME.fullmatch, table.names))):
        return
    named = [raw for raw in table.columns if not raw.name.startswith("Unnamed: ")]
    names = [raw.name for raw in named if _as_found(raw).kind is Kind.NUMBER]
    if not all(map(NUMBER_AS_NAME.fullmatch, names)) or all(map(YEAR.fullmatch, names)):
        return
    counts = {str(k) for k in range(len(table.columns) + 1)}
    if len(names) == 1 or names != sorted(counts & set(names), key=int):
        text = f"The names {listed(map(repr, names))} look like values, as if there is no header."
        raise TableFormatError(Fault(Topic.HEADER, text))


def _find(columns: dict[str, RawColumn], name: Hashable, argument: str) -> str:
    """The column called `name`, or the only one that differs just in case or outer spaces."""
    if not isinstance(name, Hashable):
        raise TableError(f"{argument} holds a {type(name).__name__}. Pass a name, in quotes.")
    if str(name) in columns:
        return str(name)
    alike = [other for other in columns if folded(other) == folded(name)]
    if len(alike) == 1:
        return alike[0]
    guesses = alike or difflib.get_close_matches(str(name), columns, n=1)
    guess = f" Did you mean {' or '.join(map(repr, guesses))}?" if guesses else ""
    raise TableError(
        f"{argument} names {name!r}, which is not a column.{guess} The columns are "
        f"{listed(map(repr, columns), 20)}. If those are not your header, set sep=, header= or "
        "names= in pd.read_csv."
    )


def _read_all(features: list[RawColumn], target: RawColumn, are_named: bool) -> list[Column]:
    """The features and then the target. One refusal names every column at fault."""
    columns: list[Column] = []
    faults: list[Fault] = []
    for raw in [*features, target]:
        try:
            columns.append(_target(raw) if raw is target else read(raw, is_named=are_named))
        except TableFormatError as error:
            faults += error.args
    if faults:
        raise TableFormatError(*faults)
    return columns


def _target(raw: RawColumn) -> Column:
    column = read(raw, is_named=True)
    if column.kind in (Kind.NUMBER, Kind.BOOLEAN):
        return column
    if column.kind is Kind.EMPTY:
        raise TableError(f"The target must hold numbers, and {raw.name!r} is empty.")
    first = raw.place_of(raw.texts[~raw.gaps][0])
    reason = ", as a label" if raw.declared is Kind.CATEGORY else ""
    raise TableFormatError(
        Fault(Topic.NUMBERS, f"{first}{reason}, but the target must hold numbers.")
    )


def _as_found(raw: RawColumn) -> Column:
    """A column that is not fitted, and so is never refused."""
    with suppress(TableError):
        return read(raw, is_named=True)
    return read_as(raw, Kind.FREE_TEXT)


def _groups(raw: RawColumn, kept: Indices) -> Column:
    column = read_as(raw, Kind.CATEGORY).rows(kept)
    if column.gaps.any():
        raise TableError(
            f"Column {raw.name!r} names the groups, but has a gap in row "
            f"{raw.index[kept[column.gaps.argmax()]]}. Give that row a group, or leave it out."
        )
    return column


def _check_totals(columns: list[Column], target: str, index: Any) -> None:
    y = next(column for column in columns if column.name == target)
    if y.kind is not Kind.NUMBER:
        return
    kept = ~y.gaps
    numbers = {one.name: one.values[kept] for one in columns if one.kind is Kind.NUMBER}
    texts = {one.name: one.values[kept] for one in columns if one.values.dtype == object}
    if fault := totals_fault(numbers, texts, target, index[kept]):
        raise TableFormatError(fault)


def _notes(table: RawTable, target: Column, asked_for: str) -> list[str]:
    notes = []
    if target.name != asked_for:
        notes.append(f"The target {asked_for!r} was taken to mean the column {target.name!r}.")
    blank = np.all([column.gaps for column in table.columns], axis=0)
    if blank.any():
        notes.append(f"Left out {blank.sum():,} empty row(s).")
    if count := (target.gaps & ~blank).sum():
        notes.append(f"Left out {count:,} row(s) with no value of the target {target.name!r}.")
    return notes
