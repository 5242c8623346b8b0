"""Draw random values for a symbol, as exact fractions."""

from collections.abc import Callable
from fractions import Fraction
from random import Random
from typing import Any

import numpy as np

from .arithmetic import ONE, ZERO
from .evaluation import Point, identity, inverse

Distribution = Callable[[Random], Fraction]


def _either_sign(rng: Random) -> Fraction:
    sign = rng.choice([-1, 1])
    return sign * Fraction(rng.randint(1, 9), rng.choice([1, 4]))


def _positive(rng: Random) -> Fraction:
    """Draw positive values, so that log is defined."""
    return Fraction(rng.randint(1, 9), rng.choice([2, 10]))


def _small_integer(rng: Random) -> Fraction:
    """Draw small integers, which often hit ties and the kinks of |x| and max."""
    return Fraction(rng.randint(-1, 2))


def _sevenths(rng: Random) -> Fraction:
    return Fraction(rng.randint(-40, 40), 7)


def _zero(rng: Random) -> Fraction:
    return ZERO


DISTRIBUTIONS: list[Distribution] = [_either_sign, _positive, _small_integer, _sevenths, _zero]


def draw(symbol: Any, sizes: Point, distribution: Distribution, rng: Random) -> Any:
    if not symbol.is_Symbol:
        rows, columns = sizes.shape(symbol)
        return _draw_matrix(rows, columns, distribution, rng)
    number = distribution(rng)
    if not symbol.is_positive:
        return number
    return ONE if number == 0 else abs(number)


def _draw_matrix(rows: int, columns: int, distribution: Distribution, rng: Random) -> Any:
    numbers = [distribution(rng) for _ in range(rows * columns)]
    return np.array(numbers).reshape(rows, columns)


def draw_structured(symbol: Any, point: Point, rng: Random) -> Any:
    """Draw a diagonal, projection or orthonormal matrix, which linear solving would miss."""
    plain = draw(symbol, point, rng.choice(DISTRIBUTIONS), rng)
    if symbol.is_Symbol:
        return plain
    rows, columns = plain.shape
    size = max(rows, columns)
    choice = rng.random()
    if choice < 0.25:
        diagonal_mask = identity(size)[:rows, :columns]
        return plain * diagonal_mask
    orthogonal = _draw_orthogonal(size, rng)
    if choice < 0.5 and rows == columns:  # a projection
        eigenvalues = np.array([rng.choice([ZERO, ONE]) for _ in range(size)])
        return (orthogonal * eigenvalues) @ orthogonal.T
    return orthogonal[:rows, :columns]


def _draw_orthogonal(size: int, rng: Random) -> Any:
    """Draw an orthogonal matrix by the Cayley transform, which keeps its entries rational."""
    square = _draw_matrix(size, size, _small_integer, rng)
    skew = square - square.T
    orthogonal = (identity(size) - skew) @ inverse(identity(size) + skew)
    orthogonal[:, 0] *= rng.choice([-1, 1])
    return orthogonal
