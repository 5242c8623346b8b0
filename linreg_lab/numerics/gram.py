"""Solve large, well-conditioned problems quickly from the Gram matrix XᵀX.

XᵀX squares the condition number, and cannot tell an exact dependence from a near one. These
functions therefore return None whenever they are unsure, and the caller falls back on QR.
Throughout, Z is the centred X.
"""

from dataclasses import dataclass, replace

import numpy as np

from ..inputs.checks import Array, Indices
from .floats import centre
from .rank import Columns, noise_floor_of
from .routines import pivoted_cholesky, solve_factorised, solve_upper

MIN_CELLS = 100_000  # On a smaller X, the QR route takes only milliseconds.
BLOCK_ROWS = 1024  # Rows are centred in blocks that fit in the processor's cache.
MAX_LENGTH = 1e100  # Beyond this length or its inverse, squares may overflow or underflow.
MAX_MEAN = 1e4  # In standard deviations. With a larger mean, centring once is too inexact.
MIN_COEFFICIENT = 1e-7  # Between unit columns, a smaller one may be XᵀX's own round-off.
MAX_CONDITION_UNREFINED = 1e4  # Up to this κ, the scaled XᵀX keeps twelve digits unaided.
MAX_CONDITION = 1e6  # Up to this κ, one more pass over X recovers the lost digits.


@dataclass(frozen=True)
class NormalEquation:
    """The factorised normal equation RᵀRw = moment, on the basis columns."""

    columns: Columns
    moment: Array  # Zᵀy
    condition: float  # κ of ZᵀZ, once each column has length 1


def solve_by_gram(X: Array, y: Array, intercept: bool) -> tuple[Columns, float, Array] | None:
    """Return the column basis, and the least-squares intercept and slopes on that basis."""
    centred, mean = centre(y, intercept)
    equation = _normal_equation(X, centred, intercept)
    if equation is None:
        return None
    columns = equation.columns
    w = np.zeros(X.shape[1])
    w[columns.basis] = solve_factorised(columns.R, equation.moment)

    # One step of iterative refinement recovers the digits that XᵀX lost.
    r, _ = centre(centred - X @ w, intercept)
    moment = r @ X - r.sum() * columns.means
    w[columns.basis] += solve_factorised(columns.R, moment[columns.basis])
    return columns, float(mean - columns.means @ w), w[columns.basis]


def reduce_by_gram(X: Array, y: Array, intercept: bool) -> tuple[Columns, Array] | None:
    """Return the column basis, and Qᵀy for a centred y, without building Q."""
    equation = _normal_equation(X, y, intercept)
    if equation is None:
        return None
    columns = equation.columns
    if equation.condition <= MAX_CONDITION_UNREFINED:
        return columns, solve_upper(columns.R, equation.moment, transposed=True)

    # This is CholeskyQR2: ZR⁻¹ is nearly orthonormal, so a second Cholesky pass loses nothing.
    inverse = np.zeros((X.shape[1], columns.rank))
    inverse[columns.basis] = solve_upper(columns.R, np.eye(columns.rank))
    gram, moment = _cross_products(X, y, columns.means, inverse)
    second_R = np.linalg.cholesky(gram).T
    target = solve_upper(second_R, moment, transposed=True)
    return replace(columns, R=second_R @ columns.R), target


def _normal_equation(X: Array, y: Array, intercept: bool) -> NormalEquation | None:
    """Factorise ZᵀZ by pivoted Cholesky, or return None if X does not suit this route."""
    n, d = X.shape
    if X.size < MIN_CELLS or d >= n:
        return None
    with np.errstate(over="ignore", invalid="ignore"):
        means = np.ones(n) @ X / n if intercept else np.zeros(d)
        gram, moment = _cross_products(X, y, means)
    lengths = np.sqrt(np.diag(gram))

    # An ill-scaled column is acceptable only if it is constant, since centring then removes it.
    ill_scaled = ~_are_well_scaled(lengths, means, n)
    constants = X[0, ill_scaled] if intercept else 0
    are_constant = np.all(X[:, ill_scaled] == constants)
    has_overflowed = not np.isfinite(moment).all()
    if ill_scaled.all() or not are_constant or has_overflowed:
        return None
    means[ill_scaled] = constants
    lengths[ill_scaled] = 0
    gram[ill_scaled, :] = 0
    gram[:, ill_scaled] = 0

    scales = np.where(ill_scaled, 1, lengths)
    gram /= np.outer(scales, scales)
    R, order = pivoted_cholesky(gram, MIN_COEFFICIENT / 1000)
    rank = len(R)
    basis, redundant = order[:rank], order[rank:]
    R = R[:, :rank]
    eigenvalues = np.linalg.eigvalsh(gram[np.ix_(basis, basis)])
    if eigenvalues[-1] > MAX_CONDITION * eigenvalues[0]:
        return None

    coefficients = (
        _sparse_coefficients(gram, R, basis, redundant) * scales[redundant] / scales[basis, None]
    )
    raw_lengths = np.hypot(lengths, np.sqrt(n) * means)
    noise_floor = noise_floor_of(raw_lengths, lengths, n)
    columns = Columns(R * scales[basis], basis, redundant, coefficients, means, noise_floor)
    if len(redundant) and not _dependences_hold(X, columns, intercept):
        return None
    return NormalEquation(columns, moment[basis], eigenvalues[-1] / eigenvalues[0])


def _are_well_scaled(lengths: Array, means: Array, n: int) -> np.ndarray:
    """Flag the columns whose length and mean let ZᵀZ be computed accurately."""
    moderate = (lengths > 1 / MAX_LENGTH) & (lengths < MAX_LENGTH)
    standard_deviations = lengths / np.sqrt(n)
    return moderate & (np.abs(means) < MAX_MEAN * standard_deviations)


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


def _cross_products(
    X: Array, y: Array, means: Array, transform: Array | None = None
) -> tuple[Array, Array]:
    """Accumulate ZᵀZ and Zᵀy, where Z is X − means, times `transform` if there is one."""
    width = len(means) if transform is None else transform.shape[1]
    gram = np.zeros((width, width))
    moment = np.zeros(width)
    for first in range(0, len(X), BLOCK_ROWS):
        Z = X[first : first + BLOCK_ROWS] - means
        if transform is not None:
            Z = Z @ transform
        gram += Z.T @ Z
        moment += y[first : first + BLOCK_ROWS] @ Z
    return gram, moment


def _dependences_hold(X: Array, columns: Columns, intercept: bool) -> bool:
    """Check each linear dependence on X itself, to half the tolerance of `column_space`."""
    count = len(columns.redundant)
    null = np.zeros((X.shape[1], count))  # Each column should be a null vector of Z.
    null[columns.basis] = columns.coefficients
    null[columns.redundant] = -np.eye(count)
    null /= np.abs(null * columns.noise_floor[:, None]).max(axis=0)  # Round-off is now 1.

    involved = columns.dependent
    sums, squares = np.zeros(count), np.zeros(count)
    for first in range(0, len(X), BLOCK_ROWS):
        Z = X[first : first + BLOCK_ROWS, involved] - columns.means[involved]
        residual = Z @ null[involved]
        sums += residual.sum(axis=0)
        squares += np.sum(residual**2, axis=0)
    if intercept:
        squares -= sums**2 / len(X)
    return bool(np.all(squares <= 0.5**2))
