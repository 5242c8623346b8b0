"""Solve tall, well-conditioned problems quickly from the Gram matrix ZᵀZ.

ZᵀZ squares the condition number, and cannot tell an exact dependence from a near one. These
functions therefore return None whenever they are unsure, and the caller falls back on QR.
Z is never stored whole: its rows are made from X a block at a time.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ..inputs.checks import Array, Indices
from .floats import are_moderate
from .problem import EVERY, Problem
from .rank import Columns, ColumnSpace, column_space, noise_floor_of
from .routines import cholesky, gram_of, pivoted_cholesky, product, solve_factorised, solve_upper

MIN_CELLS = 256  # A smaller X is worked by hand, so it gets the correctly rounded answer of QR.
BLOCK_ROWS = 1024  # Rows are centred in blocks that fit in the processor's cache.
MAX_MEAN = 1e9  # In standard deviations. Beyond this, storing X leaves too few digits of Z.
MIN_COEFFICIENT = 1e-7  # Between unit columns, a smaller one may be ZᵀZ's own round-off.
MAX_CONDITION_UNREFINED = 1e4  # Up to this κ, the scaled ZᵀZ keeps twelve digits unaided.
MAX_CONDITION = 1e6  # Up to this κ, one more pass over X recovers the lost digits.


@dataclass(frozen=True)
class Moments:
    """ZᵀZ and Zᵀy, once each column of Z has length 1. A constant column has only zeros."""

    gram: Array
    moment: Array
    lengths: Array
    means: Array
    leftover: Array  # This is the part of each mean that is too small for float64 to hold.

    @property
    def scales(self) -> Array:
        """What each column was divided by."""
        return np.where(self.lengths > 0, self.lengths, 1)


def moments_of(problem: Problem) -> Moments | None:
    """Form ZᵀZ and Zᵀy, or return None if X is too small, too wide or too badly scaled."""
    X, total = problem.X, problem.total_weight
    n, d = X.shape
    if X.size < MIN_CELLS or d >= n:
        return None
    with np.errstate(over="ignore", invalid="ignore"):
        shift = problem.ones**2 @ X / total if problem.intercept else np.zeros(d)
        gram, moment, offset = _cross_products(problem, shift)
        lengths = np.sqrt(gram.diagonal())
        is_usable = are_moderate(lengths) & (np.abs(shift) * total**0.5 < MAX_MEAN * lengths)
        means = shift + offset
        leftover = offset - (means - shift)
    if not (is_usable.any() and np.isfinite(moment).all()):
        return None
    if not is_usable.all():
        # Any other column is acceptable only if it is constant, since centring then removes it.
        others = ~is_usable
        means[others] = X[0, others] if problem.intercept else 0
        if np.any(X[:, others] != means[others]):
            return None
        gram[others, :] = gram[:, others] = moment[others] = 0
        lengths[others] = leftover[others] = 0
    scales = np.where(is_usable, lengths, 1)
    return Moments(gram / scales / scales[:, None], moment / scales, lengths, means, leftover)


def is_conditioned(gram: Array, limit: float = MAX_CONDITION) -> bool:
    """Tell whether κ is surely below `limit`, at a fraction of the cost of the eigenvalues."""
    # Both of these norms are at least the largest eigenvalue.
    largest = min(np.sqrt(np.vdot(gram, gram)), np.abs(gram).sum(axis=0).max())
    return cholesky(gram - largest / limit * np.eye(len(gram))) is not None


@dataclass(frozen=True)
class NormalEquation:
    """A well-conditioned normal equation, factorised on a basis of the columns."""

    problem: Problem
    moments: Moments
    columns: Columns

    @classmethod
    def of(cls, problem: Problem) -> Self | None:
        """Factorise ZᵀZ, or return None if the problem does not suit this route."""
        moments = moments_of(problem)
        columns = _factorise(problem, moments) if moments else None
        return cls(problem, moments, columns) if moments and columns else None

    @property
    def moment(self) -> Array:
        """Zᵀy, on the basis columns."""
        return (self.moments.moment * self.moments.lengths)[self.columns.basis]

    def solve(self) -> tuple[float, Array]:
        """Return the least-squares intercept, and the slopes of the basis columns."""
        problem, columns, leftover = self.problem, self.columns, self.moments.leftover
        (y, mean), basis = problem.target, columns.basis
        w = np.zeros(len(columns.means))
        w[basis] = solve_factorised(columns.R, self.moment)

        # One step of iterative refinement recovers the digits that ZᵀZ lost.
        moment = np.zeros(len(w))
        for rows, Z in _blocks(problem, columns.means):
            r = y[rows] - Z @ w + problem.ones[rows] * (leftover @ w)
            moment += r @ Z
        w[basis] += solve_factorised(columns.R, moment[basis])
        return float(mean - columns.means @ w - leftover @ w), w[basis]

    def reduce(self) -> tuple[Columns, Array]:
        """Return the columns with an accurate R, and Qᵀy, without building Q."""
        columns, basis = self.columns, self.columns.basis
        if is_conditioned(self.moments.gram[basis][:, basis], MAX_CONDITION_UNREFINED):
            return columns, solve_upper(columns.R, self.moment, transposed=True)
        gram, moment, _ = _cross_products(self.problem, columns.means, self._whitening())
        second_R = np.linalg.cholesky(gram).T
        target = solve_upper(second_R, moment, transposed=True)
        return replace(columns, R=second_R @ columns.R), target

    def column_space(self) -> ColumnSpace:
        """Return the columns with an accurate R, and Q."""
        Z, _ = self.problem.centre(self.problem.X, order="K")
        Q = product(Z, self._whitening())
        second_R = np.linalg.cholesky(gram_of(Q)).T
        factors = vars(self.columns) | {"R": second_R @ self.columns.R}
        return ColumnSpace(**factors, Q=product(Q, solve_upper(second_R, np.eye(len(second_R)))))

    def _whitening(self) -> Array:
        """Return R⁻¹. ZR⁻¹ is nearly orthonormal, so a second Cholesky pass loses nothing."""
        columns = self.columns
        inverse = np.zeros((len(columns.means), columns.rank))
        inverse[columns.basis] = solve_upper(columns.R, np.eye(columns.rank))
        return inverse


def orthonormal_basis(problem: Problem) -> ColumnSpace:
    """Factorise Z as QR: by CholeskyQR2 if that is accurate, and otherwise by reflections."""
    equation = NormalEquation.of(problem)
    return equation.column_space() if equation else column_space(problem)


def basis_columns(problem: Problem) -> Columns:
    """Find a basis of the columns, for a caller that needs neither Q nor every digit of R."""
    equation = NormalEquation.of(problem)
    return equation.columns if equation else column_space(problem)


def _factorise(problem: Problem, moments: Moments) -> Columns | None:
    """Find a basis of the columns, or return None if it is not well conditioned."""
    gram, scales = moments.gram, moments.scales
    noise_floor = noise_floor_of(problem, moments.lengths, moments.means)
    if is_conditioned(gram):
        basis, R = np.arange(len(gram)), np.linalg.cholesky(gram).T
        return Columns(R * scales, basis, basis[:0], R[:, :0], moments.means, noise_floor)

    R, order = pivoted_cholesky(gram, MIN_COEFFICIENT / 1000)
    rank = len(R)
    basis, redundant, R = order[:rank], order[rank:], R[:, :rank]
    if not is_conditioned(gram[basis][:, basis]):
        return None
    coefficients = (
        _sparse_coefficients(gram, R, basis, redundant) * scales[redundant] / scales[basis, None]
    )
    columns = Columns(R * scales[basis], basis, redundant, coefficients, moments.means, noise_floor)
    return columns if _dependences_hold(problem, columns) else None


def _sparse_coefficients(gram: Array, R: Array, basis: Indices, redundant: Indices) -> Array:
    """Express each redundant column in the basis, and zero the negligible coefficients."""
    coefficients = solve_factorised(R, gram[np.ix_(basis, redundant)])
    is_term = np.abs(coefficients) > MIN_COEFFICIENT
    # Solving again on the columns in use keeps out the round-off of the others.
    is_used = is_term.any(axis=1)
    used = basis[is_used]
    rows = gram[used]
    coefficients[is_used] = np.linalg.solve(rows[:, used], rows[:, redundant])
    return coefficients * is_term


def _blocks(
    problem: Problem, shift: Array, columns: Indices | slice = EVERY
) -> Iterator[tuple[slice, Array]]:
    """Yield each block of rows, and its part of the weighted X − shift."""
    for first in range(0, len(problem.y), BLOCK_ROWS):
        rows = slice(first, first + BLOCK_ROWS)
        yield rows, problem.weigh(problem.X[rows, columns] - shift[columns], rows)


def _cross_products(
    problem: Problem, shift: Array, transform: Array | None = None
) -> tuple[Array, Array, Array]:
    """Accumulate ZᵀZ and Zᵀy, with Z multiplied by `transform` if there is one.

    `shift` need only be near the means. The third result is how far it falls short of them.
    """
    y, _ = problem.target
    width = len(shift) if transform is None else transform.shape[1]
    gram, moment, sums = np.zeros((width, width)), np.zeros(width), np.zeros(width)
    for rows, Z in _blocks(problem, shift):
        if transform is not None:
            Z = product(Z, transform)
        gram += gram_of(Z)
        moment += y[rows] @ Z
        sums += problem.ones[rows] @ Z
    offset = problem.intercept * sums / problem.total_weight
    return gram - sums[:, None] * offset, moment, offset


def _dependences_hold(problem: Problem, columns: Columns) -> bool:
    """Check each linear dependence on X itself, to half the tolerance of `column_space`."""
    count = len(columns.redundant)
    null = np.zeros((len(columns.means), count))  # Each column should be a null vector of Z.
    null[columns.basis] = columns.coefficients
    null[columns.redundant] = -np.eye(count)
    null /= np.abs(null * columns.noise_floor[:, None]).max(axis=0)  # Round-off is now 1.

    involved = columns.dependent
    sums, squares = np.zeros(count), np.zeros(count)
    for rows, Z in _blocks(problem, columns.means, involved):
        residual = Z @ null[involved]
        sums += problem.ones[rows] @ residual
        squares += np.sum(residual**2, axis=0)
    if problem.intercept:
        squares -= sums**2 / problem.total_weight
    return bool(np.all(squares <= 0.5**2))
