"""Ridge at any scales: reduce X to a square triangle once, then solve a small problem for each λ.

An SVD of X would do this in one line, but its errors are the size of the largest column, and
drown the weights of the small ones. Each step here errs only in proportion to the column at hand.
"""

from dataclasses import dataclass

import numpy as np

from ..inputs.checks import Array
from .floats import centre, lengths
from .gram import quick_reduction
from .minimum_norm import on_largest_basis
from .rank import Columns, column_space
from .routines import qr, singular_values, solve_upper, stacked_triangle

ALIKE = 100  # columns whose lengths are within this factor lose little to a shared SVD


@dataclass(frozen=True)
class Reduction:
    """The same ridge problem with no dependent columns: ‖target − Ra‖² + λ‖a‖², and w = axes @ a.

    The axes are an orthonormal basis of X's rows. The penalty keeps w within their span.
    """

    R: Array
    target: Array
    axes: Array
    columns: Columns
    y_mean: float

    def weights(self, lams: Array) -> tuple[Array, Array]:
        """The intercept and a row of slopes for each λ."""
        if len(lams) > 1 and self._columns_are_alike():
            along_axes = self._by_one_svd(lams)
        else:
            along_axes = np.array([solve_upper(*self.penalised(lam)) for lam in lams])
        slopes = along_axes @ self.axes.T
        return self.y_mean - slopes @ self.columns.means, slopes

    def penalised(self, lam: float) -> tuple[Array, Array]:
        """The triangle U with UᵀU = RᵀR + λI, and the right side of the equation Ua = b."""
        rank = len(self.R)
        penalty = np.diag(np.r_[np.full(rank, np.sqrt(lam)), 0])
        data = np.zeros_like(penalty)
        data[:rank, :rank] = self.R
        data[:rank, rank] = self.target
        # With the penalty's rows on top, a column far smaller than √λ keeps its digits.
        triangle = stacked_triangle(penalty, data)
        return triangle[:rank, :rank], triangle[:rank, rank]

    def shrinkage(self, lam: float) -> Array:
        """e / (e + λ) for each eigenvalue e of the centred XᵀX that is not 0, largest first."""
        s = singular_values(self.R)
        return (s / np.hypot(s, np.sqrt(lam))) ** 2

    def _columns_are_alike(self) -> bool:
        if not len(self.R):
            return False
        sizes = lengths(self.R)
        return bool(sizes.max() / ALIKE <= sizes.min())

    def _by_one_svd(self, lams: Array) -> Array:
        U, s, Vt = np.linalg.svd(self.R)
        damped = np.hypot(s, np.sqrt(lams)[:, None])  # √(s² + λ), with no square to overflow
        return (s / damped * (self.target @ U) / damped) @ Vt


def reduced(X: Array, y: Array, intercept: bool) -> Reduction:
    """Reduce X and y: through XᵀX if that is safe, otherwise by QR."""
    centred, mean = centre(y, intercept)
    if quick := quick_reduction(X, centred, intercept):
        columns, target = quick
    else:
        columns = space = column_space(X, intercept)
        target = centred @ space.Q
    columns, rotation = on_largest_basis(X, columns, intercept)

    span = columns.span()
    L = np.linalg.cholesky(span @ span.T)  # L⁻¹ makes the rows of span orthonormal
    axes = solve_upper(L.T, span, transposed=True).T
    Q, R = qr(columns.R @ L)
    return Reduction(R, target @ rotation @ Q, axes, columns, float(mean))
