"""The computation behind Linear Regression Lab.

To learn how the methods work, read `textbook`. The functions here check their input, and reach the
same answers by faster and more accurate algorithms. The examples assume these imports::

    import numpy as np
    import linreg_lab as ll
    from linreg_lab import datasets, textbook
"""

import sys

from .comparison import Comparison, compare, read_table
from .inputs.cautions import DataWarning
from .results.fit import ConvergenceWarning, Fit, PenaltyPath
from .results.trace import Trace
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
from .solvers.elastic_net import elastic_net
from .solvers.features import add_ones, polynomial_features
from .solvers.influence import Influence, influence
from .solvers.lad import lad
from .solvers.lasso import coordinate_descent, lambda_max, lasso, lasso_path, soft_threshold
from .solvers.least_squares import ols, project
from .solvers.loss import cost, gradient, hessian, mse, r_squared
from .solvers.rates import best_rate, condition_number, curvatures, stability_limit
from .solvers.ridge import degrees_of_freedom, ridge, ridge_path, shrink_factors
from .solvers.scaling import Scaler, minmax, zscore
from .solvers.selection import CrossValidation, cross_validate
from .solvers.splits import k_folds, train_test_split
from .stats.collinearity import vif
from .stats.distributions import p_value, t_multiplier
from .stats.inference import inference
from .stats.nested import FTest, f_test
from .stats.summary import Inference

__all__ = [
    "Comparison",
    "ConvergenceWarning",
    "CrossValidation",
    "DataWarning",
    "FTest",
    "Fit",
    "Inference",
    "Influence",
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
    "elastic_net",
    "f_test",
    "gaussian_log_likelihood",
    "gaussian_log_prior",
    "gaussian_posterior",
    "gradient",
    "gradient_descent",
    "hessian",
    "inference",
    "influence",
    "k_folds",
    "lad",
    "lambda_max",
    "laplace_log_likelihood",
    "laplace_log_prior",
    "lasso",
    "lasso_lambda",
    "lasso_path",
    "minmax",
    "mse",
    "ols",
    "p_value",
    "polynomial_features",
    "project",
    "r_squared",
    "read_table",
    "ridge",
    "ridge_lambda",
    "ridge_path",
    "shrink_factors",
    "soft_threshold",
    "stability_limit",
    "stochastic_descent",
    "t_multiplier",
    "train_test_split",
    "vif",
    "zscore",
]

# A pickle names the module of each class in it, so a class that has moved needs its old module's
# name here. Unpickling imports this package first, and then finds that name in sys.modules.
sys.modules.update(
    {
        "linreg_lab.fit": sys.modules["linreg_lab.results.fit"],
        "linreg_lab.numerics.spread": sys.modules["linreg_lab.numerics.posterior"],
        "linreg_lab.scaling": sys.modules["linreg_lab.solvers.scaling"],
        "linreg_lab.selection": sys.modules["linreg_lab.solvers.selection"],
        "linreg_lab.solvers.inference": sys.modules["linreg_lab.stats.summary"],
        "linreg_lab.trace": sys.modules["linreg_lab.results.trace"],
    }
)


def __dir__() -> list[str]:
    return __all__
