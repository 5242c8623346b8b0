"""Split a table, fit the four estimators to one part, and score them on the other."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from typing import Any

from ..inputs.checks import Indices
from .design import Plan, design_for
from .errors import Decision
from .findings import diagnose
from .frames import labelled, raw_table
from .models import fit_all, mae, rmse
from .prepared import Prepared
from .raw import RawTable
from .reader import load
from .report import Comparison
from .summary import summaries
from .table import Checked, check_names, checked_table


def compare(
    table: Any,
    target: Hashable,
    *,
    features: Sequence[Hashable] | None = None,
    groups: Hashable | None = None,
    order: Hashable | None = None,
    read_as: Mapping[str, str] | None = None,
    missing: Any = None,
    decimal: str | None = None,
    keep_totals: bool | None = None,
    test_share: float = 0.2,
    folds: int = 5,
    seed: int = 0,
    progress: bool | None = None,
    **file_options: Any,
) -> Comparison:
    """Fit least squares, LAD, ridge and the lasso to a raw table, and report on them.

    Test rows are set aside for the final errors: random rows, or the latest rows of a series.
    Ridge and the lasso choose λ by cross-validation on the other rows, with z-scored features.
    Every weight is reported in the original units.

    Categories are one-hot encoded, dates and durations become numbers, and missing values are
    imputed. Where a column has two plausible readings, both are tested on the training rows. The
    report's summary says what was decided, and if the rows cannot decide, a ValueError names the
    argument that does.

    Parameters
    ----------
    table : path or DataFrame
        The data: a file for `read_table`, a DataFrame, a dict of columns, a structured array, or
        a polars or Arrow table.
    target : str
        The name of the column to predict.
    features : list of str, optional
        The columns to predict from. The default is all the others.
    groups : str, optional
        A column whose equal values mark rows that belong together. They stay on one side of every
        split. The column is not a feature unless `features` names it.
    order : str or bool, optional
        The column that puts a series in order of time, or True if the rows run from oldest to
        newest, or False if they are independent. By default, this is found from the data.
    read_as : dict, optional
        For some columns, ``"number"``, ``"category"``, ``"exact labels"``, ``"merged labels"``,
        ``"date"``, ``"day-first"``, ``"month-first"`` or ``"unused"``.
    missing : value, list or dict, optional
        Values that mean "unknown", such as -999. A dict gives them column by column, and no
        others are then suspected in those columns.
    decimal : {".", ","}, optional
        The decimal mark of any column of text that does not show its own.
    keep_totals : bool, optional
        Whether to keep rows that look like totals or means. By default they are left out if they
        have such a label, and you are asked if they have none.
    test_share : float, default 0.2
        The fraction of the rows, or of the groups, to hold out for the test.
    folds : int, default 5
        The number of folds, 2 or more.
    seed : int, default 0
        The seed of the split and the folds.
    progress : bool, optional
        Whether to show a progress bar. By default, one appears on large tables.
    **file_options : optional
        For a file, `read_table`'s `encoding`, `sheet`, `separator`, `header` and `skip`.

    Returns
    -------
    Comparison
        The fits, their test errors, what was done to each column, and what stands out.

    Examples
    --------
    >>> area = np.arange(30, 80)
    >>> report = ll.compare({"area": area, "rent": 300 + 10 * area}, "rent")
    >>> report.fits["ols"].weights.round(6)
    array([300.,  10.])
    """
    raw = _raw(table, file_options).declare(read_as, missing, decimal)
    checked = checked_table(raw, target, features, groups, keep_totals)
    is_column = not isinstance(order, bool | None)
    plan = Plan(raw.find(order, "order") if is_column else order, test_share, folds, seed)
    return compare_checked(checked, plan, progress)


def _raw(table: Any, file_options: dict[str, Any]) -> RawTable:
    if isinstance(table, str | PathLike) or hasattr(type(table), "read"):
        return load(table, **file_options)
    if file_options:
        raise TypeError(
            f"compare has no argument {next(iter(file_options))!r} for a table that has already "
            "been read. See help(ll.compare)."
        )
    return check_names(raw_table(table))


def compare_checked(
    table: Checked,
    plan: Plan,
    progress: bool | None = False,
    announce: Callable[[str], None] = lambda step: None,
) -> Comparison:
    """Run `compare` on parsed columns. `announce` is called as each step starts."""
    announce("Testing how to read the columns…")
    design = design_for(table, plan)
    table, series, data = design.table, design.series, design.data
    train, test = data.rows(design.training), data.rows(design.held_out)
    folds = series.forward_folds(design.training, plan.folds) if series else None
    models = fit_all(train, test, plan.folds, plan.seed, progress, announce, folds)
    decisions = table.decisions
    if series:
        decisions += (series.decision(is_stated=plan.order is not None),)
        if (forecast := series.naive_forecast(data.y, design.training)) is not None:
            models = replace(models, naive_forecast=forecast[design.held_out])
    elif table.groups:
        decisions += (_grouping(table.groups.name, test),)

    announce("Looking for what stands out…")
    times = series.times[design.held_out] if series else None
    diagnosis = diagnose(data, design.diagnostics, models, plan.seed, table.columns, times)
    residuals = models.residuals()
    errors = {score.__name__: [*map(score, residuals.values())] for score in (rmse, mae)}
    steps, treatments = design.preprocessor.describe(table.features)

    def as_table(part: Prepared, rows: Indices) -> Any:
        columns = dict(zip(data.names, part.X.T, strict=True))
        return labelled(columns | {data.target: part.y}, table.index[rows])

    return Comparison(
        target=data.target,
        fits=models.fits,
        errors=labelled(errors, list(residuals), "estimator"),
        validation=models.validation,
        findings=(*diagnosis.verdict, *diagnosis.findings),
        train=as_table(train, design.training),
        test=as_table(test, design.held_out),
        preparation=steps,
        treatments=treatments,
        _preprocessor=design.preprocessor,
        columns=summaries(table, design.preprocessor),
        decisions=decisions,
        verdict=diagnosis.verdict,
        advice=diagnosis.advice,
        is_series=series is not None,
        _naive_forecast=models.naive_forecast,
    )


def _grouping(name: str, test: Prepared) -> Decision:
    return Decision(
        f"Rows with the same {name} stayed together, in the test split and in every fold. "
        f"The test rows come from {len(test.group_means(test.y)):,} groups."
    )
