"""The code exercises of Part II. In each, X already has its column of ones."""

from collections.abc import Callable
from functools import partial

import numpy as np

from linreg_lab.inputs.checks import Array
from linreg_lab.textbook import gradient, normal_equation, one_pass, project

from ..code.checker import Exercise
from ..code.diagnoses import DIVIDED_TWICE
from ..code.pictures import THREE_POINTS, Scene
from .descent import OUTSIDE_LOOP


def _wrong_divisor(
    X: Array, y: Array, w: Array, rate: float, size: int, divisor: Callable[[int], int]
) -> Array:
    """`divisor` is given the number of rows in the batch, which is what it should return."""
    for first in range(0, len(y), size):
        rows = slice(first, first + size)
        count = len(y[rows])
        w = w - rate * gradient(X[rows], y[rows], w) * count / divisor(count)
    return w


def _whole_batches_only(X: Array, y: Array, w: Array, rate: float, size: int) -> Array:
    kept = len(y) // size * size
    return one_pass(X[:kept], y[:kept], w, rate, size)


def _last_batch_only(X: Array, y: Array, w: Array, rate: float, size: int) -> Array:
    last = (len(y) - 1) // size * size
    return one_pass(X[last:], y[last:], w, rate, size)


EXERCISES = {
    "normal_equation": Exercise(
        lambda p: {"X": p.X, "y": p.y},
        normal_equation,
        {
            "This inverts XᵀX entry by entry. Use np.linalg.solve.": (
                lambda X, y: (1 / (X.T @ X)) @ X.T @ y
            ),
            "One side is divided by n and the other is not.": (
                lambda X, y: normal_equation(X, y) * len(y),
                lambda X, y: normal_equation(X, y) / len(y),
            ),
        },
    ),
    "shadow": Exercise(
        lambda p: {"X": p.X, "y": p.y},
        project,
        {
            "These are the weights. The projection is X times them.": (normal_equation),
            "This is the residual, the part of y outside the column space.": (
                lambda X, y: y - project(X, y)
            ),
            "XXᵀy projects only if the columns are orthonormal. Put (XᵀX)⁻¹ between them.": (
                lambda X, y: X @ X.T @ y
            ),
            "This adds up the projections onto single columns, which works only if they are "
            "perpendicular.": lambda X, y: X @ (X.T @ y / np.sum(X**2, axis=0)),
        },
    ),
    "one_pass": Exercise(
        lambda p: {
            "X": p.X,
            "y": p.y,
            "w": p.w,
            "rate": p.pick(0.2, 0.1, 0.05, 0.03, 0.02),
            "size": p.pick(2, 3, 1, 4, 5),
        },
        one_pass,
        {
            "Divide each gradient by the number of rows in its own batch. The last may be short.": (
                lambda X, y, w, rate, size: _wrong_divisor(X, y, w, rate, size, lambda _: 1),
                lambda X, y, w, rate, size: _wrong_divisor(X, y, w, rate, size, lambda _: size),
                lambda X, y, w, rate, size: _wrong_divisor(X, y, w, rate, size, lambda _: len(y)),
            ),
            DIVIDED_TWICE: (
                partial(_wrong_divisor, divisor=lambda count: count**2),
                lambda X, y, w, rate, size: one_pass(X, y, w, rate / len(y), size),
            ),
            f"Only the last batch takes a step. {OUTSIDE_LOOP}": _last_batch_only,
            "The last, shorter batch is skipped.": _whole_batches_only,
            "The sign is wrong. These steps go uphill.": (
                lambda X, y, w, rate, size: one_pass(X, y, w, -rate, size)
            ),
            "This is one step on all the rows. Take a step for each batch.": (
                lambda X, y, w, rate, size: one_pass(X, y, w, rate, len(y))
            ),
        },
        Scene(
            THREE_POINTS,
            40,
            "Each step here is one pass over the three points, in batches of 2 at a rate of 0.2. "
            "At a fixed rate, even the right path ends beside the minimum.",
            lambda X, y, w: {"X": X, "y": y, "w": w, "rate": 0.2, "size": 2},
        ),
    ),
}
