"""A box in which the reader types a formula, which is marked by its value."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from typing import TYPE_CHECKING, Any

import numpy as np

from .question import Bound, Question, replies_from
from .spellings import describe_symbol

if TYPE_CHECKING:
    from ...symbolic import Derivation, Formula

ALWAYS_KEYS = ("(", ")", "+", "−", "/", "²")
MATRIX_KEYS = ("I", "ᵀ", "⁻¹")
KEYS_FOR = {
    "log": ["ln("],
    "exp": ["exp("],
    "Root": ["√("],
    "Pi": ["π"],
    "Total": ["Σ("],
    "Entry": ["ᵢ"],
    "Abs": ["|"],
    "Max": ["max(", ","],
    "sign": ["sign("],
    "Trace": ["tr("],
}


def formula(
    name: str,
    prompt: str,
    *,
    right: tuple[Derivation, str],
    symbols: Sequence[Formula],
    wrong: Sequence[tuple[Formula, str] | tuple[Formula, str, str]] = (),
    example: Mapping[Formula, Any] | None = None,
    passage: str,
    formerly: Mapping[str, Formula] | None = None,
    bound: Bound = None,
) -> Question:
    """Make a box for a formula, which is right if it equals the last line of a derivation.

    Values are compared at seeded points where the derivation's givens hold.

    Parameters
    ----------
    name : str
        Lower-case words joined by hyphens. Answers are saved under it, so it must be unique.
    prompt : str
        What is asked.
    right : (Derivation, str)
        What `derive` returned, and a remark for a right answer.
    symbols : list of Formula
        All that the reader may use. A symbol may be an abbreviation, made by `named`.
    wrong : list of (Formula, str), optional
        The usual mistakes, each with its hint.
    example : dict, optional
        Values for some symbols at the first point, which is shown to a reader who is wrong. Use
        it where the story allows fewer values than the algebra does: no school has −2 pupils.
    passage : str
        The heading to read again after a wrong answer. A wrong one may name its own, as a third
        item. On a page of exam questions, it may be a Markdown link to a chapter's section.
    formerly : dict, optional
        Each letter that a symbol used to have, so that answers saved with it are still read.
    bound : {"upper", "lower"}, optional
        Says that the answer is a strict bound, so that an inequality such as α < 2/h is right too.

    Examples
    --------
    >>> from linreg_book import exercises, symbolic as sym
    >>> w = sym.scalar("w")
    >>> slope = sym.derive(sym.derivative(w**2, w), (2 * w, "the power rule"))
    >>> exercises.formula(
    ...     "slope", "d(w²)/dw =", right=(slope, "Yes."), symbols=[w], passage="Slopes"
    ... )
    Question: d(w²)/dw =
    """
    from ...symbolic.examples import values_at_examples  # the page's Python has no sympy

    checked, *slips = replies = replies_from(right, wrong, passage)
    answer = getattr(checked.answer, "result", None)
    if answer is None or checked.answer.refuted:
        raise ValueError(f"{name} needs a checked answer. Pass what derive returns, in right=.")
    parts = list(_parts(answer, symbols))
    if strays := [part.latex for part in parts if part.kind in ("Symbol", "MatrixSymbol")]:
        raise ValueError(f"The answer to {name} uses {strays[0]}. Add it to symbols=.")

    formulas = [answer, *(slip.answer for slip in slips)]
    if any(one.shape != answer.shape for one in formulas):
        raise ValueError(f"A slip in {name} has another shape than the answer. Drop it.")
    values = values_at_examples([*formulas, *symbols], checked.answer.facts, example or {})
    for a, b in combinations(values[: len(formulas)], 2):
        if all(map(np.allclose, a, b)):
            raise ValueError(f"{name} has two replies for one formula. Drop one.")

    held = [_serialise(one, at) for one, at in zip([*formulas, *symbols], values, strict=True)]
    marked = [replace(reply, answer=one) for reply, one in zip(replies, held, strict=False)]
    known = [
        describe_symbol(s.latex) | one
        for s, one in zip(symbols, held[len(formulas) :], strict=True)
    ]
    for letter, renamed in (formerly or {}).items():
        known[[s.latex for s in symbols].index(renamed.latex)]["spellings"].append(letter)
    keys = _keys(symbols, [part for one in formulas for part in _parts(one, symbols)])
    return Question(
        name, "formula", prompt, tuple(marked), symbols=tuple(known), keys=keys, bound=bound
    )


def _parts(formula: Formula, symbols: Sequence[Formula]) -> Iterator[Formula]:
    """Yield every subexpression of a formula, without going inside the allowed symbols."""
    if any(formula.latex == symbol.latex for symbol in symbols):
        return
    yield formula
    # The index of a sum or an entry is skipped, since the reader need not be offered it.
    for part in formula.parts[:1] if formula.kind in ("Total", "Entry") else formula.parts:
        yield from _parts(part, symbols)


def _serialise(formula: Formula, values: list[Any]) -> dict[str, Any]:
    shape = [str(size) for size in formula.shape or (1, 1)]
    return {"latex": formula.latex, "shape": shape, "values": values}


def _keys(symbols: Sequence[Formula], parts: list[Formula]) -> tuple[str, ...]:
    keys = [*(MATRIX_KEYS if any(symbol.shape for symbol in symbols) else ()), *ALWAYS_KEYS]
    kinds = {part.kind for part in parts}
    keys += [key for kind, needed in KEYS_FOR.items() if kind in kinds for key in needed]
    return tuple(keys)
