"""An expression that keeps both its sympy value and the form in which it was written."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from math import isfinite
from typing import Any, TypeAlias

import sympy as sp


class ShapeError(ValueError):
    """Raised when the shapes of two formulas do not fit an operation.

    Examples
    --------
    >>> from linreg_book import symbolic as sym
    >>> try:
    ...     sym.vector("w", sym.d) + sym.vector("y", sym.n)
    ... except sym.ShapeError as error:
    ...     print(error)
    Cannot add or subtract w (d × 1) and y (n × 1): shapes differ.
    """


class Precedence(IntEnum):
    """Operator precedence, which decides where the LaTeX needs brackets."""

    SUM = 1
    NEGATIVE = 2
    PRODUCT = 3
    POWER = 4
    ATOM = 5


class Abs(sp.Abs):
    """|x|, left unevaluated while x holds matrices, on which sympy's simplification fails."""

    @classmethod
    def eval(cls, x: Any) -> Any:
        return None if x.has(sp.Trace) else sp.Abs(x)


@dataclass(frozen=True, eq=False)
class Formula:
    r"""A sympy value, together with the LaTeX in which it was written.

    Make symbols with `scalar`, `vector` and `matrix`, and combine them with ``+ - * / ** @``,
    ``.T``, ``.inv`` and ``abs``. Those operations fill in the fields that are not listed here.

    Parameters
    ----------
    value : sympy expression
        What the formula means.
    latex : str
        How the formula is shown.

    Examples
    --------
    >>> from linreg_book import symbolic as sym
    >>> X = sym.matrix("X", sym.n, sym.d)
    >>> print((X.T @ X).inv.latex)
    (X^{\top} X)^{-1}
    """

    value: Any
    latex: str
    precedence: Precedence = Precedence.ATOM
    definitions: tuple[tuple[str, str], ...] = ()  # the abbreviations used, and what they stand for
    trailing: bool = False  # whether it ends in an operator, such as Σ, whose scope is still open
    operation: str = ""  # the outermost operation as written, which sympy may have simplified away
    operands: tuple[Formula, ...] = field(default=(), repr=False)

    @cached_property
    def kind(self) -> str:
        """The operation, or for a bare sympy value the name of its class."""
        if self.operation:
            return self.operation
        if self.value.is_Number:
            return "Number"
        return type(self.value).__name__

    @cached_property
    def parts(self) -> tuple[Formula, ...]:
        """The operands, as written."""
        if self.operation or self.kind in ("MatrixSymbol", "Identity", "ZeroMatrix"):
            return self.operands
        return tuple(Formula(part, "") for part in self.value.args)

    @property
    def shape(self) -> tuple[Any, ...]:
        """Rows and columns; empty for a number. A 1 × 1 product counts as a number."""
        return self.value.shape if isinstance(self.value, sp.MatrixExpr) else ()

    def __add__(self, other: Operand) -> Formula:
        return _add(self, "+", as_formula(other))

    def __radd__(self, other: Operand) -> Formula:
        return as_formula(other) + self

    def __sub__(self, other: Operand) -> Formula:
        return _add(self, "-", as_formula(other))

    def __rsub__(self, other: Operand) -> Formula:
        return as_formula(other) - self

    def __neg__(self) -> Formula:
        latex = "-" + self.within(Precedence.PRODUCT)
        return from_parts(
            "Negate", -self.value, latex, Precedence.NEGATIVE, self, trailing=self.trailing
        )

    def __mul__(self, other: Operand) -> Formula:
        other = as_formula(other)
        if self.shape and other.shape:
            raise ShapeError(f"Use @, not *, to multiply {self.described} by {other.described}.")
        return _juxtaposed("Mul", self.value * other.value, self, other)

    def __rmul__(self, other: Operand) -> Formula:
        return as_formula(other) * self

    def __matmul__(self, other: Formula) -> Formula:
        are_matrices = self.shape and other.shape
        if not (are_matrices and self.shape[1] == other.shape[0]):
            raise ShapeError(
                f"Cannot multiply {self.described} by {other.described}: the first needs as "
                "many columns as the second has rows. Check the order and the transposes."
            )
        value = sp.MatMul(self.value, other.value)
        if value.shape == (1, 1):
            return _juxtaposed("Dot", sp.Trace(value), self, other)
        return _juxtaposed("Matmul", value, self, other)

    def __truediv__(self, other: Operand) -> Formula:
        other = as_scalar(other, "divide by")
        latex = rf"\frac{{{self.latex}}}{{{other.latex}}}"
        return from_parts(
            "Divide", self.value * other.value**-1, latex, Precedence.POWER, self, other
        )

    def __rtruediv__(self, other: Operand) -> Formula:
        return as_formula(other) / self

    def __pow__(self, other: Operand) -> Formula:
        base = as_scalar(self, "take a power of")
        exponent = as_scalar(other, "raise to")
        value = to_the_power(base.value, exponent.value)
        return from_parts(
            "Pow", value, base.with_superscript(exponent.latex), Precedence.POWER, base, exponent
        )

    def __rpow__(self, other: Operand) -> Formula:
        return as_formula(other) ** self

    def __abs__(self) -> Formula:
        value = Abs(as_scalar(self, "take the absolute value of").value)
        return from_parts("Abs", value, rf"\left|{self.latex}\right|", Precedence.ATOM, self)

    def __getitem__(self, index: Operand) -> Formula:
        """One entry of a vector, counted from 1."""
        if not (isinstance(self.value, sp.MatrixSymbol) and self.shape[1] == 1):
            raise ShapeError(f"Only a plain vector has entries, not {self.described}.")
        index = as_scalar(index, "pick an entry with")
        value = sp.Function(self.value.name, real=True)(index.value)
        base = self.within(Precedence.ATOM)
        if self.precedence == Precedence.ATOM and "_" in base:  # LaTeX refuses x_1_j.
            base = f"{{{base}}}"
        return from_parts("Entry", value, f"{base}_{{{index.latex}}}", Precedence.ATOM, self, index)

    @property
    def T(self) -> Formula:
        """The transpose. A number is its own."""
        value = sp.Transpose(self.value) if self.shape else self.value
        return from_parts(
            "Transpose", value, self.with_superscript(r"\top"), Precedence.POWER, self
        )

    @property
    def inv(self) -> Formula:
        """The inverse of a square matrix."""
        if not self.shape or self.shape[0] != self.shape[1]:
            raise ShapeError(f"Only a square matrix has an inverse, not {self.described}.")
        return from_parts(
            "Inverse", sp.Inverse(self.value), self.with_superscript("-1"), Precedence.POWER, self
        )

    @property
    def plain(self) -> str:
        """The formula as it was written, for an error message."""
        return self.latex.replace(r"^{\top}", "ᵀ").replace(r"\left", "").replace(r"\right", "")

    @property
    def described(self) -> str:
        """The formula and its shape, for an error message."""
        shape = " × ".join(map(str, self.shape)) or "a number"
        return f"{self.plain} ({shape})"

    def within(self, precedence: Precedence) -> str:
        """Return the LaTeX, in brackets if its precedence is lower than this one."""
        return self.latex if self.precedence >= precedence else bracketed(self.latex)

    def with_superscript(self, superscript: str) -> str:
        base = self.within(Precedence.ATOM)
        if self.precedence == Precedence.ATOM and "^" in base:  # LaTeX refuses x^*^2.
            base = f"{{{base}}}"
        return f"{base}^{{{superscript}}}"

    def _repr_latex_(self) -> str:
        return f"${self.latex}$"


Operand: TypeAlias = Formula | int | float


def as_formula(operand: Operand) -> Formula:
    """Convert a Python number to a formula. A decimal is read exactly, so 0.1 is 1/10."""
    if isinstance(operand, Formula):
        return operand
    is_number = isinstance(operand, int | float) and not isinstance(operand, bool)
    if not is_number:
        raise ValueError(f"{operand!r} is not a formula. Build one from scalar, vector or matrix.")
    if isinstance(operand, float) and not isfinite(operand):
        raise ValueError(f"A formula cannot hold {operand}. Use a finite number.")
    latex, _, exponent = str(operand).partition("e")
    precedence = Precedence.NEGATIVE if latex.startswith("-") else Precedence.ATOM
    if exponent:  # Otherwise 1e-05 would be typeset as e minus 5.
        latex = rf"{latex} \cdot 10^{{{int(exponent)}}}"
        precedence = min(precedence, Precedence.PRODUCT)
    return Formula(sp.Rational(str(operand)), latex, precedence)


def as_scalar(operand: Operand, action: str) -> Formula:
    """Convert to a formula, and raise `ShapeError` if it is a vector or matrix."""
    formula = as_formula(operand)
    if formula.shape:
        raise ShapeError(f"Cannot {action} {formula.described}: that needs a number.")
    return formula


def from_parts(
    operation: str,
    value: Any,
    latex: str,
    precedence: Precedence,
    *parts: Formula,
    trailing: bool = False,
) -> Formula:
    """Build a formula from its operands, inheriting their abbreviations."""
    return Formula(value, latex, precedence, definitions_in(*parts), trailing, operation, parts)


def to_the_power(base: Any, exponent: Any) -> Any:
    """Build a power. A root of matrices is not evaluated, as √x² would bypass `Abs` above."""
    is_root_of_matrices = not exponent.is_integer and base.has(sp.Trace)
    return sp.Pow(base, exponent, evaluate=not is_root_of_matrices)


def definitions_in(*parts: Formula) -> tuple[tuple[str, str], ...]:
    merged: dict[str, str] = {}
    for part in parts:
        for name, meaning in part.definitions:
            first_meaning = merged.setdefault(name, meaning)
            if first_meaning != meaning:
                raise ValueError(f"The name {name} stands for two different formulas. Rename one.")
    return tuple(merged.items())


def require_same_shape(left: Formula, right: Formula, action: str) -> None:
    if left.shape != right.shape:
        raise ShapeError(f"Cannot {action} {left.described} and {right.described}: shapes differ.")


def bracketed(latex: str) -> str:
    tall = any(command in latex for command in (r"\frac", r"\sum", r"\prod", r"\left"))
    return rf"\left({latex}\right)" if tall else f"({latex})"


def _add(left: Formula, sign: str, right: Formula) -> Formula:
    require_same_shape(left, right, "add or subtract")
    term = right.value if sign == "+" else -right.value
    value = sp.MatAdd(left.value, term) if left.shape else left.value + term
    latex = f"{left.latex} {sign} {right.within(Precedence.PRODUCT)}"
    operation = "Add" if sign == "+" else "Subtract"
    return from_parts(operation, value, latex, Precedence.SUM, left, right)


def _juxtaposed(operation: str, value: Any, left: Formula, right: Formula) -> Formula:
    first = bracketed(left.latex) if left.trailing else left.within(Precedence.NEGATIVE)
    second = right.within(Precedence.PRODUCT)
    # Without a dot, 2 times 3 would read as 23, and 2 times ½ as two and a half.
    before_digit = second[0].isdigit()
    if before_digit or _reads_as_mixed_number(first, second):
        latex = rf"{first} \cdot {second}"
    else:
        latex = f"{first} {second}"
    precedence = (
        Precedence.NEGATIVE if left.precedence == Precedence.NEGATIVE else Precedence.PRODUCT
    )
    return from_parts(operation, value, latex, precedence, left, right, trailing=right.trailing)


def _reads_as_mixed_number(first: str, second: str) -> bool:
    return first[-1].isdigit() and second.startswith(r"\frac")
