"""Fit least squares to every row, since its residuals have a known null distribution."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...inputs.checks import Array
from ...numerics.hat import HatMatrix
from ...numerics.routines import product, t_critical
from ...solvers.least_squares import fit_with_hat
from ..prepared import Prepared
from .significance import ALPHA

MIN_DEGREES_OF_FREEDOM = 3  # With fewer, the residuals say nothing.
MAX_ROUNDS = 5  # Each round of the search for outliers excludes the worst rows and refits.
DEGREES_PER_ROUND = 8  # Each round after the first needs this many residual degrees of freedom.
ROUND_OFF = 1e-9


@dataclass(frozen=True)
class OLSDiagnostics:
    """The least-squares fit to the whole table, with its residuals and leverages."""

    data: Prepared
    hat: HatMatrix
    slopes: Array
    identified: np.ndarray  # A slope is identified unless its column is dependent.
    residuals: Array
    leverage: Array

    @classmethod
    def of(cls, data: Prepared) -> "OLSDiagnostics | None":
        """Fit the data, or return None if too few residual degrees of freedom remain."""
        fit, hat = fit_with_hat(data.problem)
        rows, weights = hat.Q.shape
        if rows - weights < MIN_DEGREES_OF_FREEDOM:
            return None
        identified = ~np.isin(data.names, fit.dependent)
        residuals, _ = hat.residuals(fit.coef)
        leverage, _ = hat.leverages()
        return cls(data, hat, fit.coef, identified, residuals, leverage)

    @property
    def degrees_of_freedom(self) -> int:
        rows, weights = self.hat.Q.shape
        return rows - weights

    @property
    def unexplained(self) -> float:
        """1 − R²."""
        return float(np.var(self.residuals / self.data.y.std()))

    @property
    def has_binary_target(self) -> bool:
        """Whether y has two values at most, which makes the residuals far from Gaussian."""
        return len(np.unique(self.data.y)) <= 2

    @cached_property
    def outliers(self) -> list[int]:
        """The positions of the rows whose studentised residuals exceed a Bonferroni bound.

        Outliers mask each other by inflating the noise estimate, so each round excludes the worst.
        """
        if self.has_binary_target:
            return []
        excluded: list[int] = []
        found: list[int] = []
        rounds = min(MAX_ROUNDS, 1 + self.degrees_of_freedom // DEGREES_PER_ROUND)
        for _ in range(rounds):
            degrees = self.degrees_of_freedom - len(excluded)
            sizes = np.abs(studentised(*self.without(excluded), degrees))
            bound = t_critical(degrees - 1, ALPHA / len(sizes))
            beyond = int(np.sum(sizes > bound))
            worst = np.argsort(-sizes)[: max(beyond, 1)]
            if not sizes.any() or degrees - len(worst) < 2:
                break
            excluded += worst.tolist()
            if beyond:
                found = excluded.copy()
        return found

    def without(self, excluded: list[int]) -> tuple[Array, Array]:
        """Refit without these rows. Return the residuals and leverages, with 0 for those rows."""
        if not excluded:
            return self.residuals, self.leverage
        Q, r = self.hat.Q.copy(), self.residuals.copy()
        # Without these rows, QᵀQ differs from I only along their own few directions.
        _, sizes, directions = np.linalg.svd(Q[excluded], full_matrices=False)
        left = 1 - sizes**2
        extra = 1 / np.where(left > ROUND_OFF, left, np.inf) - 1
        Q[excluded] = 0
        r[excluded] = 0
        along = product(Q, directions.T)
        r -= Q @ (r @ Q) + along @ (extra * (r @ along))
        if np.abs(r).max() <= ROUND_OFF * np.abs(self.residuals).max():
            r[:] = 0
        return r, np.sum(Q**2, axis=1) + along**2 @ extra


def studentised(residuals: Array, leverage: Array, degrees_of_freedom: int) -> Array:
    """Return the externally studentised residuals, with 0 for a row whose leverage is 1."""
    rss = residuals @ residuals
    if not rss:
        return residuals
    complement = np.where(leverage < 1 - ROUND_OFF, 1 - leverage, np.inf)
    scaled = residuals / np.sqrt(complement)
    rss_without_row = np.maximum(rss - scaled**2, ROUND_OFF * rss)
    return scaled / np.sqrt(rss_without_row / (degrees_of_freedom - 1))
