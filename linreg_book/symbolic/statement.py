"""Equations and inequalities between formulas."""

from dataclasses import dataclass
from itertools import pairwise

from .formula import Formula, Operand, as_formula, as_scalar, require_same_shape


@dataclass(frozen=True)
class Statement:
    r"""An equation or inequality, as made by `equals`, `less` or `at_most`.

    Parameters
    ----------
    relation : str
        The relation in LaTeX: ``=``, ``<`` or ``\le``.
    sides : tuple of Formula
        The two or more formulas that it joins.

    Examples
    --------
    >>> less(0, 1).relation
    '<'
    """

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
    """State the equation left = right, as a given or as a step.

    Parameters
    ----------
    left, right : Formula or number
        The two sides, which must have the same shape.

    Examples
    --------
    >>> from linreg_book import symbolic as sym
    >>> x = sym.scalar("x")
    >>> print(sym.equals(2 * x, 1).latex)
    2 x = 1
    """
    sides = as_formula(left), as_formula(right)
    require_same_shape(*sides, "equate")
    return Statement("=", sides)


def less(*sides: Operand) -> Statement:
    """State the strict inequality a < b, or a < b < c.

    Parameters
    ----------
    *sides : Formula or number
        Two or more scalars, in increasing order.

    Examples
    --------
    >>> from linreg_book import symbolic as sym
    >>> x = sym.scalar("x")
    >>> print(sym.less(0, x, 1).latex)
    0 < x < 1
    """
    return Statement("<", tuple(as_scalar(side, "compare") for side in sides))


def at_most(*sides: Operand) -> Statement:
    r"""State the inequality a ≤ b, or a ≤ b ≤ c.

    Parameters
    ----------
    *sides : Formula or number
        Two or more scalars, in increasing order.

    Examples
    --------
    >>> from linreg_book import symbolic as sym
    >>> x = sym.scalar("x")
    >>> print(sym.at_most(0, x).latex)
    0 \le x
    """
    return Statement(r"\le", tuple(as_scalar(side, "compare") for side in sides))
