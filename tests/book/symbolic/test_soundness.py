"""A tick means true, a cross means false, and the verdict says where."""

import pytest

from linreg_book import symbolic as s
from linreg_book.symbolic import (
    FalseStep,
    Undecided,
    at_least,
    at_most,
    caveats,
    d,
    derivative,
    derive,
    equals,
    exp,
    gradient,
    hessian,
    i,
    j,
    less,
    ln,
    n,
    named,
    sqrt,
    total,
)

w, v, q, u, y = (*(s.vector(name, d) for name in "wvq"), *(s.vector(name, n) for name in "uy"))
a, b, x, h = s.scalar("a"), s.scalar("b"), s.scalar("x"), s.scalar("h", positive=True)
X, Q, H, eye = s.matrix("X", n, d), s.matrix("Q", n, d), s.matrix("H", d, d), s.identity(d)
norm, p, k = s.squared_norm(w), 1 / (1 + exp(-(v.T @ w))), s.scalar("k")
mean, w3 = total(y[i]) / n, s.vector("w", 3)
orthonormal, symmetric, eigen = equals(Q.T @ Q, eye), equals(H.T, H), equals(H @ q, h * q)
P = X @ (X.T @ X).inv @ X.T
normal = equals(X.T @ X @ w, X.T @ y)
A3, v3 = s.matrix("A", 3, 3), s.vector("v", 3)

# Each row is a first line, a second line, and any givens.
TRUE = {
    "Hessian of a norm": (hessian(sqrt(norm), w), eye / sqrt(norm) - w @ w.T / sqrt(norm) ** 3),
    "Hessian of softplus": (hessian(ln(1 + exp(v.T @ w)), w), p * (1 - p) * v @ v.T),
    "Hessian, not symmetric": (hessian(w.T @ H @ w, w), H + H.T),
    "Hessian at a fixed size": (hessian(s.squared_norm(w3), w3), 2 * s.identity(3)),
    "cross-entropy": (gradient(-a * ln(p) - (1 - a) * ln(1 - p), w), (p - a) * v),
    "w in the middle": (gradient(v.T @ (w @ w.T) @ v, w), 2 * (v.T @ w) * v),
    "size of a product": (abs((w - v).T @ w), abs(w.T @ (v - w)), less(0, a)),
    "unit eigenvector": (q.T @ H @ q, h, eigen, equals(q.T @ q, 1)),
    "probabilities": (total(u[i] * (y[i] - a)), total(u[i] * y[i]) - a, equals(total(u[i]), 1)),
    "derivative at a point": (derivative(a * x**2, x), 2 * a**2, equals(x, a)),
    "given turned round": (2**a, 1, equals(0, a)),
    "root of a product": (sqrt(((a * w).T @ (w - v)) ** 2), abs((a * w).T @ (w - v))),
    "renamed index": (total(y[i]), total(y[j], j, n)),
    "a reader's own size": (total(a, i, k), k * a),
    "index that is also free": (total(abs(k), k, n) + abs(k), at_least(0)),
    "chained givens": (abs(x), x, less(0, a), less(a, x)),
    "narrow given": (s.sign(a - 1000), 1, less(1000, a, 1000.001)),
    "inexact given": (ln(a), x, equals(a, exp(x))),
    "lost in rounding": ((1 + exp(-200 * h)) - 1, exp(-200 * h)),
    "orthonormal": (s.squared_norm(Q @ w), norm, orthonormal),
    "symmetric eigenvector": (q.T @ H, h * q.T, symmetric, eigen),
    "trace of a projection": (s.trace(s.identity(n) - P), n - d),
    "trace, turned round": (s.trace(X @ H @ Q.T), s.trace(Q.T @ X @ H)),
    "trace of a square": (s.trace(X.T @ X), at_least(0)),
    "projection": (H @ H @ H.T, H, symmetric, equals(H @ H, H)),
}
FALSE = {
    "Hessian of a norm": (hessian(sqrt(norm), w), eye / sqrt(norm)),
    "inner limit": (total(y[i] * total(u[j], j, i)), mean * total(total(u[j], j, i))),
    "negative limit": (total(1, i, n - 5), n - 5),
    "free index": (total(w[j] * u[i]), w[i] * total(u[i])),
    "first entry": (y[i], y[1]),
    "square that varies": (total((y[i] - mean) * total(u[j] ** 2, j, i)), at_least(0)),
    "only at n = 1": (s.sign(n - 1), 1),
    "only when d > n": (n + 0 * norm, at_least(d)),
    "only at 0": (s.sign(a) ** 2, 1),
    "only on the edge": (s.sign(a - 1000), 1, at_most(1000, a)),
    "tiny": (a + 1e-40, a),
    "two bounded symbols": (total(abs(y[i] - a)), total(abs(y[i] - b)), less(0, a), less(0, b)),
    "orthonormal": (Q @ Q.T, s.identity(n), orthonormal),
    "symmetric": (H @ H, H, symmetric),
    "eigenvector": (q.T @ H, h * q.T, eigen),
    "normal equation": (X @ w, y, normal),
    "unit eigenvector": (q.T @ H @ q, 1, eigen, equals(q.T @ q, 1)),
    "probabilities": (total(u[i] ** 2), 1, equals(total(u[i]), 1)),
    "trace of a projection": (s.trace(P), n),
    "trace of a product": (s.trace(H @ H), s.trace(H) ** 2),
    "trace, out of order": (s.trace(H @ H), s.trace(H @ H.T)),
    "trace of a sum": (s.trace(H.T + H), at_least(0)),
    "lost root": (equals(a**2, a), equals(a, 1)),
    "strictness": (less(a, 1), at_most(a, 1)),
}
UNDECIDED = {
    "0/0": (a / a, 1, equals(a, 0)),
    "0/0 in numbers": (s.number(0) / 0, s.number(0) / 0),
    "kink": (derivative(abs(x), x), 0, equals(x, 0)),
    "contradiction": (a, a, less(a, 0), less(1, a)),
    "contradicts a sign": (h, -1, equals(h, -1)),
    "contradictory matrices": (H, eye, equals(H, eye), equals(H.T, 2 * eye)),
    "root of a negative": (sqrt(-h) ** 2, -h),
    "log of a negative": (exp(ln(x)), x, less(x, 0)),
    "always singular": ((w3 @ w3.T).inv @ (w3 @ w3.T), s.identity(3)),
    "singular unless d = 1": ((w @ w.T).inv @ (w @ w.T), eye),
    "no such entry": (w3[4] - w3[4], 0),
    "negative limit": (total(1, i, n - 5), at_least(0)),
    "statement with no value": (equals(a / (x - x), 1), equals(a / (x - x), 1)),
    "captured index": (total(a), total(y[i]), equals(a, y[i])),
    "given hides a dependence": (derivative(a, x), 0, equals(a, x**2)),
    "index in the arithmetic": (total(abs(7 - i)), total(7 - i)),
    "index in a sign": (total(s.sign(20 - i) * y[i]), total(y[i])),
    "index in a maximum": (total(s.maximum(i, 20)), 20 * n),
    "size in a branch": (abs(70 - n) * total(y[i]), (70 - n) * total(y[i])),
    "Sherman–Morrison, 3 × 3": (
        (A3 + w3 @ v3.T).inv,
        A3.inv - A3.inv @ w3 @ v3.T @ A3.inv / (1 + v3.T @ A3.inv @ w3),
    ),
    "endless givens": ((H + eye).inv, eye - H / 2, equals(H, H @ H)),
}
OPERATIONS_ON_X = ["2x", "ax", "e^x", "|x|", "f(x)", r"\sqrt{x}", r"\frac{1}{x}", r"a \cdot x"]
OTHER_THAN_X = [r"\hat x", r"\hat{x}^2", "x_0", "x^*", "x'", "x^{(1)}", r"h_x", "tax", r"\Delta x"]
CAVEATS = [
    ((a / a, 1), [caveats.DENOMINATOR]),
    ((a * a**-1, 1), [caveats.DENOMINATOR]),
    ((a / a, 1, less(0, a)), []),
    ((a / a, 1, at_most(0, a)), [caveats.DENOMINATOR]),
    ((norm / norm, 1), [caveats.DENOMINATOR]),
    ((equals(a * x / a, 1), equals(x, 1)), [caveats.DENOMINATOR]),
    ((sqrt(x) ** 2, x), [caveats.ROOT]),
    (((x**0.5) ** 2, x), [caveats.ROOT]),
    ((sqrt(norm) ** 2, norm), []),
    ((exp(ln(x)), x), [caveats.LOGARITHM]),
    ((ln(a * b), ln(a) + ln(b), less(0, a), less(0, b)), []),
    ((derivative(abs(x), x), s.sign(x)), [caveats.KINK]),
    ((derivative(s.sign(x), x), 0), [caveats.KINK]),
    ((derivative(s.maximum(x, 0), x), 1, less(0, x)), []),
    ((derivative(abs(a) * x, x), abs(a)), []),
    ((0 * H.inv, s.zero(d, d)), [caveats.INVERSE]),
    ((total(w[i]) - total(w[i]), 0), [caveats.ENTRY]),
    ((y[2] - y[2], 0), [caveats.ENTRY]),
    ((total(1, i, k), k), [caveats.LIMIT]),
    ((total(1, i, s.count("m")), s.count("m")), []),
]


def step(first, second, *given):
    return derive(first, (second, "why"), given=given)


@pytest.mark.parametrize("row", TRUE.values(), ids=TRUE)
def test_true_steps_tick(row):
    assert step(*row).verdict.startswith("✓ Checked by sympy for all")


@pytest.mark.parametrize("row", FALSE.values(), ids=FALSE)
def test_false_steps_are_refuted(row):
    with pytest.raises(FalseStep, match="for exact numbers"):
        step(*row)


@pytest.mark.parametrize("row", UNDECIDED.values(), ids=UNDECIDED)
def test_steps_with_no_clear_meaning_are_declined(row):
    with pytest.raises(Undecided):
        step(*row)


@pytest.mark.parametrize(("row", "expected"), CAVEATS)
def test_the_verdict_keeps_the_domain_that_sympy_cancels(row, expected):
    assert step(*row).verdict.removesuffix(".").split(", ")[1:] == expected


@pytest.mark.parametrize(
    ("fact", "message"),
    [
        (less(1, n), "one symbol alone"),
        (less(a, 2 * a), "on both sides"),
        (equals(2 * H, eye), "plain product"),
        (equals(H + H.T, eye), "plain product"),
    ],
)
def test_a_given_that_the_prover_cannot_use_is_refused(fact, message):
    with pytest.raises(ValueError, match=message):
        step(a, a, fact)


def test_a_counter_example_obeys_every_given():
    with pytest.raises(FalseStep, match="nothing to refute"):
        s.refute(abs(x), x, "", given=[less(0, a), less(a, x)])


def test_all_the_lines_must_have_a_value_together():
    with pytest.raises(Undecided, match="Step 2"):
        derive(0 * ln(x), (0, ""), (0 * ln(-x), ""))


@pytest.mark.parametrize(
    "row",
    [
        (named("x", x + 1), x + 1),
        (named("x + a", x - a), x - a),
        (named("2", x), x),
        (derivative(s.scalar(r"\sigma^2"), s.scalar(r"\sigma")), 0),
        (derivative(s.scalar(r"\sigma^{3}"), s.scalar(r"\sigma^2")), 0),
        *((derivative(s.scalar(name), x) * a, 0) for name in OPERATIONS_ON_X),
        (gradient(s.scalar(r"\lVert w \rVert"), w), s.zero(d)),
        (s.scalar("w_1^2") + w[1], w[1] + s.scalar("w_1^2")),
        (s.matrix(r"X^\top", d, n), X.T),
        (s.matrix("H^{-1}", d, d), H),
        (named("x^2", a) + x, a + x),
        (named(r"\ln x", a) + x, a + x),
        (s.scalar("w_1") + w[1], w[1] + s.scalar("w_1")),
        (named("w_{j}", a) + w[j], a + w[j]),
        (s.scalar("w") * w, s.scalar("w") * w),
        (norm, s.squared_norm(w3)),
        (s.scalar("h"), h),
        (s.scalar("n") * norm + mean, mean),
        (s.scalar(r"\pi"), s.pi),
        (s.matrix("I", d, d), eye),
        (a, a, less(0, s.scalar("a", positive=True))),
        (total(s.scalar("h_i")), n * s.scalar("h_i")),
        (total(s.scalar("x_{ij}")), n * s.scalar("x_{ij}")),
        (total(s.scalar("x^{(i)}")), n * s.scalar("x^{(i)}")),
        (named("g", gradient(v.T @ w, w)), named("g", gradient(v.T @ w, v))),
    ],
)
def test_a_name_that_would_mislead_is_refused(row):
    with pytest.raises(ValueError, match=r"Rename|one fixed symbol"):
        step(*row)


@pytest.mark.parametrize("name", OTHER_THAN_X)
def test_a_name_may_be_a_relative_of_another(name):
    assert step(derivative(s.scalar(name), x), 0).verdict.startswith("✓")


@pytest.mark.parametrize(
    ("row", "scope"),
    [
        ((P @ y, P @ X @ X.T @ (X @ X.T).inv @ y), "only for n = d"),
        ((Q @ Q.T @ y, y, orthonormal, equals(Q @ Q.T, s.identity(n))), "only for n = d"),
        ((0 * (w @ w.T + v @ v.T).inv, s.zero(d, d)), "only for d = 2"),
        ((P @ X, X), "for all n and d"),
    ],
)
def test_the_verdict_names_only_sizes_at_which_the_lines_have_a_value(row, scope):
    assert step(*row).verdict.startswith(f"✓ Checked by sympy {scope}")


@pytest.mark.parametrize(
    ("formula", "latex"),
    [
        (named("x+a", x + a) ** 2, "(x+a)^{2}"),
        (named("2x", 2 * x) ** 2, "(2x)^{2}"),
        (a - s.scalar("b - c"), "a - (b - c)"),
        (named("f(x + a)", x) ** 2, "f(x + a)^{2}"),
        (named(r"\hat y_{i-1}", x) ** 2, r"\hat y_{i-1}^{2}"),
        (s.vector("q_1", d)[j], "{q_1}_{j}"),
        (s.number(1e-05) ** 2, r"(1 \cdot 10^{-5})^{2}"),
        (a * -2.5e20, r"a (-2.5 \cdot 10^{20})"),
    ],
)
def test_what_is_shown_reads_as_what_is_checked(formula, latex):
    assert formula.latex == latex


def test_gradients_by_different_vectors_are_told_apart():
    shown = step(gradient(v.T @ w, w) + named(r"\nabla g", gradient(v.T @ w, v)), v + w)
    assert shown.lines[0][0] == r"\nabla_{w} (v^{\top} w) + \nabla g"
    assert shown.definitions == (r"\nabla g = \nabla_{v} (v^{\top} w)",)


def test_a_formula_can_be_made_from_a_sympy_value():
    assert step(s.Formula(a.value**2 + 1, "c"), a * a + 1).verdict.startswith("✓")
