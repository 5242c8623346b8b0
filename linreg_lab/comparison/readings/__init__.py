"""Where a column has two plausible readings, test them on the training rows.

If they give much the same model, the plain one stands. If the other is clearly right, it is taken
and the report says so. Otherwise it becomes a question for the reader.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ...inputs.checks import Indices
from ..columns import Column
from ..errors import Decision, Fault
from ..preparation import Preprocessor
from ..table import Checked
from . import codes, labels, leaks
from .trial import Trial

SizeCheck = Callable[[Preprocessor], None]


class Readings:
    """A table whose readings are being settled, with the questions that remain."""

    def __init__(
        self, table: Checked, training: Indices, check_size: SizeCheck = lambda _: None
    ) -> None:
        self.table, self.training, self._check_size = table, training, check_size
        self.questions: list[Fault] = []

    def settle_target(self) -> Checked:
        """Leave out the rows whose target is a code for a missing value."""
        target = self.table.target
        if found := codes.suspects(self.table, target):
            self._record(codes.judge_target(target, found, self._trial(), self.training))
        return self.table.rows(np.flatnonzero(~self.table.target.gaps))

    def settle_features(self, is_series: bool) -> Checked:
        """Codes come first, since one −999 is enough to hide everything else."""
        trial, training = self.settle_codes(), self.training
        for column in self.table.features:
            self._record(labels.labels_with_case(self.table, column, trial, training))
        # The column that explains most goes first, so that a weaker one is judged fairly.
        for column in sorted(self.table.features, key=lambda one: -self._promise(one, trial)):
            self._record(labels.numbers_as_labels(self.table, column, trial, training))
        features = [
            labels.with_indicator(
                labels.rare_labels_apart(column, trial, training), trial, training
            )
            for column in self.table.features
        ]
        self.table = replace(self.table, features=features)

        self._record(leaks.product_leak(self.table, training))
        for column in () if is_series else features:
            if leaks.is_rank(self.table, column, training):
                self._record(leaks.judge_rank(self.table, column, self._without(column), training))
        return self.table

    def settle_codes(self) -> Trial:
        """Go round until nothing changes, because one column's codes can hide another's."""
        doubtful = {one.name: codes.suspects(self.table, one) for one in self.table.features}
        while True:
            trial = self._trial()
            outcomes = {
                column.name: codes.judge_feature(column, found, trial, self.training)
                for column in self.table.features
                if (found := doubtful[column.name])
            }
            taken = [name for name, one in outcomes.items() if one and not isinstance(one, Fault)]
            for name in taken or outcomes:
                self._record(outcomes[name])
                doubtful[name] = None
            if not taken:
                return trial

    def _promise(self, column: Column, trial: Trial) -> float:
        if column.values.dtype == object:
            return 0
        return trial.share_between(np.unique(column.values[self.training], return_inverse=True)[1])

    def _record(self, outcome: tuple[Decision, Column] | Decision | Fault | None) -> None:
        if isinstance(outcome, Fault):
            self.questions.append(outcome)
        elif isinstance(outcome, Decision):
            self.table = self.table.decided(outcome)
        elif outcome:
            self.table = self.table.decided(*outcome)

    def _trial(self, features: list[Column] | None = None) -> Trial:
        features = self.table.features if features is None else features
        columns = [column.rows(self.training) for column in features]
        preprocessor = Preprocessor.fit(columns, self.table.target.name)
        self._check_size(preprocessor)
        y = self.table.target.values[self.training]
        return Trial(preprocessor.transform(columns), y, list(preprocessor.sources))

    def _without(self, column: Column) -> Trial | None:
        others = [one for one in self.table.features if one is not column]
        return self._trial(others) if others else None
