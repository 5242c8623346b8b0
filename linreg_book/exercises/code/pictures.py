"""Repeat a reader's update on two weights, and describe its path for the Attempt figure."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from linreg_lab import textbook
from linreg_lab.inputs.checks import Array

from ...runtime.values import numbers
from .calls import Call, Case, Function, call, same

FAR = 1e9  # a path with a weight beyond this has diverged
Verdict = tuple[str, str, str]  # a headline, a sentence or two, and a colour


@dataclass(frozen=True)
class Path:
    points: Array
    last: Call
    failure: str = ""  # why it ends early


@dataclass(frozen=True)
class Objective:
    """The cost J, for an X with its column of ones, or the lasso's objective if `lam` is set."""

    X: Array
    y: Array
    start: Array
    lam: float = 0

    def value(self, w: Array) -> float:
        cost = textbook.cost(self.X, self.y, w)
        return float(2 * len(self.y) * cost + self.lam * np.abs(w).sum()) if self.lam else cost

    @property
    def minimum(self) -> Array:
        if self.lam:
            return textbook.lasso(self.X, self.y, self.lam, sweeps=100)
        return textbook.normal_equation(self.X, self.y)

    def picture(
        self, own: Path, other: Path, verdict: Verdict, names: tuple[str, str], note: str
    ) -> dict[str, Any]:
        centre = textbook.normal_equation(self.X, self.y)
        scale = 2 * len(self.y) if self.lam else 1  # RSS is 2nJ
        data = {
            "description": f"Two paths on the contours of the cost: {names[0]}, and {names[1]}.",
            "points": np.column_stack([self.X if self.lam else self.X[:, 1], self.y]).tolist(),
            "quadratic": {
                "hessian": (scale * textbook.hessian(self.X)).tolist(),
                "centre": centre.tolist(),
                "minimum": scale * textbook.cost(self.X, self.y, centre),
            },
            "lam": self.lam,
            "minimum": self.minimum.tolist(),
            "own": own.points.tolist(),
            "other": other.points.tolist(),
            "names": list(names),
            "verdict": list(verdict),
            "note": note,
        }
        return {"data": data, "state": {"step": len(other.points) - 1}}


THREE_POINTS = Objective(
    textbook.add_ones(np.arange(3.0)), np.array([1.0, 3, 2]), start=np.array([-2.0, 1])
)


def follow(
    function: Function,
    start: Array,
    steps: int,
    arguments: Callable[[Array], Case],
    shape: tuple[int, ...],
    move: Callable[[Array, Array], Array],
) -> Path:
    """Call `function` again and again. A state is the weights, perhaps with more rows below."""
    state, points, failure = start, [np.ravel(start)[:2]], ""
    for step in range(1, steps + 1):
        last = call(function, arguments(state))
        values = numbers(last.result)
        if last.error is not None:
            failure = f"At step {step} your function raised {type(last.error).__name__}."
        elif values is None:
            failure = f"At step {step} your function did not return an array of numbers."
        elif values.shape != shape:
            failure = f"At step {step} your function returned shape {values.shape}, not {shape}."
        elif not np.isfinite(values).all():
            failure = f"At step {step} your function returned nan or inf, which cannot be drawn."
        else:
            with np.errstate(all="ignore"):
                state = move(state, values)
            points.append(np.clip(np.ravel(state)[:2], -1e100, 1e100))  # squares stay finite
        if failure or np.abs(points[-1]).max() > FAR:
            break
    return Path(np.array(points), last, failure)


def failure_verdict(objective: Objective, own: Path) -> Verdict | None:
    """Give a verdict on a path that stops early, diverges or stands still, and else None."""
    first, last = objective.value(own.points[0]), objective.value(own.points[-1])
    steps = len(own.points) - 1
    if own.failure:
        return "Cut short.", own.failure, "orange"
    if np.abs(own.points[-1]).max() > FAR:
        gone = f"The path is diverging: by step {steps} a weight is more than a billion from 0."
        return "Uphill.", gone, "orange"
    if np.ptp(own.points, axis=0).max() == 0:
        return "Standing still.", "Your weights never leave the start.", "orange"
    if last > 1.01 * first:
        rise = f"After {steps} steps your cost has risen from {shown(first)} to {shown(last)}."
        return "Uphill.", rise, "orange"
    return None


def shown(value: float) -> str:
    return f"{float(f'{value:.4g}'):,.12g}".replace("-", "−")


@dataclass(frozen=True)
class Scene:
    """How an exercise's function becomes a path."""

    objective: Objective
    steps: int
    note: str
    arguments: Callable[[Array, Array, Array], Case]  # from X, y and the weights so far
    move: Callable[[Array, Array], Array] = lambda w, result: result

    def picture(self, function: Function, answer: Function, passed: bool) -> dict[str, Any] | None:
        def arguments(w: Array) -> Case:
            return self.arguments(self.objective.X, self.objective.y, w)

        shape = np.shape(answer(*arguments(self.objective.start).values()))
        own, right = (
            follow(one, self.objective.start, self.steps, arguments, shape, self.move)
            for one in (function, answer)
        )
        if own.last.error is not None and len(own.points) == 1:
            return None  # no path, and the message has said why
        verdict = failure_verdict(self.objective, own) or self._compared(
            own.points, right.points, passed
        )
        return self.objective.picture(
            own, right, verdict, ("your path", "the right path"), self.note
        )

    def _compared(self, own: Array, right: Array, passed: bool) -> Verdict:
        agree = [same(a, b, 1e-5) for a, b in zip(own, right, strict=True)]
        if all(agree) and passed:
            return "The same path.", "Your function follows the right one, step for step.", "green"
        if all(agree):
            return "The same path here.", "This problem does not show the mistake above.", "gold"
        if np.abs(own - right).max() < 0.02:
            return "Almost the same path.", "The gap is too small to see here.", "gold"
        yours, theirs = (shown(self.objective.value(path[-1])) for path in (own, right))
        text = (
            f"The two part at step {agree.index(False)}. Yours ends at a cost of {yours}, and "
            f"the right one at {theirs}."
        )
        return "A different path.", text, "orange"
