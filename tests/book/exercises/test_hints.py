"""A hint on code rests on the reader's own code, and an edit that it advises does help."""

import json
import re

import pytest

from linreg_book.cells import runner as cells
from linreg_book.exercises.code import runner

pytestmark = pytest.mark.filterwarnings("ignore::SyntaxWarning")

BY_CASES = """def shrink(v, t):
    out = []
    for x in v:
        if x > t:
            out.append(x - t)
        elif x < -t:
            out.append(x + t)
        else:
            out.append(0)
    return np.array(out)"""
RIGHT = [
    BY_CASES,
    "def shrink(v, t):\n    return np.sign(v) * np.maximum(np.abs(v) - t, 0)",
    "def shrink(v, t):\n    return np.where((v > t) | (v < -t), v - np.sign(v) * t, 0)",
    "def shrink(v, t):\n    return np.array([np.sign(x) * max(abs(x) - t, 0) for x in v])",
    "def cost(X, y, w):\n    return np.mean((X @ w - y) ** 2) / 2",
    "def cost(X, y, w):\n    r = y - X @ w\n    n = len(y)\n    return r @ r / (2 * n)",
    """def cost(X, y, w):
    total = 0
    for i in range(len(y)):
        total += (y[i] - X[i] @ w) ** 2
    return total / (2 * len(y))""",
    "def gradient(X, y, w):\n    return X.T @ (X @ w - y) / len(y)",
    """def gradient(X, y, w):
    slopes = np.zeros(len(w))
    for j in range(len(w)):
        slopes[j] = np.mean((X @ w - y) * X[:, j])
    return slopes""",
    "def normal_equation(X, y):\n    return np.linalg.inv(X.T @ X) @ X.T @ y",
    "def normal_equation(X, y):\n    A = X.T @ X\n    return np.linalg.solve(A, X.T @ y)",
    "def normal_equation(X, y):\n    w = np.linalg.lstsq(X, y)[0]\n    return w",
    "def leverage(X):\n    P = X @ np.linalg.inv(X.T @ X) @ X.T\n    return np.diag(P)",
    """def log_likelihood(r, s):
    terms = -np.log(s * np.sqrt(2 * np.pi)) - r ** 2 / (2 * s ** 2)
    return np.sum(terms)""",
]
# After one of these slips, following the hint must mend the function.
SLIPS = [
    (r" \*\* ", "^"),
    (r" \*\* 2", "²"),
    (r"\.T\b", "^T"),
    (r"\.T\b", "'"),
    (r"np\.linalg\.inv(\(X\.T @ X\))", r"\1^-1"),
    (r"np\.linalg\.inv(\(X\.T @ X\))", r"\1**-1"),
    (r"np\.maximum", "np.max"),
    (r"np\.maximum", "max"),
    (r"np\.linalg\.", "np."),
    (r"X @ w", "X * w"),
    (r"/ \(2 \* n\)", "/ 2n"),
    (r"elif", "else if"),
    (r":$", ""),
    (r"\((v > t)\) \| \((v < -t)\)", r"\1 or \2"),
    (r"range\((len\(\w\))\)", r"\1"),
    (r"\[0\]", ""),
    (r" - ", " − "),
    (r"2 \* (?=[ns])", "2"),
    (r"(?<=\w)\[([ij])\](?! =)", r"(\1)"),
]
# For these there may be no cure to give, but nothing false may be said.
OTHER_CHANGES = [
    *(
        (r"\+", "-"),
        (" - ", " + "),
        (" @ ", " * "),
        (r" \* ", " @ "),
        (" / ", " * "),
        (" / ", " // "),
    ),
    *(
        (r"\.T\b", ""),
        (r"\b2\b", "3"),
        (r"\b0\b", "1"),
        (r"\bw\b(?!\):)", "y"),
        (r"\by\b(?![,)]+[ :])", "w"),
    ),
    *(
        (r"\bX\b(?!, y|\):)", "x"),
        (r"np\.", ""),
        (r"\)", ""),
        ("^    return", "        return"),
        (r"\bt\b(?!\):)", "v"),
    ),
]
CONSTRUCT = re.compile(r"np\.[a-z_.]*[a-z]|\^|\bcolon\b|\bloop\b")
EVIDENCE = {"colon": r"\b(def|for|if|elif|else|while)\b", "loop": r"\b(for|while)\b"}


def run(code):
    return json.loads(runner.run(code, re.search(r"def (\w+)", code)[1]))


def mutants(changes):
    for code in RIGHT:
        for old, new in changes:
            for found in re.finditer(old, code, re.MULTILINE):
                yield code[: found.start()] + found.expand(new) + code[found.end() :]


def followed(code, message):
    """The code with the line that the hint proposes, or None if it proposes none."""
    proposal = re.search(r"^Line (\d+) would then be: (.*)$", message, re.MULTILINE)
    if not proposal:
        return None
    lines, place = code.splitlines(), int(proposal[1]) - 1
    indent = "    " if "Move it left" in message else re.match(" *", lines[place])[0]
    lines[place] = indent + proposal[2]
    return "\n".join(lines)


def test_following_the_hint_mends_each_slip():
    assert {run(code)["status"] for code in RIGHT} == {"passed"}
    slipped = list(mutants(SLIPS))
    unmended = []
    for code in slipped:
        reply = run(code)
        mended = followed(code, reply["message"])
        if not mended or run(mended)["status"] != "passed":
            unmended.append((code, reply["message"]))
    assert len(slipped) > 60 and unmended == []


def test_no_hint_blames_what_the_code_does_not_hold():
    changed = list(mutants(OTHER_CHANGES))
    for code in changed:
        reply = run(code)
        message = reply["message"]
        if reply["status"] == "passed":
            continue
        if mended := followed(code, message):
            assert run(mended)["message"].splitlines()[:2] != message.splitlines()[:2], code
            continue
        words = [one for one in message.split("\n\n")[0].splitlines() if "Python says" not in one]
        # "Use" and "write" bring in something new, which the values or a trial have borne out.
        blamed = re.sub(r"([Uu]se|write|with) np\.[\w.]+|ends in a colon", "", " ".join(words))
        for name in CONSTRUCT.findall(blamed):
            assert re.search(EVIDENCE.get(name, re.escape(name)), code), (code, message)
    assert len(changed) >= 200


def test_a_return_in_a_loop_is_not_blamed_on_a_sum():
    code = re.sub(r"out\.append\((.*)\)", r"return \1", BY_CASES)
    message = run(code)["message"]
    assert "return on line 5 is inside the loop" in message and "np." not in message


def test_append_on_an_array_is_no_matter_of_spelling():
    code = BY_CASES.replace("out = []", "out = np.array([])")
    for _ in range(3):
        code = followed(code, run(code)["message"])
    assert run(code)["status"] == "passed"


def test_a_right_reciprocal_is_left_alone():
    code = """def shadow(X, y):
    c = X[:, 0]
    return c * (c @ y) * (1/(c.T @ c)) + 1"""
    message = run(code)["message"]
    assert "inv" not in message and "Expected:" in message and "Returned:" in message


def test_an_error_with_no_known_cure_shows_the_line_pythons_words_and_the_input():
    message = run("def cost(X, y, w):\n    return y.frobnicate()")["message"]
    for words in (
        "Line 2: return y.frob",
        "Python says: AttributeError",
        "w = [2, 1]",
        "Expected:",
    ):
        assert words in message


@pytest.mark.parametrize(
    ("line", "false"),
    [
        ('print("R^2", y - w)', "not a power"),
        ("return list(len(y))", "is not one"),
        ("for j in enumerate(len(w)): pass", "is not one"),
    ],
)
def test_neither_a_string_nor_a_built_in_function_is_blamed(line, false):
    message = run(f"def cost(X, y, w):\n    {line}")["message"]
    assert "Python says" in message and false not in message


def cell(name, edit, original=""):
    return {"id": name, "kind": "page", "original": original, "edit": edit}


def test_a_caret_in_an_ordinary_cell_is_pointed_out():
    reply = json.loads(cells.run([cell("a", "steps = 10^4")], "a"))
    assert reply["status"] == "ran" and "^ is not a power" in reply["message"]
    assert json.loads(cells.run([cell("a", "print('10^4')")], "a"))["message"] == ""


def test_a_trial_prints_nothing_and_changes_nothing():
    code = "seen = []\nw = np.ones(2)\nprint(seen.append(1), len(seen)) or w^2"
    reply = json.loads(cells.run([cell("a", code)], "a"))
    assert "w**2" in reply["message"] and json.dumps(reply["outputs"]).count("None") == 1


def test_the_scratch_cell_is_led_to_an_exercise_that_cannot_be_read():
    page = [cell("exercise-cost", "def cost(X, y, w)\n    return 1"), cell("s", "cost(1, 2, 3)")]
    reply = json.loads(cells.run(page, "s"))
    assert reply["culprit"] == "exercise-cost" and "colon is missing" in reply["message"]
