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
    """Minimise RSS = ‖y − w₀ − Xw‖².

    When columns are dependent, many weights fit equally well. The fit then names those
    columns and holds the slopes with the smallest ‖w‖₂.

    `method` may also be ``"inverse"``, ``"cholesky"``, ``"qr"`` or ``"svd"``. These are for
    the lessons: they lose digits as the textbooks say, and need independent columns, except
    that ``"svd"`` then gives the smallest slopes too.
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
    """ŷ = Py, the point of the column space closest to y. The n × n matrix P is not built."""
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
