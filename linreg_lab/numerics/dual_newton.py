"""Solve the elastic net in its dual, for when far more weights are non-zero than there are rows.

The optimal weights follow from their own residual: w = soft_threshold(Zᵀr, l1 / 2) / l2. We can
therefore solve for the n residuals instead of the d weights. The dual objective is convex and
piecewise quadratic in r, with gradient r − (y − Zw). A semismooth Newton step reaches its minimum
as soon as r is on the right piece, and needs no matrix much larger than Z.
"""

import warnings
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ..inputs.checks import Array
from ..results.fit import ConvergenceWarning
from ..textbook import soft_threshold
from .floats import lengths
from .routines import pivoted_qr, solve_upper

MAX_STEPS = 200  # About ten are usual. The limit stops round-off from causing an endless loop.
BISECTIONS = 40
KKT_TOLERANCE = 1e-13  # This is relative to ‖z‖‖y‖, the largest that zᵀr can be.


def solve_dual(Z: Array, y: Array, l1: float, l2: Array, r: Array) -> Array:
    """Return the weights on centred data, given each column's l2 and a starting residual r."""
    scales = np.sqrt(l2)
    problem = DualProblem(Z / scales, y, l1 / 2 / scales)
    correlations = r @ problem.Z
    for _ in range(MAX_STEPS):
        w = soft_threshold(correlations, problem.thresholds)
        step, change = problem.newton_step(r, w)
        w = np.where(w, w + change, 0)
        if problem.satisfies_kkt(w):
            break
        step_size = problem.line_search(r, step, correlations, change)
        r = r + step_size * step
        correlations = correlations + step_size * change
    else:
        warnings.warn(
            "elastic_net stopped short of the optimum, as round-off hid the way down. "
            "Scale the columns with ll.zscore, or use a larger l2.",
            ConvergenceWarning,
            stacklevel=4,
        )
    return w / scales + 0.0  # Adding 0 turns −0 into 0.


@dataclass(frozen=True)
class DualProblem:
    """An elastic net whose columns are scaled so that l2 is 1."""

    Z: Array
    y: Array
    thresholds: Any

    @cached_property
    def column_lengths(self) -> Array:
        return lengths(self.Z)

    def newton_step(self, r: Array, w: Array) -> tuple[Array, Array]:
        """Return the Newton step in r, and the change that it makes in Zᵀr."""
        active = np.flatnonzero(w)
        # QR keeps the digits of small rows only if the large rows come first.
        active = active[np.argsort(-self.column_lengths[active])]
        Q, R, order = pivoted_qr(np.vstack([self.Z.T[active], np.eye(len(r))]))
        descent = self.y - r - self.Z @ w
        stacked = Q @ solve_upper(R, descent[order], transposed=True)
        step = stacked[len(active) :]
        change = step @ self.Z
        change[active] = stacked[: len(active)]  # These are equal, but free of cancellation.
        return step, change

    def satisfies_kkt(self, w: Array) -> bool:
        """Check the KKT conditions at w, to within round-off."""
        correlations = (self.y - self.Z @ w) @ self.Z - w
        violation_if_active = np.abs(correlations - self.thresholds * np.sign(w))
        violation_if_zero = np.abs(correlations) - self.thresholds
        tolerance = KKT_TOLERANCE * (self.column_lengths * np.linalg.norm(self.y) + np.abs(w))
        return bool(np.all(np.where(w, violation_if_active, violation_if_zero) <= tolerance))

    def line_search(self, r: Array, step: Array, correlations: Array, change: Array) -> float:
        """Find the step size in (0, 1] that minimises the dual, by bisection on its slope."""
        low, high = 0.0, 1.0
        for _ in range(BISECTIONS):
            middle = (low + high) / 2
            w = soft_threshold(correlations + middle * change, self.thresholds)
            slope = (r + middle * step - self.y) @ step + w @ change
            if slope < 0:
                low = middle
            else:
                high = middle
        return high
