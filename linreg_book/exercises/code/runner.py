"""Run what a reader typed into the page, and report it as JSON."""

import json
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from linreg_lab.inputs.checks import check_choice

from ... import exercises
from ...runtime.errors import explain
from ...runtime.limits import Printout, screen_for, time_limit
from ...runtime.session import as_readers_file, fresh_names
from .feedback import Feedback

SECONDS = 5
PLAYGROUND = "own_rule"
OWN = "<your code>"


def run(
    code: str,
    name: str,
    earlier: Sequence[str] = (),
    report: Callable[[str], None] = lambda _: None,
) -> str:
    """Check the function `name` that `code` defines. It may call what `earlier` defines."""
    report(json.dumps({"seconds": SECONDS}))
    check_choice(name, "name", [*exercises.EXERCISES, PLAYGROUND])
    above = {f"<earlier exercise {k}>": source for k, source in enumerate(earlier, 1)}
    screen = Printout()
    try:
        with screen_for(screen), time_limit(SECONDS, {OWN, *above}):
            feedback = _attempt(code, name, above)
    except BaseException as error:  # even exit() must leave the page's Python running
        feedback = Feedback("failed", *explain(error))
    return json.dumps(vars(feedback) | {"printed": screen.beginning()}, allow_nan=False)


def _attempt(code: str, name: str, above: dict[str, str]) -> Feedback:
    names: dict[str, Any] = fresh_names(exercises=exercises)
    for file, source in above.items():
        # If one fails, it matters only where the reader uses it, and is reported there.
        with screen_for(Printout()), suppress(Exception):
            exec(compile(as_readers_file(source, file), file, "exec"), names)
    names.pop(name, None)

    exec(compile(as_readers_file(code, OWN), OWN, "exec"), names)
    if not callable(names.get(name)):
        message = f"There is no function called {name}. Keep the line that begins def {name}(."
        return Feedback("failed", message)
    return exercises.draw(names[name]) if name == PLAYGROUND else exercises.check(name, names[name])
