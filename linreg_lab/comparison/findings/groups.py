"""Detect clustered rows, which leak across a random split and make the test error too small."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ...inputs.checks import Indices
from ...numerics.routines import beta_cdf, gram_of
from ...results.wording import listed, rounded
from ...solvers.scaling import zscore
from ...solvers.splits import k_folds
from ..columns import ID_NAME, MEASURES, Column
from ..models import FittedModels, rmse
from ..prepared import Prepared
from .diagnostics import OLSDiagnostics
from .significance import ALPHA

MIN_GROUPS, MAX_KEYS = 8, 20
MAX_FEATURES = 1000  # Beyond this, the normal equation is too large to solve ten times.
MIN_PENALTY = 1e-6  # For each row. This keeps the normal equation solvable.
MIN_REPEAT_SHARE = 0.2  # This fraction of the rows must follow an earlier row of their group.
MIN_AGREEMENT = 0.8  # This fraction of those must match that first row in another column.
MIN_INTRACLASS_CORRELATION = 0.5  # This fraction of the residuals' variance lies between groups.
# These are ratios of the RMSE on new groups to that on new rows. The stronger is required when the
# groups share no other column.
OPTIMISM, STRONG_OPTIMISM = 1.25, 2


@dataclass(frozen=True)
class Key:
    """A column whose values repeat, and the groups of rows that it makes."""

    name: str
    members: Indices
    firsts: Indices  # These are the first rows of the groups.
    is_identifier: bool  # A shop number is one, and an area is not.


def clustered_rows(
    data: Prepared,
    diagnostics: OLSDiagnostics | None,
    columns: Sequence[Column],
    models: FittedModels,
    seed: int,
) -> Iterator[str]:
    """Name a column whose groups of rows share their other values, or their errors."""
    keys = [key for key in map(_key, columns) if key]
    keys.sort(key=lambda key: (key.is_identifier, len(key.firsts)), reverse=True)
    measured = _varied_numeric_columns(data, columns)
    shared = {key.name: _constant_within(key, measured) for key in keys[:MAX_KEYS]}
    key = next((key for key in keys[:MAX_KEYS] if shared[key.name]), keys[0] if keys else None)
    if key is None or not (shared[key.name] or key.is_identifier) or len(data.names) > MAX_FEATURES:
        return

    lam = models.validation["ridge"].best_lam
    by_row, by_group = _ridge_errors(data, lam, seed, key.members)
    threshold = OPTIMISM if shared[key.name] else STRONG_OPTIMISM
    is_optimistic = by_group > threshold * by_row
    has_clustered_residuals = (
        shared[key.name] and diagnostics and _residuals_cluster(key, diagnostics)
    )
    if not (is_optimistic or has_clustered_residuals):
        return
    words = f"Rows look repeated: there are {len(data.y):,}, for {len(key.firsts):,} values of "
    words += f"{key.name}."
    if shared[key.name]:
        words += f" Rows that share one mostly share their {listed(shared[key.name], 3)} too."
    if is_optimistic:
        words += (
            f" Ridge's cross-validated RMSE is {rounded(by_row, 3)} on new rows, but "
            f"{rounded(by_group, 3)} on new values of {key.name}."
        )
    advice = (
        f"groups={key.name!r}"
        if key.is_identifier
        else "groups=, naming a column that numbers them"
    )
    yield (
        f"{words} If you will predict for things that are not in the table, keep each thing's rows "
        f"together with {advice}."
    )


def _key(column: Column) -> Key | None:
    is_measure = column.kind in MEASURES
    values = column.values if is_measure else column.labels
    distinct, firsts, members = np.unique(values, return_index=True, return_inverse=True)
    is_spread = np.bincount(members).max() < len(values) / 2
    has_repeated_groups = MIN_GROUPS <= len(distinct) <= (1 - MIN_REPEAT_SHARE) * len(values)
    if not (is_spread and has_repeated_groups):
        return None
    counts_up = is_measure and distinct[0] in (0, 1) and np.all(np.diff(distinct) == 1)
    # Ages can count up too, but are neither sorted nor equally frequent.
    is_regular = np.ptp(np.bincount(members)) == 0 or np.all(np.diff(members) >= 0)
    is_identifier = not is_measure or (counts_up and is_regular) or ID_NAME.search(column.name)
    return Key(column.name, members, firsts, bool(is_identifier))


def _varied_numeric_columns(data: Prepared, columns: Sequence[Column]) -> list[Column]:
    """Select the features and target that have too many values to agree by chance."""
    used = {*data.sources, data.target}
    varied = []
    for column in columns:
        if column.name in used and column.kind in MEASURES:
            _, counts = np.unique(column.values, return_counts=True)
            if len(counts) >= MIN_GROUPS and counts.max() < len(data.y) / 3:
                varied.append(column)
    return varied


def _constant_within(key: Key, columns: Sequence[Column]) -> list[str]:
    first = key.firsts[key.members]
    is_repeat = first != np.arange(len(first))
    return [
        column.name
        for column in columns
        if column.name != key.name
        and np.mean((column.values == column.values[first])[is_repeat]) >= MIN_AGREEMENT
    ]


def _ridge_errors(data: Prepared, lam: float, seed: int, groups: Indices) -> list[float]:
    """Cross-validate ridge on random rows, and then on whole groups.

    A rough answer will do, so each fold takes its rows out of one normal equation.
    """
    Z, y = zscore(data.X).transform(data.X), data.y - data.y.mean()
    Z = np.column_stack([np.ones(len(y)), Z])
    penalised = gram_of(Z) + np.diag([0, *np.full(Z.shape[1] - 1, max(lam, MIN_PENALTY * len(y)))])
    errors = []
    for members in None, groups:
        residuals = np.zeros(len(y))
        for train, held_out in k_folds(len(y), seed=seed, groups=members):
            hidden = Z[held_out]
            w = np.linalg.solve(penalised - gram_of(hidden), y[train] @ Z[train])
            residuals[held_out] = y[held_out] - hidden @ w
        errors.append(rmse(residuals))
    return errors


def _residuals_cluster(key: Key, diagnostics: OLSDiagnostics) -> bool:
    """Test whether residuals vary far less within groups than between them, by an F test."""
    if not diagnostics.residuals.any():
        return False
    r = diagnostics.residuals / np.abs(diagnostics.residuals).max()
    n, groups = len(r), len(key.firsts)
    means = np.bincount(key.members, r) / np.bincount(key.members)
    within = min(np.sum((r - means[key.members]) ** 2) / (r @ r), 1)
    is_large = within * (n - 1) / (n - groups) < 1 - MIN_INTRACLASS_CORRELATION
    return bool(is_large and beta_cdf((n - groups) / 2, (groups - 1) / 2, within) < ALPHA)
