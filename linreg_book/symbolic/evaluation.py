"""Evaluate a formula as it was written, entry by entry, with none of sympy's algebra."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from math import prod
from operator import add, matmul
from typing import Any

import numpy as np

from . import arithmetic
from .arithmetic import (
    ONE,
    PI,
    ZERO,
    Dual,
    Undefined,
    as_integer,
    power,
    reciprocal,
    sign,
    value_and_derivative,
)
from .errors import Undecided
from .formula import Formula
from .statement import Statement

ALLOWED_SIGNS = {"=": {0}, "<": {-1}, r"\le": {-1, 0}}  # of left minus right, for each relation


class Point:
    """A number for each scalar symbol, and an array of numbers for each matrix symbol."""

    def __init__(self, values: dict[Any, Any], depth: int = 0) -> None:
        self.values = values
        self.depth = depth  # how many derivatives are being taken
        self._cache: dict[Formula, Any] = {}

    def with_values(self, changes: dict[Any, Any]) -> Point:
        """Return a copy of the point with some values replaced."""
        return Point(self.values | changes, self.depth)

    def of(self, formula: Formula) -> Any:
        """Evaluate the formula here. Raise `Undefined` if any part of it is undefined."""
        if formula not in self._cache:
            self._cache[formula] = self._evaluate(formula)
        return self._cache[formula]

    def differences(self, left: Formula, right: Formula) -> list[Any]:
        """Return left minus right, entry by entry."""
        pairs = zip(entries(self.of(left)), entries(self.of(right)), strict=True)
        return [_difference(left_entry, right_entry) for left_entry, right_entry in pairs]

    def differences_in(self, statement: Statement) -> list[Any]:
        """Return the differences between each side of the statement and the next."""
        differences = []
        for left, right in statement.pairs:
            differences += self.differences(left, right)
        return differences

    def holds(self, statement: Statement) -> bool:
        allowed = ALLOWED_SIGNS[statement.relation]
        return all(
            arithmetic.sign_of(difference) in allowed
            for difference in self.differences_in(statement)
        )

    def shape(self, matrix: Any) -> tuple[int, ...]:
        sizes = [Formula(size, "") for size in matrix.shape]
        shape = tuple(as_integer(self.of(size)) for size in sizes)
        if min(shape) < 1:
            raise Undefined
        return shape

    def _evaluate(self, formula: Formula) -> Any:
        value = formula.value
        match formula.kind:
            case "Symbol" | "MatrixSymbol":
                return self.values[value]
            case "Number":
                return Fraction(str(value))
            case "Identity":
                return identity(self.shape(value)[0])
            case "ZeroMatrix":
                return np.full(self.shape(value), ZERO)
            case "Total":
                return sum(self._terms(*formula.parts), start=ZERO)
            case "Product":
                return prod(self._terms(*formula.parts), start=ONE)
            case "Derivative" | "Gradient":
                return self._first_derivatives(*formula.parts)
            case "Hessian":
                return self._second_derivatives(*formula.parts)
        if formula.kind not in OPERATIONS:
            raise Undecided("it holds an operation that the checker does not have.")
        operands = [self.of(part) for part in formula.parts]
        return OPERATIONS[formula.kind](*operands)

    def _terms(self, term: Formula, index: Formula, upto: Formula) -> list[Any]:
        """Evaluate the term at each index from 1 to `upto`."""
        count = as_integer(self.of(upto))
        return [self.with_values({index.value: Fraction(k)}).of(term) for k in range(1, count + 1)]

    def _first_derivatives(self, f: Formula, variable: Formula) -> Any:
        return self._jacobian(lambda point: point.of(f), variable.value)

    def _second_derivatives(self, f: Formula, variable: Formula) -> Any:
        return self._jacobian(lambda point: point._first_derivatives(f, variable), variable.value)

    def _jacobian(self, f: Callable[[Point], Any], symbol: Any) -> Any:
        """Differentiate f with dual numbers, giving a row for each entry of the symbol."""
        value = self.values[symbol]
        depth = self.depth + 1
        rows = []
        for position, entry in enumerate(entries(value)):
            seeded = entries(value)
            seeded[position] = Dual(depth, entry, ONE)
            dual_point = Point(self.values | {symbol: shaped_like(value, seeded)}, depth)
            results = [value_and_derivative(result, depth) for result in entries(f(dual_point))]
            rows.append([derivative for _, derivative in results])
        if is_array(value):
            return np.array(rows, dtype=object)
        return rows[0][0]


def is_array(value: Any) -> bool:
    return isinstance(value, np.ndarray)


def entries(value: Any) -> list[Any]:
    return list(value.flat) if is_array(value) else [value]


def shaped_like(value: Any, numbers: list[Any]) -> Any:
    if is_array(value):
        return np.array(numbers, dtype=object).reshape(value.shape)
    return numbers[0]


def identity(size: int) -> Any:
    return np.eye(size, dtype=object) * ONE


def inverse(matrix: Any) -> Any:
    size = len(matrix)
    rows = np.hstack([matrix, identity(size)]).tolist()
    rank = len(arithmetic.eliminate(rows, size))
    if rank < size:
        raise Undefined
    return np.array(rows, dtype=object)[:, size:]


def _difference(left: Any, right: Any) -> Any:
    if left is right:  # Interval arithmetic would not give exactly 0 here.
        return ZERO
    return left - right


def _times(left: Any, right: Any) -> Any:
    if is_array(right):  # The array goes first, so that numpy multiplies each entry.
        return right * left
    return left * right


def _entry(vector: Any, index: Any) -> Any:
    row = as_integer(index)
    if not 1 <= row <= len(vector):
        raise Undefined
    return vector[row - 1, 0]


OPERATIONS: dict[str, Callable[..., Any]] = {
    "Pi": lambda: PI,
    "Named": lambda x: x,
    "Group": lambda x: x,
    "Add": lambda *terms: reduce(add, terms),
    "Subtract": lambda a, b: a - b,
    "Negate": lambda x: -x,
    "Mul": lambda *factors: reduce(_times, factors),
    "Divide": lambda a, b: a * reciprocal(b),
    "Pow": power,
    "Root": lambda x: power(x, ONE / 2),
    "log": arithmetic.ln,
    "exp": arithmetic.exp,
    "sign": sign,
    "Abs": lambda x: x * sign(x),
    "Max": lambda a, b: a if sign(a - b) > 0 else b,
    "Entry": _entry,
    "Matmul": matmul,
    "Dot": lambda row, column: (row @ column)[0, 0],
    "SquaredNorm": lambda v: sum(x * x for x in v.flat),
    "Transpose": lambda x: x.T if is_array(x) else x,
    "Inverse": inverse,
    "Trace": lambda x: sum(x.diagonal()),
}
