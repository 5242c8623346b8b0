"""Race a reader's own update rule against plain gradient descent."""

import numpy as np

from linreg_lab import textbook
from linreg_lab.inputs.checks import Array

from ...runtime.errors import explain
from .calls import Function, wrong_parameters
from .feedback import Feedback
from .pictures import THREE_POINTS, Path, Verdict, failure_verdict, follow, shown

STEPS, RATE = 40, 0.1
ARRIVED = 1 / 50  # of the distance from the start to the minimum
NOTE = f"{STEPS} steps on the three points. Plain descent uses a rate of {RATE}."


def draw(own_rule: Function) -> Feedback:
    """Draw 40 steps of your own rule on the three points, beside plain descent at rate 0.1.

    Parameters
    ----------
    own_rule : callable
        ``own_rule(w, velocity, gradient)`` returns the new ``w, velocity``. The velocity starts
        at zero, and ``gradient(w)`` gives the gradient of J.

    Examples
    --------
    >>> from linreg_book import exercises
    >>> def own_rule(w, velocity, gradient):
    ...     return w - 0.5 * gradient(w), velocity
    >>> exercises.draw(own_rule).status
    'drawn'
    """
    if not callable(own_rule):
        raise ValueError("Pass the function itself, without brackets: draw(own_rule).")
    if message := wrong_parameters(own_rule, "own_rule", ["w", "velocity", "gradient"]):
        return Feedback("failed", message)
    own = _path(own_rule)
    plain = _path(lambda w, velocity, gradient: (w - RATE * gradient(w), velocity))
    print(own.last.printed, end="")

    verdict = failure_verdict(THREE_POINTS, own) or _race(own.points[-1], plain.points[-1])
    picture = THREE_POINTS.picture(own, plain, verdict, ("your rule", "plain descent"), NOTE)
    drawn = picture if len(own.points) > 1 else None
    if own.last.error is not None:
        return Feedback("failed", *explain(own.last.error), picture=drawn)
    if own.failure:
        cure = "End with return w, velocity, where each is an array of two finite numbers."
        return Feedback("failed", f"{own.failure} {cure}", picture=drawn)
    ends = (
        f"Your rule ends at {_place(own.points[-1])}, and plain descent at "
        f"{_place(plain.points[-1])}. The minimum is at {_place(THREE_POINTS.minimum)}."
    )
    return Feedback("drawn", ends, picture=picture)


def _path(rule: Function) -> Path:
    def gradient(w: Array) -> Array:
        return textbook.gradient(THREE_POINTS.X, THREE_POINTS.y, w)

    return follow(
        rule,
        np.array([THREE_POINTS.start, np.zeros(2)]),
        STEPS,
        lambda state: {"w": state[0], "velocity": state[1], "gradient": gradient},
        shape=(2, 2),
        move=lambda state, result: result,
    )


def _race(own: Array, plain: Array) -> Verdict:
    yours, theirs, whole = (
        float(np.linalg.norm(w - THREE_POINTS.minimum)) for w in (own, plain, THREE_POINTS.start)
    )
    gaps = f"Your rule ends {yours:.2f} from the minimum, and plain descent {theirs:.2f} from it."
    if yours < ARRIVED * whole:
        return "At the bottom.", gaps, "green"
    if abs(yours - theirs) < 0.01:
        return "Level with plain descent.", gaps, "blue"
    if yours < theirs:
        return "Nearer than plain descent.", gaps, "blue"
    return "Further than plain descent.", gaps, "orange"


def _place(w: Array) -> str:
    return f"({shown(round(w[0], 2) + 0.0)}, {shown(round(w[1], 2) + 0.0)})"
