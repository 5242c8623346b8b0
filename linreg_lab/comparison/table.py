"""Choose the rows and the columns that a comparison uses, and read those columns."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from ..inputs.checks import Indices, precision_of
from ..results.wording import counted, listed
from . import dates
from .columns import Column, read, read_all, read_as
from .errors import Choice, Decision, Fault, TableError, TableFormatError, Topic, read_column_as
from .numbers import are_amounts
from .raw import Kind, RawColumn, RawTable
from .totals import find_totals

KEEP_TOTALS = Choice("Keep every row", "keep_totals", True)
DROP_TOTALS = Choice("Leave that row out", "keep_totals", False)


@dataclass(frozen=True, eq=False)
class Checked:
    """The rows that have a target, with every column read."""

    features: list[Column]
    target: Column
    groups: Column | None
    unused: list[Column]
    index: Any
    raws: dict[str, RawColumn]  # These hold what the reader has said about each column.
    named: Collection[str]  # The reader has asked for these features by name.
    decisions: tuple[Decision, ...]

    @property
    def columns(self) -> list[Column]:
        return [*self.features, *self.unused, self.target]

    def precision(self, name: str) -> float:
        """Return the machine epsilon of a column's own type."""
        return precision_of(self.raws[name].values.dtype)

    def rows(self, chosen: Indices) -> Self:
        return replace(
            self,
            features=[column.rows(chosen) for column in self.features],
            target=self.target.rows(chosen),
            groups=self.groups and self.groups.rows(chosen),
            unused=[column.rows(chosen) for column in self.unused],
            index=self.index[chosen],
        )

    def decided(self, decision: Decision, column: Column | None = None) -> Self:
        """Record a decision, and put in the column as it is now read."""
        features = [column if column and one.name == column.name else one for one in self.features]
        target = column if column and column.name == self.target.name else self.target
        return replace(
            self, features=features, target=target, decisions=(*self.decisions, decision)
        )


def checked_table(
    table: RawTable,
    target: Hashable,
    features: Sequence[Hashable] | None = None,
    groups: Hashable | None = None,
    keep_totals: bool | None = None,
    named: Collection[str] | None = None,
) -> Checked:
    """Read a table. Unless `named` says otherwise, any `features` count as asked for by name."""
    name = table.find(target, "target")
    grouping = None if groups is None else table.find(groups, "groups")
    if grouping == name:
        raise TableError(f"groups names the target, {name!r}. Name a column such as an identifier.")
    chosen = _chosen(table, features, name, grouping)
    if named is None:
        named = [] if features is None else chosen
    table = table if keep_totals else _without_totals(table, name, keep_totals is None)
    raws = dict(zip(table.names, table.columns, strict=True))

    *used, y = read_all([*(raws[one] for one in chosen), raws[name]], named=[*named, name])
    _check_target(raws[name], y)
    decisions = list(table.decisions)
    if name != str(target):
        decisions.append(Decision(f"The target {target!r} was taken to mean {name!r}."))
    decisions += filter(None, (_mixed_labels(raws[column.name], column) for column in used))
    blank = np.all([raw.gaps for raw in table.columns if raw.reading != "unused"], axis=0)
    if count := (y.gaps & ~blank).sum():
        decisions.append(Decision(f"We left out {counted(count, 'row')} with no {name}."))
    in_use = {*chosen, name}
    checked = Checked(
        features=used,
        target=y,
        groups=None if grouping is None else _groups(raws[grouping], y),
        unused=[_as_found(raw) for raw in table.columns if raw.name not in in_use],
        index=table.index,
        raws=raws,
        named={*named, *(raw.name for raw in table.columns if raw.declared is Kind.NUMBER)},
        decisions=tuple(decisions),
    )
    return _with_dates_in_digits(checked).rows(np.flatnonzero(~y.gaps))


def check_names(table: RawTable) -> RawTable:
    """Refuse a table with no values, or with a repeated name."""
    if all(column.gaps.all() for column in table.columns):
        raise TableError("The table holds no rows of values. Check the file, and any filter.")
    if repeated := [name for name, count in Counter(table.names).items() if count > 1]:
        raise TableError(f"Two columns are named {repeated[0]!r}. Rename or drop one.")
    return table


def _chosen(table: RawTable, features: Any, target: str, grouping: str | None) -> list[str]:
    others = [other for other in table.names if other not in (target, grouping)]
    if features is None:
        chosen = others
    elif isinstance(features, Iterable) or str(features) in table.names:
        is_list = isinstance(features, Iterable) and not isinstance(features, str)
        wanted = features if is_list else [features]
        chosen = list(dict.fromkeys(table.find(one, "features") for one in wanted))
    else:
        raise TableError(
            f"features is {features!r}. Pass a list of the names of columns, such as {others[:2]}."
        )
    unused = {raw.name for raw in table.columns if raw.reading == "unused"}
    chosen = [name for name in chosen if name not in unused]
    if not chosen or target in chosen:
        raise TableError(f"There must be at least one feature, and {target!r} cannot be one.")
    return chosen


def _without_totals(table: RawTable, target: str, asks_if_unsure: bool) -> RawTable:
    totals = find_totals(table, target)
    if totals is None:
        return table
    raw = table.column(target)
    places = listed(raw.index[totals.rows])
    if totals.labels:
        text = (
            f"We left out {counted(len(totals.rows), 'row')} labelled "
            f"{listed(map(repr, totals.labels))}, as summaries of the others (row {places})."
        )
    else:
        text = f"Row {places} has no label to say so, but it equals the total of all the others."
        if asks_if_unsure:
            raise TableFormatError(Fault(Topic.TOTALS, text, (DROP_TOTALS, KEEP_TOTALS)))
        text += " We left it out."
    kept = table.rows(np.delete(np.arange(len(table.index)), totals.rows))
    return replace(kept, decisions=(*table.decisions, Decision(text, (KEEP_TOTALS,))))


def _check_target(raw: RawColumn, column: Column) -> None:
    if column.kind in (Kind.NUMBER, Kind.BOOLEAN):
        return
    if column.kind is Kind.EMPTY:
        raise TableError(
            f"The target must hold numbers, and {raw.name!r} is empty. Choose another."
        )
    if not raw.declared and column.kind is Kind.CATEGORY and are_amounts(raw.distinct):
        read_as(raw, Kind.NUMBER)  # This names the first value that is not a number.
    what = {Kind.DATE: "dates", Kind.DURATION: "durations"}.get(column.kind, "labels")
    examples = listed((repr(text[:20]) for text in raw.distinct[:3]), 3)
    raise TableError(
        f"The target must hold numbers, and {raw.name!r} holds {what}, such as {examples}. "
        "Choose another column as the target."
    )


def _mixed_labels(raw: RawColumn, column: Column) -> Decision | None:
    if raw.declared or column.kind is not Kind.CATEGORY:
        return None
    words = [text for text, amount in raw.amounts.items() if not amount or amount.unit]
    if not words or len(words) >= len(raw.distinct) / 2:
        return None
    text = (
        f"Column {raw.name} holds {listed(map(repr, words), 3)} among a few numbers, so we read "
        "them all as labels."
    )
    choice = Choice(
        f"Treat {listed(map(repr, words), 3)} as missing",
        "missing",
        [*raw.missing, *words],
        raw.name,
    )
    return Decision(text, (choice,))


def _with_dates_in_digits(table: Checked) -> Checked:
    """Read 20230701 as a date. As a number, it would jump at the end of every month."""
    for column in table.features:
        raw = table.raws[column.name]
        is_undeclared_number = column.kind is Kind.NUMBER and not raw.declared
        if is_undeclared_number and dates.are_dates_in_digits(column.values):
            text = f"Every value of {raw.name} is a date in digits, so we read them as dates."
            decision = Decision(text, (read_column_as(raw.name, "number", "a number"),))
            with suppress(TableFormatError):  # A number such as 20230231 is no date.
                table = table.decided(decision, read_as(raw, Kind.DATE))
    return table


def _as_found(raw: RawColumn) -> Column:
    """Read a column that is not fitted, and so is never refused."""
    with suppress(TableError):
        return read(raw, is_named=True)
    return read_as(raw, Kind.FREE_TEXT)


def _groups(raw: RawColumn, target: Column) -> Column:
    column = read_as(raw, Kind.CATEGORY)
    if (gaps := column.gaps & ~target.gaps).any():
        raise TableError(
            f"Column {raw.name!r} names the groups, but has a gap in row "
            f"{raw.index[gaps.argmax()]}. Give that row a group, or leave it out."
        )
    return column
