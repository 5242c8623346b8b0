"""Fit every estimator to the training rows, and score it on the test rows."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..inputs.checks import Array, Indices, check_count, check_number
from ..results.fit import Fit
from ..results.progress import with_progress
from ..solvers.registry import ESTIMATORS, Unpenalised
from ..solvers.selection import CrossValidation, validate
from ..solvers.splits import Split
from .errors import TableError
from .prepared import Prepared

BASELINE = "baseline"  # The baseline always predicts the training rows' mean.
MIN_TRAINING_ROWS, MIN_TEST_ROWS = 4, 2


@dataclass(frozen=True, eq=False)
class FittedModels:
    """Each estimator's fit under its registry name, with its data and any cross-validation."""

    train: Prepared
    test: Prepared
    fits: dict[str, Fit]
    validation: dict[str, CrossValidation]

    def residuals(self) -> dict[str, Array]:
        """Return the residuals on the test rows, for each fit and for the baseline."""
        test = self.test
        found = {method: fit.residuals(test.X, test.y) for method, fit in self.fits.items()}
        return found | {BASELINE: test.y - self.train.y.mean()}


def fit_all(
    train: Prepared,
    test: Prepared,
    folds: int,
    seed: int,
    progress: bool | None,
    announce: Callable[[str], None] = lambda step: None,
) -> FittedModels:
    """Fit every registered estimator to `train`, choosing any λ by cross-validation."""
    if np.ptp(train.y) == 0:
        raise TableError(
            f"{train.target!r} has one value in all the training rows. Choose a target that varies."
        )
    X, y = train.named_features, train.y
    fits, validation = {}, {}
    work = train.X.size * folds
    for method in with_progress(list(ESTIMATORS), "Estimators", work, progress):
        estimator = ESTIMATORS[method]
        announce(f"Fitting {estimator.label}…")
        if isinstance(estimator, Unpenalised):
            fits[method] = estimator.fit(X, y)
        else:
            validation[method] = validate(X, y, method, folds=folds, seed=seed, groups=train.groups)
            fits[method] = validation[method].fit
    return FittedModels(train, test, fits, validation)


def rmse(residuals: Array) -> float:
    return float(np.sqrt(np.mean(residuals**2)))


def mae(residuals: Array) -> float:
    return float(np.mean(np.abs(residuals)))


def split(
    rows: int, test_share: float, folds: int, seed: int, groups: Indices | None = None
) -> Split:
    """Return the positions of the training rows and the test rows. `groups` count up from 0."""
    folds = check_count(folds, "folds", least=2)
    if check_number(test_share, "test_share") >= 1:
        raise ValueError(f"test_share is {test_share!r}. Pass a share below 1, such as 0.2.")
    members, unit = (np.arange(rows), "rows") if groups is None else (groups, "groups")
    count = len(np.unique(members))
    held_out = max(MIN_TEST_ROWS, round(test_share * count))
    if count - held_out < max(folds, MIN_TRAINING_ROWS):
        raise TableError(
            f"The table has {count} {unit}: too few to hold out {held_out} and split the rest "
            f"into {folds} folds. Add {unit}. In code, you can also lower folds or test_share, "
            "or call ll.ols directly."
        )
    order = np.random.default_rng(check_count(seed, "seed", least=0)).permutation(count)
    is_held_out = np.isin(members, order[:held_out])
    return np.flatnonzero(~is_held_out), np.flatnonzero(is_held_out)
