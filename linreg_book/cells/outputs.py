"""What a cell prints and displays, as plain data. The page is never handed any HTML."""

from collections.abc import Callable
from typing import Any

from linreg_lab.comparison import Comparison
from linreg_lab.inputs.named import Table
from linreg_lab.results.tables import Bullets, Grid, Rows, ShownAsTable

from ..exercises.code.feedback import Feedback
from ..exercises.questions.question import Question
from ..figures import Compare, LiveFigure
from ..figures.practice.compare import FEATURES
from ..runtime.limits import Printout, Stopped, beginning

Output = dict[str, Any]

MOST_OUTPUTS, MOST_LINES, MOST_LETTERS = 40, 100, 8000
ROWS_AT_EACH_END = 5  # of a long data set


class Screen(Printout):
    """Keeps printed text and displayed values in the order that they came."""

    def __init__(self, on_line: Callable[[str], None] = lambda text: None) -> None:
        super().__init__()
        self._on_line = on_line
        self._outputs: list[Output] = []
        self._text = ""

    def write(self, text: str) -> int:
        written = super().write(text)
        if len(self._text) <= MOST_LETTERS and self._text.count("\n") <= MOST_LINES:
            self._text += text
            if text.endswith("\n"):
                self._on_line(beginning(self._text, MOST_LINES, MOST_LETTERS))
        return written

    def display(self, *values: Any) -> None:
        for value in values:
            self._outputs = self.outputs()
            self._text = ""
            if len(self._outputs) >= MOST_OUTPUTS:
                raise Stopped("Your code displayed so much that it was stopped. Display less.")
            self._outputs += _views(value)

    def outputs(self) -> list[Output]:
        return [*self._outputs, _text(self._text)] if self._text else self._outputs


def view(part: LiveFigure | Grid | Bullets) -> Output:
    if isinstance(part, LiveFigure):
        return {"kind": "figure", "name": part.name, **part._payload()}
    if isinstance(part, Grid):
        return _table(part.caption, part.rows, list(part.notes))
    return {"kind": "list", "title": part.title, "items": part.items}


def _views(value: Any) -> list[Output]:
    if isinstance(value, LiveFigure):
        return [view(value)]
    if isinstance(value, Comparison):
        figures = [Compare(value)] if len(value.captions) <= FEATURES else []
        return [view(part) for part in [*value.sections(), *figures]]
    if isinstance(value, ShownAsTable):
        caption, rows, notes = value.as_grid()
        if len(rows) > MOST_LINES:
            notes = [*notes, f"The other {len(rows) - MOST_LINES:,} rows are not shown."]
        return [_table(caption, rows[:MOST_LINES], list(notes))]
    if isinstance(value, Table) and value.ndim == 1 and value.columns:
        return [_data_set(value)]
    if isinstance(value, Question):
        return [{"kind": "question", "question": value.state}]
    if isinstance(value, Feedback) and value.picture:
        return [_text(repr(value)), {"kind": "figure", "name": "attempt", **value.picture}]
    return [_text(repr(value))]


def _data_set(table: Table) -> Output:
    def row(k: int) -> list[str]:
        cells = (f"{v:.6g}" if isinstance(v, float) else str(v) for v in table[k].tolist())
        return [str(k), *(cell.removesuffix(" 00:00:00") for cell in cells)]

    positions = range(len(table))
    if len(table) > 4 * ROWS_AT_EACH_END:
        gap = ["…"] * (1 + len(table.columns))
        first, last = positions[:ROWS_AT_EACH_END], positions[-ROWS_AT_EACH_END:]
        body = [*map(row, first), gap, *map(row, last)]
    else:
        body = list(map(row, positions))
    caption = f"{len(table):,} rows × {len(table.columns):,} columns"
    return _table(caption, [["row", *table.columns], *body], [])


def _table(caption: str, rows: Rows, notes: list[str]) -> Output:
    return {"kind": "table", "caption": caption, "rows": rows, "notes": notes}


def _text(text: str) -> Output:
    return {"kind": "text", "text": beginning(text, MOST_LINES, MOST_LETTERS)}
