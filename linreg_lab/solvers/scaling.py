"""Feature scaling: learn a shift and a scale from training rows, then apply them anywhere."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..inputs.checks import Array, Names, check_count, labels, match_columns, precisions_of
from ..inputs.frames import is_table, named_columns, table_like, with_names
from ..numerics.floats import centre, lengths
from ..numerics.precision import restore_dependences
from ..numerics.problem import Problem
from ..results.fit import Fit, PenaltyPath, freeze
from ..results.round_off import SOLVER_ERROR, zero_round_off
from ..results.tables import Rows, ShownAsTable
from ..results.trace import Trace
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
        Z = scale_rows(self, restore_dependences(rows, precisions_of(table)))
        return table_like(table, Z, self.names or table.columns) if is_table(table) else Z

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
        if not isinstance(fit, Fit):
            cures = {Trace: "trace.fit", PenaltyPath: "one of its fits, such as path[0]"}
            cure = cures.get(type(fit), "what an estimator returns, such as ll.ols(Z, y)")
            raise ValueError(f"fit is a {type(fit).__name__}, and not a Fit. Pass {cure}.")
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


def scale_rows(scaler: Scaler, rows: Array) -> Array:
    """Scale a matrix that has been checked already."""
    Z = rows - scaler.shift
    Z /= scaler.scale
    if any(scaler.constant):
        Z[:, list(scaler.constant)] = 0
    return Z


def zscore(X: ArrayLike, *, ddof: int = 0) -> Scaler:
    """Learn the scaling that gives each column mean 0 and standard deviation 1.

    Parameters
    ----------
    X : array-like of shape (n, d)
        The training rows.
    ddof : int, default 0
        The variance divides by n − ddof. numpy and scikit-learn use 0, while pandas, R and Octave
        use 1.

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
    if check_count(ddof, "ddof", least=0) >= len(X):
        raise ValueError(f"ddof is {ddof}, and X has only {len(X)} row(s). Use a smaller ddof.")
    return _zscore(X, names, ddof)


def zscored(problem: Problem) -> tuple[Scaler, Problem]:
    """Learn the z-scores of a problem's features, and apply them."""
    scaler = _zscore(problem.X, problem.names, ddof=0)
    return scaler, replace(problem, X=scale_rows(scaler, problem.X))


def _zscore(X: Array, names: Names, ddof: int) -> Scaler:
    centred, means = centre(X, order="K")
    return _scaler(means, lengths(centred) / np.sqrt(len(X) - ddof), names, "Z-score scaling")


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
