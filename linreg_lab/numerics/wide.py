"""Solve least squares and ridge in their dual form, for an X with more columns than rows.

The slopes are w = Zᵀa, where (ZZᵀ + λI)a = y. That system has only one equation for each row. As
on the Gram route, these functions return None unless it is well conditioned.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ..inputs.checks import Array
from .floats import are_moderate, lengths
from .gram import BLOCK_ROWS, MIN_CELLS, is_conditioned
from .problem import Problem
from .routines import solve_factorised, solve_upper

MAX_CONDITION_FROM_SCALES = 1e12  # At this κ, each step of refinement still gains four digits.
MAX_LEVERAGE = 1 - 1e-6  # A column with more may be one that the others cannot reproduce.


@dataclass(frozen=True)
class Dual:
    """A wide problem, with the matrix of dot products between its rows."""

    Z: Array
    y: Array
    kernel: Array
    lengths: Array
    means: Array
    refinements: int

    @classmethod
    def of(cls, problem: Problem, smallest_lam: float) -> Self | None:
        """Form ZZᵀ, or return None if X is not wide or the smallest λ leaves it ill conditioned."""
        n, d = problem.X.shape
        if problem.X.size < MIN_CELLS or d < n:
            return None
        Z, means = problem.centre(problem.X, order="K")
        sizes = lengths(Z)
        if not are_moderate(sizes.max()):
            return None
        kernel = _kernel(problem, Z)
        penalised = (kernel + smallest_lam * np.eye(n)) / (kernel.trace() + smallest_lam)
        if is_conditioned(penalised):
            return cls(Z, problem.target[0], kernel, sizes, means, refinements=1)
        # A few large columns also spoil κ, but further refinement repairs all the harm they do.
        if smallest_lam and is_conditioned(penalised, MAX_CONDITION_FROM_SCALES):
            unit_columns = Z / np.where(sizes > 0, sizes, 1)
            if is_conditioned(_kernel(problem, unit_columns)):
                return cls(Z, problem.target[0], kernel, sizes, means, refinements=4)
        return None

    def slopes(self, lams: Array) -> Array:
        """Solve for a row of slopes at each λ, with iterative refinement."""
        if len(lams) == 1:
            R = np.linalg.cholesky(self.kernel + lams[0] * np.eye(len(self.y))).T

            def solve(b: Array) -> Array:
                return solve_factorised(R, b[0])[None]
        else:
            eigenvalues, V = np.linalg.eigh(self.kernel)

            def solve(b: Array) -> Array:
                return (b @ V / (eigenvalues + lams[:, None])) @ V.T

        a = solve(self.y[None])
        w = a @ self.Z
        for _ in range(self.refinements):
            step = solve(self.y - w @ self.Z.T - lams[:, None] * a)
            a, w = a + step, w + step @ self.Z
        return w

    def has_only_dependent_columns(self) -> bool:
        """Tell whether every column is surely a combination of the others."""
        R = np.linalg.cholesky(self.kernel).T
        whitening = solve_upper(R, np.eye(len(R)), transposed=True)
        for first in range(0, self.Z.shape[1], BLOCK_ROWS):
            leverages = lengths(whitening @ self.Z[:, first : first + BLOCK_ROWS]) ** 2
            if leverages.max() > MAX_LEVERAGE:
                return False
        return True


def _kernel(problem: Problem, Z: Array) -> Array:
    """Return ZZᵀ, less the zero eigenvalue that centring gives it."""
    kernel = Z @ Z.T
    if problem.intercept:
        # Centred rows add up to 0, so that eigenvalue belongs to the column of ones. Raising it
        # changes no answer, because y has no part in its direction.
        unit = problem.ones / np.sqrt(problem.total_weight)
        kernel += kernel.trace() / len(Z) * np.outer(unit, unit)
    return kernel
