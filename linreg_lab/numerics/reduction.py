"""Solve ridge by reducing X to a triangular R once, and then a small QR for each λ.

An SVD of X would be simpler, but its error is proportional to the largest column, which swamps the
weights of small columns. The error of each step here is proportional to the column concerned.
"""

from dataclasses import dataclass

import numpy as np

from ..inputs.checks import Array
from .floats import lengths
from .gram import NormalEquation
from .minimum_norm import rebase_on_largest
from .problem import Problem
from .rank import Columns, column_space
from .routines import qr, singular_values, solve_upper, stacked_qr_r

MAX_SCALE_RATIO = 100  # Columns this close in length lose little if every λ shares one SVD.


@dataclass(frozen=True)
class Reduction:
    """An equivalent full-rank problem: minimise ‖target − Ra‖² + λ‖a‖², and set w = axes @ a.

    The axes are an orthonormal basis of the row space of X, in which the ridge solution lies.
    """

    R: Array
    target: Array
    axes: Array
    columns: Columns

    def slopes(self, lams: Array) -> Array:
        """Solve for a row of slopes at each λ."""
        if len(lams) > 1 and self._scales_are_similar():
            coordinates = self._solve_by_svd(lams)
        else:
            coordinates = np.array([solve_upper(*self.penalised_system(lam)) for lam in lams])
        return coordinates @ self.axes.T

    def penalised_system(self, lam: float) -> tuple[Array, Array]:
        """Return the upper triangular U with UᵀU = RᵀR + λI, and the b of the system Ua = b."""
        rank = len(self.R)
        penalty = np.diag(np.r_[np.full(rank, np.sqrt(lam)), 0])
        data = np.zeros_like(penalty)
        data[:rank, :rank] = self.R
        data[:rank, rank] = self.target
        # With the penalty's rows on top, a column far smaller than √λ keeps its digits.
        U = stacked_qr_r(penalty, data)
        return U[:rank, :rank], U[:rank, rank]

    def shrinkage(self, lam: float) -> Array:
        """Return e / (e + λ) for each non-zero eigenvalue e of the centred XᵀX, largest first."""
        s = singular_values(self.R)
        return (s / np.hypot(s, np.sqrt(lam))) ** 2

    def _scales_are_similar(self) -> bool:
        if not len(self.R):
            return False
        sizes = lengths(self.R)
        return bool(sizes.max() / MAX_SCALE_RATIO <= sizes.min())

    def _solve_by_svd(self, lams: Array) -> Array:
        U, s, Vt = np.linalg.svd(self.R)
        damped = np.hypot(s, np.sqrt(lams)[:, None])  # This is √(s² + λ), without overflow.
        return (s / damped * (self.target @ U) / damped) @ Vt


def reduce_problem(problem: Problem) -> Reduction:
    """Reduce X and y to a `Reduction`, through ZᵀZ if that is accurate and otherwise by QR."""
    y, _ = problem.target
    if equation := NormalEquation.of(problem):
        columns, target = equation.reduce()
    else:
        columns = space = column_space(problem)
        target = y @ space.Q
    if not columns.coefficients.any():  # The row space is then that of the basis columns.
        return Reduction(columns.R, target, columns.row_space().T, columns)
    # Among columns of one size, such as z-scores, any basis is as good as that of the largest.
    noise_floor = columns.noise_floor[columns.dependent]
    if noise_floor.max() / 2 > noise_floor.min():
        columns, rotation = rebase_on_largest(problem, columns)
        target = target @ rotation

    row_space = columns.row_space()
    L = np.linalg.cholesky(row_space @ row_space.T)  # L⁻¹ makes these rows orthonormal.
    axes = solve_upper(L.T, row_space, transposed=True).T
    Q, R = qr(columns.R @ L)
    return Reduction(R, target @ Q, axes, columns)
