"""Read a table from a file of delimited text, or from a workbook."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import IO, Any

import numpy as np

from ...inputs.frames import is_pandas
from ...inputs.named import make_table
from ..columns import Column, read_all
from ..raw import Kind, RawTable
from ..spellings import GAP, is_missing
from .layout import table_of
from .sources import cells_of, contents

Source = str | PathLike[str] | IO[Any]
MICROSECONDS_IN_A_DAY = 86_400e6


def read_table(
    path: Source,
    *,
    encoding: str = "utf-8",
    sheet: str | None = None,
    separator: str | None = None,
    header: int | None = None,
    skip: Iterable[int] = (),
    decimal: str | None = None,
    missing: Any = None,
    read_as: Mapping[str, str] | None = None,
) -> Any:
    """Read a CSV file, other delimited text or an .xlsx workbook, as people save them.

    The separator, the row of names, the decimal and thousands marks, units and dates are all
    found from the file. Titles, remarks, empty rows and a row of units are left out. Where the
    file has two readings, a ValueError names the argument that settles it.

    Parameters
    ----------
    path : str, path or open file
        The file.
    encoding : str, default "utf-8"
        The text's encoding, such as ``"cp1252"``, ``"gbk"`` or ``"utf-16"``.
    sheet : str, optional
        The name of a workbook's sheet. It is needed only if several hold a table.
    separator : str, optional
        The character between the cells. A space stands for any run of spaces.
    header : int, optional
        The row of names, counting from 1 as a spreadsheet does, or 0 if there is none.
    skip : list of int, optional
        Rows to leave out, counted in the same way.
    decimal : {".", ","}, optional
        The decimal mark of any column that does not show its own, such as one of ``1.014``.
    missing : value, list or dict, optional
        Values that mean "unknown", such as -999. A dict gives them column by column.
    read_as : dict, optional
        For some columns, ``"number"``, ``"category"``, ``"date"``, ``"day-first"``,
        ``"month-first"`` or ``"unused"``.

    Returns
    -------
    DataFrame
        The table, with numbers and dates parsed. Without pandas, it is a structured array.

    Examples
    --------
    >>> import io
    >>> file = io.StringIO("Flats to let\\narea;rent\\n48,5;655\\n72;1.014\\n")
    >>> ll.read_table(file)["rent"].tolist()
    [655, 1014]
    """
    table = load(
        path, encoding=encoding, sheet=sheet, separator=separator, header=header, skip=skip
    )
    table = table.declare(read_as, missing, decimal)
    raws = [raw for raw in table.columns if raw.reading != "unused"]
    columns = read_all(raws, named=table.names)
    found = make_table({column.name: _values(column) for column in columns})
    declared = {raw.name: "category" for raw in raws if raw.declared is Kind.CATEGORY}
    return found.astype(declared) if is_pandas(found) else found


def load(
    path: Source,
    *,
    encoding: str = "utf-8",
    sheet: str | None = None,
    separator: str | None = None,
    header: int | None = None,
    skip: Iterable[int] = (),
) -> RawTable:
    """Cut a file into named columns, whose cells are not yet parsed."""
    return table_of(cells_of(*contents(path), encoding, sheet, separator), header, skip)


def _values(column: Column) -> np.ndarray:
    """Give a column the dtype by which `compare` will know its kind."""
    if column.kind is Kind.NUMBER:
        is_whole = (column.values % 1 == 0).all() and np.abs(column.values).max() < 2**53
        return column.values.astype(np.int64) if is_whole else column.values
    if column.kind is Kind.DATE:
        return (column.values * MICROSECONDS_IN_A_DAY).round().astype("datetime64[us]")
    if column.kind is Kind.BOOLEAN:
        truths = column.values == 1
        return np.where(column.gaps, np.array(None), truths) if column.gaps.any() else truths
    if all(map(is_missing, column.values)):
        return np.full(len(column.values), np.nan)
    return np.array([None if text.strip() == GAP else text for text in column.values], object)
