"""Answer the page's requests about a reader's table: read it, fit it, predict, or draw it."""

import json
from collections.abc import Callable
from functools import lru_cache
from importlib.resources import files
from typing import Any

from linreg_lab.comparison.errors import TableFormatError, Topic

from .rows import table_of
from .session import Session

SECONDS = 300  # for each step
EXAMPLE_ROWS = 400
CURES = {
    Topic.SEPARATOR: "Choose the separator. The table needs at least two columns.",
    Topic.HEADER: "Set the header row. It is 0 if the file has no row of names.",
    Topic.SHIFT: "Check the separator and the header row. Or mend that row, or leave it out.",
    Topic.NUMBERS: (
        "Check the decimal and thousands marks, and remove any units in your spreadsheet. A "
        "feature can also be read as a category, or left out."
    ),
    Topic.DATES: "Choose their order under “Read as”, or mend that date, or leave the column out.",
    Topic.TOTALS: "Type their numbers under “Rows to leave out”.",
    Topic.SIZE: "Use fewer columns or rows, or run the chapter's notebook.",
}


def run(
    action: str, table: str, report: Callable[[str], None] = lambda _: None, **options: Any
) -> str:
    """Answer a request, in JSON. `table` is JSON too, so that it can be a key of the cache."""

    def announce(step: str) -> None:
        report(json.dumps({"doing": step, "seconds": SECONDS}))

    announce("Reading the table…")
    try:
        if action == "example":
            found = {"text": _example()}
        else:
            session = _session(table)
            session.announce = announce
            found = getattr(session, action)(**options)
        reply: dict[str, Any] = {"status": "ran", "message": ""} | found
    except TableFormatError as error:
        faults = [
            {"texts": texts, "cure": CURES[topic], "anchor": topic.anchor}
            for topic, texts in error.by_topic().items()
        ]
        reply = {"status": "refused", "message": "", "faults": faults}
    except ValueError as error:
        reply = {"status": "refused", "message": str(error)}
    except MemoryError:
        reply = {"status": "refused", "message": f"The memory ran out. {CURES[Topic.SIZE]}"}
    return json.dumps(reply, allow_nan=False)


@lru_cache(maxsize=1)
def _session(table: str) -> Session:
    return Session(table_of(**json.loads(table)))


def _example() -> str:
    lines = (files("linreg_lab.datasets") / "ames.csv").read_text(encoding="utf-8").splitlines()
    return "\n".join(lines[: 1 + EXAMPLE_ROWS])
