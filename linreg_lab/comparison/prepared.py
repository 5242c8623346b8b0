"""A table after preprocessing, when it holds only numbers."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from ..inputs.checks import Array, Indices
from ..inputs.named import Table
from ..numerics.problem import Problem


@dataclass(frozen=True, eq=False)
class Prepared:
    """A feature matrix and a target, with the names of their rows and columns."""

    X: Array
    y: Array
    names: tuple[str, ...]  # These name the columns of X.
    sources: tuple[str, ...]  # Each feature was made from this raw column.
    target: str
    index: tuple[Any, ...]  # Each row has this label.
    groups: Indices | None = None  # Rows that belong together have equal values.

    @property
    def named_features(self) -> Table:
        return Table.of(dict(zip(self.names, self.X.T, strict=True)))

    @property
    def problem(self) -> Problem:
        return Problem(self.X, self.y, names=self.names)

    def rows(self, positions: Indices) -> Self:
        return replace(
            self,
            X=self.X[positions],
            y=self.y[positions],
            index=tuple(self.labels(positions)),
            groups=None if self.groups is None else self.groups[positions],
        )

    def group_means(self, values: Array) -> Array:
        """Average values within each group, since groups are independent and their rows are not."""
        if self.groups is None:
            return values
        _, members, sizes = np.unique(self.groups, return_inverse=True, return_counts=True)
        return np.bincount(members, values) / sizes

    def labels(self, positions: Any) -> list[Any]:
        return [self.index[row] for row in positions]

    def sources_of(self, features: Any) -> list[str]:
        """List the distinct raw columns behind the features at these positions."""
        return list(dict.fromkeys(self.sources[j] for j in features))


def positions_by_source(sources: Any) -> dict[str, Indices]:
    """Map each raw column to the positions of the features that were made from it."""
    positions: dict[str, list[int]] = {}
    for j, source in enumerate(sources):
        positions.setdefault(source, []).append(j)
    return {source: np.array(found) for source, found in positions.items()}
