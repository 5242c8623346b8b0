"""What the page's worker gets back for code as a beginner types it."""

import json
import subprocess
import sys

import pytest

from linreg_book.exercises.code import runner

HEAD = "def cost(X, y, w):\n"
RIGHT = "    return np.mean((X @ w - y) ** 2) / 2\n"


def run(code, name="cost", earlier=()):
    return json.loads(runner.run(code, name, earlier))


@pytest.mark.parametrize(
    ("code", "line", "phrase"),
    [
        (HEAD + "return 1", 2, "Indent it"),
        (HEAD + "    r = y\n      return r", 3, "indentation is wrong"),
        (HEAD + "    r = y\nreturn r", 3, "outside the function"),
        (HEAD + "    for j in range(2)\n        pass", 2, "colon is missing"),
        (HEAD + "    r = np.sum((y\n    return r", 2, "brackets"),
        (HEAD + "    print(“r”)", 2, "curly quotes"),
        (HEAD + "    é = y − X @ w", 2, "minus sign"),
        (HEAD + "    return y²", 2, "r**2"),
        (HEAD + "    return y / 2n", 2, "2 * n"),
        (HEAD + "    return x @ w", 2, "Did you mean X?"),
        (HEAD + "    return sqrt(y)", 2, "np.sqrt"),
        (HEAD + "    return solve(X.T @ X, w)", 2, "np.linalg.solve"),
        (HEAD + "    return gradient(X, y, w)", 2, "from linreg_lab.textbook import gradient"),
        (HEAD + "    return 1 / n", 2, "give it a value"),
        (HEAD + "    total += 1", 2, "before it has a value"),
        (HEAD + "    return y - w", 2, "y has shape (3,).\nw has shape (2,)."),
        (HEAD + "    return y ^ 2", 2, "not a power"),
        (HEAD + "    return 2(y)", 2, "Round brackets"),
        (HEAD + "    return y[len(y)]", 2, "index does not fit"),
        (HEAD + "    return np.linalg.inv(0 * X.T @ X)", 2, "singular"),
        (HEAD + "    return np.linalg.inv(X)", 2, "not square"),
        (HEAD + "    for j in len(w): pass", 2, "range(n)"),
        (HEAD + "    import math; return math.log(y)", 2, "np.log"),
        (HEAD + "    return [0] * 2**70", 2, "more memory"),
        (HEAD + "    return input()", 2, "no need for input()"),
        (HEAD + "    exit()", 2, "no need for exit()"),
        ("raise SystemExit", 1, "no need for exit()"),
        (HEAD + "    return cost(X, y, w)", 2, "calls itself"),
        (HEAD + "    return [0] * 2**60", 2, "more memory"),
        (HEAD + "    return np.ones((10**10, 10**10))", 2, "more memory"),
        (HEAD + "    return textbook.cost(X, w, y)", 2, "shapes do not match"),
        (HEAD + "    while True:\n        print(y)", 2, "printed so much"),
        ("while True:\n    print('a' * 99)", 1, "printed so much"),
        ("def cost(X, y):\n    return 1", None, "def cost(X, y, w):"),
        ("def Cost(X, y, w):\n" + RIGHT, None, "no function called cost"),
        ("", None, "no function called cost"),
    ],
)
@pytest.mark.filterwarnings("ignore::SyntaxWarning")
def test_an_error_gives_the_line_and_a_plain_sentence(code, line, phrase):
    reply = run(code)
    assert (reply["status"], reply["line"], reply["picture"]) == ("failed", line, None)
    assert phrase in reply["message"] and len(reply["printed"]) < 2100
    if line:
        assert reply["message"].startswith(f"Line {line}: {code.splitlines()[line - 1].strip()}\n")


@pytest.mark.parametrize(
    ("code", "line"),
    [
        ("while True: pass", 1),
        (HEAD + "    k = 0\n    while k < 1:\n        for j in w:\n            j += 1", 3),
        (HEAD + "    while 1:\n        try: y + 1\n        except Exception: pass", 2),
    ],
)
def test_an_endless_loop_is_stopped_and_named(code, line, monkeypatch):
    monkeypatch.setattr(runner, "SECONDS", 0.2)
    before = sys.gettrace(), sys.stdin, sys.stdout
    reply = run(code)
    assert reply["line"] == line and "still running" in reply["message"]
    assert (sys.gettrace(), sys.stdin, sys.stdout) == before


def test_printing_comes_once_from_the_input_that_the_message_is_about():
    code = "def step(X, y, w, rate):\n    print(len(y))\n    return textbook.step(X, y, w, rate)"
    right, wrong = run(code, "step"), run(f"{code}[:2]", "step")
    assert (right["status"], right["printed"]) == ("passed", "3\n")
    assert wrong["printed"] == "4\n" and "y = [4, -1, 5, 1]" in wrong["message"]


def test_earlier_code_is_quietly_available_and_nothing_outlives_a_run():
    earlier = ["print('a')\ndef gradient(X, y, w):\n    return X.T @ (X @ w - y) / len(y)"]
    code = "def step(X, y, w, rate):\n    return w - rate * gradient(X, y, w)"
    reply = run(code, "step", earlier)
    assert (reply["status"], reply["printed"]) == ("passed", "")
    assert run(code, "step")["line"] == 2
    assert run("", "gradient", earlier)["status"] == "failed"


# The exercise, a body with a common slip, words from its hint, and the body once that is followed.
SLIPS = [
    (
        "shrink(v, t)",
        "return np.sign(v) * np.max(abs(v) - t, 0)",
        "write np.maximum(a, b)",
        ("np.max(", "np.maximum("),
    ),
    (
        "shrink(v, t)",
        "return np.sign(v) * np.max(0, abs(v) - t)",
        "write np.maximum(a, b)",
        ("np.max(", "np.maximum("),
    ),
    (
        "leverage(X)",
        "return np.diag(X @ (X.T@X)**-1 @ X.T)",
        "write np.linalg.inv(A)",
        ("(X.T@X)**-1", "np.linalg.inv(X.T@X)"),
    ),
    (
        "map_weights(X, y, s, t)",
        "A = X.T @ X + (s / t)**2 * np.eye(len(X.T)); return A**-1 @ X.T @ y",
        "write np.linalg.inv(A)",
        ("A**-1", "np.linalg.inv(A)"),
    ),
    ("normal_equation(X, y)", "return np.linalg.lstsq(X, y)", "put [0]", ("(X, y)", "(X, y)[0]")),
    ("shadow(X, y)", "w = np.linalg.lstsq(X, y); return X @ w", "put [0]", ("y);", "y)[0];")),
    (
        "largest_rate(X)",
        "return 2 / np.linalg.eigh(X.T @ X / len(X)).max()",
        "put [0]",
        (".max", "[0].max"),
    ),
    (
        "largest_rate(X)",
        "return 2 / np.linalg.eigvalsh(hessian(X)).max()",
        "add at the top: from linreg_lab.textbook import hessian",
        ("return", "from linreg_lab.textbook import hessian; return"),
    ),
    (
        "cost(X, y, w)",
        "return [np.mean((X @ w - y) ** 2) / 2]",
        "np.asarray(answer).item()",
        (
            "return [np.mean((X @ w - y) ** 2) / 2]",
            "return np.asarray([textbook.cost(X, y, w)]).item()",
        ),
    ),
]


@pytest.mark.parametrize(("header", "body", "hint", "cure"), SLIPS)
def test_a_common_slip_gets_a_hint_that_works(header, body, hint, cure):
    name = header.partition("(")[0]
    assert hint in run(f"def {header}:\n    {body}", name)["message"]
    assert run(f"def {header}:\n    {body.replace(*cure)}", name)["status"] == "passed"


@pytest.mark.parametrize(
    "body",
    [
        "w, *rest = np.linalg.lstsq(X, y); return w + 1",
        "found = np.linalg.lstsq(X, y); return found[0] + 1",
    ],
)
def test_lstsq_is_not_blamed_when_its_weights_are_picked_out(body):
    reply = run(f"def normal_equation(X, y):\n    {body}", "normal_equation")
    assert reply["status"] == "failed" and "[0]" not in reply["message"].splitlines()[0]


def test_only_an_exercise_just_above_is_called_one_to_run_first():
    code = "def step(X, y, w, rate):\n    return w - rate * {}(X, y, w)"
    assert "exercise above" in run(code.format("gradient"), "step")["message"]
    assert "exercise above" not in run(code.format("cost"), "step")["message"]


def test_a_name_borrowed_from_outside_the_function_is_pointed_out():
    code = "n = 20\ndef cost(X, y, w):\n    return np.sum((X @ w - y) ** 2) / (2 * n)"
    assert run(code)["message"].startswith("Your function takes n from outside itself")


LOOPING_SHRINK = """def shrink(v, t):
    return np.array([np.sign(x) * max(abs(x) - t, 0) for x in v])"""
SWEEP = """def sweep(X, y, w, lam):
    w = w.copy()
    for j, x in enumerate(X.T):
        w[j] = shrink(x @ (y - X @ w + x * w[j]), lam / 2) / (x @ x)
    return w"""


def test_an_error_in_an_earlier_exercise_is_laid_at_its_door():
    passed = run(LOOPING_SHRINK, "shrink")
    assert passed["status"] == "passed" and "if v is one number" in passed["message"]
    reply = run(SWEEP, "sweep", [LOOPING_SHRINK])
    assert reply["line"] == 4 and "range(n)" not in reply["message"]
    for words in [
        "This calls shrink",
        "given v = 7, t = 1.",
        "There, line 2: return",
        "one number",
    ]:
        assert words in reply["message"]


def test_an_argument_is_not_called_ignored_because_a_threshold_hides_it():
    shrink = "def shrink(v, t):\n    return textbook.soft_threshold(v, t)"
    slipped = SWEEP.replace("), lam / 2) / (x @ x)", ") / (x @ x), lam)")
    reply = run(slipped, "sweep", [shrink])
    assert reply["status"] == "failed" and "stays the same" not in reply["message"]


def test_a_return_inside_a_loop_is_given_its_line():
    assert "return on line 4" in run(f"\n{HEAD}    for v in y:\n        return v")["message"]


def test_the_playground_draws_or_says_what_to_return():
    head = "def own_rule(w, velocity, gradient):\n    return w - gradient(w) / 2"
    assert run(f"{head}, velocity", "own_rule")["status"] == "drawn"
    assert "return w, velocity" in run(head, "own_rule")["message"]
    assert run(f"{head}, speed", "own_rule")["line"] == 2


NUMPY_ALONE = """
import sys
sys.modules.update(dict.fromkeys(["scipy", "pandas", "anywidget", "ipywidgets", "matplotlib"]))
from linreg_book.exercises.code.runner import run
for body in ["return textbook.sweep(X, y, w, lam)", "import pandas", "import scipy"]:
    print(run("def sweep(X, y, w, lam): " + body, "sweep"))
"""


def test_with_numpy_alone_a_picture_is_drawn_and_a_missing_library_explained():
    lines = subprocess.check_output([sys.executable, "-c", NUMPY_ALONE]).splitlines()
    right, *wrong = map(json.loads, lines)
    assert right["status"] == "passed" and right["picture"]["data"]["description"]
    assert ["only numpy" in reply["message"] for reply in wrong] == [True, True]
