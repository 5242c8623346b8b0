"""Write sympy expressions out entry by entry, at one small size."""

from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from itertools import product
from operator import add, mul
from random import Random
from typing import Any

import sympy as sp
from sympy.core.function import AppliedUndef

Sizes = dict[str, int]  # n, d, and the index of each sum that is being written out

SMALL: Sizes = {"n": 3, "d": 2}
# With more unknowns than a 3 × 3 matrix has, sympy takes minutes to simplify an inverse.
MOST_UNKNOWNS_IN_AN_INVERSE = 9


def symbolic_entries(expr: Any) -> list[Any]:
    """Return the entries of `expr` at the small size, with a symbol for every number."""
    value = _explicit(expr, SMALL)
    return list(value) if isinstance(value, sp.MatrixBase) else [value]


def fits_small_size(expr: Any) -> bool:
    """Whether n and d determine every size and limit, and no index is left free."""
    shapes = [matrix.shape for matrix in expr.atoms(sp.MatrixExpr)]
    limits = [total.limits for total in expr.atoms(sp.Sum)]
    subscripts = [entry.args for entry in expr.atoms(AppliedUndef)]
    used_to_count = sp.Tuple(*shapes, *limits, *subscripts).atoms(sp.Symbol)

    for symbol in expr.free_symbols | sp.Tuple(*shapes).free_symbols:
        if not symbol.is_Symbol:
            continue
        is_count = symbol in used_to_count or symbol.is_integer or symbol.name in SMALL
        is_fixed = symbol.is_integer and symbol.name in SMALL
        if is_count and not is_fixed:
            return False
    return True


def small_size_is_typical(expr: Any) -> bool:
    """Whether the formula has the same form at every size.

    It does not if an index takes part in the arithmetic, or if a size decides between branches.
    For example, |7 − i| is 7 − i in the first seven terms of a sum, and not in the eighth.
    """
    indices = {index for total in expr.atoms(sp.Sum) for index in total.variables}
    if indices & set(_arithmetic_symbols(expr)):
        return False
    branches = expr.atoms(sp.Abs, sp.sign, sp.Max, sp.Min)
    deciding = {symbol for branch in branches for symbol in _arithmetic_symbols(branch)}
    return not any(symbol.name in SMALL for symbol in deciding)


def is_quick_to_write_out(expr: Any) -> bool:
    inverted = [inverse.arg for inverse in expr.atoms(sp.Inverse)]
    return all(
        len(set(_unknowns(matrix, SMALL))) <= MOST_UNKNOWNS_IN_AN_INVERSE for matrix in inverted
    )


def simple_values(expr: Any) -> dict[Any, Fraction]:
    """Draw a small number for each unknown, in a fixed order since notebooks store the result."""
    rng = Random(0)
    numbers = {}
    for symbol in dict.fromkeys(_unknowns(expr, SMALL)):
        magnitude = Fraction(rng.randint(1, 9), rng.choice([1, 1, 4]))
        sign = 1 if symbol.is_positive else rng.choice([-1, 1])
        numbers[symbol] = sign * magnitude
    return numbers


def entry_symbol(name: str, row: Any, column: Any) -> Any:
    return sp.Symbol(f"{name}[{row},{column}]", real=True)


def _unknowns(expr: Any, sizes: Sizes) -> Iterator[Any]:
    if isinstance(expr, sp.MatrixSymbol):
        for row, column in product(_one_to(expr.rows, sizes), _one_to(expr.cols, sizes)):
            yield entry_symbol(expr.name, row, column)
    elif isinstance(expr, AppliedUndef):
        yield _explicit(expr, sizes)
    elif isinstance(expr, sp.Sum):
        for term, term_sizes in _terms(expr, sizes):
            yield from _unknowns(term, term_sizes)
    elif isinstance(expr, sp.Symbol) and not expr.is_integer:
        yield expr
    else:
        for part in expr.args:
            yield from _unknowns(part, sizes)


def _arithmetic_symbols(expr: Any) -> Iterator[Any]:
    """Yield the symbols that are used as numbers, and not as subscripts, limits or shapes."""
    if isinstance(expr, sp.Symbol):
        yield expr
    elif isinstance(expr, sp.Sum):
        yield from _arithmetic_symbols(expr.function)
    elif not isinstance(expr, AppliedUndef | sp.MatrixSymbol | sp.Identity | sp.ZeroMatrix):
        for part in expr.args:
            yield from _arithmetic_symbols(part)


def _one_to(count: Any, sizes: Sizes) -> range:
    return range(1, _explicit(count, sizes) + 1)


def _terms(total: Any, sizes: Sizes) -> list[tuple[Any, Sizes]]:
    """Pair the term of the outermost sum with each value of its index."""
    *inner_limits, outer_limit = total.limits
    index, _, count = outer_limit
    term = sp.Sum(total.function, *inner_limits) if inner_limits else total.function
    return [(term, sizes | {index.name: value}) for value in _one_to(count, sizes)]


def _explicit(expr: Any, sizes: Sizes) -> Any:
    if isinstance(expr, sp.MatrixSymbol):
        rows, columns = _shape(expr, sizes)
        return sp.Matrix(
            rows, columns, lambda row, column: entry_symbol(expr.name, row + 1, column + 1)
        )
    if isinstance(expr, AppliedUndef):  # an entry of a vector
        row = _explicit(expr.args[0], sizes)
        return entry_symbol(expr.name, row, 1)
    if isinstance(expr, sp.Identity):
        return sp.eye(*_shape(expr, sizes))
    if isinstance(expr, sp.ZeroMatrix):
        return sp.zeros(*_shape(expr, sizes))
    if isinstance(expr, sp.Sum):
        terms = [_explicit(term, term_sizes) for term, term_sizes in _terms(expr, sizes)]
        return sp.Add(*terms)
    if isinstance(expr, sp.Symbol):
        return sp.Integer(sizes[expr.name]) if expr.name in sizes else expr

    parts = [_explicit(part, sizes) for part in expr.args]
    if isinstance(expr, sp.Transpose):
        return parts[0].T
    if isinstance(expr, sp.Trace):
        return parts[0].trace()
    if isinstance(expr, sp.MatPow):
        return parts[0] ** parts[1]
    if isinstance(expr, sp.MatAdd):
        return reduce(add, parts)
    if isinstance(expr, sp.MatMul):
        return reduce(mul, parts)
    return expr.func(*parts) if parts else expr


def _shape(matrix: Any, sizes: Sizes) -> list[Any]:
    return [_explicit(size, sizes) for size in matrix.shape]
