"""Slower numpy versions of scipy's routines. `routines` says what each one returns."""

import math
from functools import lru_cache

import numpy as np

from ..inputs.checks import Array, Indices
from .floats import EPS, lengths

BLOCK = 40
MAX_TERMS = 10_000  # The continued fraction usually converges in a few dozen.


def solve_upper(R: Array, b: Array, transposed: bool) -> Array:
    """Back-substitute a block at a time, since `np.linalg.solve` takes cubic time even on R."""
    if transposed:
        # Rᵀ is a lower triangle, and becomes an upper one when both its axes are reversed.
        return solve_upper(R.T[::-1, ::-1], b[::-1], transposed=False)[::-1]
    x = np.array(b, dtype=float)
    for start in reversed(range(0, len(R), BLOCK)):
        block, later = slice(start, start + BLOCK), slice(start + BLOCK, None)
        x[block] = np.linalg.solve(R[block, block], x[block] - R[block, later] @ x[later])
    return x


def product(A: Array, B: Array) -> Array:
    """Multiply matrices. With no BLAS, einsum along contiguous rows is over twice as fast as @."""
    return np.einsum("ij,kj->ik", np.ascontiguousarray(A), np.ascontiguousarray(B.T))


def gram_of(A: Array) -> Array:
    """Return AᵀA, computing only the blocks on and above its diagonal."""
    columns = np.ascontiguousarray(A.T)
    upper = np.zeros((len(columns), len(columns)))
    for start in range(0, len(columns), BLOCK):
        upper[start : start + BLOCK, start:] = product(
            columns[start : start + BLOCK], columns[start:].T
        )
    return np.triu(upper) + np.triu(upper, 1).T


def pivoted_qr(A: Array) -> tuple[Array, Array, Indices]:
    """Factorise A by Householder reflections, pivoting on the longest remaining column."""
    if len(A) > 2 * A.shape[1] > 2 * BLOCK:
        # numpy's own QR cannot pivot, but it quickly leaves a small R with the same column lengths.
        first_Q, square = np.linalg.qr(A)
        Q, R, order = pivoted_qr(square)
        return product(first_Q, Q), R, order
    R = np.array(A, dtype=float)
    order = np.arange(R.shape[1])
    steps = min(R.shape)
    reflectors = []
    for k in range(steps):
        sizes = lengths(R[k:, k:])
        longest = k + int(sizes.argmax())
        R[:, [k, longest]] = R[:, [longest, k]]
        order[[k, longest]] = order[[longest, k]]
        reflectors.append(_householder_vector(R[k:, k], sizes.max()))
        _reflect(R[k:, k:], reflectors[k])

    Q = np.eye(len(R), steps)
    for k in reversed(range(steps)):
        _reflect(Q[k:, k:], reflectors[k])
    return Q, np.triu(R[:steps]), order


def _householder_vector(column: Array, length: float) -> Array:
    """Return the unit normal that reflects a column onto the first axis, or 0 if it is on it."""
    if not column[1:].any():
        return np.zeros(len(column))
    normal = column / length
    normal[0] += math.copysign(1, normal[0])
    return normal / np.linalg.norm(normal)


def _reflect(columns: Array, normal: Array) -> None:
    columns -= np.outer(2 * normal, normal @ columns)


def pivoted_cholesky(matrix: Array, tolerance: float) -> tuple[Array, Indices]:
    """Factorise by Cholesky's method, pivoting on the largest remaining diagonal entry."""
    R = np.zeros(matrix.shape)
    diagonal = np.diag(matrix).copy()
    chosen: list[int] = []
    while diagonal.max() > tolerance:
        k, j = len(chosen), int(diagonal.argmax())
        R[k] = (matrix[j] - R[:k, j] @ R[:k]) / np.sqrt(diagonal[j])
        diagonal -= R[k] ** 2
        diagonal[j] = 0
        chosen.append(j)
    others = np.setdiff1d(np.arange(len(matrix)), chosen)
    order = np.r_[chosen, others].astype(np.intp)
    return np.triu(R[: len(chosen), order]), order


def pivot_rows(A: Array) -> Indices:
    """Run Gaussian elimination with partial pivoting, and return the pivot rows."""
    rows = []
    for k in range(A.shape[1]):
        row = np.abs(A[:, k]).argmax()
        A[:, k:] -= np.outer(A[:, k] / A[row, k], A[row, k:])
        rows.append(row)
    return np.sort(rows)


def singular_values(matrix: Array) -> Array:
    """Take the SVD after a pivoted QR, which sorts the columns so that small values survive."""
    _, R, _ = pivoted_qr(matrix)
    return np.linalg.svd(R.T, compute_uv=False)


def beta_cdf(a: float, b: float, x: float) -> float:
    return _beta_cdf(a, b, x, 1 - x)


def t_tail(degrees_of_freedom: float, t: float) -> float:
    if math.isinf(t * t):
        return 0.0
    total = degrees_of_freedom + t * t
    return _beta_cdf(degrees_of_freedom / 2, 1 / 2, degrees_of_freedom / total, t * t / total)


@lru_cache  # A simulation asks for the same value thousands of times.
def t_critical(degrees_of_freedom: float, alpha: float) -> float:
    """Invert `t_tail` by bisection on a logarithmic scale."""
    low, high = 1e-100, 1e100
    while high > low * (1 + 4 * EPS):
        middle = math.sqrt(low * high)
        if t_tail(degrees_of_freedom, middle) > alpha:
            low = middle
        else:
            high = middle
    return high


def poisson_tail(count: int, mean: float) -> float:
    """Subtract the probabilities of the smaller counts from 1, which is accurate to about 10⁻¹²."""
    if mean == 0:
        return 0.0
    logs = [k * math.log(mean) - mean - math.lgamma(k + 1) for k in range(count)]
    return max(0.0, 1 - math.fsum(map(math.exp, logs)))


def _beta_cdf(a: float, b: float, x: float, rest: float) -> float:
    """Return the beta CDF. `rest` is 1 − x, passed in because that subtraction can lose digits."""
    if math.isnan(x):
        return math.nan
    if x <= 0:
        return 0.0
    if rest < (b + 1) / (a + b + 2):  # The fraction converges quickly only below the mean.
        return 1 - _lower_beta_tail(b, a, rest, x) if rest > 0 else 1.0
    return _lower_beta_tail(a, b, x, rest)


def _lower_beta_tail(a: float, b: float, x: float, rest: float) -> float:
    """Divide xᵃ(1 − x)ᵇ / aB(a, b) by the continued fraction 1 + d₁/(1 + d₂/(1 + …))."""
    log_beta = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
    prefactor = math.exp(a * math.log(x) + b * math.log(rest) - log_beta) / a

    # Lentz's method carries the ratios of successive numerators and of successive denominators.
    fraction, numerators, denominators = 1.0, 1.0, math.inf
    for term in range(1, MAX_TERMS):
        m = term // 2
        top = -(a + m) * (a + b + m) if term % 2 else m * (b - m)
        d = top * x / ((a + term - 1) * (a + term))
        numerators = 1 + d / numerators
        denominators = 1 + d / denominators
        fraction *= numerators / denominators
        if abs(numerators / denominators - 1) <= EPS:
            break
    return prefactor / fraction
