"""Arrays whose columns have names, for where pandas is not installed."""

from collections.abc import Mapping
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, DTypeLike


class Column(np.ndarray):
    """A flat array with a name. As in pandas, the name survives slicing and arithmetic."""

    name: str | None

    def __new__(cls, values: ArrayLike, name: str | None) -> Self:
        column = np.asarray(values).view(cls)
        column.name = name
        return column

    def to_numpy(self, dtype: DTypeLike | None = None) -> np.ndarray:
        """Return the values as a plain array."""
        return np.array(self, dtype)

    def __reduce__(self) -> tuple[Any, ...]:
        return Column, (np.asarray(self), self.name)

    def __array_finalize__(self, source: Any) -> None:
        self.name = getattr(source, "name", None)

    def __array_wrap__(self, result: Any, context: Any = None, return_scalar: bool = False) -> Any:
        """Keep the name only for an elementwise result of columns that all have that name."""
        result = np.asarray(result)
        if context is None or result.shape != self.shape:
            return result[()]  # This turns a reduction, such as a sum, into a scalar.
        operation, operands, _ = context
        names = {operand.name for operand in operands if isinstance(operand, Column)}
        if operation is np.matmul or len(names) > 1:
            return result
        return Column(result, self.name)


class Table(np.ndarray):
    """A structured array. It takes ``table["a"]``, ``table[["a", "b"]]``, slices and masks."""

    @classmethod
    def of(cls, columns: Mapping[str, ArrayLike]) -> Self:
        """Build a table from flat columns of one length."""
        arrays = {str(name): _flat(values) for name, values in columns.items()}
        kinds = [array.dtype for array in arrays.values()]
        rows = max(map(len, arrays.values()), default=0)
        table = np.empty(rows, np.dtype({"names": list(arrays), "formats": kinds}))
        for name, array in arrays.items():
            table[name] = array
        return table.view(cls)

    @property
    def columns(self) -> list[str]:
        """The names, in order."""
        return list(self.dtype.names or ())

    def to_numpy(self, dtype: DTypeLike | None = None) -> np.ndarray:
        """Return the values as a plain matrix, with one sample a row."""
        return np.asarray(np.column_stack([self[name] for name in self.columns]), dtype)

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str):
            if key not in (self.dtype.fields or ()):
                raise KeyError(f"The table has no column {key!r}. It has {self.columns}.")
            return Column(np.asarray(self)[key], key)
        if isinstance(key, list) and key and all(isinstance(name, str) for name in key):
            return Table.of({name: self[name] for name in key})
        return super().__getitem__(key)


def make_table(columns: Mapping[str, ArrayLike]) -> Any:
    """Build a DataFrame if pandas is installed, and otherwise a `Table`."""
    try:
        import pandas as pd
    except ImportError:
        return Table.of(columns)
    return pd.DataFrame(columns)


def make_column(values: ArrayLike, name: str) -> Any:
    """Build a Series if pandas is installed, and otherwise a `Column`."""
    return make_table({name: np.asarray(values)})[name]


def _flat(values: ArrayLike) -> np.ndarray:
    array = np.asarray(values)
    is_text = array.dtype.kind in "US"
    # With a string dtype, one word would turn every number in the column into text.
    return np.asarray(values, dtype=object) if is_text else array
