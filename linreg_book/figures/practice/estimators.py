"""The settings and captions that follow from the registry of estimators."""

from typing import Any

import traitlets

from linreg_lab.solvers.registry import ESTIMATORS, penalised

from .. import settings

# A base class with the settings ridge_lam, lasso_lam, and so on for each penalised estimator.
Penalties: Any = type(
    "Penalties",
    (traitlets.HasTraits,),
    {f"{name}_lam": settings.number(0, low=0) for name in penalised()},
)


def caption(name: str) -> str:
    """Capitalise an estimator's label, for a button."""
    label = ESTIMATORS[name].label
    return label[0].upper() + label[1:]
