"""Split rows at random, keeping together the rows of a group and the copies of a row."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..inputs.checks import check_count

Split = tuple[NDArray[np.intp], NDArray[np.intp]]


def k_folds(
    n: int, folds: int = 5, *, seed: int = 0, groups: ArrayLike | None = None
) -> list[Split]:
    """Split the row numbers at random into folds for cross-validation.

    Parameters
    ----------
    n : int
        The number of rows.
    folds : int, default 5
        The number of folds, 2 or more.
    seed : int, default 0
        The seed of the shuffle.
    groups : array-like of shape (n,), optional
        One label for each row. Rows that share a label stay in one fold.

    Returns
    -------
    list of tuple
        One pair of arrays for each fold: the training rows, and the validation rows.

    Examples
    --------
    >>> splits = ll.k_folds(4, folds=2, groups=["a", "a", "b", "b"])
    >>> sorted(validation.tolist() for train, validation in splits)
    [[0, 1], [2, 3]]
    """
    members, unit = np.arange(check_count(n, "n")), "rows"
    if groups is not None:
        members, unit = encode_groups(_checked_groups(groups, n)), "groups"
    count = int(members.max()) + 1
    if check_count(folds, "folds", least=2) > count:
        raise ValueError(f"folds is {folds}, but there are only {count} {unit}. Use fewer folds.")
    shuffled = np.random.default_rng(check_count(seed, "seed", least=0)).permutation(count)
    held_out = (np.isin(members, part) for part in np.array_split(shuffled, folds))
    return [(np.flatnonzero(~mask), np.flatnonzero(mask)) for mask in held_out]


def encode_groups(labels: Iterable[object]) -> NDArray[np.intp]:
    """Number the groups from 0 in order of appearance, and return each row's number."""
    numbers: dict[object, int] = {}
    return np.array([numbers.setdefault(label, len(numbers)) for label in labels])


def _checked_groups(groups: ArrayLike, n: int) -> np.ndarray:
    labels = np.asarray(groups, dtype=object)
    if labels.shape != (n,):
        raise ValueError(f"groups has shape {labels.shape}. Pass one label for each of {n} rows.")
    for row, label in enumerate(labels):
        if label is None or str(label) in ("nan", "<NA>", "NaT"):
            raise ValueError(f"groups has a gap in row {row}. Give that row a group, or drop it.")
    return labels
