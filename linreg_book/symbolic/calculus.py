"""Differentiate a scalar built from matrices, by the chain rule through each 1 × 1 product.

sympy differentiates only scalars here, because its matrix derivatives lose terms and shapes.
"""

from typing import Any

import sympy as sp

from .algebra import Word, expanded, scalar_factors, summation_indices, transposed

Placeholders = dict[Any, Word]  # the 1 × 1 product that each dummy symbol stands for


def scalar_derivative(f: Any, x: Any) -> Any:
    """Return ∂f/∂x for a scalar x."""
    outer, placeholders = _outer_function(f, x)
    return _substitute_back(outer.diff(x), placeholders)


def gradient_vector(f: Any, w: Any) -> Any:
    """Return ∇f as a column vector."""
    outer, placeholders = _outer_function(f, w)
    terms = []
    for placeholder, column in _inner_gradients(placeholders, w):
        partial = _substitute_back(outer.diff(placeholder), placeholders)
        terms.append(partial * column)
    return _matrix_sum(terms, w.rows, 1)


def hessian_matrix(f: Any, w: Any) -> Any:
    """Return ∇²f, by the second-order chain rule.

    If f = g(u₁, u₂, …), then ∇²f = Σₖ Σₗ (∂²g/∂uₖ∂uₗ) ∇uₖ ∇uₗᵀ + Σₖ (∂g/∂uₖ) ∇²uₖ.
    """
    outer, placeholders = _outer_function(f, w)
    gradients = _inner_gradients(placeholders, w)
    terms = []
    for first, first_column in gradients:
        for second, second_column in gradients:
            second_partial = _substitute_back(outer.diff(first).diff(second), placeholders)
            terms.append(second_partial * sp.MatMul(first_column, sp.Transpose(second_column)))
    for placeholder, word in placeholders.items():
        is_quadratic_form = word[0] == sp.Transpose(w) and word[-1] == w
        if is_quadratic_form:  # ∇² wᵀAw = A + Aᵀ
            partial = _substitute_back(outer.diff(placeholder), placeholders)
            middle = word[1:-1]
            terms.append(partial * _matrix_product(middle, w.rows))
            terms.append(partial * _matrix_product(transposed(middle), w.rows))
    return _matrix_sum(terms, w.rows, w.rows)


def _outer_function(f: Any, variable: Any) -> tuple[Any, Placeholders]:
    """Replace each 1 × 1 product in f with a placeholder. Return f and the placeholders."""
    _require_constant_inverses(f, variable)
    placeholder_of: dict[Word, Any] = {}

    def placeholder_for(word: Word) -> Any:
        return placeholder_of.setdefault(word, sp.Dummy(real=True))

    def with_placeholders(product: Any) -> Any:
        result = sp.S.Zero
        for word, coefficient in expanded(product.arg, {}, keep_coefficients=True).items():
            factors = [placeholder_for(factor) for factor in scalar_factors(word)]
            trace = sp.Mul(*factors) if word else product.arg.rows  # The empty word is I.
            result += coefficient * trace
        return result

    while f.has(sp.Trace):  # A coefficient may hold further products.
        f = f.xreplace({product: with_placeholders(product) for product in f.atoms(sp.Trace)})
    return f, {placeholder: word for word, placeholder in placeholder_of.items()}


def _require_constant_inverses(f: Any, variable: Any) -> None:
    for symbol in (variable, *summation_indices(f)):
        if any(symbol in inverse.free_symbols for inverse in f.atoms(sp.Inverse)):
            raise ValueError(
                f"The checker cannot differentiate an inverse that depends on {symbol}."
            )


def _inner_gradients(placeholders: Placeholders, w: Any) -> list[tuple[Any, Any]]:
    """Pair each placeholder with the terms of its gradient, one for each end that holds w."""
    gradients = []
    for placeholder, word in placeholders.items():
        for first, *rest in (word, transposed(word)):
            if first == sp.Transpose(w):  # ∇ wᵀv = v
                gradients.append((placeholder, _matrix_product(tuple(rest), 1)))
    return gradients


def _substitute_back(outer: Any, placeholders: Placeholders) -> Any:
    """Put the 1 × 1 products back in place of their placeholders."""
    # These two replacements are exact except at kinks and jumps, which the verdict excludes.
    outer = outer.replace(sp.DiracDelta, lambda *_: sp.S.Zero)
    outer = outer.replace(sp.Heaviside, lambda x, *_: (1 + sp.sign(x)) / 2)
    return outer.xreplace(
        {placeholder: sp.Trace(sp.MatMul(*word)) for placeholder, word in placeholders.items()}
    )


def _matrix_product(word: Word, size: Any) -> Any:
    return sp.MatMul(*word) if word else sp.Identity(size)


def _matrix_sum(terms: list[Any], rows: Any, columns: Any) -> Any:
    return sp.MatAdd(sp.ZeroMatrix(rows, columns), *terms).doit(deep=False)
