"""What the page can ask of one table. Each public method answers one request."""

import warnings
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from linreg_lab.comparison import Comparison
from linreg_lab.comparison.columns import MEASURES, read
from linreg_lab.comparison.errors import TableError, TableFormatError
from linreg_lab.comparison.raw import Kind, RawColumn, RawTable
from linreg_lab.comparison.run import compare_checked
from linreg_lab.comparison.spellings import Marks
from linreg_lab.comparison.summary import summarised
from linreg_lab.comparison.table import checked_table
from linreg_lab.comparison.treatments import Imputer, OneHotEncoder, shown
from linreg_lab.inputs.cautions import DataWarning
from linreg_lab.results.tables import Bullets, Grid
from linreg_lab.results.wording import rounded
from linreg_lab.solvers.registry import ESTIMATORS
from linreg_lab.stats.inference import inference

from ..cells.outputs import view
from ..figures.practice.compare import FEATURES, Compare
from .drawing import figure_of

MOST_NUMBERS = 2_000_000  # rows times prepared features
NOT_FEATURES = (Kind.IDENTIFIER, Kind.FREE_TEXT, Kind.EMPTY)
INDEX = "An index is a row's number in your file, as in the first rows above."

Reply = dict[str, Any]
Model = dict[str, Any]  # the target, the features and the groups


class Session:
    def __init__(self, table: RawTable) -> None:
        self.table = table
        self.announce: Callable[[str], None] = lambda step: None
        self._fitted: tuple[Model, Comparison] | None = None

    def read(self) -> Reply:
        return {"rows": len(self.table.index), "columns": list(map(_described, self.table.columns))}

    def fit(self, model: Model) -> Reply:
        report = self._report(model)
        self.announce("Drawing…")
        parts: list[Grid | Bullets | Compare] = [
            report.error_grid(),
            *([Bullets("Preparation", report.preparation)] if report.preparation else []),
            Bullets("Findings", [*report.findings, INDEX]),
            Compare(report),
            report.weight_grid(most=FEATURES),
            _standard_errors(report, is_grouped=bool(model["groups"])),
        ]
        marks = self.table.column(model["target"]).marks or Marks()
        return {
            "outputs": list(map(view, parts)),
            "fields": [_field(one, marks.decimal) for one in report.preprocessor.used.values()],
        }

    def predict(self, model: Model, row: dict[str, str]) -> Reply:
        """The row is typed as it would be in the file."""
        report, index = self._report(model), np.array([1])
        columns = [
            replace(self.table.column(name), values=np.array([text], dtype=object), index=index)
            for name, text in row.items()
        ]
        with warnings.catch_warnings(record=True, action="always", category=DataWarning) as caught:
            try:
                predicted = report.predict(RawTable(columns, index))
            except TableFormatError as error:
                cure = "Write it as the box first showed it, or leave it empty."
                raise TableError(f"{error.args[0].text} {cure}") from error
        rows = [(one.label, rounded(predicted[name].item(), 6)) for name, one in ESTIMATORS.items()]
        notes = [str(warning.message) for warning in caught or []]
        header = ("estimator", report.target)
        return {"outputs": [view(Grid("The prediction", [header, *rows], notes))]}

    def draw(
        self, name: str, model: Model, features: Sequence[str], target: str, scaled: bool
    ) -> Reply:
        if name == Compare.name:
            return {"outputs": [view(Compare(self._report(model)))], "notes": []}
        figure, notes = figure_of(self.table, name, features, target, scaled)
        return {"outputs": [view(figure)], "notes": notes}

    def _report(self, model: Model) -> Comparison:
        if self._fitted is None or self._fitted[0] != model:
            if not model["target"]:
                raise TableError("Choose a target in chapter 14: a column of numbers to predict.")
            table = checked_table(self.table, model["target"], model["features"], model["groups"])
            report = compare_checked(
                table, most_numbers=MOST_NUMBERS, most_features=FEATURES, announce=self.announce
            )
            self._fitted = model, report
        return self._fitted[1]


def _described(raw: RawColumn) -> Reply:
    """A column at fault stays among the features, so that it is never left out in silence."""
    try:
        column = read(raw)
    except TableError as error:
        fault = error.args[0].text if isinstance(error, TableFormatError) else str(error)
        return {"name": raw.name, "fault": fault, "isFeature": True, "isNumeric": False}
    return summarised(column)._asdict() | {
        "isFeature": column.kind not in NOT_FEATURES,
        "isNumeric": column.kind in MEASURES,
        "isNumber": column.kind is Kind.NUMBER,
    }


def _standard_errors(report: Comparison, is_grouped: bool) -> Grid | Bullets:
    title, train = "Standard errors", report.models.train
    try:
        found = inference(train.named_features, train.y)
    except ValueError as error:
        return Bullets(title, [str(error)])
    _, rows, notes = found.as_grid()
    caveat = (
        "These take the rows to be independent and equally noisy. Chapter 16 shows how to check."
    )
    if is_grouped:
        caveat = (
            "These take the rows to be independent. Yours come in groups, so do not trust them."
        )
    return Grid(f"{title} of least squares, on the training rows", rows, [*notes, caveat])


def _field(treatment: Imputer | OneHotEncoder, decimal: str) -> Reply:
    """A box in the form for a new row, filled in with a typical value."""
    if isinstance(treatment, OneHotEncoder):
        options = [text if label else "" for label, text in treatment.spelling.items()]
        return {
            "name": treatment.name,
            "value": options[0],
            "options": sorted(options, key=str.casefold),
        }
    if treatment.kind is Kind.BOOLEAN:
        return {"name": treatment.name, "value": treatment.fill_text, "options": ["False", "True"]}
    is_date = treatment.kind is Kind.DATE
    value = shown(
        np.floor(treatment.fill_value) if is_date else treatment.fill_value, treatment.kind
    )
    return {"name": treatment.name, "value": value.replace(".", decimal)}
