"""Run one of a chapter's cells for the page, after those that it depends on."""

import ast
import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import nullcontext
from typing import Any

from ..runtime.edits import caret_warning
from ..runtime.errors import explain
from ..runtime.limits import screen_for, time_limit
from ..runtime.session import as_readers_file
from .chapter import Cell, needs, starting_names
from .outputs import Screen

SECONDS, SLOW_SECONDS = 10, 180  # for each cell


def run(
    cells: Sequence[Mapping[str, Any]], target: str, report: Callable[[str], None] = lambda _: None
) -> str:
    """Run the cell called `target`, and return its outputs as JSON. `report` hears the progress.

    Every run starts from nothing, so a cell gives the same result however often it is run.
    """
    chapter = [Cell(**cell) for cell in cells]
    above = needs(chapter, distrust_edits=True)[target]
    queue = [cell for cell in chapter if cell.id in [*above, target] and cell.kind == "page"]
    edited = {_file(cell) for cell in queue if cell.edit is not None}
    names = starting_names()
    reply: dict[str, Any] = {"status": "ran", "message": "", "needs": needs(chapter)}

    for place, cell in enumerate(queue, 1):
        seconds = SLOW_SECONDS if cell.slow else SECONDS
        report(json.dumps({"step": place, "steps": len(queue), "seconds": seconds}))
        is_shown = cell.id == target
        screen = (
            Screen(lambda text: report(json.dumps({"printed": text}))) if is_shown else Screen()
        )
        names["display"] = screen.display
        try:
            # Watching slows Python down, so the book's own code goes unwatched.
            with screen_for(screen), time_limit(seconds, edited) if edited else nullcontext():
                value = _execute(cell, names)
                if is_shown and value is not None:
                    screen.display(value)
            if is_shown and cell.edit is not None:
                reply["message"] = caret_warning(cell.edit) or ""
        except BaseException as error:  # even exit() must leave the page's Python running
            message, line = explain(error)
            reply |= {"status": "failed", "message": message, "line": line, "culprit": cell.id}
            break
    return json.dumps(reply | {"outputs": screen.outputs() if is_shown else []}, allow_nan=False)


def _file(cell: Cell) -> str:
    return f"<cell {cell.id}>"


def _execute(cell: Cell, names: dict[str, Any]) -> Any:
    """Run a cell, and return the value of its last line if that is an expression."""
    file = _file(cell)
    # ast.parse would put its own frame at the head of a syntax error's traceback.
    tree: Any = compile(as_readers_file(cell.code, file), file, "exec", ast.PyCF_ONLY_AST)
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, file, "exec"), names)
    return eval(compile(ast.Expression(last.value), file, "eval"), names) if last else None
