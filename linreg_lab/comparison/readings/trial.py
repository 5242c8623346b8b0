"""Test whether one more reading of a column would improve the fit to the training rows.

Each reading that we doubt adds a few columns to the model, which are mostly dummy variables. So
one factorisation serves every test, and no test needs a refit.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...inputs.checks import Array, Indices
from ...numerics.routines import beta_cdf, gram_of, product

ROWS_PER_FEATURE = 3  # A wider table is tried on the features most correlated with the target.
SHRINKAGE = 0.5  # This ridge penalty on the dummies lets a label with one row be left out.
TINY = 1e-9


class Evidence(NamedTuple):
    """How much the added columns help."""

    p_value: float = 1.0  # This is from the F test.
    gain: float = 0.0  # This is the fraction of the leave-one-out RMSE that they remove.
    fitted_gain: float = 0.0  # This is the same for the noise that the fit estimates.


class Trial:
    """Least squares on the training rows, to which columns can be added."""

    def __init__(self, X: Array, y: Array, names: Sequence[str]) -> None:
        n = len(y)
        self.y = _unit_length(y[:, None])[:, 0]
        Z = _unit_length(X)
        kept = np.argsort(-np.abs(self.y @ Z))[: max(n // ROWS_PER_FEATURE, 1)]
        self.Q = np.empty((n, 0))
        self.residuals, self.leverage = self.y, np.full(n, 1 / n)
        to_basis = self._extend(Z := Z[:, kept])
        weights = to_basis @ (self.y @ self.Q)
        # This is each feature's term in the fit, at every row.
        self.terms = {names[j]: weights[k] * Z[:, k] for k, j in enumerate(kept)}

    @property
    def fitted(self) -> Array:
        return self.y - self.residuals

    def add(self, columns: Array) -> None:
        self._extend(self._unexplained(_unit_length(columns)))

    def test(self, columns: Array) -> Evidence:
        """Weigh the evidence for adding these columns, each of which is on the scale of a dummy."""
        n, r = len(self.y), self.residuals
        new = self._unexplained(columns - columns.mean(axis=0))
        to_basis, sizes = _principal_axes(new)
        basis = product(new, to_basis)
        added, degrees = len(sizes), n - 1 - self.Q.shape[1] - len(sizes)
        if not added or degrees < 2 or r @ r < TINY:
            return Evidence()
        parts = r @ basis
        left = max(1 - float(parts @ parts / (r @ r)), 0)
        p_value = float(beta_cdf(degrees / 2, added / 2, left))

        shrink = sizes / (sizes + SHRINKAGE)
        testable = self.leverage < 1 - 1e-6
        before = r[testable] / (1 - self.leverage[testable])
        complement = 1 - self.leverage - basis**2 @ shrink
        after = (r - basis @ (shrink * parts))[testable] / complement[testable]
        gain = 1 - np.sqrt((after @ after) / (before @ before))
        return Evidence(p_value, gain, 1 - np.sqrt(left * (degrees + added) / degrees))

    def share_between(self, levels: Indices) -> float:
        """Estimate quickly what fraction of the residuals' variance these levels could explain."""
        r, sizes = self.residuals, np.bincount(levels)
        between = np.sum(np.bincount(levels, r) ** 2 / np.maximum(sizes, 1))
        return float(between / (r @ r + TINY) - (np.count_nonzero(sizes) - 1) / len(r))

    def _unexplained(self, centred: Array) -> Array:
        return centred - product(self.Q, product(self.Q.T, centred))

    def _extend(self, centred: Array) -> Array:
        to_basis, _ = _principal_axes(centred)
        basis = product(centred, to_basis)
        self.Q = np.hstack([self.Q, basis])
        self.residuals = self.residuals - basis @ (self.residuals @ basis)
        self.leverage = self.leverage + np.sum(basis**2, axis=1)
        return to_basis


def dummies(levels: Indices) -> Array:
    """Make a column of 0s and 1s for each level but −1."""
    return (levels[:, None] == np.unique(levels[levels >= 0])).astype(float)


def _unit_length(X: Array) -> Array:
    centred = X - X.mean(axis=0)
    centred = centred / np.where(np.ptp(X, axis=0) > 0, np.abs(centred).max(axis=0), np.inf)
    return centred / np.maximum(np.linalg.norm(centred, axis=0), 1)


def _principal_axes(X: Array) -> tuple[Array, Array]:
    """Return the matrix that makes the columns orthonormal, and each axis's sum of squares."""
    sizes, directions = np.linalg.eigh(gram_of(X))
    kept = sizes > TINY * max(sizes.max(initial=0), 1)
    return directions[:, kept] / np.sqrt(sizes[kept]), sizes[kept]
