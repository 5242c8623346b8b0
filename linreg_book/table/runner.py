"""Answer the page's requests about a reader's table: read it, fit it, predict, or draw it."""

import json
import sys
from collections.abc import Callable
from functools import lru_cache
from importlib.resources import files
from itertools import islice
from pathlib import Path
from typing import Any

from linreg_lab.comparison.errors import TableFormatError, Topic
from linreg_lab.comparison.reader.sources import Cells

from .opening import cells_in, table_in
from .session import FIRST_ROWS, Session, offered

SECONDS = 300  # This is allowed for each step.
EXAMPLE_ROWS = 400
# These stand in for the arguments that a message names in code.
CURES = {
    Topic.FILE: "The encodings are under “Correct how it was read”.",
    Topic.SEPARATOR: "Choose the separator, under “Correct how it was read”.",
    Topic.HEADER: "Set the header row, under “Correct how it was read”.",
}


def run(
    action: str,
    folder: str = "",
    file_name: str = "",
    reading: dict[str, Any] | None = None,
    report: Callable[[str], None] = lambda _: None,
    **options: Any,
) -> str:
    """Answer a request, in JSON. `folder` holds the file "table", and for a workbook openpyxl."""

    def announce(step: str) -> None:
        report(json.dumps({"doing": step, "seconds": SECONDS}))

    announce("Reading the table…")
    if (library := Path(folder, "openpyxl.zip")).exists() and str(library) not in sys.path:
        sys.path.append(str(library))
    reply: dict[str, Any] = {"status": "refused", "message": ""}
    try:
        if action == "example":
            reply |= {"text": _example()}
        else:
            file = Path(folder, "table").read_bytes(), file_name, json.dumps(reading)
            rows = islice(_cells(*file).rows.items(), 1 + FIRST_ROWS)
            reply["firstRows"] = [[str(cell) for cell in (number, *row)] for number, row in rows]
            session = _session(*file)
            session.announce = announce
            reply |= getattr(session, action)(**options)
        reply["status"] = "ran"
    except TableFormatError as error:
        reply["faults"] = [
            offered(f"{text} {CURES.get(topic, '') if in_code else ''}".strip(), choices)
            | {"anchor": topic.anchor}
            for faults in error.by_topic().values()
            for topic, text, choices, in_code in faults
        ]
    except ValueError as error:
        reply["message"] = str(error)
    except MemoryError:
        reply["message"] = "The memory ran out. Use fewer columns or rows, or run the notebook."
    return json.dumps(reply, allow_nan=False)


def _cells(data: bytes, name: str, reading: str) -> Cells:
    settings = json.loads(reading)
    return _cut(data, name, *(settings[key] for key in ("encoding", "sheet", "separator")))


# A workbook takes seconds to open, so it is kept while the reader changes other settings.
_cut = lru_cache(maxsize=1)(cells_in)


@lru_cache(maxsize=1)
def _session(data: bytes, name: str, reading: str) -> Session:
    settings = json.loads(reading)
    table = table_in(_cells(data, name, reading), settings)
    return Session(table, settings["order"], settings["keep_totals"])


def _example() -> str:
    lines = (files("linreg_lab.datasets") / "ames.csv").read_text(encoding="utf-8").splitlines()
    return "\n".join(lines[: 1 + EXAMPLE_ROWS])
