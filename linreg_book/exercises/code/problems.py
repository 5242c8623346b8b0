"""The data that each exercise makes its test inputs from."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from linreg_lab.inputs.checks import Array
from linreg_lab.textbook import add_ones


@dataclass(frozen=True)
class Problem:
    position: int
    features: Array
    y: Array
    w: Array  # the intercept first
    new_features: Array
    new_y: Array

    @property
    def X(self) -> Array:
        return add_ones(self.features)

    def pick(self, *values: float) -> Any:
        """Pick a different value for each problem, so that a hard-coded constant cannot pass."""
        return values[self.position]


BY_HAND: list[list[Any]] = [
    [[[0], [1], [2]], [1, 3, 2], [2, 1], [[3], [-2]], [5, 1]],  # the book's three points
    [[[1, 2], [-2, 1], [3, 4], [0, -1]], [4, -1, 5, 1], [1, -2, 3], [[2, 0], [-1, 5]], [2, -3]],
]


def problems() -> Iterator[Problem]:
    """Yield the problems, smallest first, since a reader is shown the first that fails."""
    for position, parts in enumerate(BY_HAND):
        yield Problem(position, *(np.array(part, dtype=float) for part in parts))
    random = np.random.default_rng(0)
    for position, (n, d) in enumerate([(6, 2), (9, 3), (13, 2)], len(BY_HAND)):
        X = random.normal(1, 2, (n + 3, d)).round(2)
        y = (add_ones(X) @ random.normal(0, 2, d + 1) + random.normal(0, 2, n + 3)).round(2)
        yield Problem(position, X[:n], y[:n], random.normal(size=d + 1).round(2), X[n:], y[n:])
