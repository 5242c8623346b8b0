"""What stands out in a comparison, in plain words.

A finding that chance could produce must pass a test at `LEVEL`, and be large enough to matter.
"""

from collections.abc import Iterator, Sequence

from ...solvers.registry import ESTIMATORS
from ..columns import Column
from ..models import Contest
from ..prepared import Prepared
from . import accuracy, collinearity, features, groups, rows
from .diagnostics import Plane


def findings(
    data: Prepared, contest: Contest, seed: int, columns: Sequence[Column]
) -> Iterator[str]:
    """`data` holds the training rows and the test rows, in the order of the reader's `columns`."""
    plane = Plane.of(data)
    lasso = contest.fits["lasso"]
    leaks = list(features.leaks(data))
    suspects = [] if leaks else features.weighty(data, lasso)

    yield from leaks
    if data.groups is None:
        yield from groups.repeated_things(data, plane, columns, contest, seed)
    yield from accuracy.verdict(data, plane, contest, seed, suspects)
    yield from features.unused(data, lasso)
    yield from collinearity.collinear(data, training_rows=len(contest.train.y))
    yield from features.remote(data)
    if plane is not None and not leaks:  # beside a leak, the residuals are only its rounding
        yield from rows.outliers(plane)
        yield from rows.deciding(plane)
        yield from rows.uneven(plane)
    if data.groups is None:
        yield from rows.repeated(data)
    for method, scores in contest.validation.items():
        for note in scores.notes:
            yield f"Choosing λ for {ESTIMATORS[method].label}: {note}"
