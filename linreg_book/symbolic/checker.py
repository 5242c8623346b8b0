"""The prover: prove one step of a derivation with sympy, or raise `Undecided`.

A failed proof shows nothing, so only the numeric witness may call a step false.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import product
from typing import Any

import sympy as sp
from sympy.core.function import AppliedUndef

from .algebra import (
    Words,
    is_zero,
    rules_from,
    scalar_form,
    scalars_in,
    summation_indices,
    unknown,
    words,
)
from .cases import Case, Substitution, substituted, substitutions_for
from .errors import Undecided
from .formula import Formula
from .instances import (
    fits_small_size,
    is_quick_to_write_out,
    simple_values,
    small_size_is_typical,
    symbolic_entries,
)
from .statement import Statement


class Checker:
    """Proves steps under a fixed list of givens."""

    def __init__(self, given: Sequence[Statement] = ()) -> None:
        matrix_equations = [fact.sides for fact in given if fact.sides[0].shape]
        scalar_facts = [fact for fact in given if not fact.sides[0].shape]

        self.rules = rules_from((left.value, right.value) for left, right in matrix_equations)
        # These are the given values of sums and dot products, such as qᵀq = 1.
        self.known: dict[Any, Any] = {}
        alternatives: list[list[Substitution]] = []
        taken: list[Any] = []
        for fact in scalar_facts:
            written = fact.sides[0].value
            form = scalar_form(written, self.rules)
            if fact.relation == "=" and _is_one_unknown(written, form):
                self.known[form] = scalar_form(fact.sides[1].value, self.rules)
            else:
                substitutions = substitutions_for(fact, taken)
                alternatives.append(substitutions)
                symbol, _ = substitutions[0]
                taken.append(symbol)
        self.cases = list(product(*alternatives))

    def equal(self, left: Formula, right: Formula) -> bool:
        """Prove left = right. Return True if at every size, False if only at n = 3, d = 2."""
        at_every_size = True
        for difference in self._differences(left, right):
            if self._vanishes_at_every_size(difference):
                continue
            if not self._vanishes_at_small_size(difference):
                raise _no_proof(f"{left.plain} = {right.plain}")
            at_every_size = False
        return at_every_size

    def at_least(self, left: Formula, right: Formula) -> bool:
        """Prove left ≥ right, by splitting into cases on the sign inside each |x|."""
        for difference in self._differences(left, right):
            for signed in _sign_cases(difference):
                if not self._has_sign(signed, "nonnegative"):
                    raise _no_proof(f"{left.plain} ≥ {right.plain}")
        return True

    def proves_sign(self, number: Any, sign: str) -> bool:
        """Whether the givens make a scalar "positive", "nonnegative" or "nonzero"."""
        if _sympy_knows(number, sign):
            return True
        return all(self._has_sign(substituted(number, case), sign) for case in self.cases)

    def suggest_values(self, left: Formula, right: Formula) -> dict[Any, Any]:
        """Suggest simple numbers for a counter-example, by scalar symbol or `entry_symbol`."""
        case = self.cases[0]
        difference = self._differences(left, right)[0]
        numbers = simple_values(difference) if fits_small_size(difference) else {}
        rationals = {symbol: sp.Rational(value) for symbol, value in numbers.items()}
        # The givens substitute some symbols away, so compute their values from the others.
        for symbol, _ in case:
            value = substituted(symbol, case).xreplace(rationals)
            if value.is_Rational:
                numbers[symbol] = Fraction(str(value))
        return numbers

    def equivalent(self, before: Statement, after: Statement) -> bool:
        """Prove that each statement is the other rearranged, by reversible operations."""
        if before.relation != after.relation:
            raise Undecided(
                "the two statements use different relations. Keep to one of =, < and ≤."
            )
        alike = self._same_solutions if before.relation == "=" else _same_sign
        for case in self.cases:
            old = self._conditions(before, case)
            new = self._conditions(after, case)
            if not _all_matched(old, new, alike):
                raise Undecided(
                    "the new statement is not the old one rearranged, or multiplied by something "
                    "that is safe to undo. Check the signs and factors, or take a smaller step."
                )
        return True

    def _conditions(self, statement: Statement, case: Case) -> list[Any]:
        """Return the quantities that the statement says are zero, positive or non-negative."""
        quantities = []
        for left, right in statement.pairs:
            low = substituted(left.value, case)
            high = substituted(right.value, case)
            is_inequality = statement.relation != "="
            if is_inequality and isinstance(low, sp.Abs):  # |x| < c means −c < x < c.
                inside = low.args[0]
                quantities += [high - inside, high + inside]
            else:
                quantities.append(_difference(high, low))
        if statement.relation == "=":
            return quantities
        factored = [sp.factor(self._scalar_form(quantity)) for quantity in quantities]
        return [quantity for quantity in factored if not quantity.is_positive]

    def _same_solutions(self, old: Any, new: Any) -> bool:
        """Whether old = 0 and new = 0 differ only by an invertible factor."""
        if getattr(old, "shape", ()) != getattr(new, "shape", ()):
            return False
        inverses = old.atoms(sp.Inverse) | new.atoms(sp.Inverse)
        pairs = [(multiple, new) for multiple in _invertible_multiples(old, inverses)]
        pairs += [(old, multiple) for multiple in _invertible_multiples(new, inverses)]
        return any(_proportional(self._words(left), self._words(right)) for left, right in pairs)

    def _differences(self, left: Formula, right: Formula) -> list[Any]:
        """Return left minus right in each case that the givens allow."""
        difference = _difference(left.value, right.value)
        return [substituted(difference, case) for case in self.cases]

    def _words(self, expr: Any) -> Words:
        if not isinstance(expr, sp.MatrixExpr):
            return {(): self._scalar_form(expr)}
        terms = words(expr, self.rules)
        return {word: coefficient.xreplace(self.known) for word, coefficient in terms.items()}

    def _scalar_form(self, expr: Any) -> Any:
        return scalar_form(expr, self.rules).xreplace(self.known)

    def _vanishes_at_every_size(self, difference: Any) -> bool:
        for multiple in _invertible_multiples(difference, difference.atoms(sp.Inverse)):
            coefficients = self._words(multiple).values()
            if all(map(is_zero, coefficients)):
                return True
        return False

    def _vanishes_at_small_size(self, difference: Any) -> bool:
        if self.rules:  # A matrix given cannot be applied entry by entry.
            return False
        if not (depends_on_size(difference) and fits_small_size(difference)):
            return False
        if not (small_size_is_typical(difference) and is_quick_to_write_out(difference)):
            return False
        return all(map(is_zero, symbolic_entries(difference)))

    def _has_sign(self, number: Any, sign: str) -> bool:
        # Multiplying a square out would hide its sign, so first try with each one kept whole.
        for version in (_with_squares_as_unknowns(number), number):
            form = self._scalar_form(version)
            if _sympy_knows(form, sign) or _sympy_knows(sp.factor(form), sign):
                return True
        return False


def _no_proof(claim: str) -> Undecided:
    return Undecided(f"no numbers refute {claim}, but no proof was found. Take a smaller step.")


def depends_on_size(expr: Any) -> bool:
    return bool(expr.has(sp.MatrixExpr, sp.Sum))


def _sympy_knows(number: Any, sign: str) -> bool:
    return bool(getattr(number, f"is_{sign}"))


def _difference(left: Any, right: Any) -> Any:
    if isinstance(left, sp.MatrixExpr):
        return sp.MatAdd(left, sp.MatMul(-1, right))
    return left - right


def _invertible_multiples(difference: Any, inverses: set[Any]) -> list[Any]:
    """Return the difference, and its product with each matrix known to be invertible.

    If any one of these is zero, then they all are.
    """
    if not isinstance(difference, sp.MatrixExpr):
        return [difference]
    invertible = [inverse.arg for inverse in sorted(inverses, key=str)]
    products = [
        sp.MatMul(matrix, difference) for matrix in invertible if matrix.cols == difference.rows
    ]
    return [difference, *products]


def _all_matched(old: list[Any], new: list[Any], alike: Callable[[Any, Any], bool]) -> bool:
    """Whether each old condition matches a new one, and each new one an old one."""

    def is_kept(before: Any) -> bool:
        return any(alike(before, after) for after in new)

    def was_there(after: Any) -> bool:
        return any(alike(before, after) for before in old)

    return all(map(is_kept, old)) and all(map(was_there, new))


def _proportional(left: Words, right: Words) -> bool:
    """Whether one is the other times a scalar that is known not to be zero."""
    if not left or left.keys() != right.keys():
        return left == right
    first = next(iter(left))
    # A denominator is taken to be non-zero, and the derivation says so.
    ratio = sp.factor(_numerator(left[first]) / _numerator(right[first]))
    if not ratio.is_nonzero:
        return False
    return all(is_zero(left[word] * right[first] - right[word] * left[first]) for word in left)


def _numerator(number: Any) -> Any:
    return sp.numer(sp.factor(number))


def _same_sign(old: Any, new: Any) -> bool:
    """Whether one is a positive multiple of the other."""
    return bool(old == new or sp.factor(old / new).is_positive)


def _sign_cases(expr: Any) -> list[Any]:
    """Substitute a positive, a zero and a negative value for each x that is in an |x|."""
    abs_arguments = {absolute.args[0] for absolute in expr.atoms(sp.Abs)}
    indices = summation_indices(expr)
    alternatives = []
    for symbol in scalars_in(expr):
        if symbol in abs_arguments and symbol not in indices:
            values = [sign * sp.Dummy(symbol.name, positive=True) for sign in (1, 0, -1)]
            alternatives.append([(symbol, value) for value in values])
    return [substituted(expr, case) for case in product(*alternatives)]


def _with_squares_as_unknowns(number: Any) -> Any:
    """Replace each sum of squares with a non-negative unknown."""
    unknowns = {}
    for square in filter(_is_square, number.atoms(sp.Sum, sp.Trace)):
        # The 0 gives the unknown an argument even when the square holds no scalar.
        unknowns[square] = unknown(str(square), 0, *scalars_in(square), nonnegative=True)
    return number.xreplace(unknowns)


def _is_square(expr: Any) -> bool:
    """Whether this is a sum of terms that are never negative, or the trace of a product AᵀA."""
    if isinstance(expr, sp.Sum):
        return bool(expr.function.is_nonnegative)
    factors = expr.arg.args if isinstance(expr.arg, sp.MatMul) else []
    return len(factors) == 2 and factors[0] == sp.Transpose(factors[1])


def _is_one_unknown(written: Any, form: Any) -> bool:
    """Whether a sum or 1 × 1 product is a single unknown in its `scalar_form`."""
    return isinstance(written, sp.Sum | sp.Trace) and isinstance(form, sp.Symbol | AppliedUndef)
