"""Read the file that the page has handed over, within the page's limits."""

import io
import re
import zipfile
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from linreg_lab.comparison.errors import Fault, TableError, TableFormatError, Topic
from linreg_lab.comparison.raw import RawTable
from linreg_lab.comparison.reader.layout import table_of
from linreg_lab.comparison.reader.sources import ZIP_SIGNATURE, Cells, cells_of

MOST_COLUMNS = 300
MOST_UNPACKED_MEGABYTES = 25  # A workbook's XML is about five times as long as the same CSV.


def cells_in(
    data: bytes, name: str, encoding: str, sheet: str | None, separator: str | None
) -> Cells:
    """Cut the file into cells, unless it is too large."""
    if data.startswith(ZIP_SIGNATURE) and zipfile.is_zipfile(file := io.BytesIO(data)):
        megabytes = sum(part.file_size for part in zipfile.ZipFile(file).infolist()) / 1e6
        if megabytes > MOST_UNPACKED_MEGABYTES:
            text = (
                f"The workbook unpacks to {megabytes:,.0f} MB, and the limit is "
                f"{MOST_UNPACKED_MEGABYTES}. Save fewer rows or sheets."
            )
            raise TableFormatError(Fault(Topic.SIZE, text))
    return cells_of(data, name, encoding, sheet, separator, MOST_COLUMNS)


def table_in(cells: Cells, reading: Mapping[str, Any]) -> RawTable:
    """Make the table, with the file's own row numbers. docs/stored-work.md describes `reading`."""
    if not re.fullmatch(r"[0-9,;\s]*", reading["skip"]):
        raise TableError("Give the rows to leave out as whole numbers with commas, such as 14, 28.")
    table = table_of(cells, reading["header"], map(int, re.findall(r"\d+", reading["skip"])))

    def for_these_columns(said: Mapping[str, Any]) -> dict[str, Any]:
        """Another header or sheet has other names, so some of what was said may not apply."""
        return {name: value for name, value in said.items() if value != "" and name in table.names}

    table = table.declare(missing=reading["gap"].strip() or None, decimal=reading["decimal"])
    table = table.declare(
        for_these_columns(reading["read_as"]), for_these_columns(reading["missing"])
    )
    return replace(table, index=table.columns[0].index)
