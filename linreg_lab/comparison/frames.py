"""The edge at which DataFrames come in and go out."""

import re
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

import numpy as np

from ..inputs.frames import is_pandas, is_table, with_names
from ..inputs.named import Table
from ..results.wording import listed
from .errors import Fault, TableError, TableFormatError, Topic
from .raw import RawColumn, RawTable
from .spellings import folded

CATEGORICAL = ("category", "Categorical", "Enum", "dictionary")  # in pandas, polars and Arrow
NUMBER_AS_NAME = re.compile(r"\s*-?\d*[.,]?\d+([eE][-+]?\d+)?(\.\d+)?")  # A repeat gains ".1".
YEAR = re.compile(r"(1[89]|20)\d\d")


def raw_table(given: Any) -> RawTable:
    """From a DataFrame of pandas or polars, an Arrow table, a structured array or a dict."""
    table = with_names(given, "table")
    if not is_table(table):
        raise TableError(f"table is a {type(table).__name__}. Pass a path, a DataFrame or a dict.")
    if is_pandas(table) and table.size:
        _check_how_pandas_read(table)
    raw = as_raw(table, categories=declared_categories(given, table))
    # An index of dates orders a series, and one of text may label a row of means.
    if is_pandas(table) and table.index.nlevels == 1 and table.index.dtype.kind in "MO":
        name = str(table.index.name or "index")
        if name not in raw.names:
            index = RawColumn(name, _values(table.index.to_series()), raw.index, "unused")
            return RawTable([*raw.columns, index], raw.index)
    return raw


def new_rows(rows: Any, features: list[str], durations: Collection[str]) -> RawTable:
    """Rows to predict: a table, or one row as a dict or a Series, or a list of dicts."""
    if is_pandas(rows) and rows.ndim == 1:
        rows = rows.to_frame() if features == [str(rows.name)] else rows.to_frame().T
    elif isinstance(rows, list | tuple) and all(isinstance(row, Mapping) for row in rows):
        names = dict.fromkeys(name for row in rows for name in row)
        rows = {name: [row.get(name) for row in rows] for name in names}
    table = _from_dict(rows) if isinstance(rows, Mapping) else with_names(rows, "rows")
    if not is_table(table):
        raise TableError(
            f"rows is a {type(rows).__name__}, which has no column names. Pass a DataFrame, or a "
            f"dict with a value for each of {listed(map(repr, features))}."
        )
    if not len(table):
        raise TableError("rows is empty. Pass at least one row.")
    raw, timed = as_raw(table), set(map(folded, durations))
    columns = [
        _durations(one) if folded(one.name) in timed else _untimed(one) for one in raw.columns
    ]
    return RawTable(columns, raw.index)


def labelled(columns: Mapping[str, Any], index: Any, title: str | None = None) -> Any:
    """A DataFrame. Without pandas it is a `Table`, whose row labels are in the column `title`."""
    try:
        import pandas as pd
    except ImportError:
        return Table.of({title: index, **columns} if title else columns)
    return pd.DataFrame(dict(columns), index)


class StoredFrame(NamedTuple):
    """A DataFrame as arrays and lists, since pandas' own pickles do not load in older pandas."""

    columns: dict[str, np.ndarray]
    labels: list[Any]
    label_names: list[Any]

    @classmethod
    def of(cls, frame: Any) -> "StoredFrame":
        columns = {name: column.to_numpy() for name, column in frame.items()}
        return cls(columns, frame.index.tolist(), list(frame.index.names))

    def restored(self, title: str | None) -> Any:
        """Build the table again, as `labelled` does."""
        table = labelled(self.columns, self.labels, title)
        if not is_pandas(table):
            return table
        import pandas as pd

        return table.set_axis(pd.Index(self.labels).set_names(self.label_names))


def _from_dict(rows: Mapping[Any, Any]) -> Any:
    """A single value stands for itself in every row."""
    lengths = {len(values) for values in rows.values() if np.ndim(values)}
    if len(lengths) > 1:
        raise TableError("The lists in rows differ in length. Give each one value for each row.")
    count = max(lengths, default=1)
    return with_names({name: v if np.ndim(v) else [v] * count for name, v in rows.items()}, "rows")


def declared_categories(given: Any, converted: Any) -> set[str]:
    """Name the columns whose type says that they hold labels."""
    # polars and Arrow lose that type when they are converted, so it is read from the original.
    table, names = given if hasattr(given, "to_pandas") else converted, converted.columns
    if is_pandas(table):
        types = table.dtypes.items()
    else:
        types = ((name, getattr(table[name], "dtype", None) or table[name].type) for name in names)
    return {str(name) for name, dtype in types if str(dtype).startswith(CATEGORICAL)}


def as_raw(table: Any, categories: Collection[str] = ()) -> RawTable:
    """Take the columns of a DataFrame or a `Table` as they are."""
    if is_pandas(table):
        index, named = table.index, [(name, _values(column)) for name, column in table.items()]
    else:
        index = np.arange(len(table))
        named = [(name, np.asarray(table[name])) for name in table.columns]
    columns = [
        RawColumn(str(name), values, index, "category" if str(name) in categories else None)
        for name, values in named
    ]
    return RawTable(columns, index)


def _values(column: Any) -> np.ndarray:
    """A Series as an array of a numpy dtype, or of objects with None for a gap."""
    column = column.infer_objects()
    if column.dtype.kind == "m":
        return np.asarray(column.astype("timedelta64[ns]"))
    if isinstance(column.dtype, np.dtype) and column.dtype != object:
        return np.asarray(column)
    objects, known = np.full(len(column), None), column.notna().to_numpy()
    objects[known] = column[known].to_numpy(object)
    return objects


def _durations(raw: RawColumn) -> RawColumn:
    if raw.values.dtype.kind == "m":
        return raw
    import pandas as pd

    texts = pd.Series(raw.texts)
    unitless = pd.to_numeric(texts, errors="coerce").notna()  # nanoseconds, to pandas
    found = pd.to_timedelta(texts.mask(unitless), errors="coerce").to_numpy()
    if len(unread := raw.texts[np.isnat(found) & ~raw.gaps]):
        raise TableError(
            f"{raw.place_of(unread[0])}, where a duration is needed. Give its unit, as in '90 min'."
        )
    return RawColumn(raw.name, found, raw.index)


def _untimed(raw: RawColumn) -> RawColumn:
    """Durations that serve as labels are spelt as pandas spells them."""
    if raw.values.dtype.kind != "m":
        return raw
    import pandas as pd

    return RawColumn(raw.name, pd.Series(raw.values).to_numpy(object), raw.index)


def _check_how_pandas_read(table: Any) -> None:
    """Refuse a DataFrame whose first row became its names, or whose columns have moved."""
    cure = "Pass the file's path in place of the table, so that ll.read_table reads it."
    if table.columns.nlevels > 1:
        text = "The table has several rows of column names."
        raise TableFormatError(Fault(Topic.HEADER, text, in_code=f"Keep one of them. {cure}"))
    numeric = [
        name for name in table.select_dtypes("number") if not str(name).startswith("Unnamed")
    ]
    if numeric and all(
        isinstance(name, str) and NUMBER_AS_NAME.fullmatch(name) for name in numeric
    ):
        counts = {str(k) for k in range(len(table.columns) + 1)}
        counts_up = len(numeric) > 1 and numeric == sorted(counts & set(numeric), key=int)
        if not (counts_up or all(map(YEAR.fullmatch, numeric))):
            text = f"The names {listed(map(repr, numeric))} look like a row of values."
            raise TableFormatError(Fault(Topic.HEADER, text, in_code=cure))

    # If the first row has a cell too many, pandas makes the first column the index.
    last = table.iloc[:, -1]
    is_moved = not any(table.index.names) and not np.array_equal(table.index, range(len(table)))
    is_named = not str(last.name).startswith("Unnamed: ")
    if is_moved and is_named and len(table) > 1 and last.iloc[1:].isna().all():
        text = (
            f"The last column, {last.name!r}, is empty, and the rows are labelled "
            f"{listed(table.index[:3])}, and so on. The values may sit one column too far left. "
            "If they do not, drop that column."
        )
        raise TableFormatError(Fault(Topic.SHIFT, text, in_code=cure))
