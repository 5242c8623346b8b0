"""A box in which the reader types a formula, which is marked by its value."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from typing import TYPE_CHECKING, Any

import numpy as np

from .question import Question, replies_from
from .spellings import spelt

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
) -> Question:
    """A box for a formula in `symbols`. It is right if it equals the derivation's last line.

    A symbol may be an abbreviation, made by `named`. `wrong` holds the usual slips, as formulas,
    each with its hint. Values are compared at seeded points where the derivation's givens hold.
    The first point is the one shown to a reader who is wrong, and `example` sets numbers in it
    where the story allows fewer than the algebra does: no school has −2 pupils.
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

    held = [_held(one, at) for one, at in zip([*formulas, *symbols], values, strict=True)]
    marked = [replace(reply, answer=one) for reply, one in zip(replies, held, strict=False)]
    known = [spelt(s.latex) | one for s, one in zip(symbols, held[len(formulas) :], strict=True)]
    keys = _keys(symbols, [part for one in formulas for part in _parts(one, symbols)])
    return Question(name, "formula", prompt, tuple(marked), symbols=tuple(known), keys=keys)


def _parts(formula: Formula, symbols: Sequence[Formula]) -> Iterator[Formula]:
    """All that it takes to write a formula, beyond the symbols that are allowed."""
    if any(formula.latex == symbol.latex for symbol in symbols):
        return
    yield formula
    # Of a sum or an entry, the index is no symbol of the reader's.
    for part in formula.parts[:1] if formula.kind in ("Total", "Entry") else formula.parts:
        yield from _parts(part, symbols)


def _held(formula: Formula, values: list[Any]) -> dict[str, Any]:
    return {"shape": [str(size) for size in formula.shape or (1, 1)], "values": values}


def _keys(symbols: Sequence[Formula], parts: list[Formula]) -> tuple[str, ...]:
    keys = [*(MATRIX_KEYS if any(symbol.shape for symbol in symbols) else ()), *ALWAYS_KEYS]
    kinds = {part.kind for part in parts}
    keys += [key for kind, needed in KEYS_FOR.items() if kind in kinds for key in needed]
    return tuple(keys)
