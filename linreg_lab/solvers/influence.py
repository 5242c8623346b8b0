"""Measure each row's influence on a least-squares fit: leverage and Cook's distance."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..inputs.checks import Array
from ..inputs.frames import row_labels
from ..numerics.floats import length
from ..results.fit import freeze
from ..results.tables import Rows, ShownAsTable
from ..results.wording import rows_named
from .least_squares import fit_with_hat
from .problems import check_problem

ROWS_SHOWN = 5


@dataclass(frozen=True, eq=False, repr=False)
class Influence(ShownAsTable):
    """Each row's influence on a least-squares fit, in the order of the rows, from `influence`.

    Examples
    --------
    >>> ll.influence([0, 1, 2], [1, 3, 2]).leverage.round(3)
    array([0.833, 0.333, 0.833])
    """

    leverage: Array
    """How far a row's ŷ moves when its y moves by 1. The leverages add up to `rank`."""
    cooks_distance: Array
    """‖ŷ − ŷ without the row‖² / (rank · s²). NaN where the leverage is 1."""
    rank: int
    """The number of independent columns, counting the column of ones."""
    notes: tuple[str, ...] = ()
    """What a reader should know before trusting the numbers."""
    index: Sequence[Any] | None = None
    """The rows' labels, if they came with any."""

    def __post_init__(self) -> None:
        freeze(self, "leverage", "cooks_distance")

    def _table(self) -> tuple[str, Rows, Sequence[str]]:
        shown = np.argsort(-self.cooks_distance, kind="stable")[:ROWS_SHOWN]
        names = self.index or range(len(self.leverage))
        rows = [
            (str(names[k]), f"{self.leverage[k]:.3g}", f"{self.cooks_distance[k]:.3g}")
            for k in shown
        ]
        naming = "by their index" if self.index else "counting from 0"
        caption = f"The {len(shown)} most influential of {len(names):,} rows, {naming}"
        return caption, [("row", "leverage", "Cook's distance"), *rows], self.notes


def influence(X: ArrayLike, y: ArrayLike, *, intercept: bool = True) -> Influence:
    """Compute each row's leverage and Cook's distance in a least-squares fit.

    Both depend only on the column space, so dependent columns are allowed.

    Parameters
    ----------
    X : array-like of shape (n, d)
        The features, one sample a row. A flat sequence is one feature.
    y : array-like of shape (n,)
        The target.
    intercept : bool, default True
        Whether the model has an intercept.

    Returns
    -------
    Influence
        One leverage and one distance for each row.

    Examples
    --------
    >>> ll.influence([0, 1, 2], [1, 3, 2]).cooks_distance.round(6)
    array([2.5 , 0.25, 2.5 ])
    """
    problem = check_problem(X, y, intercept)
    index, terms = row_labels(X, y), problem.X.shape[1] + problem.intercept
    fit, hat = fit_with_hat(problem)
    n, rank = hat.Q.shape
    if rank == n:
        raise ValueError(
            f"X has {n:,} row(s) and as many independent weights, so the fit passes through every "
            "row and leaves no residual degrees of freedom. Add rows, or drop columns."
        )
    r, round_off = hat.residuals(fit.coef)
    sigma = length(r) / np.sqrt(n - rank)
    h, complement = hat.leverages()
    has_full_leverage = complement == 0
    # A leave-one-out residual is the error at a row of the fit to all the other rows.
    loo_residuals = r / np.where(has_full_leverage, np.nan, complement)
    loo_residuals *= np.abs(r) > round_off * complement
    distance = (loo_residuals / (sigma or 1)) ** 2 * h / max(rank, 1)

    notes = []
    if rank < terms:
        notes.append(
            f"Some columns are dependent, so Cook's distance counts {rank:,} weight(s) "
            f"and not {terms:,}."
        )
    if has_full_leverage.any():
        notes.append(
            "These rows have leverage 1 and no Cook's distance, since the others cannot "
            f"predict them: {rows_named(np.flatnonzero(has_full_leverage), index)}."
        )
    if not sigma:
        notes.append("The fit is perfect, so no row pulls it away from the others.")
    return Influence(h, distance, rank, tuple(notes), index)
