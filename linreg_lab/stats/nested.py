"""The F test, which asks whether a larger model fits better than chance would let it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..inputs.checks import Array
from ..numerics.floats import length
from ..results.tables import Rows, ShownAsTable
from .distributions import f_tail, format_p
from .summary import NO_ROWS, Inference

NOT_ORTHOGONAL = 1e-6  # This is a cosine, far above round-off and below any chance alignment.


@dataclass(frozen=True, repr=False)
class FTest(ShownAsTable):
    """The comparison of two nested models, from `f_test`.

    Examples
    --------
    >>> X, y = datasets.correlated(50, coef=[2, 0, 0])
    >>> ll.f_test(ll.inference(X[:, :1], y), ll.inference(X, y)).degrees_of_freedom
    (2, 46)
    """

    statistic: float
    """The fall in RSS for each extra weight, divided by the full model's s²."""
    degrees_of_freedom: tuple[int, int]
    """The number of extra weights, and the full model's residual degrees of freedom."""

    @property
    def p_value(self) -> float:
        """The chance of an F at least this large, if the reduced model were true."""
        return f_tail(self.statistic, *self.degrees_of_freedom)

    def _table(self) -> tuple[str, Rows, Sequence[str]]:
        extra, left = self.degrees_of_freedom
        row = (f"{extra:,} and {left:,}", f"{self.statistic:.4g}", format_p(self.p_value))
        return "F test of the extra weights", [("degrees of freedom", "F", "p-value"), row], ()


def f_test(reduced: Inference, full: Inference) -> FTest:
    """Test whether the extra weights of a larger model are all 0.

    The models must be nested: both are fitted to the same rows, and the full one can make every
    prediction that the reduced one can. The test assumes that the rows are equally noisy.

    Parameters
    ----------
    reduced : Inference
        The smaller model, from `inference`.
    full : Inference
        The larger model.

    Returns
    -------
    FTest
        The statistic and its p-value.

    Examples
    --------
    With one extra weight, F is the square of that weight's t.

    >>> X, y = datasets.correlated(50, coef=[2, 1])
    >>> full = ll.inference(X, y)
    >>> test = ll.f_test(ll.inference(X[:, :1], y), full)
    >>> print(np.isclose(test.statistic, full.t_values[2] ** 2))
    True
    """
    r_reduced, r_full = _residuals(reduced, "reduced"), _residuals(full, "full")
    if len(r_reduced) != len(r_full):
        raise ValueError(
            f"reduced was fitted to {len(r_reduced):,} rows, and full to {len(r_full):,}. "
            "Fit both to the same rows."
        )
    extra = reduced.degrees_of_freedom - full.degrees_of_freedom
    if extra < 1:
        raise ValueError(
            f"reduced has {len(reduced.terms):,} weight(s), and full has {len(full.terms):,}. "
            "Pass the smaller model first, and one with more weights second."
        )
    if not full.sigma:
        return FTest(np.inf if reduced.sigma else np.nan, (extra, full.degrees_of_freedom))
    # The gain lies in the full model's column space if the models are nested, so it is then
    # orthogonal to that model's residuals. Its squared length is the fall in RSS.
    gain, unit = r_reduced - r_full, r_full / length(r_full)
    if abs(gain @ unit) > NOT_ORTHOGONAL * length(r_reduced):
        raise ValueError(
            "These models are not nested. Fit both to the same y, with the same rows and row "
            "weights, and give full every column that reduced has."
        )
    return FTest((length(gain) / full.sigma) ** 2 / extra, (extra, full.degrees_of_freedom))


def _residuals(model: Inference, argument: str) -> Array:
    if not isinstance(model, Inference):
        raise ValueError(f"{argument} is a {type(model).__name__}. Pass ll.inference(X, y).")
    if model.robust:
        raise ValueError(
            f"{argument} has robust errors, but this F test assumes equal variance. "
            "Fit both models without robust=True."
        )
    if model.residuals is None:
        raise ValueError(NO_ROWS)
    return model.residuals
