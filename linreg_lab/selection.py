"""Choosing λ by k-fold cross-validation, with the scaling learnt inside each fold."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .fit import Fit, freeze
from .inputs import Array, check_choice, check_count, check_data, check_penalties
from .scaling import zscore
from .solvers.lasso import lambda_max, lasso_path
from .solvers.ridge import ridge_path
from .tables import Rows, ShownAsTable

Item = TypeVar("Item")
Split = tuple[NDArray[np.intp], NDArray[np.intp]]

PATHS = {"ridge": ridge_path, "lasso": lasso_path}
LONG_RUN = 2_000_000  # cells of X, summed over the fits, from which a progress bar appears


@dataclass(frozen=True, eq=False, repr=False)
class CrossValidation(ShownAsTable):
    """Validation errors for a range of penalties, and the penalties they recommend."""

    lams: Array
    """The penalties tried."""
    errors: Array
    """Mean squared error, with one row for each fold and one column for each λ."""
    fit: Fit
    """The model at `best_lam`, refitted on every row, in the original units."""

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
        ceiling = (self.mean + self.standard_error)[self.mean.argmin()]
        return float(self.lams[self.mean <= ceiling].max())

    def _table(self) -> tuple[str, Rows, Sequence[str]]:
        rules = {"lowest error": self.best_lam, "one standard error": self.one_se_lam}
        rows = [
            (rule, f"{lam:.4g}", f"{self.mean[self.lams == lam][0]:.4g}")
            for rule, lam in rules.items()
        ]
        caption = f"{len(self.errors)}-fold cross-validation of {len(self.lams)} penalties"
        return caption, [("rule", "λ", "mean squared error"), *rows], ()


def k_folds(n: int, folds: int = 5, *, seed: int = 0) -> list[Split]:
    """Shuffle n row numbers into `folds` pairs of (training rows, validation rows)."""
    if check_count(folds, "folds", least=2) > check_count(n, "n"):
        raise ValueError(f"folds is {folds}, but there are only {n} rows. Use fewer folds.")
    shuffled = np.random.default_rng(check_count(seed, "seed", least=0)).permutation(n)
    parts = np.array_split(shuffled, folds)
    return [(np.delete(np.arange(n), part), np.sort(part)) for part in parts]


def cross_validate(
    X: ArrayLike,
    y: ArrayLike,
    method: str,
    lams: ArrayLike | None = None,
    *,
    folds: int = 5,
    seed: int = 0,
    progress: bool | None = None,
) -> CrossValidation:
    """Score ``"ridge"`` or ``"lasso"`` at each λ on rows that the fit has not seen.

    Each fold z-scores its own training rows, so λ is the penalty on z-scored features.
    Without `lams`, 60 values run on a log scale from heavy shrinkage to almost none.
    `progress` turns the bar on or off; by default it appears on large tables.
    """
    check_choice(method, "method", PATHS)
    features, y, names = check_data(X, y)
    splits = k_folds(len(y), folds, seed=seed)
    scaler = zscore(X if names else features)
    scaled = scaler.transform(features)
    lams = _default_penalties(scaled, y, method) if lams is None else check_penalties(lams)

    errors = []
    for train, held_out in with_progress(splits, "Folds", features.size * folds, progress):
        inside = zscore(features[train])
        path = PATHS[method](inside.transform(features[train]), y[train], lams)
        predicted = path.predict(inside.transform(features[held_out]))
        errors.append(np.mean((y[held_out, None] - predicted) ** 2, axis=0))

    best = lams[np.mean(errors, axis=0).argmin()]
    fit = scaler.unscale(PATHS[method](scaled, y, [best])[0])
    return CrossValidation(lams, np.array(errors), fit)


def with_progress(
    items: Sequence[Item], label: str, work: int, show: bool | None
) -> Iterable[Item]:
    """The items, behind a progress bar if it is asked for or the work is long."""
    if not (work >= LONG_RUN if show is None else show):
        return items
    from tqdm import tqdm  # here, so that importing the package needs numpy and scipy only

    return tqdm(items, desc=label)


def _default_penalties(Z: Array, y: Array, method: str) -> Array:
    if method == "ridge":
        return len(y) * np.geomspace(1e3, 1e-6, 60)  # on z-scores, XᵀX has n on its diagonal
    return lambda_max(Z, y) * np.geomspace(1, 1e-4, 60)
