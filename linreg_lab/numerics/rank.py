"""Find the numerical rank of X: a basis of its columns, and the others in terms of that basis."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..inputs.checks import Array, Indices
from ..results.pickles import renamed_fields
from .floats import EPS, lengths
from .problem import Problem
from .routines import pivoted_qr, qr, solve_upper


@dataclass(frozen=True)
class Columns:
    """A basis of the centred columns of X, and the other columns as linear combinations of it.

    With Z the centred X, Z[:, basis] = Q @ R for some orthonormal Q, and
    Z[:, redundant] = Z[:, basis] @ coefficients.
    """

    R: Array
    basis: Indices
    redundant: Indices
    coefficients: Array
    means: Array
    noise_floor: Array  # The Euclidean length of each column's round-off.

    __setstate__ = renamed_fields(spare="redundant", recipe="coefficients", noise="noise_floor")

    @property
    def rank(self) -> int:
        return len(self.basis)

    @property
    def dependent(self) -> Indices:
        """Every column, basic or redundant, that takes part in a linear dependence."""
        terms = self.basis[self.coefficients.any(axis=1)]
        return np.sort(np.r_[terms, self.redundant])

    def coordinates(self) -> Array:
        """Return the rank × d matrix T with Z = Q @ T."""
        T = np.empty((self.rank, len(self.means)))
        T[:, self.basis] = self.R
        T[:, self.redundant] = self.R @ self.coefficients
        return T

    def row_space(self) -> Array:
        """Return the rank × d matrix S with Z = Z[:, basis] @ S, whose rows span those of Z."""
        S = np.zeros((self.rank, len(self.means)))
        S[:, self.basis] = np.eye(self.rank)
        S[:, self.redundant] = self.coefficients
        return S

    def lengths(self) -> Array:
        """Return the Euclidean length of each centred column."""
        return lengths(self.coordinates())


@dataclass(frozen=True)
class ColumnSpace(Columns):
    """`Columns` together with the orthonormal factor Q, which is as large as X."""

    Q: Array


def column_space(problem: Problem) -> ColumnSpace:
    """Factorise the centred X by rank-revealing QR, with each column scaled by its noise floor.

    A column is redundant when its component outside the span of the earlier pivots is no larger
    than its own round-off. That test gives the same answer in metres and miles, or Celsius and
    kelvin.
    """
    Z, means = problem.centre(problem.X)
    noise_floor = noise_floor_of(problem, lengths(Z), means)
    Z /= noise_floor
    Q, R, order = pivoted_qr(Z, overwrite=True)
    above_round_off = int(np.sum(np.abs(np.diag(R)) > 1))
    rank = min(above_round_off, len(Z) - problem.intercept)
    columns = columns_from_qr(R[:rank], order, means, noise_floor)
    return ColumnSpace(**vars(columns), Q=Q[:, :rank])


def columns_from_qr(R: Array, order: Indices, means: Array, noise_floor: Array) -> Columns:
    """Build `Columns` from the first rank rows of a pivoted R, in units of the noise floor."""
    rank = len(R)
    basis, redundant = order[:rank], order[rank:]
    basis_R = R[:, :rank]
    coefficients = (
        _sparse_coefficients(basis_R, R[:, rank:])
        * noise_floor[redundant]
        / noise_floor[basis, None]
    )
    return Columns(basis_R * noise_floor[basis], basis, redundant, coefficients, means, noise_floor)


def noise_floor_of(problem: Problem, centred_lengths: Array, means: Array) -> Array:
    """Bound the round-off in each column by 2ε(‖x‖ + 8√size ‖x − x̄‖).

    The first term is the error of storing the raw column, and the second is the error of
    factorising the centred one. `size` is the larger dimension of X.
    """
    raw_lengths = np.hypot(centred_lengths, np.sqrt(problem.total_weight) * means)
    size = max(problem.X.shape)
    noise_floor = 2 * EPS * (raw_lengths + 8 * np.sqrt(size) * centred_lengths)
    return np.where(noise_floor > 0, noise_floor, np.finfo(np.float64).tiny)


def count_reliable_pivots(R: Array) -> int:
    """Count the leading pivots that exceed round-off, in an R whose round-off has size 1."""
    count = _count_leading(np.abs(np.diag(R)) > 1)
    # A pivot also inherits round-off from earlier columns, and its column of R⁻¹ measures that.
    inverse = solve_upper(R[:count, :count], np.eye(count))
    return _count_leading(np.linalg.norm(inverse, axis=0) < 1)


def _count_leading(flags: np.ndarray) -> int:
    """Count the true values before the first false one."""
    return int(np.logical_and.accumulate(flags).sum())


def _sparse_coefficients(basis: Array, redundant: Array) -> Array:
    """Solve basis @ coefficients = redundant, and zero the coefficients that are only round-off.

    Both arguments are scaled so that their round-off has size 1.
    """
    coefficients = solve_upper(basis, redundant)
    if not coefficients.size:
        return coefficients
    sensitivity = np.linalg.norm(solve_upper(basis, np.eye(len(basis))), axis=1)
    tolerance = np.maximum(1, np.linalg.norm(coefficients, axis=0))  # Each term adds round-off.
    is_term = np.abs(coefficients) > np.outer(sensitivity, tolerance)
    pruned = coefficients * is_term

    def misses_column() -> NDArray[np.bool_]:
        return np.linalg.norm(basis @ pruned - redundant, axis=0) > 2 * tolerance

    for j in np.flatnonzero(misses_column()):  # Refit on the terms that remain.
        Q, R = qr(basis[:, is_term[:, j]])
        pruned[is_term[:, j], j] = solve_upper(R, redundant[:, j] @ Q)
    # Each of two near-copies looks negligible alone, but dropping both loses the column.
    return np.where(misses_column(), coefficients, pruned)
