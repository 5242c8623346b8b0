"""Say what a column holds, or name the value that only the reader can explain.

A column with a type is taken at its word. Text goes through the rules in `_kind_of_text`.
"""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from ..inputs.checks import Array
from . import dates
from .errors import Fault, TableError, TableFormatError, Topic
from .raw import Kind, RawColumn
from .spellings import GAP, TRUTHS, Marks, folded, is_missing, label, unit

DTYPES = {"b": Kind.BOOLEAN, "M": Kind.DATE, "m": Kind.DURATION} | dict.fromkeys("iuf", Kind.NUMBER)
MEASURES = set(DTYPES.values())

ID_NAME = re.compile(
    r"""(?i: (^|[\W_]) (p?id|row.?names?) $  # flat_id
           | ^ (no\.?|index|key) $
           | ^ unnamed:\  )                  # what pandas calls a column with no name
        | [a-z]I[dD]$ | [编序]号               # flatId""",
    re.VERBOSE,
)
COUNTER_NAME = re.compile(
    r"(?i)(^|[\W_])(order|row|obs|record|serial|case|no|nr|number|index|key|#)\.?$"
)
TIME_NAME = re.compile(r"(?i)year|month|week|day|time")

MOST_UNITS, FEWEST_IN_A_UNIT = 8, 3  # 8GB, 16GB and 32GB are amounts; 2WD and 4WD are labels
SPACES_IN_PROSE = 3


@dataclass(frozen=True, eq=False)
class Column:
    """A column that has been read."""

    name: str
    kind: Kind
    values: np.ndarray  # floats with NaN for a measure, and otherwise text with GAP
    day_first: bool | None = None

    @property
    def gaps(self) -> np.ndarray:
        return np.isnan(self.values) if self.kind in MEASURES else self.labels == GAP

    @cached_property
    def labels(self) -> np.ndarray:
        known = {text: label(text) for text in set(self.values)}
        return np.array([known[text] for text in self.values], dtype=object)

    def rows(self, chosen: Any) -> Self:
        return replace(self, values=self.values[chosen])

    def as_category(self) -> Self:
        """Numbers or truths, as labels."""
        spelt = bool if self.kind is Kind.BOOLEAN else float
        texts = [GAP if np.isnan(value) else str(spelt(value)) for value in self.values]
        return replace(self, kind=Kind.CATEGORY, values=np.array(texts, dtype=object))


def read(raw: RawColumn, *, is_named: bool = False) -> Column:
    """Numbers that the reader named, or declared, are never taken for an identifier."""
    if raw.gaps.all():
        return read_as(raw, Kind.EMPTY)
    kind = raw.declared or DTYPES.get(raw.values.dtype.kind) or _kind_of_text(raw)
    column = read_as(raw, kind)
    if kind is Kind.NUMBER and not (is_named or raw.declared) and _numbers_the_rows(column):
        return read_as(raw, Kind.IDENTIFIER)
    return column


def read_as(raw: RawColumn, kind: Kind) -> Column:
    """Dates become days since 1970, and durations seconds."""
    stored_as = DTYPES.get(raw.values.dtype.kind)
    if kind not in MEASURES:
        return Column(raw.name, kind, raw.texts)
    if kind is Kind.DATE and stored_as is kind:
        return Column(raw.name, kind, (raw.values - np.datetime64(0, "s")) / np.timedelta64(1, "D"))
    if kind is Kind.DATE:
        order = dates.is_day_first(raw, _distinct(raw))
        return Column(raw.name, kind, _each(raw, lambda text: dates.days(raw, text, order)), order)
    if kind is Kind.DURATION:
        return Column(raw.name, kind, raw.values / np.timedelta64(1, "s"))
    if stored_as in (Kind.NUMBER, Kind.BOOLEAN):
        numbers = raw.values.astype(float)
    else:
        numbers = _each(raw, lambda text: _number(raw, text, kind))
    if len(infinite := np.flatnonzero(np.isinf(numbers))):
        raise _not_a_number(raw, raw.texts[infinite[0]], "which is not a finite number")
    return Column(raw.name, kind, numbers)


def _kind_of_text(raw: RawColumn) -> Kind:
    """The first rule that fits the column's different values."""
    texts, marks = _distinct(raw), raw.marks or Marks()
    if not texts:
        return Kind.EMPTY if raw.marks else Kind.CATEGORY
    if all(folded(text) in TRUTHS for text in texts):
        return Kind.CATEGORY if _is_text_on_purpose(raw) else Kind.BOOLEAN
    if all(marks.number(text) is not None for text in texts):
        _check_numbers_in_text(raw, texts)
        return Kind.NUMBER
    if dates.are_dates(texts):
        return Kind.DATE
    if _are_amounts(texts):
        return Kind.NUMBER  # reading them will name the first that is no plain number

    written = raw.texts[~raw.gaps]
    counts = Counter(map(folded, written))
    if list(counts.values()).count(1) <= max(2, len(written) / 2):
        return Kind.CATEGORY
    spaces = np.mean([text.strip().count(" ") for text in written])
    return Kind.FREE_TEXT if spaces >= SPACES_IN_PROSE else Kind.IDENTIFIER


def _distinct(raw: RawColumn) -> list[str]:
    return [text for text in dict.fromkeys(raw.texts) if not is_missing(text)]


def _each(raw: RawColumn, convert: Callable[[str], float]) -> Array:
    known = {text: convert(text) for text in _distinct(raw)}
    return np.array([known.get(text, np.nan) for text in raw.texts], dtype=float)


def _number(raw: RawColumn, text: str, kind: Kind) -> float:
    if folded(text) in TRUTHS:
        return TRUTHS[folded(text)]
    number = (raw.marks or Marks()).number(text)
    if kind is Kind.BOOLEAN and number not in (0, 1):
        raise TableError(f"{raw.place_of(text)}, where True or False is needed.")
    if number is None:
        raise _not_a_number(raw, text, "which is not a plain number")
    return number


def _not_a_number(raw: RawColumn, text: str, reason: str) -> TableFormatError:
    return TableFormatError(Fault(Topic.NUMBERS, f"{raw.place_of(text)}, {reason}."))


def _is_text_on_purpose(raw: RawColumn) -> bool:
    """pandas leaves numbers as text if a word such as NA is among them, or if it is told to."""
    is_text = all(isinstance(value, str) for value in raw.values[~raw.gaps])
    has_words_for_gaps = any(map(is_missing, set(raw.texts) - {GAP}))
    return raw.marks is None and is_text and not has_words_for_gaps


def _check_numbers_in_text(raw: RawColumn, texts: list[str]) -> None:
    if _is_text_on_purpose(raw):
        raise _not_a_number(raw, texts[0], "stored as text, so it may be a number or a label")
    if raw.marks or not isinstance(raw.values[~raw.gaps][0], str):
        return
    pointed = [text for text in texts if "." in text]
    if pointed and all(re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", text) for text in pointed):
        raise _not_a_number(raw, pointed[0], "whose point may mark decimals or thousands")


def _are_amounts(texts: list[str]) -> bool:
    """Whether over half are numbers, either bare or in one of a few units."""
    units = Counter(map(unit, texts))
    bare = units.pop("", 0)
    units.pop(None, None)
    in_units = sum(count for count in units.values() if count >= FEWEST_IN_A_UNIT)
    return bare + (in_units if len(units) <= MOST_UNITS else 0) > len(texts) / 2


def _numbers_the_rows(column: Column) -> bool:
    """Values alone cannot tell a counter from ages or years, so the name must agree."""
    name, values = column.name.strip(), column.values[~column.gaps]
    if not (ID_NAME.search(name) or COUNTER_NAME.search(name)):
        return False
    if (values % 1).any() or len(np.unique(values)) < max(4, 0.9 * len(values)):
        return False
    is_consecutive = np.ptp(values) < 1.1 * len(values)
    return bool(ID_NAME.search(name) or (is_consecutive and not TIME_NAME.search(name)))
