"""The prover must decline every false step by itself, with no help from the numeric witness."""

import pytest

from linreg_book import symbolic as s
from linreg_book.symbolic import (
    FalseStep,
    Undecided,
    at_least,
    at_most,
    d,
    equals,
    i,
    less,
    n,
    sign,
    total,
    trace,
)

from . import test_derivations, test_soundness
from .test_soundness import step

a, b, x, h = s.scalar("a"), s.scalar("b"), s.scalar("x"), s.scalar("h", positive=True)
v, w, u, y = s.vector("v", d), s.vector("w", d), s.vector("u", n), s.vector("y", n)
A, B, C, eye = s.matrix("A", d, d), s.matrix("B", d, d), s.matrix("C", d, d), s.identity(d)
varying_trace = trace((A + y[i] * eye).inv)
HUGE = 10**12  # far beyond the numbers that the witness draws

# Each row is a first line, a second line, and any givens.
SIGNS = {
    "inequality times -1": (less(a, 1), less(-a, -1)),
    "inequality times a negative": (less(a, 1), less(-h * a, -h)),
    "inequality times what may be 0": (less(a, 1), less(a * b**2, b**2)),
    "condition that is never met": (less(a, 1), less(a, 1, 0)),
    "condition that fails at 0": (less(a, 1), less(-(b**2) + a, a, 1)),
    "lower bound lost": (less(abs(a), 1), less(a, 1)),
    "lower bound gained": (less(a, 1), less(-1, a, 1)),
    "absolute value in an equation": (equals(abs(a), b), s.Statement("=", (-b, a, b))),
    "fails for a negative": (x, at_least(abs(x))),
    "fails for a positive": (-x, at_least(abs(x))),
    "fails at 0": (abs(x) + sign(x) ** 2, at_least(1)),
    "fails for mixed signs": (a * b, at_least(abs(a) * abs(b))),
    "sum of any sign": (total(y[i]), at_least(0)),
    "dot product of any sign": (v.T @ w, at_least(0)),
    "AᵀA times a third factor": (trace(1 * (A.T @ A @ B)), at_least(0)),
    "difference of two squares": (s.squared_norm(v), at_least(s.squared_norm(w))),
    "absolute value of a dot product": (abs(v.T @ w), v.T @ w),
    "logarithm of a square": (s.exp(h * (s.ln(a**2) / (2 * h) + 1)), a * s.exp(h)),
}
GIVENS = {
    "below the bound": (sign(a), 1, less(a, 0)),
    "above the bound": (sign(a), -1, less(0, a)),
    "upper bound attained": (sign(a), -1, at_most(a, 0)),
    "lower end attained": (sign(a), 1, at_most(0, a, h)),
    "upper end attained": (sign(h - a), 1, at_most(0, a, h)),
    "between the ends": (a * (h - a), 0, at_most(0, a, h)),
    "not only the midpoint": (2 * a, h, less(0, a, h)),
    "negative half": (abs(a), a, less(-h, a, h)),
    "positive half": (abs(a), -a, less(-h, a, h)),
    "not only the middle of each half": (4 * a**3, a * h**2, less(-h, a, h)),
    "0 between the halves": (sign(a) ** 2, 1, less(-h, a, h)),
    "independent bounds": (a, b, less(0, a), less(0, b)),
    "inequality fails on the bound": (sign(a), at_least(1), at_most(0, a)),
    "equivalence fails on the bound": (less(a * b, a), less(b, 1), at_most(0, a)),
    "bound on a sum is not its value": (total(u[i]), a, less(total(u[i]), a)),
    "antisymmetric, in a product": (w.T @ A, v.T, equals(A.T, -A), equals(A @ w, v)),
    "transposed given": (B.T @ A.T, C, equals(A @ B, C)),
    "factor before a given": (C @ A @ B, eye, equals(A @ B, eye)),
    "factor after a given": (A @ B @ C, eye, equals(A @ B, eye)),
}
ALGEBRA = {
    "transpose of a product": ((A @ B).T, A.T @ B.T),
    "transpose of an inverse": (A.inv.T, A.inv),
    "matrices do not commute": (A @ B, B @ A),
    "one term of two": ((a / (a + 1) + 1 / (a + 1)) * A + B, A),
    "inverse of a multiple": ((2 * A).inv @ A, eye),
    "inverse of a sum, on the left": ((A + eye).inv @ A, eye + (A + eye).inv),
    "inverse of a sum, on the right": (A @ (A + eye).inv, eye + (A + eye).inv),
    "trace of I": (trace(eye), 1),
    "trace, reversed": (trace(A @ B @ C), trace(C @ B @ A)),
    "sums of different lengths": (total(y[i], i, d), total(y[i])),
    "sums of different terms": (total(y[i]), total(u[i])),
    "inverse that varies with i": (total(varying_trace), n * varying_trace),
    "constant term": (total(a + y[i]), a + total(y[i])),
    "equation times what may be 0": (equals(a, 1), equals(a * b, b)),
    "terms scaled unequally": (equals(v, w), equals(v, 2 * w)),
    "term gained": (equals(v, s.zero(d)), equals(v, w)),
}
BEYOND_THE_WITNESS = {
    "very negative": (x + HUGE, at_least(abs(x))),
    "very positive": (HUGE - x, at_least(abs(x))),
    "very large": (s.maximum(a, HUGE), HUGE),
    "only for a singular matrix": (equals(A @ w, A @ v), equals(w, v)),
}

REFUTABLE = SIGNS | GIVENS | ALGEBRA
FALSE = [
    pytest.param(row, id=name)
    for table in (
        REFUTABLE,
        BEYOND_THE_WITNESS,
        test_soundness.FALSE,
        test_derivations.FALSE,
        test_derivations.FALSE_UNDER_GIVENS,
        test_derivations.FALSE_INEQUALITIES,
        test_derivations.NOT_EQUIVALENT,
    )
    for name, row in table.items()
    if name != "true only at n = 3"
]


@pytest.mark.parametrize("row", FALSE)
def test_the_prover_declines_false_steps(row, prover_alone):
    with pytest.raises(Undecided):
        step(*row)


def test_a_step_that_holds_at_one_size_is_proved_only_for_that_size(prover_alone):
    row = test_derivations.FALSE["true only at n = 3"]
    assert step(*row).verdict == "✓ Checked by sympy symbolically, at n = 3."


@pytest.mark.parametrize("row", REFUTABLE.values(), ids=REFUTABLE)
def test_those_steps_really_are_false(row):
    with pytest.raises(FalseStep):
        step(*row)
