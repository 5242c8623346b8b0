"""A checker for an exercise that is not in the book."""

from collections.abc import Callable, Mapping, Sequence
from inspect import signature
from typing import Any

import numpy as np

from ...runtime.values import numbers
from .calls import Case, Function, call, same
from .checker import Exercise
from .feedback import Feedback
from .tolerance import round_off


def make_check(
    name: str,
    *,
    right: Function,
    inputs: Sequence[Mapping[str, Any]],
    wrong: Mapping[str, Function] | None = None,
) -> Callable[[Function], Feedback]:
    """Make a function that marks attempts at an exercise of your own, as `check` does the book's.

    Parameters
    ----------
    name : str
        What the student's function is called.
    right : callable
        A correct function, which returns a number or an array.
    inputs : list of dict
        Each holds the arguments of one call, under the names that `right` gives them. Lists
        become arrays of floats, and anything else is passed as it is. Put the smallest first,
        since a student is shown the first that fails.
    wrong : dict, optional
        Maps each hint to a mistaken function that earns it.

    Examples
    --------
    >>> from linreg_book import exercises
    >>> check = exercises.make_check(
    ...     "mean",
    ...     right=lambda y: y.mean(),
    ...     inputs=[{"y": [1, 3, 2]}, {"y": [4, 0]}],
    ...     wrong={"Divide by the number of values.": lambda y: y.sum()},
    ... )
    >>> check(lambda y: sum(y)).message.splitlines()[0]
    'Divide by the number of values.'
    """
    cases = _cases(inputs, right)
    expected = _right_answers(right, cases)
    slacks = [round_off(right, *pair) for pair in zip(cases, expected, strict=True)]
    for hint, mistake in (wrong or {}).items():
        calls = [call(mistake, case) for case in cases]
        if all(one.error for one in calls):
            raise ValueError(
                f"The function for {hint!r} fails on every input, with {calls[0].error!r}. "
                "Give one that takes the same arguments as right, and returns a wrong answer."
            )
        results = zip(calls, expected, slacks, strict=True)
        if all(same(one.result, answer, slack=slack) for one, answer, slack in results):
            raise ValueError(
                f"The function for {hint!r} is right on every input, so that mistake would pass. "
                "Add an input on which it goes wrong."
            )
    exercise = Exercise(cases, right, dict(wrong or {}))

    def check(function: Function) -> Feedback:
        if not callable(function):
            raise ValueError(f"Pass the function itself: {name}, without brackets after it.")
        return exercise.check(name, function)

    return check


def _cases(inputs: Sequence[Mapping[str, Any]], right: Function) -> list[Case]:
    if not len(inputs) or not all(isinstance(one, Mapping) for one in inputs):
        raise ValueError('Give inputs as a list of dicts, such as [{"y": [1, 3, 2], "rate": 0.1}].')
    if len({frozenset(one) for one in inputs}) > 1:
        raise ValueError("The inputs name different arguments. Give each the same ones.")
    order = _in_order(list(inputs[0]), right)
    return [{key: _argument(key, one[key]) for key in order} for one in inputs]


def _in_order(given: list[str], right: Function) -> list[str]:
    """Order the names as `right` takes them. Those that it does not use keep their places."""
    try:
        parameters = list(signature(right).parameters)[: len(given)]
    except (TypeError, ValueError):  # a compiled function may have no signature to read
        return given
    if set(parameters) == set(given):
        return parameters
    if any(name in parameters and parameters.index(name) != k for k, name in enumerate(given)):
        raise ValueError(
            f"right takes {parameters}, and the inputs name {given}. Use the same names in both."
        )
    return given


def _argument(key: str, value: Any) -> Any:
    values = numbers(value)
    if values is None or not np.isfinite(values).all():
        raise ValueError(
            f"The input {key} is {value!r}. Give a finite number, or an array of them."
        )
    return values if isinstance(value, Sequence) else value


def _right_answers(right: Function, cases: list[Case]) -> list[Any]:
    calls = [call(right, case) for case in cases]
    for place, one in enumerate(calls, 1):
        if one.error is not None:
            message = f"right fails on input {place}, with {one.error!r}. Mend one or the other."
            raise ValueError(message) from one.error
        if one.changed:
            raise ValueError(f"right changes its argument {one.changed[0]}. Work on a copy.")
        if numbers(one.result) is None:
            raise ValueError(f"right returns {one.result!r}. Return a number or an array.")
        if np.size(one.result) and np.isnan(np.asarray(one.result, float)).all():
            raise ValueError(f"right returns nan on input {place}. Mend one or the other.")
        if not same(call(right, one.case).result, one.result):
            raise ValueError(
                f"right gives two answers to input {place}, so no attempt could match it. "
                "Pass anything random in as an input."
            )
    return [one.result for one in calls]
