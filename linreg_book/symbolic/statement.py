"""Equations and inequalities between formulas."""

from dataclasses import dataclass
from itertools import pairwise

from .formula import Formula, Operand, as_formula, as_scalar, require_same_shape


@dataclass(frozen=True)
class Statement:
    """Formulas joined by one relation: =, < or ≤."""

    relation: str
    sides: tuple[Formula, ...]

    def __post_init__(self) -> None:
        if len(self.sides) < 2:
            raise ValueError("A statement needs at least two sides to compare.")

    @property
    def latex(self) -> str:
        return f" {self.relation} ".join(side.latex for side in self.sides)

    @property
    def pairs(self) -> list[tuple[Formula, Formula]]:
        return list(pairwise(self.sides))


def sides_of(*steps: Formula | Statement) -> list[Formula]:
    """Flatten the steps into formulas, replacing each statement with its sides."""
    sides: list[Formula] = []
    for step in steps:
        if isinstance(step, Statement):
            sides.extend(step.sides)
        else:
            sides.append(step)
    return sides


def equals(left: Operand, right: Operand) -> Statement:
    """The equation left = right."""
    sides = as_formula(left), as_formula(right)
    require_same_shape(*sides, "equate")
    return Statement("=", sides)


def less(*sides: Operand) -> Statement:
    """a < b, or a < b < c."""
    return Statement("<", tuple(as_scalar(side, "compare") for side in sides))


def at_most(*sides: Operand) -> Statement:
    """a ≤ b, or a ≤ b ≤ c."""
    return Statement(r"\le", tuple(as_scalar(side, "compare") for side in sides))
