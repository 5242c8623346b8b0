"""Turn a file into rows of cells, with the standard library or with openpyxl."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date
from itertools import islice
from pathlib import Path
from typing import Any

from ...results.wording import listed
from ..errors import Choice, Fault, TableError, TableFormatError, Topic
from ..numbers import parse

# If two separators would do, the earlier is taken, since commas and spaces also occur in cells.
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "bars", ",": "commas", " ": "spaces"}
EXCEL_SEPARATOR = re.compile(r'"?sep=(.)"?[^\w\n]*(?=\n)', re.IGNORECASE)
OTHER_SPREADSHEETS = {".xls", ".xlsb", ".ods", ".numbers", ".et"}
ZIP_SIGNATURE = b"PK\x03\x04"
ROWS_SAMPLED = 300

Cell = str | float  # A workbook's numbers stay numbers, so that no decimal mark applies to them.
Rows = dict[int, list[Cell]]  # The keys count from 1. No row is empty, or ends in an empty cell.


@dataclass(frozen=True)
class Cells:
    """A file's rows, and what separated their cells or which sheet held them."""

    rows: Rows
    separator: str | None = None
    sheet: str | None = None
    lengths: tuple[int, ...] = ()  # The first rows had this many cells, counting the empty ones.


def contents(path: Any) -> tuple[bytes | str, str]:
    """Return what a path or an open file holds, and its name."""
    if hasattr(path, "read"):
        return path.read(), str(getattr(path, "name", ""))
    if "\n" in str(path):
        raise TableError("The path holds several lines. To read text, pass io.StringIO(text).")
    try:
        return Path(path).expanduser().read_bytes(), Path(path).name
    except OSError as error:
        error.add_note(f"Python is looking from the folder {Path.cwd()}.")
        raise


def cells_of(
    data: bytes | str,
    name: str,
    encoding: str,
    sheet: str | None,
    separator: str | None,
    most_columns: int | None = None,
) -> Cells:
    """Cut a file into cells, and stop at once at a row that has over `most_columns`."""
    if Path(name).suffix.lower() in OTHER_SPREADSHEETS:
        raise _cannot_open(f"{name} is in a format that cannot be read. Save it as .xlsx or CSV.")
    if isinstance(data, bytes) and data.startswith(ZIP_SIGNATURE):
        return _workbook(data, sheet, most_columns)
    try:
        text = data.decode(encoding) if isinstance(data, bytes) else data
    except (UnicodeError, LookupError):
        raise _cannot_open(
            f"The file is not text in {encoding.upper()}. Save it again as CSV UTF-8, or say "
            "which encoding it has.",
            'Pass encoding="cp1252" for Excel in western Europe or America, encoding="gbk" for '
            'Chinese Excel, or encoding="utf-16" for Unicode text.',
        ) from None
    text = re.sub(r"\r+\n|\r", "\n", text.removeprefix("\ufeff")).rstrip("\x1a")
    if stated := EXCEL_SEPARATOR.match(text):
        text, separator = text[stated.end() :], separator or stated[1]
    if separator is not None and not (isinstance(separator, str) and len(separator) == 1):
        raise TableError(f'separator is {separator!r}. Pass one character, such as ";".')
    separator = separator or _find_separator(text)
    rows = _numbered(_records(text, separator), most_columns)
    if '"' in text and any("\n" in str(cell) for row in rows.values() for cell in row):
        # A cell may hold a line break, but so does one that an unclosed quotation mark begins.
        rows = _numbered(_records(text, separator, strict=True), most_columns)
    lengths = tuple(map(len, islice(_records(text, separator), ROWS_SAMPLED)))
    return Cells(rows, separator, lengths=lengths)


def is_number(cell: Cell) -> bool:
    return isinstance(cell, float) or parse(cell) is not None


def _records(text: str, separator: str, strict: bool = False) -> Iterator[list[str]]:
    lines: Iterable[str] = io.StringIO(text)
    if separator == " ":
        lines = (line.replace("\t", " ").strip(" \n") + "\n" for line in lines)
    number = 0
    try:
        for record in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict):
            number += 1
            yield [cell.strip(" \t\xa0") for cell in record]
    except csv.Error:
        text = f"Row {number + 1} has a quotation mark that is out of place. Mend that row."
        raise TableFormatError(Fault(Topic.SHIFT, text)) from None


def _numbered(records: Iterable[list[Any]], most_columns: int | None) -> Rows:
    rows = {}
    for number, row in enumerate(records, 1):
        while row and row[-1] == "":
            row.pop()
        if most_columns and len(row) > most_columns:
            text = f"Row {number} has {len(row):,} columns, and the limit is {most_columns}."
            raise TableFormatError(Fault(Topic.SIZE, text))
        if row:
            rows[number] = row
    return rows


def _find_separator(text: str) -> str:
    """Choose the separator that cuts many rows into cells with a number among them."""
    samples: dict[str, list[list[str]]] = {}
    for separator in SEPARATORS:
        try:
            records = list(islice(_records(text, separator), ROWS_SAMPLED))
        except TableFormatError:
            continue
        samples[separator] = [row for row in records if len(row) > 1]
    numeric = {
        separator: [row for row in rows if any(map(is_number, row))]
        for separator, rows in samples.items()
    }
    counted = numeric if any(numeric.values()) else samples
    most = max(map(len, counted.values()), default=0)
    likely = [separator for separator, rows in counted.items() if len(rows) > most / 2]

    def cuts_the_names_too(separator: str) -> bool:
        rows = counted[separator]
        width = len(rows[len(rows) // 2])
        return any(
            len(row) in (width, width - 1) and not any(map(is_number, row))
            for row in samples[separator]
        )

    return next(filter(cuts_the_names_too, likely), likely[0] if likely else ",")


def _workbook(data: bytes, sheet: str | None, most_columns: int | None) -> Cells:
    import openpyxl  # The page fetches this only when it is given a workbook.

    try:
        with warnings.catch_warnings(action="ignore"):  # It warns of styles, which we do not use.
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = {one.title: one for one in book.worksheets}
            if sheet is not None and sheet not in sheets:
                raise _which_sheet(f"The workbook has no sheet named {sheet!r}.", sheets)
            chosen = sheet or _only_table(sheets)
            return Cells(_numbered(_sheet_rows(sheets[chosen]), most_columns), sheet=chosen)
    except TableError:
        raise
    except (zipfile.BadZipFile, KeyError, OSError, SyntaxError, ValueError):
        raise _cannot_open(
            "The file is a damaged workbook, or another kind of archive. Save the table again, "
            "as .xlsx or CSV."
        ) from None


def _only_table(sheets: dict[str, Any]) -> str:
    """Name the one visible sheet that has several rows of numbers, unlike a sheet of notes."""

    def holds_a_table(name: str) -> bool:
        rows = islice(_sheet_rows(sheets[name]), ROWS_SAMPLED)
        return sum(len(row) > 1 and any(map(is_number, row)) for row in rows) > 2

    visible = [name for name, one in sheets.items() if one.sheet_state == "visible"] or list(sheets)
    tables = list(filter(holds_a_table, visible)) if len(visible) > 1 else visible
    if len(tables) > 1:
        raise _which_sheet(f"Several sheets hold a table: {listed(map(repr, tables))}.", tables)
    return (tables or visible)[0]


def _sheet_rows(sheet: Any) -> Iterator[list[Cell]]:
    sheet.reset_dimensions()  # Some programs state a size that is far from the truth.
    for row in sheet.iter_rows(values_only=True):
        yield list(map(_cell, row))


def _cell(value: Any) -> Cell:
    if isinstance(value, date):
        return str(value).removesuffix(" 00:00:00")
    if isinstance(value, float):
        return value
    return "" if value is None else str(value).strip()


def _which_sheet(text: str, names: Iterable[str]) -> TableFormatError:
    choices = tuple(Choice(f"Read {name}", "sheet", name) for name in islice(names, 12))
    return TableFormatError(Fault(Topic.FILE, text, choices))


def _cannot_open(text: str, in_code: str = "") -> TableFormatError:
    return TableFormatError(Fault(Topic.FILE, text, in_code=in_code))
