"""Score an estimator, and choose its λ, by k-fold cross-validation."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from .. import textbook
from ..inputs.cautions import warn_about_data
from ..inputs.checks import Array, check_choice, check_number, check_penalties
from ..inputs.frames import check_row_labels
from ..numerics.problem import Problem
from ..results.fit import Fit, PenaltyPath, freeze
from ..results.progress import with_progress
from ..results.round_off import zero_round_off
from ..results.tables import Rows, ShownAsTable
from .problems import check_problem
from .registry import ESTIMATORS, Penalised, Unpenalised, penalised
from .scaling import scale_rows, zscored
from .splits import Split, count_repeats, folds_for, group_copies

# While the best λ is at an end of a default grid, the grid is extended at the same spacing.
EXTENSION_SIZE, MAX_EXTENSIONS = 30, 6
MAX_ERROR_RATIO = 0.999  # An extension is kept only if it lowers the error by 0.1%.
WHAT_LAMBDA_IS = (
    "λ is the penalty on z-scored features, so do not use it on X as it stands. "
    "For weights in the original units, use .fit, .one_se_fit or .fit_at(λ)."
)


@dataclass(frozen=True, eq=False, repr=False)
class CrossValidation(ShownAsTable):
    """Validation errors for a range of penalties, from `cross_validate`.

    Examples
    --------
    >>> X, y = datasets.correlated(50, coef=[2, 0, 0])
    >>> cv = ll.cross_validate(X, y, "lasso")
    >>> cv.errors.shape
    (5, 60)
    >>> cv.one_se_lam >= cv.best_lam
    True
    """

    lams: Array
    """The penalties tried, on z-scored features. An estimator with no penalty has only 0."""
    errors: Array
    """Mean squared error, with one row for each fold and one column for each λ."""
    fit: Fit
    """The model at `best_lam`, refitted on every row, in the original units."""
    notes: tuple[str, ...] = ()
    """What a reader should know before trusting the choice."""
    _method: str = ""
    _data: Problem | None = None  # The rows are kept, so that they can be refitted at another λ.

    def __post_init__(self) -> None:
        freeze(self, "lams", "errors")

    @property
    def mean(self) -> Array:
        """The validation error of each λ, averaged over the folds."""
        return self.errors.mean(axis=0)

    @property
    def standard_error(self) -> Array:
        """The standard deviation over the k folds (ddof 1), divided by √k."""
        return self.errors.std(axis=0, ddof=1) / np.sqrt(len(self.errors))

    @property
    def best_lam(self) -> float:
        """The λ with the lowest mean error."""
        return float(self.lams[self.mean.argmin()])

    @property
    def one_se_lam(self) -> float:
        """The largest λ whose mean error is within one standard error of the lowest."""
        return textbook.one_standard_error(self.lams, self.errors)

    @property
    def one_se_fit(self) -> Fit:
        """The model at `one_se_lam`, refitted on every row, in the original units."""
        return self.fit if self.one_se_lam == self.best_lam else self.fit_at(self.one_se_lam)

    def fit_at(self, lam: float) -> Fit:
        """Refit every row at any penalty.

        Parameters
        ----------
        lam : float
            The penalty λ on z-scored features, as in `lams`.

        Returns
        -------
        Fit
            The model, in the original units.

        Examples
        --------
        >>> X, y = datasets.correlated(50, coef=[2, 0, 0])
        >>> cv = ll.cross_validate(X, y, "lasso")
        >>> np.allclose(cv.fit_at(cv.best_lam).weights, cv.fit.weights)
        True
        """
        lam = check_number(lam, "lam", zero=True)
        if self._data is None:
            raise ValueError(
                "This result was stored without its rows, so it cannot be refitted. "
                "Run ll.cross_validate again."
            )
        if lam and self._method not in penalised():
            raise ValueError(
                f"lam is {lam:g}, but {self._method!r} has no penalty. Use .fit, or cross-validate "
                '"ridge" or "lasso".'
            )
        return refit(self._data, self._method, lam)

    def _table(self) -> tuple[str, Rows, Sequence[str]]:
        errors = zero_round_off(self.mean, np.square(self.fit.round_off.of_y))
        if isinstance(estimator := ESTIMATORS.get(self._method), Unpenalised):
            spread = self.standard_error[0] if errors[0] else 0
            header = ("estimator", "mean squared error", "its standard error")
            row = (estimator.label, f"{errors[0]:.4g}", f"{spread:.2g}")
            return f"{len(self.errors)}-fold cross-validation", [header, row], self.notes
        rules = {"lowest error": self.best_lam, "one standard error": self.one_se_lam}
        rows = [
            (rule, f"{lam:.4g}", f"{errors[self.lams == lam][0]:.4g}")
            for rule, lam in rules.items()
        ]
        caption = f"{len(self.errors)}-fold cross-validation of {len(self.lams)} penalties"
        return caption, [("rule", "λ", "mean squared error"), *rows], (*self.notes, WHAT_LAMBDA_IS)


def cross_validate(
    X: ArrayLike,
    y: ArrayLike,
    method: str,
    lams: ArrayLike | None = None,
    *,
    folds: int = 5,
    seed: int = 0,
    progress: bool | None = None,
    groups: ArrayLike | None = None,
) -> CrossValidation:
    """Estimate the error on new rows by k-fold cross-validation, and choose any penalty λ.

    For ridge and the lasso, each fold z-scores its own training rows, so λ is the penalty on
    z-scored features. Exact copies of a row stay in one fold. A `DataWarning` says when the best of
    your own `lams` is at an end.

    Parameters
    ----------
    X : array-like of shape (n, d)
        The features, one sample a row. A flat sequence is one feature.
    y : array-like of shape (n,)
        The target.
    method : str
        ``"ols"``, ``"lad"``, ``"ridge"`` or ``"lasso"``.
    lams : array-like, optional
        The penalties to try. By default, 60 run on a log scale from heavy shrinkage to almost none,
        and more are added while the error is still falling at an end.
    folds : int, default 5
        The number of folds, 2 or more.
    seed : int, default 0
        The seed of the shuffle.
    progress : bool, optional
        Whether to show a progress bar. By default, one appears on large tables.
    groups : array-like of shape (n,), optional
        One label for each row. Rows that share a label stay in one fold.

    Returns
    -------
    CrossValidation
        The errors, the penalties that they recommend, and the fit at the best one.

    Examples
    --------
    >>> X, y = datasets.correlated(50, coef=[2, 0, 0])
    >>> cv = ll.cross_validate(X, y, "ridge")
    >>> print(cv.fit.coef[0].round())
    2.0
    """
    check_choice(method, "method", ESTIMATORS)
    if lams is not None and method not in penalised():
        raise ValueError(f"{method!r} has no penalty to choose. Leave out lams.")
    problem = check_problem(X, y)
    check_row_labels(X, groups, b="groups")
    own_copy = replace(problem, X=problem.X.copy(order="K"), y=problem.y.copy())
    scores = validate(own_copy, method, lams, folds, seed, progress, groups)
    for note in scores.notes if lams is not None else ():
        warn_about_data(note)
    if groups is None and (copies := group_copies([*problem.X.T, problem.y])) is not None:
        note = (
            f"{count_repeats(copies):,} row(s) repeat an earlier row, and each was "
            "kept in the same fold as the row that it repeats."
        )
        return replace(scores, notes=(*scores.notes, note))
    return scores


def validate(
    problem: Problem,
    method: str,
    lams: ArrayLike | None = None,
    folds: int = 5,
    seed: int = 0,
    progress: bool | None = False,
    groups: ArrayLike | None = None,
    splits: list[Split] | None = None,
) -> CrossValidation:
    """Run `cross_validate` without its warnings, for callers that report in their own way."""
    X, y, estimator = problem.X, problem.y, ESTIMATORS[method]
    splits = splits or folds_for(X, y, folds, seed, groups)

    def errors_at(lams: Array) -> Array:
        errors = []
        for train, held_out in with_progress(splits, "Folds", X.size * folds, progress):
            predicted = _predictions(problem.rows(train), estimator, lams, X[held_out])
            errors.append(np.mean((y[held_out, None] - predicted) ** 2, axis=0))
        return np.array(errors)

    if lams is None and isinstance(estimator, Penalised):
        grid, errors = _search_grid(estimator.grid(zscored(problem)[1].X, y), errors_at)
    else:
        grid = check_penalties([0] if lams is None else lams)
        errors = errors_at(grid)
    best = grid[errors.mean(axis=0).argmin()]
    fit = refit(problem, method, best)
    notes = _boundary_notes(grid, best, fit, given=lams is not None)
    return CrossValidation(grid, errors, fit, notes, method, problem)


def refit(problem: Problem, method: str, lam: float) -> Fit:
    """Fit an estimator in the original units, with any penalty applied to z-scored features."""
    estimator = ESTIMATORS[method]
    if isinstance(estimator, Unpenalised):
        return estimator.fit(problem)
    scaler, scaled = zscored(problem)
    return scaler.unscale(estimator.path(scaled, np.array([lam]))[0])


def scaled_path(problem: Problem, method: str, lams: Array) -> PenaltyPath:
    """Z-score X, fit at each λ, and return the weights in the original units."""
    scaler, scaled = zscored(problem)
    path = penalised()[method].path(scaled, lams)
    fits = [scaler.unscale(path[k]) for k in range(len(path))]
    weights = np.array([fit.weights for fit in fits])
    round_offs = tuple(fit.round_off for fit in fits)
    return replace(path, intercepts=weights[:, 0], coefs=weights[:, 1:], round_offs=round_offs)


def _predictions(
    train: Problem, estimator: Unpenalised | Penalised, lams: Array, X: Array
) -> Array:
    """Fit the training rows, and predict the rows of X, with a column for each λ."""
    if isinstance(estimator, Unpenalised):
        return estimator.fit(train).predict(X)[:, None]
    scaler, scaled = zscored(train)
    path = estimator.path(scaled, lams)
    return path.intercepts + scale_rows(scaler, X) @ path.coefs.T


def _search_grid(lams: Array, errors_at: Callable[[Array], Array]) -> tuple[Array, Array]:
    """Score a decreasing log-spaced grid, extending it while the best λ is at one end."""
    errors = errors_at(lams)
    for _ in range(MAX_EXTENSIONS if lams.all() else 0):
        best = errors.mean(axis=0).argmin()
        if 0 < best < len(lams) - 1:
            break
        ratio = lams[0] / lams[1] if best == 0 else lams[1] / lams[0]
        more = lams[best] * ratio ** np.arange(1, EXTENSION_SIZE + 1)
        more_errors = errors_at(more)
        if more_errors.mean(axis=0).min() >= MAX_ERROR_RATIO * errors[:, best].mean():
            break
        order = np.argsort(-np.r_[lams, more])
        lams, errors = np.r_[lams, more][order], np.hstack([errors, more_errors])[:, order]
    return lams, errors


def _boundary_notes(lams: Array, best: float, fit: Fit, given: bool) -> tuple[str, ...]:
    """Explain what it means if the best λ is at an end of the grid."""
    low, high = lams.min(), lams.max()
    if low == high or low < best < high:
        return ()
    if best == low and given and best > 0:
        return (
            f"The best λ, {best:.4g}, is the smallest in lams, so a smaller one may be better. "
            "Add smaller values, or leave out lams.",
        )
    if best == low:
        return (
            f"The best λ, {best:.4g}, is the smallest tried, and the penalty brings no gain. "
            "Least squares would do as well.",
        )
    if given and fit.coef.any():
        return (
            f"The best λ, {best:.4g}, is the largest in lams, so a larger one may be better. "
            "Add larger values, or leave out lams.",
        )
    return (
        f"The best λ, {best:.4g}, is the largest tried, and leaves next to nothing of the slopes. "
        "Predicting the mean would do as well.",
    )
