"""Search for a counter-example, by evaluating both sides at points where the givens hold."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain, combinations
from typing import Any

import mpmath

from .arithmetic import Bounds, Undefined, interval, sign_of
from .errors import FalseStep, Undecided
from .evaluation import Point
from .formula import Formula
from .points import SIZES, PointSampler
from .statement import Statement, sides_of
from .tree import free_symbols

TRIALS = range(12)
FURTHER_TRIALS = range(12, 60)  # These run only when the first trials are inconclusive.
MAX_INTERVAL_WIDTH = 1e-30  # A wider interval around 0 is no evidence that two sides are equal.

FaultFinder = Callable[[Point], str | None]  # what is wrong with a link at a point, if anything


class Witness:
    """Tests the links of one chain in turn. It can refute a link, but never prove one."""

    def __init__(self, steps: Sequence[Formula | Statement], given: Sequence[Statement]) -> None:
        self.sampler = PointSampler(sides_of(*steps), given)
        self.points = list(self.sampler.points(TRIALS))
        self.passed: list[Formula] = []
        self._sizes = sorted(self.sampler.sizes, key=lambda symbol: symbol.name != "n")

    def compare(
        self, left: Formula, right: Formula, at_least: bool, first: Iterable[Point] = ()
    ) -> None:
        """Raise unless left = right, or left ≥ right, at every point where both have a value."""

        def fault(point: Point) -> str | None:
            for difference in point.differences(left, right):
                sign = _sign_of_difference(difference)
                holds = sign >= 0 if at_least else sign == 0
                if not holds:
                    return f"the two sides differ by {_magnitude(difference)}"
            return None

        self._test([left, right], fault, first)

    def equivalent(self, before: Statement, after: Statement) -> None:
        """Raise unless both statements have the same truth value, at points that satisfy each."""

        def fault(point: Point) -> str | None:
            if point.holds(before) != point.holds(after):
                return "one statement holds and the other does not"
            return None

        trials = range(len(SIZES))
        where_before_holds = self.sampler.points(trials, before)
        where_after_holds = self.sampler.points(trials, after)
        self._test(sides_of(before, after), fault, chain(where_before_holds, where_after_holds))

    def limits_on_sizes(self) -> list[str]:
        """List the constraints, such as "n = d", that hold wherever the chain is defined."""
        usable = list(filter(self._is_usable, self.points))
        if self._shared_by(usable):  # A few points may agree by chance, so draw more.
            usable += filter(self._is_usable, self.sampler.points(FURTHER_TRIALS))
        return self._shared_by(usable)

    def _shared_by(self, points: list[Point]) -> list[str]:
        values = {size: [point.values[size] for point in points] for size in self._sizes}
        fixed = [f"{size} = {seen[0]}" for size, seen in values.items() if len(set(seen)) == 1]
        tied = [f"{a} = {b}" for a, b in combinations(values, 2) if values[a] == values[b]]
        return fixed or tied

    def _test(self, sides: list[Formula], fault: FaultFinder, first: Iterable[Point]) -> None:
        # Build a list, so that every point is searched for a fault even after one has agreed.
        agreements = [self._agrees(point, sides, fault) for point in chain(first, self.points)]
        if not any(agreements):
            further_points = self.sampler.points(FURTHER_TRIALS)
            agreements = [self._agrees(point, sides, fault) for point in further_points]
        if not any(agreements):
            raise Undecided(
                "no numbers were found at which the givens hold and every line has a value. Look "
                "for givens that contradict each other, a division by 0 or a missing inverse."
            )
        self.passed += sides

    def _agrees(self, point: Point, sides: list[Formula], fault: FaultFinder) -> bool:
        """Whether the point supports the link. Raise `FalseStep` if it is a counter-example."""
        try:
            problem = fault(point)
            if problem:
                counter_example = f"for exact numbers{self._where(point, sides)}, {problem}"
                raise FalseStep(f"{counter_example}.", witness=counter_example)
        except Undefined:
            return False
        return self._is_usable(point)

    def _is_usable(self, point: Point) -> bool:
        """Whether all the lines so far have a value here, and no size is 1."""
        try:
            for earlier in self.passed:
                point.of(earlier)
        except Undefined:
            return False
        # wwᵀ has an inverse at d = 1, but that is no ground for a claim about every d.
        return all(point.values[size] > 1 for size in self.sampler.sizes)

    def _where(self, point: Point, sides: list[Formula]) -> str:
        """Describe the sizes and indices that the sides use, as in " at n = 3, d = 2"."""
        used = free_symbols(*sides)
        counts = [*self._sizes, *self.sampler.indices]
        settings = [f"{symbol} = {point.values[symbol]}" for symbol in counts if symbol in used]
        return f" at {', '.join(settings)}" if settings else ""


def _sign_of_difference(difference: Any) -> int:
    """Return the sign, treating a narrow interval around 0 as 0."""
    if isinstance(difference, Bounds) and 0 in difference.interval:
        if difference.interval.delta > MAX_INTERVAL_WIDTH:
            raise Undefined
        return 0
    return sign_of(difference)


def _magnitude(difference: Any) -> str:
    """Format the absolute value to three significant figures."""
    magnitude = mpmath.mpf(abs(interval(difference)).mid)
    fits_a_float = 1e-300 < magnitude < 1e300
    return f"{float(magnitude):.3g}" if fits_a_float else mpmath.nstr(magnitude, 3)
