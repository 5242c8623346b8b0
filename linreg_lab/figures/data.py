"""Turn a reader's data into what a figure draws, within the figure's limits."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..inputs import Array, check_data, check_matrix, labels
from ..loss import cost, hessian
from ..solvers.least_squares import ols

MANY = 3000  # points that a figure draws
FEW = 30  # points that a figure lets the reader drag


@dataclass(frozen=True)
class Sample:
    """The rows that a figure shows, and what to call them."""

    X: Array
    y: Array
    names: tuple[str, ...]
    target: str
    note: str

    @property
    def points(self) -> Array:
        return np.column_stack([self.X, self.y])

    @property
    def data(self) -> dict[str, Any]:
        return {
            "points": self.points,
            "names": self.names,
            "target": self.target,
            "note": self.note,
        }

    def bowl(self, intercept: bool = True) -> dict[str, Any]:
        """The cost J over two weights: its Hessian, its lowest point and its height there."""
        fit = ols(self.X, self.y, intercept)
        if fit.dependent:
            raise ValueError(
                f"This figure needs one best fit, and {', '.join(fit.dependent)} cannot give one: "
                "a column is constant or copies another. Choose columns that vary on their own."
            )
        w = fit.weights if intercept else fit.coef
        floor = cost(self.X, self.y, w, intercept=intercept)
        return {"hessian": hessian(self.X, intercept=intercept), "centre": w, "floor": floor}


def sample(
    X: ArrayLike | None, y: ArrayLike | None, default: tuple[Any, Any], most: int, features: int = 1
) -> Sample:
    """The reader's data, or `default` if they gave none; at most `most` rows of it."""
    if (X is None) != (y is None):
        raise ValueError("Pass both the features and y, or neither for the book's example.")
    X, y = default if X is None or y is None else (X, y)
    matrix, vector, names = check_data(X, y)
    n, d = matrix.shape
    if d != features:
        raise ValueError(
            f"This figure draws {features} feature(s), and X has {d}. Select {features}."
        )
    if n < 2 or np.ptp(vector) == 0:
        raise ValueError("y never varies, so there is nothing to draw. Pass rows that differ in y.")
    rows, note = sampled_rows(n, most)
    shown = names or (("x",) if d == 1 else labels(None, d))
    return Sample(matrix[rows], vector[rows], shown, (check_matrix(y)[1] or ["y"])[0], note)


def sampled_rows(n: int, most: int) -> tuple[np.ndarray, str]:
    """Which of n rows to draw, and a sentence that says so if some are left out."""
    if n <= most:
        return np.arange(n), ""
    rows = np.sort(np.random.default_rng(0).choice(n, most, replace=False))
    return rows, f"This figure uses a random {most:,} of the {n:,} rows."


def rounded(values: ArrayLike, digits: int = 2) -> Any:
    """Numbers cut to a few significant digits, for defaults that a reader can retype."""
    return np.vectorize(lambda value: float(f"{value:.{digits}g}"))(values).tolist()


def off_axis_start(bowl: dict[str, Any]) -> list[float]:
    """A start with plenty of error along both eigen-directions, so that both show."""
    shallow, steep = np.linalg.eigh(bowl["hessian"])[1].T
    size = np.linalg.norm(bowl["centre"]) or 1.0
    away = 0.55 * np.copysign(1, steep[0]) * steep + 0.85 * np.copysign(1, shallow[1]) * shallow
    return list(rounded(bowl["centre"] - size * away))
