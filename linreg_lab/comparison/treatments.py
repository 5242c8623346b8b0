"""Transformers that are fitted to one training column, and then applied to any rows."""

import difflib
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from ..inputs.checks import Array
from ..results.wording import counted, listed
from .columns import Column, read_as
from .errors import TableError, TableFormatError
from .raw import Kind, RawColumn
from .spellings import GAP, is_missing, label

EXTRAPOLATION_MARGIN = 0.25  # A value this fraction of the training range beyond it gets a warning.
MAX_LEVELS = 500  # Beyond this, the least frequent labels are pooled, which bounds the width of X.
UNITS = {Kind.DATE: "days", Kind.DURATION: "seconds"}
SECONDS_IN_A_DAY = 86_400


def min_frequency(training_rows: int) -> int:
    """Return how many rows a label needs for its own column: 5, or down to 2 in a small table."""
    return int(np.clip(training_rows // 20, 2, 5))


def shown(value: float, kind: Kind) -> str:
    """Format a number, boolean, date or duration as a user would write it."""
    if kind is Kind.DATE:
        moment = np.datetime64(round(value * SECONDS_IN_A_DAY), "s")
        return str(np.datetime_as_string(moment, unit="auto"))
    if kind is Kind.DURATION:
        return f"{value:.10g} s"
    if kind is Kind.BOOLEAN and value in (0, 1):
        return str(bool(value))
    return f"{value:.10g}"


class Imputer:
    """Fills the missing values of a numeric column with the training median."""

    # These defaults are for pickles that were made before the fields were.
    day_first: bool | None = None
    decimal: str | None = None
    missing: tuple[str, ...] = ()
    unit, has_indicator = "", False

    def __init__(self, training: Column) -> None:
        self.name, self.kind, self.day_first = training.name, training.kind, training.day_first
        self.decimal, self.unit, self.missing = training.decimal, training.unit, training.missing
        self.has_indicator = training.has_indicator
        self.known = training.values[~training.gaps]
        self.had_gaps = bool(training.gaps.any())
        self.names = [f"{self.name} ({UNITS[self.kind]})" if self.kind in UNITS else self.name]
        self.names += [f"{self.name} (missing)"] * self.has_indicator
        self.captions = self.names

    @property
    def fill_value(self) -> float:
        """The median, or for booleans the mode, which is False in a tie."""
        median = float(np.median(self.known))
        return float(median > 0.5) if self.kind is Kind.BOOLEAN else median

    @property
    def fill_text(self) -> str:
        return shown(self.fill_value, self.kind)

    def read(self, raw: RawColumn) -> Column:
        """Parse new rows as the training rows were, unless they show other marks or order."""
        order = {True: "day-first", False: "month-first", None: "date"}[self.day_first]
        raw = replace(raw, reading=order, missing=self.missing, decimal=self.decimal or ".")
        try:
            column = read_as(raw, self.kind)
        except TableFormatError as error:  # Its choices are arguments that only `compare` has.
            raise TableError(error.args[0].text) from None
        if column.unit not in ("", self.unit):
            unit = f"in {self.unit}" if self.unit else "as a plain number"
            raise TableError(f"{raw.place_of(raw.distinct[0])}. Give it {unit}, as in training.")
        return column

    def transform(self, column: Column) -> Array:
        filled = np.where(column.gaps, self.fill_value, column.values)
        return np.column_stack([filled, column.gaps] if self.has_indicator else [filled])

    def data_warnings(self, column: Column) -> Iterator[str]:
        """Yield a warning for unexpected missing values, and for extrapolation."""
        if not self.had_gaps and (gaps := column.gaps.sum()):
            yield (
                f"Column {self.name!r} has {counted(gaps, 'missing value')}, and had none in the "
                f"training rows. We used {self.fill_text}, a typical training value."
            )
        values, low, high = column.values, self.known.min(), self.known.max()
        margin = EXTRAPOLATION_MARGIN * (high - low)
        far = dict.fromkeys(values[(values < low - margin) | (values > high + margin)])
        held = listed((shown(value, self.kind) for value in far), 3)
        least, most = shown(low, self.kind), shown(high, self.kind)
        if far and low == high:
            yield (
                f"Column {self.name!r} holds {held}, but was always {least} in the "
                "training rows. Its effect is unknown, so the prediction ignores it."
            )
        elif far:
            yield (
                f"Column {self.name!r} holds {held}, far outside the training range of {least} to "
                f"{most}. It was used as given, so the prediction is an extrapolation. Check the "
                "value and its units."
            )


class OneHotEncoder:
    """One-hot encodes a category, pooling rare labels and dropping the commonest level."""

    kind = Kind.CATEGORY
    # These defaults are for pickles that were made before the fields were.
    keeps_case = False
    missing: tuple[str, ...] = ()
    in_table: frozenset[str] | None = None  # These are the labels of the test rows too.

    def __init__(self, training: Column) -> None:
        self.name, labels = training.name, training.labels
        self.keeps_case, self.missing = training.keeps_case, training.missing
        counts = Counter(sorted(labels))
        self.spelling = _commonest_spellings(labels, training.values)
        self.rare = _rare_labels(counts, min_frequency(len(labels))) if training.pools_rare else []
        common = sorted(counts.keys() - set(self.rare))
        self._levels = {one: k for k, one in enumerate(common)}
        self._dropped = int(np.argmax([counts[one] for one in common])) if common else 0

        levels = [self.spelling[one] for one in common] + ["(rare)"] * bool(self.rare)
        self.reference = levels.pop(self._dropped)
        self.names = [f"{self.name} = {level}" for level in levels]
        self.captions = [f"{level} ({self.name})" for level in levels]

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Convert pickles of versions 1 and 2, which held a scikit-learn encoder."""
        if state.pop("_encoder", None):
            common = sorted(state["spelling"].keys() - set(state["rare"]))
            state["_levels"] = {label(one): k for k, one in enumerate(common)}
            state["spelling"] = {label(one): text for one, text in state["spelling"].items()}
            state["rare"] = list(map(label, state["rare"]))
        self.__dict__ = state

    def read(self, raw: RawColumn) -> Column:
        """Read new rows. A label that the table never had is most likely a slip, so refuse it."""
        column = read_as(replace(raw, missing=self.missing), Kind.CATEGORY)
        column = replace(column, keeps_case=self.keeps_case)
        for text, one in zip(column.values, self._labels(column), strict=True):
            if self.in_table is not None and one != GAP and one not in self.in_table:
                raise TableError(
                    f"{raw.place_of(text)}, which is not among the table's labels. "
                    f"{self.nearest(one)} If the label is really new, leave it empty, as None."
                )
        return column

    def nearest(self, unknown: str) -> str:
        """Say in a sentence which training labels are most like an unknown one."""
        spellings = [text for one, text in self.spelling.items() if one != GAP]
        by_likeness = difflib.get_close_matches(unknown.casefold(), map(str.casefold, spellings), 3)
        near = [text for one in by_likeness for text in spellings if text.casefold() == one]
        if near:
            return f"Did you mean {' or '.join(map(repr, dict.fromkeys(near)))}?"
        return f"They are {listed(map(repr, spellings), 12)}."

    def transform(self, column: Column) -> Array:
        """Encode a column. An unseen label counts as rare, or as the commonest if none is rare."""
        otherwise = len(self.names) if self.rare else self._dropped
        levels = np.array([self._levels.get(one, otherwise) for one in self._labels(column)])
        own_levels = np.delete(np.arange(len(self.names) + 1), self._dropped)
        return (levels[:, None] == own_levels).astype(float)

    def unseen(self, column: Column) -> np.ndarray:
        """Return the values whose label is in no training row."""
        return column.values[[one not in self.spelling for one in self._labels(column)]]

    def data_warnings(self, column: Column) -> Iterator[str]:
        """Yield a warning for labels that no training row has."""
        new = dict.fromkeys(text.strip() for text in self.unseen(column))
        if not new:
            return
        held = listed((repr(text) if text != GAP else "(gap)" for text in new), 3)
        known = listed(self.spelling.values())
        if self.rare:
            yield (
                f"Column {self.name!r} holds {held}, which no training row has. It was counted "
                f"with the rare labels. The training labels are {known}."
            )
        else:
            yield (
                f"Column {self.name!r} holds {held}, which no training row has. It was counted "
                f"as the commonest label, {self.reference!r}. The training labels are {known}."
            )

    def _labels(self, column: Column) -> list[str]:
        """Return the labels. An unseen "None" or "NA" counts as missing, as pandas reads it."""
        labels = column.labels.tolist()
        if GAP not in self.spelling:
            return labels
        return [GAP if one not in self.spelling and is_missing(one) else one for one in labels]


Measure, Category = Imputer, OneHotEncoder  # Pickles of versions 1 to 3 use these names.


def _commonest_spellings(labels: np.ndarray, texts: np.ndarray) -> dict[str, str]:
    """Map each label to its commonest spelling, with the most frequent spellings first."""
    spellings: dict[str, str] = {}
    for (one, text), _ in Counter(sorted(zip(labels, texts, strict=True))).most_common():
        spellings.setdefault(one, text.strip() or "(gap)")
    return spellings


def _rare_labels(counts: Counter[str], min_count: int) -> list[str]:
    """Choose the labels to pool in one column. A single rare label keeps its own."""
    rare = {one for one, count in counts.items() if count < min_count}
    if len(rare) == 1:
        rare = set()
    if len(counts) - len(rare) >= MAX_LEVELS:
        rare = set(sorted(counts, key=counts.__getitem__)[: 1 - MAX_LEVELS])
    return sorted(rare)
