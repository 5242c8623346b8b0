"""Least absolute deviations: minimise ‖r‖₁."""

from __future__ import annotations

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ..inputs.checks import Array, check_choice
from ..numerics.floats import powers_of_two
from ..numerics.gram import orthonormal_basis
from ..numerics.problem import Problem
from ..numerics.refinement import refined_solution
from ..numerics.simplex import optimal_basis
from ..results.fit import Fit
from .features import design_matrix
from .least_squares import minimum_norm_fit
from .problems import check_problem

METHOD = "Least absolute deviations"


def by_linear_programme(A: Array, y: Array) -> Array:
    """Solve LAD by linprog: write each residual as above − below, and minimise their sum."""
    try:
        from scipy import optimize, sparse  # These are slow to import, and only needed here.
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


def lad(
    X: ArrayLike,
    y: ArrayLike,
    *,
    intercept: bool = True,
    method: str = "auto",
    sample_weight: ArrayLike | None = None,
) -> Fit:
    """Fit least absolute deviations, which minimises ‖y − w₀ − Xw‖₁, by the simplex method.

    An outlier in y moves this fit far less than it moves least squares. The fit is exact, and
    passes through as many points as it has independent columns.

    Parameters
    ----------
    X : array-like of shape (n, d)
        The features, one sample a row. A flat sequence is one feature.
    y : array-like of shape (n,)
        The target.
    intercept : bool, default True
        Whether the model has an intercept.
    method : str, default "auto"
        ``"linprog"`` hands the textbook linear programme to scipy instead, which is slower and good
        to about seven digits.
    sample_weight : array-like of shape (n,), optional
        A weight for each row, 0 or more. A row of weight 3 counts as three copies of that row.

    Returns
    -------
    Fit
        The weights. Where several fits tie, this is one of them.

    Examples
    --------
    The line ignores the outlier, and passes through the other four points.

    >>> ll.lad([0, 1, 2, 3, 4], [1, 3, 50, 7, 9]).weights.round(6)
    array([1., 2.])
    """
    check_choice(method, "method", ["auto", "linprog"])
    problem = check_problem(X, y, intercept, sample_weight)
    return solve_lad(problem) if method == "auto" else _linprog_fit(problem)


def _for_absolute_loss(problem: Problem) -> Problem:
    """Square the row weights, since a weight multiplies |r| and so scales its row directly."""
    if problem.row_weights is None:
        return problem
    return replace(problem, row_weights=(problem.row_weights / problem.row_weights.max()) ** 2)


def _linprog_fit(problem: Problem) -> Fit:
    problem = _for_absolute_loss(problem)
    A, y = problem.weigh(design_matrix(problem.X, problem.intercept)), problem.weigh(problem.y)
    scales, y_scale = powers_of_two(A), powers_of_two(y)  # scipy's tolerances are absolute.
    w = by_linear_programme(A / scales, y / y_scale) * y_scale / scales
    w0, slopes = (w[0], w[1:]) if problem.intercept else (0, w)
    return Fit(w0, slopes, problem.names, f"{METHOD} (linprog)", round_off=problem.round_off())


def solve_lad(problem: Problem) -> Fit:
    """Fit least absolute deviations by the simplex method."""
    problem = _for_absolute_loss(problem)
    X, y, intercept = problem.X, problem.y, problem.intercept
    # Which rows are best depends only on the column space, so search in an orthonormal basis.
    space = orthonormal_basis(problem)
    Q = space.Q
    if intercept:
        Q = np.column_stack([problem.ones / np.sqrt(problem.total_weight), Q])
    target = problem.weigh(y - np.median(y) if intercept else y) / powers_of_two(y)
    rows = optimal_basis(np.asfortranarray(Q), target) if Q.size else np.arange(1)
    # The fit passes through these rows, whatever their weights. It keeps the whole table's choice
    # of columns, since a few rows could judge a near-copy differently.
    solution = refined_solution(Problem(X[rows], y[rows], intercept), space.basis)
    return minimum_norm_fit(problem, space, *solution, METHOD)
