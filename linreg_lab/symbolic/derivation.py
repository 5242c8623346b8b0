"""Check a chain of formulas, then typeset those same formulas with what was established."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

import sympy as sp

from .checker import Checker, FalseStep, Undecided, depends_on_size
from .formula import Formula, Operand, definitions_in, lift
from .instances import SMALL
from .statement import Statement

# Inline, because a notebook has no style sheet of ours. The site adds only colours.
BOX = "border-left:3px solid var(--ll-verdict, #888);padding:0.3em 0 0.3em 1em"
ROW = "display:flex;flex-wrap:wrap;align-items:center;justify-content:space-between;gap:0 1.5em"
MATHS = "max-width:100%;overflow:auto hidden;padding:0.35em 0.1em"
SMALL_PRINT = "font-size:0.85em;margin:0.2em 0"

SHORT = 7  # characters in an opening that can share its line


@dataclass(frozen=True)
class AtLeast:
    formula: Formula


def at_least(formula: Operand) -> AtLeast:
    """Mark a step whose link is ≥ rather than =."""
    return AtLeast(lift(formula))


@dataclass(frozen=True, repr=False)
class Derivation:
    """A checked chain, ready to display. Made by `derive` or `refute`."""

    lines: tuple[tuple[str, str], ...]
    """Each line's LaTeX, and its reason."""
    givens: tuple[str, ...]
    """The assumptions, in LaTeX."""
    definitions: tuple[str, ...]
    """The abbreviations used, in LaTeX."""
    verdict: str
    """What was established, in words."""

    def __repr__(self) -> str:
        lines = [f"{latex}    [{reason}]" for latex, reason in self.lines]
        notes = [f"{word} {'; '.join(items)}" for word, items in self._notes()]
        return "\n".join([*lines, *notes, self.verdict])

    def _repr_html_(self) -> str:
        rows = [
            f'<div class="derivation-step" style="{ROW}">'
            f'<div style="{MATHS}">'
            + _maths(rf"\displaystyle {latex}")
            + f'</div><div class="derivation-reason" style="{SMALL_PRINT};margin-left:auto">'
            f"{escape(reason)}</div></div>"
            for latex, reason in self._aligned()
        ]
        notes = [
            f'<p class="derivation-note" style="{SMALL_PRINT}">{word} '
            + ",&ensp;".join(map(_maths, items))
            + "</p>"
            for word, items in self._notes()
        ]
        refuted = " refuted" if self.verdict.startswith("✗") else ""
        return (
            f'<div class="derivation{refuted}" style="{BOX}">{"".join(rows + notes)}'
            f'<p class="derivation-verdict" style="{SMALL_PRINT}">{escape(self.verdict)}</p></div>'
        )

    def _aligned(self) -> list[tuple[str, str]]:
        """A short opening shares a line with the first step; a long one stands above it."""
        (opening, _), (step, reason), *rest = self.lines
        visible = re.sub(r"[{}^_ ]", "", re.sub(r"\\[a-zA-Z]+", "x", opening))
        if len(visible) > SHORT or r"\iff" in step:
            return [(opening, ""), *((rf"\quad {line}", why) for line, why in self.lines[1:])]
        indented = [(rf"\hphantom{{{opening}}} {line}", why) for line, why in rest]
        return [(f"{opening} {step}", reason), *indented]

    def _notes(self) -> list[tuple[str, tuple[str, ...]]]:
        return [note for note in (("where", self.definitions), ("given", self.givens)) if note[1]]


def derive(
    first: Formula | Statement,
    *steps: tuple[Operand | AtLeast | Statement, str],
    given: Sequence[Statement] = (),
) -> Derivation:
    """Check that each step, a pair of (formula, reason), follows from the one before.

    Formulas are linked by =, or by ≥ where marked `at_least`; statements are linked by ⇔.
    A given is either a matrix equation whose left side is a product, such as QᵀQ = I, or a
    bound or value for one scalar. Raises `FalseStep`, `Undecided` or `ShapeError`.
    """
    if not steps:
        raise ValueError("There is nothing to check. Give at least one (formula, reason) step.")
    checker, previous, general = Checker(given), first, True
    lines, formulas = [], _formulas(first)
    for count, (step, reason) in enumerate(steps, start=1):
        current = step.formula if isinstance(step, AtLeast) else step
        current = current if isinstance(current, Statement) else lift(current)
        try:
            if isinstance(previous, Statement) and isinstance(current, Statement):
                link, shown = r"\iff", checker.equivalent(previous, current)
            elif isinstance(previous, Statement) or isinstance(current, Statement):
                raise ValueError("A chain holds formulas or statements, not both. Split it in two.")
            elif isinstance(step, AtLeast):
                link, shown = r"\ge", checker.at_least(previous, current)
            else:
                link, shown = "=", checker.equal(previous, current)
        except (FalseStep, Undecided) as problem:
            finding = "is false" if isinstance(problem, FalseStep) else "could not be decided"
            raise type(problem)(f"Step {count} ({reason}) {finding}: {problem}") from None
        lines.append((f"{{}}{link} {current.latex}", reason))
        previous, general = current, general and shown
        formulas += _formulas(current)
    return _typeset(
        first, lines, formulas, given, f"✓ Checked by sympy {_scope(formulas, general)}."
    )


def refute(
    left: Formula, right: Operand, reason: str, *, given: Sequence[Statement] = ()
) -> Derivation:
    """Show that left = right is false, by a counter-example. Raises if there is none."""
    right = lift(right)
    try:
        Checker(given).equal(left, right)
    except FalseStep as problem:
        witness = str(problem).partition(". Left")[0]
        lines = [(rf"{{}}\ne {right.latex}", reason)]
        return _typeset(left, lines, [left, right], given, f"✗ Refuted by sympy: {witness}.")
    raise FalseStep(f"There is nothing to refute: {left.latex} does equal {right.latex}.")


def _typeset(
    first: Formula | Statement,
    lines: list[tuple[str, str]],
    formulas: list[Formula],
    given: Sequence[Statement],
    verdict: str,
) -> Derivation:
    formulas = formulas + [side for fact in given for side in fact.sides]
    symbols = {s for formula in formulas for s in formula.value.atoms(sp.Symbol)}
    positive = sorted(f"{s.name} > 0" for s in symbols if s.is_positive and not s.is_integer)
    definitions = tuple(f"{name} = {meaning}" for name, meaning in definitions_in(*formulas))
    givens = (*(fact.latex for fact in given), *positive)
    return Derivation(((first.latex, ""), *lines), givens, definitions, verdict)


def _scope(formulas: list[Formula], general: bool) -> str:
    values = sp.Tuple(*(formula.value for formula in formulas))
    used = {symbol.name for symbol in values.atoms(sp.Symbol)}
    sizes = [name for name in SMALL if name in used]
    if not general:
        at = ", ".join(f"{name} = {SMALL[name]}" for name in sizes)
        scope = f"symbolically, at {at or 'the size shown'}"
    elif sizes and depends_on_size(values):
        scope = f"for all {' and '.join(sizes)}"
    else:
        scope = "for all values of the symbols" if used else "in exact arithmetic"
    if values.has(sp.Inverse):
        scope += ", wherever the inverse exists"
    if any(power.exp.is_negative and not power.base.is_nonzero for power in values.atoms(sp.Pow)):
        scope += ", wherever no denominator is 0"
    return scope


def _formulas(step: Formula | Statement) -> list[Formula]:
    return list(step.sides) if isinstance(step, Statement) else [step]


def _maths(latex: str) -> str:
    return rf'<span class="math">\({escape(latex)}\)</span>'
