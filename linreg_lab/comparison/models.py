"""Fit every estimator to the training rows, and score it on the test rows."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..inputs.checks import Array, Indices, check_count, check_number
from ..results.fit import Fit
from ..results.progress import with_progress
from ..solvers.registry import ESTIMATORS, Unpenalised
from ..solvers.selection import CrossValidation, Split, validate
from .errors import TableError
from .prepared import Prepared

BASELINE = "baseline"  # always predicting the training rows' mean
FEWEST_TRAINING_ROWS, FEWEST_TEST_ROWS = 4, 2


@dataclass(frozen=True, eq=False)
class Contest:
    """The fits under their names in the registry, and how the penalised ones chose λ."""

    train: Prepared
    test: Prepared
    fits: dict[str, Fit]
    validation: dict[str, CrossValidation]

    @classmethod
    def hold(
        cls,
        train: Prepared,
        test: Prepared,
        folds: int,
        seed: int,
        progress: bool | None,
        announce: Callable[[str], None] = lambda step: None,
    ) -> Self:
        if np.ptp(train.y) == 0:
            raise TableError(
                f"{train.target!r} has one value in all the training rows. "
                "Choose a target that varies."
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
                validation[method] = validate(
                    X, y, method, folds=folds, seed=seed, groups=train.groups
                )
                fits[method] = validation[method].fit
        return cls(train, test, fits, validation)

    def residuals(self) -> dict[str, Array]:
        """On the test rows, for each fit and for the baseline."""
        test = self.test
        found = {method: fit.residuals(test.X, test.y) for method, fit in self.fits.items()}
        return found | {BASELINE: test.y - self.train.y.mean()}


def rmse(residuals: Array) -> float:
    return float(np.sqrt(np.mean(residuals**2)))


def mae(residuals: Array) -> float:
    return float(np.mean(np.abs(residuals)))


def split(
    rows: int, test_share: float, folds: int, seed: int, groups: Indices | None = None
) -> Split:
    """The positions of the training rows, and of the test rows. `groups` count up from 0."""
    folds = check_count(folds, "folds", least=2)
    if check_number(test_share, "test_share") >= 1:
        raise ValueError(f"test_share is {test_share!r}. Pass a share below 1, such as 0.2.")
    members, things = (np.arange(rows), "rows") if groups is None else (groups, "groups")
    count = len(np.unique(members))
    held_out = max(FEWEST_TEST_ROWS, round(test_share * count))
    if count - held_out < max(folds, FEWEST_TRAINING_ROWS):
        raise TableError(
            f"The table has {count} {things}: too few to hold out {held_out} and split the rest "
            f"into {folds} folds. Add {things}. In code, you can also lower folds or test_share, "
            "or call ll.ols directly."
        )
    order = np.random.default_rng(check_count(seed, "seed", least=0)).permutation(count)
    is_held_out = np.isin(members, order[:held_out])
    return np.flatnonzero(~is_held_out), np.flatnonzero(is_held_out)
