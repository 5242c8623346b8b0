"""Random true steps are never refuted, and false ones are never ticked.

For a longer run, set FUZZ_STEPS to the number of steps.
"""

import os
import re
from collections import Counter
from random import Random

import numpy as np

from linreg_book import symbolic as s

from . import oracle

STEPS = int(os.environ.get("FUZZ_STEPS", 70))
VOCABULARY = {name: getattr(s, name) for name in s.__all__} | {
    "a": s.scalar("a"),
    "b": s.scalar("b"),
    "h": s.scalar("h", positive=True),
    "X": s.matrix("X", s.n, s.d),
    **{name: s.vector(name, s.d) for name in "wv"},
    **{name: s.vector(name, s.n) for name in "uy"},
    "dot": lambda a, b: a.T @ b,
}

# A, B and C stand for numbers, and U and V for vectors of length d.
SIMPLE = ["a", "a", "b", "h", "n", "number(2)", "y[i]", "u[i]", "dot(v, w)", "squared_norm(w)"]
COMPOUND = [
    *("A + B", "A - B", "A * B", "A / B", "A**2", "abs(A)", "sqrt(A)", "ln(A)", "exp(A)"),
    *("sign(A)", "maximum(A, B)", "dot(U, V)", "total(A, i, n)", "total(A * u[j], j, i)"),
]
VECTORS = ["w", "v", "w - v", "X.T @ y", "a * w", "X.T @ (X @ w - y)", "dot(v, w) * w"]
LAWS = [
    "A * (B + C) == A * B + A * C",
    "(A - B)**2 == A**2 - 2 * A * B + B**2",
    "A / B + C == (A + B * C) / B",
    "A * B / B == A",
    "sqrt(A**2) == abs(A)",
    "sqrt(A)**2 == A",
    "ln(A * B) == ln(abs(A)) + ln(abs(B))",
    "exp(A + B) == exp(A) * exp(B)",
    "maximum(A, B) == (A + B + abs(A - B)) / 2",
    "total(A + h * B, i, n) == total(A, i, n) + h * total(B, i, n)",
    "total(y[i] * total(A, i, n), i, n) == total(y[i], i, n) * total(A, i, n)",
    "total(total(A * w[j], j, d), i, n) == total(A, i, n) * total(w[j], j, d)",
    "total(total(A, j, i), i, n) == total(i * A, i, n)",
    "dot(U, V) == dot(V, U)",
    "squared_norm(U + V) == squared_norm(U) + 2 * dot(U, V) + squared_norm(V)",
    "(X.T @ X + h * identity(d)).inv @ (X.T @ (X @ U) + h * U) == U",
    "derivative(A * B, a) == derivative(A, a) * B + A * derivative(B, a)",
    "derivative(ln(A), a) == derivative(A, a) / A",
    "derivative(abs(A), a) == sign(A) * derivative(A, a)",
    "gradient(A * dot(v, w), w) == dot(v, w) * gradient(A, w) + A * v",
    "gradient(exp(A), w) == exp(A) * gradient(A, w)",
    "hessian(A**2, w) == 2 * A * hessian(A, w) + 2 * gradient(A, w) @ gradient(A, w).T",
    "trace(U @ V.T + A * identity(d)) == dot(V, U) + d * A",
    "trace(X @ (X.T @ X + h * identity(d)).inv @ X.T)"
    " == d - h * trace((X.T @ X + h * identity(d)).inv)",
    "gradient(trace(w @ U.T @ X.T @ X) + A, w) == gradient(dot(X @ U, X @ w), w) + gradient(A, w)",
    "derivative(trace(A * identity(n) + X @ X.T), a) == n * derivative(A, a)",
    "A**2 + B >= B",
    "abs(A) + h >= A",
    "total(A**2, i, n) + squared_norm(U) >= 0",
]
SLIPS = [
    *((r" \+ ", " - "), (" - ", " + "), (r" \* ", " / "), ("2", "3"), ("abs", ""), ("sign", "")),
    *((r"\ba\b", "b"), (r"\bh\b", "a"), (r"\bv\b", "w"), (r"\by\b", "u"), (r"\[i]", "[1]")),
    *((r"\[j]", "[i]"), ("j, i", "j, n"), ("i, n", "i, n - 1"), (r"\bn\b", "d"), ("^", "-")),
]
INTERNALS = re.compile(r"Trace|Mat[A-Z]|Dummy|Sum\(|Abs|zoo|comparable|\*\*|\.T\b|_p\d|[•·]")


def filled(template, chance, depth):
    """The template, with each capital letter replaced by one random formula throughout."""
    choices = {letter: chance.choice(VECTORS) for letter in "UV"}
    for letter in "ABC":
        deeper = depth and letter in template and chance.random() < 0.6
        compound = deeper and filled(chance.choice(COMPOUND), chance, depth - 1)
        choices[letter] = compound or chance.choice(SIMPLE)
    return re.sub(r"\b[ABCUV]\b", lambda letter: f"({choices[letter[0]]})", template)


def slipped(side, chance):
    places = [(found, new) for old, new in SLIPS for found in re.finditer(old, side)]
    found, new = chance.choice(places)
    return side[: found.start()] + new + side[found.end() :]


def verdict(left, link, right):
    try:
        first, second = (eval(side, dict(VOCABULARY)) for side in (left, right))
    except ValueError as problem:  # refused as it was built, such as the larger of 1 and √−2
        assert not INTERNALS.search(str(problem)), (left, right)
        return "refused"
    try:
        return s.derive(first, (s.at_least(second) if link == ">=" else second, "")).verdict
    except (s.FalseStep, s.Undecided, s.ShapeError) as problem:
        assert not INTERNALS.search(str(problem)), (left, right)
        return type(problem).__name__


def is_false(left, link, right, found, seed):
    sizes = [(3, 2)] if "symbolically" in found else [(3, 2), (4, 3), (2, 4), (1, 1)]
    gaps = oracle.gaps(left, right, sizes, np.random.default_rng(seed))
    return any(gap < -1e-9 or (gap > 1e-9 and link == "==") for gap in gaps)


def random_step(seed):
    """A true step as (left, link, right), and its right side with one random mistake."""
    chance = Random(seed)
    left, link, right = re.split(" (==|>=) ", filled(LAWS[seed % len(LAWS)], chance, 2))
    return left, link, right, slipped(right, chance)


def test_true_steps_are_never_refuted_and_false_ones_never_ticked():
    counts = Counter()
    for seed in range(STEPS):
        left, link, right, wrong = random_step(seed)
        found = verdict(left, link, right)
        assert found not in ("FalseStep", "ShapeError"), (left, link, right)
        assert not is_false(left, link, right, "", seed), (left, link, right)
        counts["true and ticked"] += found.startswith("✓")

        found = verdict(left, link, wrong)
        if found not in ("refused", "ShapeError") and is_false(left, link, wrong, found, seed):
            assert not found.startswith("✓"), (left, link, wrong)
            counts["false and refuted"] += found == "FalseStep"
    # A checker that declined everything would be sound, and useless.
    assert counts["true and ticked"] > 0.7 * STEPS and counts["false and refuted"] > 0.6 * STEPS


def test_the_prover_alone_ticks_no_false_step(prover_alone):
    for seed in range(STEPS):
        left, link, _, wrong = random_step(seed)
        if ".inv" in wrong:  # sympy takes seconds to give up on each; test_prover.py has some
            continue
        found = verdict(left, link, wrong)
        if found.startswith("✓"):
            assert not is_false(left, link, wrong, found, seed), (left, link, wrong)
