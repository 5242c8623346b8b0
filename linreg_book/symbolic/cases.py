"""Turn a given about one scalar into substitutions, one for each case that it allows."""

from collections.abc import Sequence
from typing import Any

import sympy as sp

from .statement import Statement

Substitution = tuple[Any, Any]  # a symbol, and the value to put in its place
Case = Sequence[Substitution]  # one substitution for each given


def substitutions_for(fact: Statement, taken: list[Any]) -> list[Substitution]:
    """Return substitutions for one symbol that together cover every value the given allows.

    With p a new positive symbol, 1 ≤ x becomes x = 1 + p and x = 1. `taken` lists the symbol that
    each earlier given replaces.
    """
    sides = [side.value for side in fact.sides]
    p = sp.Dummy(f"p{len(taken)}", positive=True)
    q = sp.Dummy(f"q{len(taken)}", positive=True)
    has_variable = any(map(_is_variable, sides))

    if fact.relation == "=" and has_variable:
        return _equal_to(sides[0], sides[1])
    if len(sides) == 3 and _is_variable(sides[1]):
        return _between(fact, p, q)
    if len(sides) == 2 and has_variable:
        return _one_sided(fact, p, taken)
    raise ValueError(f"Cannot use the given {fact.latex}. Put one symbol alone on a side.")


def substituted(expr: Any, case: Case) -> Any:
    # One substitution may introduce the symbol of another, so make a pass for each.
    for _ in range(len(case)):
        for symbol, value in case:
            expr = expr.xreplace({symbol: value})
    return expr


def _is_variable(side: Any) -> bool:
    """Whether this is a lone symbol, and not a size or an index."""
    return isinstance(side, sp.Symbol) and not side.is_integer


def _equal_to(left: Any, right: Any) -> list[Substitution]:
    if _is_variable(left):
        return [(left, right)]
    return [(right, left)]


def _between(fact: Statement, p: Any, q: Any) -> list[Substitution]:
    """Write low < x < high as a weighted mean of the bounds, with positive weights p and q."""
    low, symbol, high = (side.value for side in fact.sides)
    is_symmetric = sp.expand(low + high) == 0
    if is_symmetric:  # Split at zero, so that the sign is known in each case.
        positive_part = high * q / (p + q)
        interior = [positive_part, -positive_part, sp.S.Zero]
    else:
        weighted_mean = (low * p + high * q) / (p + q)
        _require_solved(fact, symbol, weighted_mean)
        interior = [weighted_mean]
    return _allowed_values(fact, symbol, interior, boundary=[low, high])


def _one_sided(fact: Statement, p: Any, taken: list[Any]) -> list[Substitution]:
    """Write low < high as low = high − p, or else as high = low + p."""
    low, high = (side.value for side in fact.sides)
    prefer_high = _is_variable(high) and low in taken
    if _is_variable(low) and not prefer_high:
        _require_solved(fact, low, high - p)
        return _allowed_values(fact, low, interior=[high - p], boundary=[high])
    _require_solved(fact, high, low + p)
    return _allowed_values(fact, high, interior=[low + p], boundary=[low])


def _allowed_values(
    fact: Statement, symbol: Any, interior: list[Any], boundary: list[Any]
) -> list[Substitution]:
    """Pair the symbol with each interior value, and with the boundary unless it is excluded."""
    is_strict = fact.relation == "<"
    values = interior if is_strict else interior + boundary
    return [(symbol, value) for value in values]


def _require_solved(fact: Statement, symbol: Any, value: Any) -> None:
    if value.has(symbol):
        raise ValueError(f"The given {fact.latex} has {symbol} on both sides. Solve for it first.")
