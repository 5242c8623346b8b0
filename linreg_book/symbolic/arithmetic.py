"""Arithmetic with no rounding error: exact fractions, intervals, and dual numbers of either."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from math import isqrt
from typing import Any

from mpmath.ctx_iv import MPIntervalContext

INTERVALS = MPIntervalContext()
INTERVALS.dps = 80
ZERO = Fraction(0)
ONE = Fraction(1)
LARGEST_EXPONENT = 2000  # Without a limit, a tower of powers would never finish.
LARGEST_EXACT_POWER = 64  # Higher powers use intervals, since exact ones grow too long.


class Undefined(ArithmeticError):
    """The formula is undefined at this point, or its interval is too wide to continue."""


class Inexact:
    """The base of `Bounds` and `Dual`, which derives their other operators from + and ×."""

    def __add__(self, other: Any) -> Any:
        return _plus(self, other)

    def __mul__(self, other: Any) -> Any:
        return _times(self, other)

    def __neg__(self) -> Any:
        return self * -ONE

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    __radd__ = __add__
    __rmul__ = __mul__


@dataclass(eq=False)
class Bounds(Inexact):
    """An interval that is guaranteed to contain the true value."""

    interval: Any


@dataclass(eq=False)
class Dual(Inexact):
    """A dual number, value + derivative·ε with ε² = 0, for forward-mode differentiation.

    Each nested derivative has its own ε, numbered by `depth`.
    """

    depth: int
    value: Any
    derivative: Any


PI = Bounds(+INTERVALS.pi)


def value_and_derivative(x: Any, depth: int) -> tuple[Any, Any]:
    """Split x into its value and its coefficient of the ε at this depth."""
    if isinstance(x, Dual) and x.depth == depth:
        return x.value, x.derivative
    return x, ZERO


def interval(x: Any) -> Any:
    if isinstance(x, Bounds):
        return x.interval
    return INTERVALS.mpf(x.numerator) / x.denominator


def sign_of(x: Any) -> int:
    """Return −1, 0 or 1. Raise `Undefined` for an interval that contains 0."""
    if isinstance(x, Dual):
        return sign_of(x.value)
    if isinstance(x, Bounds):
        if 0 in x.interval:
            raise Undefined
        return 1 if x.interval > 0 else -1
    if x == 0:
        return 0
    return 1 if x > 0 else -1


def sign(x: Any) -> Fraction:
    """Return the sign, refusing to differentiate it at 0. This also covers |x| and max."""
    if isinstance(x, Dual) and sign_of(x) == 0:
        raise Undefined
    return Fraction(sign_of(x))


def as_integer(x: Any) -> int:
    if isinstance(x, Inexact) or x.denominator != 1:
        raise Undefined
    return int(x)


def reciprocal(x: Any) -> Any:
    if sign_of(x) == 0:
        raise Undefined
    if isinstance(x, Dual):
        value = reciprocal(x.value)
        return Dual(x.depth, value, -x.derivative * value * value)
    if isinstance(x, Bounds):
        return Bounds(1 / x.interval)
    return ONE / x


def exp(x: Any) -> Any:
    if isinstance(x, Dual):
        value = exp(x.value)
        return Dual(x.depth, value, x.derivative * value)
    largest_magnitude = abs(interval(x)).b  # mpmath calls the endpoints a and b.
    if largest_magnitude > LARGEST_EXPONENT:
        raise Undefined
    return ONE if x == 0 else Bounds(INTERVALS.exp(interval(x)))


def ln(x: Any) -> Any:
    if sign_of(x) <= 0:
        raise Undefined
    if isinstance(x, Dual):
        return Dual(x.depth, ln(x.value), x.derivative * reciprocal(x.value))
    return ZERO if x == 1 else Bounds(INTERVALS.ln(interval(x)))


def power(x: Any, exponent: Any) -> Any:
    """Raise x to a power: exactly for small integers and exact roots, else as an interval."""
    if isinstance(exponent, Fraction) and abs(exponent) <= LARGEST_EXACT_POWER:
        if exponent.denominator == 1:
            return _integer_power(x, int(exponent))
        is_positive_fraction = isinstance(x, Fraction) and x > 0
        if exponent.denominator == 2 and is_positive_fraction:
            root = Fraction(isqrt(x.numerator), isqrt(x.denominator))
            if root * root == x:
                return power(root, 2 * exponent)
    if x == 0 and sign_of(exponent) > 0:
        return ZERO
    return exp(exponent * ln(x))


def eliminate(rows: list[list[Any]], width: int) -> list[int]:
    """Run Gauss–Jordan elimination on `width` columns, in place. Return the pivot columns."""
    pivot_columns: list[int] = []
    for column in range(width):
        top = len(pivot_columns)
        nonzero = _first_nonzero_row(rows, column, start=top)
        if nonzero is None:
            continue
        rows[top], rows[nonzero] = rows[nonzero], rows[top]
        scale = reciprocal(rows[top][column])
        rows[top] = [entry * scale for entry in rows[top]]
        for position, row in enumerate(rows):
            multiplier = row[column]
            if position != top and multiplier != 0:
                pairs = zip(row, rows[top], strict=True)
                rows[position] = [entry - multiplier * pivot_entry for entry, pivot_entry in pairs]
        pivot_columns.append(column)
    return pivot_columns


def _first_nonzero_row(rows: list[list[Any]], column: int, start: int) -> int | None:
    for position in range(start, len(rows)):
        if sign_of(rows[position][column]) != 0:
            return position
    return None


def _integer_power(x: Any, exponent: int) -> Any:
    factor = x if exponent >= 0 else reciprocal(x)
    result = ONE
    for _ in range(abs(exponent)):
        result = result * factor
    return result


def _depth(*numbers: Any) -> int:
    return max((x.depth for x in numbers if isinstance(x, Dual)), default=0)


def _plus(left: Any, right: Any) -> Any:
    depth = _depth(left, right)
    if depth > 0:
        u, du = value_and_derivative(left, depth)
        v, dv = value_and_derivative(right, depth)
        return Dual(depth, u + v, du + dv)
    return Bounds(interval(left) + interval(right))


def _times(left: Any, right: Any) -> Any:
    depth = _depth(left, right)
    if depth > 0:
        u, du = value_and_derivative(left, depth)
        v, dv = value_and_derivative(right, depth)
        return Dual(depth, u * v, du * v + u * dv)
    if right == 0:
        return ZERO
    return Bounds(interval(left) * interval(right))
