"""Find the domain conditions of a derivation, such as a non-zero denominator.

They are read from the formulas as written, because sympy cancels a / a to 1.
"""

from collections.abc import Iterator
from typing import Any

from .checker import Checker
from .formula import Formula
from .tree import BIG_OPERATORS, DERIVATIVES, free_symbols, nodes

INVERSE = "wherever the inverse exists"
DENOMINATOR = "wherever no denominator is 0"
LOGARITHM = "wherever each logarithm is of a positive number"
ROOT = "wherever each root and power is a real number"
ENTRY = "wherever each entry exists"
LIMIT = "wherever each upper limit is a positive whole number"
KINK = "away from any kink or jump in what is differentiated"
IN_ORDER = (INVERSE, DENOMINATOR, LOGARITHM, ROOT, ENTRY, LIMIT, KINK)


def caveats(formulas: list[Formula], checker: Checker) -> list[str]:
    """List the conditions that the formulas need and that the givens do not guarantee."""
    needed: set[str] = set()
    for node in nodes(*formulas):
        needed.update(_conditions_for(node, checker))
    if not all(_entries_exist(formula, {}) for formula in formulas):
        needed.add(ENTRY)
    return [caveat for caveat in IN_ORDER if caveat in needed]


def _conditions_for(node: Formula, checker: Checker) -> Iterator[str]:
    values = [part.value for part in node.parts]
    if node.kind == "Inverse":
        yield INVERSE
    elif node.kind == "Divide" and not checker.proves_sign(values[1], "nonzero"):
        yield DENOMINATOR
    elif node.kind == "log" and not checker.proves_sign(values[0], "positive"):
        yield LOGARITHM
    elif node.kind == "Root" and not checker.proves_sign(values[0], "nonnegative"):
        yield ROOT
    elif node.kind == "Pow":
        base, exponent = values
        if not (exponent.is_nonnegative or checker.proves_sign(base, "nonzero")):
            yield DENOMINATOR
        if not (exponent.is_integer or checker.proves_sign(base, "nonnegative")):
            yield ROOT
    elif node.kind in BIG_OPERATORS and not values[2].is_integer:
        yield LIMIT
    elif node.kind in DERIVATIVES:
        f, variable = node.parts
        for inner in nodes(f):
            kink = _kink_argument(inner)
            if kink is None or variable.value not in free_symbols(inner):
                continue
            if not checker.proves_sign(kink, "nonzero"):
                yield KINK


def _kink_argument(node: Formula) -> Any:
    """Return the quantity at whose zeros this operation is not differentiable, or None."""
    values = [part.value for part in node.parts]
    if node.kind in ("Abs", "sign", "Root"):
        return values[0]
    if node.kind == "Pow" and not values[1].is_integer:
        return values[0]
    if node.kind == "Max":
        return values[0] - values[1]
    return None


def _entries_exist(formula: Formula, limits: dict[Any, Any]) -> bool:
    """Whether each index is in range. `limits` holds each summation index's upper limit."""
    if formula.kind in BIG_OPERATORS:
        term, index, upto = formula.parts
        largest = upto.value.xreplace(limits)
        return _entries_exist(term, limits | {index.value: largest})
    if formula.kind == "Entry":
        vector, index = formula.parts
        return _in_range(index.value, vector.shape[0], limits)
    return all(_entries_exist(part, limits) for part in formula.parts)


def _in_range(index: Any, length: Any, limits: dict[Any, Any]) -> bool:
    """Whether 1 ≤ index ≤ length for certain. A free index is taken to be in range."""
    is_index = index.is_Symbol and index.name not in ("n", "d")
    is_free = is_index and index not in limits
    if is_free or index == 1:
        return True
    is_positive_integer = index.is_Integer and index > 0
    if not (index.is_Symbol or is_positive_integer):
        return False
    largest = limits.get(index, index)
    return bool((length - largest).is_nonnegative)
