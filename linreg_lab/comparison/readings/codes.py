"""Decide whether a value such as −999 is a measurement, or a code for "unknown"."""

import re
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ...inputs.checks import Array, Indices
from ...results.wording import counted, listed
from ..columns import Column
from ..errors import Choice, Decision, Fault, Topic
from ..raw import Kind
from ..table import Checked
from .trial import Trial

CODE = re.compile(r"-?9+(\.9+)?|-?9+\.?[78]|-?(77+|88+)|-[1-9]|-32768|32767|65535")
VARIED = 10  # This counts distinct values.
MOST_CODES = 3  # A survey may use 97, 98 and 99.
# These are distances from a code to the other values, as multiples of their range.
APART, FAR, REMOTE = 0.25, 3, 30
STRONG, WEAK = 0.001, 0.01  # These are significance levels.
MATTERS, MATTERS_IN_THE_TARGET = 0.05, 0.25  # These are fractions of the noise.


class Suspects(NamedTuple):
    """Values that look like codes, and that stand apart from the rest of their column."""

    codes: list[float]
    is_far: bool  # No measurement is likely to be so far from the others.
    others: Array

    @property
    def values(self) -> list[float]:
        return [
            int(code) if code.is_integer() and abs(code) < 1e15 else code for code in self.codes
        ]


def suspects(table: Checked, column: Column) -> Suspects | None:
    """Peel values that look like codes off either end of a column."""
    if column.kind is not Kind.NUMBER or not table.raws[column.name].may_hide_codes:
        return None
    values = np.unique(column.values[~column.gaps])
    low, high = (_codes_at_end(values[::step], column.values) for step in (1, -1))
    options = [(a, b) for a in range(low + 1) for b in range(high + 1) if a or b]
    found = []
    for a, b in options:
        others = values[a : len(values) - b]
        if len(others) < 2:
            continue
        codes = [*values[:a].tolist(), *values[len(values) - b :].tolist()]
        distance = min(max(others[0] - code, code - others[-1]) for code in codes) / np.ptp(others)
        # Among values that are never negative, a negative one needs no distance to stand apart.
        has_other_sign = not b and codes[-1] < 0 <= others[0] and len(others) > 3
        is_long = min(len(f"{abs(code):g}") for code in codes) > 2
        is_far = (
            distance > FAR or (is_long and distance > 1) or (has_other_sign and codes[-1] <= -7)
        )
        is_repeated = np.isin(column.values, codes).sum() > 1
        if is_far or (is_repeated and len(others) > 2 and (has_other_sign or distance > APART)):
            found.append(Suspects(codes, bool(is_far), others))
    return max(found, key=lambda one: (one.is_far, len(one.codes)), default=None)


def judge_feature(
    column: Column, found: Suspects, trial: Trial, training: Indices
) -> tuple[Decision, Column] | Fault | None:
    """A code spoils the line through the other values, and a measurement lies along it."""
    values = column.values[training]
    is_code = np.isin(values, found.codes)
    if not is_code.any():  # The training rows cannot say, so the distance must.
        return _taken(column, found) if found.is_far else None
    could_be_real = min(found.codes) > 0 and max(found.codes) < 100
    partial = trial.residuals + trial.terms.get(column.name, 0)
    if could_be_real and _continues_the_trend(values, is_code, partial):
        return None
    kept = np.where(is_code | np.isnan(values), np.median(found.others), values)
    evidence = trial.test(np.column_stack([is_code, kept / np.ptp(found.others)]))
    if found.is_far and evidence.p_value < (WEAK if min(found.codes) < 0 else STRONG):
        return _taken(column, found)
    if evidence.p_value < STRONG and evidence.fitted_gain > MATTERS:
        return _asked(column, found)
    return None


def judge_target(
    column: Column, found: Suspects, trial: Trial, training: Indices
) -> tuple[Decision, Column] | Fault | None:
    """The features foretell a target that is really so large or small, but not a code."""
    values = column.values[training]
    is_code = np.isin(values, found.codes)
    if not is_code.any():
        return _taken(column, found) if found.is_far else None
    evidence = trial.test(is_code[:, None].astype(float))
    is_foretold = np.sum(trial.residuals[is_code] ** 2) < np.sum(trial.y[is_code] ** 2) / 4
    if is_foretold or evidence.p_value > STRONG:
        return None
    if found.is_far:
        return _taken(column, found)
    return _asked(column, found) if evidence.fitted_gain > MATTERS_IN_THE_TARGET else None


def _codes_at_end(inwards: Array, column: Array) -> int:
    """Count the values at one end of a column that might be codes."""
    if len(inwards) < 3:
        return 0
    is_low_end = inwards[0] < inwards[1]
    looks_like_code = [
        bool(CODE.fullmatch(f"{value:.7g}")) and (value < 0 or not is_low_end)
        for value in inwards[:MOST_CODES]
    ]
    # Any other value is suspect if it is repeated, and remote from a varied column.
    is_remote = abs(inwards[0] - inwards[1]) > (FAR if inwards[0] < 0 else REMOTE) * abs(
        inwards[1] - inwards[-1]
    )
    is_spike = (
        inwards[0] and is_remote and len(inwards) > VARIED and (column == inwards[0]).sum() > 1
    )
    return max([*looks_like_code, False].index(False), int(is_spike))


def _continues_the_trend(values: Array, is_code: np.ndarray, partial: Array) -> bool:
    """A real price of 99 has an effect beyond that of the other prices, even if it bends."""
    others = ~is_code & ~np.isnan(values)
    if not np.ptp(values[others]):
        return False
    line = np.polynomial.Polynomial.fit(values[others], partial[others], 1)
    low, high = line(values[others].min()), line(values[others].max())
    return bool((partial[is_code].mean() - high) * (high - low) > 0)


def _described(column: Column, found: Suspects) -> str:
    rows = counted(np.isin(column.values, found.codes).sum(), "row")
    return (
        f"{column.name} is {' or '.join(map(str, found.values))} in {rows}, and otherwise runs "
        f"from {found.others[0]:.6g} to {found.others[-1]:.6g}."
    )


def _keep(column: Column, found: Suspects) -> Choice:
    words = f"Keep {listed(found.values)} in {column.name} as a number"
    return Choice(words, "missing", list(column.missing), column.name)


def _taken(column: Column, found: Suspects) -> tuple[Decision, Column]:
    text = f"Column {_described(column, found)} We took that to mean a missing value."
    values = np.where(np.isin(column.values, found.codes), np.nan, column.values)
    missing = (*column.missing, *map(str, found.values))
    return Decision(text, (_keep(column, found),)), replace(column, values=values, missing=missing)


def _asked(column: Column, found: Suspects) -> Fault:
    text = (
        f"Column {_described(column, found)} That may be a code for a missing value, and the "
        "model depends on whether it is."
    )
    words = f"Treat {listed(found.values)} in {column.name} as missing"
    treat = Choice(words, "missing", [*column.missing, *found.values], column.name)
    return Fault(Topic.READINGS, text, (treat, _keep(column, found)))
