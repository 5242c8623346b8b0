"""The estimated covariance of a least-squares fit, classical or robust, and what follows from it.

With the design matrix factorised as QR, everything here concerns the coordinates Qᵀy. Their
covariance is s²I if the rows are equally noisy, and HC3 estimates it without that assumption.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ..inputs.checks import Array
from ..numerics.floats import lengths
from ..numerics.hat import HatMatrix
from ..results.round_off import zero_round_off
from .distributions import f_tail

NEW_DIRECTION = 1e-8  # A vector with less than this share of its length outside a span is in it.
MIN_DEGREES_OF_FREEDOM = 8  # Fewer residuals are too tied to each other to test their sizes.
SINGULAR = 1e-12  # An eigenvalue below this share of the largest is round-off.


@dataclass(frozen=True)
class Covariance:
    """The covariance of Qᵀy, which is σ² × `shape`, with the map from Qᵀy to a prediction."""

    sigma: float
    shape: Array | None  # None stands for the identity.
    means: Array
    to_slopes: Array
    to_centre: Array  # This maps Qᵀy to the prediction at the means.

    @classmethod
    def of(cls, hat: HatMatrix, sigma: float, row_noise: Array | None = None) -> Self:
        """Estimate the covariance, by HC3 if it is given each row's own noise."""
        shape = None
        if row_noise is not None and sigma:
            scaled = hat.Q * (row_noise / sigma)[:, None]
            shape = scaled.T @ scaled
        problem, means = hat.problem, hat.columns.means
        to_centre = np.zeros(hat.Q.shape[1])
        to_centre[0] = problem.intercept * problem.total_weight**-0.5
        return cls(sigma, shape, means, hat.to_weights[-len(means) :], to_centre)

    def of_predictions(self, X: Array) -> Array:
        """Return the standard error of the prediction at each row."""
        rows = self.to_centre + (X - self.means) @ self.to_slopes
        if self.shape is None:
            return self.sigma * lengths(rows.T)
        return self.sigma * np.sqrt(np.sum(rows @ self.shape * rows, axis=1).clip(0))

    def wald_statistic(self, coordinates: Array, directions: Array) -> float:
        """Return the F statistic for whether Qᵀy is 0 along some orthonormal directions."""
        if not (self.sigma and len(directions)):
            return np.nan
        tested = directions @ coordinates / self.sigma
        if self.shape is None:
            return float(tested @ tested / len(tested))
        eigenvalues, V = np.linalg.eigh(directions @ self.shape @ directions.T)
        if eigenvalues[0] <= SINGULAR * eigenvalues[-1]:
            return np.nan  # Some combination of the weights has no noise to measure.
        return float(np.mean((tested @ V) ** 2 / eigenvalues))


def robust_errors(hat: HatMatrix, r: Array, round_off: Array, complement: Array) -> Array:
    """Return the HC3 standard errors, which estimate each row's noise as r / (1 − h)."""
    sensitivities = hat.Q @ hat.to_weights.T / complement[:, None]
    errors = lengths(r[:, None] * sensitivities)
    return zero_round_off(errors, lengths(round_off[:, None] * sensitivities))


def equal_variance_p_value(Q: Array, r: Array, leverage: Array, complement: Array) -> float:
    """Test whether the rows are equally noisy, by the F form of the Breusch–Pagan test.

    It asks whether the squared residuals can be predicted from the features. We add the leverage
    to those, because noise that grows towards both ends harms the classical errors the most.
    The residuals must be in units of s.
    """
    has_residual = complement > 0
    squares = np.divide(r**2, complement, out=np.zeros(len(r)), where=has_residual)
    squares[~has_residual] = squares[has_residual].mean()
    squares -= squares.mean()
    basis = [Q]
    for extra in (np.ones(len(r)), leverage):
        outside = extra - sum(part @ (extra @ part) for part in basis)
        if (size := np.linalg.norm(outside)) > NEW_DIRECTION * np.linalg.norm(extra):
            basis.append(outside[:, None] / size)
    explained = sum(np.sum((squares @ part) ** 2) for part in basis)
    tested = sum(part.shape[1] for part in basis) - 1
    left, unexplained = int(has_residual.sum()) - tested - 1, squares @ squares - explained
    if not tested or left < MIN_DEGREES_OF_FREEDOM or explained <= NEW_DIRECTION * len(r):
        return 1.0
    return f_tail(explained / tested / (unexplained / left), tested, left) if unexplained > 0 else 0
