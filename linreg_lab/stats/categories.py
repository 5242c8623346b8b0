"""One-hot encode the columns of a table that hold labels, as `compare` does."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Self

from ..comparison.columns import read, read_as
from ..comparison.errors import TableError
from ..comparison.frames import as_raw, declared_categories
from ..comparison.raw import Kind, RawColumn
from ..comparison.treatments import OneHotEncoder
from ..inputs.frames import column_names, columns_of, is_pandas, is_table, named_columns, with_names
from ..inputs.named import Table
from ..results.wording import listed


@dataclass(frozen=True)
class Categories:
    """The names of a table's columns, and an encoder for each one that holds labels."""

    names: tuple[str, ...]
    encoders: dict[str, OneHotEncoder]
    intercept: bool

    @classmethod
    def find(cls, X: Any, intercept: bool = True) -> Self | None:
        """Learn the labels, or return None if no column holds any."""
        table = with_names(X)
        table = table.to_frame() if is_pandas(table) and table.ndim == 1 else table
        if not is_table(table):
            return None
        declared = declared_categories(X, table)
        if not declared and all(column.dtype.kind in "biuf" for column in columns_of(table)):
            return None
        encoders = {}
        for raw in as_raw(table, declared).columns:
            # Text that is not a category is left as it is, for the check of X to explain.
            with suppress(TableError):
                column = read(raw, is_named=True)
                if column.kind is Kind.BOOLEAN and isinstance(raw.values[0], str):
                    column = read_as(raw, Kind.CATEGORY)
                if column.kind is Kind.CATEGORY:
                    encoders[raw.name] = OneHotEncoder(replace(column, pools_rare=False))
        for name, encoder in encoders.items():
            if not encoder.names:
                raise ValueError(f"X, column {name!r}, has one label in every row. Leave it out.")
        return cls(column_names(table, "X") or (), encoders, intercept) if encoders else None

    @property
    def references(self) -> list[str]:
        """The labels that have no column, and from which the others are measured."""
        found = [f"{name} = {encoder.reference}" for name, encoder in self.encoders.items()]
        return found if self.intercept else found[1:]

    def encode(self, X: Any) -> Any:
        """Replace each category with its columns of 0s and 1s."""
        table = with_names(X)
        if is_pandas(table) and table.ndim == 1 and len(self.names) == 1:
            table = table.to_frame(self.names[0])
        table = named_columns(table, self.names)
        if not is_table(table):
            raise ValueError(
                "The model has categories, so the rows need column names. Pass a table or a dict "
                f"with {listed(map(repr, self.names), 20)}."
            )
        pairs: list[tuple[str, Any]] = []
        for raw, column in zip(as_raw(table).columns, columns_of(table), strict=True):
            pairs += self._dummies(raw) if raw.name in self.encoders else [(raw.name, column)]
        columns = dict(pairs)
        if len(columns) < len(pairs):
            raise ValueError("A column of X has the name that a label's column needs. Rename it.")
        return type(table)(columns, index=table.index) if is_pandas(table) else Table.of(columns)

    def _dummies(self, raw: RawColumn) -> Iterator[tuple[str, Any]]:
        encoder = self.encoders[raw.name]
        column = encoder.read(raw)
        if column.gaps.any():
            raise ValueError(
                f"X, column {raw.name!r}, has a missing value in row {column.gaps.argmax()}, "
                "counting from 0. Give it a label, or drop that row from all your data."
            )
        if len(unseen := encoder.unseen(column)):
            raise ValueError(
                f"Column {raw.name!r} holds {unseen[0]!r}, which the fit has no weight for. "
                f"Use one of {listed(map(repr, encoder.spelling.values()), 12)}."
            )
        dummies = encoder.transform(column)
        if not self.intercept and raw.name == next(iter(self.encoders)):
            # With no intercept to stand for it, the first reference label needs its own weight.
            yield f"{raw.name} = {encoder.reference}", 1 - dummies.sum(axis=1)
        yield from zip(encoder.names, dummies.T, strict=True)
