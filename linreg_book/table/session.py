"""What the page can ask of one table. Each public method answers one request."""

import warnings
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from linreg_lab.comparison import Comparison
from linreg_lab.comparison.columns import MEASURES, read
from linreg_lab.comparison.design import Plan
from linreg_lab.comparison.errors import Choice, TableError, TableFormatError
from linreg_lab.comparison.raw import Kind, RawColumn, RawTable
from linreg_lab.comparison.run import compare_checked
from linreg_lab.comparison.summary import summarised
from linreg_lab.comparison.table import checked_table
from linreg_lab.comparison.totals import find_totals
from linreg_lab.comparison.treatments import Imputer, OneHotEncoder, shown
from linreg_lab.inputs.cautions import DataWarning
from linreg_lab.results.tables import Bullets, Grid
from linreg_lab.results.wording import alike
from linreg_lab.solvers.registry import ESTIMATORS
from linreg_lab.stats.inference import inference

from ..cells.outputs import view
from ..figures.practice.compare import FEATURES, Compare
from .drawing import figure_of

MOST_NUMBERS = 2_000_000  # This limits rows times prepared features.
FIRST_ROWS = 5
NOT_FEATURES = (Kind.IDENTIFIER, Kind.FREE_TEXT, Kind.EMPTY)
INDEX = "An index is a row's number in your file, as in the first rows above."

Reply = dict[str, Any]
Model = dict[str, Any]  # This has the target, the features, those named by a tick, and the groups.


def offered(text: str, choices: Sequence[Choice] = ()) -> Reply:
    """Describe a sentence with a button for each choice."""
    return {"text": text, "choices": [choice._asdict() for choice in choices]}


class Session:
    def __init__(self, table: RawTable, order: str | bool | None, keep_totals: bool | None) -> None:
        self.table, self.keep_totals = table, keep_totals
        self.order = None if isinstance(order, str) and order not in table.names else order
        self.announce: Callable[[str], None] = lambda step: None
        self._fitted: tuple[Model, Comparison] | None = None

    def read(self) -> Reply:
        table = self.table
        texts = zip(table.index, *(raw.texts[:FIRST_ROWS] for raw in table.columns), strict=False)
        # A word such as "Total" must not make its column look faulty, if the fit will drop it.
        totals = None if self.keep_totals else find_totals(table, table.names[-1])
        if totals and totals.labels:
            table = table.rows(np.delete(np.arange(len(table.index)), totals.rows))
        return {
            "rows": len(self.table.index),
            "columns": list(map(_described, table.columns)),
            "firstRows": [["", *table.names], *([str(cell) for cell in row] for row in texts)],
            "how": " ".join(decision.text for decision in table.decisions),
        }

    def fit(self, model: Model) -> Reply:
        report = self._report(model)
        self.announce("Drawing…")
        findings = report.findings[len(report.verdict) :]
        if any(" index" in finding for finding in findings):
            findings += (INDEX,)
        parts: list[Grid | Bullets | Compare] = [
            report.error_grid(),
            Compare(report),
            *([Bullets("Findings", findings)] if findings else []),
            report.weight_grid(most=FEATURES),
            _standard_errors(report, are_independent=not (model["groups"] or report.is_series)),
            *([Bullets("Preparation", report.preparation)] if report.preparation else []),
        ]
        # How the file was cut up is already on the page, above the report.
        decisions = report.decisions[len(self.table.decisions) :]
        return {
            "summary": [
                offered(report.overview()),
                *(offered(*decision) for decision in decisions),
                *map(offered, [*report.verdict, report.advice]),
            ],
            "outputs": list(map(view, parts)),
            "fields": list(map(_field, report.preprocessor.used.values())),
        }

    def predict(self, model: Model, row: dict[str, str]) -> Reply:
        """The row is typed as it would be in the file."""
        report, index = self._report(model), np.array([1])
        columns = [RawColumn(name, np.array([text], object), index) for name, text in row.items()]
        with warnings.catch_warnings(record=True, action="always", category=DataWarning) as caught:
            predicted = report.predict(RawTable(columns, index))
        values = alike(predicted[name].item() for name in ESTIMATORS)
        rows = [(one.label, value) for one, value in zip(ESTIMATORS.values(), values, strict=True)]
        notes = [str(warning.message) for warning in caught or []]
        header = ("estimator", report.target)
        return {"outputs": [view(Grid("The prediction", [header, *rows], notes))]}

    def draw(self, name: str, model: Model, **columns: Any) -> Reply:
        if name == Compare.name:
            return {"outputs": [view(Compare(self._report(model)))], "notes": [], "scaled": False}
        figure, notes, scaled = figure_of(self.table, name, **columns)
        return {"outputs": [view(figure)], "notes": notes, "scaled": scaled}

    def _report(self, model: Model) -> Comparison:
        if self._fitted is None or self._fitted[0] != model:
            if not model["target"]:
                raise TableError("Choose a target in chapter 14: a column of numbers to predict.")
            table = checked_table(self.table, keep_totals=self.keep_totals, **model)
            plan = Plan(self.order, most_numbers=MOST_NUMBERS, most_features=FEATURES)
            self._fitted = model, compare_checked(table, plan, announce=self.announce)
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


def _standard_errors(report: Comparison, are_independent: bool) -> Grid | Bullets:
    title, train = "Standard errors", report.models.train
    try:
        found = inference(train.named_features, train.y)
    except ValueError as error:
        return Bullets(title, [str(error)])
    _, rows, notes = found.as_grid()
    caveat = (
        "These take the rows to be independent and equally noisy. Chapter 16 shows how to check."
    )
    if not are_independent:
        caveat = "These take the rows to be independent. Yours are not, so do not trust them."
    return Grid(f"{title} of least squares, on the training rows", rows, [*notes, caveat])


def _field(treatment: Imputer | OneHotEncoder) -> Reply:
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
    return {"name": treatment.name, "value": value.replace(".", treatment.decimal or ".")}
