"""The result of `compare`, and how it displays."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..inputs.frames import is_pandas
from ..results.fit import Fit
from ..results.pickles import renamed_fields
from ..results.round_off import zero_round_off
from ..results.tables import PLAIN_TEXT, Bullets, Grid
from ..results.wording import listed, rounded
from ..solvers.registry import ESTIMATORS
from ..solvers.selection import CrossValidation
from .columns import Column
from .frames import StoredFrame, labelled, new_rows
from .models import BASELINE, FittedModels, mae, rmse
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
    """``rmse`` and ``mae`` on the test rows, for each fit and for the mean, ``"baseline"``."""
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

        A `DataWarning` names any column with an unseen label, a missing value where training had
        none, or a value far outside the training range.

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

        return FittedModels(as_arrays(self.train), as_arrays(self.test), self.fits, self.validation)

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
        if self.columns:
            yield self._columns()
        yield self.error_grid()
        if self.preparation:
            more = "The report's .treatments has the details for each column."
            yield Bullets("Preparation", (*self.preparation, more))
        yield Bullets("Findings", self.findings)
        yield self.weight_grid()

    def _columns(self) -> Grid:
        rows = [(name, kind, f"{gaps:,}", values) for name, kind, gaps, values in self.columns]
        notes = []
        if len(rows) > COLUMNS_SHOWN:
            notes.append(f"The report's .columns has the other {len(rows) - COLUMNS_SHOWN:,}.")
        header = ("column", "read as", "gaps", "values")
        return Grid("How each column was read", [header, *rows[:COLUMNS_SHOWN]], notes)

    def error_grid(self) -> Grid:
        """Format the table of test errors."""
        residuals = self.models.residuals()
        rows: list[tuple[str, ...]] = [("estimator", "RMSE", "MAE", "λ")]
        round_off = max(fit.round_off.of_y for fit in self.fits.values())
        for method, label in (self._labels | {BASELINE: "predict the mean"}).items():
            errors = zero_round_off([rmse(residuals[method]), mae(residuals[method])], round_off)
            lam = rounded(self.validation[method].best_lam, 4) if method in self.validation else ""
            rows.append((label, *(rounded(error, 4) for error in errors), lam))
        caption = (
            f"Errors in {self.target} on {len(self.test):,} test rows, "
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
        ('area', '10', '10')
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
        rows = [(terms[j], *(rounded(w, 4) for w in weights[j])) for j in shown]
        header = ("term", *self._labels.values())
        return Grid("Weights, in the original units", [header, *rows], notes)

    def _plots(self) -> str:
        # Imported here, so that fitting and printing need neither linreg_book nor matplotlib.
        from linreg_book.plots.report import residual_panels

        return residual_panels(self.models)._repr_html_()
