"""Ordinary least squares: four textbook methods, and a default that is safe and quick."""

from __future__ import annotations

import numpy as np
from numpy.typing import ArrayLike

from .. import textbook
from ..inputs.checks import Array, Names, check_choice, labels
from ..numerics.gram import NormalEquation, orthonormal_basis
from ..numerics.hat import HatMatrix
from ..numerics.minimum_norm import minimum_norm_slopes
from ..numerics.problem import NO_PENALTY, Problem
from ..numerics.rank import Columns, column_space
from ..numerics.refinement import refined_solution
from ..numerics.wide import Dual
from ..results.fit import Fit
from ..results.round_off import RoundOff
from ..results.wording import listed
from .features import design_matrix
from .problems import check_problem

METHOD = "Least squares"
TEXTBOOK = {
    "inverse": textbook.by_inverse,
    "cholesky": textbook.by_cholesky,
    "qr": textbook.by_qr,
    "svd": textbook.by_svd,
}


def ols(
    X: ArrayLike,
    y: ArrayLike,
    intercept: bool = True,
    *,
    method: str = "auto",
    sample_weight: ArrayLike | None = None,
) -> Fit:
    """Fit ordinary least squares, which minimises RSS = ‖y − w₀ − Xw‖².

    When columns are dependent, many weights fit equally well. The fit then names those columns, and
    holds the minimum-norm slopes, which have the smallest ‖w‖₂.

    Parameters
    ----------
    X : array-like of shape (n, d)
        The features, one sample a row. A flat sequence is one feature.
    y : array-like of shape (n,)
        The target.
    intercept : bool, default True
        Whether the model has an intercept.
    method : str, default "auto"
        The others are ``"inverse"``, ``"cholesky"``, ``"qr"`` and ``"svd"``. They are for the
        lessons, and lose digits as the textbooks say. All but ``"svd"`` need independent columns.
    sample_weight : array-like of shape (n,), optional
        A weight for each row, 0 or more. A row of weight 3 counts as three copies of that row.

    Returns
    -------
    Fit
        The weights, with the rank and any dependent columns.

    Examples
    --------
    >>> ll.ols([0, 1, 2], [1, 3, 2]).weights.round(6)
    array([1.5, 0.5])

    Two copies of a column share its weight equally.

    >>> fit = ll.ols({"a": [0, 1, 2], "b": [0, 1, 2]}, [1, 3, 2])
    >>> fit.coef.round(6), fit.dependent
    (array([0.25, 0.25]), ('a', 'b'))
    """
    if isinstance(intercept, str) and intercept in TEXTBOOK:
        raise ValueError(
            f"intercept is {intercept!r}. Pass True or False. To choose a method, "
            f"write method={intercept!r}."
        )
    check_choice(method, "method", ["auto", *TEXTBOOK])
    problem = check_problem(X, y, intercept, sample_weight)
    return solve_least_squares(problem) if method == "auto" else _textbook_fit(problem, method)


def solve_least_squares(problem: Problem) -> Fit:
    """Fit least squares by the quickest route that is accurate on this problem."""
    dual = Dual.of(problem, smallest_lam=0)
    if dual and dual.has_only_dependent_columns():
        (w,) = dual.slopes(NO_PENALTY)
        w0 = float(problem.target[1] - dual.means @ w)
        (round_off,) = problem.round_offs(dual.lengths, dual.means, NO_PENALTY)
        dependent = labels(problem.names, len(w))
        return _ranked_fit(problem, w0, w, METHOD, len(problem.y), dependent, round_off)
    if equation := NormalEquation.of(problem):
        return minimum_norm_fit(problem, equation.columns, *equation.solve(), METHOD)
    space = column_space(problem)
    return minimum_norm_fit(problem, space, *refined_solution(problem, space.basis), METHOD)


def fit_with_hat(problem: Problem) -> tuple[Fit, HatMatrix]:
    """Fit least squares, and factor its hat matrix, from one factorisation of X."""
    if equation := NormalEquation.of(problem):
        space, solution = equation.column_space(), equation.solve()
    else:
        space = column_space(problem)
        solution = refined_solution(problem, space.basis)
    return minimum_norm_fit(problem, space, *solution, METHOD), HatMatrix.of(problem, space)


def project(X: ArrayLike, y: ArrayLike, *, intercept: bool = True) -> Array:
    """Project y onto the column space of X, without building the n × n projection matrix P.

    Parameters
    ----------
    X : array-like of shape (n, d)
        The features, one sample a row. A flat sequence is one feature.
    y : array-like of shape (n,)
        The target.
    intercept : bool, default True
        Whether the model has an intercept.

    Returns
    -------
    ndarray of shape (n,)
        ŷ = Py, the least-squares predictions.

    Examples
    --------
    >>> ll.project([0, 1, 2], [1, 3, 2]).round(6)
    array([1.5, 2. , 2.5])
    """
    problem = check_problem(X, y, intercept)
    Q = orthonormal_basis(problem).Q
    centred, mean = problem.target
    return mean + Q @ (Q.T @ centred)


def _textbook_fit(problem: Problem, method: str) -> Fit:
    X, intercept = problem.X, problem.intercept
    space = column_space(problem)
    if len(space.redundant) and method != "svd":
        columns = listed(_dependent_names(space, problem.names), 12)
        raise ValueError(
            f"method={method!r} needs independent columns, and these in X are dependent: "
            f"{columns}. Drop one of them, or leave out method= to get the smallest slopes."
        )
    A = design_matrix(X[:, space.basis] if len(space.redundant) else X, intercept)
    try:
        w = TEXTBOOK[method](problem.weigh(A), problem.weigh(problem.y))
    except np.linalg.LinAlgError:
        raise ValueError(
            f"method={method!r} broke down, because round-off made XᵀX singular. "
            "Scale the columns of X with ll.zscore, or leave out method=."
        ) from None
    w0, slopes = (w[0], w[1:]) if intercept else (0.0, w)
    slopes = slopes if len(space.redundant) else slopes[space.basis]
    return minimum_norm_fit(problem, space, w0, slopes, f"{METHOD} ({method})")


def minimum_norm_fit(
    problem: Problem, space: Columns, w0: float, slopes: Array, method: str
) -> Fit:
    """Build the minimum-norm `Fit` from an intercept and slopes on the basis columns alone."""
    w = minimum_norm_slopes(problem, space, slopes)
    difference = -w
    difference[space.basis] += slopes
    w0 += float(space.means @ difference)
    rank, dependent = space.rank + problem.intercept, _dependent_names(space, problem.names)
    (round_off,) = problem.round_offs(space.lengths(), space.means, NO_PENALTY)
    return _ranked_fit(problem, w0, w, method, rank, dependent, round_off)


def _ranked_fit(
    problem: Problem,
    w0: float,
    w: Array,
    method: str,
    rank: int,
    dependent: tuple[str, ...],
    round_off: RoundOff,
) -> Fit:
    note = (
        f"Rank {rank} of {len(w) + problem.intercept}. Dependent columns: "
        f"{listed(dependent, 12)}. Other weights fit equally well; these are the smallest slopes."
    )
    notes = (note,) if dependent else ()
    return Fit(w0, w, problem.names, method, rank, dependent, notes, round_off)


def _dependent_names(space: Columns, names: Names) -> tuple[str, ...]:
    if not len(space.redundant):
        return ()
    every = labels(names, len(space.means))
    return tuple(every[j] for j in space.dependent)
