"""Choosing λ by k-fold cross-validation, with the scaling learnt inside each fold."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from .. import textbook
from ..inputs.cautions import warn_about_data
from ..inputs.checks import Array, check_choice, check_data, check_penalties
from ..inputs.frames import check_row_labels
from ..results.fit import Fit, PenaltyPath, freeze
from ..results.progress import with_progress
from ..results.round_off import zero_round_off
from ..results.tables import Rows, ShownAsTable
from .registry import penalised
from .scaling import zscore
from .splits import k_folds

# While the best λ is at an end of a default grid, the grid is extended at the same spacing.
EXTENSION_SIZE, MAX_EXTENSIONS = 30, 6
MIN_DUPLICATE_SHARE = 0.01  # Fewer duplicate rows hardly sway λ, so they get a note and no warning.
MAX_ERROR_RATIO = 0.999  # An extension is kept only if it lowers the error by 0.1%.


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
    """The penalties tried."""
    errors: Array
    """Mean squared error, with one row for each fold and one column for each λ."""
    fit: Fit
    """The model at `best_lam`, refitted on every row, in the original units."""
    notes: tuple[str, ...] = ()
    """What a reader should know before trusting the choice."""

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

    def _table(self) -> tuple[str, Rows, Sequence[str]]:
        rules = {"lowest error": self.best_lam, "one standard error": self.one_se_lam}
        errors = zero_round_off(self.mean, np.square(self.fit.round_off.of_y))
        rows = [
            (rule, f"{lam:.4g}", f"{errors[self.lams == lam][0]:.4g}")
            for rule, lam in rules.items()
        ]
        caption = f"{len(self.errors)}-fold cross-validation of {len(self.lams)} penalties"
        return caption, [("rule", "λ", "mean squared error"), *rows], self.notes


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
    """Choose the penalty λ of ridge or the lasso by k-fold cross-validation.

    Each fold z-scores its own training rows, so λ is the penalty on z-scored features. A
    `DataWarning` says when 1% of the rows repeat, or when the best of your own `lams` is at an end.

    Parameters
    ----------
    X : array-like of shape (n, d)
        The features, one sample a row. A flat sequence is one feature.
    y : array-like of shape (n,)
        The target.
    method : str
        ``"ridge"`` or ``"lasso"``.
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
    check_choice(method, "method", penalised())
    check_row_labels(X, groups, b="groups")
    features, y, names = check_data(X, y)
    scores = validate(X if names else features, y, method, lams, folds, seed, progress, groups)
    warnings = list(scores.notes) if lams is not None else []
    if groups is None and (repeats := count_duplicate_rows(np.column_stack([features, y]))):
        note = (
            f"{repeats:,} row(s) repeat an earlier row. If they are copies, they flatter the "
            "validation errors and make λ too small; remove them with table.drop_duplicates()."
        )
        scores = replace(scores, notes=(*scores.notes, note))
        warnings += [note] if repeats >= MIN_DUPLICATE_SHARE * len(y) else []
    for warning in warnings:
        warn_about_data(warning)
    return scores


def validate(
    X: ArrayLike,
    y: ArrayLike,
    method: str,
    lams: ArrayLike | None = None,
    folds: int = 5,
    seed: int = 0,
    progress: bool | None = False,
    groups: ArrayLike | None = None,
) -> CrossValidation:
    """Run `cross_validate` without its warnings, for callers that report in their own way."""
    features, y, _ = check_data(X, y)
    splits = k_folds(len(y), folds, seed=seed, groups=groups)

    def errors_at(lams: Array) -> Array:
        errors = []
        for train, held_out in with_progress(splits, "Folds", features.size * folds, progress):
            predicted = scaled_path(features[train], y[train], method, lams).predict(
                features[held_out]
            )
            errors.append(np.mean((y[held_out, None] - predicted) ** 2, axis=0))
        return np.array(errors)

    if lams is None:
        start = penalised()[method].grid(zscore(features).transform(features), y)
        grid, errors = _search_grid(start, errors_at)
    else:
        grid = check_penalties(lams)
        errors = errors_at(grid)
    best = grid[errors.mean(axis=0).argmin()]
    fit = scaled_path(X, y, method, [best])[0]
    return CrossValidation(
        grid, errors, fit, _boundary_notes(grid, best, fit, given=lams is not None)
    )


def scaled_path(X: ArrayLike, y: ArrayLike, method: str, lams: ArrayLike) -> PenaltyPath:
    """Z-score X, fit at each λ, and return the weights in the original units."""
    scaler = zscore(X)
    path = penalised()[method].path(scaler.transform(X), y, lams)
    fits = [scaler.unscale(path[k]) for k in range(len(path))]
    weights = np.array([fit.weights for fit in fits])
    round_offs = tuple(fit.round_off for fit in fits)
    return PenaltyPath(
        path.lams, weights[:, 0], weights[:, 1:], scaler.names, path.method, round_offs
    )


def count_duplicate_rows(rows: Array) -> int:
    """Count the rows that equal an earlier row."""
    return len(rows) - len({row.tobytes() for row in rows + 0.0})  # Adding 0 turns −0 into 0.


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
