"""Turn the arguments of an estimator into a checked `Problem`."""

from __future__ import annotations

from dataclasses import replace

from numpy.typing import ArrayLike

from ..inputs.checks import (
    Array,
    Names,
    check_data,
    check_flag,
    check_matrix,
    check_row_weights,
    precisions_of,
)
from ..inputs.frames import check_row_labels
from ..numerics.precision import restore_dependences
from ..numerics.problem import Problem


def check_problem(
    X: ArrayLike, y: ArrayLike, intercept: bool = True, sample_weight: ArrayLike | None = None
) -> Problem:
    """Check the data and the row weights, and drop the rows whose weight is 0."""
    intercept = check_flag(intercept, "intercept")
    matrix, target, names = check_data(X, y)
    problem = Problem(matrix, target, intercept, names)
    if sample_weight is not None:
        row_weights = check_row_weights(sample_weight, len(target))
        check_row_labels(X, sample_weight, b="sample_weight")
        check_row_labels(y, sample_weight, "y", "sample_weight")
        problem = replace(problem, row_weights=row_weights)
        if not row_weights.all():
            problem = problem.rows(row_weights > 0)
    return replace(problem, X=restore_dependences(problem.X, precisions_of(X), intercept))


def check_features(
    X: ArrayLike, intercept: bool = True, argument: str = "X"
) -> tuple[Array, Names]:
    """Check features that come with no target, and return them with their names."""
    matrix, names = check_matrix(X, argument)
    return restore_dependences(matrix, precisions_of(X), check_flag(intercept, "intercept")), names
