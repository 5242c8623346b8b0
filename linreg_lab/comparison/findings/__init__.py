"""Diagnose a comparison, and report each finding in plain words.

A finding that chance could produce must be significant at `ALPHA`, and large enough to matter.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from ...solvers.registry import ESTIMATORS
from ...solvers.splits import group_copies
from ..columns import Column
from ..models import FittedModels
from ..prepared import Prepared
from . import accuracy, collinearity, features, groups, rows
from .diagnostics import OLSDiagnostics


def findings(
    data: Prepared, models: FittedModels, seed: int, columns: Sequence[Column]
) -> Iterator[str]:
    """Yield every finding. `data` holds the training and test rows, in the order of `columns`."""
    diagnostics = OLSDiagnostics.of(data)
    lasso = models.fits["lasso"]
    leaks = list(features.leaks(data))
    suspects = [] if leaks else features.strongest_features(data, lasso)

    # A copy of a row is no new evidence, so the tests of accuracy count each row once.
    distinct, of_distinct = data, diagnostics
    if data.groups is None and (copies := group_copies([*data.X.T, data.y])) is not None:
        firsts = np.unique(copies)
        distinct, columns = data.rows(firsts), [column.rows(firsts) for column in columns]
        of_distinct = OLSDiagnostics.of(distinct)

    yield from leaks
    if data.groups is None:
        yield from groups.clustered_rows(distinct, of_distinct, columns, models, seed)
    yield from accuracy.summarise(distinct, of_distinct, models, seed, suspects)
    yield from features.unused(data, lasso)
    yield from collinearity.collinear(data, training_rows=len(models.train.y))
    yield from features.extreme_values(data)
    # With a leak, the residuals are only the rounding of the leaked column.
    if diagnostics is not None and not leaks:
        yield from rows.outliers(diagnostics)
        yield from rows.influential_rows(diagnostics)
        yield from rows.heteroscedasticity(diagnostics)
    if data.groups is None:
        yield from rows.duplicates(data)
    for method, scores in models.validation.items():
        for note in scores.notes:
            yield f"Choosing λ for {ESTIMATORS[method].label}: {note}"
