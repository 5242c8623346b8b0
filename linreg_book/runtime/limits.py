"""Stop a reader's code when it prints or runs without end."""

import io
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from time import monotonic
from types import FrameType
from typing import Any

KEPT_LINES, KEPT_LETTERS = 40, 2000
ENDLESS_LETTERS = 100_000


class Stopped(BaseException):
    """Not an Exception, so that a reader's ``except Exception`` lets it through."""


class Printout(io.StringIO):
    """Capture what is printed, and stop code that prints without end."""

    def write(self, text: str) -> int:
        written = super().write(text[: ENDLESS_LETTERS + 1])
        if self.tell() > ENDLESS_LETTERS:
            raise Stopped(
                "Your code printed so much that it was stopped. Look for a loop that never ends, "
                "or print less."
            )
        return written

    def beginning(self) -> str:
        return beginning(self.getvalue(), KEPT_LINES, KEPT_LETTERS)


def beginning(whole: str, lines: int, letters: int) -> str:
    kept = "".join(whole[:letters].splitlines(keepends=True)[:lines])
    return whole if kept == whole else f"{kept.rstrip()}\n… (the rest is not shown)\n"


@contextmanager
def screen_for(screen: io.StringIO) -> Iterator[None]:
    """Send all printing to `screen`. With no keyboard, input() fails at once and does not wait."""
    keyboard, sys.stdin = sys.stdin, io.StringIO()
    try:
        with redirect_stdout(screen), redirect_stderr(screen):
            yield
    finally:
        sys.stdin = keyboard


@contextmanager
def time_limit(seconds: float, files: Collection[str]) -> Iterator[None]:
    """Stop code from `files` after `seconds`. It is traced, since a browser has no signals."""
    deadline = monotonic() + seconds

    def watch(frame: FrameType, event: str, argument: Any) -> Any:
        if frame.f_code.co_filename not in files:
            return None
        frame.f_trace_opcodes = True  # `while True: pass` never starts a new line
        if monotonic() > deadline:
            raise Stopped(
                f"Your code was still running after {seconds:g} seconds, so it was stopped. "
                "Look for a loop that never ends, or an array that is far too large."
            )
        return watch

    before = sys.gettrace()
    sys.settrace(watch)
    try:
        yield
    finally:
        sys.settrace(before)
