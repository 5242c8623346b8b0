"""The result of `compare`, and how it displays."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..inputs.checks import Array
from ..inputs.frames import is_pandas
from ..results.fit import Fit
from ..results.pickles import renamed_fields
from ..results.tables import PLAIN_TEXT, Bullets, Grid
from ..results.wording import alike, counted, listed, rounded
from ..solvers.registry import ESTIMATORS
from ..solvers.selection import CrossValidation
from .columns import Column
from .errors import Decision
from .frames import StoredFrame, labelled, new_rows
from .models import BASELINE, FittedModels
from .preparation import Preprocessor
from .prepared import Prepared
from .raw import Kind, RawTable
from .summary import Summary

COLUMNS_SHOWN, WEIGHTS_SHOWN = 100, 25


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """Four estimators fitted to the same training rows, and scored on the same test rows.

    Its tables are DataFrames. Where pandas is not installed, they are structured arrays.

    Examples
    --------
    >>> area = np.arange(30, 80)
    >>> report = ll.compare({"area": area, "rent": 300 + 10 * area}, "rent")
    >>> list(report.fits), len(report.train), len(report.test)
    (['ols', 'lad', 'ridge', 'lasso'], 40, 10)
    """

    target: str
    """The name of the predicted column."""
    fits: dict[str, Fit]
    """The fits under ``"ols"``, ``"lad"``, ``"ridge"`` and ``"lasso"``. They take prepared rows."""
    errors: Any
    """``rmse`` and ``mae`` on the test rows, for each fit and for the ``"baseline"``."""
    validation: dict[str, CrossValidation]
    """How ``"ridge"`` and ``"lasso"`` chose their λ."""
    findings: tuple[str, ...]
    """What stands out, in plain words."""
    train: Any
    """The rows that were fitted, prepared as numbers."""
    test: Any
    """The rows that were held out, prepared in the same way."""
    preparation: tuple[str, ...] = ()
    """What was done to the table, in a few sentences."""
    treatments: dict[str, str] = field(default_factory=dict)
    """What was done to each raw feature, in full."""
    _preprocessor: Preprocessor | None = None
    columns: tuple[Summary, ...] = ()
    """How each column was read, as its ``name``, ``read_as``, ``gaps`` and ``values``."""
    decisions: tuple[Decision, ...] = ()
    """Each decision about the table, as its ``text`` and the ``choices`` that overrule it."""
    verdict: tuple[str, ...] = ()
    """How good the best model is. The findings begin with these sentences."""
    advice: str = ""
    """What to do next."""
    is_series: bool = False
    """Whether the test rows are the latest of a series, and not a random sample."""
    _naive_forecast: Array | None = None

    def __getstate__(self) -> dict[str, Any]:
        fields = vars(self).items()
        return {name: StoredFrame.of(one) if is_pandas(one) else one for name, one in fields}

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, one in state.items():
            if isinstance(one, StoredFrame):
                state[name] = one.restored("estimator" if name == "errors" else None)
        renamed_fields(_recipe="_preprocessor")(self, state)

    def predict(self, rows: Any) -> Any:
        """Predict from raw rows with each estimator, preprocessing them as in training.

        A label that the table never had is refused. A `DataWarning` names any column with a label
        that only test rows had, a missing value where training had none, or a value far outside
        the training range.

        Parameters
        ----------
        rows : DataFrame, Series, dict or list of dict
            The new rows. Columns are found by name, and others are ignored.

        Returns
        -------
        DataFrame
            One row for each row given, and one column for each estimator.

        Examples
        --------
        >>> area = np.arange(30, 80)
        >>> report = ll.compare({"area": area, "rent": 300 + 10 * area}, "rent")
        >>> report.predict({"area": 50})["ols"].round(6).tolist()
        [800.0]
        """
        if not isinstance(rows, RawTable):  # The page reads its rows itself.
            used = self.preprocessor.used
            durations = [name for name in used if used[name].kind is Kind.DURATION]
            rows = new_rows(rows, list(used), durations)
        X = self.preprocessor.prepare(rows)
        return labelled({method: fit.predict(X) for method, fit in self.fits.items()}, rows.index)

    @property
    def summary(self) -> tuple[str, ...]:
        """How the table was read, how good the model is, and what to do next."""
        sentences = self.overview(), *map(str, self.decisions), *self.verdict, self.advice
        return tuple(filter(None, sentences))

    def overview(self) -> str:
        """Say in a sentence what is predicted from what.

        :meta private:
        """
        used, rows = self.preprocessor.used, len(self.train) + len(self.test)
        text = f"We predict {self.target} from {listed(used, 4)}, using {counted(rows, 'row')}."
        if left_out := self.preprocessor.left_out:
            text += f" We could make no use of {listed(left_out, 4)}."
        return text

    @property
    def weights(self) -> Any:
        """Every weight in the original units, with one column for each estimator."""
        weights = {method: fit.weights for method, fit in self.fits.items()}
        return labelled(weights, self._terms, "term")

    @property
    def captions(self) -> list[str]:
        """The prepared features with each label first, so that they differ when cut short."""
        return [caption for one in self.preprocessor.used.values() for caption in one.captions]

    @property
    def preprocessor(self) -> Preprocessor:
        """The imputation and encoding that were learnt from the training rows."""
        if self._preprocessor:
            return self._preprocessor
        # A report that was built directly from its fields takes every feature as a number.
        names = [name for name in self.train.columns if name != self.target]
        columns = [
            Column(str(name), Kind.NUMBER, np.array(self.train[name], float)) for name in names
        ]
        return Preprocessor.fit(columns, self.target)

    @property
    def _terms(self) -> list[str]:
        return ["(intercept)", *self.preprocessor.sources]

    @property
    def models(self) -> FittedModels:
        """The fits, with the training rows and the test rows as arrays."""
        names, sources = tuple(self.preprocessor.sources), tuple(self.preprocessor.sources.values())

        def as_arrays(part: Any) -> Prepared:
            X, y = part[list(names)].to_numpy(float), part[self.target].to_numpy(float)
            return Prepared(X, y, names, sources, self.target, tuple(range(len(y))))

        train, test = as_arrays(self.train), as_arrays(self.test)
        return FittedModels(train, test, self.fits, self.validation, self._naive_forecast)

    @property
    def _labels(self) -> dict[str, str]:
        return {method: ESTIMATORS[method].label for method in self.fits}

    def __repr__(self) -> str:
        return "\n\n".join(part.text() for part in self.sections())

    def _repr_html_(self) -> str:
        parts = "".join(part.html() for part in self.sections())
        return (
            f'<div class="{PLAIN_TEXT}">{parts}'
            f"<p><strong>Residuals on the test rows</strong></p>{self._plots()}</div>"
        )

    def sections(self) -> Iterator[Grid | Bullets]:
        """Yield the report's tables and lists in order, as plain data for any display."""
        yield Bullets("Summary", self.summary)
        yield self.error_grid()
        if findings := self.findings[len(self.verdict) :]:
            yield Bullets("Findings", findings)
        yield self.weight_grid()
        if self.columns:
            yield self._columns()
        if self.preparation:
            more = "The report's .treatments has the details for each column."
            yield Bullets("Preparation", (*self.preparation, more))

    def _columns(self) -> Grid:
        rows = [(name, kind, f"{gaps:,}", values) for name, kind, gaps, values in self.columns]
        notes = []
        if len(rows) > COLUMNS_SHOWN:
            notes.append(f"The report's .columns has the other {len(rows) - COLUMNS_SHOWN:,}.")
        header = ("column", "read as", "missing", "values")
        return Grid("How each column was read", [header, *rows[:COLUMNS_SHOWN]], notes)

    def error_grid(self) -> Grid:
        """Format the table of test errors."""
        models = self.models
        errors = zip(alike(models.rmse().values()), alike(models.mae().values()), strict=True)
        is_mean = self._naive_forecast is None
        labels = self._labels | {BASELINE: "predict the mean" if is_mean else "previous value"}
        rows: list[tuple[str, ...]] = [("estimator", "RMSE", "MAE", "λ")]
        for (method, label), pair in zip(labels.items(), errors, strict=True):
            lam = rounded(self.validation[method].best_lam, 4) if method in self.validation else ""
            rows.append((label, *pair, lam))
        which = "the latest " if self.is_series else ""
        caption = (
            f"Errors in {self.target} on {which}{len(self.test):,} test rows, "
            f"after training on {len(self.train):,}"
        )
        note = (
            "RMSE is the root mean squared error, and MAE the mean absolute error. λ is for "
            "z-scored features."
        )
        return Grid(caption, rows, [note])

    def weight_grid(self, most: int = WEIGHTS_SHOWN) -> Grid:
        """Format the table of weights that the report displays.

        Parameters
        ----------
        most : int, default WEIGHTS_SHOWN
            The most features to show. Those that move ridge's predictions most are kept.

        Returns
        -------
        Grid
            A named tuple of the caption, the rows of text and the notes.

        Examples
        --------
        >>> area = np.arange(30, 80)
        >>> report = ll.compare({"area": area, "rent": 300 + 10 * area}, "rent")
        >>> report.weight_grid().rows[2][:3]
        ('area', '10.00', '10.00')
        """
        terms = self._terms
        shown, notes = list(range(len(terms))), []
        if len(terms) > most + 1:
            effects = np.abs(self.fits["ridge"].coef) * self.models.train.X.std(axis=0)
            largest = effects.argsort()[::-1][:most]
            shown = [0, *(1 + largest)]
            notes.append(
                f"These are the {most} of {len(effects)} features that move ridge's "
                "predictions most. The report's .weights holds them all."
            )
        if references := self.preprocessor.references:
            notes.append(
                "A label's weight is its difference from the commonest label: "
                f"{listed(references, 4)}."
            )
        weights = np.column_stack([fit.printed_weights for fit in self.fits.values()])
        rows = [(terms[j], *alike(weights[j])) for j in shown]
        header = ("term", *self._labels.values())
        return Grid("Weights, in the original units", [header, *rows], notes)

    def _plots(self) -> str:
        # Imported here, so that fitting and printing need neither linreg_book nor matplotlib.
        from linreg_book.plots.report import residual_panels

        return residual_panels(self.models)._repr_html_()
