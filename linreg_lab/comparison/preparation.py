"""Impute and one-hot encode raw columns as learnt in training, and describe each step."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import Self

import numpy as np

from ..inputs.cautions import warn_about_data
from ..inputs.checks import Array
from ..results.wording import counted, listed
from .columns import MEASURES, Column
from .errors import TableError
from .raw import Kind, RawColumn, RawTable
from .spellings import folded, label
from .treatments import UNITS, Imputer, OneHotEncoder


class Step(Enum):
    """A preprocessing step. Its value is the report's sentence, and pickles store that value."""

    IDENTIFIER = "Left out as identifiers, with a different value in most rows: {}."
    FREE_TEXT = "Left out as free text, with too many different values: {}."
    EMPTY = "Left out, with no value in the training rows: {}."
    ONE_LABEL = "Left out, with one label or only rare ones in the training rows: {}."
    ENCODED = "Each label but the commonest got a column of 0s and 1s: {}."
    MERGED = "Labels that differ only in case, outer spaces or padding zeros were merged: {}."
    POOLED = "Rare labels share one column: {}."
    GAP_LABEL = "A gap counts as a label: {}."
    UNSEEN = "Labels found only in test rows count as rare, or else as the commonest: {}."
    BOOLEAN = "True became 1, and False 0: {}."
    DATE = "Dates became days since 1970: {}."
    DURATION = "Durations became seconds: {}."
    MEDIAN = "Gaps were filled with the training rows' median: {}."
    COMMONEST = "Gaps were filled with the training rows' commonest value: {}."
    INDICATOR = "Being missing says something about the target, so it got a column of its own: {}."
    UNIT = "The unit was removed: {}."


UNUSED = {Kind.IDENTIFIER: Step.IDENTIFIER, Kind.FREE_TEXT: Step.FREE_TEXT, Kind.EMPTY: Step.EMPTY}
REASONS = {
    Step.IDENTIFIER: "Left out, because most rows have a value of their own.",
    Step.FREE_TEXT: "Left out as free text.",
    Step.EMPTY: "Left out, because no training row has a value.",
    Step.ONE_LABEL: "Left out, because the training rows hold one label, or only rare ones.",
}
CONVERTED = {
    Kind.BOOLEAN: (Step.BOOLEAN, "True is 1, and False is 0."),
    Kind.DATE: (Step.DATE, "Days since 1970, in UTC."),
    Kind.DURATION: (Step.DURATION, "Seconds."),
}

StepLog = dict[str, dict[Step, str]]  # This maps each raw column to its steps and their details.


@dataclass(frozen=True, eq=False)
class Preprocessor:
    """An imputer or an encoder for each raw feature, or the reason why it is left out."""

    used: dict[str, Imputer | OneHotEncoder]
    left_out: dict[str, Step]
    sources: dict[str, str]
    """Each prepared column, in order, and the raw column that it came from."""

    @classmethod
    def fit(cls, train: Sequence[Column], target: str) -> Self:
        """Learn from the training columns. No new name repeats one of theirs, or the target's."""
        used, left_out = {}, {}
        for column in train:
            transformer = _fit_transformer(column)
            if isinstance(transformer, Step):
                left_out[column.name] = transformer
            else:
                used[column.name] = transformer
        taken = {target, *used, *left_out}
        sources: dict[str, str] = {}
        for source, transformer in used.items():
            for name in transformer.names:
                while name in sources or (name != source and name in taken):
                    name += "′"
                sources[name] = source
        return cls(used, left_out, sources)

    def require_a_feature(self) -> None:
        if not self.used:
            reasons = _sentences({name: {step: ""} for name, step in self.left_out.items()})
            raise TableError("\n".join(["No feature is left to predict from.", *reasons]))

    def note_labels(self, columns: Sequence[Column]) -> None:
        """Record the labels of the whole table, so that `prepare` can refuse any other."""
        for transformer, column in self._pairs(columns):
            if isinstance(transformer, OneHotEncoder):
                transformer.in_table = frozenset(column.labels)

    @property
    def references(self) -> list[str]:
        """The reference level of each category, which has no column of its own."""
        encoders = (one for one in self.used.values() if isinstance(one, OneHotEncoder))
        return [f"{encoder.name} = {encoder.reference}" for encoder in encoders]

    def transform(self, columns: Sequence[Column]) -> Array:
        """Build the feature matrix from columns that include all those in use."""
        blocks = [transformer.transform(column) for transformer, column in self._pairs(columns)]
        return np.asfortranarray(np.hstack([np.empty((len(columns[0].values), 0)), *blocks]))

    def prepare(self, rows: RawTable) -> Array:
        """Read and transform new raw rows, and warn of values unlike the training rows'."""
        found = _match_columns(rows, list(self.used))
        columns = [replace(one.read(found[name]), name=name) for name, one in self.used.items()]
        for transformer, column in self._pairs(columns):
            for message in transformer.data_warnings(column):
                warn_about_data(message)
        return self.transform(columns)

    def describe(self, columns: Sequence[Column]) -> tuple[tuple[str, ...], dict[str, str]]:
        """Describe what `transform` does, in a few sentences and then column by column."""
        log: StepLog = {column.name: {} for column in columns}
        for name, step in self.left_out.items():
            log[name] = {step: REASONS[step]}
        for transformer, column in self._pairs(columns):
            if isinstance(transformer, OneHotEncoder):
                log[column.name] = dict(_encoder_steps(transformer, column))
            else:
                log[column.name] = dict(_imputer_steps(transformer, column))
        details = {
            name: " ".join(steps.values()) or "Used as it is." for name, steps in log.items()
        }
        return _sentences(log), details

    def _pairs(self, columns: Sequence[Column]) -> Iterator[tuple[Imputer | OneHotEncoder, Column]]:
        for column in columns:
            if transformer := self.used.get(column.name):
                needs_labels = transformer.kind is Kind.CATEGORY and column.kind in MEASURES
                yield transformer, column.as_category() if needs_labels else column


Recipe = Preprocessor  # Pickles of versions 1 to 3 use this name.


def _fit_transformer(training: Column) -> Imputer | OneHotEncoder | Step:
    """Fit an imputer or an encoder to a column, or return the reason to leave it out."""
    if training.kind in UNUSED:
        return UNUSED[training.kind]
    if training.gaps.all():
        return Step.EMPTY
    if training.kind is Kind.CATEGORY:
        encoder = OneHotEncoder(training)
        return encoder if encoder.names else Step.ONE_LABEL
    imputer = Imputer(training)
    is_one_value_or_missing = imputer.had_gaps and not np.ptp(imputer.known)
    if is_one_value_or_missing and imputer.kind not in UNITS:
        # Imputing would make this column constant, so encode whether the value is present.
        return _fit_transformer(training.as_category())
    return imputer


def _imputer_steps(imputer: Imputer, column: Column) -> Iterator[tuple[Step, str]]:
    if imputer.kind in CONVERTED:
        yield CONVERTED[imputer.kind]
    if gaps := column.gaps.sum():
        step = Step.COMMONEST if imputer.kind is Kind.BOOLEAN else Step.MEDIAN
        yield step, f"We filled {counted(gaps, 'missing value')} with {imputer.fill_text}."
    if imputer.has_indicator:
        yield Step.INDICATOR, "A column of 0s and 1s records which values were missing."
    if imputer.unit:
        yield Step.UNIT, f"The numbers are in {imputer.unit}."


def _encoder_steps(encoder: OneHotEncoder, column: Column) -> Iterator[tuple[Step, str]]:
    count, reference = len(encoder.names), encoder.reference
    yield (
        Step.ENCODED,
        f"{counted(count, 'column')} of 0s and 1s, each measured from {reference!r}.",
    )
    written = defaultdict(list)
    for text in dict.fromkeys(column.values[~column.gaps]):
        written[label(text, column.keeps_case)].append(repr(text))
    if merged := [" = ".join(texts) for _, texts in sorted(written.items()) if len(texts) > 1]:
        yield Step.MERGED, f"Merged: {', '.join(merged)}."
    if rare := [encoder.spelling[one] for one in encoder.rare]:
        yield Step.POOLED, f"Pooled as rare: {', '.join(map(repr, rare))}."
    if gaps := column.gaps.sum():
        yield Step.GAP_LABEL, f"Being missing counts as a label, in {counted(gaps, 'row')}."
    if unseen := len(encoder.unseen(column)):
        substitute = "(rare)" if rare else reference
        yield (
            Step.UNSEEN,
            f"A new label counts as {substitute!r}, in {counted(unseen, 'test row')}.",
        )


def _sentences(log: StepLog) -> tuple[str, ...]:
    sentences = []
    for step in Step:
        if names := [name for name, steps in log.items() if step in steps]:
            sentences.append(step.value.format(listed(names)))
    return tuple(sentences)


def _match_columns(rows: RawTable, features: list[str]) -> dict[str, RawColumn]:
    """Find each feature by its exact name, or else ignoring case and outer spaces."""
    exact, loose, wanted = defaultdict(list), defaultdict(list), set(features)
    for column in rows.columns:
        if column.name in wanted:
            exact[column.name].append(column)
        else:
            loose[folded(column.name)].append(column)
    found = {name: exact[name] or loose[folded(name)] for name in features}
    if missing := [name for name in features if not found[name]]:
        raise TableError(
            f"The new rows lack the column(s) {listed(map(repr, missing), 20)}; they have "
            f"{listed(map(repr, rows.names))}. Add each one, with None for a value that you do not "
            "know."
        )
    if repeated := [name for name in features if len(found[name]) > 1]:
        raise TableError(f"The new rows have two columns named {repeated[0]!r}. Drop one.")
    return {name: columns[0] for name, columns in found.items()}
