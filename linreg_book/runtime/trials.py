"""Try an edit on a copy of the reader's line, to learn whether it gets past an error."""

import ast
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from types import FrameType
from typing import Any

import numpy as np

from .limits import Printout, Stopped, screen_for, time_limit

FILE = "<a trial>"
SECONDS = 0.5
COPIED = (np.ndarray, list, dict, set, np.random.Generator)


@contextmanager
def quietly(*files: str) -> Iterator[None]:
    """Run a trial with nothing printed, and stop it if it takes long."""
    with (
        screen_for(Printout()),
        np.errstate(all="ignore"),
        warnings.catch_warnings(action="ignore"),
        time_limit(SECONDS, {FILE, *files}),
    ):
        yield


def compiles_past(source: str, line: int) -> bool:
    """Whether Python can now read the code, or at least finds its first fault further down."""
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(source, FILE, "exec")
    except SyntaxError as error:
        return (error.lineno or 0) > line and not isinstance(error, IndentationError)
    except (ValueError, RecursionError, MemoryError):
        return False
    return True


def error_on_line(
    source: str, line: int, frame: FrameType, names: Mapping[str, Any]
) -> BaseException | None:
    """Run the statement on one line with copies of the values in `names`, and return its error."""
    try:
        step = _step_at(ast.parse(source), line, frame)
        used = {node.id for node in ast.walk(step) if isinstance(node, ast.Name)}
        copies = {one: deepcopy(names[one]) for one in used if isinstance(names.get(one), COPIED)}
        with quietly(frame.f_code.co_filename):
            module = ast.fix_missing_locations(ast.Module([step], []))
            exec(compile(module, FILE, "exec"), {**names, **copies})
    except (Exception, SystemExit, Stopped) as error:
        return error
    return None


def _step_at(tree: ast.Module, line: int, frame: FrameType) -> ast.stmt:
    """Find what the line does by itself, which for an `if` or a loop leaves out the body."""
    kind = ast.Lambda if frame.f_code.co_name == "<lambda>" else ast.stmt
    around = [
        node
        for node in ast.walk(tree)
        if isinstance(node, ast.Lambda | ast.stmt)
        and isinstance(node, kind)
        and node.lineno <= line <= (node.end_lineno or 0)
    ]
    on_the_line = [
        one for one in around if one.lineno == line and not isinstance(one, ast.FunctionDef)
    ]
    steps = [_by_itself(one) for one in on_the_line or around[-1:]]
    # Several statements may share a line, with semicolons between them.
    return ast.If(ast.Constant(True), steps, [])


def _by_itself(node: ast.Lambda | ast.stmt) -> ast.stmt:
    match node:
        case ast.Lambda(body=value) | ast.Return(ast.expr() as value):
            return ast.Expr(value)
        case ast.If(test) | ast.While(test):
            return ast.If(test, [ast.Pass()], [])
        case ast.For(target, values):
            return ast.For(target, values, [ast.Break()], [])
    return node
