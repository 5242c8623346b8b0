"""Check a chain of formulas, and record it with the verdict."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from .caveats import caveats
from .checker import depends_on_size
from .display import Derivation
from .errors import FalseStep, Undecided
from .formula import Formula, Operand, as_formula, definitions_in
from .instances import SMALL
from .judge import AT_LEAST, EQUAL, EQUIVALENT, UNEQUAL, Judge, Step
from .names import with_variables
from .statement import Statement, sides_of
from .tree import NABLAS, free_symbols, nodes, sizes_in


@dataclass(frozen=True)
class AtLeast:
    formula: Formula


def at_least(formula: Operand) -> AtLeast:
    """Mark a step of `derive` as linked by ≥ and not by =.

    Parameters
    ----------
    formula : Formula or number
        A scalar that the line before is claimed to be at least.

    Examples
    --------
    >>> from linreg_book import symbolic as sym
    >>> x = sym.scalar("x")
    >>> sym.derive(x**2, (sym.at_least(0), "a square")).verdict
    '✓ Checked by sympy for all values of the symbols.'
    """
    return AtLeast(as_formula(formula))


def derive(
    first: Formula | Statement,
    *steps: tuple[Operand | AtLeast | Statement, str],
    given: Sequence[Statement] = (),
) -> Derivation:
    """Check a derivation, in which each step must follow from the line before.

    Parameters
    ----------
    first : Formula or Statement
        The first line.
    *steps : tuple
        Each later line, as a pair of (line, reason). Formulas are linked by =, or by ≥ where marked
        with `at_least`. Statements are linked by ⇔. The reason is shown, but is not checked.
    given : sequence of Statement, optional
        The assumptions. Each is a matrix equation whose left side is a product (QᵀQ = I), a bound
        or value for one scalar (0 < h), or the value of one sum or dot product (qᵀq = 1).

    Returns
    -------
    Derivation
        The typeset steps, with a verdict that says under which conditions they hold.

    Raises
    ------
    FalseStep
        If a counter-example to a step is found.
    Undecided
        If a step is neither proved nor refuted.
    ShapeError
        If two linked formulas differ in shape.

    Examples
    --------
    >>> from linreg_book import symbolic as sym
    >>> x = sym.scalar("x")
    >>> sym.derive(abs(x), (x, "x is positive"), given=[sym.less(0, x)]).verdict
    '✓ Checked by sympy for all values of the symbols.'
    """
    if not steps:
        raise ValueError("There is nothing to check. Give at least one (formula, reason) step.")
    chain = [_step(first)]
    chain += [_step(step) for step, _ in steps]
    judge = Judge(chain, given)
    links = []
    at_every_size = True
    for count, (step, reason) in enumerate(steps, start=1):
        link = _link_to(step)
        try:
            link_at_every_size = judge.decide(chain[count - 1], link, chain[count])
        except FalseStep as problem:
            message = f"Step {count} ({reason}) is false: {problem}"
            raise FalseStep(message, witness=problem.witness) from None
        except Undecided as problem:
            raise Undecided(f"Step {count} ({reason}) could not be decided: {problem}") from None
        at_every_size = at_every_size and link_at_every_size
        links.append((link, reason))
    formulas = sides_of(*chain)
    limits = judge.witness.limits_on_sizes()
    sizes, domain = _scope(formulas, at_every_size, limits), caveats(formulas, judge.checker)
    record = _record(chain, links, given, f"✓ Checked by sympy {', '.join([sizes, *domain])}.")
    is_general = at_every_size and not limits
    return replace(
        record, conditions=tuple(domain if is_general else [f"checked {sizes}", *domain])
    )


def refute(
    left: Formula, right: Operand, reason: str, *, given: Sequence[Statement] = ()
) -> Derivation:
    """Show by a counter-example that left = right is false.

    Parameters
    ----------
    left, right : Formula or number
        The two sides of the false equation.
    reason : str
        A description of the mistake, which is shown beside it.
    given : sequence of Statement, optional
        Assumptions that the counter-example must satisfy, as for `derive`.

    Returns
    -------
    Derivation
        The two sides joined by ≠, with the counter-example as the verdict.

    Raises
    ------
    FalseStep
        If the equation is proved to be true.
    Undecided
        If it is neither proved nor refuted.

    Examples
    --------
    >>> from linreg_book import symbolic as sym
    >>> x = sym.scalar("x")
    >>> sym.refute((x + 1) ** 2, x**2 + 1, "the cross term is lost").refuted
    True
    """
    left = as_formula(left)
    right = as_formula(right)
    try:
        Judge([left, right], given).decide(left, EQUAL, right)
    except FalseStep as problem:
        verdict = f"✗ Refuted by sympy: {problem.witness}."
        record = _record([left, right], [(UNEQUAL, reason)], given, verdict)
        return replace(record, refuted=True)
    raise FalseStep(f"There is nothing to refute: {left.latex} does equal {right.latex}.")


def _step(step: Operand | AtLeast | Statement) -> Step:
    if isinstance(step, AtLeast):
        return step.formula
    return step if isinstance(step, Statement) else as_formula(step)


def _link_to(step: Operand | AtLeast | Statement) -> str:
    if isinstance(step, Statement):
        return EQUIVALENT
    if isinstance(step, AtLeast):
        return AT_LEAST
    return EQUAL


def _record(
    chain: Sequence[Step], links: list[tuple[str, str]], given: Sequence[Statement], verdict: str
) -> Derivation:
    formulas = sides_of(*chain, *given)
    mark_variables = len(_nabla_variables(formulas)) > 1  # A bare ∇ would be ambiguous.

    def shown(step: Step) -> str:
        if isinstance(step, Statement):
            return f" {step.relation} ".join(map(shown, step.sides))
        return with_variables(step) if mark_variables else step.latex

    lines = [(shown(chain[0]), "")]
    for step, (link, reason) in zip(chain[1:], links, strict=True):
        lines.append((f"{{}}{link} {shown(step)}", reason))

    abbreviations = [node for node in nodes(*formulas) if node.kind == "Named"]
    meanings = {node.latex: shown(node.parts[0]) for node in abbreviations}
    definitions = [
        f"{name} = {meanings.get(name, unmarked)}" for name, unmarked in definitions_in(*formulas)
    ]
    givens = [*map(shown, given), *_declared_positive(formulas)]
    record = Derivation(tuple(lines), tuple(givens), tuple(definitions), verdict)
    conclusion = shown(chain[-1])
    if not isinstance(chain[-1], Statement):
        relation = next((link for link, _ in links if link != EQUAL), EQUAL)
        conclusion = f"{shown(chain[0])} {relation} {conclusion}"
    result = sides_of(chain[-1])[-1]
    return replace(record, result=result, facts=tuple(given), conclusion=conclusion)


def _nabla_variables(formulas: list[Formula]) -> set[Any]:
    return {node.parts[1].value for node in nodes(*formulas) if node.kind in NABLAS}


def _declared_positive(formulas: list[Formula]) -> list[str]:
    """List h > 0 for each scalar declared positive, apart from sizes and indices."""
    positive = [symbol for symbol in free_symbols(*formulas) if symbol.is_positive]
    return sorted(f"{symbol} > 0" for symbol in positive if not symbol.is_integer)


def _scope(formulas: list[Formula], at_every_size: bool, limits: list[str]) -> str:
    """Word the part of the verdict that says for which sizes or values the chain holds."""
    used = {symbol.name for symbol in sizes_in(*formulas)}
    sizes = sorted(used, key=lambda name: (name != "n", name))
    if not at_every_size:
        settings = ", ".join(f"{name} = {SMALL[name]}" for name in SMALL if name in used)
        return f"symbolically, at {settings or 'the size shown'}"
    if limits:
        return f"only for {' and '.join(limits)}"
    if sizes and any(depends_on_size(node.value) for node in nodes(*formulas)):
        return f"for all {' and '.join(sizes)}"
    if free_symbols(*formulas):
        return "for all values of the symbols"
    return "in exact arithmetic"
