"""Findings about exact and near collinearity."""

from collections.abc import Iterator, Sequence

import numpy as np

from ...inputs.checks import Array, Indices
from ...numerics.floats import lengths
from ...numerics.gram import basis_columns
from ...numerics.problem import Problem
from ...numerics.routines import beta_cdf, solve_upper
from ...results.wording import listed
from ...solvers.scaling import zscore
from ..prepared import Prepared, positions_by_source
from .significance import ALPHA

MAX_FEATURES_PER_ROW = 2 / 3  # At this ratio, least squares' expected squared error has tripled.
COLLINEAR_R2 = 0.8  # An adjusted R² of this size on the other features is a VIF of 5.


def collinear(data: Prepared, training_rows: int) -> Iterator[str]:
    """Name the raw columns that are linear combinations of the others, exactly or nearly."""
    kept = _distinct_features(data)
    if not len(kept):
        return
    if len(kept) >= training_rows - 1:
        yield (
            "There are too many features for the rows, so least squares and LAD can fit noise "
            "exactly. Prefer ridge or lasso."
        )
        return
    if len(kept) > MAX_FEATURES_PER_ROW * training_rows:
        yield (
            f"With {len(kept):,} features for {training_rows:,} training rows, least squares and "
            "LAD fit much of the noise, and their weights are unsteady. Prefer ridge or lasso."
        )

    space = basis_columns(Problem.without_target(data.X[:, kept]))
    exact = data.sources_of(kept[space.dependent])
    if exact:
        yield (
            f"Exactly collinear: {listed(exact)}. Each, or one of its categories, can be rebuilt "
            "from the others, so the weights concerned mean nothing separately."
        )
    sources = [data.sources[j] for j in kept[space.basis]]
    explained = _nearly_collinear(space.R, sources, len(data.y))
    near = [name for name in data.sources_of(kept) if name in explained and name not in exact]
    if near:
        yield (
            f"Nearly collinear: {listed(near)}. The other features explain over {COLLINEAR_R2:.0%} "
            "of each, so trust their combined effect more than their separate weights."
        )


def _distinct_features(data: Prepared) -> Indices:
    """Select all features but constants, and one-hot columns implied by their own category."""
    keep = ~np.array(zscore(data.X).constant)
    for own in positions_by_source(data.sources).values():
        if len(own) > 1:
            implied = basis_columns(Problem.without_target(data.X[:, own])).redundant
            keep[own[implied]] = False
    return np.flatnonzero(keep)


def _nearly_collinear(R: Array, sources: Sequence[str], n: int) -> set[str]:
    """Find the raw columns that the others explain, by a partial F test. X = QR has n rows."""
    d = len(R)
    R = R / lengths(R)
    vif = np.sum(solve_upper(R, np.eye(d)) ** 2, axis=1)  # This is each feature's 1 / (1 − R²).
    found = set()
    for source, own in positions_by_source(sources).items():
        # The one-hot columns of one category always explain each other, so discount that.
        vif_within_source = np.sum(np.linalg.pinv(R[:, own]) ** 2, axis=1)
        unexplained = vif_within_source / vif[own]
        others = d - len(own)
        adjusted = unexplained * (n - d + others) / (n - d)
        p_values = beta_cdf((n - d) / 2, max(others, 1) / 2, unexplained.clip(0, 1))
        is_explained = (adjusted < 1 - COLLINEAR_R2) & (p_values < ALPHA / d)
        if is_explained.mean() > 0.5:
            found.add(source)
    return found
