"""All that the computation asks of scipy. Where scipy is missing, `fallbacks` answers instead."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..inputs.checks import Array, Indices
from . import fallbacks

try:
    import scipy  # its parts load on first use
except ImportError:
    scipy = None


def solve_upper(R: Array, b: Array, transposed: bool = False) -> Array:
    """The x with Rx = b, or with Rᵀx = b, for an upper triangular R."""
    if b.size == 0:
        return np.zeros(b.shape)
    if scipy is None:
        return fallbacks.solve_upper(R, b, transposed)
    if b.ndim == 1:  # the lasso solves thousands of these, and scipy's wrapper would dominate
        return scipy.linalg.blas.dtrsv(R, b, trans=transposed)
    return scipy.linalg.solve_triangular(R, b, trans=int(transposed))


def solve_factorised(R: Array, b: Array) -> Array:
    """The x with RᵀRx = b."""
    return solve_upper(R, solve_upper(R, b, transposed=True))


def qr(A: Array) -> tuple[Array, Array]:
    """Q and R with A = QR, where Q is no larger than A."""
    if scipy is None:
        return np.linalg.qr(A)
    return scipy.linalg.qr(A.copy(order="F"), mode="economic", overwrite_a=True)


def pivoted_qr(A: Array, overwrite: bool = False) -> tuple[Array, Array, Indices]:
    """Q, R and an order with A[:, order] = QR. The column with the most that is new goes next."""
    if scipy is None:
        return fallbacks.pivoted_qr(A)
    return scipy.linalg.qr(A, mode="economic", pivoting=True, overwrite_a=overwrite)


def triangle_of(A: Array) -> Array:
    """The R of a tall A's QR, without the cost of Q. A may be overwritten."""
    if scipy is None:
        return np.asarray(np.linalg.qr(A, mode="r"))
    return scipy.linalg.qr(A, mode="raw", overwrite_a=True)[1]


def stacked_triangle(top: Array, bottom: Array) -> Array:
    """The R of the QR of one upper triangle standing on another."""
    if scipy is None:
        return triangle_of(np.vstack([top, bottom]))
    block_size = min(len(top), 16)
    R, _, _, status = scipy.linalg.lapack.dtpqrt(len(bottom), block_size, top, bottom)
    _check("dtpqrt", status)
    return R


def qr_without_column(Q: Array, R: Array, k: int) -> tuple[Array, Array]:
    """The QR of a matrix without its column k, from the QR of the whole."""
    if scipy is None:
        turn, R = np.linalg.qr(np.delete(R, k, axis=1))
        return Q @ turn, R
    Q, R = scipy.linalg.qr_delete(Q, R, k, which="col", check_finite=False)
    columns = R.shape[1]
    return Q[:, :columns], np.asfortranarray(R[:columns])


def pivoted_cholesky(matrix: Array, floor: float) -> tuple[Array, Indices]:
    """R and an order with matrix[order][:, order] ≈ RᵀR. R ends where pivots fall to `floor`."""
    if scipy is None:
        return fallbacks.pivoted_cholesky(matrix, floor)
    R, order, rank, status = scipy.linalg.lapack.dpstrf(matrix, tol=floor)
    _check("dpstrf", status, accepted=(0, 1))  # 1 says that it ended early
    return np.triu(R[:rank]), order.astype(np.intp) - 1


def pivot_rows(A: Array) -> Indices:
    """The large, independent rows on which elimination pivots. A may be overwritten."""
    if scipy is None:
        return fallbacks.pivot_rows(A)
    places = scipy.linalg.lu(A, p_indices=True, overwrite_a=True)[0]
    return np.flatnonzero(places < A.shape[1])


def singular_values(matrix: Array) -> Array:
    """Largest first, by a method that keeps the small ones whatever the columns' units."""
    if matrix.size == 0:
        return np.zeros(0)
    if scipy is None:
        return fallbacks.singular_values(matrix)
    values_only = {"joba": 2, "jobu": 3, "jobv": 3, "jobr": 0, "jobp": 0}
    values, _, _, scaling, _, status = scipy.linalg.lapack.dgejsv(matrix, **values_only)
    _check("dgejsv", status)
    return values * (scaling[0] / scaling[1])


def beta_cdf(a: ArrayLike, b: ArrayLike, x: ArrayLike) -> Any:
    """The chance that a Beta(a, b) variable is below x."""
    if scipy is None:
        return np.vectorize(fallbacks.beta_cdf, otypes=[float])(a, b, x)
    return scipy.special.betainc(a, b, x)


def t_tail(degrees_of_freedom: ArrayLike, t: ArrayLike) -> Any:
    """The chance that Student's t is at least this far from 0, on either side."""
    if scipy is None:
        return np.vectorize(fallbacks.t_tail, otypes=[float])(degrees_of_freedom, t)
    return 2 * scipy.special.stdtr(degrees_of_freedom, -np.abs(t))


def t_critical(degrees_of_freedom: ArrayLike, chance: float) -> Any:
    """The t whose `t_tail` is `chance`: about 2 for a chance of 0.05."""
    if scipy is None:
        return np.vectorize(fallbacks.t_critical, otypes=[float])(degrees_of_freedom, chance)
    return -scipy.special.stdtrit(degrees_of_freedom, chance / 2)


def poisson_tail(count: int, mean: float) -> float:
    """The chance that a Poisson variable with this mean is at least `count`, which is 1 or more."""
    if scipy is None:
        return fallbacks.poisson_tail(count, mean)
    return float(scipy.special.pdtrc(count - 1, mean))


def _check(routine: str, status: int, accepted: tuple[int, ...] = (0,)) -> None:
    if status not in accepted:
        raise np.linalg.LinAlgError(
            f"LAPACK's {routine} failed on X with code {status}. "
            "Scale the columns of X with ll.zscore and try again."
        )
