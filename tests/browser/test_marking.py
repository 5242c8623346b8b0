"""The book's own boxes, marked by the page's code: right answers pass, and reasons are true."""

import re
from random import Random

import numpy as np
import pytest

from ..marking import verdicts
from .found import QUESTIONS

FORMULAS = [one for one in QUESTIONS.values() if one["kind"] == "formula"]
NUMBERS = [one for one in QUESTIONS.values() if one["kind"] == "number"]
ASKED = "Which do you mean?"

TYPED = {
    "rate-exam-minimum": {
        "✓": [
            r"\frac{hc}{h+a}",
            r"$\hat w = \dfrac{h c}{h + a}$",
            "ŵ = ch/(a+h).",
            "w* = hc/(h+a)",
            "hc/(h+a) = w",
            "w := hc/(h+a)",
            "w <- hc/(h+a)",
        ],
        "is not what the question asks for": [
            "hw = hc/(h+a)",
            "2w = hc/(h+a)",
            "w^2 = hc/(h+a)",
            "-w = hc/(h+a)",
        ],
        "One side of your = is right": ["h = hc/(h+a)", "h + c = hc/(h+a)", "w = hc/(h+a) = c"],
        "you wrote an inequality": ["w < hc/(h+a)"],
    },
    "loss-exam-rss": {"✓": [r"C - 2Bw + A\,w^2", r"\mathrm{RSS} = C-2\cdot B\cdot w+Aw²"]},
    "rate-exam-limit": {
        "✓": ["α < 2/(h+a)", r"0 < \alpha < \frac{2}{h+a}", "2/(h+a) > alpha", "< 2/(h+a)"],
        "the sign should be <": ["alpha >= 2/(h+a)", "α ≤ 2/(h+a)", "2/(h+a) < α", "α > 2/(h+a)"],
        "cannot be read": ["1 < α < 2/(h+a)", "α != 2/(h+a)", "α ≠ 2/(h+a)", "2α < 2/(h+a)"],
    },
    "features-exam-threshold": {
        "✓": ["t² > (n-k)(e^(2/n) - 1)"],
        "left side": ["t = (n-k)(e^(2/n) - 1)"],
        "cannot be read": ["t > (n-k)(e^(2/n) - 1)"],
    },
    "ridge-exam-weights": {
        "✓": [
            r"(\mathbf{X}^\top\mathbf{X}+\lambda\mathbf{I}_d)^{-1}(\mathbf X^{\mathsf{T}}y + λu)",
            "np.linalg.solve(X.T.dot(X) + lam*np.eye(d), np.dot(X.T, y) + lam*u)",
            "u + X'(XX' + λI_n)^-1 (y - Xu)",
        ],
        "λI_n is n × n": ["(X'X+λI_n)^-1 (X'y + λu)"],
        "24 deep": ["(" * 150 + "u" + ")" * 150],
        "400 characters": ["u+" * 5000 + "u", "u=" * 5000],
        "too many ways": ["λ/λ λ " * 30 + "u"],
    },
    "ridge-exam-gradient": {
        "Leave out “= 0”": ["-2X'(y - Xw) + 2λ(w - u) = 0", "∇ℓ = -2X'(y - Xw) + 2λ(w - u) = 0"],
        "but for its sign": ["2X'(y - Xw) - 2λ(w - u) = 0"],
    },
    "mle-exam-weight": {
        "✓": [r"\frac{1}{n}\sum_{i=1}^n u_i", "Σuᵢ/n", "1/n Σ u_i", "np.sum(u)/n", "sum(u[i])/n"],
        "from i = 1": [r"\sum_{i=2}^n u_i / n"],
        "runs to m": [r"\sum_{i=1}^m u_i / n"],
    },
    "mle-exam-variance": {
        "✓": ["σ² = S/n", "sigma^2 = S/n", r"\hat\sigma^2 = S/n"],
        "left side": ["σ = S/n", "nσ = S/n"],
    },
    "paper-a1-slope": {"✓": ["w_1 = a-b", "w = a—b"], "left side": ["w0 = a-b"]},
    "normal-exam-weights": {"capital": ["(X^tX+xx^t)^-1(X^ty+tx)"]},
    "loss-paper-cost": {"✓": ["0·25"], "apostrophe": ["0'25"]},
    "tradeoff-steeper-mean": {
        "✓": ["2.333..."],
        "use a point": ["2,333"],
        ASKED: [r"2\frac{1}{3}"],
    },
    "weights-exam-mean": {"✓": ["Σ m_i y_i / Σ m_i", "m·y/sum(m)", "np.sum(m*y)/np.sum(m)"]},
    "paper-b3-best": {
        "✓": ["log m - log(n-m)", r"\ln m - \ln(n - m)", r"\ln\frac{m}{n-m}"],
        ASKED: ["ln m/(n-m)"],
        "cannot be read": ["log10(m/(n-m))", "log_2(m/(n-m))", r"\sqrt[3]{m}"],
    },
    "paper-b3-slope": {"✓": [r"\frac{dJ}{dw} = \hat{y} - \frac{m}{n}", "∂J/∂w = ŷ - m/n"]},
    "projection-exam-multiple": {
        "✓": [
            "(u·r)/(u·u)",
            "u·r/u·u",
            "(u @ r)/(u @ u)",
            r"u^\top r/\lVert u \rVert_2^2",
            "u'r/‖u‖₂²",
        ],
        "Read as uᵀr/(uᵀu)": ["u'r/u'u"],
    },
    "paper-a2-score": {
        "✓": ["B^2/AC", "R^2 = B²/CA"],
        "Read as B²/(AC)": ["B^2/AC"],
        ASKED: ["B^2/A C"],
    },
    "paper-a2-residual": {"✓": ["y - B/Ax"]},
    "beyond-exam-loss": {"✓": ["eᶻ - yz"], ASKED: ["e^yz"]},
    "paper-a1-limit": {
        "✓": ["6-2√5", "2/1.309", "1.53", "1.528", "α < 1.53", "8/(3+√5) ≈ 1.53", r"6-2\sqrt{5}"],
        "Give two decimals": ["1.5"],
        "✗": ["1.52", "1.54", "α > 1.53"],
    },
    "descent-paper-second": {"✓": ["1½", "15e-1", "(1+5)/(2+2)", r"\frac32", "c = 3/2 = 1.5"]},
    "descent-paper-first": {"not a number": ["banana^0", "1 apple", "I"], "One side": ["7 = 1"]},
    "normal-paper-slope": {"✓": ["5e-1", "½"], ASKED: ["1/2√5"]},
}


def test_answers_as_students_type_them():
    rows = [
        (name, text, expected)
        for name, replies in TYPED.items()
        for expected, texts in replies.items()
        for text in texts
    ]
    found = verdicts([(QUESTIONS[name], text) for name, text, _ in rows])
    missed = [
        (text[:80], verdict["said"])
        for (_, text, expected), verdict in zip(rows, found, strict=True)
        if expected not in verdict["said"] or verdict["right"] != expected.startswith(("✓", "Read"))
    ]
    assert missed == []


def test_each_choice_that_is_offered_has_one_reading():
    question = QUESTIONS["paper-a2-score"]
    (asked,) = verdicts([(question, "R² = B^2/A C")])
    assert asked["choices"] == ["R² = (B²/A)C", "R² = B²/(AC)"]
    chosen = verdicts([(question, text) for text in asked["choices"]])
    assert [one["headline"] for one in chosen] == ["✗ Not quite.", "✓ Right."]


def test_a_saved_right_answer_is_not_asked_about():
    saved = [
        (QUESTIONS["scaling-exam-slope"], text) for text in ("g/s v1", "dy/dx + 0 = g/sv1", "g/s")
    ]
    assert [one["right"] for one in verdicts(saved, was_right=True)] == [True, True, False]


def test_the_books_own_latex_gets_its_own_reply_and_so_does_its_plain_text():
    rows = [(one, reply) for one in FORMULAS for reply in one["replies"]]
    # Three of the listed slips are written with an abbreviation that their box does not offer.
    abbreviated = ["P z", "c^{2}", r"\lVert r - c u \rVert^{2}"]
    rows = [row for row in rows if row[1]["answer"]["latex"] not in abbreviated]
    found = verdicts([(one, f"= {reply['answer']['latex']}") for one, reply in rows])
    plain = [verdict.get("read", "").removeprefix("Read as ") for verdict in found]
    again = verdicts([(one, text) for (one, _), text in zip(rows, plain, strict=True)])
    missed = [
        (reply["answer"]["latex"], text, first["said"], second["said"])
        for (_, reply), text, first, second in zip(rows, plain, found, again, strict=True)
        if not first["why"] == second["why"] == reply["why"]
    ]
    assert len(rows) > 150 and missed == []


def test_the_tolerance_of_each_number_box_follows_from_its_prompt():
    rows = []
    for question in NUMBERS:
        value = question["replies"][0]["answer"]
        if re.search("decimal|digit|figure|nearest", question["prompt"]):
            assert "to two decimals" in question["prompt"], question["name"]
            rows += [(question, f"{value + off:.2f}", not off) for off in (-0.01, 0, 0.01)]
            rows += [(question, f"{value:.1f}", f"{value:.1f}0" == f"{value:.2f}")]
        else:
            rows += [
                (question, f"{value:.2e}", True),
                (question, f"{1.01 * value + 1e-6:.3e}", False),
            ]
    found = verdicts([row[:2] for row in rows])
    missed = [
        (question["name"], text)
        for (question, text, is_right), verdict in zip(rows, found, strict=True)
        if verdict["right"] != is_right
    ]
    assert missed == []


# Plain text, Unicode, numpy and LaTeX. Python itself works out the value of numpy's.
NOTATIONS = [
    ("({0} + {1})", "({0}+{1})", "({0} + {1})", r"\left({0} + {1}\right)"),
    ("({0} - {1})", "[{0} − {1}]", "({0} - {1})", "({0} - {1})"),
    ("({0} * {1})", "({0}·{1})", "({0} * {1})", r"({0} \cdot {1})"),
    ("({0})({1})", "({0})×({1})", "({0}) * ({1})", r"({0})\,({1})"),
    ("(({0})/({1}))", "(({0})÷({1}))", "(({0}) / ({1}))", r"\frac{{{0}}}{{{1}}}"),
    ("({0})^2", "({0})²", "({0})**2", "({0})^{{2}}"),
    ("({0})^-1", "({0})⁻¹", "({0})**-1", "({0})^{{-1}}"),
    ("(-{0})", "(−{0})", "(-{0})", "(-{0})"),
    ("sqrt(abs({0}))", "√(|({0})|)", "np.sqrt(np.abs({0}))", r"\sqrt{{\lvert ({0}) \rvert}}"),
    ("{0} + {1}", "{0}+{1}", "{0} + {1}", "{0} + {1}"),
    ("{0} - {1} * {0}", "{0}−{1}×{0}", "{0} - {1} * {0}", r"{0} - {1} \times {0}"),
]
LEAVES = [
    ("sigma", "σ", "sigma", r"\sigma"),
    ("ybar", "ȳ", "y_bar", r"\bar{y}"),
    ("n", "n", "n", r"\mathrm{n}"),
    ("2.5", "2½", "25e-1", "2.5"),
]


def printed(chance, depth):
    if not depth:
        return chance.choice(LEAVES)
    parts = zip(printed(chance, depth - 1), printed(chance, chance.randrange(depth)), strict=True)
    return [form.format(*pair) for form, pair in zip(chance.choice(NOTATIONS), parts, strict=True)]


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_an_expression_reads_back_from_every_notation():
    box = QUESTIONS["map-exam-peak"]
    values = {one["base"][0]: np.ravel(one["values"]) for one in box["symbols"]}
    names = {"np": np, "sigma": values["σ"], "y_bar": values["y"], "n": values["n"]}
    asked = []
    for seed in range(300):
        texts = printed(Random(seed), 3)
        try:
            expected = eval(texts[2], names) + 0 * values["n"]
        except ZeroDivisionError:
            continue
        if np.isfinite(expected).all() and max(map(len, texts)) <= 400:
            answer = {"shape": ["1", "1"], "values": expected.reshape(-1, 1, 1).tolist()}
            reply = box["replies"][0] | {"answer": answer}
            asked += [(box | {"name": str(seed), "replies": [reply]}, text) for text in texts]
    found = zip(asked, verdicts(asked), strict=True)
    assert len(asked) > 1000
    assert [(text, verdict["said"]) for (_, text), verdict in found if not verdict["right"]] == []
