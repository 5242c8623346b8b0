"""Mistakes that can be made in any exercise. Each function gives a hint, or nothing."""

import dis
from collections.abc import Iterator
from inspect import isfunction
from typing import Any

import numpy as np

from linreg_lab.inputs.checks import Array

from ...runtime.values import numbers
from .calls import Call, Case, Function, call, same

DIVIDED_TWICE = "This divides by the number of rows once too often."
MEAN_DIVIDES = " Remember that a mean divides by it too."


def is_untouched(function: Function) -> bool:
    """Say whether the function is still the empty stub, whose body uses no name at all."""
    steps = dis.get_instructions(function) if isfunction(function) else []
    return not any(kind in step.opname for step in steps for kind in ("FAST", "GLOBAL"))


def no_return(calls: list[Call]) -> str:
    if any(one.printed for one in calls):
        return (
            "Your function prints, but returns nothing. print only shows a value on the screen. "
            "Hand it back with return."
        )
    return "Your function does some work, but returns nothing. End it with return and the answer."


def changed_arguments(calls: list[Call]) -> Iterator[str]:
    for name in dict.fromkeys(name for one in calls for name in one.changed):
        yield (
            f"Your function changes the caller's {name}. Work on a copy: begin with "
            f"{name} = np.array({name}, dtype=float). Giving {name} a second name does not copy it."
        )


def compare_results(calls: list[Call], expected: list[Any], uses_mean: bool) -> str | None:
    results = [numbers(one.result) for one in calls]
    if any(one.empty for one in calls):
        return "On some inputs your function returns nothing. Every route needs a return."
    pairs = [(r, np.asarray(e)) for r, e in zip(results, expected, strict=True) if r is not None]
    if len(pairs) < len(calls):
        return "Return only numbers: one number, or one array with no text or other arrays in it."
    if any(got.shape != right.shape for got, right in pairs):
        return _shapes(pairs)
    if _is_divided_by_n_twice(calls, pairs):
        return DIVIDED_TWICE + (MEAN_DIVIDES if uses_mean else "")
    return _values(pairs)


def _shapes(pairs: list[tuple[Array, Array]]) -> str:
    got, right = next((a, b) for a, b in pairs if a.shape != b.shape)
    if all(same(a.ravel(), b.ravel()) for a, b in pairs):
        if right.ndim == 0:
            return (
                "The number is right, but it is inside an array. Take it out with "
                "np.asarray(answer).item()."
            )
        return f"The numbers are right, but their shape is {got.shape}, not {right.shape}."
    if right.ndim == 0:
        if all(same(a.sum(), b) for a, b in pairs):
            return "The sum is missing: these terms add up to the right answer. Use np.sum."
        if all(a.size and same(a.mean(), b) for a, b in pairs):
            return "The mean is missing: these terms average to the right answer. Use np.mean."
        return f"The answer is one number, and yours is an array of shape {got.shape}."
    if got.ndim == 0:
        return f"The answer is an array of shape {right.shape}, and yours is one number."
    return f"The answer has shape {right.shape}, and yours has shape {got.shape}."


def _values(pairs: list[tuple[Array, Array]]) -> str | None:
    got, right = (np.concatenate([pair[k].ravel() for pair in pairs]) for k in (0, 1))
    if not np.isfinite(got).all():
        return "Your answer holds nan or inf, so some step of it has no finite value."
    if not got.any():
        return "Your answer is 0 on every test input."
    if any(same(got, right.round(digits), 1e-12) for digits in range(8)):
        return "This is the right answer, rounded. Return it in full, and round only to print."
    if same(got, np.trunc(right)):
        return "This is the right answer, but its decimals are cut off."
    if same(got, -right):
        return "The sign is wrong: this is minus the right answer."
    if np.allclose(got, right, rtol=2e-3, atol=1e-3 * min(1, np.abs(right).max(initial=0))):
        return "Very close, but the later digits differ."
    factor = got @ right / (right @ right) if right.any() else 0
    if factor and same(got, factor * right):
        return f"This is always {factor:.4g} times the right answer. Check the constants."
    return None


def _is_divided_by_n_twice(calls: list[Call], pairs: list[tuple[Array, Array]]) -> bool:
    """Detect an extra division by n, which is always the length of the first argument."""
    firsts: list[Any] = [next(iter(one.case.values()), 0) for one in calls]
    if not all(np.ndim(first) for first in firsts):
        return False
    return all(
        same(len(first) * got, right) for first, (got, right) in zip(firsts, pairs, strict=True)
    )


def ignored_argument(
    function: Function, answer: Function, calls: list[Call], expected: list[Any]
) -> str | None:
    """Find an argument on which the right answer depends, and the reader's does not."""
    for name in calls[0].case:
        trials = [
            (moved, one.result, right)
            for one, right in zip(calls, expected, strict=True)
            for moved in _perturbed(one.case, name)
        ]
        if not any(_changes_answer(answer, moved, right) for moved, _, right in trials):
            continue
        if all(same(call(function, moved).result, own, 1e-12) for moved, own, _ in trials):
            return (
                f"On every input tried, your answer stays the same when {name} changes. "
                f"It should depend on {name}."
            )
    return None


def _perturbed(case: Case, name: str) -> list[Case]:
    """Vary one argument up and down, since a threshold can hide a change in one direction."""
    value = case[name]
    if isinstance(value, int):
        return [case | {name: value + 1}]
    return [case | {name: other} for other in (value**2 + value / 3 + 1, value / 7, value * 7)]


def _changes_answer(answer: Function, moved: Case, before: Any) -> bool:
    after = call(answer, moved)  # which may refuse the moved value
    return not after.error and not same(after.result, before)


def integer_dtype_remark(function: Function, answer: Function, first: Call) -> str | None:
    """Warn of a right answer that would go wrong for an integer w, such as np.array([0, 0])."""
    if not isinstance(first.case.get("w"), np.ndarray):
        return None
    case = first.case | {"w": first.case["w"].astype(int)}
    right = call(answer, case)
    if right.error or same(call(function, case).result, right.result):
        return None
    return (
        "One thing to know: it goes wrong if w holds whole numbers, as np.array([0, 0]) does. "
        "Such an array cannot hold decimals, and nor can w.copy(). Use np.array(w, dtype=float)."
    )
