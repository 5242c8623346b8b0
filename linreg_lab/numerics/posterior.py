"""The posterior covariance of the slopes, stored in factors no larger than X.

The data narrow the prior only in the row space of X. In the null space, the standard deviation is
still τ. The covariance is therefore root @ root.T + τ²P, where P projects onto the null space. P
equals I − axes @ axes.T, but that subtraction would cancel the small variance of a huge column's
slope, so P is built from the coefficients of the linear dependences instead.
"""

from dataclasses import dataclass

import numpy as np

from ..inputs.checks import Array
from ..results.pickles import renamed_fields
from .floats import lengths
from .rank import Columns
from .reduction import Reduction
from .routines import solve_upper


@dataclass(frozen=True)
class SlopeCovariance:
    """The covariance root @ root.T + τ²P, in factored form."""

    root: Array
    tau: float
    columns: Columns
    cross: Array  # −P[basis, redundant], from which the rest of P follows.
    n: int

    __setstate__ = renamed_fields(leak="cross")

    def matrix(self) -> Array:
        """Build the whole d × d matrix."""
        basis, redundant = self.columns.basis, self.columns.redundant
        coefficients = self.columns.coefficients
        P = np.zeros((len(self.root), len(self.root)))
        P[np.ix_(basis, basis)] = self.cross @ coefficients.T
        P[np.ix_(basis, redundant)] = -self.cross
        P[np.ix_(redundant, basis)] = -self.cross.T
        P[np.ix_(redundant, redundant)] = -coefficients.T @ self.cross
        P[redundant, redundant] += 1
        return self.root @ self.root.T + self.tau**2 / 2 * (P + P.T)

    def slope_stds(self) -> Array:
        """Return the standard deviation of each slope."""
        products = self.cross * self.columns.coefficients
        null_part = np.zeros(len(self.root))  # This will hold the diagonal of P.
        null_part[self.columns.basis] = products.sum(axis=1)
        null_part[self.columns.redundant] = 1 - products.sum(axis=0)
        return lengths(np.vstack([self.root.T, self.tau * np.sqrt(null_part)]))

    def row_stds(self, X: Array) -> Array:
        """Return the standard deviation of (x − x̄) · w for each row x."""
        Z = X - self.columns.means
        violation = self._dependence_violations(Z)
        projected = violation @ self.cross.T
        null_part = np.hstack([projected, violation - projected @ self.columns.coefficients])
        return np.linalg.norm(np.hstack([Z @ self.root, self.tau * null_part]), axis=1)

    def _dependence_violations(self, Z: Array) -> Array:
        """Measure how far each row breaks the training rows' dependences, beyond round-off."""
        columns = self.columns
        basis_values = Z[:, columns.basis]
        violation = Z[:, columns.redundant] - basis_values @ columns.coefficients
        if not violation.size:
            return violation
        terms_noise = columns.noise_floor[columns.basis] @ np.abs(columns.coefficients)
        noise_floor = columns.noise_floor[columns.redundant] + terms_noise
        # A row far from the training rows magnifies the coefficients' round-off.
        distance = np.linalg.norm(solve_upper(columns.R, basis_values.T, transposed=True), axis=0)
        round_off = np.outer(distance + self.n**-0.5, noise_floor)
        return np.where(np.abs(violation) > round_off, violation, 0)


Spread = SlopeCovariance  # Pickles of versions 1 to 3 use this name.


def slope_covariance(reduction: Reduction, sigma: float, tau: float, n: int) -> SlopeCovariance:
    """Factor the posterior covariance for n rows, N(0, σ²) noise and a N(0, τ²) prior."""
    U, _ = reduction.penalised_system((sigma / tau) ** 2)
    axes, columns = reduction.axes, reduction.columns
    root = sigma * solve_upper(U, axes.T, transposed=True).T
    cross = axes[columns.basis] @ axes[columns.redundant].T
    return SlopeCovariance(root, tau, columns, cross, n)
