"""The errors that refuse a user's table, each with a link to its fix."""

from enum import Enum
from typing import NamedTuple

MOST_SHOWN = 12  # faults of one topic


class TableError(ValueError):
    """Something in a table that the reader must mend."""

    def _render_traceback_(self) -> list[str]:
        """IPython shows these lines in place of a traceback."""
        return str(self).splitlines()


class Topic(Enum):
    """A heading in the book's Troubleshooting page."""

    SEPARATOR = "My table has one column"
    HEADER = "The column names are wrong"
    SHIFT = "The values are in the wrong columns"
    NUMBERS = "A column of numbers holds text"
    DATES = "My dates are refused"
    TOTALS = "A row holds totals"
    SIZE = "My table is too large"

    @property
    def anchor(self) -> str:
        return self.value.lower().replace(" ", "-")


CURES = {
    Topic.SEPARATOR: "Give pd.read_csv the right sep=.",
    Topic.HEADER: "Set header= or names= in pd.read_csv. With no header, pass header=None.",
    Topic.SHIFT: "Give pd.read_csv index_col=False.",
    Topic.NUMBERS: (
        "Remove any units, or set decimal=, thousands= or na_values= in pd.read_csv. If a column "
        "holds labels, make it a category."
    ),
    Topic.DATES: "Write them like 2024-03-25, or give pd.to_datetime their format=.",
    Topic.TOTALS: "Drop the rows of totals.",
    Topic.SIZE: "Leave columns out with features=, or use a sample of the rows.",
}


class Fault(NamedTuple):
    topic: Topic
    text: str


class TableFormatError(TableError):
    """Faults in a table's format that Troubleshooting covers. The site words its own fixes."""

    args: tuple[Fault, ...]

    def by_topic(self) -> dict[Topic, list[str]]:
        texts: dict[Topic, list[str]] = {}
        for topic, text in self.args:
            texts.setdefault(topic, []).append(text)
        for found in texts.values():
            if len(found) > MOST_SHOWN:
                found[MOST_SHOWN:] = [f"There are {len(found) - MOST_SHOWN:,} more like these."]
        return texts

    def __str__(self) -> str:
        lines = []
        for topic, texts in self.by_topic().items():
            link = f"book/reference/troubleshooting.md#{topic.anchor}"
            lines += [*texts, CURES[topic], f"The recipe is in Troubleshooting: {link}"]
        return "\n".join(lines)
