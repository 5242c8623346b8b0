"""Which cells must run before which, so that one cell gives what it would after all the others."""

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from .. import exercises
from ..runtime.session import fresh_names
from . import names


def starting_names() -> dict[str, Any]:
    """Return the names that a cell can use without importing them."""
    return fresh_names(exercises=exercises)


@dataclass(frozen=True)
class Cell:
    """A "page" cell runs in the page, a "notebook" cell cannot, and a "folded" one only shows."""

    id: str
    kind: Literal["page", "notebook", "folded"]
    original: str
    edit: str | None = None
    slow: bool = False

    @property
    def code(self) -> str:
        return self.original if self.edit is None else self.edit

    @property
    def tree(self) -> ast.Module:
        """Parse the code. An edit with a syntax error keeps the original's dependencies.

        It also keeps the functions that it tries to define, so that their users are led to it.
        """
        stubs = (f"def {name}(): pass" for name in re.findall(r"(?m)^def +(\w+)", self.code))
        for code in (self.code, "\n".join([self.original, *stubs])):
            try:
                return ast.parse(code)
            except (SyntaxError, ValueError, RecursionError, MemoryError):
                continue
        return ast.parse("")


def needs(cells: Sequence[Cell], distrust_edits: bool = False) -> dict[str, list[str]]:
    """Map each cell to the cells above it on which it depends, directly or not, in order.

    With `distrust_edits`, an edited cell is assumed to change every name that it reads. It may
    well do so, through an alias or inside a function.
    """
    trees = [cell.tree for cell in cells]
    modules = set(starting_names()).union(*map(names.imported, trees))
    stateful = set().union(*map(names.changed_by_use, trees))
    functions: dict[str, set[str]] = {}
    by_visible: dict[str, str] = {}  # the last cell to change each name
    by_any: dict[str, str] = {}
    found: dict[str, set[str]] = {}

    for cell, tree in zip(cells, trees, strict=True):
        reads, writes = _reads_and_writes(tree, functions)
        last_changed_in = by_any if cell.kind == "folded" else by_visible
        direct = {last_changed_in[name] for name in reads if name in last_changed_in}
        found[cell.id] = direct.union(*(found[one] for one in direct))

        maybe_changed = reads if distrust_edits and cell.edit is not None else reads & stateful
        changed = writes | ((maybe_changed | (reads & names.written_into(tree))) - modules)
        by_any |= dict.fromkeys(changed, cell.id)
        if cell.kind != "folded":
            by_visible |= dict.fromkeys(changed, cell.id)

    order = [cell.id for cell in cells]
    return {one: sorted(above, key=order.index) for one, above in found.items()}


def _reads_and_writes(
    tree: ast.Module, functions: dict[str, set[str]]
) -> tuple[set[str], set[str]]:
    """Return the names that a cell needs from above, and those that it assigns.

    `functions` holds the outside names of each function so far, which it reads when it is called.
    """
    reads: set[str] = set()
    writes: set[str] = set()
    for step in _steps(tree.body):
        wanted, made = names.used(step), names.assigned(step)
        if isinstance(step, ast.If | ast.While | ast.Try | ast.Match):
            wanted |= made  # it may leave them as they were
        while more := set().union(*(functions.get(name, ()) for name in wanted)) - wanted:
            wanted |= more
        reads |= wanted - writes
        writes |= made
        functions |= dict.fromkeys(made, wanted if names.defines_a_function(step) else set())
    return reads, writes


def _steps(statements: Sequence[ast.stmt]) -> Iterator[ast.AST]:
    """Yield the statements in the order that they run, going inside each `for` and `with`."""
    for statement in statements:
        if isinstance(statement, ast.For):
            yield from (statement.iter, statement.target)
            yield from _steps(statement.body + statement.orelse)
        elif isinstance(statement, ast.With):
            yield from statement.items
            yield from _steps(statement.body)
        else:
            yield statement
