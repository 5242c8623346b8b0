"""Display a checked derivation as text, HTML or Markdown."""

import re
from dataclasses import dataclass, field
from html import escape

from ..markdown import HoldsFormulas, as_text, formula_html
from .formula import Formula
from .statement import Statement

# The styles are inline, because a notebook loads no style sheet of ours. The site adds colours.
BOX = "border-left:3px solid var(--ll-verdict, #888);padding:0.3em 0 0.3em 1em"
ROW = "display:flex;flex-wrap:wrap;align-items:center;justify-content:space-between;gap:0 1.5em"
MATHS = "max-width:100%;overflow:auto hidden;padding:0.35em 0.1em"
TICK = "display:block;cursor:pointer;text-align:right"
SMALL_PRINT = "font-size:0.85em;margin:0.2em 0"

MAX_INLINE_LENGTH = 7  # A first formula with more characters gets a line to itself.

COMMAND = re.compile(
    r"""
    \\ [a-zA-Z]+    # \lambda, which is shown as about one character
    """,
    re.VERBOSE,
)
MARKUP = re.compile(
    r"""
    [{}^_ ]         # all of w_{1} but the w and the 1
    """,
    re.VERBOSE,
)


@dataclass(frozen=True, repr=False)
class Derivation(HoldsFormulas):
    """A checked derivation, which a notebook displays typeset. Made by `derive` or `refute`.

    Examples
    --------
    >>> from linreg_book import symbolic as sym
    >>> x = sym.scalar("x")
    >>> sym.derive(x + x, (2 * x, "collect terms"))
    x + x    []
    {}= 2 x    [collect terms]
    ✓ Checked by sympy for all values of the symbols.
    """

    lines: tuple[tuple[str, str], ...]
    """Each line's LaTeX, and its reason."""
    givens: tuple[str, ...]
    """The assumptions, in LaTeX."""
    definitions: tuple[str, ...]
    """The abbreviations used, in LaTeX."""
    verdict: str
    """What was established, in words."""
    refuted: bool = False
    """Whether this is a mistake that was shown to be false."""
    result: Formula | None = field(default=None, compare=False)
    """The last formula, or the last side of the last statement."""
    facts: tuple[Statement, ...] = field(default=(), compare=False)
    """The assumptions, as they were given."""
    conditions: tuple[str, ...] = ()
    """The parts of the verdict that limit where the derivation holds."""
    conclusion: str = ""
    """What it shows, in LaTeX. That is its last statement, or its two ends and their relation."""

    def __repr__(self) -> str:
        lines = [f"{latex}    [{reason}]" for latex, reason in self.lines]
        notes = [f"{label} {'; '.join(items)}" for label, items in _notes(self)]
        return "\n".join([*lines, *notes, self.verdict])

    def _repr_html_(self) -> str:
        steps = "".join(step_html(latex, reason) for latex, reason in self._aligned())
        classes = "derivation refuted" if self.refuted else "derivation"
        return f'<div class="{classes}" style="{BOX}">{steps}{small_print_html(self)}</div>'

    def _repr_markdown_(self) -> str:
        steps = [step_markdown(latex, reason) for latex, reason in self._aligned()]
        return quoted([*steps, *small_print_markdown(self)])

    def _aligned(self) -> list[tuple[str, str]]:
        """Align the steps, putting a short first formula on the same line as the first step."""
        (opening, _), *steps = self.lines
        (first_step, first_reason), *later_steps = steps
        if _visible_length(opening) > MAX_INLINE_LENGTH or r"\iff" in first_step:
            indented = [(rf"\quad {latex}", reason) for latex, reason in steps]
            return [(opening, ""), *indented]
        indented = [(rf"\hphantom{{{opening}}} {latex}", reason) for latex, reason in later_steps]
        return [(f"{opening} {first_step}", first_reason), *indented]


def small_print_html(derivation: Derivation) -> str:
    """Write what a derivation assumes, and a tick that unfolds into its whole verdict."""
    notes = [_note_html(label, items) for label, items in _notes(derivation)]
    if derivation.conditions:
        notes.append(escape(", ".join(derivation.conditions)))
    paragraphs = "".join(f'<p class="derivation-note" style="{SMALL_PRINT}">{n}</p>' for n in notes)
    attributes = f'class="derivation-verdict" style="{SMALL_PRINT}"'
    if derivation.refuted:  # The counter-example is the point, so it stays in view.
        return f"{paragraphs}<p {attributes}>{escape(derivation.verdict)}</p>"
    tick, words = derivation.verdict.split(" ", 1)
    summary = f'<summary style="{TICK}" title="Checked by sympy">{tick}</summary>'
    return f"{paragraphs}<details {attributes}>{summary}{escape(words)}</details>"


def small_print_markdown(derivation: Derivation) -> list[str]:
    notes = [_note_markdown(label, items) for label, items in _notes(derivation)]
    return [*notes, as_text(derivation.verdict)]


def quoted(paragraphs: list[str]) -> str:
    return "> " + "\n>\n> ".join(paragraphs)


def _notes(derivation: Derivation) -> list[tuple[str, tuple[str, ...]]]:
    notes = [("where", derivation.definitions), ("given", derivation.givens)]
    return [(label, items) for label, items in notes if items]


def _visible_length(latex: str) -> int:
    without_commands = COMMAND.sub("x", latex)
    return len(MARKUP.sub("", without_commands))


def step_html(latex: str, reason: str) -> str:
    maths = formula_html(rf"\displaystyle {latex}")
    reason_style = f"{SMALL_PRINT};margin-left:auto"
    return (
        f'<div class="derivation-step" style="{ROW}">'
        f'<div style="{MATHS}">{maths}</div>'
        f'<div class="derivation-reason" style="{reason_style}">{escape(reason)}</div>'
        "</div>"
    )


def _note_html(label: str, items: tuple[str, ...]) -> str:
    maths = ",&ensp; ".join(map(formula_html, items))  # Firefox needs the plain space to wrap
    return f"{label} {maths}"


def step_markdown(latex: str, reason: str) -> str:
    maths = rf"$\displaystyle {latex}$"
    return f"{maths} &emsp; <small>{as_text(reason)}</small>" if reason else maths


def _note_markdown(label: str, items: tuple[str, ...]) -> str:
    return f"{label} " + ",&ensp; ".join(f"${latex}$" for latex in items)
