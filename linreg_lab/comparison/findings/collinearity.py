"""Findings about columns that other columns can rebuild."""

from collections.abc import Iterator, Sequence

import numpy as np

from ...inputs.checks import Array, Indices
from ...numerics.floats import lengths
from ...numerics.rank import column_space
from ...numerics.routines import beta_cdf, solve_upper
from ...results.wording import listed
from ...solvers.scaling import zscore
from ..prepared import Prepared, positions_by_source
from .significance import LEVEL

CROWDED = 2 / 3  # features for each training row; this triples least squares' squared error
COLLINEAR = 0.8  # the share of a feature's variance that the others explain


def collinear(data: Prepared, training_rows: int) -> Iterator[str]:
    """Name the reader's columns that the others can rebuild, exactly or nearly."""
    kept = _distinct_features(data)
    if not len(kept):
        return
    if len(kept) >= training_rows - 1:
        yield (
            "There are too many features for the rows, so least squares and LAD can fit noise "
            "exactly. Prefer ridge or lasso."
        )
        return
    if len(kept) > CROWDED * training_rows:
        yield (
            f"With {len(kept):,} features for {training_rows:,} training rows, least squares and "
            "LAD fit much of the noise, and their weights are unsteady. Prefer ridge or lasso."
        )

    space = column_space(data.X[:, kept], intercept=True)
    exact = data.sources_of(kept[space.dependent])
    if exact:
        yield (
            f"Exactly collinear: {listed(exact)}. Each, or one of its categories, can be rebuilt "
            "from the others, so the weights concerned mean nothing separately."
        )
    sources = [data.sources[j] for j in kept[space.basis]]
    explained = _explained(space.R, sources, len(data.y))
    near = [name for name in data.sources_of(kept) if name in explained and name not in exact]
    if near:
        yield (
            f"Nearly collinear: {listed(near)}. The other features explain over {COLLINEAR:.0%} "
            "of each, so trust their combined effect more than their separate weights."
        )


def _distinct_features(data: Prepared) -> Indices:
    """All but the constants, and any indicator that the rest of its own category implies."""
    keep = ~np.array(zscore(data.X).constant)
    for own in positions_by_source(data.sources).values():
        if len(own) > 1:
            implied = column_space(data.X[:, own], intercept=True).redundant
            keep[own[implied]] = False
    return np.flatnonzero(keep)


def _explained(R: Array, sources: Sequence[str], n: int) -> set[str]:
    """The sources that the rest explain far better than chance would. X = QR has n rows."""
    d = len(R)
    R = R / lengths(R)
    inflation = np.sum(solve_upper(R, np.eye(d)) ** 2, axis=1)  # 1 / (1 − R²) of each feature
    found = set()
    for source, own in positions_by_source(sources).items():
        # What a feature's fellow indicators explain does not count.
        inflation_by_fellows = np.sum(np.linalg.pinv(R[:, own]) ** 2, axis=1)
        unexplained = inflation_by_fellows / inflation[own]
        others = d - len(own)
        adjusted = unexplained * (n - d + others) / (n - d)
        chance = beta_cdf((n - d) / 2, max(others, 1) / 2, unexplained.clip(0, 1))
        is_explained = (adjusted < 1 - COLLINEAR) & (chance < LEVEL / d)
        if is_explained.mean() > 0.5:
            found.add(source)
    return found
