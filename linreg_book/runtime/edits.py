"""Small edits that may mend a beginner's code. Each is only a guess until it has been tried."""

import ast
import builtins
import re
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from io import StringIO
from itertools import islice

POWER = "In Python, ^ is not a power. Write ** instead, as in r**2."
TRANSPOSE = "numpy writes a transpose as X.T."
INVERSE = "For the inverse of a matrix A, write np.linalg.inv(A)."
QUOTES = "Python cannot read curly quotes, which phones often put in. Type straight ones."
SEVERAL_RESULTS = {"lstsq": "the weights", "eig": "the eigenvalues", "eigh": "the eigenvalues"}
ENTRY_BY_ENTRY = {"max": "maximum", "amax": "maximum", "min": "minimum", "amin": "minimum"}
LINEAR_ALGEBRA = ("inv", "pinv", "solve", "lstsq", "norm", "eig", "eigh", "eigvals", "eigvalsh")
MOST_EDITS, MOST_ATTEMPTS = 3, 40

# These are patterns in one line's text, for what Python cannot parse or would parse otherwise.
RETYPINGS = [
    (r"\^\s*T\b", ".T", TRANSPOSE),
    (r"(?<=[\w)\]])['’′ᵀ]", ".T", TRANSPOSE),
    (r"\^", "**", POWER),
    (r"\belse\s+if\b(?=.*:)", "elif", "Python writes “else if” as one word, elif."),
    (
        r"^(\s*(?:def|for|while|if|elif|else)\b[^#]*?(?<![:\s]))(\s*(?:#.*)?)$",
        r"\1:\2",
        "A colon is missing at the end.",
    ),
    (r"^(\s*(?:if|elif|while)\b.*[^=<>!])=(?!=)", r"\1==", "To compare two values, write ==."),
    (r"/ *(\d+)([a-df-zA-Z]\w*)", r"/ (\1 * \2)", "To divide by 2n, write / (2 * n)."),
    (r"^(?=return\b)", "    ", "This line is outside the function. Indent it."),
    (r"\b(\d+(?:\.\d+)?)(?!e[-+]?\d)(?=[A-Za-z])", r"\1 * ", "Write * to multiply: 2 * n, not 2n."),
    (r"\blambda\b(?![\w\s,]*:)", "lam", "Python keeps the word lambda for itself. Write lam."),
    ("[‘’“”]", '"', QUOTES),
    ("[−–—]", "-", "This dash only looks like Python's minus sign. Type a hyphen: -."),
    ("[×·]", "*", "Python writes * to multiply."),
    ("÷", "/", "Python writes / to divide."),
    ("²", "**2", "Python cannot read raised digits. Write r**2."),
    ("³", "**3", "Python cannot read raised digits. Write r**3."),
    ("½", "0.5", "Python cannot read ½. Write 0.5."),
    (
        "[（），：]",
        lambda found: chr(ord(found[0]) - 0xFEE0),
        "This is full-width punctuation. Type the plain kind.",
    ),
    ("\xa0", " ", "This line holds a special space, perhaps from pasting. Type its spaces again."),
]


@dataclass(frozen=True)
class Edit:
    source: str  # the whole of the code, after the edit
    line: int
    hints: tuple[str, ...]

    @property
    def advice(self) -> str:
        text = lines_of(self.source)[self.line - 1].strip()
        hints = [hint for hint in dict.fromkeys(self.hints) if hint != POWER or "**" in text]
        if POWER in self.hints and POWER not in hints:
            hints.insert(0, "In Python, ^ is not a power.")
        return f"{' '.join(hints)}\nLine {self.line} would then be: {text[:200]}"


def lines_of(source: str) -> list[str]:
    """Split at the line ends that Python counts, which are fewer than `str.splitlines` knows."""
    return StringIO(source, newline=None).readlines()


def edit_that_helps(
    source: str, lines: Collection[int], helps: Callable[[str], bool]
) -> Edit | None:
    """Find a few edits to one of the lines, after which `helps` accepts the code."""
    for line in lines:
        attempts = islice(_combinations(Edit(source, line, ()), {source}), MOST_ATTEMPTS)
        if found := next((edit for edit in attempts if helps(edit.source)), None):
            return found
    return None


def _combinations(start: Edit, seen: set[str]) -> Iterator[Edit]:
    """Yield single edits first. But ^-1 on a matrix means its inverse, so that comes before **."""
    waiting = [start]
    for before in waiting:
        for edit in _after_one_more(before):
            further = _after_one_more(edit) if edit.hints[-1] == POWER else ()
            inverses = [one for one in further if one.hints[-1] == INVERSE]
            for one in [*inverses, edit]:
                if one.source not in seen:
                    seen.add(one.source)
                    yield one
                    waiting += [one] if len(one.hints) < MOST_EDITS else []


def _after_one_more(before: Edit) -> Iterator[Edit]:
    lines, place = lines_of(before.source), before.line - 1
    if place >= len(lines):
        return
    text = lines[place].rstrip("\n")
    retyped = [(re.sub(pattern, new, text), hint) for pattern, new, hint in RETYPINGS]  # type: ignore[call-overload]
    for changed, hint in [*retyped, *_rewritings(before.source, before.line, text)]:
        if changed != text:
            source = "".join([*lines[:place], changed + "\n", *lines[place + 1 :]])
            yield Edit(source, before.line, (*before.hints, hint))


def _rewritings(source: str, line: int, text: str) -> Iterator[tuple[str, str]]:
    """Yield the line with one of its constructs replaced, and the reason."""
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return
    encoded = text.encode()  # a node's columns count bytes

    def code(node: ast.expr) -> str:
        return encoded[node.col_offset : node.end_col_offset].decode()

    for node in ast.walk(tree):
        if isinstance(node, ast.For | ast.While):
            yield from _loop_rewritings(node, line, text)
        if (
            isinstance(node, ast.expr | ast.Expr | ast.Assign)
            and node.lineno == node.end_lineno == line
        ):
            head, tail = (
                encoded[: node.col_offset].decode(),
                encoded[node.end_col_offset :].decode(),
            )
            for new, hint in _replacements(node, code):
                yield head + new + tail, hint


def _loop_rewritings(loop: ast.For | ast.While, line: int, text: str) -> Iterator[tuple[str, str]]:
    if isinstance(loop.body[-1], ast.Return) and loop.body[-1].lineno == line > loop.lineno:
        hint = (
            f"The return on line {line} is inside the loop, so the loop stops after its first "
            "turn. Move it left, level with the loop's start."
        )
        yield " " * loop.col_offset + text.lstrip(), hint
    if isinstance(loop, ast.For) and loop.lineno == line:
        hint = "A loop cannot run over one number. To count up to n, write for j in range(n)."
        if (
            re.search(r"\bin +(?:len\(|\w+\.shape\[|\w+\.size|[a-z] *:)", text)
            and "range" not in text
        ):
            yield re.sub(r"\bin +([^:]+):", r"in range(\1):", text, count=1), hint


def _replacements(node: ast.AST, code: Callable[[ast.expr], str]) -> Iterator[tuple[str, str]]:
    match node:
        case ast.BinOp(matrix, ast.Pow(), ast.UnaryOp(ast.USub(), ast.Constant(1))):
            yield f"np.linalg.inv({code(matrix)})", INVERSE
        case ast.BinOp(ast.Constant(1), ast.Div(), ast.BinOp(op=ast.MatMult()) as matrix):
            yield f"np.linalg.inv({code(matrix)})", INVERSE
        case ast.BinOp(
            ast.Name() | ast.Attribute() as left, ast.Mult(), ast.Name() | ast.Attribute() as right
        ):
            hint = "In numpy, * multiplies entry by entry. The matrix product is @."
            yield f"{code(left)} @ {code(right)}", hint
        case ast.Assign([ast.Name(name)], ast.Name(other)):
            yield (
                f"{name} = {other}.copy()",
                f"{name} = {other} gives one array a second name. Copy it.",
            )
        case ast.Attribute(ast.Name("np"), name) if name in LINEAR_ALGEBRA:
            yield f"np.linalg.{name}", f"numpy keeps {name} in np.linalg."
        case ast.BoolOp(operator, parts):
            word, sign = ("or", "|") if isinstance(operator, ast.Or) else ("and", "&")
            hint = f"“{word}” cannot work entry by entry. Write {sign}, with brackets on each side."
            yield f" {sign} ".join(f"({code(part)})" for part in parts), hint
        case ast.Expr(ast.Call(ast.Attribute(ast.Name(name), "append"), [entry])):
            hint = "A list has an append method, but an array has not. np.append makes a new array."
            yield f"{name} = np.append({name}, {code(entry)})", hint
        case ast.Attribute(ast.Name("math"), name):
            yield f"np.{name}", f"math.{name} takes one number. For an array, write np.{name}."
        case ast.Call(function, arguments):
            yield from _call_replacements(node, function, arguments, code)


def _call_replacements(
    call: ast.Call, function: ast.expr, arguments: list[ast.expr], code: Callable[[ast.expr], str]
) -> Iterator[tuple[str, str]]:
    called, inside = code(function), ", ".join(map(code, arguments))
    name = called.removeprefix("np.").removeprefix("linalg.")
    if name in ENTRY_BY_ENTRY and len(arguments) == 2:
        better = f"np.{ENTRY_BY_ENTRY[name]}"
        yield (
            f"{better}({inside})",
            f"To compare entry by entry, write {better}(a, b), not {called}.",
        )
    if name in SEVERAL_RESULTS:
        yield (
            f"{code(call)}[0]",
            f"{called} returns several things at once. The first is {SEVERAL_RESULTS[name]}: "
            "put [0] after its closing bracket.",
        )
    if name == "array" and not call.keywords and len(arguments) == 1:
        hint = "An array made from whole numbers can hold nothing else. Make it with dtype=float."
        yield f"{called}({inside}, dtype=float)", hint
    # list[3] runs without an error, so a trial cannot show that list is a function.
    is_function = isinstance(function, ast.Attribute) or hasattr(builtins, called)
    if len(arguments) == 1 and not is_function:
        reason = f"Round brackets call a function, and {called} is not one."
        if isinstance(function, ast.Name):
            yield f"{called}[{inside}]", f"{reason} To pick an entry, use square brackets."
        factor = called if isinstance(function, ast.Name | ast.Constant) else f"({called})"
        yield f"{factor} * ({inside})", f"{reason} To multiply, write *."


def caret_warning(source: str, lines: Collection[int] | None = None) -> str | None:
    """Point out a ^ between numbers, which gives no error and is hardly ever meant."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.BinOp(op=ast.BitXor(), right=right) if lines is None or node.lineno in lines:
                if any(isinstance(part, ast.Constant) for part in ast.walk(right)):
                    return (
                        f"Look at the ^ on line {node.lineno}. {POWER} Python makes 10^4 into 14."
                    )
    return None
