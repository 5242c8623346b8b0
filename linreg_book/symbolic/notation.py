"""The book's mathematical vocabulary: symbols, sums, norms and derivatives."""

from dataclasses import replace
from typing import Any

import sympy as sp

from .calculus import gradient_vector, hessian_matrix, scalar_derivative
from .formula import (
    Formula,
    Operand,
    Precedence,
    ShapeError,
    as_formula,
    as_scalar,
    bracketed,
    definitions_in,
    from_parts,
    to_the_power,
)
from .names import precedence_of


def scalar(latex: str, *, positive: bool = False) -> Formula:
    r"""Make a symbol for a real number.

    Parameters
    ----------
    latex : str
        The name, in LaTeX.
    positive : bool, default False
        Assume that the number is above 0. A derivation lists this among its givens.

    Examples
    --------
    >>> print((2 * scalar(r"\lambda", positive=True)).latex)
    2 \lambda
    """
    # To sympy, positive=False would say that it is at most 0. None leaves the sign open.
    symbol = sp.Symbol(latex, real=True, positive=positive or None)
    return Formula(symbol, latex, precedence_of(latex))


def count(name: str) -> Formula:
    """Make a symbol for a positive whole number, such as a size or an index.

    Parameters
    ----------
    name : str
        The letter.

    Examples
    --------
    >>> matrix("X", n, count("p")).shape
    (n, p)
    """
    return Formula(sp.Symbol(name, integer=True, positive=True), name)


n = count("n")  # rows
d = count("d")  # features
i = count("i")  # an index over the rows
j = count("j")  # an index over the features
pi = Formula(sp.pi, r"\pi")


def number(value: int | float) -> Formula:
    r"""Make a constant, so that arithmetic on it is typeset and not done by Python.

    Parameters
    ----------
    value : int or float
        A finite number. A decimal is read exactly, so 0.1 is 1/10.

    Examples
    --------
    >>> print((number(1) / 2).latex)
    \frac{1}{2}
    """
    return as_formula(value)


def matrix(latex: str, rows: Operand, columns: Operand) -> Formula:
    """Make a symbol for a real matrix.

    Parameters
    ----------
    latex : str
        The name, in LaTeX.
    rows, columns : Formula or int
        The shape, such as ``n`` and ``d``.

    Examples
    --------
    >>> matrix("X", n, d).T.shape
    (d, n)
    """
    value = sp.MatrixSymbol(latex, as_formula(rows).value, as_formula(columns).value)
    return Formula(value, latex, precedence_of(latex))


def vector(latex: str, length: Operand) -> Formula:
    """Make a symbol for a column vector, whose entries are counted from 1.

    Parameters
    ----------
    latex : str
        The name, in LaTeX.
    length : Formula or int
        The number of entries.

    Examples
    --------
    >>> print(vector("y", n)[i].latex)
    y_{i}
    """
    return matrix(latex, length, 1)


def example(values: Formula, index: Formula = i) -> Formula:
    """Take one entry of a vector, and write it as machine-learning courses write an example.

    Parameters
    ----------
    values : Formula
        A plain vector.
    index : Formula, default i
        Which entry to take.

    Examples
    --------
    >>> print(example(vector("x", n)).latex)
    x^{(i)}
    """
    return replace(values[index], latex=values.with_superscript(f"({index.latex})"))


def identity(size: Operand) -> Formula:
    """Make the identity matrix I.

    Parameters
    ----------
    size : Formula or int
        The number of rows and of columns.

    Examples
    --------
    >>> identity(d).shape
    (d, d)
    """
    return Formula(sp.Identity(as_formula(size).value), "I")


def zero(rows: Operand, columns: Operand = 1) -> Formula:
    """Make a vector or matrix of zeros.

    Parameters
    ----------
    rows, columns : Formula or int
        The shape. There is one column by default.

    Examples
    --------
    >>> zero(d).shape
    (d, 1)
    """
    return Formula(sp.ZeroMatrix(as_formula(rows).value, as_formula(columns).value), "0")


def named(latex: str, meaning: Formula) -> Formula:
    r"""Abbreviate a formula. A derivation shows the name, and lists its definition.

    Parameters
    ----------
    latex : str
        The name, in LaTeX.
    meaning : Formula
        What the name stands for. The checker uses this.

    Examples
    --------
    >>> rss = named("RSS", squared_norm(vector("r", n)))
    >>> print((rss / n).latex)
    \frac{RSS}{n}
    """
    definition = Formula(None, latex, definitions=((latex, meaning.latex),))
    name = from_parts("Named", meaning.value, latex, precedence_of(latex), meaning)
    return replace(name, definitions=definitions_in(definition, meaning))


def group(formula: Formula) -> Formula:
    """Add brackets that help the reader, without changing the meaning.

    Parameters
    ----------
    formula : Formula
        The formula to put in brackets.

    Examples
    --------
    >>> x = scalar("x")
    >>> print((group(x + 1) + 2).latex)
    (x + 1) + 2
    """
    return from_parts("Group", formula.value, bracketed(formula.latex), Precedence.ATOM, formula)


def total(term: Operand, index: Formula = i, upto: Operand = n) -> Formula:
    r"""Make a sum Σ over an index.

    Parameters
    ----------
    term : Formula or number
        The scalar to sum.
    index : Formula, default i
        The index, which runs from 1.
    upto : Formula or int, default n
        The last value of the index.

    Examples
    --------
    >>> print(total(vector("y", n)[i]).latex)
    \sum_{i=1}^{n} y_{i}
    """
    term = as_scalar(term, "sum")
    upto = _limit(index, upto)
    value = sp.Sum(term.value, (index.value, 1, upto.value))
    operator = rf"\sum_{{{index.latex}=1}}^{{{upto.latex}}}"
    return _prefixed("Total", value, operator, term, index, upto, precedence=Precedence.PRODUCT)


def product(factor: Formula, index: Formula = i, upto: Operand = n) -> Formula:
    r"""Make a product Π over an index, such as a likelihood.

    Parameters
    ----------
    factor : Formula
        The scalar to multiply, which must be known to be positive.
    index : Formula, default i
        The index, which runs from 1.
    upto : Formula or int, default n
        The last value of the index.

    Examples
    --------
    >>> print(product(exp(vector("y", n)[i])).latex)
    \prod_{i=1}^{n} \exp(y_{i})
    """
    factor = as_scalar(factor, "multiply up")
    upto = _limit(index, upto)
    if not factor.value.is_positive:
        raise ValueError(f"{factor.latex} may not be positive. Declare scales with positive=True.")
    logarithm = sp.expand_log(sp.log(factor.value))  # The prover handles only sums.
    value = sp.exp(sp.Sum(logarithm, (index.value, 1, upto.value)))
    operator = rf"\prod_{{{index.latex}=1}}^{{{upto.latex}}}"
    return _prefixed("Product", value, operator, factor, index, upto, precedence=Precedence.PRODUCT)


def squared_norm(v: Formula) -> Formula:
    r"""Make the squared Euclidean norm ‖v‖², which is vᵀv.

    Parameters
    ----------
    v : Formula
        A column vector.

    Examples
    --------
    >>> print(squared_norm(vector("w", d)).latex)
    \lVert w \rVert^{2}
    """
    if v.shape[1:] != (1,):
        raise ShapeError(f"Only a column vector has a squared norm, not {v.described}.")
    return from_parts(
        "SquaredNorm", (v.T @ v).value, rf"\lVert {v.latex} \rVert^{{2}}", Precedence.POWER, v
    )


def trace(A: Formula) -> Formula:
    r"""Make the trace tr A, the sum of the diagonal entries.

    Parameters
    ----------
    A : Formula
        A square matrix.

    Examples
    --------
    >>> print(trace(matrix("H", d, d)).latex)
    \operatorname{tr}(H)
    """
    if not A.shape or A.shape[0] != A.shape[1]:
        raise ShapeError(f"Only a square matrix has a trace, not {A.described}.")
    latex = r"\operatorname{tr}" + bracketed(A.latex)
    return from_parts("Trace", sp.Trace(A.value), latex, Precedence.POWER, A)


def derivative(f: Formula, x: Formula) -> Formula:
    """Make the partial derivative ∂f/∂x.

    Parameters
    ----------
    f : Formula
        A scalar.
    x : Formula
        A symbol made by `scalar`. Every other symbol is held fixed.

    Examples
    --------
    >>> x = scalar("x")
    >>> derivative(x**3, x).value
    3*x**2
    """
    if not isinstance(x.value, sp.Symbol):
        raise ValueError(f"Cannot differentiate by {x.described}. Use a scalar, or gradient().")
    value = scalar_derivative(as_scalar(f, "differentiate").value, x.value)
    if f.precedence == Precedence.ATOM and r"\left" not in f.latex:
        latex = rf"\frac{{\partial {f.latex}}}{{\partial {x.latex}}}"
        return from_parts("Derivative", value, latex, Precedence.POWER, f, x)
    return _prefixed("Derivative", value, rf"\frac{{\partial}}{{\partial {x.latex}}}", f, x)


def gradient(f: Formula, w: Formula) -> Formula:
    """Make the gradient ∇f, the column of partial derivatives with respect to w.

    Parameters
    ----------
    f : Formula
        A scalar, written with w as a whole and not with its entries.
    w : Formula
        A symbol made by `vector`.

    Examples
    --------
    >>> w = vector("w", d)
    >>> gradient(w.T @ w, w).shape
    (d, 1)
    """
    value = gradient_vector(as_scalar(f, "take the gradient of").value, _variable(w, f))
    return _prefixed("Gradient", value, r"\nabla", f, w)


def hessian(f: Formula, w: Formula) -> Formula:
    """Make the Hessian ∇²f, the matrix of second derivatives with respect to w.

    Parameters
    ----------
    f : Formula
        A scalar, written with w as a whole and not with its entries.
    w : Formula
        A symbol made by `vector`.

    Examples
    --------
    >>> w = vector("w", d)
    >>> hessian(w.T @ w, w).shape
    (d, d)
    """
    value = hessian_matrix(as_scalar(f, "take the Hessian of").value, _variable(w, f))
    return _prefixed("Hessian", value, r"\nabla^{2}", f, w)


def ln(x: Operand) -> Formula:
    r"""Make the natural logarithm.

    Parameters
    ----------
    x : Formula or number
        A scalar.

    Examples
    --------
    >>> print(ln(scalar("x")).latex)
    \ln x
    """
    x = as_scalar(x, "take the logarithm of")
    return _prefixed("log", sp.log(x.value), r"\ln", x)


def exp(x: Operand) -> Formula:
    r"""Make the exponential function.

    Parameters
    ----------
    x : Formula or number
        A scalar.

    Examples
    --------
    >>> print(exp(scalar("x")).latex)
    \exp(x)
    """
    return _function_call(sp.exp, r"\exp", x)


def sign(x: Operand) -> Formula:
    r"""Make the sign function, which is −1, 0 or 1.

    Parameters
    ----------
    x : Formula or number
        A scalar.

    Examples
    --------
    >>> print(sign(scalar("x")).latex)
    \operatorname{sign}(x)
    """
    return _function_call(sp.sign, r"\operatorname{sign}", x)


def maximum(a: Operand, b: Operand) -> Formula:
    r"""Make the larger of two scalars.

    Parameters
    ----------
    a, b : Formula or number
        The scalars to compare.

    Examples
    --------
    >>> print(maximum(scalar("x"), 0).latex)
    \max(x,\ 0)
    """
    return _function_call(sp.Max, r"\max", a, b)


def sqrt(x: Operand) -> Formula:
    r"""Make the non-negative square root.

    Parameters
    ----------
    x : Formula or number
        A scalar.

    Examples
    --------
    >>> print(sqrt(scalar("x")).latex)
    \sqrt{x}
    """
    x = as_scalar(x, "take the square root of")
    return from_parts(
        "Root", to_the_power(x.value, sp.S.Half), rf"\sqrt{{{x.latex}}}", Precedence.POWER, x
    )


def _prefixed(
    operation: str,
    value: Any,
    operator: str,
    f: Formula,
    *others: Formula,
    precedence: Precedence = Precedence.POWER,
) -> Formula:
    is_sum = f.latex.startswith(r"\sum") and f.trailing
    if is_sum:  # A sum needs no brackets after an operator.
        precedence = Precedence.PRODUCT
    latex = f"{operator} {f.within(precedence)}"
    return from_parts(operation, value, latex, Precedence.PRODUCT, f, *others, trailing=True)


def _function_call(function: Any, name: str, *operands: Operand) -> Formula:
    parts = [as_scalar(operand, f"apply {name} to") for operand in operands]
    latex = name + bracketed(r",\ ".join(part.latex for part in parts))
    if any(part.value.is_real is False or part.value is sp.nan for part in parts):
        raise ValueError(f"{latex} has no real value. Look for a division by 0, or a bad root.")
    value = function(*(part.value for part in parts))
    return from_parts(function.__name__, value, latex, Precedence.POWER, *parts)


def _limit(index: Formula, upto: Operand) -> Formula:
    upto = as_scalar(upto, "count up to")
    reserved = (n.value, d.value, *upto.value.free_symbols)
    if index.kind != "Symbol" or index.value in reserved:
        raise ValueError(f"{index.latex} cannot run from 1 to {upto.latex}. Use another index.")
    return upto


def _variable(w: Formula, f: Formula) -> Any:
    if not (isinstance(w.value, sp.MatrixSymbol) and w.shape[1] == 1):
        raise ShapeError(f"A gradient is taken by a plain vector, not by {w.described}.")
    if f.value.has(sp.Function(w.value.name, real=True)):  # sympy would treat entries as constants.
        raise ValueError(f"{f.latex} uses single entries of {w.latex}. Write it with matrices.")
    return w.value
