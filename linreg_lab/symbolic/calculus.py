"""Derivatives of a number built from matrices, by the chain rule through each 1 × 1 product."""

from typing import Any

import sympy as sp

from .algebra import Word, expanded


def by_scalar(f: Any, x: Any) -> Any:
    """∂f/∂x."""
    outer, products = _split(f, x)
    return outer.diff(x).xreplace(products)


def by_vector(f: Any, w: Any) -> Any:
    """∇f, as a column."""
    outer, products = _split(f, w)
    terms = [outer.diff(slot).xreplace(products) * p.diff(w) for slot, p in products.items()]
    return sp.MatAdd(sp.ZeroMatrix(*w.shape), *terms).doit(deep=False)


def _split(f: Any, variable: Any) -> tuple[Any, dict[Any, Any]]:
    """f as a scalar function of some slots, and the plain 1 × 1 product that fills each slot."""
    slots: dict[Word, Any] = {}

    def in_slots(product: Any) -> Any:
        terms = expanded(product.arg, {}, keep_coefficients=True).items()
        return sp.Add(*(c * slots.setdefault(word, sp.Dummy(real=True)) for word, c in terms))

    if any(inverse.has(variable) for inverse in f.atoms(sp.Inverse)):
        raise ValueError(f"The checker cannot differentiate an inverse that depends on {variable}.")
    while f.has(sp.Trace):
        f = f.xreplace({product: in_slots(product) for product in f.atoms(sp.Trace)})
    return f, {slot: sp.Trace(sp.MatMul(*word)) for word, slot in slots.items()}
