import numpy as np
import pytest
from bs4 import BeautifulSoup

from linreg_book import exercises

RIGHT, WRONG = ("yes", "Because."), [("no", "Tempting."), ("maybe", "Vague.", "Elsewhere")]


def test_options_are_shuffled_the_same_way_each_time():
    def place(name):
        asked = exercises.question(name, "?", right=RIGHT, wrong=WRONG, passage="Here")
        assert {r.answer: r.passage for r in asked.replies} == {
            "yes": "Here",
            "no": "Here",
            "maybe": "Elsewhere",
        }
        return asked.options.index("yes")

    places = [place(f"q-{k}") for k in range(30)]
    assert set(places) == {0, 1, 2} and places == [place(f"q-{k}") for k in range(30)]


def test_an_earlier_wording_must_lead_to_an_option():
    with pytest.raises(ValueError, match="no option 'nope'"):
        exercises.question("a", "?", right=RIGHT, wrong=WRONG, passage="", formerly={"n": "nope"})


def test_the_stored_views_are_text_and_give_nothing_away():
    asked = exercises.number("a", "<b>J</b>", right=(np.float32(0.75), "Good."), passage="Here")
    views, _ = asked._repr_mimebundle_()
    shown = BeautifulSoup(views["text/html"], "html.parser").text
    assert "<b>J</b>" in shown and "0.75" not in shown + views["text/plain"]


@pytest.mark.parametrize(
    ("make", "name", "right", "wrong", "message"),
    [
        (exercises.question, 'A"b', RIGHT, WRONG, "lower-case words"),
        (exercises.question, "a", RIGHT, [], "at least two options"),
        (exercises.question, "a", RIGHT, [RIGHT], "all different"),
        (exercises.question, "a", RIGHT, ["no"], r"\(answer, explanation\)"),
        (exercises.number, "a", (np.nan, ""), [], "finite"),
        (exercises.number, "a", (1 / 3, ""), [(0.333333, "")], "two replies"),
    ],
)
def test_a_faulty_question_is_refused(make, name, right, wrong, message):
    with pytest.raises(ValueError, match=message):
        make(name, "?", right=right, wrong=wrong, passage="Here")


def test_formulas_are_typeset_and_prices_and_code_are_not():
    asked = exercises.question(
        "q",
        r"Is $X^\top y$ worth $5 or $6?",
        right=("`$a$`", r"$\text{<b>}$"),
        wrong=[("$w_1$", "No.")],
        passage="P",
    )
    maths = asked.state["maths"]
    assert maths.keys() == {r"X^\top y", r"\text{<b>}", "w_1"}
    assert maths["w_1"][3][3] == ["msub", {}, "", ["mi", {}, "w"], ["mn", {}, "1"]]
    with pytest.raises(ValueError, match=r"\$x\^\$ cannot be typeset"):
        assert exercises.number("q", "$x^$", right=(1, ""), passage="P").state
