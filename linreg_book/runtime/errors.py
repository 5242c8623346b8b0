"""Turn an exception into the reader's line and a sentence that a beginner can act on."""

import ast
import dis
import linecache
import re
from difflib import get_close_matches
from traceback import walk_tb
from types import FrameType
from typing import NamedTuple

import numpy as np

from linreg_lab import textbook
from linreg_lab.results.wording import listed

from .limits import Stopped
from .values import brief

IMPORTS = {
    "np": "import numpy as np",
    "ll": "import linreg_lab as ll",
    "datasets": "from linreg_lab import datasets",
    "textbook": "from linreg_lab import textbook",
}
POWER = "In Python, ^ is not a power. Write ** instead, as in r**2."
SHAPES = (
    "The shapes do not match. A @ B needs as many columns in A as rows in B, while +, − and * "
    "work entry by entry."
)
MEMORY = "This needs more memory than there is. Check the size of what you are building."
QUOTES = "Python cannot read curly quotes, which phones often put in. Type straight ones: ' or \"."
BRACKETS = "The brackets do not pair up. Each ( or [ needs its own ) or ]."
LOOKALIKES = {
    **dict.fromkeys("‘’“”", QUOTES),
    **dict.fromkeys("−–—", "This dash only looks like Python's minus sign. Type a hyphen: -."),
    **dict.fromkeys("×·÷", "Python writes * to multiply, @ for a matrix product and / to divide."),
    **dict.fromkeys("²³½", "Python cannot read raised or small digits. Write r**2, or 1 / 2."),
    **dict.fromkeys("（），：", "This is full-width punctuation. Type the plain kind: ( ) , :"),
    "\xa0": "This line holds a special space, perhaps from pasting. Type its spaces again.",
}

# The first row that fits is used. Python and numpy tell many faults apart only by their wording,
# so each kind ends in a row that needs none.
SENTENCES: list[tuple[type[BaseException], str, str]] = [
    (
        IndentationError,
        "",
        "The indentation is wrong. After a line that ends in a colon, indent by four more "
        "spaces, and keep the lines of one block level with each other.",
    ),
    (SyntaxError, "expected ':'", "A colon is missing. End each def, for, while or if with one."),
    (SyntaxError, "never closed|unmatched|does not match", BRACKETS),
    (SyntaxError, "unterminated", "A quotation mark is opened here and never closed."),
    (SyntaxError, "outside function", "This line is outside the function. Indent it."),
    (SyntaxError, "decimal literal", "Write * to multiply: 2 * n, not 2n."),
    (SyntaxError, "", "Python cannot read this line. Look for a missing operator or comma."),
    (UnboundLocalError, "", "A name is used before it has a value. Give it one first."),
    (np.linalg.LinAlgError, "Singular", "This matrix is singular: it has no inverse."),
    (
        np.linalg.LinAlgError,
        "square|two-dimensional",
        "This needs a square table, such as X.T @ X, and what it is given is not square.",
    ),
    (MemoryError, "", MEMORY),
    (ValueError, "too big|Maximum allowed", MEMORY),
    (
        ValueError,
        "truth value",
        "if, max and min need one number, and this is a whole array. Use np.maximum or np.where, "
        "which work entry by entry.",
    ),
    (ValueError, "with a sequence", "This puts a whole array where one number belongs."),
    (ValueError, "unpack", "The number of names on the left is not the number of values."),
    (ValueError, "shape|dimension", SHAPES),
    (
        IndexError,
        "",
        "This index does not fit. Positions are whole numbers from 0 to one less than the "
        "length. X[i] is a row, and X[:, j] is a column.",
    ),
    (OverflowError, "index-sized", MEMORY),
    (ZeroDivisionError, "", "This divides by zero."),
    (OverflowError, "", "A number has grown too large for Python to hold."),
    (RecursionError, "", "A function calls itself without end. Work out the answer directly."),
    (EOFError, "", "There is no need for input(): the values arrive as the function's arguments."),
    (SystemExit, "", "There is no need for exit(). Leave a function with return."),
    (
        TypeError,
        "not callable",
        "Round brackets call a function, and this is not one. Write a * (b) to multiply, or "
        "w[j] to pick an entry.",
    ),
    (TypeError, "NoneType", "Something here is None. Does each function end with return?"),
    (TypeError, "argument[s:]|positional|keyword", "A function is given the wrong arguments."),
    (TypeError, "'list'|sequence", "A list cannot do arithmetic. Wrap it in np.array(...)."),
    (TypeError, "as an integer|indices", "This needs a whole number, as in range(len(w))."),
    (
        TypeError,
        "'int' object is not iterable",
        "A loop cannot run over one number. To count up to n, write for j in range(n).",
    ),
    (
        TypeError,
        r"float\d*'.*(not iterable|no len|not subscriptable)|0-d array|unsized",
        "This needs an array, and is given one number. np.sign, np.abs, np.maximum and np.where "
        "take either, with no loop.",
    ),
    (
        TypeError,
        "Python scalars",
        "This needs one number, and is given an array. For arrays use np.log or np.sqrt, not math.",
    ),
    (TypeError, "Cannot cast", "This array holds whole numbers only. Make it with dtype=float."),
    (TypeError, "", "A value here is the wrong kind of thing for what is done with it."),
    (AttributeError, "", "The name after the dot does not exist. Check its spelling and capitals."),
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
        text = error.text or linecache.getline(error.filename or "", error.lineno or 0)
        said = [_lookalike(error) or _sentence(error), f"Python says: {error.msg}"]
        return Explanation("\n".join([*_quoted(error.lineno, text), *said]), error.lineno)
    if not frames:
        return Explanation(f"{_sentence(error)}\n{_pythons_words(error)}")

    here = [one for one in frames if _file(one[0]) == _file(frames[0][0])]
    there = [one for one in frames if _file(one[0]) == _file(frames[-1][0])]
    frame, line = _endless_loop(there) if isinstance(error, Stopped) else there[-1]
    text = linecache.getline(_file(frame), line)
    said = _about(error, text.partition("#")[0], frame, builds_on)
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


def _about(error: BaseException, text: str, frame: FrameType, builds_on: str | None) -> list[str]:
    known = {**frame.f_globals, **frame.f_locals}
    if isinstance(error, Stopped):
        return [str(error)]
    if isinstance(error, TypeError) and "^" in text:
        return [POWER]
    if isinstance(error, ModuleNotFoundError):
        return [
            f"This line needs {error.name}, which is not installed here. In the page there is "
            "only numpy, as np, and the book's own ll, datasets, textbook and figures. "
            "figures.Plot(x, y) draws points."
        ]
    if type(error) is NameError and error.name:
        return [_unknown_name(error.name, list(known), builds_on)]
    shapes = [
        f"{name} has shape {known[name].shape}."
        for name in dict.fromkeys(re.findall(r"(?<![.\w])\w+", text))
        if isinstance(known.get(name), np.ndarray) and isinstance(error, ValueError | IndexError)
    ]
    return [_sentence(error), *shapes, _pythons_words(error)]


def _unknown_name(name: str, known: list[str], builds_on: str | None) -> str:
    alike = [other for other in known if other.lower() == name.lower()]
    if name == builds_on:
        cure = "Solve the exercise above that defines it, and run that first."
    elif name in IMPORTS:
        cure = f"Add this line at the top: {IMPORTS[name]}"
    elif name in textbook.__all__:
        cure = f"If you mean the book's, add at the top: from linreg_lab.textbook import {name}"
    elif name == "numpy" or (hasattr(np, name) and not alike):
        cure = f"If you mean numpy's, write {'np' if name == 'numpy' else f'np.{name}'}."
    elif hasattr(np.linalg, name):
        cure = f"If you mean numpy's, write np.linalg.{name}."
    elif close := alike or get_close_matches(name, known, 1, 0.7):
        cure = f"Did you mean {close[0]}?"
    else:
        cure = "Check its spelling, and give it a value or import it before this line."
    return f"Python does not know the name {name}. {cure}"


def _lookalike(error: SyntaxError) -> str | None:
    at = max((error.offset or 1) - 1, 0)
    return LOOKALIKES.get((error.text or "")[at : at + 1])


def _sentence(error: BaseException) -> str:
    return next(
        sentence
        for kind, wording, sentence in SENTENCES
        if isinstance(error, kind) and re.search(wording, str(error))
    )


def _pythons_words(error: BaseException) -> str:
    words = str(error).partition("\n")[0][:300]
    return f"Python says: {type(error).__name__}: {words}".removesuffix(": ")
