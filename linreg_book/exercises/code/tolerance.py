"""How far an answer may be from the right one, at the right one's own scale."""

from typing import Any

import numpy as np

from linreg_lab.inputs.checks import Array

from ...runtime.values import numbers
from .calls import Case, Function, call

PERTURBATION = 1e-15  # of each input: a few units in its last digit
PROBES = 4
MARGIN = 1000  # times the round-off of the right function, since another method has its own
MOST = 1e-9  # of the inputs' size; a larger move is a jump in the function, and not round-off


def round_off(answer: Function, case: Case, expected: Any) -> Array:
    """Estimate the round-off error in each entry of the right answer.

    A likelihood of 1e-14 is a real number, and a sum of residuals of 1e-14 is a zero. Only the
    second is swamped by perturbing the inputs' last digits, so we perturb them and look.
    """
    right = np.asarray(expected, dtype=float)
    random = np.random.default_rng(0)
    moves = [np.zeros(right.shape)]
    for _ in range(PROBES):
        nudged = {name: _perturbed(value, random) for name, value in case.items()}
        found = numbers(call(answer, nudged).result)
        if found is not None and found.shape == right.shape:
            moves.append(np.nan_to_num(np.abs(found - right)))

    size = max((np.abs(np.asarray(v, float)).max(initial=1) for v in case.values()), default=1)
    measured = np.minimum(MARGIN * np.max(moves, axis=0), MOST * size)
    return np.where(right == 0, np.maximum(measured, MARGIN * PERTURBATION * size), measured)


def _perturbed(value: Any, random: np.random.Generator) -> Any:
    if np.asarray(value).dtype.kind != "f":
        return value
    return value * (1 + PERTURBATION * random.uniform(-1, 1, np.shape(value)))
