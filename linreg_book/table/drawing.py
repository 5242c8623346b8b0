"""A live figure of the reader's columns, in place of the book's."""

from collections.abc import Sequence

import numpy as np

from linreg_lab.comparison.columns import MEASURES, read
from linreg_lab.comparison.errors import TableError
from linreg_lab.comparison.raw import RawTable
from linreg_lab.inputs.named import Column, Table
from linreg_lab.numerics.floats import centre
from linreg_lab.solvers.scaling import zscore

from ..figures import LiveFigure, Map


def figure_of(
    table: RawTable, name: str, features: Sequence[str], target: str, scaled: bool
) -> tuple[LiveFigure, list[str]]:
    """Make the figure called `name`, with sentences on how its columns were prepared."""
    kind = LiveFigure.called(name)
    has_target = "target" in kind.takes
    wanted = [*features, target] if has_target else features
    if not all(wanted):
        raise TableError(
            f"This figure needs {len(wanted)} columns of numbers. See how yours were read, in "
            "chapter 14."
        )
    if len(set(wanted)) < len(wanted):
        raise TableError("One column is chosen twice. Choose different ones.")
    values = np.column_stack([_numbers(table, one) for one in wanted])
    complete = values[~np.isnan(values).any(axis=1)]
    if len(complete) < 2:
        raise TableError("Fewer than two rows have a value in all these columns. Choose others.")
    notes = []
    if gaps := len(values) - len(complete):
        notes.append(f"{gaps:,} row(s) with a gap are left out.")
    if kind is Map:
        complete = centre(complete)[0]
        notes.append("This figure has no intercept, so each column is centred.")

    X = complete[:, : len(features)]
    if scaled:
        X, features = zscore(X).transform(X), [f"{one} (z-score)" for one in features]
    named = Table.of(dict(zip(features, X.T, strict=True)))
    arguments = [named, Column(complete[:, -1], target)] if has_target else [named]
    return kind(*arguments), notes


def _numbers(table: RawTable, name: str) -> np.ndarray:
    column = read(table.column(name), is_named=True)
    if column.kind not in MEASURES:
        raise TableError(f"Column {name!r} does not hold numbers. Choose another.")
    return column.values
