"""Least absolute deviations: minimise ‖r‖₁."""

import numpy as np
from numpy.typing import ArrayLike

from ..inputs.checks import Array, check_choice, check_data, check_flag
from ..numerics.floats import powers_of_two
from ..numerics.rank import column_space
from ..numerics.refinement import refined_solution
from ..numerics.simplex import optimal_basis
from ..results.fit import Fit
from .features import design, round_off_in
from .least_squares import shared_out

METHOD = "Least absolute deviations"


def by_linear_programme(A: Array, y: Array) -> Array:
    """Write each residual as above − below, both ≥ 0, and minimise the sum of them all."""
    try:
        from scipy import optimize, sparse  # slow to import, and only this lesson needs them
    except ImportError:
        raise ValueError(
            'method="linprog" hands the problem to scipy, which is not installed. '
            "Leave out method=, which needs only numpy."
        ) from None

    n, p = A.shape
    identity = sparse.eye_array(n)
    result = optimize.linprog(
        c=np.r_[np.zeros(p), np.ones(2 * n)],
        A_eq=sparse.hstack([sparse.csr_array(A), identity, -identity]),
        b_eq=y,
        bounds=[(None, None)] * p + [(0, None)] * (2 * n),
    )
    if not result.success:
        raise ValueError(f"The linear programme failed ({result.message}). Leave out method=.")
    return result.x[:p]


def lad(X: ArrayLike, y: ArrayLike, *, intercept: bool = True, method: str = "auto") -> Fit:
    """Minimise ‖y − w₀ − Xw‖₁ exactly.

    The answer passes through as many points as it has independent columns. Where several
    fits tie, this returns one of them. ``method="linprog"`` hands the textbook linear
    programme to scipy instead, which is slower and good to about seven digits.
    """
    intercept = check_flag(intercept, "intercept")
    check_choice(method, "method", ["auto", "linprog"])
    X, y, names = check_data(X, y)
    if method == "linprog":
        A = design(X, intercept)
        units, y_unit = powers_of_two(A), powers_of_two(y)  # scipy's tolerances are absolute
        w = by_linear_programme(A / units, y / y_unit) * y_unit / units
        level, slopes = (w[0], w[1:]) if intercept else (0, w)
        return Fit(
            level, slopes, names, f"{METHOD} (linprog)", round_off=round_off_in(X, y, intercept)
        )

    # Which rows are best depends only on the column space, so search in an orthonormal basis.
    space = column_space(X, intercept)
    Q = space.Q
    if intercept:
        Q = np.asfortranarray(np.column_stack([np.full(len(y), len(y) ** -0.5), Q]))
    level = np.median(y) if intercept else 0
    rows = optimal_basis(Q, (y - level) / powers_of_two(y)) if Q.size else np.arange(1)
    # Keep the whole table's choice of columns: a few rows could judge a near-copy differently.
    through_rows = refined_solution(X[rows], y[rows], space.basis, intercept)
    return shared_out(X, y, space, *through_rows, names, intercept, METHOD)
