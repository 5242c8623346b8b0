"""Find the table among a file's rows: its names, its values, and the titles and remarks round it.

Every rule here rests on the columns of numbers. A row of names has words in them, a row of values
has numbers, and a remark has little of either.
"""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import chain, islice, pairwise, zip_longest

import numpy as np

from ...results.wording import listed
from ..dates import DATE
from ..errors import Choice, Decision, Fault, TableError, TableFormatError, Topic
from ..frames import YEAR
from ..numbers import CURRENCY, parse, proven_marks
from ..raw import RawColumn, RawTable
from ..spellings import is_missing
from .sources import ROWS_SAMPLED, SEPARATORS, Cell, Cells, Rows, is_number

UNIT = re.compile(
    rf"""[(\[].*[)\]] | .*[%°²³/].* | -+ | (?:in\ )? (?:{CURRENCY}) .{{0,8}}
       | [kcmµ]?[mgl][23]? | k?wh? | m?s | h | min | ft2? | sq\.?\ ?ft | lbs? | mph | k?pa | ppm
       | (?:year|yr|month|week|day|hour|dollar|euro|count|unit|point)s? | percent | text | date""",
    re.VERBOSE | re.IGNORECASE,
)
COMMENT = re.compile(r"#|//")


class Body:
    """What the bulk of a file's rows are like."""

    def __init__(self, rows: Rows) -> None:
        every = [row for row in rows.values() if len(row) > 1]
        sample = every[:: len(every) // ROWS_SAMPLED + 1]
        with_numbers = [row for row in sample if any(map(is_number, row))]
        self.sample = with_numbers or sample
        lengths = Counter(map(len, self.sample))
        # A row ends early if its last cells are empty, so the longest common length is the width.
        self.width = max(k for k, count in lengths.items() if 3 * count >= max(lengths.values()))
        columns = list(zip_longest(*self.sample, fillvalue=""))[: self.width]
        self.used = [j for j, cells in enumerate(columns) if any(cell != "" for cell in cells)]
        self.numeric = [j for j, cells in enumerate(columns) if _is_mostly_numbers(cells)]
        self.labels = {row[0] for row in self.sample if len(row) >= self.width}

    def numbers(self, row: list[Cell]) -> int:
        return sum(is_number(row[j]) for j in self.numeric if j < len(row))

    def words(self, row: list[Cell]) -> int:
        return sum(_is_word(row[j]) for j in self.numeric if j < len(row))

    def filled(self, row: list[Cell]) -> int:
        return sum(row[j] != "" for j in self.used if j < len(row))

    def is_comment(self, row: list[Cell]) -> bool:
        if not (COMMENT.match(str(row[0])) and _is_word(row[0])):
            return False
        # A label such as "#12" starts a row that is otherwise like any other.
        is_complete = len(row) == self.width and self.numbers(row) and not self.words(row)
        return not (is_complete and 0 not in self.numeric and " " not in str(row[0]))

    def holds_values(self, row: list[Cell]) -> bool:
        is_full = self.filled(row) > len(self.used) / 2
        return is_full and self.numbers(row) > self.words(row) and not self.is_comment(row)

    def is_remark(self, row: list[Cell], is_last: bool) -> bool:
        """Tell a remark from a row of values. Only at the end may it run into a second cell."""
        if self.is_comment(row):
            return True
        if not (is_last or len(row) == 1):
            return False
        first = next(cell for cell in row if cell != "")
        if not _is_word(first) or DATE.fullmatch(str(first)) or first in self.labels:
            return False
        is_sentence = bool(re.search(r"[ :]", str(first))) and len(row) < self.width
        if len(row) == 1:
            return is_sentence or 0 in self.numeric
        numbers = self.numbers(row)
        return is_sentence and numbers < len(self.numeric) / 2 if numbers else self.words(row) > 0


def table_of(cells: Cells, header: int | None, skip: Iterable[int] = ()) -> RawTable:
    """Make the table. Its index counts from 0, but messages give the file's own row numbers."""
    skipped = set(skip)
    rows = {number: row for number, row in cells.rows.items() if number not in skipped}
    _check_for_a_table(rows, header)
    body = Body({number: row for number, row in rows.items() if number > (header or 0)} or rows)
    _split_commented_names(rows, body)
    header = _find_header(rows, body) if header is None else header
    names = _names(rows[header], cells, header, body) if header else [""] * body.width
    values = _rows_of_values(rows, header, body)
    if not values:
        raise TableError("The file has names, but no rows of values. Check that it is complete.")
    if header:
        _check_for_long_rows(values, len(names), cells.separator)
    if cells.separator == " ":
        _check_for_short_rows(values, len(names))

    index, likely = np.array(list(values)), _likely_decimal(body, cells.separator)
    columns: dict[str, RawColumn] = {}
    for j, (written, *texts) in enumerate(zip_longest(names, *values.values(), fillvalue="")):
        is_a_side_note = j > body.width and sum(text != "" for text in texts) < len(texts) / 3
        if written or (any(text != "" for text in texts) and not is_a_side_note):
            name = _unique(
                str(written) or (f"Unnamed: {j}" if header else f"column {j + 1}"), columns
            )
            columns[name] = RawColumn(name, np.array(texts, object), index, likely_decimal=likely)
    left_out = [number for number in rows if number != header and number not in values]
    decision = Decision(_described(cells, header, left_out))
    return RawTable(list(columns.values()), np.arange(len(index)), (decision,))


def _is_mostly_numbers(cells: Iterable[Cell]) -> bool:
    counts = Counter(cells).items()
    return sum(count * (is_number(cell) - _is_word(cell)) for cell, count in counts) > 0


def _is_word(cell: Cell) -> bool:
    return isinstance(cell, str) and not is_missing(cell) and not is_number(cell)


def _check_for_a_table(rows: Rows, header: int | None) -> None:
    if not rows:
        raise TableError("The file is empty. Check that it is the right one, and was saved.")
    if header is not None and header != 0 and header not in rows:
        text = f"Row {header!r} is empty, so it cannot hold the names. Rows count from 1."
        raise TableFormatError(Fault(Topic.HEADER, text, in_code="Change header=."))
    below = [row for number, row in rows.items() if number > (header or 0)]
    if below and all(len(row) == 1 for row in below):
        text = (
            f"Every row is a single cell, such as {str(below[-1][0])[:60]!r}, and a table needs "
            "at least two columns."
        )
        cure = "If some character separates them, pass it as separator=."
        raise TableFormatError(Fault(Topic.SEPARATOR, text, in_code=cure))


def _split_commented_names(rows: Rows, body: Body) -> None:
    """numpy writes its header as a comment, with whatever separators its author typed."""
    for number, row in islice(rows.items(), ROWS_SAMPLED):
        text = " ".join(map(str, row))
        if not text.startswith("# ") or text.startswith("# of "):
            continue
        words: list[Cell] = [*re.split(r"[,;\s]+", text[2:].strip())]
        if (
            number + 1 in rows
            and body.holds_values(rows[number + 1])
            and not body.words(rows[number + 1])
        ):
            has_names_above = any(
                len(rows[k]) == body.width and not body.is_comment(rows[k])
                for k in rows
                if k < number
            )
            if len(row) == body.width > 1 and row[0] != "#":
                words = [str(row[0])[2:], *row[1:]]
            if len(words) == body.width and not has_names_above:
                rows[number] = words
            return


def _find_header(rows: Rows, body: Body) -> int:
    """Choose the fullest row of words above the values."""
    if not body.numeric:
        return next(number for number, row in rows.items() if len(row) >= body.width)
    pairs = pairwise(chain(rows, [max(rows)]))
    start = next(
        (a for a, b in pairs if body.holds_values(rows[a]) and body.holds_values(rows[b])), None
    )
    above = [number for number in rows if start is None or number < start]
    candidates = [
        number
        for number in above
        if body.words(rows[number]) > body.numbers(rows[number])
        and body.filled(rows[number]) >= len(body.used) / 2
    ]
    if not candidates:
        return _header_of_numbers(rows, body, above[-1:], start or max(rows))

    def merit(number: int) -> tuple[int, ...]:
        row = rows[number]
        units = sum(bool(UNIT.fullmatch(str(cell))) for cell in row)
        is_units = number != candidates[0] and units >= body.filled(row) / 2
        fits = body.width - 1 <= len(row) <= body.width
        is_title = number + 1 not in rows or any(DATE.fullmatch(str(cell)) for cell in row)
        return not is_units, not body.is_comment(row), body.filled(row), fits, not is_title

    best = max(map(merit, candidates))
    first, *others = (number for number in candidates if merit(number) == best)
    if others and rows[others[-1]] != rows[first]:
        text = f"Rows {first} and {others[-1]} could each hold the names of the columns."
        raise TableFormatError(
            Fault(Topic.HEADER, text, (_names_in(rows, first), _names_in(rows, others[-1])))
        )
    return first


def _header_of_numbers(rows: Rows, body: Body, last_above: list[int], start: int) -> int:
    """Accept names that are partly numbers, or that are years or 0, 1, 2. Otherwise ask."""
    for number in last_above:
        if body.words(rows[number]) and body.filled(rows[number]) >= len(body.used) - 1:
            return number
    row = rows[start]
    numbers = [str(row[j]) for j in body.numeric if j < len(row) and is_number(row[j])]
    counts_up = any(numbers == [str(k + first) for k in range(len(numbers))] for first in (0, 1))
    are_years = all(map(YEAR.fullmatch, numbers))
    if body.words(row) or (len(numbers) > 2 and (counts_up or are_years)):
        return start
    text = f"Row {start} holds values, and no row above it holds the names of the columns."
    choices = Choice("Call them column 1, column 2 and so on", "header", 0), _names_in(rows, start)
    raise TableFormatError(Fault(Topic.HEADER, text, choices))


def _names_in(rows: Rows, number: int) -> Choice:
    return Choice(f"Take the names {listed(rows[number], 3)[:60]}", "header", number)


def _names(row: list[Cell], cells: Cells, header: int, body: Body) -> list[str]:
    names = [" ".join(str(cell).split()) for cell in row]
    for length in cells.lengths[header - 1 : header] if row == cells.rows[header] else ():
        names += [""] * (length - len(names))
    # R's write.table gives the row names no heading, so its header is one cell short.
    firsts = [row[0] for row in body.sample if len(row) == body.width]
    are_labels = not any(map(is_number, firsts)) or _count_up(firsts)
    is_one_short = cells.separator and names[0] and len(names) == body.width - 1
    every_row_is_long = len(firsts) >= len(body.sample) - 1
    if is_one_short and every_row_is_long and are_labels and len(set(firsts)) == len(firsts):
        return ["rownames", *names]
    return names


def _count_up(cells: list[Cell]) -> bool:
    numbers = [int(str(cell)) for cell in cells if str(cell).isdecimal()]
    return len(numbers) == len(cells) and numbers == sorted(numbers)


def _rows_of_values(rows: Rows, header: int, body: Body) -> Rows:
    """Leave out what is above the values, remarks, and any repeat of the header."""
    below = {number: row for number, row in rows.items() if number > header}
    for number, row in list(below.items())[:ROWS_SAMPLED]:
        holds_units = body.words(row) > len(body.numeric) / 2 and not body.numbers(row)
        is_title = not header and not body.holds_values(row) and not body.numbers(row)
        if not (holds_units or is_title or body.is_remark(row, is_last=False)):
            break
        del below[number]
    while below and body.is_remark(below[next(reversed(below))], is_last=True):
        below.popitem()
    return {
        number: row
        for number, row in below.items()
        if row != rows.get(header) and not body.is_remark(row, is_last=False)
    }


def _check_for_long_rows(values: Rows, width: int, separator: str | None) -> None:
    """Refuse a row with a cell too many, since any of its values may be in the wrong column."""
    long = [number for number, row in values.items() if len(row) > width]
    if long and separator:  # In a workbook, a note beside the table moves nothing.
        row = values[long[0]]
        text = (
            f"Row {long[0]} has {len(row)} cells, and there are {width} names. The last "
            f"cell is {str(row[-1])[:40]!r}. If a value holds the separator, put it in quotation "
            "marks."
        )
        choice = Choice(f"Leave out row {listed(long)}", "skip", long)
        raise TableFormatError(Fault(Topic.SHIFT, text, (choice,) if len(long) <= 20 else ()))


def _check_for_short_rows(values: Rows, width: int) -> None:
    """Between runs of spaces an empty cell leaves no mark, so the later values would move left."""
    if short := [number for number, row in values.items() if len(row) < width]:
        text = (
            f"Row {short[0]} has {len(values[short[0]])} cells, and there are {width} names. With "
            "spaces between the cells, write NA for a missing value, and put quotation marks round "
            "any name or label that has a space in it."
        )
        raise TableFormatError(Fault(Topic.SHIFT, text))


def _likely_decimal(body: Body, separator: str | None) -> str | None:
    cells = (row[j] for row in body.sample for j in body.numeric if j < len(row))
    marks = proven_marks(filter(None, (parse(cell) for cell in cells if isinstance(cell, str))))
    if len(marks) == 1:
        return marks.pop()
    return "." if separator == "," else None


def _unique(name: str, taken: dict[str, RawColumn]) -> str:
    """Number a repeated name, as pandas does."""
    candidates = (f"{name}.{k}" if k else name for k in range(len(taken) + 1))
    return next(candidate for candidate in candidates if candidate not in taken)


def _described(cells: Cells, header: int, left_out: list[int]) -> str:
    names = f"its names in row {header}" if header else "no names"
    if cells.separator:
        between = SEPARATORS.get(cells.separator, repr(cells.separator))
        text = f"The file has {between} between its cells, and {names}."
    else:
        text = f"The sheet {cells.sheet!r} has {names}."
    if len(left_out) == 1:
        return f"{text} Row {left_out[0]} was left out, as a title, units or a remark."
    if left_out:
        return f"{text} Rows {listed(left_out)} were left out, as titles, units or remarks."
    return text
