"""Settle how a table is read and split, and turn it into a matrix."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..inputs.checks import Indices, check_count
from ..numerics.precision import restore_dependences
from ..results.wording import counted, listed
from ..solvers.splits import Split, check_share, distinct_rows, encode_groups
from .columns import MEASURES
from .errors import Fault, TableError, TableFormatError, Topic
from .findings.diagnostics import OLSDiagnostics
from .models import MIN_TEST_ROWS, MIN_TRAINING_ROWS, split
from .preparation import UNUSED, Preprocessor
from .prepared import Prepared
from .readings import Readings
from .series import Series, detected_series, stated_series
from .table import Checked

MOST_NUMBERS = 100_000_000  # This limits rows times prepared features, to 800 MB of floats.


@dataclass(frozen=True)
class Plan:
    """How to split a table, and how large it may become."""

    order: Any = None  # This is a column's exact name, True, False or None, as in `compare`.
    test_share: float = 0.2
    folds: int = 5
    seed: int = 0
    most_numbers: int = MOST_NUMBERS
    most_features: int = MOST_NUMBERS

    def split(self, table: Checked, series: Series | None) -> Split:
        """Return the training rows and the test rows."""
        if series is None:
            return split(*_members(table), self.test_share, self.folds, self.seed)
        check_count(self.folds, "folds", least=2)
        training, held_out = series.hold_out_latest(check_share(self.test_share))
        has_two_folds = len(series.forward_folds(training, self.folds)) > 1
        if not has_two_folds or len(training) < MIN_TRAINING_ROWS or len(held_out) < MIN_TEST_ROWS:
            raise TableError(
                f"The series is too short: it would have {counted(len(training), 'training row')} "
                f"and {counted(len(held_out), 'test row')}. Add rows, or change test_share."
            )
        return training, held_out

    def check_size(self, preprocessor: Preprocessor, rows: int) -> None:
        """Refuse a table that would encode to too large a matrix, before the matrix is built."""
        features = len(preprocessor.sources)
        if features > self.most_features:
            text = (
                f"The table would become {features:,} features, and the limit is "
                f"{self.most_features:,}."
            )
        elif rows * features > self.most_numbers:
            text = (
                f"The table would become {rows:,} rows of {features:,} features, which is "
                f"{rows * features:,} numbers. The limit is {self.most_numbers:,}."
            )
        else:
            return
        widest = sorted(preprocessor.used.values(), key=lambda one: len(one.names), reverse=True)
        if wide := [f"{one.name!r} ({len(one.names):,})" for one in widest if len(one.names) > 2]:
            text += f" These columns make the most features: {listed(wide)}."
        raise TableFormatError(Fault(Topic.SIZE, f"{text} Use fewer columns, or fewer rows."))


class Design:
    """A table with its readings settled, split and turned into numbers."""

    def __init__(self, table: Checked, plan: Plan, series: Series | None) -> None:
        self.series = series
        self.training, self.held_out = plan.split(table, series)
        rows = len(table.index)
        readings = Readings(table, self.training, lambda one: plan.check_size(one, rows))
        self.table = table = readings.settle_features(is_series=series is not None)
        self.questions = readings.questions

        target = table.target.name
        columns = [column.rows(self.training) for column in table.features]
        self.preprocessor = preprocessor = Preprocessor.fit(columns, target)
        preprocessor.require_a_feature()
        plan.check_size(preprocessor, rows)
        preprocessor.note_labels(table.features)
        names, sources = tuple(preprocessor.sources), tuple(preprocessor.sources.values())
        precisions = np.array([table.precision(source) for source in sources])
        X = restore_dependences(preprocessor.transform(table.features), precisions)
        groups = encode_groups(table.groups.labels) if table.groups and not series else None
        index = tuple(table.index.tolist())
        self.data = Prepared(X, table.target.values, names, sources, target, index, groups)
        self.diagnostics = OLSDiagnostics.of(self.data)


def design_for(table: Checked, plan: Plan) -> Design:
    """Settle the target's codes, then the order of the rows, and the features' readings."""

    def stated(table: Checked) -> Series | None:
        is_stated = plan.order is not None and plan.order is not False
        return (
            stated_series(table, None if plan.order is True else plan.order) if is_stated else None
        )

    training, _ = plan.split(table, stated(table))
    readings = Readings(table, training, lambda one: plan.check_size(one, len(training)))
    table = readings.settle_target()
    if readings.questions:
        raise TableFormatError(*readings.questions)

    design = Design(table, plan, stated(table))
    if plan.order is None and not table.groups:
        residuals = design.diagnostics.residuals if design.diagnostics else None
        if series := detected_series(design.table, residuals):
            design = Design(table, plan, series)
    if design.questions:
        raise TableFormatError(*design.questions)
    return design


def _members(table: Checked) -> tuple[Indices, str]:
    """Number the rows so that those which must stay together are equal, and name that unit."""
    if table.groups:
        return encode_groups(table.groups.labels), "groups"
    used = [column for column in [*table.features, table.target] if column.kind not in UNUSED]
    return distinct_rows([one.values if one.kind in MEASURES else one.labels for one in used])
