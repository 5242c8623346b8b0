"""Feature scaling: learn a shift and a scale from training rows, then apply them anywhere."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..inputs.checks import Array, Names, check_matrix, labels, match_columns
from ..inputs.frames import is_pandas, is_table, named_columns, with_names
from ..inputs.named import Table
from ..numerics.floats import centre, lengths
from ..results.fit import Fit, freeze
from ..results.round_off import SOLVER_ERROR, zero_round_off
from ..results.tables import Rows, ShownAsTable


@dataclass(frozen=True, eq=False, repr=False)
class Scaler(ShownAsTable):
    """The map z = (x − shift) / scale, column by column. Made by `zscore` or `minmax`."""

    shift: Array
    """What is subtracted from each column."""
    scale: Array
    """What each column is then divided by; 1 for a constant column."""
    constant: tuple[bool, ...]
    """Which columns did not vary in training. They carry no information, and map to 0."""
    names: Names
    method: str

    def __post_init__(self) -> None:
        freeze(self, "shift", "scale")

    def transform(self, X: ArrayLike) -> Any:
        """Scale any rows with the training rows' statistics.

        A table comes back as a table, so that its names reach the fit. Anything else comes
        back as an n × d array.
        """
        table = named_columns(with_names(X), self.names) if self.names else with_names(X)
        Z = (match_columns(table, self.names, len(self.scale)) - self.shift) / self.scale
        Z[:, list(self.constant)] = 0
        if not is_table(table):
            return Z
        names = self.names or table.columns
        if is_pandas(table):
            return type(table)(Z, index=table.index, columns=names)
        return Table.of(dict(zip(names, Z.T, strict=True)))

    def unscale(self, fit: Fit) -> Fit:
        """Turn a fit on scaled features into the same model in the original units."""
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
    """The scaler that gives each column of X mean 0 and standard deviation 1 (ddof 0)."""
    X, names = check_matrix(X)
    centred, means = centre(X)
    return _scaler(means, lengths(centred) / np.sqrt(len(X)), names, "Z-score scaling")


def minmax(X: ArrayLike) -> Scaler:
    """The scaler that maps each column of X onto the range 0 to 1."""
    X, names = check_matrix(X)
    varies = centre(X)[0].any(axis=0)
    return _scaler(X.min(axis=0), np.ptp(X, axis=0) * varies, names, "Min-max scaling")


def _scaler(shift: Array, spread: Array, names: Names, method: str) -> Scaler:
    constant = spread == 0
    return Scaler(shift, np.where(constant, 1, spread), tuple(constant.tolist()), names, method)
