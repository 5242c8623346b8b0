"""Whether the features predict the target, and which estimator does it best."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from math import ceil, comb
from typing import Any

import numpy as np

from ...inputs.checks import Array
from ...numerics.routines import beta_cdf
from ...results.fit import Fit
from ...results.wording import listed
from ...solvers.registry import ESTIMATORS, Unpenalised
from ...solvers.selection import k_folds, scaled_path
from ..models import BASELINE, Contest
from ..prepared import Prepared
from .diagnostics import Plane
from .significance import LEVEL, chance_of_correlation, rank_correlation

FEW_TEST_ROWS = 50
FOLDS, MOST_ROUNDS, ENOUGH_PREDICTIONS = 5, 5, 250
NO_GAIN, NEARLY_PERFECT = 0.01, 0.99  # shares of the baseline's RMSE that are saved
FEW_ROWS, FEW_SHARE = 3, 0.01  # "a few rows" is the larger of these

Squares = dict[str, Array]  # each row's squared error, for each estimator and the baseline


def verdict(
    data: Prepared, plane: Plane | None, contest: Contest, seed: int, suspects: Sequence[str]
) -> Iterator[str]:
    """Rank the estimators on the test rows, or by cross-validation if those are too few.

    `suspects` are the columns to name if the fit is too good to trust.
    """
    tested = contest.test
    squares = {method: r**2 for method, r in contest.residuals().items()}
    if (count := len(tested.group_means(tested.y))) < FEW_TEST_ROWS:
        things = "rows" if data.groups is None else "groups"
        yield (
            f"With only {count} test {things}, the table of errors is rough. So these findings "
            f"use repeated cross-validation, which tests on each of the {len(data.y):,} rows in "
            "turn."
        )
        lams = {method: scores.best_lam for method, scores in contest.validation.items()}
        tested = data
        squares = cross_validated(data, lams, seed)

    rmse = {method: np.sqrt(errors.mean()) for method, errors in squares.items()}
    best = min(ESTIMATORS, key=lambda method: rmse[method])
    gain = 1 - rmse[best] / rmse[BASELINE] if rmse[BASELINE] else 0
    # The tests for a link take rows to be independent, so groups go by their errors alone.
    if not (
        linked(data, plane) if data.groups is None else _beats(tested, squares, best, BASELINE)
    ):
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
    yield from concentrated(squares[best], tested.index, ESTIMATORS[best].label)


def cross_validated(data: Prepared, lams: Mapping[str, float], seed: int) -> Squares:
    """Each row's squared error when it is held out, averaged over several shuffles."""
    X, y = data.X, data.y
    independent = len(data.group_means(y))
    rounds = min(MOST_ROUNDS, ceil(ENOUGH_PREDICTIONS / independent))
    folds = min(FOLDS, independent)
    squares = {method: np.zeros(len(y)) for method in [*ESTIMATORS, BASELINE]}
    for shuffle in range(seed, seed + rounds):
        for train, hidden in k_folds(len(y), folds, seed=shuffle, groups=data.groups):
            for method in ESTIMATORS:
                fit = _fitted(X[train], y[train], method, lams)
                squares[method][hidden] += fit.residuals(X[hidden], y[hidden]) ** 2
            squares[BASELINE][hidden] += (y[hidden] - y[train].mean()) ** 2
    return {method: total / rounds for method, total in squares.items()}


def _fitted(X: Array, y: Array, method: str, lams: Mapping[str, float]) -> Fit:
    estimator = ESTIMATORS[method]
    if isinstance(estimator, Unpenalised):
        return estimator.fit(X, y)
    return scaled_path(X, y, method, [lams[method]])[0]


def linked(data: Prepared, plane: Plane | None) -> bool:
    """Whether the features explain more than chance would.

    An F test judges them together. A rank test judges each alone, since that still works with
    more features than rows, or with a wild value in the target.
    """
    varying = [column for column in data.X.T if np.ptp(column) > 0]
    if not varying:
        return False
    n = len(data.y)
    if plane is not None:
        slopes = n - 1 - plane.degrees_of_freedom
        if beta_cdf(plane.degrees_of_freedom / 2, slopes / 2, plane.unexplained) < LEVEL:
            return True
    strongest = max(abs(rank_correlation(column, data.y)) for column in varying)
    return chance_of_correlation(strongest, n) < LEVEL / len(varying)


def concentrated(squares: Array, index: Sequence[Any], label: str) -> Iterator[str]:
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
        chance = float(beta_cdf((n - k) / 2, k / 2, 1 - share))
        if chance < Fraction(LEVEL / FEW_ROWS) / comb(n, k):  # comb can be too large for a float
            worst = listed((index[row] for row in worst_first[:k]), 3)
            yield (
                f"Most of the squared error of {label} comes from {k:,} of the {n:,} rows tested "
                f"(index {worst}). RMSE depends heavily on so few, and MAE is the steadier guide."
            )
            return


def _beats(tested: Prepared, squares: Squares, winner: str, other: str) -> bool:
    """Whether the gap between two mean squared errors is over two standard errors."""
    # In units of the baseline, so that squaring these again cannot overflow.
    gaps = tested.group_means(squares[other] - squares[winner]) / squares[BASELINE].mean()
    return bool(gaps.mean() > 2 * gaps.std(ddof=1) / np.sqrt(len(gaps)))


def _ranking(tested: Prepared, squares: Squares, best: str, gain: float) -> str:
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
