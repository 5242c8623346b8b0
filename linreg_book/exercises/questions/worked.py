"""Hints that unfold one at a time, and a solution made of the derivations that were checked."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ...markdown import HoldsFormulas, prose_html, prose_markdown

if TYPE_CHECKING:
    from ...symbolic import Derivation

# Inline, because a notebook has no style sheet of ours.
SUMMARY = "cursor:pointer"


@dataclass(frozen=True, repr=False)
class Worked(HoldsFormulas):
    """Made by `worked`. Display it to offer its help."""

    hints: tuple[str, ...]
    solution: tuple[str | Derivation, ...]

    def __repr__(self) -> str:
        steps = [step if isinstance(step, str) else repr(step) for step in self.solution]
        return "\n".join([*(f"Hint: {hint}" for hint in self.hints), "Solution:", *steps])

    def _repr_html_(self) -> str:
        return f'<div class="ll-worked">{self._folds(_html)}</div>'

    def _repr_markdown_(self) -> str:
        # MyST finds where a fold ends only if its closing tag stands alone.
        return self._folds(_markdown).replace("</details>", "</details>\n\n")

    def _folds(self, written: Callable[[str | Derivation], str]) -> str:
        hints = ""
        for count, hint in reversed(list(enumerate(self.hints, start=1))):
            hints = _folded("hint", f"Hint {count} of {len(self.hints)}", written(hint) + hints)
        return hints + _folded("solution", "Solution", "".join(map(written, self.solution)))


def worked(*, hints: Sequence[str] = (), solution: Sequence[str | Derivation]) -> Worked:
    """Offer help with one part of a problem. Each hint holds the next, so none is seen too soon.

    Parameters
    ----------
    hints : list of str, optional
        The hints, in order. Text may hold LaTeX between $ signs.
    solution : list of str or Derivation
        The solution's paragraphs and derivations.

    Examples
    --------
    >>> from linreg_book import exercises
    >>> exercises.worked(hints=["Add them up."], solution=["The sum is 6, so the mean is 2."])
    Hint: Add them up.
    Solution:
    The sum is 6, so the mean is 2.
    """
    if isinstance(hints, str) or isinstance(solution, str):
        raise ValueError("Give hints= and solution= as lists, with one item for each paragraph.")
    return Worked(tuple(hints), tuple(solution))


def _folded(kind: str, title: str, inside: str) -> str:
    summary = f'<summary style="{SUMMARY}">{title}</summary>'
    return f'<details class="{kind}">{summary}{inside}</details>'


def _html(step: str | Derivation) -> str:
    if not isinstance(step, str):
        return step._repr_html_()
    return f"<p>{prose_html(step)}</p>"


def _markdown(step: str | Derivation) -> str:
    """Write a step between empty lines, without which it would count as the fold's HTML."""
    if not isinstance(step, str):
        return f"\n\n{step._repr_markdown_()}\n\n"
    return f"\n\n{prose_markdown(step)}\n\n"
