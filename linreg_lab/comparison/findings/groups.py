"""The finding that rows describe the same things again, so that a random split is a leak."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from ...inputs.checks import Indices
from ...numerics.routines import beta_cdf
from ...results.wording import listed, rounded
from ...solvers.selection import k_folds, scaled_path
from ..columns import ID_NAME, MEASURES, Column
from ..models import Contest, rmse
from ..prepared import Prepared
from .diagnostics import Plane
from .significance import LEVEL

FEWEST_GROUPS, MOST_KEYS = 8, 20
FEWEST_REPEATS = 0.2  # the share of rows that are not the first of their group
AGREEMENT = 0.8  # the share of those that have the first row's value in another column
SHARED_ERROR = 0.5  # the share of the residuals' variance that lies between groups
FLATTERED, MUCH_FLATTERED = 1.25, 2  # the error on new groups, over that on new rows


@dataclass(frozen=True)
class Key:
    """A column whose values repeat, and the groups of rows that it makes."""

    name: str
    members: Indices
    firsts: Indices  # each group's first row
    names_things: bool  # as an identifier does, and an area does not


def repeated_things(
    data: Prepared, plane: Plane | None, columns: Sequence[Column], contest: Contest, seed: int
) -> Iterator[str]:
    """Name a column whose groups of rows share their other values, or their errors."""
    keys = [key for key in map(_key, columns) if key]
    keys.sort(key=lambda key: (key.names_things, len(key.firsts)), reverse=True)
    measured = _varied_measures(data, columns)
    shared = {key.name: _constant_within(key, measured) for key in keys[:MOST_KEYS]}
    key = next((key for key in keys[:MOST_KEYS] if shared[key.name]), keys[0] if keys else None)
    if key is None or not (shared[key.name] or key.names_things):
        return

    lam = contest.validation["ridge"].best_lam
    by_row, by_group = (_ridge_error(data, lam, seed, groups) for groups in (None, key.members))
    bar = FLATTERED if shared[key.name] else MUCH_FLATTERED
    is_flattered = by_group > bar * by_row
    if not (is_flattered or (shared[key.name] and plane and _share_errors(key, plane))):
        return
    words = f"Rows look repeated: there are {len(data.y):,}, for {len(key.firsts):,} values of "
    words += f"{key.name}."
    if shared[key.name]:
        words += f" Rows that share one mostly share their {listed(shared[key.name], 3)} too."
    if is_flattered:
        words += (
            f" Ridge's cross-validated RMSE is {rounded(by_row, 3)} on new rows, but "
            f"{rounded(by_group, 3)} on new values of {key.name}."
        )
    cure = (
        f"groups={key.name!r}" if key.names_things else "groups=, naming a column that numbers them"
    )
    yield (
        f"{words} If you will predict for things that are not in the table, keep each thing's rows "
        f"together with {cure}."
    )


def _key(column: Column) -> Key | None:
    is_measure = column.kind in MEASURES
    values = column.values if is_measure else column.labels
    distinct, firsts, members = np.unique(values, return_index=True, return_inverse=True)
    is_spread = np.bincount(members).max() < len(values) / 2
    if not (is_spread and FEWEST_GROUPS <= len(distinct) <= (1 - FEWEST_REPEATS) * len(values)):
        return None
    counts_up = is_measure and distinct[0] in (0, 1) and np.all(np.diff(distinct) == 1)
    is_regular = np.ptp(np.bincount(members)) == 0 or np.all(np.diff(members) >= 0)  # unlike ages
    names_things = not is_measure or (counts_up and is_regular) or ID_NAME.search(column.name)
    return Key(column.name, members, firsts, bool(names_things))


def _varied_measures(data: Prepared, columns: Sequence[Column]) -> list[Column]:
    """The features and the target, if they have too many values to agree by chance."""
    used = {*data.sources, data.target}
    varied = []
    for column in columns:
        if column.name in used and column.kind in MEASURES:
            _, counts = np.unique(column.values, return_counts=True)
            if len(counts) >= FEWEST_GROUPS and counts.max() < len(data.y) / 3:
                varied.append(column)
    return varied


def _constant_within(key: Key, columns: Sequence[Column]) -> list[str]:
    first = key.firsts[key.members]
    is_repeat = first != np.arange(len(first))
    return [
        column.name
        for column in columns
        if column.name != key.name
        and np.mean((column.values == column.values[first])[is_repeat]) >= AGREEMENT
    ]


def _ridge_error(data: Prepared, lam: float, seed: int, groups: Indices | None) -> float:
    residuals = np.zeros(len(data.y))
    for train, hidden in k_folds(len(data.y), seed=seed, groups=groups):
        fit = scaled_path(data.X[train], data.y[train], "ridge", [lam])[0]
        residuals[hidden] = fit.residuals(data.X[hidden], data.y[hidden])
    return rmse(residuals)


def _share_errors(key: Key, plane: Plane) -> bool:
    """Whether residuals differ far less within groups than between them, by an F test."""
    if not plane.residuals.any():
        return False
    r = plane.residuals / np.abs(plane.residuals).max()
    n, groups = len(r), len(key.firsts)
    means = np.bincount(key.members, r) / np.bincount(key.members)
    within = min(np.sum((r - means[key.members]) ** 2) / (r @ r), 1)
    is_large = within * (n - 1) / (n - groups) < 1 - SHARED_ERROR
    return bool(is_large and beta_cdf((n - groups) / 2, (groups - 1) / 2, within) < LEVEL)
