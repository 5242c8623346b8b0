"""Say what a column holds, or name the value that only the reader can explain.

This looks at one column's own values. What takes the target to settle is in `readings`.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from ..inputs.checks import Array
from . import dates
from .errors import Choice, Fault, TableError, TableFormatError, Topic, leave_out, read_column_as
from .numbers import Amount, are_amounts, mark_by_size, parse, proven_marks
from .raw import Kind, RawColumn
from .spellings import GAP, TRUTHS, folded, label

DTYPES = {"b": Kind.BOOLEAN, "M": Kind.DATE, "m": Kind.DURATION} | dict.fromkeys("iuf", Kind.NUMBER)
MEASURES = set(DTYPES.values())

ID_NAME = re.compile(
    r"""(?i: (^|[\W_]) (p?id|row.?names?) $  # flat_id
           | ^ (no\.?|index|key) $
           | ^ unnamed:\  )                  # This is what a column with no name is called.
        | [a-z]I[dD]$ | [编序]号               # flatId""",
    re.VERBOSE,
)
COUNTER_NAME = re.compile(
    r"(?i)(^|[\W_])(order|row|obs|record|serial|case|s\W?no?|no|nr|number|index|key|#)\.?$"
)
TIME_NAME = re.compile(r"(?i)year|month|week|day|time|date|period|quarter|trend|^(t|yr)$")
SPACES_IN_PROSE, FEW_LABELS = 3, 12


@dataclass(frozen=True, eq=False)
class Column:
    """A column that has been read, and how it is to be encoded."""

    name: str
    kind: Kind
    values: np.ndarray  # A measure has floats, with NaN. Anything else has text, with GAP.
    day_first: bool | None = None
    decimal: str | None = None
    unit: str = ""
    missing: tuple[str, ...] = ()  # These stand for a missing value.
    keeps_case: bool = False
    pools_rare: bool = True
    has_indicator: bool = False  # A column of 0s and 1s then records where values are missing.

    @property
    def gaps(self) -> np.ndarray:
        return np.isnan(self.values) if self.kind in MEASURES else self.labels == GAP

    @cached_property
    def labels(self) -> np.ndarray:
        known = {text: label(text, self.keeps_case) for text in set(self.values)}
        return np.array([known[text] for text in self.values], dtype=object)

    def rows(self, chosen: Any) -> Self:
        return replace(self, values=self.values[chosen])

    def as_category(self) -> Self:
        """Turn numbers or truths into labels."""
        is_truth = self.kind is Kind.BOOLEAN
        texts = [
            GAP if np.isnan(value) else str(bool(value)) if is_truth else f"{value:.15g}"
            for value in self.values
        ]
        return replace(self, kind=Kind.CATEGORY, values=np.array(texts, dtype=object))


def read(raw: RawColumn, *, is_named: bool = False) -> Column:
    """Read a column. Numbers that the reader named or declared are never an identifier."""
    if raw.gaps.all():
        return read_as(raw, Kind.EMPTY)
    column = read_as(raw, raw.declared or DTYPES.get(raw.values.dtype.kind) or _kind_of_text(raw))
    if column.kind is not Kind.NUMBER or raw.declared:
        return column
    if not is_named and _numbers_the_rows(column):
        return read_as(raw, Kind.IDENTIFIER)
    return column


def read_all(raws: Iterable[RawColumn], named: Iterable[str]) -> list[Column]:
    """Read several columns, so that one refusal names every column at fault."""
    columns: list[Column] = []
    faults: list[Fault] = []
    named = set(named)
    for raw in raws:
        try:
            columns.append(read(raw, is_named=raw.name in named))
        except TableFormatError as error:
            faults += error.args
    if faults:
        raise TableFormatError(*faults)
    return columns


def read_as(raw: RawColumn, kind: Kind) -> Column:
    """Read a column as one kind. Dates become days since 1970, and durations become seconds."""
    stored_as = DTYPES.get(raw.values.dtype.kind)
    column = Column(raw.name, kind, raw.values, missing=raw.missing)
    if kind not in MEASURES:
        return replace(column, values=raw.texts, keeps_case=raw.reading == "exact labels")
    if kind is Kind.DATE and stored_as is kind:
        return replace(column, values=(raw.values - np.datetime64(0, "s")) / np.timedelta64(1, "D"))
    if kind is Kind.DATE:
        day_first = dates.is_day_first(raw)
        days = {text: dates.days(raw, text, day_first) for text in raw.distinct}
        return replace(column, values=_look_up(raw, days), day_first=day_first)
    if kind is Kind.DURATION:
        return replace(column, values=raw.values / np.timedelta64(1, "s"))

    if stored_as in (Kind.NUMBER, Kind.BOOLEAN):
        numbers = raw.values.astype(float)
    elif kind is Kind.BOOLEAN or any(folded(text) in TRUTHS for text in raw.distinct[:1]):
        numbers = _look_up(raw, {text: _truth(raw, text) for text in raw.distinct})
    else:
        amounts = _amounts(raw)
        decimal = _decimal_mark(raw, amounts)
        unit = next((amount.unit for amount in amounts.values()), "")
        column = replace(column, decimal=decimal, unit=unit)
        numbers = _look_up(raw, {text: one.under(decimal or ".") for text, one in amounts.items()})
    codes = [code.under(raw.decimal or ".") for code in map(parse, raw.missing) if code]
    numbers[np.isin(numbers, np.array(codes, float))] = np.nan
    for row in np.flatnonzero(np.isinf(numbers)):
        if raw.texts[row] != GAP:
            raise _not_a_number(raw, raw.texts[row], "which is not a finite number")
        numbers[row] = np.nan
    return replace(column, values=numbers)


def _kind_of_text(raw: RawColumn) -> Kind:
    """Return the first kind that fits the column's different values."""
    texts = raw.distinct
    if not texts:
        return Kind.EMPTY
    if all(folded(text) in TRUTHS for text in texts):
        return Kind.BOOLEAN
    if dates.are_months_with_points(texts):
        return Kind.DATE
    if all(amount and not amount.unit for amount in raw.amounts.values()):
        return Kind.NUMBER
    if dates.are_dates(texts):
        return Kind.DATE
    written = raw.texts[~raw.gaps]
    # A few values such as 1, 2 and "3+" lose nothing by being labels.
    are_few = len(texts) <= min(FEW_LABELS, len(written) / 5)
    units = {amount and amount.unit for amount in raw.amounts.values()}
    has_one_unit = len(units) == 1 and None not in units
    if are_amounts(texts) and (has_one_unit or not are_few):
        return Kind.NUMBER  # Reading them will name the first that is not a number.

    counts: Counter[str] = Counter()
    for text, count in Counter(written.tolist()).items():
        counts[folded(text)] += count
    if list(counts.values()).count(1) <= max(2, len(written) / 2):
        return Kind.CATEGORY
    spaces = np.mean([text.strip().count(" ") for text in written])
    return Kind.FREE_TEXT if spaces >= SPACES_IN_PROSE else Kind.IDENTIFIER


def _look_up(raw: RawColumn, numbers: Mapping[str, float | None]) -> Array:
    return np.array([numbers.get(text, np.nan) for text in raw.texts], dtype=float)


def _truth(raw: RawColumn, text: str) -> float:
    amount = raw.amounts[text]
    value = TRUTHS.get(folded(text), amount.point if amount else None)
    if value is None or value not in (0, 1):
        raise TableError(f"{raw.place_of(text)}, where True or False is needed.")
    return value


def _amounts(raw: RawColumn) -> dict[str, Amount]:
    """Check that every cell is a number, and that all are in one unit."""
    amounts = {text: amount for text, amount in raw.amounts.items() if amount}
    units = Counter(amount.unit for amount in amounts.values())
    unit = max(units, key=units.__getitem__, default="")
    for text, amount in raw.amounts.items():
        if not amount:
            raise _not_a_number(raw, text, "which is not a number")
        if amount.unit != unit:
            others = f"are in {unit}" if unit else "have no unit"
            raise _not_a_number(raw, text, f"but most of its numbers {others}")
    return amounts


def _decimal_mark(raw: RawColumn, amounts: dict[str, Amount]) -> str | None:
    """Find the decimal mark from the column, from the reader, or from the rest of the file."""
    proven = proven_marks(amounts.values())
    if len(proven) > 1:
        point = next(text for text, amount in amounts.items() if amount.comma is None)
        comma = next(text for text, amount in amounts.items() if amount.point is None)
        text = (
            f"{raw.place_of(point)}, with a decimal point. {raw.place_of(comma)}, with a decimal "
            "comma. Mend whichever is wrong."
        )
        raise TableFormatError(Fault(Topic.NUMBERS, text, (leave_out(raw.name),)))
    ambiguous = next((text for text, amount in amounts.items() if amount.is_ambiguous), None)
    if proven or raw.decimal or not ambiguous:
        return next(iter(proven), raw.decimal or raw.likely_decimal)
    if len(likely := {raw.likely_decimal, mark_by_size(amounts.values())} - {None}) == 1:
        return likely.pop()
    choices = tuple(
        Choice(f"Read it as {amounts[ambiguous].under(mark):.10g}", "decimal", mark)
        for mark in ".,"
    )
    text = f"{raw.place_of(ambiguous)}, whose mark may stand for decimals or for thousands."
    raise TableFormatError(Fault(Topic.NUMBERS, text, choices))


def _not_a_number(raw: RawColumn, text: str, reason: str) -> TableFormatError:
    choices = [read_column_as(raw.name, "category", "labels"), leave_out(raw.name)]
    if not re.search(r"\d", text):
        codes = [*raw.missing, text.strip()]
        choices.insert(0, Choice(f"Treat {text[:20]!r} as missing", "missing", codes, raw.name))
    sentence = f"{raw.place_of(text)}, {reason}. If that is a mistake, mend it."
    return TableFormatError(Fault(Topic.NUMBERS, sentence, tuple(choices)))


def counts_rows(column: Column) -> bool:
    """Tell whether a column holds different whole numbers, with few left out between them."""
    values = column.values[~column.gaps]
    if not _are_distinct_whole_numbers(values):
        return False
    step = np.diff(np.unique(values)).min()  # Rows may be numbered 10, 20, 30.
    return bool(np.ptp(values) < 1.5 * step * len(values))


def _are_distinct_whole_numbers(values: Array) -> bool:
    return not (values % 1).any() and len(np.unique(values)) >= max(4, 0.9 * len(values))


def _numbers_the_rows(column: Column) -> bool:
    """Values alone cannot tell a counter from ages or years, so the name must agree."""
    name = column.name.strip()
    if ID_NAME.search(name):
        return _are_distinct_whole_numbers(column.values[~column.gaps])
    return bool(COUNTER_NAME.search(name) and not TIME_NAME.search(name) and counts_rows(column))
