"""Decide which rows deserve dummy variables of their own.

Each function offers a finer reading of a column, and returns it only if the training rows bear it
out. It then adds that reading to the trial, so that no other column takes the same credit.
"""

import re
from dataclasses import replace

import numpy as np

from ...inputs.checks import Array, Indices
from ...results.wording import listed
from ..columns import ID_NAME, MEASURES, Column
from ..errors import Choice, Decision, Fault, Topic, read_column_as
from ..raw import Kind
from ..series import is_time
from ..table import Checked
from ..treatments import MAX_LEVELS, OneHotEncoder
from .trial import Trial, dummies

STRONG, WEAK = 0.001, 0.005  # These are significance levels.
MATTERS, MATTERS_MUCH, DECISIVE = 0.05, 0.1, 0.3  # These are fractions of the RMSE.
# These are fractions of the differences between levels that a smooth curve explains.
ROUGH, SMOOTH = 0.6, 0.8
MIN_ROWS_PER_LEVEL = 2.5
CODE_NAME = re.compile(r"(?i)code|zip|[\W_](no|nr)\.?$")

Outcome = tuple[Decision, Column] | Fault | None


def numbers_as_labels(table: Checked, column: Column, trial: Trial, training: Indices) -> Outcome:
    """Shop 7 may be nothing like shops 6 and 8, whereas a rating of 3 lies between 2 and 4."""
    if column.kind is not Kind.NUMBER or table.raws[column.name].declared or is_time(column):
        return None
    values = column.values[training]
    known = ~np.isnan(values)
    distinct, levels = np.unique(values, return_inverse=True)
    count = len(distinct) - (not known.all())
    is_repeated = 3 <= count <= min(MAX_LEVELS, known.sum() / MIN_ROWS_PER_LEVEL)
    if not is_repeated or (values[known] % 1).any():
        return None
    is_numbering = _looks_like_numbering(column.name, distinct[:count])
    # To cut the RMSE by some fraction takes about twice that fraction of the variance.
    if trial.share_between(levels) < (MATTERS_MUCH if is_numbering else DECISIVE):
        return None
    evidence = trial.test(block := dummies(levels))
    if evidence.p_value > STRONG or evidence.gain < MATTERS_MUCH:
        return None
    # The residuals have lost the column's own linear effect, so put that back.
    partial = trial.residuals + trial.terms.get(column.name, 0)
    smoothness = _smoothness(values[known], partial[known])
    as_number = read_column_as(column.name, "number", "a number")
    text = (
        f"Column {column.name} holds whole numbers, but reading them as labels lowers the "
        f"cross-validated error by {evidence.gain:.0%}"
    )
    if smoothness < ROUGH and is_numbering:
        trial.add(block)
        text += ", and their effects follow no trend. So we read them as labels."
        return Decision(text, (as_number,)), replace(column.as_category(), pools_rare=False)
    if smoothness < SMOOTH and evidence.gain > DECISIVE:
        choices = read_column_as(column.name, "category", "labels"), as_number
        return Fault(Topic.READINGS, f"{text}. Are they labels, or amounts?", choices)
    return None


def labels_with_case(table: Checked, column: Column, trial: Trial, training: Indices) -> Outcome:
    """The genotypes AA, Aa and aa are three labels, whereas North and north are one."""
    is_settled = table.raws[column.name].reading in ("exact labels", "merged labels")
    if column.kind is not Kind.CATEGORY or is_settled:
        return None
    exact = replace(column, keeps_case=True)
    spellings: dict[str, list[str]] = {}
    for merged, spelt in sorted(set(zip(column.labels, exact.labels, strict=True))):
        spellings.setdefault(merged, []).append(spelt)
    doubtful = [one for alike in spellings.values() if len(alike) > 1 for one in alike]
    if not doubtful or len(doubtful) > MAX_LEVELS:
        return None
    # Merged labels that are rare have no dummy yet, and must not take credit for getting one.
    trial.add(dummies(_levels_among(column.labels[training], [one.casefold() for one in doubtful])))
    block = dummies(_levels_among(exact.labels[training], doubtful))
    if trial.test(block).p_value > WEAK:
        return None
    trial.add(block)
    text = (
        f"In {column.name}, the labels {listed(map(repr, doubtful))} differ only in case, but they "
        f"differ in their effect on {table.target.name}. So we kept them apart."
    )
    merge = Choice("Merge them", "read_as", "merged labels", column.name)
    return Decision(text, (merge,)), exact


def rare_labels_apart(column: Column, trial: Trial, training: Indices) -> Column:
    """Give even rare labels their own columns, if they differ enough to be worth it."""
    if column.kind is not Kind.CATEGORY or not column.pools_rare:
        return column
    encoder = OneHotEncoder(column.rows(training))
    if not encoder.rare or len(encoder.spelling) > MAX_LEVELS:
        return column
    levels = _levels_among(column.labels[training], encoder.rare)
    if trial.share_between(levels + 1) < MATTERS / 2:
        return column
    evidence = trial.test(block := dummies(levels))
    if evidence.p_value > WEAK or evidence.gain < MATTERS:
        return column
    trial.add(block)
    return replace(column, pools_rare=False)


def with_indicator(column: Column, trial: Trial, training: Indices) -> Column:
    """Record where a measure is missing, if that says something about the target."""
    if column.kind not in MEASURES or (gaps := column.gaps[training]).sum() < 2:
        return column
    evidence = trial.test(block := gaps[:, None].astype(float))
    if evidence.p_value > WEAK or evidence.gain <= 0:
        return column
    trial.add(block)
    return replace(column, has_indicator=True)


def _looks_like_numbering(name: str, distinct: Array) -> bool:
    """An age can also stand for a label, when a table has many rows for each of a few people."""
    counts_up = distinct[0] % 100 <= 1 and np.ptp(distinct) < 2.5 * len(distinct)
    return bool(counts_up or ID_NAME.search(name) or CODE_NAME.search(name))


def _levels_among(labels: np.ndarray, chosen: list[str]) -> Indices:
    numbers = {one: k for k, one in enumerate(chosen)}
    return np.array([numbers.get(one, -1) for one in labels])


def _smoothness(values: Array, partial: Array) -> float:
    """Return the fraction of the levels' effects that a low polynomial in their rank explains."""
    _, levels, sizes = np.unique(values, return_inverse=True, return_counts=True)
    effects = (np.bincount(levels, partial) / sizes)[levels]
    degree = int(np.clip(len(sizes) // 3, 1, 6))
    curve = np.polynomial.Legendre.fit(levels, effects, degree)(levels)
    return float(1 - np.var(effects - curve) / np.var(effects))
