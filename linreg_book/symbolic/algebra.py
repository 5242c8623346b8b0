"""Reduce matrix expressions of any size to a normal form, by expanding and rewriting.

A matrix becomes a non-commutative polynomial: a sum of words (products of plain matrices) with
scalar coefficients. Each trace or irreducible sum becomes one real unknown, and a 1 × 1 product
is held as its own trace. sympy then does the scalar algebra. Unaided, it misses three facts: a
1 × 1 product equals its transpose, an inverse cancels against an expanded sum, and Σ is linear.
"""

from collections.abc import Iterable
from typing import Any

import sympy as sp

from .errors import Undecided

Word = tuple[Any, ...]  # the matrices to multiply, called letters; the empty word is I
Term = tuple[Word, Any]  # a word and its coefficient
Words = dict[Word, Any]  # each word's coefficient
Rules = dict[Word, Words]  # replace the word on the left, wherever it appears

# Every summation index is renamed to this, so that Σ yᵢ and Σ yⱼ compare equal.
BOUND_INDEX = sp.Symbol("•", integer=True, positive=True)


def words(expr: Any, rules: Rules) -> Words:
    """Expand a matrix expression, and apply the rewrite rules until none matches."""
    try:
        return _rewritten(expanded(expr, rules), rules)
    except RecursionError:
        raise Undecided("the givens rewrite each other without end. Turn one round.") from None


def scalar_form(expr: Any, rules: Rules) -> Any:
    """Rewrite a scalar with a real unknown in place of each trace and sum."""
    if isinstance(expr, sp.Trace):
        return _trace_in_unknowns(expr.arg, rules)
    if isinstance(expr, sp.Sum):
        form = scalar_form(expr.function, rules)
        for index, _, count in expr.limits:
            form = _linear_sum(form, index, count)
        return form
    if not expr.args:
        return expr
    parts = [scalar_form(part, rules) for part in expr.args]
    if isinstance(expr, sp.Abs | sp.sign | sp.Max):
        parts = [sp.factor(part) for part in parts]  # Factoring lets sympy find the sign.
    rebuilt = expr.func(*parts)
    return sp.expand_log(rebuilt) if isinstance(expr, sp.log) else rebuilt


def scalar_factors(word: Word) -> list[Word]:
    """Split a word into 1 × 1 products, whose traces multiply to give its trace."""
    word = next((rotated for rotated in rotations(word) if rotated[0].shape[0] == 1), word)
    factors = []
    start = 0
    for end, letter in enumerate(word, start=1):
        if letter.shape[1] == 1 or end == len(word):
            factors.append(word[start:end])
            start = end
    return factors


def rotations(word: Word) -> list[Word]:
    """Return the cyclic permutations, such as ABC, BCA and CAB, which share one trace."""
    return [word[start:] + word[:start] for start in range(len(word))]


def unknown(name: str, *arguments: Any, **assumptions: bool) -> Any:
    """Make a real unknown, as a function so that an outer Σ can see what it depends on."""
    return sp.Function(name, real=True, **assumptions)(*arguments)


def scalars_in(expr: Any) -> list[Any]:
    return sorted((symbol for symbol in expr.free_symbols if symbol.is_Symbol), key=str)


def summation_indices(expr: Any) -> list[Any]:
    indices = []
    for total in expr.atoms(sp.Sum):
        indices += total.variables
    return indices


def is_zero(number: Any) -> bool:
    """Whether sympy can reduce the scalar to 0. False does not mean that it is non-zero."""
    return bool(sp.expand(number) == 0 or sp.cancel(number) == 0 or sp.simplify(number) == 0)


def rules_from(equations: Iterable[tuple[Any, Any]]) -> Rules:
    """Turn each matrix equation, and its transpose, into a rule that rewrites its left side."""
    rules: Rules = {}
    for left, right in equations:
        terms = expanded(left, {})
        word = next(iter(terms), ())
        is_plain_product = bool(word) and terms == {word: 1}
        if not is_plain_product:
            raise ValueError(
                "A given's left side must be a plain product of matrices, as in QᵀQ = I."
            )
        rules[word] = expanded(right, {})
        if transposed(word) not in rules[word]:  # H → Hᵀ would undo Hᵀ → H, and loop.
            rules.setdefault(transposed(word), expanded(sp.Transpose(right), {}))

    # Once Hᵀ has become H, a rule for qᵀHᵀ must also match qᵀH.
    renamings = _renamings(rules)
    for word, replacement in list(rules.items()):
        if len(word) > 1:
            renamed = tuple(renamings.get(letter, letter) for letter in word)
            rules.setdefault(renamed, replacement)
    return rules


def expanded(expr: Any, rules: Rules, keep_coefficients: bool = False) -> Words:
    """Expand into words. Coefficients are put in `scalar_form` unless they are to be kept."""

    def expand(part: Any) -> Words:
        return expanded(part, rules, keep_coefficients)

    if not isinstance(expr, sp.MatrixExpr):
        return {(): expr if keep_coefficients else scalar_form(expr, rules)}
    if isinstance(expr, sp.MatAdd):
        terms: list[Term] = []
        for part in expr.args:
            terms += expand(part).items()
        return _collected(terms)
    if isinstance(expr, sp.MatMul):
        result: Words = {(): sp.S.One}
        for factor in map(expand, expr.args):
            result = _multiplied(result, factor)
        return result
    if isinstance(expr, sp.Transpose):
        return {transposed(word): coefficient for word, coefficient in expand(expr.arg).items()}
    if isinstance(expr, sp.Inverse | sp.MatrixSymbol):
        return {(expr,): sp.S.One}
    if isinstance(expr, sp.MatPow) and expr.exp.is_Integer and expr.exp > 0:
        factors = [expr.base] * expr.exp
        return expand(sp.MatMul(*factors))
    if isinstance(expr, sp.Identity):
        return {(): sp.S.One}
    if isinstance(expr, sp.ZeroMatrix):
        return {}
    raise ValueError("Write each matrix with sums, products, transposes and inverses alone.")


def transposed(word: Word) -> Word:
    return tuple(_transposed_letter(letter) for letter in reversed(word))


def _transposed_letter(letter: Any) -> Any:
    if isinstance(letter, sp.Inverse):
        return sp.Inverse(sp.Transpose(letter.arg))
    if isinstance(letter, sp.Transpose):
        return letter.arg
    return sp.Transpose(letter)


def _renamings(rules: Rules) -> dict[Any, Any]:
    """Select the rules that only replace one letter with another, such as Hᵀ → H."""
    renamings = {}
    for pattern, replacement in rules.items():
        if len(pattern) == 1 and len(replacement) == 1:
            [(word, coefficient)] = replacement.items()
            if len(word) == 1 and coefficient == 1:
                renamings[pattern[0]] = word[0]
    return renamings


def _rewritten(terms: Words, rules: Rules) -> Words:
    """Apply the first rule that matches, and repeat until none does."""
    terms = _collected(
        (_canonical_word(word, rules), coefficient) for word, coefficient in terms.items()
    )
    for word, coefficient in terms.items():
        applicable = rules | _inverse_rules(word, rules)
        for pattern, replacement in applicable.items():
            start = _find(pattern, word)
            if start is None:
                continue
            prefix = word[:start]
            suffix = word[start + len(pattern) :]
            removed = (word, -coefficient)
            added = [
                (prefix + middle + suffix, coefficient * factor)
                for middle, factor in replacement.items()
            ]
            return _rewritten(_collected([*terms.items(), removed, *added]), rules)
    return terms


def _find(pattern: Word, word: Word) -> int | None:
    """Return the index at which the pattern first occurs in the word, or None."""
    for start in range(len(word) - len(pattern) + 1):
        if word[start : start + len(pattern)] == pattern:
            return start
    return None


def _inverse_rules(word: Word, rules: Rules) -> Rules:
    """Return rules that cancel each inverse in the word against its own expanded matrix.

    If M = c·longest + rest, then M M⁻¹ = I gives the rule longest·M⁻¹ → (I − rest·M⁻¹) / c, and
    M⁻¹ M = I gives its mirror image.
    """
    cancellations: Rules = {}
    inverses = [letter for letter in word if isinstance(letter, sp.Inverse)]
    for inverse in inverses:
        rest = words(inverse.arg, rules)
        longest = max(rest, key=_shortlex_key)
        c = rest.pop(longest)
        if not c.is_nonzero:
            continue
        inverse_last: Words = {(): 1 / c}
        inverse_first: Words = {(): 1 / c}
        for other, coefficient in rest.items():
            inverse_last[(*other, inverse)] = -coefficient / c
            inverse_first[(inverse, *other)] = -coefficient / c
        cancellations[(*longest, inverse)] = inverse_last
        cancellations[(inverse, *longest)] = inverse_first
    return cancellations


def _shortlex_key(word: Word) -> tuple[int, str]:
    return len(word), _word_name(word)


def _canonical_word(word: Word, rules: Rules) -> Word:
    return tuple(_canonical_letter(letter, rules) for letter in word)


def _canonical_letter(letter: Any, rules: Rules) -> Any:
    """Put an inverse's argument in normal form, so that equal inverses compare equal."""
    if not isinstance(letter, sp.Inverse):
        return letter
    terms = words(letter.arg, rules)
    if not terms:
        raise ValueError("A matrix that is inverted here comes to zero, so it has no inverse.")
    products = []
    for word in sorted(terms, key=_word_name):
        matrices = word or (sp.Identity(letter.rows),)
        products.append(sp.MatMul(terms[word], *matrices))
    return sp.Inverse(sp.MatAdd(*products))


def _multiplied(left: Words, right: Words) -> Words:
    terms = []
    for left_word, left_coefficient in left.items():
        for right_word, right_coefficient in right.items():
            terms.append((left_word + right_word, left_coefficient * right_coefficient))
    return _collected(terms)


def _collected(terms: Iterable[Term]) -> Words:
    """Add like terms together, and drop those that come to zero."""
    sums: Words = {}
    for word, coefficient in terms:
        sums[word] = sums.get(word, 0) + coefficient
    coefficients = {word: sp.expand(total) for word, total in sums.items()}
    return {word: coefficient for word, coefficient in coefficients.items() if coefficient != 0}


def _linear_sum(term: Any, index: Any, count: Any) -> Any:
    """Expand Σ term by linearity, moving factors that are free of the index outside."""
    result = sp.S.Zero
    for part in sp.Add.make_args(sp.expand(term)):
        constant, varying = part.as_independent(index, as_Add=False)
        if varying == 1:
            result += constant * count
        else:
            body = varying.xreplace({index: BOUND_INDEX})
            others = [symbol for symbol in scalars_in(varying) if symbol != index]
            result += constant * unknown(f"Σ[{body}]", count, *others)
    return result


def _trace_in_unknowns(matrix: Any, rules: Rules) -> Any:
    """Expand tr(A + Aᵀ) / 2, so that tr A and tr Aᵀ have the same normal form."""
    doubled = words(sp.MatAdd(matrix, sp.Transpose(matrix)), rules)
    return _trace_of_terms(doubled, matrix.rows, rules) / 2


def _trace_of_terms(terms: Words, size: Any, rules: Rules) -> Any:
    return sp.Add(*(factor * _trace_of(word, size, rules) for word, factor in terms.items()))


def _trace_of(word: Word, size: Any, rules: Rules) -> Any:
    """Simplify the trace of a word, using its invariance under cyclic permutation.

    For example, X(XᵀX)⁻¹Xᵀ rotates to (XᵀX)⁻¹XᵀX, which is I.
    """
    if not word:
        return size
    for rotated in rotations(word) if size != 1 else []:
        simpler = words(sp.MatMul(*rotated), rules)
        if all(len(other) < len(word) for other in simpler):
            return _trace_of_terms(simpler, rotated[0].rows, rules)
    return sp.Mul(*map(_unknown_for, scalar_factors(word)))


def _unknown_for(word: Word) -> Any:
    """Return the unknown for the trace of a word, shared by its rotations and transpose."""
    name = min(map(_word_name, rotations(word) + rotations(transposed(word))))
    scalars = scalars_in(sp.Tuple(*word))
    if scalars:
        return unknown(name, *scalars)
    return sp.Symbol(name, real=True)


def _word_name(word: Word) -> str:
    return "·".join(map(str, word))
