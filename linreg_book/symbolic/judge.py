"""Decide one step of a chain, by asking the numeric witness and then the prover."""

from collections.abc import Sequence
from itertools import product

from .checker import Checker
from .errors import FalseStep, Undecided
from .formula import Formula, require_same_shape
from .names import require_distinct_names
from .statement import Statement, sides_of
from .tree import BIG_OPERATORS, DERIVATIVES, free_symbols, nodes
from .witness import Witness

Step = Formula | Statement

# The links between steps, in LaTeX.
AT_LEAST = r"\ge"
EQUAL = "="
EQUIVALENT = r"\iff"
UNEQUAL = r"\ne"


class Judge:
    """Passes a link only if the witness finds no fault in it and the checker proves it."""

    def __init__(self, chain: Sequence[Step], given: Sequence[Statement]) -> None:
        require_distinct_names(sides_of(*chain, *given))
        _require_unambiguous_givens(sides_of(*chain), given)
        self.checker = Checker(given)
        self.witness = Witness(chain, given)

    def decide(self, before: Step, link: str, after: Step) -> bool:
        """Raise unless the link holds. True if shown at every size, False if at the small one."""
        if isinstance(before, Formula) and isinstance(after, Formula):
            return self._compare(before, link, after)
        if isinstance(before, Formula) or isinstance(after, Formula):
            raise ValueError("A chain holds formulas or statements, not both. Split it in two.")
        self.witness.equivalent(before, after)
        _require_integer_limits(sides_of(before, after))
        return self.checker.equivalent(before, after)

    def _compare(self, left: Formula, link: str, right: Formula) -> bool:
        at_least = link == AT_LEAST
        if at_least and (left.shape or right.shape):
            raise ValueError("Only numbers can be compared with ≥.")
        require_same_shape(left, right, "equate")
        try:
            self.witness.compare(left, right, at_least)
        except FalseStep as fault:
            counter_example = self._simpler_counter_example(left, right, at_least) or fault.witness
            raise FalseStep(f"{counter_example}.", witness=counter_example) from None
        _require_integer_limits([left, right])
        if at_least:
            return self.checker.at_least(left, right)
        return self.checker.equal(left, right)

    def _simpler_counter_example(self, left: Formula, right: Formula, at_least: bool) -> str | None:
        """Look for a counter-example in simpler numbers, which is easier to check by hand."""
        numbers = self.checker.suggest_values(left, right)
        simple_points = self.witness.sampler.suggested(numbers)
        try:
            self.witness.compare(left, right, at_least, first=simple_points)
        except FalseStep as fault:
            return fault.witness
        return None


def _require_integer_limits(formulas: list[Formula]) -> None:
    """Decline a limit that may be negative or fractional: the prover counts m terms up to m."""
    for node in nodes(*formulas):
        if node.kind not in BIG_OPERATORS:
            continue
        _, _, upto = node.parts
        is_whole = upto.value.is_integer and upto.value.is_nonnegative
        if not (upto.value.is_Symbol or is_whole):
            raise Undecided(f"the upper limit {upto.latex} may be negative or a fraction.")


def _require_unambiguous_givens(formulas: list[Formula], given: Sequence[Statement]) -> None:
    """Decline a given that a reader could take in two ways."""
    for fact, node in product(given, nodes(*formulas)):
        if node.kind in BIG_OPERATORS:
            _require_no_captured_index(fact, node)
        elif node.kind in DERIVATIVES and fact.relation == "=":
            _require_no_hidden_dependence(fact, node)


def _require_no_captured_index(fact: Statement, operator: Formula) -> None:
    _, index, _ = operator.parts
    if index.value in free_symbols(*fact.sides):
        raise Undecided(
            f"The given {fact.latex} is about one value of {index.latex}, but a sum "
            "or product runs over them all. Use another index."
        )


def _require_no_hidden_dependence(fact: Statement, derivative: Formula) -> None:
    f, variable = derivative.parts
    left, right = fact.sides
    for symbol, meaning in ((left, right), (right, left)):
        if meaning is left and meaning.value == variable.value:
            continue  # x = a only gives the point at which ∂/∂x is evaluated.
        is_held_fixed = symbol.value != variable.value and symbol.value in free_symbols(f)
        if is_held_fixed and variable.value in free_symbols(meaning):
            raise Undecided(
                f"The given {fact.latex} ties {symbol.latex} to {variable.latex}, but the "
                "derivative would hold it still. Define it with named() instead."
            )
