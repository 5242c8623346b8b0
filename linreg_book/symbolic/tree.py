"""Walk the expression tree of a formula as it was written, before sympy simplified it."""

from collections.abc import Iterator
from typing import Any

import sympy as sp

from .formula import Formula

BIG_OPERATORS = ("Total", "Product")  # Their parts are the term, index and upper limit.
DERIVATIVES = ("Derivative", "Gradient", "Hessian")  # Their parts are function and variable.
NABLAS = ("Gradient", "Hessian")  # the derivatives that are written with ∇


def nodes(*formulas: Formula) -> list[Formula]:
    """List the formulas and all their subexpressions, each once."""
    found = dict.fromkeys(formulas)  # a set that keeps its order
    waiting = list(found)
    for formula in waiting:  # The list grows as it is read, giving breadth-first order.
        new = [part for part in formula.parts if part not in found]
        found |= dict.fromkeys(new)
        waiting += new
    return list(found)


def free_symbols(*formulas: Formula) -> list[Any]:
    """List the symbols that need a value, sizes included, in order of name."""
    symbols: set[Any] = set()
    for formula in formulas:
        symbols.update(_free(formula))
    return sorted(symbols, key=str)


def free_scalars(*formulas: Formula) -> list[Any]:
    """List the free symbols that are not matrices."""
    return [symbol for symbol in free_symbols(*formulas) if symbol.is_Symbol]


def sizes_in(*formulas: Formula) -> set[Any]:
    """Find the symbols that count rows, columns or terms."""
    integers = [symbol for symbol in free_scalars(*formulas) if symbol.is_integer]
    sizes = {symbol for symbol in integers if symbol.name in ("n", "d")}
    for node in nodes(*formulas):
        sizes |= sp.Tuple(*node.shape).atoms(sp.Symbol)
        if node.kind in BIG_OPERATORS:
            _, _, upto = node.parts
            sizes |= upto.value.atoms(sp.Symbol)
    return {symbol for symbol in sizes if symbol.name not in ("i", "j")}


def free_indices(*formulas: Formula) -> list[Any]:
    """List the symbols that select an entry or a term, and that no sum binds."""
    subscripts = [node.parts[1] for node in nodes(*formulas) if node.kind == "Entry"]
    in_subscripts = free_symbols(*subscripts)
    sizes = sizes_in(*formulas)
    scalars = [symbol for symbol in free_scalars(*formulas) if symbol not in sizes]
    return [symbol for symbol in scalars if symbol.is_integer or symbol in in_subscripts]


def _free(formula: Formula) -> Iterator[Any]:
    if formula.kind in BIG_OPERATORS:
        term, index, upto = formula.parts
        yield from set(_free(term)) - {index.value}
        yield from _free(upto)
    elif formula.parts:
        for part in formula.parts:
            yield from _free(part)
    else:
        yield from formula.value.atoms(sp.Symbol, sp.MatrixSymbol)
