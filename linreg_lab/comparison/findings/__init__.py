"""Diagnose a comparison, and report each finding in plain words.

A finding that chance could produce must be significant at `ALPHA`, and large enough to matter.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...inputs.checks import Indices
from ...solvers.registry import ESTIMATORS
from ...solvers.splits import group_copies
from ..columns import TIME_NAME, Column
from ..models import FittedModels
from ..prepared import Prepared
from ..raw import Kind
from . import accuracy, collinearity, features, groups, rows
from .diagnostics import OLSDiagnostics


class Diagnosis(NamedTuple):
    """How good the model is, what else stands out, and what to do next."""

    verdict: tuple[str, ...]
    findings: tuple[str, ...]
    advice: str


def diagnose(
    data: Prepared,
    diagnostics: OLSDiagnostics | None,
    models: FittedModels,
    seed: int,
    columns: Sequence[Column],
    test_times: Indices | None,
) -> Diagnosis:
    """`data` holds every row, in the order of `columns`. Only a series has `test_times`."""
    lasso = models.fits["lasso"]
    leaks = list(features.leaks(data, [one.name for one in columns if _tells_the_time(one)]))
    are_independent = data.groups is None and test_times is None

    # A copy of a row is no new evidence, so the tests of accuracy count each row once.
    distinct, of_distinct = data, diagnostics
    if are_independent and (copies := group_copies([*data.X.T, data.y])) is not None:
        firsts = np.unique(copies)
        distinct, columns = data.rows(firsts), [column.rows(firsts) for column in columns]
        of_distinct = OLSDiagnostics.of(distinct)

    is_associated, clusters = None, []
    if are_independent:
        is_associated = accuracy.has_association(distinct, of_distinct)
        clusters = list(groups.clustered_rows(distinct, of_distinct, columns, models, seed))
    suspects = [] if leaks else features.strongest_features(data, lasso)
    verdict, advice = accuracy.judge(models, is_associated, test_times, suspects)

    found = [
        *accuracy.concentrated_test_error(models),
        *features.unused(data, lasso),
        *collinearity.collinear(data, training_rows=len(models.train.y)),
        *features.extreme_values(data),
    ]
    # With a leak, the residuals are only the rounding of the leaked column.
    if diagnostics is not None and not leaks:
        found += rows.outliers(diagnostics)
        found += rows.influential_rows(diagnostics)
        found += rows.heteroscedasticity(diagnostics)
    if are_independent:
        found += rows.duplicates(data)
    for method, scores in models.validation.items():
        found += (f"Choosing λ for {ESTIMATORS[method].label}: {note}" for note in scores.notes)
    if leaks or clusters:
        advice = "Settle that first, since until then the errors cannot be trusted."
    return Diagnosis((*verdict, *leaks, *clusters), tuple(found), advice)


def _tells_the_time(column: Column) -> bool:
    """A target can follow the date closely, but the date was not made from it."""
    return column.kind is Kind.DATE or bool(TIME_NAME.fullmatch(column.name))
