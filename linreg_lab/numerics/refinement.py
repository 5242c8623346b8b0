"""Solve least squares to full precision, by QR with iterative refinement.

Björck's refinement recovers the digits that plain QR loses, by correcting the weights and the
residual together. It works only if the errors are computed in more than float64 precision, which
the compensated sums and products at the end of this file provide.
"""

import numpy as np

from ..inputs.checks import Array, Indices
from .floats import EPS, powers_of_two
from .problem import Problem
from .routines import qr, solve_upper

MAX_ITERATIONS = 10  # Each gains as many digits as plain QR keeps, so two or three are usual.


def refined_solution(problem: Problem, columns: Indices) -> tuple[float, Array]:
    """Return the least-squares intercept and slopes on the given independent columns of X."""
    X, y, intercept = problem.X, problem.weigh(problem.y), problem.intercept
    if not (intercept or len(columns)):
        return 0.0, np.zeros(0)
    A: Array = np.ones((len(y), intercept + len(columns)), order="F")
    shifts = np.zeros(A.shape[1])
    for k, j in enumerate(columns, start=intercept):
        shifts[k] = _exact_shift(X[:, j]) if intercept else 0
        A[:, k] = X[:, j] - shifts[k]
    A = problem.weigh(A)
    scales, y_scale = powers_of_two(A), powers_of_two(y)
    A /= scales

    w, remainder = _refine(A, y / y_scale)
    slopes = (w / scales * y_scale)[int(intercept) :]
    if not intercept:
        return 0.0, slopes
    # Undoing the shifts can cancel most of the intercept, so use w to twice the precision.
    undo = np.r_[1, -shifts[1:]] / scales
    return (_compensated_dot(undo, w) + undo @ remainder) * y_scale, slopes


def _refine(A: Array, y: Array) -> tuple[Array, Array]:
    """Solve r + Aw = y and Aᵀr = 0. Also return the part of w too small for float64 to hold."""
    Q, R = qr(A)
    w = solve_upper(R, Q.T @ y)
    r = y - A @ w
    for _ in range(MAX_ITERATIONS):
        defect = _defect(A, y, w, r)
        moment = np.array([_compensated_dot(column, r) for column in A.T])  # Aᵀr should be 0.
        change = Q.T @ defect + solve_upper(R, moment, transposed=True)
        step = solve_upper(R, change)
        w, remainder = _two_sum(w, step)
        r += defect - Q @ change
        if np.all(np.abs(step) <= EPS * np.maximum(np.abs(w), EPS)):
            break
    return w, remainder


def _exact_shift(x: Array) -> float:
    """Return an offset that subtracts exactly, as one does if all x are within a factor of 2."""
    low, high = x.min(), x.max()
    close_and_positive = high / 2 <= low
    close_and_negative = high <= low / 2
    return float(x[0]) if close_and_positive or close_and_negative else 0.0


def _defect(A: Array, y: Array, w: Array, r: Array) -> Array:
    """Compute y − r − Aw as if in twice the precision."""
    total, lost = _two_sum(y, -r)
    for column, weight in zip(A.T, w, strict=True):
        product, lost_in_product = _two_product(column, -weight)
        total, lost_in_sum = _two_sum(total, product)
        lost += lost_in_product + lost_in_sum
    return total + lost


def _compensated_dot(a: Array, b: Array) -> float:
    """Compute a · b as if in twice the precision."""
    products, lost = _two_product(a, b)
    # Rounded onto a coarse grid, the products add up with no error at all.
    grid = 4 * powers_of_two(products * len(products))
    coarse = (products + grid) - grid
    return float(coarse.sum() + ((products - coarse) + lost).sum())


def _two_sum(a: Array, b: Array) -> tuple[Array, Array]:
    """Return the rounded a + b, and its exact rounding error (Knuth)."""
    total = a + b
    b_kept = total - a
    return total, (a - (total - b_kept)) + (b - b_kept)


def _two_product(a: Array, b: Array) -> tuple[Array, Array]:
    """Return the rounded a × b, and its exact rounding error (Dekker)."""
    a_high, a_low = _split(a)
    b_high, b_low = _split(b)
    product = a * b
    lost = (a_high * b_high - product) + a_high * b_low + a_low * b_high + a_low * b_low
    return product, lost


def _split(a: Array) -> tuple[Array, Array]:
    """Split a into two 26-bit parts, whose products are exact (Veltkamp)."""
    scaled = (2**27 + 1) * a
    high = scaled - (scaled - a)
    return high, a - high
