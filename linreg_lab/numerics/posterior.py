"""The posterior covariance of the slopes, kept in pieces no larger than X.

Along X's rows the data have narrowed the prior. Across them, in the *unseen* directions, its
spread is still τ. The covariance is root @ root.T + τ²P, where P projects onto those directions.
P is I − axes @ axes.T, but that subtraction would wipe out the small variance of a huge column's
slope, so P is built from the recipes instead.
"""

from dataclasses import dataclass

import numpy as np

from ..inputs.checks import Array
from .floats import lengths
from .rank import Columns
from .reduction import Reduction
from .routines import solve_upper


@dataclass(frozen=True)
class Spread:
    """How uncertain the slopes are, one at a time, together, or along any row."""

    root: Array
    tau: float
    columns: Columns
    leak: Array  # −P[basis, redundant], from which the rest of P follows
    n: int

    def covariance(self) -> Array:
        """The whole d × d matrix."""
        basis, redundant = self.columns.basis, self.columns.redundant
        recipe = self.columns.recipe
        P = np.zeros((len(self.root), len(self.root)))
        P[np.ix_(basis, basis)] = self.leak @ recipe.T
        P[np.ix_(basis, redundant)] = -self.leak
        P[np.ix_(redundant, basis)] = -self.leak.T
        P[np.ix_(redundant, redundant)] = -recipe.T @ self.leak
        P[redundant, redundant] += 1
        return self.root @ self.root.T + self.tau**2 / 2 * (P + P.T)

    def of_slopes(self) -> Array:
        """The standard deviation of each slope."""
        products = self.leak * self.columns.recipe
        unseen = np.zeros(len(self.root))  # the diagonal of P
        unseen[self.columns.basis] = products.sum(axis=1)
        unseen[self.columns.redundant] = 1 - products.sum(axis=0)
        return lengths(np.vstack([self.root.T, self.tau * np.sqrt(unseen)]))

    def along(self, X: Array) -> Array:
        """The standard deviation of (x − x̄) · w for each row x."""
        Z = X - self.columns.means
        surprise = self._surprise(Z)
        leaked = surprise @ self.leak.T
        unseen = np.hstack([leaked, surprise - leaked @ self.columns.recipe])
        return np.linalg.norm(np.hstack([Z @ self.root, self.tau * unseen]), axis=1)

    def _surprise(self, Z: Array) -> Array:
        """How far each row's redundant columns are from their recipes, round-off aside."""
        columns = self.columns
        known = Z[:, columns.basis]
        surprise = Z[:, columns.redundant] - known @ columns.recipe
        if not surprise.size:
            return surprise
        ingredients_noise = columns.noise[columns.basis] @ np.abs(columns.recipe)
        noise = columns.noise[columns.redundant] + ingredients_noise
        # A row far from the training rows magnifies the recipes' round-off.
        distance = np.linalg.norm(solve_upper(columns.R, known.T, transposed=True), axis=0)
        round_off = np.outer(distance + self.n**-0.5, noise)
        return np.where(np.abs(surprise) > round_off, surprise, 0)


def posterior_spread(reduction: Reduction, sigma: float, tau: float, n: int) -> Spread:
    """The spread after n rows, under noise of size σ and a prior of size τ."""
    U, _ = reduction.penalised((sigma / tau) ** 2)
    axes, columns = reduction.axes, reduction.columns
    root = sigma * solve_upper(U, axes.T, transposed=True).T
    leak = axes[columns.basis] @ axes[columns.redundant].T
    return Spread(root, tau, columns, leak, n)
