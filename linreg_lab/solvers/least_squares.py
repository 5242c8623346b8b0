"""Ordinary least squares: four textbook methods, and a default that is safe and quick."""

import numpy as np
from numpy.typing import ArrayLike

from .. import textbook
from ..inputs.checks import Array, Names, check_choice, check_data, check_flag, labels
from ..numerics.floats import centre
from ..numerics.gram import solve_by_gram
from ..numerics.minimum_norm import minimum_norm_slopes
from ..numerics.rank import Columns, column_space
from ..numerics.refinement import solve_by_qr
from ..results.fit import Fit
from ..results.round_off import RoundOff
from ..results.wording import listed
from .features import design_matrix

TEXTBOOK = {
    "inverse": textbook.by_inverse,
    "cholesky": textbook.by_cholesky,
    "qr": textbook.by_qr,
    "svd": textbook.by_svd,
}


def ols(X: ArrayLike, y: ArrayLike, intercept: bool = True, *, method: str = "auto") -> Fit:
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
    intercept = check_flag(intercept, "intercept")
    check_choice(method, "method", ["auto", *TEXTBOOK])
    X, y, names = check_data(X, y)
    if method != "auto":
        return _textbook_fit(X, y, names, intercept, method)
    solution = solve_by_gram(X, y, intercept) or solve_by_qr(X, y, intercept)
    return minimum_norm_fit(X, y, *solution, names, intercept, "Least squares")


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
    intercept = check_flag(intercept, "intercept")
    X, y, _ = check_data(X, y)
    Q = column_space(X, intercept).Q
    centred, mean = centre(y, intercept)
    return mean + Q @ (Q.T @ centred)


def _textbook_fit(X: Array, y: Array, names: Names, intercept: bool, method: str) -> Fit:
    space = column_space(X, intercept)
    if len(space.redundant) and method != "svd":
        columns = listed(_dependent_names(space, names), 12)
        raise ValueError(
            f"method={method!r} needs independent columns, and these in X are dependent: "
            f"{columns}. Drop one of them, or leave out method= to get the smallest slopes."
        )
    independent = X[:, space.basis] if len(space.redundant) else X
    try:
        w = TEXTBOOK[method](design_matrix(independent, intercept), y)
    except np.linalg.LinAlgError:
        raise ValueError(
            f"method={method!r} broke down, because round-off made XᵀX singular. "
            "Scale the columns of X with ll.zscore, or leave out method=."
        ) from None
    w0, slopes = (w[0], w[1:]) if intercept else (0.0, w)
    slopes = slopes if len(space.redundant) else slopes[space.basis]
    return minimum_norm_fit(X, y, space, w0, slopes, names, intercept, f"Least squares ({method})")


def minimum_norm_fit(
    X: Array,
    y: Array,
    space: Columns,
    w0: float,
    slopes: Array,
    names: Names,
    intercept: bool,
    method: str,
) -> Fit:
    """Build the minimum-norm `Fit` from an intercept and slopes on the basis columns alone."""
    w = minimum_norm_slopes(X, space, slopes, intercept)
    difference = -w
    difference[space.basis] += slopes
    w0 += float(space.means @ difference)

    rank, dependent = space.rank + intercept, _dependent_names(space, names)
    note = (
        f"Rank {rank} of {len(w) + intercept}. Dependent columns: {listed(dependent, 12)}. "
        "Other weights fit equally well; these are the smallest slopes."
    )
    notes = (note,) if dependent else ()
    round_off = RoundOff.of(y, space.lengths(), space.means)
    return Fit(w0, w, names, method, rank, dependent, notes, round_off)


def _dependent_names(space: Columns, names: Names) -> tuple[str, ...]:
    every = labels(names, len(space.means))
    return tuple(every[j] for j in space.dependent)
