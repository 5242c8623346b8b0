"""Checkers for the book's code exercises: ``exercises.check("cost", cost)``."""

from collections.abc import Callable
from typing import Any

from linreg_lab.inputs.checks import check_choice

from .bank import descent, exact, extensions, further, probability, shrinkage
from .code.checker import Exercise
from .code.custom import make_check
from .code.feedback import Feedback
from .code.playground import draw
from .questions.formulas import formula
from .questions.question import Question, number, question
from .questions.worked import Worked, worked

__all__ = [
    "Feedback",
    "Question",
    "Worked",
    "check",
    "draw",
    "formula",
    "make_check",
    "number",
    "question",
    "worked",
]

EXERCISES: dict[str, Exercise] = (
    descent.EXERCISES
    | exact.EXERCISES
    | probability.EXERCISES
    | shrinkage.EXERCISES
    | further.EXERCISES
    | extensions.EXERCISES
)


def check(name: str, function: Callable[..., Any]) -> Feedback:
    """Try your function on several inputs, and name the likely mistake if it is wrong.

    Parameters
    ----------
    name : str
        The exercise, such as ``"cost"``.
    function : callable
        Your answer.

    Examples
    --------
    >>> from linreg_book import exercises
    >>> def cost(X, y, w):
    ...     return ((y - X @ w) ** 2).sum() / (2 * len(y))
    >>> exercises.check("cost", cost)
    ✓ Correct on all 5 test inputs.
    """
    check_choice(name, "name", EXERCISES)
    if not callable(function):
        raise ValueError(f"Pass the function itself, without brackets: check({name!r}, {name}).")
    return EXERCISES[name].check(name, function)
