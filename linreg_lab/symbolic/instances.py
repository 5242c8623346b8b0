"""Formulas written out entry by entry at one small size, in symbols or in exact numbers."""

import random
from collections.abc import Callable
from functools import cache, reduce
from operator import add, mul
from typing import Any

import sympy as sp
from sympy.core.function import AppliedUndef
from sympy.matrices.exceptions import NonInvertibleMatrixError

Sizes = dict[str, int]

SMALL: Sizes = {"n": 3, "d": 2}
OTHER: Sizes = {"n": 5, "d": 3}  # so that a coincidence at the small size is caught
TRIALS = 12


def in_symbols(expr: Any) -> list[Any]:
    """The entries of `expr` at the small size, with every number left unknown."""
    return _entries(_written_out(expr, SMALL, lambda symbol: symbol))


def counter_example(expr: Any, fails: Callable[[Any], bool]) -> str | None:
    """Exact numbers at which an entry of `expr` fails, in words. Finding none proves nothing."""
    for trial in range(TRIALS):
        sizes, chance = (SMALL, OTHER)[trial % 2], random.Random(trial)

        @cache
        def pick(symbol: Any, chance: random.Random = chance) -> Any:
            size = sp.Rational(chance.randint(1, 9), chance.choice([1, 1, 4]))
            return size if symbol.is_positive else size * chance.choice([-1, 1])

        try:
            values = [entry.evalf(40) for entry in _entries(_written_out(expr, sizes, pick))]
        except NonInvertibleMatrixError:
            continue
        for value in values:
            if value.is_real and abs(value) > 1e-25 and fails(value):
                used = {symbol.name for symbol in expr.atoms(sp.Symbol)}
                where = ", ".join(
                    f"{name} = {size}" for name, size in sizes.items() if name in used
                )
                return (
                    f"for exact numbers{where and ' at ' + where}, the two sides differ by "
                    f"{abs(float(value)):.3g}"
                )
    return None


def _entries(value: Any) -> list[Any]:
    return list(value) if isinstance(value, sp.MatrixBase) else [value]


def _written_out(expr: Any, sizes: Sizes, unknown: Callable[[Any], Any]) -> Any:
    def out(part: Any) -> Any:
        return _written_out(part, sizes, unknown)

    def entry(name: str, row: int, column: int) -> Any:
        return unknown(sp.Symbol(f"{name}[{row},{column}]", real=True))

    if isinstance(expr, sp.MatrixSymbol):
        return sp.Matrix(*map(out, expr.shape), lambda r, c: entry(expr.name, r + 1, c + 1))
    if isinstance(expr, AppliedUndef):
        return entry(expr.name, out(expr.args[0]), 1)
    if isinstance(expr, sp.Identity | sp.ZeroMatrix):
        return (sp.eye if isinstance(expr, sp.Identity) else sp.zeros)(*map(out, expr.shape))
    if isinstance(expr, sp.Sum):
        *inner, (index, _, count) = expr.limits
        term = sp.Sum(expr.function, *inner) if inner else expr.function
        steps = range(1, out(count) + 1)
        return sum(_written_out(term, sizes | {index.name: k}, unknown) for k in steps)
    if isinstance(expr, sp.Symbol):
        return sp.Integer(sizes.get(expr.name, 1)) if expr.is_integer else unknown(expr)
    parts = [out(part) for part in expr.args]
    if isinstance(expr, sp.Transpose | sp.Trace):
        return parts[0].T if isinstance(expr, sp.Transpose) else parts[0].trace()
    if isinstance(expr, sp.MatPow):
        return parts[0] ** parts[1]
    if isinstance(expr, sp.MatAdd | sp.MatMul):
        return reduce(add if isinstance(expr, sp.MatAdd) else mul, parts)
    return expr.func(*parts) if parts else expr
