"""Read and check the labels of a table's rows and columns, without importing pandas."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from .cautions import warn_about_data
from .named import Column, Table, make_column, make_table

Names = tuple[str, ...] | None  # It is None when the columns came without names.


def is_pandas(values: object) -> bool:
    return hasattr(values, "iloc")


def is_table(values: Any) -> bool:
    """Tell whether this is a DataFrame or a `Table`."""
    return isinstance(values, Table) or (is_pandas(values) and values.ndim == 2)


def with_names(values: Any, argument: str = "X") -> Any:
    """Convert an input with named columns to a table or a column, and return others unchanged."""
    if isinstance(values, Mapping):
        return make_table(_equally_long(values, argument))
    if isinstance(values, list | tuple) and values and isinstance(values[0], Mapping):
        return make_table(_as_columns(values, argument))
    if isinstance(values, np.ndarray | np.void) and values.dtype.names:
        return np.atleast_1d(values).view(Table)  # A np.void is one row of a structured array.
    if is_pandas(values) or not hasattr(values, "to_pandas"):
        return values
    # What is left is polars or Arrow. Their own to_pandas needs pyarrow.
    if hasattr(values, "columns"):
        names = getattr(values, "column_names", values.columns)
        return make_table({name: np.asarray(values[name]) for name in names})
    name = getattr(values, "name", None)
    return make_column(values, name) if name and np.ndim(values) == 1 else values


def _as_columns(rows: Sequence[Any], argument: str) -> dict[Any, list[Any]]:
    """Turn a dict for each row into a list for each column."""
    names = list(rows[0])
    for position, row in enumerate(rows):
        if not isinstance(row, Mapping) or row.keys() != rows[0].keys():
            raise ValueError(
                f"Row {position} of {argument}, counting from 0, is {row!r}. Make every row a dict "
                f"with the same keys as the first, {names}."
            )
    return {name: [row[name] for row in rows] for name in names}


def _equally_long(columns: Mapping[Any, Any], argument: str) -> dict[Any, Any]:
    """Check that a dict's columns have one length. A scalar counts as a column of one."""
    listed = {name: values if np.ndim(values) else [values] for name, values in columns.items()}
    shapes = {np.shape(values) for values in listed.values()}
    if len(shapes) > 1 or any(len(shape) > 1 for shape in shapes):
        raise ValueError(
            f"The columns of {argument} are not flat lists of one length. "
            "Give each one value for each row."
        )
    series = [(f"{argument}[{name!r}]", one) for name, one in listed.items() if is_pandas(one)]
    for (a, first), (b, second) in pairwise(series):
        check_row_labels(first, second, a, b)
    return listed


def table_like(table: Any, values: np.ndarray, names: Sequence[str]) -> Any:
    """Put a matrix in a table of the same kind as another, and with the same row labels."""
    if is_pandas(table):
        return type(table)(values, index=table.index, columns=names)
    return Table.of(dict(zip(names, values.T, strict=True)))


def columns_of(table: Any) -> list[Any]:
    if is_pandas(table):
        return [column for _, column in table.items()]
    return [table[name] for name in table.columns]


def column_names(X: Any, argument: str) -> Names:
    if is_table(X):
        names = tuple(map(str, X.columns))
    elif (is_pandas(X) or isinstance(X, Column)) and X.ndim == 1 and X.name is not None:
        names = (str(X.name),)
    else:
        return None
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise ValueError(f"{argument} has two columns named {repeated[0]!r}. Rename or drop one.")
    return names


def named_columns(X: Any, names: tuple[str, ...]) -> Any:
    """Select the columns called `names`, in that order. A Series may be a column or a row."""
    given = column_names(X, "X")
    if given == names:
        return X
    if is_pandas(X) and X.ndim == 1:
        if all(name in X.index for name in names):
            return named_columns(X.to_frame().T, names)
        if given:
            raise ValueError(
                f"X lacks the columns {list(names)}: it is a Series, and has them neither as its "
                "name nor as its labels. Pass a DataFrame; a single sample is table.iloc[[row]]."
            )
    if not given:
        return X
    position = {name: j for j, name in enumerate(given)}
    if missing := [name for name in names if name not in position]:
        raise ValueError(
            f"X lacks the columns {missing}; it has {list(given)}. "
            f"Add or rename columns so that it holds {list(names)}."
        )
    if is_pandas(X):
        return X.iloc[:, [position[name] for name in names]]
    return X[list(names)]


def labelled_part(values: Any) -> Any:
    """Return the pandas object that gives these rows their labels, or None if they have none."""
    parts = values.values() if isinstance(values, Mapping) else [values]
    return next(filter(is_pandas, parts), None)


def row_labels(X: Any, y: Any) -> Sequence[Any] | None:
    """Return the index of X, or else of y, or None if both have the default index."""
    for values in (X, y):
        if is_pandas(values) and list(values.index) != list(range(len(values))):
            return tuple(values.index)
    return None


def check_row_labels(first: Any, second: Any, a: str = "X", b: str = "y") -> None:
    """Refuse pandas labels that disagree with pairing the rows by position."""
    first, second = labelled_part(first), labelled_part(second)
    if first is None or second is None or first.index.equals(second.index):
        return
    if set(first.index) == set(second.index):
        raise ValueError(
            f"{a} and {b} have the same row labels in different orders. Line them up with "
            f"{b}.loc[{a}.index], or pass {b}.to_numpy() to pair them by position."
        )
    pairs = zip(first.index, second.index, strict=False)
    one, other = next((pair for pair in pairs if len(set(pair)) == 2), ("none", "another"))
    raise ValueError(
        f"{a} and {b} have different row labels: pairing them by position would put {one} with "
        f"{other}. To pair them by label, run {a}, {b} = {a}.align({b}, "
        f'join="inner", axis=0). If they do belong together by position, as with a lag or a table '
        f"whose labels were reset, pass {b}.to_numpy()."
    )


def check_weight_labels(w: Any, names: Names, argument: str) -> None:
    """Raise or warn if pandas labels disagree with pairing weights and columns by position."""
    if not (names and is_pandas(w)) or list(w.index) == list(range(len(w))):
        return
    given = tuple(map(str, w.index))
    if given[-len(names) :] == names:
        return
    if set(names) <= set(given):
        raise ValueError(
            f"{argument} names the columns of X in a different order. Reorder it to end with "
            f"{list(names)}, or pass {argument}.to_numpy() to pair them by position."
        )
    warn_about_data(
        f"{argument} has the labels {list(given)}, and is paired by position with the columns "
        f"{list(names)}. Give it those labels, or pass {argument}.to_numpy() if you mean it."
    )
