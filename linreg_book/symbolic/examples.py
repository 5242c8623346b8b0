"""Evaluate formulas at seeded points, so that a reader's formula can be marked against them."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from random import Random
from typing import Any

import numpy as np

from .arithmetic import Undefined, interval
from .evaluation import Point, entries, shaped_like
from .formula import Formula
from .points import PointSampler, satisfies
from .statement import Statement

# Sizes with n > d are tried first, so that XᵀX is invertible. n and d always differ.
TALL, WIDE = [(3, 2), (5, 3), (4, 2), (6, 4)], [(2, 3), (3, 5), (2, 4)]
TRIES_PER_POINT = 10


def _small_integer(rng: Random) -> Fraction:
    return Fraction(rng.choice([-2, -1, 1, 2, 3, 4]))


def _wide_range(rng: Random) -> Fraction:
    """Draw from a wide range of magnitudes, so that each branch of a max is reached."""
    return Fraction(rng.choice([-1, 1]) * rng.randint(101, 997), rng.choice([100, 1000]))


def values_at_examples(
    formulas: Sequence[Formula], given: Sequence[Statement], example: Mapping[Formula, Any]
) -> list[list[Any]]:
    """Evaluate each formula at several points, giving each value as a list of rows.

    The first point uses the values in `example`, and small integers for the other symbols.
    """
    count = 4 if any(formula.shape for formula in formulas) else 12
    for sizes in (TALL, WIDE):
        small = PointSampler(formulas, given, sizes[:1], [_small_integer]).points(
            range(TRIES_PER_POINT)
        )
        chosen = (_with_example(example, point) for point in small)
        first = _evaluate_at(formulas, (point for point in chosen if satisfies(point, given)), 1)
        spread = PointSampler(formulas, given, sizes, [_wide_range]).points(
            range(TRIES_PER_POINT * count)
        )
        others = _evaluate_at(formulas, spread, count)
        if example and not first:
            raise ValueError("The example breaks a given, or a formula has no value. Change it.")
        if len(others) == count:
            return [list(values) for values in zip(*first, *others, strict=True)]
    raise ValueError("No numbers were found at which every formula has a value. Check the givens.")


def _with_example(example: Mapping[Formula, Any], point: Point) -> Point:
    for symbol, value in example.items():
        exact = [Fraction(str(entry)) for entry in np.ravel(value)]
        point = point.with_values({symbol.value: shaped_like(point.of(symbol), exact)})
    return point


def _evaluate_at(
    formulas: Sequence[Formula], points: Iterable[Point], count: int
) -> list[list[Any]]:
    """Evaluate the formulas at the first `count` points where they are all defined."""
    found = []
    for point in points:
        with suppress(Undefined):
            found.append([_in_floats(point.of(formula)) for formula in formulas])
        if len(found) == count:
            break
    return found


def _in_floats(value: Any) -> list[list[float]]:
    numbers = [float(f"{float(interval(entry).mid):.13g}") for entry in entries(value)]
    return list(np.reshape(numbers, np.shape(value) or (1, 1)).tolist())
