"""The errors that refuse a user's table, and the choices that settle an ambiguous one."""

from enum import Enum
from typing import Any, NamedTuple

MOST_SHOWN = 12  # This limits the faults that are listed under one topic.


class TableError(ValueError):
    """Something in a table that the reader must mend."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows these lines in place of a traceback."""
        return str(self).splitlines()


class Topic(Enum):
    """A heading in the book's Troubleshooting page."""

    FILE = "My file cannot be opened"
    SEPARATOR = "My table has one column"
    HEADER = "The column names are wrong"
    SHIFT = "The values are in the wrong columns"
    NUMBERS = "A column of numbers holds text"
    DATES = "My dates are refused"
    READINGS = "A column has two readings"
    TOTALS = "A row holds totals"
    SIZE = "My table is too large"

    @property
    def anchor(self) -> str:
        return self.value.lower().replace(" ", "-")


class Choice(NamedTuple):
    """One way to read a table. Python names its argument, and the page makes it a button."""

    label: str  # This is a command, such as "Read shop as a number".
    argument: str
    value: Any
    column: str | None = None  # The argument is a dict when this is given.

    def __str__(self) -> str:
        value = self.value if self.column is None else {self.column: self.value}
        return f"To {self.label[0].lower()}{self.label[1:]}, pass {self.argument}={value!r}."


def read_column_as(column: str, reading: str, words: str) -> Choice:
    return Choice(f"Read {column} as {words}", "read_as", reading, column)


def leave_out(column: str) -> Choice:
    return Choice(f"Leave out {column}", "read_as", "unused", column)


class Decision(NamedTuple):
    """Something that was decided about a table, and the ways to overrule it."""

    text: str
    choices: tuple[Choice, ...] = ()

    def __str__(self) -> str:
        return " ".join([self.text, *map(str, self.choices)])


class Fault(NamedTuple):
    """Something that only the reader can settle, and the ways to settle it."""

    topic: Topic
    text: str
    choices: tuple[Choice, ...] = ()
    in_code: str = ""  # This is a cure that takes a value of the reader's own.

    def __str__(self) -> str:
        return " ".join([self.text, *map(str, self.choices), self.in_code]).strip()


class TableFormatError(TableError):
    """Faults in a table that Troubleshooting covers."""

    args: tuple[Fault, ...]

    def by_topic(self) -> dict[Topic, list[Fault]]:
        faults: dict[Topic, list[Fault]] = {}
        for fault in self.args:
            faults.setdefault(fault.topic, []).append(fault)
        for topic, found in faults.items():
            if (more := len(found) - MOST_SHOWN) > 0:
                found[MOST_SHOWN:] = [Fault(topic, f"There are {more:,} more like these.")]
        return faults

    def __str__(self) -> str:
        lines = []
        for topic, faults in self.by_topic().items():
            lines += [*map(str, faults), f"See book/reference/troubleshooting.md#{topic.anchor}"]
        return "\n".join(lines)
