"""Least squares on every row, whose residuals have a known distribution when nothing is wrong."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...inputs.checks import Array
from ...numerics.hat import HatMatrix
from ...numerics.routines import t_critical
from ...solvers.least_squares import ols
from ..prepared import Prepared
from .significance import LEVEL

FEWEST_DEGREES = 3  # of freedom; with fewer, the residuals say nothing
MOST_ROUNDS = 5  # of setting the worst rows aside
DEGREES_A_ROUND = 8  # of freedom, for each round after the first
ROUND_OFF = 1e-9


@dataclass(frozen=True)
class Plane:
    """The fit, and what the findings read from it."""

    data: Prepared
    hat: HatMatrix
    slopes: Array
    identified: np.ndarray  # whether each slope has one best value
    residuals: Array
    leverage: Array

    @classmethod
    def of(cls, data: Prepared) -> "Plane | None":
        """None if the fit passes through every row, or nearly so, whatever the target."""
        hat = HatMatrix.of(data.X, intercept=True)
        rows, weights = hat.Q.shape
        if rows - weights < FEWEST_DEGREES:
            return None
        fit = ols(data.named_features, data.y)
        identified = ~np.isin(data.names, fit.dependent)
        residuals = hat.residuals(data.X, data.y, fit.coef)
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
        """If so, the residuals are far from Gaussian however good the fit is."""
        return len(np.unique(self.data.y)) <= 2

    @cached_property
    def outliers(self) -> list[int]:
        """The positions of the rows whose studentised residuals pass a Bonferroni bound.

        Outliers hide each other by inflating the typical error, so each round sets the worst aside.
        """
        if self.has_binary_target:
            return []
        aside: list[int] = []
        found: list[int] = []
        rounds = min(MOST_ROUNDS, 1 + self.degrees_of_freedom // DEGREES_A_ROUND)
        for _ in range(rounds):
            degrees = self.degrees_of_freedom - len(aside)
            sizes = np.abs(studentised(*self.without(aside), degrees))
            bound = t_critical(degrees - 1, LEVEL / len(sizes))
            beyond = int(np.sum(sizes > bound))
            worst = np.argsort(-sizes)[: max(beyond, 1)]
            if not sizes.any() or degrees - len(worst) < 2:
                break
            aside += worst.tolist()
            if beyond:
                found = aside.copy()
        return found

    def without(self, aside: list[int]) -> tuple[Array, Array]:
        """The residuals and leverages of a fit without these rows, whose own are given as 0."""
        if not aside:
            return self.residuals, self.leverage
        Q, r = self.hat.Q.copy(), self.residuals.copy()
        Q[aside] = 0
        r[aside] = 0
        solved = Q @ np.linalg.pinv(Q.T @ Q, rtol=ROUND_OFF, hermitian=True)
        r -= solved @ (r @ Q)
        if np.abs(r).max() <= ROUND_OFF * np.abs(self.residuals).max():
            r[:] = 0
        return r, np.sum(solved * Q, axis=1)


def studentised(residuals: Array, leverage: Array, degrees_of_freedom: int) -> Array:
    """Each residual in standard errors, judged by the other rows, which leaves one degree less.

    It is 0 for a row that the fit must pass through.
    """
    rss = residuals @ residuals
    if not rss:
        return residuals
    complement = np.where(leverage < 1 - ROUND_OFF, 1 - leverage, np.inf)
    scaled = residuals / np.sqrt(complement)
    rss_without_row = np.maximum(rss - scaled**2, ROUND_OFF * rss)
    return scaled / np.sqrt(rss_without_row / (degrees_of_freedom - 1))
