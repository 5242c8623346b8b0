from html import escape

import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st
from sympy.parsing.sympy_parser import (
    convert_xor,
    implicit_multiplication,
    parse_expr,
    standard_transformations,
)

from linreg_book import symbolic as s
from linreg_book.symbolic import FalseStep, ShapeError, Undecided, d, derive, i, j, n

X, y, w = s.matrix("X", n, d), s.vector("y", n), s.vector("w", d)
x, a, b = s.vector("x", n), s.scalar("a"), s.scalar("b")
lam, h = s.scalar(r"\lambda", positive=True), s.scalar("h", positive=True)
RSS = s.named("RSS", s.squared_norm(y - X @ w))
P = X @ (X.T @ X).inv @ X.T
ridge_matrix = X.T @ X + lam * s.identity(d)
mean = s.named(r"\bar y", s.total(y[i]) / n)
Q, L, eye = s.matrix("Q", d, d), s.matrix("L", d, d), s.identity(d)
rotated = (Q @ L @ Q.T + lam * eye).inv
orthogonal = [s.equals(Q.T @ Q, eye), s.equals(Q @ Q.T, eye)]
stable, normal = s.less(abs(1 - a * h), 1), s.equals(X.T @ X @ w, X.T @ y)

TRUE_AT_EVERY_SIZE = [
    (RSS, w.T @ X.T @ X @ w - 2 * w.T @ X.T @ y + y.T @ y),
    (w.T @ X.T @ y, y.T @ X @ w),
    (s.gradient(RSS, w), 2 * X.T @ (X @ w - y)),
    (s.gradient(s.ln(RSS), w), 2 / RSS * X.T @ (X @ w - y)),
    (s.gradient(y.T @ y, w), s.zero(d)),
    (s.hessian(RSS / (2 * n), w), 1 / n * X.T @ X),
    (P @ P, P),
    (P.T, P),
    (s.squared_norm(y), s.squared_norm(P @ y) + s.squared_norm(y - P @ y)),
    (X.T @ (y - X @ ridge_matrix.inv @ X.T @ y), lam * ridge_matrix.inv @ X.T @ y),
    (s.total(y[i] - mean), 0),
    (s.derivative(s.total((a * x[i] - y[i]) ** 2), a), 2 * s.total((a * x[i] - y[i]) * x[i])),
    (s.ln(s.product(s.exp(-abs(y[i]) / h) / h)), -s.total(abs(y[i])) / h - n * s.ln(h)),
]
FALSE = {
    "flipped sign": (s.gradient(RSS, w), 2 * X.T @ (y - X @ w)),
    "lost factor of 2": (s.gradient(RSS, w), X.T @ (X @ w - y)),
    "lost 2 in a sum": (s.derivative(s.total((a - y[i]) ** 2), a), s.total(a - y[i])),
    "minus lambda": (ridge_matrix.inv @ X.T @ y, (X.T @ X - lam * s.identity(d)).inv @ X.T @ y),
    "projection is not I": (P, s.identity(n)),
    "order matters": (x @ y.T, y @ x.T),
    "sum of products": (s.total(x[i] * y[i]), s.total(x[i]) * s.total(y[i])),
    "true only at n = 3": (s.total(a), 3 * a),
    "inner sum depends on i": (
        s.total(s.total(abs(y[i] - w[j]), j, d)),
        n * s.total(abs(y[i] - w[j]), j, d),
    ),
    "root of a square": (s.sqrt(a**2), a),
}
# Each row is a first line, a second line, and any givens.
FALSE_UNDER_GIVENS = {
    "not orthogonal": (rotated, Q @ (L + lam * eye).inv @ Q.T),
    "rotated, minus lambda": (rotated, Q @ (L - lam * eye).inv @ Q.T, *orthogonal),
    "sign on the bound": (s.sign(a), 1, s.at_most(0, a)),
    "sign at the upper end": (s.sign(h - a), 1, s.at_most(0, a, h)),
}
FALSE_INEQUALITIES = {
    "only for positive a": (a, s.at_least(abs(a))),
    "backwards": (RSS, s.at_least(RSS + s.squared_norm(w))),
}
NOT_EQUIVALENT = {
    "half the range": (stable, s.less(0, a, 1 / h)),
    "no lower bound": (stable, s.less(a, 2 / h)),
    "inequality divided by b": (s.less(a * b, b), s.less(a, 1)),
    "equation divided by b": (s.equals(a * b, b), s.equals(a, 1)),
    "Xᵀ cancelled": (normal, s.equals(X @ w, y)),
    "solution negated": (normal, s.equals(w, -((X.T @ X).inv @ X.T @ y))),
}


@pytest.mark.parametrize(("left", "right"), TRUE_AT_EVERY_SIZE)
def test_identities_are_shown_at_every_size(left, right):
    assert derive(left, (right, "why")).verdict.startswith("✓ Checked by sympy for all")


@pytest.mark.parametrize(("left", "right"), FALSE.values(), ids=FALSE)
def test_false_steps_are_rejected_with_the_difference(left, right):
    with pytest.raises(FalseStep, match=r"Step 2 \(why\) is false.*differ by") as caught:
        derive(left, (left, "same"), (right, "why"))
    slip = s.refute(left, right, "a slip")
    assert slip.verdict == f"✗ Refuted by sympy: {caught.value.witness}."
    assert "differ by" in slip.verdict and 'class="derivation refuted"' in slip._repr_html_()


@pytest.mark.parametrize(
    "build",
    [lambda: X.T @ w, lambda: w + y, lambda: X.inv, lambda: X * w, lambda: derive(w, (w.T, "no"))],
)
def test_shape_mismatches_are_rejected(build):
    with pytest.raises(ShapeError, match=r"[nd] × [d1]"):
        build()


def test_undecided_is_never_a_pass():
    # False only beyond 1000, where no trial looks: spot checks would all agree.
    with pytest.raises(Undecided, match="could not be decided"):
        derive(s.maximum(a, 1000), (1000, "for small a"))
    with pytest.raises(Undecided):
        s.refute(s.maximum(a, 1000), 1000, "not found")
    with pytest.raises(FalseStep, match="nothing to refute"):
        s.refute(a + a, 2 * a, "true")


def test_the_verdict_says_only_what_was_shown():
    by_entries = derive(s.squared_norm(X @ w - y) + y.T @ y, (RSS + s.total(y[i] ** 2), "entries"))
    assert by_entries.verdict == "✓ Checked by sympy symbolically, at n = 3, d = 2."
    assert "for all n and d, wherever the inverse exists" in derive(P @ P, (P, "")).verdict
    assert "no denominator is 0" in derive((a**2 - 1) / (a - 1), (a + 1, "")).verdict
    assert derive(s.sqrt(h**2), (h, "")).givens == ("h > 0",)


def test_matrix_givens_are_used_and_listed():
    chain = rotated, (Q @ (L + lam * eye).inv @ Q.T, "rotate")
    assert r"Q^{\top} Q = I" in derive(*chain, given=orthogonal).givens


def test_scalar_givens_are_used_and_listed():
    assert derive(s.sign(a), (1, ""), given=[s.less(0, a)]).givens == ("0 < a",)


@pytest.mark.parametrize("row", FALSE_UNDER_GIVENS.values(), ids=FALSE_UNDER_GIVENS)
def test_a_step_must_hold_wherever_the_givens_do(row):
    first, second, *facts = row
    with pytest.raises(FalseStep):
        derive(first, (second, "wrong"), given=facts)


def test_inequalities():
    assert r"\ge" in derive(RSS + s.squared_norm(w), (s.at_least(RSS), "a square")).lines[1][0]
    assert derive(abs(a), (s.at_least(a), "")).verdict.startswith("✓")
    for first, second in FALSE_INEQUALITIES.values():
        with pytest.raises(FalseStep):
            derive(first, (second, "wrong"))


def test_statements_may_only_be_rearranged_reversibly():
    assert derive(stable, (s.less(0, a, 2 / h), "")).verdict.startswith("✓")
    assert derive(normal, (s.equals(w, (X.T @ X).inv @ X.T @ y), "")).verdict.startswith("✓")
    for before, after in NOT_EQUIVALENT.values():
        with pytest.raises(FalseStep, match="one statement holds and the other does not"):
            derive(before, (after, "wrong"))


def test_what_is_typeset_is_what_was_written_in_that_order():
    step = y.T @ y - 2 * w.T @ X.T @ y + w.T @ X.T @ X @ w
    assert step.latex == r"y^{\top} y - 2 w^{\top} X^{\top} y + w^{\top} X^{\top} X w"
    html = derive(RSS, (step, "<b>expand</b>"))._repr_html_()
    assert 'class="derivation"' in html and escape(step.latex) in html
    assert "&lt;b&gt;expand" in html and r"RSS = \lVert y - X w \rVert^{2}" in html


def test_a_sum_does_not_swallow_the_factor_after_it():
    assert (s.total(y[i]) * a).latex == r"\left(\sum_{i=1}^{n} y_{i}\right) a"
    assert (s.ln(h) ** 2).latex == r"(\ln h)^{2}"


def test_ambiguous_formulas_are_refused():
    with pytest.raises(ValueError, match="two different formulas"):
        s.named("J", a) + s.named("J", b)
    with pytest.raises(ValueError, match="single entries"):
        s.gradient(s.total(w[j] ** 2, j, d), w)


def grow(parts):
    pairs = st.tuples(parts, parts)
    return st.one_of(
        pairs.map(lambda p: p[0] + p[1]),
        pairs.map(lambda p: p[0] - p[1]),
        pairs.map(lambda p: p[0] * p[1]),
        parts.map(lambda p: -p),
        parts.map(lambda p: p**2),
    )


@given(st.recursive(st.sampled_from([a, b, s.number(2), s.number(-3)]), grow, max_leaves=8))
def test_reading_the_latex_back_gives_the_checked_value(formula):
    text = formula.latex.replace(r"\cdot", "*").replace("{", "(").replace("}", ")")
    rules = (*standard_transformations, implicit_multiplication, convert_xor)
    read = parse_expr(text, {"a": a.value, "b": b.value}, rules)
    assert sp.expand(read - formula.value) == 0
