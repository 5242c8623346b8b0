"""Turn raw columns into numbers by a recipe learnt from the training rows, and say what it does."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import Self

import numpy as np

from ..inputs.cautions import warn_about_data
from ..inputs.checks import Array
from ..results.wording import listed
from .columns import MEASURES, Column
from .errors import TableError
from .raw import Kind, RawColumn, RawTable
from .spellings import folded, label
from .treatments import UNITS, Category, Measure


class Step(Enum):
    """Something done to a column, as the report says it of several."""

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

Account = dict[str, dict[Step, str]]  # for each raw column, its steps and their particulars


@dataclass(frozen=True, eq=False)
class Recipe:
    """How each raw feature becomes columns of numbers."""

    used: dict[str, Measure | Category]
    left_out: dict[str, Step]
    sources: dict[str, str]
    """Each prepared column, in order, and the raw column that it came from."""

    @classmethod
    def learn(cls, train: Sequence[Column], target: str) -> Self:
        """The recipe for these features. No new name repeats one of theirs, or the target's."""
        used, left_out = {}, {}
        for column in train:
            treatment = _treatment(column)
            if isinstance(treatment, Step):
                left_out[column.name] = treatment
            else:
                used[column.name] = treatment
        if not used:
            reasons = _sentences({name: {step: ""} for name, step in left_out.items()})
            raise TableError("\n".join(["No feature is left to predict from.", *reasons]))
        taken = {target, *used, *left_out}
        sources: dict[str, str] = {}
        for source, treatment in used.items():
            for name in treatment.names:
                while name in sources or (name != source and name in taken):
                    name += "′"
                sources[name] = source
        return cls(used, left_out, sources)

    @property
    def references(self) -> list[str]:
        """The label of each category that has no column, and that the others are measured from."""
        categories = (one for one in self.used.values() if isinstance(one, Category))
        return [f"{category.name} = {category.reference}" for category in categories]

    def transform(self, columns: Sequence[Column]) -> Array:
        """The prepared features, from columns that include all those in use."""
        blocks = [treatment.transform(column) for treatment, column in self._pairs(columns)]
        return np.asfortranarray(np.hstack(blocks))

    def prepare(self, rows: RawTable) -> Array:
        """`transform` for a reader's new rows, with a warning for each surprise in them."""
        found = _columns(rows, list(self.used))
        columns = [replace(one.read(found[name]), name=name) for name, one in self.used.items()]
        for treatment, column in self._pairs(columns):
            for surprise in treatment.surprises(column):
                warn_about_data(surprise)
        return self.transform(columns)

    def describe(self, columns: Sequence[Column]) -> tuple[tuple[str, ...], dict[str, str]]:
        """What `transform` does to a table: in a few sentences, and column by column."""
        account: Account = {column.name: {} for column in columns}
        for name, step in self.left_out.items():
            account[name] = {step: REASONS[step]}
        for treatment, column in self._pairs(columns):
            if isinstance(treatment, Category):
                account[column.name] = dict(_category_steps(treatment, column))
            else:
                account[column.name] = dict(_measure_steps(treatment, column))
        details = {
            name: " ".join(steps.values()) or "Used as it is." for name, steps in account.items()
        }
        return _sentences(account), details

    def _pairs(self, columns: Sequence[Column]) -> Iterator[tuple[Measure | Category, Column]]:
        for column in columns:
            if treatment := self.used.get(column.name):
                is_ticks = treatment.kind is Kind.CATEGORY and column.kind in MEASURES
                yield treatment, column.as_category() if is_ticks else column


def _treatment(training: Column) -> Measure | Category | Step:
    """How to use a column, or why it is left out."""
    if training.kind in UNUSED:
        return UNUSED[training.kind]
    if training.gaps.all():
        return Step.EMPTY
    if training.kind is Kind.CATEGORY:
        category = Category(training)
        return category if category.names else Step.ONE_LABEL
    measure = Measure(training)
    if measure.had_gaps and not np.ptp(measure.known) and measure.kind not in UNITS:
        # A tick or a blank: filling the blanks with the tick would erase all that it says.
        return _treatment(training.as_category())
    return measure


def _measure_steps(measure: Measure, column: Column) -> Iterator[tuple[Step, str]]:
    if measure.kind in CONVERTED:
        yield CONVERTED[measure.kind]
    if gaps := column.gaps.sum():
        step = Step.COMMONEST if measure.kind is Kind.BOOLEAN else Step.MEDIAN
        yield step, f"{gaps:,} gap(s) were filled with {measure.filler}."


def _category_steps(category: Category, column: Column) -> Iterator[tuple[Step, str]]:
    count, reference = len(category.names), category.reference
    yield Step.ENCODED, f"{count:,} column(s) of 0s and 1s, each measured from {reference!r}."
    written = defaultdict(list)
    for text in dict.fromkeys(column.values[~column.gaps]):
        written[label(text)].append(repr(text))
    if merged := [" = ".join(texts) for _, texts in sorted(written.items()) if len(texts) > 1]:
        yield Step.MERGED, f"Merged: {', '.join(merged)}."
    if rare := [category.spelling[one] for one in category.rare]:
        yield Step.POOLED, f"Pooled as rare: {', '.join(map(repr, rare))}."
    if gaps := column.gaps.sum():
        yield Step.GAP_LABEL, f"{gaps:,} gap(s) count as a label."
    if unseen := len(category.unseen(column)):
        stand_in = "(rare)" if rare else reference
        yield Step.UNSEEN, f"{unseen:,} test row(s) with a new label count as {stand_in!r}."


def _sentences(account: Account) -> tuple[str, ...]:
    sentences = []
    for step in Step:
        if names := [name for name, steps in account.items() if step in steps]:
            sentences.append(step.value.format(listed(names)))
    return tuple(sentences)


def _columns(rows: RawTable, features: list[str]) -> dict[str, RawColumn]:
    """The features, found by name; failing that, by a name that differs in case or outer spaces."""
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
