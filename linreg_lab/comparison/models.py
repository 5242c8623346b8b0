"""Fit every estimator to the training rows, and score it on the test rows."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..inputs.checks import Array, Indices, check_count
from ..results.fit import Fit
from ..results.progress import with_progress
from ..results.round_off import zero_round_off
from ..solvers.registry import ESTIMATORS, Unpenalised
from ..solvers.selection import CrossValidation, validate
from ..solvers.splits import Split, check_share, count_groups, hold_out
from .errors import TableError
from .prepared import Prepared

BASELINE = "baseline"
MIN_TRAINING_ROWS, MIN_TEST_ROWS = 4, 2


@dataclass(frozen=True, eq=False)
class FittedModels:
    """Each estimator's fit under its registry name, with its data and any cross-validation."""

    train: Prepared
    test: Prepared
    fits: dict[str, Fit]
    validation: dict[str, CrossValidation]
    naive_forecast: Array | None = None  # In a series, this is the value before each test row.

    @property
    def baseline(self) -> str:
        """The baseline, as a phrase that can follow "better than"."""
        is_mean = self.naive_forecast is None
        return "predicting the mean" if is_mean else "repeating the previous value"

    def residuals(self) -> dict[str, Array]:
        """Return the residuals on the test rows, for each fit and for the baseline."""
        test = self.test
        found = {method: fit.residuals(test.X, test.y) for method, fit in self.fits.items()}
        baseline = self.train.y.mean() if self.naive_forecast is None else self.naive_forecast
        return found | {BASELINE: test.y - baseline}

    def rmse(self) -> dict[str, float]:
        """Return each test RMSE, with 0 for one that is only round-off."""
        return self._scores(rmse)

    def mae(self) -> dict[str, float]:
        return self._scores(mae)

    def best(self) -> str:
        """Name the estimator with the lowest test RMSE."""
        return min(self.fits, key=self.rmse().__getitem__)

    def _scores(self, score: Callable[[Array], float]) -> dict[str, float]:
        round_off = max(fit.round_off.of_y for fit in self.fits.values())
        residuals = self.residuals()
        scores = zero_round_off(list(map(score, residuals.values())), round_off)
        return dict(zip(residuals, scores.tolist(), strict=True))


def fit_all(
    train: Prepared,
    test: Prepared,
    folds: int,
    seed: int,
    progress: bool | None,
    announce: Callable[[str], None] = lambda step: None,
    splits: list[Split] | None = None,
) -> FittedModels:
    """Fit every registered estimator to `train`, choosing any λ by cross-validation."""
    if np.ptp(train.y) == 0:
        raise TableError(
            f"{train.target!r} has one value in all the training rows. Choose a target that varies."
        )
    problem = train.problem
    fits, validation = {}, {}
    work = train.X.size * folds
    for method in with_progress(list(ESTIMATORS), "Estimators", work, progress):
        estimator = ESTIMATORS[method]
        announce(f"Fitting {estimator.label}…")
        if isinstance(estimator, Unpenalised):
            fits[method] = estimator.fit(problem)
        else:
            validation[method] = validate(
                problem, method, folds=folds, seed=seed, groups=train.groups, splits=splits
            )
            fits[method] = validation[method].fit
    return FittedModels(train, test, fits, validation)


def rmse(residuals: Array) -> float:
    return float(np.sqrt(np.mean(residuals**2)))


def mae(residuals: Array) -> float:
    return float(np.mean(np.abs(residuals)))


def split(members: Indices, unit: str, test_share: float, folds: int, seed: int) -> Split:
    """Return the training rows and the test rows, keeping together those equal in `members`."""
    folds = check_count(folds, "folds", least=2)
    count = count_groups(members)
    held_out = max(MIN_TEST_ROWS, round(check_share(test_share) * count))
    if count - held_out < max(folds, MIN_TRAINING_ROWS):
        raise TableError(
            f"The table has {count} {unit}: too few to hold out {held_out} and split the rest "
            f"into {folds} folds. Add {unit}. In code, you can also lower folds or test_share, "
            "or call ll.ols directly."
        )
    return hold_out(members, held_out, seed)
