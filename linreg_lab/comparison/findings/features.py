"""Findings about single columns: target leakage, unused features and extreme values."""

from collections.abc import Collection, Iterator

import numpy as np

from ...inputs.checks import Array
from ...numerics.routines import t_critical
from ...results.fit import Fit
from ...results.wording import listed
from ...solvers.scaling import zscore
from ..prepared import Prepared, positions_by_source
from .diagnostics import ROUND_OFF
from .significance import ALPHA

LEAK_R2 = 0.999  # Even a rounded copy of the target explains this fraction of its variance.
MIN_VALUES_LINEAR, MIN_VALUES_MONOTONIC = 5, 25  # Fewer distinct values could agree by chance.
MIN_EFFECT = 0.05  # This is a weight, with the feature and the target both z-scored.
EXTREME_Z = 8  # This is in standard deviations of the feature's other rows.


def leaks(data: Prepared, innocent: Collection[str] = ()) -> Iterator[str]:
    """Name each feature that is the target in other units, or on another scale."""
    copies = [
        j
        for j, column in enumerate(data.X.T)
        if data.sources[j] not in innocent and _is_copy(column, data.y)
    ]
    if copies:
        named = listed(data.sources_of(copies))
        yield (
            f"Possible leak: {data.target} can be read almost exactly from {named}. "
            "A column made from the target is the target in disguise, and makes the errors look "
            "too small. Leave it out, unless you will know it before you know the target."
        )


def _is_copy(x: Array, y: Array) -> bool:
    values, counts = np.unique(x, return_counts=True)
    if len(values) < MIN_VALUES_LINEAR:
        return False
    may_be_imputed = 1 < counts.max() < len(x) / 2
    if may_be_imputed:  # Imputed rows would hide a leak, so drop the commonest value.
        known = x != values[counts.argmax()]
        x, y = x[known], y[known]
    distinct = min(len(values), len(np.unique(y)))
    if distinct == 1:
        return False
    correlation = np.corrcoef(x, y)[0, 1]
    if correlation**2 > LEAK_R2:
        return True
    if distinct < MIN_VALUES_MONOTONIC or correlation == 0:
        return False
    return _is_monotonic(np.sign(correlation) * x, y)


def _is_monotonic(x: Array, y: Array) -> bool:
    by_y_then_x = np.lexsort((x, y))
    return bool(np.all(np.diff(x[by_y_then_x]) >= 0))


def strongest_features(data: Prepared, lasso: Fit) -> list[str]:
    """List the raw columns with a noticeable effect in the lasso, the strongest first."""
    effects = data.X.std(axis=0) * np.abs(lasso.coef)
    noticeable = MIN_EFFECT * data.y.std()
    return data.sources_of(j for j in np.argsort(-effects) if effects[j] > noticeable)


def unused(data: Prepared, lasso: Fit) -> Iterator[str]:
    """Name the columns that never vary, and those that the lasso does without."""
    constant = np.array(zscore(data.X).constant)
    zero = lasso.coef == 0
    useless, left_out = [], []
    for source, own in positions_by_source(data.sources).items():
        if constant[own].all():
            useless.append(source)
        elif zero[own].all():
            left_out.append(source)

    if useless:
        yield f"Constant, so of no use and given weight 0: {listed(useless)}."
    if zeros := np.sum(zero & ~constant):
        count = f"The lasso sets {zeros:,} of {np.sum(~constant):,} weights to zero."
        yield f"{count} It makes no use of {listed(left_out)}." if left_out else count


def extreme_values(data: Prepared) -> Iterator[str]:
    """Name the numeric features with a value far from all their others."""
    numeric = [j for j, column in enumerate(data.X.T) if len(np.unique(column)) > 2]
    if not numeric:
        return
    X, n = data.X[:, numeric], len(data.y)
    sizes = np.abs(zscore(X).transform(X))
    # A far value inflates the standard deviation, so measure it by the other rows alone.
    share = sizes.max(axis=0) ** 2 / (n - 1)
    distances = np.sqrt((n - 2) * share / np.maximum(1 - share, ROUND_OFF))
    bound = max(EXTREME_Z, t_critical(n - 2, ALPHA / X.size))
    far = [k for k in np.argsort(-distances) if distances[k] > bound]
    if far:
        names = [data.names[numeric[k]] for k in far]
        row = sizes[:, far[0]].argmax()
        yield (
            f"Some values lie over {EXTREME_Z} standard deviations from the rest in "
            f"{listed(names)}. The farthest is {X[row, far[0]]:,.10g} in {names[0]}, at index "
            f"{data.index[row]}. Such rows have leverage over every estimator; check that they are "
            "real."
        )
