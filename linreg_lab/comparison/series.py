"""Recognise a series in time, and split it so that every test is on later rows.

Neighbouring rows of a series resemble each other. A random split leaves each test row between two
training rows, and so it rewards a model for following accidents that will not continue.
"""

import re
from dataclasses import dataclass
from itertools import chain, combinations

import numpy as np

from ..inputs.checks import Array, Indices
from ..solvers.splits import Split, encode_groups
from .columns import MEASURES, Column
from .errors import Choice, Decision, TableError
from .findings.significance import rank_correlation, ranks
from .raw import Kind
from .table import Checked

TIME = re.compile(r"(?i)(year|yr|jahr|date|time|timestamp|t|period|quarter|month|week|day)s?|年份?")
YEARS, CYCLES = re.compile(r"(?i)year|yr|jahr|年份?"), re.compile(r"(?i)month|quarter|week|day")
IN_RUNS = 0.35  # This fraction of the rows, beyond chance, repeat the value above them.
MIN_TIMES, MIN_ROWS = 8, 15
Z = 2.6  # Independent rows exceed an autocorrelation of Z/√n in about 1 table of 200.
# These are autocorrelations. The order of the rows is weaker evidence of time than a date is.
OF_ERRORS_BY_DATE, OF_ERRORS_BY_ROW, OF_TARGET = 0.3, 0.5, 0.7
NEARLY_SORTED = 0.7  # This is a rank correlation with the row number.
CURVE_DEGREE = 5
MOST_UNDATED = 0.1  # This is a fraction of the rows.
MOST_KEYS = 12  # This many columns are tried, alone and in pairs, to tell the series apart.
RESTARTS = 0.05  # A second key of a sort starts again at up to this fraction of its steps.
INDEPENDENT = Choice("Treat the rows as independent", "order", False)


@dataclass(frozen=True, eq=False)
class Series:
    """When each row was observed, and which row came just before it."""

    name: str | None  # This is the column of times, or None for the order of the rows.
    times: Indices  # These count from 0, and are equal for rows with the same time.
    previous: Indices  # This is −1 for the first row of a series.

    @classmethod
    def along(cls, table: Checked, column: Column | None) -> "Series":
        """Order the rows. Where times repeat, a label may tell several series apart."""
        n = len(table.target.values)
        times = np.arange(n)
        if column is not None:  # A row with no time counts as the earliest, so it is not tested.
            times = np.unique(np.where(column.gaps, -np.inf, column.values), return_inverse=True)[1]
        return cls.of(column.name if column else None, times, _units(table, times))

    @classmethod
    def of(cls, name: str | None, times: Indices, units: Indices) -> "Series":
        n = len(times)
        is_newest_first = (np.diff(times) <= 0).all()
        order = np.lexsort((-np.arange(n) if is_newest_first else np.arange(n), times, units))
        previous = np.full(n, -1)
        continues = np.diff(units[order]) == 0
        previous[order[1:][continues]] = order[:-1][continues]
        return cls(name, times, previous)

    def autocorrelation(self, values: Array) -> float:
        """Return the rank correlation of each value with the one before, or 0 if it may be luck."""
        rows = np.flatnonzero(self.previous >= 0)
        later, earlier = values[rows], values[self.previous[rows]]
        if len(rows) < MIN_ROWS or not (np.ptp(later) and np.ptp(earlier)):
            return 0
        rho = rank_correlation(later, earlier)
        return rho if rho > Z / np.sqrt(len(rows)) else 0

    def hold_out_latest(self, test_share: float) -> Split:
        last = self.times.max()
        first_held_out = np.clip(np.quantile(self.times, 1 - test_share, method="higher"), 1, last)
        return np.flatnonzero(self.times < first_held_out), np.flatnonzero(
            self.times >= first_held_out
        )

    def forward_folds(self, training: Indices, folds: int) -> list[Split]:
        """Cut the later half of the training rows into folds, and train each on all before it."""
        times = self.times[training]
        distinct = np.unique(times)
        blocks = np.array_split(distinct[max(len(distinct) // 2, 1) :], folds)
        return [
            (np.flatnonzero(times < block[0]), np.flatnonzero(np.isin(times, block)))
            for block in blocks
            if len(block)
        ]

    def naive_forecast(self, y: Array, training: Indices) -> Array | None:
        """Predict each value by the one before, unless the mean does better in training."""
        mean = y[training].mean()
        forecast = np.where(self.previous >= 0, y[self.previous], mean)
        return forecast if np.mean((y - forecast)[training] ** 2) < y[training].var() else None

    def decision(self, is_stated: bool) -> Decision:
        along = f"in order of {self.name}" if self.name else "in the order given"
        how = "we tested on the latest rows, and validated forwards in time."
        if is_stated:
            return Decision(f"The rows form a series, {along}. So {how}")
        text = f"Taken {along}, each row resembles the one before, as in a time series. So {how}"
        return Decision(text, (INDEPENDENT,))


def is_time(column: Column) -> bool:
    """Tell whether a column holds dates, or numbers with a name such as "year"."""
    if column.kind is Kind.DATE:
        return True
    return column.kind in MEASURES and bool(TIME.fullmatch(column.name.strip()))


def stated_series(table: Checked, name: str | None) -> Series:
    """Take the order that the reader gave: a column's, or with no name the rows' own."""
    column = next((one for one in table.columns if one.name == name), None)
    if column is not None and (column.kind not in MEASURES or column is table.target):
        raise TableError(
            f"order names {name!r}, which cannot give the time. Name a column of dates or numbers "
            "other than the target, or pass order=True if the rows run from oldest to newest."
        )
    if column is not None and column.gaps.any():
        raise TableError(
            f"Column {name!r} gives the order, but is missing in row "
            f"{table.index[column.gaps.argmax()]}. Fill it in, or leave that row out."
        )
    series = Series.along(table, column)
    if series.times.max() + 1 < MIN_TIMES // 2:
        raise TableError(f"Column {name!r} has too few different times to split. Choose another.")
    return series


def detected_series(table: Checked, residuals: Array | None) -> Series | None:
    """Find an order in which neighbouring rows have similar errors, or very similar targets."""
    y = table.target.values
    clocks = [column for column in table.columns[:-1] if _is_clock(column)]
    # A date goes before a year, and a year before a month that comes round again.
    clocks.sort(key=lambda column: -np.ptp(Series.along(table, column).times))
    for series in (Series.along(table, column) for column in clocks):
        of_errors = 0 if residuals is None else series.autocorrelation(residuals)
        if of_errors > OF_ERRORS_BY_DATE or series.autocorrelation(y) > OF_TARGET:
            return series
    return _series_of_rows(table, residuals)


def _is_clock(column: Column) -> bool:
    if not is_time(column) or column.gaps.mean() > MOST_UNDATED:
        return False
    distinct = np.unique(column.values[~column.gaps])
    if len(distinct) < MIN_TIMES:
        return False
    if column.kind is Kind.DATE or YEARS.fullmatch(column.name.strip()):
        return True
    # A month may come round again, and a time may be a duration. A clock ticks evenly instead.
    is_cyclic = len(distinct) < len(column.values) and CYCLES.search(column.name)
    steps = np.diff(distinct)
    ticks = np.isclose(steps, np.median(steps), rtol=0.05).mean() > 0.6
    return bool(ticks and not is_cyclic)


def _series_of_rows(table: Checked, residuals: Array | None) -> Series | None:
    """Sorting a table by one of its columns also makes neighbours alike, so allow for that."""
    y, series = table.target.values, Series.along(table, None)
    of_errors = 0 if residuals is None else series.autocorrelation(residuals)
    if of_errors <= OF_ERRORS_BY_ROW and series.autocorrelation(y) <= OF_TARGET:
        return None
    if _is_sorted(y):
        return None
    if blocks := list(filter(_comes_in_blocks, table.columns)):
        return None if residuals is None else _series_in_blocks(table, blocks, residuals)
    measures = [one.values[~one.gaps] for one in table.columns if one.kind in MEASURES]
    is_sorted_by_a_feature = any(_is_sorted(values, RESTARTS) for values in measures)
    follows_the_target = abs(rank_correlation(np.arange(len(y), dtype=float), y)) > NEARLY_SORTED
    if residuals is None:
        return None if is_sorted_by_a_feature or follows_the_target else series

    # What sorting explains changes smoothly down the table. A series wanders as well.
    curves = np.polynomial.legendre.legvander(np.linspace(-1, 1, len(y)), CURVE_DEGREE)
    if follows_the_target:
        # Given the target, the features of a table that was sorted by it are independent.
        rest = _unexplained(y - residuals, np.column_stack([curves[:, :2], y, ranks(y)]))
        has_a_weak_fit = residuals.var() > 0.9 * y.var()
        if not has_a_weak_fit and series.autocorrelation(rest) <= OF_ERRORS_BY_DATE:
            return None
    if is_sorted_by_a_feature:
        wanders = series.autocorrelation(_unexplained(residuals, curves)) > OF_ERRORS_BY_DATE
        return series if wanders else None
    return series


def _series_in_blocks(table: Checked, blocks: list[Column], residuals: Array) -> Series | None:
    """Find a panel, such as firms that are each listed from their first year to their last."""
    changes = np.any([np.diff(encode_groups(map(str, one.values))) != 0 for one in blocks], axis=0)
    units = np.r_[0, np.cumsum(changes)]
    sizes = np.bincount(units)
    if sizes.min() < MIN_TIMES or np.ptp(sizes):
        return None
    series = Series.of(None, np.arange(len(units)) % sizes[0], units)
    # A block's own level says nothing about time, and nor does a curve that all the blocks share.
    by_block = residuals.reshape(len(sizes), -1)
    rest = by_block - by_block.mean(axis=0) - by_block.mean(axis=1)[:, None]
    return series if series.autocorrelation(rest.ravel()) > OF_ERRORS_BY_ROW else None


def _is_sorted(values: Array, restarts: float = 0) -> bool:
    """Tell whether values only rise or only fall, apart from a few restarts."""
    rises, falls = np.sum(np.diff(values) > 0), np.sum(np.diff(values) < 0)
    return bool(rises + falls > 1 and min(rises, falls) <= restarts * (rises + falls))


def _comes_in_blocks(column: Column) -> bool:
    """Tell whether equal values come in runs, as when each patient's rows are listed together."""
    levels = encode_groups(column.values[~column.gaps])
    if is_time(column) or len(levels) < len(column.values) / 2:
        return False
    by_chance = np.sum((np.bincount(levels) / len(levels)) ** 2)
    repeats = np.mean(np.diff(levels) == 0)
    # A series may have a dummy variable that is switched on at some time, and stays on.
    is_a_switch = column.kind in MEASURES and levels.max() < 2
    return bool(repeats - by_chance > IN_RUNS and not is_a_switch)


def _unexplained(values: Array, X: Array) -> Array:
    X = X / np.abs(X).max(axis=0)
    return values - X @ np.linalg.lstsq(X, values)[0]


def _units(table: Checked, times: Indices) -> Indices:
    """Number the series, such as firms, that share the table. Each has one row for each time."""
    if table.groups:
        return encode_groups(table.groups.labels)
    n, count = len(times), times.max() + 1
    columns = [one for one in table.columns[:-1] if count < n and not is_time(one)]
    levels = (np.unique(column.values, return_inverse=True)[1] for column in columns)
    keys = [key for key in levels if key.max() < n / 3][:MOST_KEYS]
    pairs = (np.unique(a * n + b, return_inverse=True)[1] for a, b in combinations(keys, 2))
    for units in chain(keys, pairs):
        if units.max() < n / 3 and len(np.unique(units * count + times)) == n:
            return units
    return np.zeros(n, int)
