"""Solve the lasso exactly by an active-set method. Coordinate descent only approaches the answer.

Given the set of non-zero weights and their signs s, the lasso is the linear system ZᵀZw = Zᵀy −
(λ/2)s on those columns. Each iteration solves that system, and then drops a weight that changes
sign or adds the column that most violates |zᵀr| ≤ λ/2. Every change lowers the objective, and when
none is left to make, the KKT conditions hold.

The elastic net is a lasso on Z augmented with the rows of √l2 · I. Such a row matters only while
its column is active, so it is appended when the column is added.
"""

import warnings

import numpy as np

from ..inputs.checks import Array
from ..results.fit import ConvergenceWarning
from .floats import EPS, length, lengths
from .routines import qr_r_only, qr_without_column, solve_upper

MAX_CHANGES_PER_COLUMN = 50  # The limit stops round-off from causing a cycle.
ROUND_OFF = 32 * EPS
SPAN_TOLERANCE = 1e-12  # A unit column this close to the span of the active ones is in it.


class ActiveSet:
    """The non-zero weights of a lasso on centred data, with a QR factorisation of their columns."""

    def __init__(self, Z: Array, y: Array, l2: Array | float = 0.0) -> None:
        self.scales = np.hypot(lengths(Z), np.sqrt(l2))
        self.scales[self.scales == 0] = 1
        self.ridge_diagonal = np.sqrt(l2) / self.scales  # The entries of the augmented rows.
        self.Z = Z / self.scales
        self.y = y
        self.negligible = ROUND_OFF * length(y)
        if len(y) > Z.shape[1] + 1:  # QR reduces a tall problem to d + 1 equivalent rows.
            R = qr_r_only(np.column_stack([self.Z, y]))
            self.Z = np.asfortranarray(R[:, :-1])
            self.y = R[:, -1]
        self.active = np.zeros(0, dtype=int)
        self.signs: Array = np.zeros(0)
        self.w: Array = np.zeros(0)
        self.Q: Array = np.zeros((len(self.y), 0))
        self.R: Array = np.zeros((0, 0))

    def solve(self, lam: float, max_active: float = np.inf) -> Array:
        """Return the lasso weights at λ > 0, warm-started from the last solution.

        The search stops early, unfinished, once `max_active` weights are non-zero.
        """
        thresholds = lam / 2 / self.scales
        for _ in range(MAX_CHANGES_PER_COLUMN * len(self.scales)):
            if not self._iterate(thresholds, max_active):
                break
        else:
            warnings.warn(
                f"The lasso stopped short of the optimum at λ = {lam:.6g}: some columns are almost "
                "dependent. Drop near-copies, scale with ll.zscore, or use a larger λ.",
                ConvergenceWarning,
                stacklevel=3,
            )
        w = np.zeros(len(self.scales))
        w[self.active] = self.w
        return w / self.scales

    def _iterate(self, thresholds: Array, max_active: float) -> bool:
        """Solve on the active set, then drop or add one column. Return False if none changes."""
        Q = self.Q[: len(self.y)]  # Leave out the augmented rows.
        penalty = thresholds[self.active] * self.signs
        fitted = self.y @ Q - solve_upper(self.R, penalty, transposed=True)
        target = solve_upper(self.R, fitted)

        crossing = target * self.signs <= self.negligible / 2
        if crossing.any():
            is_negligible = crossing & (target * self.signs > 0)
            target[is_negligible] = 0
            self._step_to_first_zero(target - self.w, crossing)
            return True
        self.w = target
        if len(self.w) >= max_active:
            return False

        correlations = (self.y - Q @ fitted) @ self.Z
        correlations[self.active] -= self.ridge_diagonal[self.active] ** 2 * self.w
        # An active column has zᵀr equal to its threshold, so any difference measures round-off.
        round_off = np.abs(correlations[self.active] - penalty).max(initial=0)
        violations = np.abs(correlations) - thresholds
        worst = int(violations.argmax())
        if violations[worst] <= self.negligible + 2 * round_off:
            return False
        return self._add_column(worst, np.sign(correlations[worst]))

    def _add_column(self, j: int, sign: float) -> bool:
        """Make column j active. Return False if that cannot lower the objective."""
        column = self.Z[:, j]
        if self.ridge_diagonal[j]:
            padding = np.zeros(len(self.Q) - len(column))
            column = np.r_[column, padding, self.ridge_diagonal[j]]
            self.Q = np.pad(self.Q, [(0, 1), (0, 0)])
        weight = 0.0
        coordinates, remainder = self._orthogonalise(column)
        if np.linalg.norm(remainder) <= SPAN_TOLERANCE:
            # Column j is in the active span, so shift weight to it until an active one is zero.
            direction = -sign * solve_upper(self.R, coordinates)
            shrinking = direction * self.signs < -SPAN_TOLERANCE
            if not shrinking.any():
                return False
            weight = sign * self._step_to_first_zero(direction, shrinking)
            coordinates, remainder = self._orthogonalise(column)
        self._extend_qr(coordinates, remainder)
        self.active = np.append(self.active, j)
        self.signs = np.append(self.signs, sign)
        self.w = np.append(self.w, weight)
        return True

    def _extend_qr(self, coordinates: Array, remainder: Array) -> None:
        k = len(coordinates)
        R = np.zeros((k + 1, k + 1), order="F")
        R[:k, :k] = self.R
        R[:k, k] = coordinates
        R[k, k] = np.linalg.norm(remainder)
        Q = np.empty((len(remainder), k + 1), order="F")
        Q[:, :k] = self.Q
        Q[:, k] = remainder / R[k, k]
        self.Q, self.R = Q, R

    def _step_to_first_zero(self, direction: Array, candidates: np.ndarray) -> float:
        """Step along `direction` until a candidate weight is zero, drop it, and return the step."""
        rates = np.maximum(np.abs(direction), np.finfo(float).tiny)
        distances = np.full(len(self.w), np.inf)
        np.divide(np.abs(self.w), rates, out=distances, where=candidates)
        k = int(distances.argmin())
        keep = np.arange(len(self.w)) != k
        self.w = (self.w + distances[k] * direction)[keep]
        self.active = self.active[keep]
        self.signs = self.signs[keep]
        self.Q, self.R = qr_without_column(self.Q, self.R, k)
        return float(distances[k])

    def _orthogonalise(self, column: Array) -> tuple[Array, Array]:
        """Split a column into coordinates in Q and a remainder, by Gram–Schmidt done twice."""
        coordinates = column @ self.Q
        remainder = column - self.Q @ coordinates
        correction = remainder @ self.Q
        return coordinates + correction, remainder - self.Q @ correction
