"""Wrap the scipy routines that the solvers use. Without scipy, each calls `fallbacks` instead."""

import sys
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..inputs.checks import Array, Indices
from . import fallbacks

try:
    import scipy  # Its submodules load on first use.
except ImportError:
    scipy = None

HAS_BLAS = sys.platform != "emscripten"  # numpy is built without it for the browser.


def product(A: Array, B: Array) -> Array:
    """Multiply two large matrices."""
    return A @ B if HAS_BLAS else fallbacks.product(A, B)


def gram_of(A: Array) -> Array:
    """Return AᵀA."""
    return A.T @ A if HAS_BLAS else fallbacks.gram_of(A)


def solve_upper(R: Array, b: Array, transposed: bool = False) -> Array:
    """Solve Rx = b, or Rᵀx = b, for an upper triangular R."""
    if b.size == 0:
        return np.zeros(b.shape)
    if scipy is None:
        return fallbacks.solve_upper(R, b, transposed)
    if b.ndim == 1:  # The lasso solves thousands of these, and scipy's wrapper would dominate.
        return scipy.linalg.blas.dtrsv(R, b, trans=transposed)
    return scipy.linalg.solve_triangular(R, b, trans=int(transposed))


def solve_factorised(R: Array, b: Array) -> Array:
    """Solve RᵀRx = b, for an upper triangular R."""
    return solve_upper(R, solve_upper(R, b, transposed=True))


def qr(A: Array) -> tuple[Array, Array]:
    """Return the thin QR factorisation of A."""
    if scipy is None:
        return np.linalg.qr(A)
    return scipy.linalg.qr(A.copy(order="F"), mode="economic", overwrite_a=True)


def pivoted_qr(A: Array, overwrite: bool = False) -> tuple[Array, Array, Indices]:
    """Return Q, R and the column order of the pivoted QR factorisation A[:, order] = QR."""
    if scipy is None:
        return fallbacks.pivoted_qr(A)
    return scipy.linalg.qr(A, mode="economic", pivoting=True, overwrite_a=overwrite)


def qr_r_only(A: Array) -> Array:
    """Return the R of a tall A's QR, without the cost of forming Q. A may be overwritten."""
    if scipy is None:
        return np.asarray(np.linalg.qr(A, mode="r"))
    return scipy.linalg.qr(A, mode="raw", overwrite_a=True)[1]


def stacked_qr_r(top: Array, bottom: Array) -> Array:
    """Return the R of the QR of two upper triangular matrices, stacked vertically."""
    if scipy is None:
        return qr_r_only(np.vstack([top, bottom]))
    block_size = min(len(top), 16)
    R, _, _, status = scipy.linalg.lapack.dtpqrt(len(bottom), block_size, top, bottom)
    _check("dtpqrt", status)
    return R


def qr_without_column(Q: Array, R: Array, k: int) -> tuple[Array, Array]:
    """Update a QR factorisation for the deletion of column k."""
    if scipy is None:
        R = np.delete(R, k, axis=1)  # Only the rows from k down have lost their triangular form.
        rotation, R[k:-1, k:] = np.linalg.qr(R[k:, k:])
        return np.hstack([Q[:, :k], product(Q[:, k:], rotation)]), R[:-1]
    Q, R = scipy.linalg.qr_delete(Q, R, k, which="col", check_finite=False)
    columns = R.shape[1]
    return Q[:, :columns], np.asfortranarray(R[:columns])


def cholesky(matrix: Array) -> Array | None:
    """Return the upper triangular R with RᵀR = matrix, or None if it is not positive definite."""
    try:
        return np.linalg.cholesky(matrix).T
    except np.linalg.LinAlgError:
        return None


def pivoted_cholesky(matrix: Array, tolerance: float) -> tuple[Array, Indices]:
    """Return R and an order with matrix[order][:, order] ≈ RᵀR, down to pivots of `tolerance`."""
    if scipy is None:
        return fallbacks.pivoted_cholesky(matrix, tolerance)
    R, order, rank, status = scipy.linalg.lapack.dpstrf(matrix, tol=tolerance)
    _check("dpstrf", status, accepted=(0, 1))  # Status 1 means that the matrix is singular.
    return np.triu(R[:rank]), order.astype(np.intp) - 1


def pivot_rows(A: Array) -> Indices:
    """Return the rows that LU with partial pivoting chooses. A may be overwritten."""
    if scipy is None:
        return fallbacks.pivot_rows(A)
    permutation = scipy.linalg.lu(A, p_indices=True, overwrite_a=True)[0]
    return np.flatnonzero(permutation < A.shape[1])


def singular_values(matrix: Array) -> Array:
    """Return the singular values, largest first, accurately at any column scales (Jacobi SVD)."""
    if matrix.size == 0:
        return np.zeros(0)
    if scipy is None:
        return fallbacks.singular_values(matrix)
    values_only = {"joba": 2, "jobu": 3, "jobv": 3, "jobr": 0, "jobp": 0}
    values, _, _, scaling, _, status = scipy.linalg.lapack.dgejsv(matrix, **values_only)
    _check("dgejsv", status)
    return values * (scaling[0] / scaling[1])


def beta_cdf(a: ArrayLike, b: ArrayLike, x: ArrayLike) -> Any:
    """Return the probability that a Beta(a, b) variable is below x."""
    if scipy is None:
        return np.vectorize(fallbacks.beta_cdf, otypes=[float])(a, b, x)
    return scipy.special.betainc(a, b, x)


def t_tail(degrees_of_freedom: ArrayLike, t: ArrayLike) -> Any:
    """Return the two-sided tail probability of Student's t."""
    if scipy is None:
        return np.vectorize(fallbacks.t_tail, otypes=[float])(degrees_of_freedom, t)
    return 2 * scipy.special.stdtr(degrees_of_freedom, -np.abs(t))


def t_critical(degrees_of_freedom: ArrayLike, alpha: float) -> Any:
    """Return the two-sided critical value of Student's t: about 2 for an alpha of 0.05."""
    if scipy is None:
        return np.asarray(
            np.frompyfunc(fallbacks.t_critical, 2, 1)(degrees_of_freedom, alpha), float
        )
    return -scipy.special.stdtrit(degrees_of_freedom, alpha / 2)


def poisson_tail(count: int, mean: float) -> float:
    """Return the probability that a Poisson variable is at least `count`, which is 1 or more."""
    if scipy is None:
        return fallbacks.poisson_tail(count, mean)
    return float(scipy.special.pdtrc(count - 1, mean))


def _check(routine: str, status: int, accepted: tuple[int, ...] = (0,)) -> None:
    if status not in accepted:
        raise np.linalg.LinAlgError(
            f"LAPACK's {routine} failed on X with code {status}. "
            "Scale the columns of X with ll.zscore and try again."
        )
