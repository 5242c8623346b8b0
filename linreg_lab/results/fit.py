"""What the estimators return: one fitted model, or one for each penalty."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self, overload

import numpy as np
from numpy.typing import ArrayLike

from ..inputs.checks import Array, Names, check_data, labels, match_columns
from ..inputs.frames import check_row_labels, is_pandas, named_columns
from .round_off import RoundOff, zero_round_off
from .tables import Rows, ShownAsTable
from .wording import listed

UNKNOWN_ROUND_OFF = RoundOff()


class ConvergenceWarning(UserWarning):
    """A solver stopped before it could show that its answer is the best one.

    Examples
    --------
    To make it an error:

    >>> import warnings
    >>> warnings.simplefilter("error", ll.ConvergenceWarning)
    """


def freeze(result: object, *fields: str) -> None:
    """Give a frozen dataclass its own read-only copy of each named array."""
    for field in fields:
        values = np.array(getattr(result, field), dtype=np.float64)
        values.flags.writeable = False
        object.__setattr__(result, field, values)


@dataclass(frozen=True, eq=False, repr=False)
class Fit(ShownAsTable):
    """A fitted model, ŷ = intercept + X @ coef. It cannot be changed.

    ``fit["area"]`` is the weight of the feature with that name.

    Examples
    --------
    >>> ll.ols({"area": [0, 1, 2]}, [1, 3, 2])
    Least squares
    term       weight
    intercept     1.5
    area          0.5
    """

    intercept: float
    """The intercept w₀; 0 if the model has none."""
    coef: Array
    """One weight for each feature."""
    names: Names = None
    """The features' names, if they came with any."""
    method: str = "Linear model"
    """How the weights were found, in words."""
    rank: int | None = None
    """The number of independent columns, counting the ones. Only `ols` and `lad` set it."""
    dependent: tuple[str, ...] = ()
    """Every feature that the other columns can reproduce. Only `ols` and `lad` set it."""
    notes: tuple[str, ...] = ()
    """What a reader should know before trusting the weights."""
    round_off: RoundOff = UNKNOWN_ROUND_OFF

    def __post_init__(self) -> None:
        object.__setattr__(self, "intercept", float(self.intercept))
        freeze(self, "coef")

    __iter__ = None  # Otherwise Python would try to iterate over fit[0], fit[1] and so on.

    def __getitem__(self, name: str) -> float:
        terms = ("intercept", *labels(self.names, len(self.coef)))
        weights = dict(zip(terms, self.weights.tolist(), strict=True))
        if str(name) not in weights:
            raise KeyError(
                f"The fit has no weight named {name!r}. It has {listed(map(repr, terms), 12)}. "
                "For a weight by its position, use fit.weights or fit.coef."
            )
        return weights[str(name)]

    @property
    def weights(self) -> Array:
        """The intercept, then the features' weights."""
        return np.concatenate([[self.intercept], self.coef])

    @property
    def printed_weights(self) -> Array:
        """`weights` as a table shows them, with 0 for any that is only round-off."""
        intercept = zero_round_off(self.intercept, self.round_off.of_intercept)
        return np.concatenate([[intercept], zero_round_off(self.coef, self.round_off.of_slopes)])

    def predict(self, X: ArrayLike) -> Array:
        """Predict the target for each row.

        Parameters
        ----------
        X : array-like of shape (m, d)
            New rows. Named columns are matched by name, in any order.

        Returns
        -------
        ndarray of shape (m,)
            The predictions ŷ.

        Examples
        --------
        >>> ll.ols([0, 1, 2], [1, 3, 2]).predict([3, 5]).round(6)
        array([3., 4.])
        """
        return self.intercept + match_columns(X, self.names, len(self.coef)) @ self.coef

    def residuals(self, X: ArrayLike, y: ArrayLike) -> Array:
        """Compute the residual of each row.

        Parameters
        ----------
        X : array-like of shape (m, d)
            The rows. Named columns are matched by name, in any order.
        y : array-like of shape (m,)
            Their targets.

        Returns
        -------
        ndarray of shape (m,)
            r = y − ŷ.

        Examples
        --------
        >>> x, y = [0, 1, 2], [1, 3, 2]
        >>> ll.ols(x, y).residuals(x, y).round(6)
        array([-0.5,  1. , -0.5])
        """
        predicted, actual, _ = check_data(self.predict(X), y)
        check_row_labels(named_columns(X, self.names) if self.names and is_pandas(X) else X, y)
        return actual - predicted[:, 0]

    def _table(self) -> tuple[str, Rows, Sequence[str]]:
        terms = ("intercept", *labels(self.names, len(self.coef)))
        rows = [(term, f"{w:.6g}") for term, w in zip(terms, self.printed_weights, strict=True)]
        return self.method, [("term", "weight"), *rows], self.notes


@dataclass(frozen=True, eq=False, repr=False)
class PenaltyPath(ShownAsTable):
    """One fit for each penalty λ, in the order given.

    ``path[k]`` is the k-th `Fit`, and ``path[:k]`` is a shorter path.

    Examples
    --------
    >>> path = ll.ridge_path([0, 1, 2], [1, 3, 2], lams=[0, 2])
    >>> len(path), path[1].weights.round(6)
    (2, array([1.75, 0.25]))
    """

    lams: Array
    """The penalties."""
    intercepts: Array
    """One intercept for each λ."""
    coefs: Array
    """One row of weights for each λ."""
    names: Names
    """The features' names, if they came with any."""
    method: str
    """How the weights were found, in words."""
    round_offs: tuple[RoundOff, ...] = ()  # There is one for each λ, or none if unknown.

    def __post_init__(self) -> None:
        freeze(self, "lams", "intercepts", "coefs")

    def __len__(self) -> int:
        return len(self.lams)

    @overload
    def __getitem__(self, k: int) -> Fit: ...
    @overload
    def __getitem__(self, k: slice) -> Self: ...
    def __getitem__(self, k: int | slice) -> Fit | Self:
        if isinstance(k, slice):
            fields = ("lams", "intercepts", "coefs", "round_offs")
            return replace(self, **{field: getattr(self, field)[k] for field in fields})
        if np.ndim(k) or np.asarray(k).dtype.kind not in "iu":
            raise ValueError(
                f"path[{k!r}] needs a position or a slice. To find a λ's position, look in "
                "path.lams."
            )
        method = f"{self.method}, λ = {self.lams[k]:.6g}"
        round_off = self.round_offs[k] if self.round_offs else UNKNOWN_ROUND_OFF
        return Fit(self.intercepts[k], self.coefs[k], self.names, method, round_off=round_off)

    def predict(self, X: ArrayLike) -> Array:
        """Predict the target for each row, at every penalty.

        Parameters
        ----------
        X : array-like of shape (m, d)
            New rows. Named columns are matched by name, in any order.

        Returns
        -------
        ndarray
            ŷ, with one row for each row of X and one column for each λ.

        Examples
        --------
        >>> path = ll.ridge_path([0, 1, 2], [1, 3, 2], lams=[0, 2])
        >>> path.predict([3]).round(6)
        array([[3. , 2.5]])
        """
        return self.intercepts + match_columns(X, self.names, self.coefs.shape[1]) @ self.coefs.T

    def _table(self) -> tuple[str, Rows, Sequence[str]]:
        shown = np.unique(np.linspace(0, len(self) - 1, min(6, len(self))).round().astype(int))
        rows = []
        for k in shown:
            w = self[k].printed_weights[1:]
            rows.append(
                (f"{self.lams[k]:.4g}", str(np.count_nonzero(w)), f"{np.linalg.norm(w):.4g}")
            )
        caption = f"{self.method} path ({len(shown)} of its {len(self)} penalties)"
        return caption, [("λ", "non-zero weights", "‖w‖₂"), *rows], ()
