"""Turn an exception into the reader's line and a sentence that a beginner can act on."""

import ast
import dis
import linecache
import re
from collections.abc import Iterator
from difflib import get_close_matches
from traceback import walk_tb
from types import FrameType
from typing import Any, NamedTuple

import numpy as np

import linreg_lab
from linreg_lab import datasets, textbook
from linreg_lab.results.wording import listed

from .edits import POWER, edit_that_helps
from .limits import Stopped
from .trials import compiles_past, error_on_line
from .values import brief

IMPORTS = {
    "np": ("import numpy as np", np),
    "ll": ("import linreg_lab as ll", linreg_lab),
    "datasets": ("from linreg_lab import datasets", datasets),
    "textbook": ("from linreg_lab import textbook", textbook),
}
MENDABLE = (TypeError, ValueError, NameError, AttributeError, IndexError)
STRING_OR_COMMENT = re.compile(r"""(["']).*?\1|#.*""")
MEMORY = "This needs more memory than there is. Check the size of what you are building."
BRACKETS = "The brackets do not pair up. Each ( or [ needs its own ) or ]."

# These only put Python's message into plain words. Advice on what to write comes from edits.py,
# and is tried first. The first row that fits is used.
SENTENCES: list[tuple[type[BaseException], str, str]] = [
    (
        IndentationError,
        "",
        "The indentation is wrong. After a line that ends in a colon, indent by four more "
        "spaces, and keep the lines of one block level with each other.",
    ),
    (SyntaxError, "never closed|unmatched|does not match", BRACKETS),
    (SyntaxError, "unterminated", "A quotation mark is opened here and never closed."),
    (SyntaxError, "", "Python cannot read this line."),
    (UnboundLocalError, "", "A name is used before it has a value. Give it one first."),
    (np.linalg.LinAlgError, "Singular", "This matrix is singular: it has no inverse."),
    (
        np.linalg.LinAlgError,
        "square|two-dimensional",
        "This needs a square table, and what it is given is not square.",
    ),
    (MemoryError, "", MEMORY),
    (ValueError, "too big|Maximum allowed", MEMORY),
    (ValueError, "truth value", "This needs one True or False, and it is given a whole array."),
    (ValueError, "with a sequence", "This puts a whole array where one number belongs."),
    (
        ValueError,
        "values to unpack",
        "The number of names on the left is not the number of values.",
    ),
    (ValueError, "matmul.*enough dimensions", "@ needs an array on each side, not one number."),
    (
        ValueError,
        "matmul.*mismatch",
        "The shapes do not match. A @ B needs as many columns in A as rows in B.",
    ),
    (ValueError, "mismatch|not aligned|broadcast", "The shapes do not match."),
    (
        IndexError,
        "out of",
        "This index does not fit. Positions run from 0 to one less than the length.",
    ),
    (OverflowError, "index-sized", MEMORY),
    (ZeroDivisionError, "", "This divides by zero."),
    (OverflowError, "", "A number has grown too large for Python to hold."),
    (RecursionError, "", "A function calls itself without end. Work out the answer directly."),
    (EOFError, "", "There is no need for input(): the values arrive as the function's arguments."),
    (SystemExit, "", "There is no need for exit(). Leave a function with return."),
    (TypeError, "NoneType", "Something here is None, and not a value to work with."),
    (TypeError, "positional|keyword", "A function is given the wrong arguments."),
    (
        TypeError,
        "operand.*'list'|multiply sequence",
        "A list cannot do arithmetic as an array can.",
    ),
    (TypeError, "as an integer", "This needs a whole number."),
    (
        TypeError,
        r"(float|int)\d*'.*(not iterable|no len|not subscriptable)|0-d array|unsized",
        "This needs an array, and is given one number.",
    ),
    (TypeError, "Python scalars", "This needs one number, and is given an array."),
    (TypeError, "Cannot cast.*int", "This array holds whole numbers only."),
    (BaseException, "", "Python could not finish this line."),
]


Frames = list[tuple[FrameType, int]]


class Explanation(NamedTuple):
    message: str
    line: int | None = None  # in the reader's code


def explain(error: BaseException, builds_on: str | None = None) -> Explanation:
    """Quote the reader's line that raised `error`, and say in plain words what went wrong.

    `builds_on` names a function that the reader writes in an exercise above this one.
    """
    frames = _readers_frames(error)
    if isinstance(error, RecursionError):
        frames = frames[:-1] or frames  # the deepest call may not have reached a line
    if isinstance(error, SyntaxError) and not frames:
        return _about_syntax(error)
    if not frames:
        return Explanation(f"{_sentence(error)}\n{_pythons_words(error)}")

    here = [one for one in frames if _file(one[0]) == _file(frames[0][0])]
    there = [one for one in frames if _file(one[0]) == _file(frames[-1][0])]
    frame, line = _endless_loop(there) if isinstance(error, Stopped) else there[-1]
    text = linecache.getline(_file(frame), line)
    said = _about(error, there, builds_on)
    if here == there:
        return Explanation("\n".join([*_quoted(line, text), *said]), line)
    said = [*_quoted(line, text, "There, line"), *said]
    caller, line = here[-1]
    calling = _quoted(line, linecache.getline(_file(caller), line))
    return Explanation("\n".join([*calling, _elsewhere(there[0][0]), *said]), line)


def _file(frame: FrameType) -> str:
    return frame.f_code.co_filename


def _quoted(line: int | None, text: str, words: str = "Line") -> list[str]:
    return [f"{words} {line}: {text.strip()[:200]}"] if line and text.strip() else []


def _readers_frames(error: BaseException) -> Frames:
    """List the frames of the reader's own code, which all share one set of globals."""
    frames = [
        (frame, line)
        for frame, line in walk_tb(error.__traceback__)
        if not frame.f_globals.get("__name__", "").startswith("linreg_book.")
    ]
    return [one for one in frames if one[0].f_globals is frames[0][0].f_globals]


def _elsewhere(frame: FrameType) -> str:
    """Name a function from another cell, and those arguments that it has not reassigned."""
    code = frame.f_code
    stores = [step for step in dis.get_instructions(code) if "STORE_FAST" in step.opname]
    replaced = {str(name) for step in stores for name in np.ravel(step.argval)}
    given = [
        f"{name} = {brief(frame.f_locals[name])}"
        for name in code.co_varnames[: code.co_argcount]
        if name not in replaced and name in frame.f_locals
    ]
    where = f"This calls {code.co_name}, from another cell, and the error is in there."
    return f"{where} It was given {listed(given)}." if given else where


def _endless_loop(frames: Frames) -> tuple[FrameType, int]:
    """Find the innermost `while` round the line that was running, or else the innermost `for`."""
    try:
        tree = ast.parse("".join(linecache.getlines(frames[0][0].f_code.co_filename)))
    except SyntaxError:  # a notebook's cell may hold magics
        return frames[-1]
    for kind in (ast.While, ast.For):
        for frame, line in reversed(frames):
            loops = [node for node in ast.walk(tree) if isinstance(node, ast.While | ast.For)]
            around = [n for n in loops if n.lineno <= (line or 0) <= (n.end_lineno or 0)]
            if starts := [node.lineno for node in around if isinstance(node, kind)]:
                return frame, max(starts)
    return frames[-1]


def _about_syntax(error: SyntaxError) -> Explanation:
    line = error.lineno or 0
    lines = linecache.getlines(error.filename or "")
    edit = edit_that_helps("".join(lines), [line], lambda code: compiles_past(code, line))
    text = error.text or linecache.getline(error.filename or "", line)
    said = [edit.advice if edit else _sentence(error), f"Python says: {error.msg}"]
    return Explanation("\n".join([*_quoted(line, text), *said]), error.lineno)


def _about(error: BaseException, frames: Frames, builds_on: str | None) -> list[str]:
    """Say what went wrong in the last of the frames."""
    if isinstance(error, Stopped):
        return [str(error)]
    if isinstance(error, ModuleNotFoundError):
        return [
            f"This line needs {error.name}, which is not installed here. In the page there is "
            "only numpy, as np, and the book's own ll, datasets, textbook and figures. "
            "figures.Plot(x, y) draws points."
        ]
    frame, line = frames[-1]
    known = dict(frame.f_globals)
    for one, at in frames:  # a comprehension has a frame of its own, on the same line
        known |= one.f_locals if at == line else {}
    source = "".join(linecache.getlines(_file(frame)))

    def error_in(code: str, **more: Any) -> BaseException | None:
        return error_on_line(code, line, frame, known | more)

    # Another run of the line proves nothing unless the line, as it stands, fails in the same way.
    can_try = isinstance(error, MENDABLE) and str(error_in(source)) == str(error)
    if can_try and (edit := edit_that_helps(source, [line], lambda code: not error_in(code))):
        return [edit.advice, _pythons_words(error)]
    if type(error) is NameError and (name := error.name):
        if name == builds_on:
            cure = "Solve the exercise above that defines it, and run that first."
        else:
            cures = (
                cure
                for cure, value in _meanings(name, known)
                if can_try and _is_past(error_in(source, **{name: value}))
            )
            cure = next(cures, "If it is spelt as you meant, give it a value before this line.")
        return [f"Python does not know the name {name}. {cure}"]
    if can_try and isinstance(error, AttributeError) and (name := error.name):
        for other in get_close_matches(name, dir(error.obj), 3, 0.7):
            if not error_in(re.sub(rf"\.{name}\b", f".{other}", source)):
                return [f"Did you mean .{other}?", _pythons_words(error)]

    text = STRING_OR_COMMENT.sub("", linecache.getline(_file(frame), line))
    shapes = [
        f"{name} has shape {known[name].shape}."
        for name in dict.fromkeys(re.findall(r"(?<![.\w])\w+", text))
        if isinstance(known.get(name), np.ndarray) and isinstance(error, ValueError | IndexError)
    ]
    caret = [POWER] if "^" in text else []
    return [_sentence(error), *caret, *shapes, _pythons_words(error)]


def _is_past(error: BaseException | None) -> bool:
    """Whether a line now runs, or at least gets as far as another unknown name."""
    return error is None or type(error) is NameError


def _meanings(name: str, known: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """Yield each thing that an unknown name may stand for, after the advice on how to get it."""
    if name in IMPORTS:
        statement, module = IMPORTS[name]
        yield f"Add this line at the top: {statement}", module
    if name in textbook.__all__:
        advice = f"If you mean the book's, add at the top: from linreg_lab.textbook import {name}"
        yield advice, getattr(textbook, name)
    for other in known:
        if other.lower() == name.lower():
            yield f"Did you mean {other}?", known[other]
    if name == "numpy":
        yield "If you mean numpy's, write np.", np
    for prefix, module in (("np", np), ("np.linalg", np.linalg)):
        if hasattr(module, name):
            yield f"If you mean numpy's, write {prefix}.{name}.", getattr(module, name)
    for other in get_close_matches(name, known, 3, 0.7):
        yield f"Did you mean {other}?", known[other]


def _sentence(error: BaseException) -> str:
    return next(
        sentence
        for kind, wording, sentence in SENTENCES
        if isinstance(error, kind) and re.search(wording, str(error))
    )


def _pythons_words(error: BaseException) -> str:
    words = str(error).partition("\n")[0][:300]
    return f"Python says: {type(error).__name__}: {words}".removesuffix(": ")
