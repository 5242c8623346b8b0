"""A reader's table as named arrays, with whatever the reader has said about its columns."""

import difflib
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property
from typing import Any, Self

import numpy as np

from ..results.wording import listed
from .errors import Decision, TableError
from .numbers import Amount, parse
from .spellings import GAP, folded, is_missing


class Kind(Enum):
    """What a column holds. Pickled reports know a kind by its number."""

    NUMBER = 1
    BOOLEAN = 2
    DATE = 3
    DURATION = 4
    CATEGORY = 5
    IDENTIFIER = 6
    FREE_TEXT = 7
    EMPTY = 8


# These are the values of `read_as`. Tables that are stored in the page hold them too.
READINGS = {
    "number": Kind.NUMBER,
    "category": Kind.CATEGORY,
    "exact labels": Kind.CATEGORY,
    "merged labels": Kind.CATEGORY,
    "date": Kind.DATE,
    "day-first": Kind.DATE,
    "month-first": Kind.DATE,
    "unused": None,
}


@dataclass(frozen=True, eq=False)
class RawColumn:
    """A column's values, before anything is made of them."""

    name: str
    values: np.ndarray  # These have any dtype, and a missing value is None, NaN or NaT.
    index: Any  # Messages call each row by this label.
    reading: str | None = None  # This is a key of READINGS.
    missing: tuple[str, ...] = ()  # The reader has said that these mean a missing value.
    may_hide_codes: bool = True  # It may not once the reader has listed this column's own.
    decimal: str | None = None  # The reader has said that this is the decimal mark.
    likely_decimal: str | None = None  # The rest of the file suggests this one.

    @property
    def declared(self) -> Kind | None:
        return READINGS.get(self.reading or "")

    @cached_property
    def texts(self) -> np.ndarray:
        """Each value as it is written."""
        values: Any = self.values
        if values.dtype.kind == "M":
            values = values.astype("datetime64[us]").tolist()
        written = [GAP if value is None or value != value else str(value) for value in values]
        if codes := set(map(folded, self.missing)):
            written = [GAP if folded(text) in codes else text for text in written]
        return np.array(written, dtype=object)

    @cached_property
    def gaps(self) -> np.ndarray:
        if self.values.dtype.kind in "biufmM":
            return self.values != self.values
        blanks = {text for text in set(self.texts) if not text.strip()}
        return np.fromiter(map(blanks.__contains__, self.texts), bool)

    @cached_property
    def distinct(self) -> list[str]:
        """The different texts, other than those that mean a missing value."""
        return [text for text in dict.fromkeys(self.texts) if not is_missing(text)]

    @cached_property
    def amounts(self) -> dict[str, Amount | None]:
        """What each distinct text is as a number. A cell that is stored as one needs no parsing."""
        stored = {str(value): value for value in self.values if isinstance(value, float)}
        return {
            text: Amount(stored[text], stored[text]) if text in stored else parse(text)
            for text in self.distinct
        }

    def rows(self, chosen: Any) -> Self:
        return replace(self, values=self.values[chosen], index=self.index[chosen])

    def place_of(self, text: str) -> str:
        """Start a sentence about the first row that holds `text`."""
        row = self.index[self.texts.tolist().index(text)]
        return f"Column {self.name!r} holds {text[:40]!r} in row {row}"


@dataclass(frozen=True, eq=False)
class RawTable:
    """Columns of one length, in order."""

    columns: list[RawColumn]
    index: Any
    decisions: tuple[Decision, ...] = ()  # These say how a file was read.

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def column(self, name: str) -> RawColumn:
        return self.columns[self.names.index(name)]

    def rows(self, chosen: Any) -> Self:
        columns = [column.rows(chosen) for column in self.columns]
        return replace(self, columns=columns, index=self.index[chosen])

    def find(self, name: Hashable, argument: str) -> str:
        """Find a column by its name, or by one that differs just in case or outer spaces."""
        if not isinstance(name, Hashable):
            raise TableError(f"{argument} holds a {type(name).__name__}. Pass a name, in quotes.")
        names = self.names
        if str(name) in names:
            return str(name)
        alike = [other for other in names if folded(other) == folded(name)]
        if len(alike) == 1:
            return alike[0]
        guesses = alike or difflib.get_close_matches(str(name), names, n=1)
        guess = f" Did you mean {' or '.join(map(repr, guesses))}?" if guesses else ""
        raise TableError(
            f"{argument} names {name!r}, which is not a column.{guess} The columns are "
            f"{listed(map(repr, names), 20)}. If those are not your file's names, pass its path "
            "in place of the table, with header= if you need it."
        )

    def declare(self, read_as: Any = None, missing: Any = None, decimal: str | None = None) -> Self:
        """Record what the reader has said, in the arguments of `compare` and `read_table`."""
        if decimal not in (None, ".", ","):
            raise TableError(f'decimal is {decimal!r}. Pass "." or ",".')
        if not isinstance(read_as, Mapping | None):
            raise TableError(f'read_as is {read_as!r}. Pass a dict, as in {{"shop": "category"}}.')
        changes: dict[str, dict[str, Any]] = {name: {} for name in self.names}
        for name, reading in (read_as or {}).items():
            if not (isinstance(reading, str) and reading in READINGS):
                known = listed(map(repr, READINGS), len(READINGS))
                raise TableError(f"read_as holds {reading!r}. Use one of {known}.")
            changes[self.find(name, "read_as")]["reading"] = reading
        if isinstance(missing, Mapping):
            for name, codes in missing.items():
                found = self.column(self.find(name, "missing"))
                changes[found.name] |= {
                    "missing": found.missing + _texts(codes),
                    "may_hide_codes": False,
                }
        elif missing is not None:
            for column in self.columns:
                changes[column.name]["missing"] = column.missing + _texts(missing)
        for change in changes.values() if decimal else ():
            change["decimal"] = decimal
        columns = [
            replace(column, **changes[column.name]) if changes[column.name] else column
            for column in self.columns
        ]
        return replace(self, columns=columns)


def _texts(codes: Any) -> tuple[str, ...]:
    is_list = isinstance(codes, Iterable) and not isinstance(codes, str)
    return tuple(map(str, codes if is_list else [codes]))
