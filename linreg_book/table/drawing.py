"""A live figure of the reader's columns, in place of the book's."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from linreg_lab.comparison.columns import MEASURES
from linreg_lab.comparison.errors import TableError
from linreg_lab.comparison.raw import RawTable
from linreg_lab.comparison.readings import Readings
from linreg_lab.comparison.table import Checked, checked_table
from linreg_lab.inputs.named import Column, Table
from linreg_lab.numerics.floats import centre
from linreg_lab.results.wording import counted, listed
from linreg_lab.solvers.scaling import zscore

from ..figures import LiveFigure, Map, Projection

# These draw a space of weights or of columns, which a feature's units can squash into a line.
SCALED_BY_DEFAULT = {"loss", "descent", "learning-rate", "batches", "normal-equation"}
SCALED_BY_DEFAULT |= {"projection", "map", "ridge"}


def figure_of(
    table: RawTable,
    name: str,
    features: Sequence[str],
    target: str,
    scaled: bool | None = None,
    **options: Any,
) -> tuple[LiveFigure, list[str], bool]:
    """Make the figure called `name`. Also say how it was prepared, and whether it is z-scored."""
    kind = LiveFigure.called(name)
    has_target = "target" in kind.takes
    wanted = [*features, target] if has_target else list(features)
    if not all(wanted):
        raise TableError(
            f"This figure needs {len(wanted)} columns of numbers. See how yours were read, in "
            "chapter 14."
        )
    if len(set(wanted)) < len(wanted):
        raise TableError("One column is chosen twice. Choose different ones.")
    checked = _without_codes(checked_table(table, wanted[-1], wanted[:-1]))
    notes = [decision.text for decision in checked.decisions[len(table.decisions) :]]
    values = np.column_stack([column.values for column in [*checked.features, checked.target]])
    complete = values[~np.isnan(values).any(axis=1)]
    if len(complete) < 2:
        raise TableError("Fewer than two rows have a value in all these columns. Choose others.")
    if gaps := len(values) - len(complete):
        notes.append(f"We left out {counted(gaps, 'row')} with a missing value.")
    if kind is Map:
        complete = centre(complete)[0]
        notes.append("This figure has no intercept, so each column is centred.")

    if scaled is None:
        scaled = name in SCALED_BY_DEFAULT
    if scaled:
        # Projection draws y in the same space as the columns, so y must be of their size too.
        count = len(wanted) if kind is Projection else len(features)
        complete[:, :count] = zscore(complete[:, :count]).transform(complete[:, :count])
        notes.append(f"We z-scored {listed(wanted[:count])}, as chapter 4 explains.")
        wanted[:count] = [f"{one} (z-score)" for one in wanted[:count]]
    named = Table.of(dict(zip(wanted[: len(features)], complete.T, strict=False)))
    arguments = [named, Column(complete[:, -1], wanted[-1])] if has_target else [named]
    return kind(*arguments, **options), notes, scaled


def _without_codes(table: Checked) -> Checked:
    """Treat a code such as −999 as the report does, since one would flatten the whole picture."""
    for column in table.features:
        if column.kind not in MEASURES:
            raise TableError(f"Column {column.name!r} does not hold numbers. Choose another.")
    table = Readings(table, np.arange(len(table.index))).settle_target()
    readings = Readings(table, np.arange(len(table.index)))
    readings.settle_codes()
    return readings.table
