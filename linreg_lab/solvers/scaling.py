"""Feature scaling: learn a shift and a scale from training rows, then apply them anywhere."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..inputs.checks import Array, Names, labels, match_columns, precisions_of
from ..inputs.frames import is_pandas, is_table, named_columns, with_names
from ..inputs.named import Table
from ..numerics.floats import centre, lengths
from ..numerics.precision import restore_dependences
from ..results.fit import Fit, freeze
from ..results.round_off import SOLVER_ERROR, zero_round_off
from ..results.tables import Rows, ShownAsTable
from .problems import check_features


@dataclass(frozen=True, eq=False, repr=False)
class Scaler(ShownAsTable):
    """The map z = (x − shift) / scale for each column, from `zscore` or `minmax`.

    Examples
    --------
    >>> scaler = ll.zscore([10, 30])
    >>> scaler.shift, scaler.scale.round(6)
    (array([20.]), array([10.]))
    """

    shift: Array
    """What is subtracted from each column."""
    scale: Array
    """What each column is then divided by; 1 for a constant column."""
    constant: tuple[bool, ...]
    """Which columns did not vary in training. They carry no information, and map to 0."""
    names: Names
    """The features' names, if they came with any."""
    method: str
    """The kind of scaling, in words."""

    def __post_init__(self) -> None:
        freeze(self, "shift", "scale")

    def transform(self, X: ArrayLike) -> Any:
        """Scale any rows with the training rows' statistics.

        Parameters
        ----------
        X : array-like of shape (m, d)
            New rows. Named columns are matched by name, in any order.

        Returns
        -------
        table or ndarray of shape (m, d)
            A table comes back as a table, so that its names reach the fit.

        Examples
        --------
        >>> ll.zscore([10, 30]).transform([50]).round(6)
        array([[3.]])
        """
        table = named_columns(with_names(X), self.names) if self.names else with_names(X)
        rows = match_columns(table, self.names, len(self.scale))
        # The result is float64, so this is the last point at which the rows' precision is known.
        precisions = precisions_of(table)
        Z = (restore_dependences(rows, precisions) - self.shift) / self.scale
        Z[:, list(self.constant)] = 0
        if not is_table(table):
            return Z
        names = self.names or table.columns
        if is_pandas(table):
            return type(table)(Z, index=table.index, columns=names)
        return Table.of(dict(zip(names, Z.T, strict=True)))

    def unscale(self, fit: Fit) -> Fit:
        """Convert a fit on scaled features to the same model in the original units.

        Parameters
        ----------
        fit : Fit
            A model that was fitted to the output of `transform`.

        Returns
        -------
        Fit
            A model that predicts from unscaled rows.

        Examples
        --------
        >>> x, y = [0, 1, 2], [1, 3, 2]
        >>> scaler = ll.zscore(x)
        >>> scaler.unscale(ll.ols(scaler.transform(x), y)).weights.round(6)
        array([1.5, 0.5])
        """
        d = len(self.scale)
        if len(fit.coef) != d or (fit.names and self.names and fit.names != self.names):
            raise ValueError(
                f"fit has the features {list(labels(fit.names, len(fit.coef)))}, but this scaler "
                f"has {list(labels(self.names, d))}. Fit on scaler.transform(X), then unscale."
            )
        coef = np.where(self.constant, 0, fit.coef / self.scale)
        intercept = float(fit.intercept - coef @ self.shift)
        names, round_off = self.names or fit.names, fit.round_off.unscaled(self.shift, self.scale)
        return replace(fit, intercept=intercept, coef=coef, names=names, round_off=round_off)

    def _table(self) -> tuple[str, Rows, Sequence[str]]:
        shifts = zero_round_off(self.shift, np.where(self.constant, 0, SOLVER_ERROR * self.scale))
        columns = zip(labels(self.names, len(self.scale)), shifts, self.scale, strict=True)
        rows = [(name, f"{shift:.6g}", f"{scale:.6g}") for name, shift, scale in columns]
        return self.method, [("feature", "subtract", "divide by"), *rows], ()


def zscore(X: ArrayLike) -> Scaler:
    """Learn the scaling that gives each column mean 0 and standard deviation 1 (ddof 0).

    Parameters
    ----------
    X : array-like of shape (n, d)
        The training rows.

    Returns
    -------
    Scaler
        The scaling, to apply to these rows or to new ones. It maps a constant column to 0.

    Examples
    --------
    >>> ll.zscore([10, 30]).transform([10, 30]).round(6).tolist()
    [[-1.0], [1.0]]
    """
    X, names = check_features(X)
    centred, means = centre(X)
    return _scaler(means, lengths(centred) / np.sqrt(len(X)), names, "Z-score scaling")


def minmax(X: ArrayLike) -> Scaler:
    """Learn the scaling that maps each column onto the range 0 to 1.

    Parameters
    ----------
    X : array-like of shape (n, d)
        The training rows.

    Returns
    -------
    Scaler
        The scaling, to apply to these rows or to new ones. It maps a constant column to 0.

    Examples
    --------
    >>> ll.minmax([10, 30]).transform([10, 15, 30]).tolist()
    [[0.0], [0.25], [1.0]]
    """
    X, names = check_features(X)
    varies = centre(X)[0].any(axis=0)
    return _scaler(X.min(axis=0), np.ptp(X, axis=0) * varies, names, "Min-max scaling")


def _scaler(shift: Array, spread: Array, names: Names, method: str) -> Scaler:
    constant = spread == 0
    return Scaler(shift, np.where(constant, 1, spread), tuple(constant.tolist()), names, method)
