"""Draw seeded points that satisfy a list of statements, boundaries included.

Values are drawn at random. If a statement fails, one Newton step solves it for one symbol, which
is exact when it is linear in that symbol. A point is kept only if every statement then holds.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import product
from random import Random
from typing import Any

import numpy as np

from .arithmetic import ONE, Undefined, eliminate, sign_of
from .evaluation import Point, entries, identity, is_array, shaped_like
from .formula import Formula
from .instances import entry_symbol
from .sampling import DISTRIBUTIONS, Distribution, draw, draw_structured
from .statement import Statement, sides_of
from .tree import free_indices, free_symbols, sizes_in

SIZES = [(3, 2), (5, 3), (1, 1), (2, 3), (2, 2), (7, 2), (3, 3), (1, 2), (4, 1)]  # n and d
REDRAWS = 6

Residuals = Callable[[Point], list[Any]]  # numbers that are all zero where some facts hold


class PointSampler:
    """Draws values for the symbols of some formulas, such that the givens hold."""

    def __init__(
        self,
        formulas: Sequence[Formula],
        given: Sequence[Statement],
        shapes: Sequence[tuple[int, int]] = SIZES,
        distributions: Sequence[Distribution] = DISTRIBUTIONS,
    ) -> None:
        formulas = [*formulas, *sides_of(*given)]
        self.given = given
        self.shapes = shapes
        self.distributions = distributions
        self.symbols = free_symbols(*formulas)
        self.sizes = sorted(sizes_in(*formulas), key=str)
        self.indices = free_indices(*formulas)

    def points(self, trials: range, *also: Statement) -> Iterator[Point]:
        """Yield up to one point for each trial, repeated with every value of each free index."""
        # Facts with fewer symbols go first: after qᵀq = 1, Hq = hq can still be solved for H.
        facts = sorted([*self.given, *also], key=lambda fact: len(free_symbols(*fact.sides)))
        for trial in trials:
            rng = Random(trial)
            with suppress(Undefined):
                point = self._draw(trial, rng)
                for count in range(1, len(facts) + 1):
                    point = self._satisfy(point, facts[:count], rng, trial)
                for indexed in self._at_each_index(point):
                    if satisfies(indexed, facts):
                        yield indexed

    def suggested(self, numbers: dict[Any, Fraction]) -> list[Point]:
        """Return the point with these numbers at the first size, if the givens hold there."""
        with suppress(Undefined):
            values = self._draw(0, Random(0)).values
            for symbol in self._unknowns(self.symbols):
                values[symbol] = _overridden(symbol, values[symbol], numbers)
            point = Point(values)
            signs_fit = all(value > 0 for symbol, value in values.items() if symbol.is_positive)
            if signs_fit and satisfies(point, self.given):
                return [point]
        return []

    def _draw(self, trial: int, rng: Random) -> Point:
        """Draw a point, ignoring the givens."""
        n, d = self.shapes[trial % len(self.shapes)]
        fixed_sizes = {"n": n, "d": d}
        sizes = {}
        for symbol in self.sizes:
            if symbol.name in fixed_sizes:
                sizes[symbol] = Fraction(fixed_sizes[symbol.name])
            else:
                sizes[symbol] = Fraction(rng.randint(1, 4))
        integers = Point(sizes | dict.fromkeys(self.indices, ONE))

        distribution = self.distributions[trial % len(self.distributions)]
        unknowns = self._unknowns(self.symbols)
        return integers.with_values(
            {symbol: draw(symbol, integers, distribution, rng) for symbol in unknowns}
        )

    def _at_each_index(self, point: Point) -> Iterator[Point]:
        """Yield the point with each free index from 1 to the longest array's length, or 3."""
        lengths = [len(value) for value in point.values.values() if is_array(value)]
        largest = max([3, *lengths])
        index_values = [Fraction(k) for k in range(1, largest + 1)]
        for choice in product(index_values, repeat=len(self.indices)):
            yield point.with_values(dict(zip(self.indices, choice, strict=True)))

    def _unknowns(self, symbols: list[Any]) -> list[Any]:
        integers = [*self.sizes, *self.indices]
        return [symbol for symbol in symbols if symbol not in integers]

    def _satisfy(self, point: Point, facts: list[Statement], rng: Random, trial: int) -> Point:
        """Adjust the point so that the last fact holds as well as the earlier ones."""
        fact = facts[-1]
        on_boundary = fact.relation == r"\le" and trial % 3 == 2  # every third trial
        if not on_boundary and satisfies(point, facts):
            return point

        # q = 0 satisfies Hq = hq trivially, so only the later trials may use it.
        allow_zero_array = trial >= len(SIZES)
        tenths = [0, 10] if on_boundary else range(1, 10)
        symbols = self._unknowns(free_symbols(*fact.sides))
        for _ in range(REDRAWS):
            position = Fraction(rng.choice(tenths), 10)
            rng.shuffle(symbols)
            symbols.sort(key=lambda symbol: _has_several_columns(point.values[symbol]))
            for symbol in symbols:
                with suppress(Undefined):
                    value = _solve_for(point, symbol, facts, position)
                    candidate = point.with_values({symbol: value})
                    is_usable = _is_usable(symbol, value, allow_zero_array)
                    if is_usable and satisfies(candidate, facts):
                        return candidate
            point = point.with_values(
                {symbol: draw_structured(symbol, point, rng) for symbol in symbols}
            )
            if satisfies(point, facts):
                return point
        raise Undefined


def satisfies(point: Point, facts: Sequence[Statement]) -> bool:
    try:
        return all(map(point.holds, reversed(facts)))
    except Undefined:
        return False


def _overridden(symbol: Any, drawn: Any, numbers: dict[Any, Fraction]) -> Any:
    """Replace each entry of the drawn value that `numbers` names."""
    if symbol.is_Symbol:
        return numbers.get(symbol, drawn)
    matrix = drawn.copy()
    for (row, column), entry in np.ndenumerate(drawn):
        matrix[row, column] = numbers.get(entry_symbol(symbol.name, row + 1, column + 1), entry)
    return matrix


def _has_several_columns(value: Any) -> bool:
    return is_array(value) and value.shape[1] > 1


def _is_usable(symbol: Any, value: Any, allow_zero_array: bool) -> bool:
    if symbol.is_positive and sign_of(value) <= 0:
        return False
    is_zero_array = is_array(value) and not any(value.flat)
    return allow_zero_array or not is_zero_array


def _solve_for(point: Point, symbol: Any, facts: list[Statement], position: Fraction) -> Any:
    """Solve for the symbol, aiming to meet the last fact and keep the earlier equations."""
    *earlier, fact = facts
    if fact.relation == "=" and fact.sides[0].value == symbol:
        return point.of(fact.sides[1])
    equations = [other for other in earlier if other.relation == "="]

    def residuals(candidate: Point) -> list[Any]:
        found = []
        for statement in (*equations, fact):
            found += _residuals(candidate, statement, position)
        return found

    return _newton_step(point, symbol, residuals)


def _residuals(point: Point, fact: Statement, position: Fraction) -> list[Any]:
    """Return residuals such that the fact holds where they are all zero.

    An inequality becomes an equation for one of its solutions, which `position` selects.
    """
    differences = point.differences_in(fact)
    if fact.relation == "=":
        return differences
    if len(differences) == 1:
        slack = 4 * position * (1 - position)  # Positions 0 and 1 are on the boundary.
        return [differences[0] + slack]
    # For a < x < b, put x this fraction of the way from a to b.
    return [differences[0] - position * sum(differences)]


def _newton_step(point: Point, symbol: Any, residuals: Residuals) -> Any:
    """Take one Newton step in the symbol, which zeroes residuals that are linear in it."""
    value = point.values[symbol]
    start = entries(value)
    at_start = residuals(point)

    jacobian_columns = []
    for unit_vector in identity(len(start)):
        stepped = [entry + step for entry, step in zip(start, unit_vector, strict=True)]
        at_step = residuals(point.with_values({symbol: shaped_like(value, stepped)}))
        changes = [after - before for before, after in zip(at_start, at_step, strict=True)]
        jacobian_columns.append(changes)

    augmented = [list(row) for row in zip(*jacobian_columns, at_start, strict=True)]
    pivot_columns = eliminate(augmented, len(start))
    solution = list(start)
    for row, column in enumerate(pivot_columns):
        solution[column] = start[column] - augmented[row][-1]
    return shaped_like(value, solution)
