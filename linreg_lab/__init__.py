"""The computation behind Linear Regression Lab.

Importing this package loads numpy and scipy only. The parts that need more are imported by
name: ``from linreg_lab import datasets, exercises, figures, plots, symbolic``.
"""

from typing import TYPE_CHECKING, Any

from .features import add_ones, polynomial_features
from .fit import ConvergenceWarning, Fit, PenaltyPath
from .loss import cost, gradient, hessian, r_squared
from .scaling import Scaler, minmax, zscore
from .selection import CrossValidation, cross_validate, k_folds
from .solvers.bayes import (
    Posterior,
    gaussian_log_likelihood,
    gaussian_log_prior,
    gaussian_posterior,
    laplace_log_likelihood,
    laplace_log_prior,
    lasso_lambda,
    ridge_lambda,
)
from .solvers.descent import gradient_descent, stochastic_descent
from .solvers.lad import lad
from .solvers.lasso import coordinate_descent, lambda_max, lasso, lasso_path, soft_threshold
from .solvers.least_squares import ols, project
from .solvers.rates import best_rate, condition_number, curvatures, stability_limit
from .solvers.ridge import degrees_of_freedom, ridge, ridge_path, shrink_factors
from .trace import Trace

if TYPE_CHECKING:
    from .comparison import Comparison, compare

__all__ = [
    "Comparison",
    "ConvergenceWarning",
    "CrossValidation",
    "Fit",
    "PenaltyPath",
    "Posterior",
    "Scaler",
    "Trace",
    "add_ones",
    "best_rate",
    "compare",
    "condition_number",
    "coordinate_descent",
    "cost",
    "cross_validate",
    "curvatures",
    "degrees_of_freedom",
    "gaussian_log_likelihood",
    "gaussian_log_prior",
    "gaussian_posterior",
    "gradient",
    "gradient_descent",
    "hessian",
    "k_folds",
    "lad",
    "lambda_max",
    "laplace_log_likelihood",
    "laplace_log_prior",
    "lasso",
    "lasso_lambda",
    "lasso_path",
    "minmax",
    "ols",
    "polynomial_features",
    "project",
    "r_squared",
    "ridge",
    "ridge_lambda",
    "ridge_path",
    "shrink_factors",
    "soft_threshold",
    "stability_limit",
    "stochastic_descent",
    "zscore",
]


def __getattr__(name: str) -> Any:
    if name in ("Comparison", "compare"):  # loaded on first use, since they need pandas
        from . import comparison

        return getattr(comparison, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
