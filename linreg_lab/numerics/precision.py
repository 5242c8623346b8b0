"""Make exact the dependences between columns that low-precision storage has blurred.

Three shares that add up to 1 do so only to seven digits in float32. Once they are converted, that
rounding looks like a real difference, and a solver would fit it with enormous weights. So we judge
the rank at the precision of the data as given, and rebuild each redundant column from the others.
No value moves by much more than its own rounding, and every solver then sees the dependence.
"""

import numpy as np

from ..inputs.checks import Array
from .floats import EPS, lengths
from .problem import Problem
from .rank import columns_from_qr, count_reliable_pivots, noise_floor_of
from .routines import cholesky, pivoted_qr


def restore_dependences(X: Array, precisions: Array, intercept: bool = True) -> Array:
    """Return X with its dependences made exact, given the machine epsilon of each column's type."""
    is_coarse = precisions > EPS
    if not is_coarse.any():
        return X
    # Years, counts and dummies are stored exactly, for as long as the type can count in ones.
    is_whole = (X.round() == X).all(axis=0) & (np.abs(X).max(axis=0) * precisions <= 2)
    rounding = 2 * precisions * lengths(X) * (is_coarse & ~is_whole)
    if not rounding.any():
        return X

    problem = Problem.without_target(X, intercept)
    Z, means = problem.centre(X, order="K")
    sizes = lengths(Z)
    noise_floor = noise_floor_of(problem, sizes, means) + rounding
    if _is_far_from_dependent(Z, sizes, noise_floor, intercept):
        return X
    _, R, order = pivoted_qr(Z / noise_floor, overwrite=True)
    rank = min(count_reliable_pivots(R), len(X) - intercept)
    columns = columns_from_qr(R[:rank], order, means, noise_floor)
    rebuilt = means[columns.redundant] + Z[:, columns.basis] @ columns.coefficients
    is_blurred = rounding[columns.redundant] > 0  # The pivots put the exact columns first.
    restored = X.copy()
    restored[:, columns.redundant[is_blurred]] = rebuilt[:, is_blurred]
    return restored


def _is_far_from_dependent(Z: Array, sizes: Array, noise_floor: Array, intercept: bool) -> bool:
    """Rule out a blurred dependence cheaply, by the smaller of ZᵀZ and ZZᵀ."""
    n, d = Z.shape
    scales = np.where(sizes > 0, sizes, 1)
    unit = Z / scales
    # The added terms raise the zero eigenvalues that come from constant columns and from centring.
    gram = unit.T @ unit + np.diag(sizes == 0) if d < n else unit @ unit.T + intercept / n
    noise = np.sum((noise_floor / scales) ** 2) + 8 * EPS * d
    return cholesky(gram - noise * np.eye(len(gram))) is not None
