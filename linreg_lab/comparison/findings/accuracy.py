"""Findings about accuracy: whether the features predict the target, and which estimator is best."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import ceil, comb
from typing import Any

import numpy as np

from ...inputs.checks import Array
from ...numerics.routines import beta_cdf
from ...results.wording import listed
from ...solvers.registry import ESTIMATORS
from ...solvers.selection import refit
from ...solvers.splits import k_folds
from ..models import BASELINE, FittedModels
from ..prepared import Prepared
from .diagnostics import OLSDiagnostics
from .significance import ALPHA, correlation_p_value, rank_correlation

FEW_TEST_ROWS = 50  # Fewer test rows rank the estimators too noisily, so cross-validation is used.
FOLDS, MAX_REPEATS, ENOUGH_PREDICTIONS = 5, 5, 250
NO_GAIN, NEARLY_PERFECT = 0.01, 0.99  # These are fractions of the baseline's RMSE that are saved.
FEW_ROWS, FEW_SHARE = 3, 0.01  # "A few rows" means the larger of these.

# This maps each estimator, and the baseline, to every row's squared error.
SquaredErrors = dict[str, Array]


def summarise(
    data: Prepared,
    diagnostics: OLSDiagnostics | None,
    models: FittedModels,
    seed: int,
    suspects: Sequence[str],
) -> Iterator[str]:
    """Rank the estimators on the test rows, or by cross-validation if those are too few.

    `suspects` are the columns to name if the fit is too good to trust.
    """
    tested = models.test
    squares = {method: r**2 for method, r in models.residuals().items()}
    if (count := len(tested.group_means(tested.y))) < FEW_TEST_ROWS:
        unit = "rows" if data.groups is None else "groups"
        yield (
            f"With only {count} test {unit}, the table of errors is rough. So these findings "
            f"use repeated cross-validation, which tests on each of the {len(data.y):,} rows in "
            "turn."
        )
        lams = {method: scores.best_lam for method, scores in models.validation.items()}
        tested = data
        squares = cross_validated(data, lams, seed)

    rmse = {method: np.sqrt(errors.mean()) for method, errors in squares.items()}
    best = min(ESTIMATORS, key=lambda method: rmse[method])
    gain = 1 - rmse[best] / rmse[BASELINE] if rmse[BASELINE] else 0
    if data.groups is None:
        is_associated = has_association(data, diagnostics)
    else:  # Those tests assume independent rows, so judge groups by their errors alone.
        is_associated = _beats(tested, squares, best, BASELINE)
    if not is_associated:
        yield (
            "No estimator beats predicting the mean by more than luck could. These rows show no "
            f"clear linear link to {data.target}, though there may be a weak or a curved one."
        )
    elif gain < NO_GAIN:
        yield (
            f"The features have a link to {data.target}, but on unseen rows no estimator does "
            "noticeably better than predicting the mean."
        )
    elif gain > NEARLY_PERFECT:
        yield "The fit is almost perfect: its RMSE is under 1% of that from predicting the mean."
        if suspects:
            yield (
                f"It rests on {listed(suspects)}. Check that these are not the target in disguise, "
                "as they are when it is their sum or their difference."
            )
        return
    else:
        yield _ranking(tested, squares, best, gain)
    yield from concentrated_error(squares[best], tested.index, ESTIMATORS[best].label)


def cross_validated(data: Prepared, lams: Mapping[str, float], seed: int) -> SquaredErrors:
    """Return each row's held-out squared error, averaged over repeated k-fold cross-validation.

    This reuses the λ that the training rows chose, so it slightly favours ridge and the lasso.
    """
    X, y = data.X, data.y
    independent = len(data.group_means(y))
    repeats = min(MAX_REPEATS, ceil(ENOUGH_PREDICTIONS / independent))
    folds = min(FOLDS, independent)
    squares = {method: np.zeros(len(y)) for method in [*ESTIMATORS, BASELINE]}
    for shuffle in range(seed, seed + repeats):
        for train, held_out in k_folds(len(y), folds, seed=shuffle, groups=data.groups):
            for method in ESTIMATORS:
                fit = refit(data.problem.rows(train), method, lams.get(method, 0))
                squares[method][held_out] += fit.residuals(X[held_out], y[held_out]) ** 2
            squares[BASELINE][held_out] += (y[held_out] - y[train].mean()) ** 2
    return {method: total / repeats for method, total in squares.items()}


def has_association(data: Prepared, diagnostics: OLSDiagnostics | None) -> bool:
    """Test whether the features explain more of the target than chance would.

    An F test judges them together. Spearman's test, with a Bonferroni bound, also judges each
    alone, since that still works with more features than rows, or with an outlier in the target.
    """
    varying = [column for column in data.X.T if np.ptp(column) > 0]
    if not varying:
        return False
    n = len(data.y)
    if diagnostics is not None:
        slopes = n - 1 - diagnostics.degrees_of_freedom
        if (
            beta_cdf(diagnostics.degrees_of_freedom / 2, slopes / 2, diagnostics.unexplained)
            < ALPHA
        ):
            return True
    strongest = max(abs(rank_correlation(column, data.y)) for column in varying)
    return correlation_p_value(strongest, n) < ALPHA / len(varying)


def concentrated_error(squares: Array, index: Sequence[Any], label: str) -> Iterator[str]:
    """Name the few rows that hold over half of the squared error, if chance would not."""
    if not squares.any():
        return
    n = len(squares)
    worst_first = np.argsort(-squares)
    shares = np.minimum(squares[worst_first].cumsum() / squares.sum(), 1)
    few = min(max(FEW_ROWS, int(FEW_SHARE * n)), n - 1)
    for k, share in enumerate(shares[:few], start=1):
        if share <= 0.5:
            continue
        # The share of k given rows has a beta distribution, and any k might have been the worst.
        p_value = float(beta_cdf((n - k) / 2, k / 2, 1 - share))
        if p_value < Fraction(ALPHA / FEW_ROWS) / comb(n, k):  # comb can overflow a float.
            worst = listed((index[row] for row in worst_first[:k]), 3)
            yield (
                f"Most of the squared error of {label} comes from {k:,} of the {n:,} rows tested "
                f"(index {worst}). RMSE depends heavily on so few, and MAE is the steadier guide."
            )
            return


def _beats(tested: Prepared, squares: SquaredErrors, winner: str, other: str) -> bool:
    """Test whether one mean squared error is below another by over two paired standard errors."""
    # Dividing by the baseline's error keeps the squares in std from overflowing.
    differences = tested.group_means(squares[other] - squares[winner]) / squares[BASELINE].mean()
    return bool(differences.mean() > 2 * differences.std(ddof=1) / np.sqrt(len(differences)))


def _ranking(tested: Prepared, squares: SquaredErrors, best: str, gain: float) -> str:
    close = [
        estimator.label
        for method, estimator in ESTIMATORS.items()
        if method != best and not _beats(tested, squares, best, method)
    ]
    winner = (
        f"The lowest RMSE is from {ESTIMATORS[best].label}, {gain:.0%} below predicting the mean."
    )
    if not close:
        return winner
    return f"{winner} The gap to {listed(close)} is small enough to be luck."
