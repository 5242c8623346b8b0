"""The one place where X, y and settings are checked and turned into float64.

Arrays that are already float64 are not copied, so nothing downstream may write to them.
"""

from collections.abc import Collection
from decimal import Decimal
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .cautions import warn_about_data
from .frames import (
    Names,
    check_row_labels,
    check_weight_labels,
    column_names,
    columns_of,
    is_pandas,
    is_table,
    named_columns,
    with_names,
)

Array = NDArray[np.floating[Any]]  # The dtype is always float64.
Indices = NDArray[np.intp]  # These are positions of rows or columns.

# Error messages suggest this code, in the library that the column came from.
PANDAS_FIXES = {
    "dates": "(column - column.min()).dt.days",
    "text": "pd.to_numeric(column)",
    "categories": "pd.get_dummies(table, drop_first=True)",
}
NUMPY_FIXES = {
    "dates": '(column - column.min()) / np.timedelta64(1, "D")',
    "text": "np.array(column, dtype=float)",
    "categories": "np.equal.outer(column, np.unique(column)[1:])",
}


def check_data(X: ArrayLike, y: ArrayLike) -> tuple[Array, Array, Names]:
    """Return X as an n × d matrix, y as a vector of n, and the names of X's columns."""
    matrix, names = check_matrix(X)
    vector = check_vector(y, "y")
    if len(matrix) != len(vector):
        looks_transposed = matrix.shape[1] == len(vector)
        fix = (
            "X looks transposed: pass X.T."
            if looks_transposed
            else "Select the same rows from both."
        )
        raise ValueError(
            f"X has {len(matrix)} rows but y has {len(vector)} values; each row needs one. {fix}"
        )
    check_row_labels(X, y)
    return matrix, vector, names


def check_matrix(X: Any, argument: str = "X") -> tuple[Array, Names]:
    """Return a finite n × d matrix, and its column names. A flat sequence is one column."""
    X = with_names(X, argument)
    names = column_names(X, argument)
    if names is not None or is_pandas(X):
        columns = columns_of(X) if is_table(X) else [X]
        values: Array = np.empty((len(X), len(columns)), order="F")
        for j, column in enumerate(columns):
            values[:, j] = _to_floats(column, _describe_column(argument, names, j, len(columns)))
    else:
        values = _from_array(X, argument)
    if len(values) == 0:
        raise ValueError(f"{argument} has no rows. Check the filter or the file it came from.")
    if values.shape[1] == 0:
        raise ValueError(f"{argument} has no columns. Select at least one.")
    if not np.isfinite(values).all():
        row, j = np.argwhere(~np.isfinite(values))[0]
        fault = "a missing value (NaN)" if np.isnan(values[row, j]) else "an infinite value"
        label = X.index[row] if is_pandas(X) else row
        index = "" if str(label) == str(row) else f" (index {label})"
        where = _describe_column(argument, names, j, values.shape[1])
        raise ValueError(
            f"{where} has {fault} in row {row}{index}, "
            "counting from 0. Fill it in, or drop that row from all your data: "
            "in pandas, table.replace([np.inf, -np.inf], np.nan).dropna()."
        )
    return values, names


def precisions_of(X: Any) -> Array:
    """Return the machine epsilon of the type that each column of a checked X came in."""
    X = with_names(X)
    if is_table(X):
        dtypes = X.dtypes if is_pandas(X) else [X.dtype[name] for name in X.columns]
    else:
        sample: Any = X[:1] if isinstance(X, list | tuple) else X
        dtypes = [(sample if is_pandas(sample) else np.asarray(sample)).dtype]
    return np.array([precision_of(dtype) for dtype in dtypes])


def precision_of(dtype: Any) -> float:
    """Return the machine epsilon of a floating-point type, and 0 for a type that is exact."""
    if dtype.kind != "f":
        return 0.0
    return float(np.finfo(dtype.type).eps)


def check_row_weights(sample_weight: ArrayLike, n: int) -> Array:
    """Return a weight for each of n rows, none negative and not all 0."""
    weights = check_vector(sample_weight, "sample_weight", n)
    if (weights < 0).any():
        row = int(np.argmax(weights < 0))
        raise ValueError(
            f"sample_weight is {weights[row]:g} in row {row}, counting from 0. Every weight must "
            "be 0 or more."
        )
    if not weights.any():
        raise ValueError("sample_weight is 0 in every row. Give some row a weight above 0.")
    return weights


def check_vector(values: ArrayLike, argument: str, length: int | None = None) -> Array:
    """Return a finite vector. An (n, 1) column counts as one."""
    matrix, _ = check_matrix(values, argument)
    if matrix.shape[1] != 1:
        raise ValueError(f"{argument} has {matrix.shape[1]} columns. Pass a single column.")
    if length is not None and len(matrix) != length:
        raise ValueError(f"{argument} has {len(matrix)} values. Pass {length}.")
    return matrix[:, 0]


def check_weights(
    w: ArrayLike, argument: str, d: int, intercept: bool, names: Names = None
) -> Array:
    """Return a vector of d weights, preceded by the intercept if there is one."""
    weights = check_vector(w, argument)
    if len(weights) != d + intercept:
        layout = "the intercept, then one per feature" if intercept else "one per feature"
        raise ValueError(f"{argument} has {len(weights)} values. Pass {d + intercept}: {layout}.")
    check_weight_labels(w, names, argument)
    return weights


def match_columns(X: Any, names: Names, d: int) -> Array:
    """Return new rows as a matrix, with their columns in the order of the d training columns."""
    matrix, _ = check_matrix(named_columns(with_names(X), names) if names else X)
    if matrix.shape[1] != d:
        raise ValueError(
            f"X has {matrix.shape[1]} column(s), but training had {d}: "
            f"{', '.join(labels(names, d))}. Pass those, one sample a row; "
            "write a single sample as [[...]] or table[row : row + 1]."
        )
    return matrix


def labels(names: Names, d: int) -> tuple[str, ...]:
    """Return the names of d features, or x1, x2, ... if they have none."""
    return names or tuple(f"x{j + 1}" for j in range(d))


def check_number(value: Any, argument: str, *, zero: bool = False) -> float:
    """Return a finite positive number. With `zero`, 0 is accepted too."""
    is_non_negative = isinstance(value, Real) and 0 <= float(value) < np.inf
    if not is_non_negative or (value == 0 and not zero):
        wanted = "0 or more" if zero else "above 0"
        raise ValueError(f"{argument} is {value!r}. Pass one finite number, {wanted}.")
    return float(value)


def check_count(value: Any, argument: str, least: int = 1) -> int:
    """Return a whole number that is no smaller than `least`."""
    if not isinstance(value, Integral) or int(value) < least:
        raise ValueError(f"{argument} is {value!r}. Pass a whole number (int), {least} or more.")
    return int(value)


def check_flag(value: Any, argument: str) -> bool:
    """Return True or False, and refuse other values that Python would take as truthy."""
    if isinstance(value, str):
        raise ValueError(f"{argument} is {value!r}. Pass True or False, without quotes.")
    if not isinstance(value, Integral | np.bool_) or value not in (0, 1):
        raise ValueError(f"{argument} is {value!r}. Pass True or False.")
    return bool(value)


def check_level(level: Any) -> float:
    """Return a confidence level, and warn if it looks like the α that other libraries take."""
    if not (isinstance(level, Real) and 0 < float(level) < 1):
        raise ValueError(f"level is {level!r}. Pass a number between 0 and 1, such as 0.95.")
    level = float(level)
    if level < 0.5:
        warn_about_data(
            f"level is {level:g}, so this is a {100 * level:g}% interval, which misses more often "
            f"than not. For the {100 * (1 - level):g}% interval, pass {1 - level:g}."
        )
    return level


def check_penalties(lams: ArrayLike) -> Array:
    """Return a vector of penalties λ, none negative."""
    values = check_vector(lams, "lams")
    if (values < 0).any():
        position = int(np.argmax(values < 0))
        raise ValueError(f"lams[{position}] is {values[position]:g}. Every λ must be 0 or more.")
    return values


def check_choice(value: Any, argument: str, choices: Collection[str]) -> None:
    """Refuse a value that is not one of `choices`."""
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{argument} is {value!r}. Choose from {', '.join(map(repr, choices))}.")


def _describe_column(argument: str, names: Names, column: int, d: int) -> str:
    if names:
        return f"{argument}, column {names[column]!r},"
    return f"{argument}, column {column}," if d > 1 else argument


def _from_array(X: Any, argument: str) -> Array:
    if np.ma.isMaskedArray(X):
        X = np.ma.filled(X.astype(float), np.nan)
    try:
        values = np.asarray(X)
    except ValueError:
        raise ValueError(f"{argument} has rows of different lengths. Make them equal.") from None
    is_unknown_object = values.ndim == 0 and values.dtype == object
    if values.ndim > 2 or is_unknown_object:
        found = f"has {values.ndim} dimensions" if values.ndim else f"is a {type(X).__name__}"
        raise ValueError(f"{argument} {found}. Pass a list, a dense array or a DataFrame of rows.")
    if values.dtype.kind in "US":
        values = np.asarray(X, dtype=object)  # Otherwise one word makes every number text.
    values = values.reshape(-1, 1) if values.ndim < 2 else values
    if values.dtype.kind in "biuf" or values.size == 0:
        return values.astype(np.float64, copy=False)
    d = values.shape[1]
    return np.column_stack(
        [_to_floats(values[:, j], _describe_column(argument, None, j, d)) for j in range(d)]
    )


def _to_floats(column: Any, where: str) -> Array:
    """Convert one column to floats, with NaN where a value is missing."""
    fixes = PANDAS_FIXES if is_pandas(column) else NUMPY_FIXES
    if column.dtype.kind in "mM":
        raise ValueError(
            f"{where} holds dates or durations. Turn them into numbers first, "
            f"such as {fixes['dates']}."
        )
    if column.dtype.name == "category":
        raise ValueError(f"{where} holds categories. Encode them with {fixes['categories']}.")
    if is_pandas(column):
        numeric = column.dtype.kind in "biuf"
        column = column.to_numpy(dtype=float if numeric else object, na_value=np.nan)
    if column.dtype.kind not in "biuf":
        for row, value in enumerate(column):
            if not (value is None or isinstance(value, Real | Decimal | np.bool_)):
                raise ValueError(
                    f"{where} holds {value!r} in row {row}, counting from 0, which is not a real "
                    f"number. Convert numbers stored as text with {fixes['text']}, encode "
                    f"categories with {fixes['categories']}, or leave the column out."
                )
    return np.asarray(column, dtype=np.float64)
