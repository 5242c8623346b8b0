"""Split a table, fit the four estimators to one part, and score them on the other."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any

import numpy as np

from ..inputs.checks import Indices
from ..numerics.precision import restore_dependences
from ..results.wording import listed
from ..solvers.splits import distinct_rows, encode_groups
from .columns import MEASURES, Column
from .errors import Fault, TableFormatError, Topic
from .findings import findings
from .frames import labelled, raw_table
from .models import fit_all, mae, rmse, split
from .preparation import UNUSED, Preprocessor
from .prepared import Prepared
from .report import Comparison
from .summary import Summary, summarised
from .table import Checked, checked_table

MOST_NUMBERS = 100_000_000  # This limits rows times prepared features, to 800 MB of floats.


def compare(
    table: Any,
    target: Hashable,
    *,
    features: Sequence[Hashable] | None = None,
    groups: Hashable | None = None,
    test_share: float = 0.2,
    folds: int = 5,
    seed: int = 0,
    progress: bool | None = None,
) -> Comparison:
    """Fit least squares, LAD, ridge and the lasso to a raw table, and report on them.

    Random test rows are set aside first, and are used only for the final errors. Ridge and the
    lasso choose λ by cross-validation on the other rows, with z-scored features. Every weight is
    reported in the original units. Exact copies of a row stay on one side of every split.

    Categories are one-hot encoded, dates and durations become numbers, and missing values are
    imputed, all as learnt from the training rows. A table that seems misread raises a ValueError
    that names the cause, and so does one that would become over 100 million numbers.

    Parameters
    ----------
    table : DataFrame
        The data. A dict of columns, a structured array, or a polars or Arrow table will do too.
    target : str
        The name of the column to predict.
    features : list of str, optional
        The columns to predict from. The default is all the others.
    groups : str, optional
        A column whose equal values mark rows that belong together. They stay on one side of every
        split. The column is not a feature unless `features` names it.
    test_share : float, default 0.2
        The fraction of the rows, or of the groups, to hold out for the test.
    folds : int, default 5
        The number of folds, 2 or more.
    seed : int, default 0
        The seed of the split and the folds.
    progress : bool, optional
        Whether to show a progress bar. By default, one appears on large tables.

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
    checked = checked_table(raw_table(table, target), target, features, groups)
    return compare_checked(checked, test_share, folds, seed, progress)


def compare_checked(
    table: Checked,
    test_share: float = 0.2,
    folds: int = 5,
    seed: int = 0,
    progress: bool | None = False,
    *,
    most_numbers: int = MOST_NUMBERS,
    most_features: int = MOST_NUMBERS,
    announce: Callable[[str], None] = lambda step: None,
) -> Comparison:
    """Run `compare` on parsed columns. `announce` is called as each step starts."""
    target, y = table.target.name, table.target.values
    groups = encode_groups(table.groups.labels) if table.groups else None
    training, held_out = split(*_members(table, groups), test_share, folds, seed)
    preprocessor = Preprocessor.fit([column.rows(training) for column in table.features], target)
    _check_size(preprocessor, len(y), most_numbers, most_features)
    steps, treatments = preprocessor.describe(table.features)
    names, sources = tuple(preprocessor.sources), tuple(preprocessor.sources.values())
    precisions = np.array([table.precisions[source] for source in sources])
    X = restore_dependences(preprocessor.transform(table.features), precisions)
    data = Prepared(X, y, names, sources, target, tuple(table.index.tolist()), groups)

    train, test = data.rows(training), data.rows(held_out)
    models = fit_all(train, test, folds, seed, progress, announce)
    announce("Looking for what stands out…")
    residuals = models.residuals()
    errors = {score.__name__: [*map(score, residuals.values())] for score in (rmse, mae)}
    every_column = [*table.features, *table.unused, table.target]

    def as_table(part: Prepared, rows: Indices) -> Any:
        columns = dict(zip(names, part.X.T, strict=True))
        return labelled(columns | {target: part.y}, table.index[rows])

    return Comparison(
        target=target,
        fits=models.fits,
        errors=labelled(errors, list(residuals), "estimator"),
        validation=models.validation,
        findings=tuple(findings(data, models, seed, every_column)),
        train=as_table(train, training),
        test=as_table(test, held_out),
        preparation=(*table.notes, *_grouping_notes(table.groups, test), *steps),
        treatments=treatments,
        _preprocessor=preprocessor,
        columns=_summaries(table, preprocessor),
    )


def _members(table: Checked, groups: Indices | None) -> tuple[Indices, str]:
    """Number the rows so that those which must stay together are equal, and name that unit."""
    if groups is not None:
        return groups, "groups"
    used = [column for column in [*table.features, table.target] if column.kind not in UNUSED]
    return distinct_rows([one.values if one.kind in MEASURES else one.labels for one in used])


def _grouping_notes(column: Column | None, test: Prepared) -> list[str]:
    if column is None:
        return []
    return [
        f"Rows with the same {column.name} stayed together, in the test split and in every fold. "
        f"The test rows come from {len(test.group_means(test.y)):,} groups."
    ]


def _check_size(
    preprocessor: Preprocessor, rows: int, most_numbers: int, most_features: int
) -> None:
    """Refuse a table that would encode to too large a matrix, before the matrix is built."""
    features = len(preprocessor.sources)
    if features > most_features:
        text = f"The table would become {features:,} features, and the limit is {most_features:,}."
    elif rows * features > most_numbers:
        text = (
            f"The table would become {rows:,} rows of {features:,} features, which is "
            f"{rows * features:,} numbers. The limit is {most_numbers:,}."
        )
    else:
        return
    widest = sorted(preprocessor.used.values(), key=lambda one: len(one.names), reverse=True)
    if wide := [f"{one.name!r} ({len(one.names):,})" for one in widest if len(one.names) > 1]:
        text += f" These columns make the most features: {listed(wide)}."
    raise TableFormatError(Fault(Topic.SIZE, text))


def _summaries(table: Checked, preprocessor: Preprocessor) -> tuple[Summary, ...]:
    found = [summarised(table.target, "target")]
    if table.groups:
        found.append(summarised(table.groups, "groups"))
    for column in table.features:
        found.append(summarised(column, "left out" if column.name in preprocessor.left_out else ""))
    return tuple(found)
