"""Split rows at random, keeping together the rows of a group and the copies of a row."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..inputs.checks import Array, Indices, check_count, check_number
from ..inputs.frames import check_row_labels, columns_of, is_pandas, is_table, with_names

Split = tuple[Indices, Indices]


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
    rows = np.arange(check_count(n, "n"))
    if groups is None:
        return deal_folds(rows, folds, seed, "rows")
    return deal_folds(encode_groups(_checked_groups(groups, n)), folds, seed, "groups")


def folds_for(X: Array, y: Array, folds: int, seed: int, groups: ArrayLike | None) -> list[Split]:
    """Make folds that keep each group together, or else the copies of each row."""
    if groups is not None:
        return k_folds(len(y), folds, seed=seed, groups=groups)
    members, unit = distinct_rows([*X.T, y])
    return deal_folds(members, folds, seed, unit)


def deal_folds(members: Indices, folds: int, seed: int, unit: str) -> list[Split]:
    """Deal groups into folds, given each row's group as a whole number."""
    shuffled = _shuffled_groups(members, seed)
    if check_count(folds, "folds", least=2) > len(shuffled):
        raise ValueError(
            f"folds is {folds}, but there are only {len(shuffled)} {unit}. Use fewer folds."
        )
    return [_split(members, part) for part in np.array_split(shuffled, folds)]


def train_test_split(
    X: Any,
    y: ArrayLike | None = None,
    *,
    test_share: float = 0.2,
    seed: int = 0,
    groups: ArrayLike | None = None,
) -> tuple[Any, ...]:
    """Set aside a random share of the rows for testing.

    Exact copies of a row stay on one side, since a copy in training would give away the test.

    Parameters
    ----------
    X : array-like of shape (n, d)
        The features, or a whole table. Its columns may hold anything.
    y : array-like of shape (n,), optional
        The target.
    test_share : float, default 0.2
        The fraction of the distinct rows, or of the groups, to hold out.
    seed : int, default 0
        The seed of the shuffle.
    groups : array-like of shape (n,), optional
        One label for each row. Rows that share a label stay on one side.

    Returns
    -------
    tuple
        ``X_train, X_test, y_train, y_test``, or only the first two if there is no `y`. A table
        comes back as a table, and the rows keep their order.

    Examples
    --------
    >>> X, y = datasets.correlated(50, coef=[2, 0, 0])
    >>> X_train, X_test, y_train, y_test = ll.train_test_split(X, y)
    >>> X_train.shape, y_test.shape
    ((40, 3), (10,))
    """
    parts = [_indexable(X, "X")] if y is None else [_indexable(X, "X"), _indexable(y, "y")]
    n = len(parts[0])
    if len(parts[-1]) != n:
        raise ValueError(
            f"X has {n} rows but y has {len(parts[-1])} values. Select the same rows from both."
        )
    check_row_labels(X, y)
    if groups is None:
        members, _ = distinct_rows([column for part in parts for column in _columns(part)])
    else:
        check_row_labels(X, groups, b="groups")
        members = encode_groups(_checked_groups(groups, n))
    count = count_groups(members)
    if count < 2:
        unit = "distinct row" if groups is None else "group"
        raise ValueError(f"X has {count} {unit}(s), and a split needs two. Add rows.")
    size = int(np.clip(round(check_share(test_share) * count), 1, count - 1))
    sides = hold_out(members, size, seed)
    return tuple(
        part.iloc[rows] if is_pandas(part) else part[rows] for part in parts for rows in sides
    )


def check_share(test_share: float) -> float:
    """Return a share that is above 0 and below 1."""
    if check_number(test_share, "test_share") >= 1:
        raise ValueError(f"test_share is {test_share!r}. Pass a share below 1, such as 0.2.")
    return test_share


def hold_out(members: Indices, size: int, seed: int) -> Split:
    """Hold out `size` random groups, given each row's group as a whole number."""
    return _split(members, _shuffled_groups(members, seed)[:size])


def _shuffled_groups(members: Indices, seed: int) -> Indices:
    sizes = np.bincount(members)
    shuffled = np.random.default_rng(check_count(seed, "seed", least=0)).permutation(len(sizes))
    return shuffled[sizes[shuffled] > 0]


def _split(members: Indices, held_out: Indices) -> Split:
    is_held_out = np.zeros(members.max() + 1, bool)
    is_held_out[held_out] = True
    mask = is_held_out[members]
    return np.flatnonzero(~mask), np.flatnonzero(mask)


def count_groups(members: Indices) -> int:
    return int(np.count_nonzero(np.bincount(members)))


def count_repeats(members: Indices) -> int:
    """Count the rows whose group an earlier row has too."""
    return len(members) - count_groups(members)


def distinct_rows(columns: Sequence[np.ndarray]) -> tuple[Indices, str]:
    """Number the rows so that only copies share a number, and name what those numbers count."""
    copies = group_copies(columns)
    return (np.arange(len(columns[0])), "rows") if copies is None else (copies, "distinct rows")


def group_copies(columns: Sequence[np.ndarray]) -> Indices | None:
    """Return the position of each row's first copy, or None if no row is a copy of another.

    When the columns have very few values, such as yes and no, most rows repeat by chance. Those are
    separate observations, and keeping them together would hide whole kinds of row from training.
    They are told from copies by shuffling each column, after which they repeat about as often.
    """
    members = first_equal_rows(columns)
    repeats = count_repeats(members)
    if repeats > len(members) / 2:
        random = np.random.default_rng(0)
        shuffled = first_equal_rows([random.permutation(column) for column in columns])
        if count_repeats(shuffled) >= repeats / 2:
            return None
    return members if repeats else None


def first_equal_rows(columns: Sequence[np.ndarray]) -> Indices:
    """Return, for each row, the position of the first row that equals it. Gaps are equal."""
    n = len(columns[0])
    firsts = np.zeros(n, np.intp)
    for column in reversed(columns):  # The target comes last, and often settles the matter alone.
        values = encode_groups(map(str, column)) if column.dtype == object else column
        if (values == values[firsts]).all():
            continue
        if len(np.unique(values)) == n:
            return np.arange(n)
        _, codes = np.unique(values, return_inverse=True)
        _, starts, members = np.unique(firsts * n + codes, return_index=True, return_inverse=True)
        firsts = starts[members]
        if len(starts) == n:
            break
    return firsts


def _indexable(values: Any, argument: str) -> Any:
    """Return a pandas object as it is, and anything else as an array."""
    values = with_names(values, argument)
    values = values if is_pandas(values) else np.asanyarray(values)
    if values.ndim not in (1, 2) or not values.size:
        raise ValueError(
            f"{argument} has the shape {values.shape}. Pass a table or a list of rows."
        )
    return values


def _columns(part: Any) -> list[np.ndarray]:
    if is_table(part):
        return [np.asarray(column) for column in columns_of(part)]
    return list(np.asarray(part).reshape(len(part), -1).T)


def encode_groups(labels: Iterable[object]) -> Indices:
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
