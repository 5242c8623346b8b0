"""A cell that is run alone gives what it would after all the cells above it."""

import json

import pytest

from linreg_book.cells import runner
from linreg_book.cells.chapter import Cell, needs


def chapter(*codes, edits=None):
    return [
        {"id": str(k), "kind": "page", "original": code, "edit": (edits or {}).get(k)}
        for k, code in enumerate(codes)
    ]


def run_last(*codes, edits=None):
    return json.loads(runner.run(chapter(*codes, edits=edits), str(len(codes) - 1)))


def printed(reply):
    return "".join(output["text"] for output in reply["outputs"])


@pytest.mark.parametrize(
    ("codes", "needed"),
    [
        (["x = 1", "y = 2", "print(x)"], "0"),
        (["x = 1", "x = 2", "print(x)"], "1"),
        (["x = 1", "x = 2\nprint(x)"], ""),
        (["x = 1", "x += 1", "print(x)"], "01"),
        (["x = 1", "if False:\n    x = 2", "print(x)"], "01"),
        (["x = 1", "for x in [5]:\n    print(x)"], ""),
        (["x = [1]", "y = [x for x in [5]]", "print([x for x in x])"], "0"),
        (["x = 1", "def f(x):\n    return x", "print(f(2))"], "1"),
        (["x = 1", "def f():\n    return x", "x = 2", "print(f())"], "012"),
        (["def g():\n    return x", "f = lambda: g()", "x = 2", "print(f())"], "012"),
        (["w = [0]", "w[0] = 1", "print(len(w))", "print(w)"], "01"),
        (["w = []", "w.append(1)", "print(w)"], "01"),
        (["import math", "print(math.pi)", "print(math.e)"], "0"),
        (
            [
                "import numpy as np\nr = np.random.default_rng(0)",
                "def draw():\n    return r.normal()",
                "print(np.sort([1]))",
                "draw()",
                "print(r.normal())",
            ],
            "013",
        ),
    ],
)
def test_only_what_is_needed_runs_and_the_result_is_a_notebooks(codes, needed, capsys):
    names = {}
    for code in codes:
        capsys.readouterr()
        exec(code, names)
    assert printed(run_last(*codes)) == capsys.readouterr().out
    assert needs([Cell(**cell) for cell in chapter(*codes)])[str(len(codes) - 1)] == list(needed)


def test_an_edit_that_changes_an_array_through_a_second_name_is_seen():
    reply = run_last("w = [0]", "pass", "print(w)", edits={1: "v = w\nv[0] = 7"})
    assert printed(reply) == "[7]\n"


def test_a_broken_cell_stops_only_those_that_need_it():
    assert run_last("x = 1", "y = 2", "print(x)", edits={1: "y = ("})["status"] == "ran"
    reply = run_last("x = 1", "y = 2", "print(y)", edits={1: "\ny = ("})
    assert (reply["culprit"], reply["line"], reply["outputs"]) == ("1", 2, [])
    assert "brackets" in reply["message"]


def test_outputs_come_in_order_and_as_data():
    code = """print("a")
display(ll.ols({"<b>": [0, 1, 2]}, [1, 3, 2]), "b")
figures.LearningRate([0, 1, 2], [1, 3, 2], rate=0.2)"""
    text, table, value, figure = run_last(code)["outputs"]
    assert (text["text"], value["text"]) == ("a\n", "'b'")
    assert table["rows"] == [["term", "weight"], ["intercept", "1.5"], ["<b>", "0.5"]]
    assert figure["state"]["rate"] == 0.2 and figure["data"]["points"][1] == [1, 3]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("while True: pass", "still running"),
        ("while True: print(1)", "printed so much"),
        ("while True: display(1)", "displayed so much"),
        ("class A:\n    def __repr__(self):\n        while True: pass\nA()", "still running"),
        ("input()", "no need for input()"),
        ("raise SystemExit", "no need for exit()"),
        ("figures.Plot([1, 2])", "something to draw"),
    ],
)
def test_runaway_or_faulty_code_is_stopped_and_explained(code, words, monkeypatch):
    monkeypatch.setattr(runner, "SECONDS", 0.2 if words == "still running" else 60)
    reply = run_last("pass", edits={0: code})
    assert reply["status"] == "failed" and words in reply["message"]
    assert len(printed(reply)) < 9000
