"""Check derivations, and typeset the same formulas that were checked.

A `Formula` holds what was written, its sympy value and its LaTeX. `derive` tests each step of a
chain on numbers, proves it with sympy, and typesets it. The symbols ``n`` and ``d`` count rows and
features, ``i`` and ``j`` are indices over them, and ``pi`` is π.
"""

from .derivation import at_least, derive, refute
from .display import Derivation
from .errors import FalseStep, Undecided
from .formula import Formula, ShapeError
from .notation import (
    count,
    d,
    derivative,
    example,
    exp,
    gradient,
    group,
    hessian,
    i,
    identity,
    j,
    ln,
    matrix,
    maximum,
    n,
    named,
    number,
    pi,
    product,
    scalar,
    sign,
    sqrt,
    squared_norm,
    total,
    trace,
    vector,
    zero,
)
from .private import private_cell
from .results import Result, result
from .statement import Statement, at_most, equals, less

__all__ = [
    "Derivation",
    "FalseStep",
    "Formula",
    "Result",
    "ShapeError",
    "Statement",
    "Undecided",
    "at_least",
    "at_most",
    "count",
    "d",
    "derivative",
    "derive",
    "equals",
    "example",
    "exp",
    "gradient",
    "group",
    "hessian",
    "i",
    "identity",
    "j",
    "less",
    "ln",
    "matrix",
    "maximum",
    "n",
    "named",
    "number",
    "pi",
    "private_cell",
    "product",
    "refute",
    "result",
    "scalar",
    "sign",
    "sqrt",
    "squared_norm",
    "total",
    "trace",
    "vector",
    "zero",
]
