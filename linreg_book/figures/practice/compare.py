from typing import Any

import numpy as np

from linreg_lab import comparison, datasets
from linreg_lab.comparison.models import BASELINE, FittedModels, fit_all, mae, rmse, split
from linreg_lab.comparison.prepared import Prepared
from linreg_lab.results.fit import Fit
from linreg_lab.solvers.registry import ESTIMATORS
from linreg_lab.solvers.scaling import zscore
from linreg_lab.solvers.selection import scaled_path
from linreg_lab.solvers.splits import distinct_rows

from .. import settings
from ..base import LiveFigure
from ..data import sampled_rows
from .estimators import Penalties, caption

ROWS, FEATURES, BARS = 400, 300, 12


class Compare(LiveFigure, Penalties):
    """A switch between the four estimators and a slider for the penalty, over predicted
    against actual values on test rows, and the weights.

    Parameters
    ----------
    report : Comparison, optional
        The result of `linreg_lab.compare`, with at most 300 features. At most 400 test rows and the
        12 largest weights are drawn.
    estimator : {"ols", "lad", "ridge", "lasso"}, default "lasso"
        The estimator shown.
    ridge_lam, lasso_lam : float, optional
        The penalty λ of each method. The nearest value that was cross-validated is used.

    Examples
    --------
    >>> import linreg_lab as ll
    >>> report = ll.compare(ll.datasets.engel(), target="food")
    >>> figure = Compare(report, estimator="lad")
    """

    name = "compare"
    takes = ("report",)
    estimator = settings.option(*ESTIMATORS, default="lasso")

    def __init__(self, report: "comparison.Comparison | None" = None, **state: Any) -> None:
        if report is None:
            models = _houses()
            captions = list(models.train.names)
        elif isinstance(report, comparison.Comparison):
            models, captions = report.models, report.captions
        else:
            raise ValueError("Pass the report that ll.compare(table, target=...) returns.")
        if len(captions) > FEATURES:
            raise ValueError(
                f"This figure takes at most {FEATURES} features, and the report has "
                f"{len(captions)}. Choose some with ll.compare(table, target=..., features=[...])."
            )
        test = models.test
        scales = zscore(models.train.X).scale
        effects = np.abs(models.fits["ridge"].coef * scales)
        bars = np.argsort(-effects, kind="stable")[:BARS]
        rows, _ = sampled_rows(len(test.y), ROWS)
        data = {
            "runs": {method: _run(models, method) for method in models.fits},
            "rows": test.X[rows],
            "actual": test.y[rows],
            "names": captions,
            "target": test.target,
            "scales": scales,
            "bars": bars,
            "baseline": rmse(models.residuals()[BASELINE]),
            "baselineIsMean": models.naive_forecast is None,
            "residuals": report is not None,
            "note": _note(len(rows), len(test.y), len(bars), len(captions)),
        }
        start = {f"{name}_lam": scores.best_lam for name, scores in models.validation.items()}
        super().__init__(data, start | state)


def _houses() -> FittedModels:
    """What `compare` finds on the numeric columns of Ames."""
    ames = datasets.ames()
    names = tuple(name for name in ames.columns[:-1] if ames[name].dtype.kind in "if")
    X, y = ames[list(names)].to_numpy(float), ames["price"].to_numpy(float)
    data = Prepared(X, y, names, names, "price", tuple(range(len(y))))
    training, held_out = split(*distinct_rows([*X.T, y]), test_share=0.2, folds=5, seed=0)
    return fit_all(data.rows(training), data.rows(held_out), folds=5, seed=0, progress=False)


def _run(models: FittedModels, method: str) -> dict[str, Any]:
    """An estimator's fit, or its fit at each λ that was tried."""
    fits: list[Fit] = [models.fits[method]]
    penalties: dict[str, Any] = {"lams": []}
    if scores := models.validation.get(method):
        path = scaled_path(models.train.problem, method, np.sort(scores.lams))
        fits = [path[k] for k in range(len(path))]
        penalties = {"lams": path.lams, "best": scores.best_lam}
    residuals = [fit.residuals(models.test.X, models.test.y) for fit in fits]
    return penalties | {
        "caption": caption(method),
        "weights": [fit.weights for fit in fits],
        "rmse": [rmse(r) for r in residuals],
        "mae": [mae(r) for r in residuals],
    }


def _note(drawn: int, held_out: int, bars: int, features: int) -> str:
    notes = []
    if drawn < held_out:
        notes.append(
            f"A random {drawn} of the {held_out:,} test rows are drawn; the errors use them all."
        )
    if bars < features:
        notes.append(f"The {bars} largest of the {features} weights are drawn.")
    return " ".join(notes)
