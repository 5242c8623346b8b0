"""Turn a reader's data into what a figure draws, within the figure's limits."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from linreg_lab.inputs.checks import Array, check_matrix, check_vector, labels
from linreg_lab.inputs.frames import check_row_labels
from linreg_lab.numerics.problem import Problem
from linreg_lab.numerics.rank import column_space
from linreg_lab.numerics.routines import pivoted_qr
from linreg_lab.results.wording import listed
from linreg_lab.solvers.least_squares import ols
from linreg_lab.solvers.loss import cost, hessian

MAX_POINTS = 3000  # the most points that a figure draws
MAX_DRAGGABLE = 30  # the most points that a figure lets the reader drag
MAX_MISS = 2  # A starting line misses by at most this many standard deviations of y.
ONE_FEATURE, TWO_FEATURES = ("feature", "target"), ("feature", "feature", "target")


@dataclass(frozen=True)
class Features:
    """The rows of X that a figure shows, with the column names and any note on sampling."""

    X: Array
    names: tuple[str, ...]
    note: str

    def require_full_rank(self, intercept: bool = True) -> None:
        """Refuse linearly dependent columns, for which the least-squares fit is not unique."""
        if dependent := [
            self.names[j] for j in column_space(Problem.without_target(self.X, intercept)).dependent
        ]:
            raise ValueError(
                f"This figure needs one best fit, and {listed(dependent)} cannot give one: "
                "a column is constant or copies another. Choose columns that vary on their own."
            )


@dataclass(frozen=True)
class Sample(Features):
    """The rows that a figure shows, with their target values."""

    y: Array
    target: str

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

    def quadratic_cost(self, intercept: bool = True) -> dict[str, Any]:
        """Describe the cost J by its Hessian, minimiser (`centre`) and minimum (`floor`)."""
        self.require_full_rank(intercept)
        fit = ols(self.X, self.y, intercept)
        w = fit.weights if intercept else fit.coef
        floor = cost(self.X, self.y, w, intercept=intercept)
        return {"hessian": hessian(self.X, intercept=intercept), "centre": w, "minimum": floor}

    def rounded_line(self, weights: ArrayLike, digits: int = 2) -> list[float]:
        """Round an intercept and a slope, without visibly moving the line on the data."""
        tolerance = np.ptp(self.y) / 10
        return list(rounded(weights, digits, [tolerance, tolerance / (np.abs(self.X).max() or 1)]))

    def off_axis_start(self, quadratic: dict[str, Any]) -> list[float]:
        """Choose a start with error along both eigenvectors of the Hessian, so that both show."""
        least_curved, most_curved = np.linalg.eigh(quadratic["hessian"])[1].T
        direction = (
            0.55 * np.copysign(1, most_curved[0]) * most_curved
            + 0.85 * np.copysign(1, least_curved[1]) * least_curved
        )
        # A longer step would put the line outside the plot of the data.
        longest = MAX_MISS * self.y.std() / np.sqrt(direction @ quadratic["hessian"] @ direction)
        size = min(float(np.linalg.norm(quadratic["centre"])) or 1.0, longest)
        return self.rounded_line(quadratic["centre"] - size * direction)


def sample(
    X: ArrayLike | None,
    y: ArrayLike | None,
    default: Callable[[], tuple[Any, Any]],
    max_rows: int,
    features: int = 1,
) -> Sample:
    """Check and sample the reader's data, or the data from `default` if they gave none."""
    X, y = default() if X is None and y is None else (X, y)
    return sample_of(X, y, max_rows, features)


def sample_of(X: ArrayLike | None, y: ArrayLike | None, max_rows: int, features: int) -> Sample:
    """Check X and y, and sample at most `max_rows` rows."""
    argument = _argument_name(features)
    if X is None or y is None:
        raise ValueError(f"Pass both {argument} and y, or neither for the book's example.")
    matrix, names = _checked(X, features)
    vector = check_vector(y, "y")
    if len(matrix) != len(vector):
        raise ValueError(
            f"{argument} has {len(matrix)} rows but y has {len(vector)} values; each row needs "
            "one. Select the same rows from both."
        )
    check_row_labels(X, y)
    if len(vector) < 2 or np.ptp(vector) == 0:
        raise ValueError("y never varies, so there is nothing to draw. Pass rows that differ in y.")
    rows, note = _rank_preserving_sample(np.column_stack([matrix, vector]), max_rows)
    return Sample(matrix[rows], names, note, vector[rows], (check_matrix(y)[1] or ["y"])[0])


def features_of(X: ArrayLike, max_rows: int, features: int) -> Features:
    """Check X and sample at most `max_rows` rows, for a figure that needs no y."""
    matrix, names = _checked(X, features)
    rows, note = _rank_preserving_sample(matrix, max_rows)
    return Features(matrix[rows], names, note)


def _argument_name(features: int) -> str:
    """Return the name of a figure's first argument, for error messages."""
    return "x" if features == 1 else "X"


def _checked(X: ArrayLike, features: int) -> tuple[Array, tuple[str, ...]]:
    matrix, names = check_matrix(X, _argument_name(features))
    if (d := matrix.shape[1]) != features:
        raise ValueError(
            f"This figure draws {features} feature(s), and {_argument_name(features)} has {d}. "
            f"Select {features}."
        )
    return matrix, names or (("x",) if d == 1 else labels(None, d))


def _rank_preserving_sample(table: Array, max_rows: int) -> tuple[np.ndarray, str]:
    """Sample rows so that the sample has the same rank as the whole table."""
    rows, note = sampled_rows(len(table), max_rows)
    if not note:
        return rows, note
    whole = column_space(Problem.without_target(table))
    if len(column_space(Problem.without_target(table[rows])).basis) == len(whole.basis):
        return rows, note
    # Pivoted QR picks rows that have the same rank as the whole table.
    directions = np.vstack([whole.Q.T, np.full(len(table), len(table) ** -0.5)])
    _, _, order = pivoted_qr(directions)
    needed = order[: len(directions)]
    others = np.random.default_rng(0).permutation(np.setdiff1d(rows, needed))
    note = (
        f"This figure uses {max_rows:,} of the {len(table):,} rows: a random sample, with rows "
        "swapped in so that a rare value is not lost."
    )
    return np.sort(np.concatenate([needed, others])[:max_rows]), note


def sampled_rows(n: int, max_rows: int) -> tuple[np.ndarray, str]:
    """Choose which of n rows to draw, and return a note if some are left out."""
    if n <= max_rows:
        return np.arange(n), ""
    rows = np.sort(np.random.default_rng(0).choice(n, max_rows, replace=False))
    return rows, f"This figure uses a random {max_rows:,} of the {n:,} rows."


def rounded(values: ArrayLike, digits: int = 2, within: ArrayLike = np.inf) -> Any:
    """Round to a few significant digits, so that a reader can retype the defaults.

    A value gets more digits if it needs them to stay `within` some distance, as 1,000,050 may.
    """

    def round_one(value: float, tolerance: float) -> float:
        candidates = (float(f"{value:.{count}g}") for count in range(digits, 18))
        return next(one for one in candidates if abs(one - value) <= tolerance)

    return np.vectorize(round_one)(values, within).tolist()
