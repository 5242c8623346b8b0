"""How each column was read, in a few words."""

from typing import NamedTuple

import numpy as np

from ..results.wording import listed
from .columns import MEASURES, Column
from .preparation import Preprocessor
from .raw import Kind
from .table import Checked
from .treatments import shown

WORDS = {
    Kind.NUMBER: "number",
    Kind.BOOLEAN: "true or false",
    Kind.DATE: "date",
    Kind.DURATION: "duration",
    Kind.CATEGORY: "category",
    Kind.IDENTIFIER: "identifier",
    Kind.FREE_TEXT: "free text",
    Kind.EMPTY: "empty",
}
ORDERS = {True: ", day first", False: ", month first", None: ""}
LONGEST = 16  # letters of a label


class Summary(NamedTuple):
    """One column of the reader's table."""

    name: str
    read_as: str
    gaps: int
    values: str


def summaries(table: Checked, preprocessor: Preprocessor) -> tuple[Summary, ...]:
    found = [summarised(table.target, "target")]
    if table.groups:
        found.append(summarised(table.groups, "groups"))
    for column in table.features:
        found.append(summarised(column, "left out" if column.name in preprocessor.left_out else ""))
    return tuple(found)


def summarised(column: Column, role: str = "") -> Summary:
    read_as = WORDS[column.kind] + ORDERS[column.day_first] + (f" ({role})" if role else "")
    return Summary(column.name, read_as, int(column.gaps.sum()), _values(column))


def _values(column: Column) -> str:
    known = column.values[~column.gaps]
    if not len(known):
        return ""
    if column.kind in MEASURES:
        ends = np.floor(known) if column.kind is Kind.DATE else known
        low, high = (float(f"{end:.7g}") for end in (ends.min(), ends.max()))
        may_be_years = low >= 1000 and high <= 2200
        if column.kind is Kind.NUMBER and not may_be_years:
            return f"{low:,.10g} to {high:,.10g} {column.unit}".strip()
        return f"{shown(low, column.kind)} to {shown(high, column.kind)}"
    firsts: dict[str, str] = {}
    for one, text in zip(column.labels[~column.gaps], known, strict=True):
        firsts.setdefault(one, text.strip())
    cut = (text if len(text) <= LONGEST else f"{text[:LONGEST]}…" for text in firsts.values())
    return listed(cut, 3)
