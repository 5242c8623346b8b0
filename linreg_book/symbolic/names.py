"""Refuse ambiguous names. A reader sees only names, so each must mean one thing."""

import re
from collections.abc import Iterator
from typing import Any

from .formula import Formula, Precedence
from .tree import BIG_OPERATORS, NABLAS, free_scalars, free_symbols, nodes

DECORATION = re.compile(
    r"""
      \\ (?: hat | bar | tilde | vec | dot | wide[a-z]+ | overline ) \s*   # the accent in \hat y
    | \\ (?: math[a-z]+ | boldsymbol | text ) \s*                          # the font in \mathbf w
    | \\Delta \s*                                                          # the Δ in \Delta w
    | \\left | \\right
    """,
    re.VERBOSE,
)
ENCLOSED = re.compile(
    r"""
      \{ [^{}]* \}            # {x + a}
    | \( [^()]* \)            # (x + a)
    | \[ [^][]* \]            # [x + a]
    | \\lVert .*? \\rVert     # \lVert x + a \rVert
    | \\\| .*? \\\|           # \|x + a\|
    | \| [^|]* \|             # |x + a|
    """,
    re.VERBOSE,
)
ONE_TOKEN_SCRIPT = re.compile(
    r"""
    [_^] \s* (?: \\[a-zA-Z]+ | . )    # the ^\top in X^\top, or the _1 in w_1
    """,
    re.VERBOSE,
)
SUM_OR_QUOTIENT = re.compile(
    r"""
      [-+−/]    # x + a, or x/a
    | \\pm      # x \pm a
    """,
    re.VERBOSE,
)
JUXTAPOSITION = re.compile(
    r"""
      \s        # a x
    | ^ \d      # 2x
    | . \\      # a\lambda
    """,
    re.VERBOSE,
)
ENTRY_NAME = re.compile(
    r"""
    (?P<vector> .+ ) _ (?: [1-9]\d* | [ijnd] )    # w_12, or w_j
    """,
    re.VERBOSE,
)
LONE_SYMBOL = re.compile(
    r"""
    (?: \\ (?: hat | bar | tilde | vec | dot | wide[a-z]+ | overline | Delta ) \s* )*
    (?: \\ (?: math[a-z]+ | boldsymbol | text | operatorname ) \s* (?: \{ [^{}]* \} | \w )
      | \{ \s* \\? [a-zA-Z]+ \s* \}                # the {y} in \hat{y}
      | \\ [a-zA-Z]+                               # \sigma
      | [^\W\d_]                                   # x, or σ
    )
    (?: _ \s* (?: \{ (?: [^{}] | \{ [^{}]* \} )* \} | \\ [a-zA-Z]+ | \w )   # h_{\max}
      | \^ \s* (?: \* | \\ast | \\star )                                    # w^*
      | \^ \s* \{ \s* (?: \* | \\ast | \\star | \\prime | \( [^{}]* \) ) \s* \}   # x^{(i)}
      | \^ \s* \{ \s* \\ (?: text | mathrm ) \{ [^{}]{2,} \} \s* \}         # w^{\text{new}}
      | '
    )*
    """,
    re.VERBOSE,
)
POWER = re.compile(
    r"""
    (?P<base> .+ ) \^ (?: -? [\d./]+ | \\top )    # \sigma^2, A^-1 or X^\top, with no braces
    """,
    re.VERBOSE,
)
# The checker itself writes these, so a name made of them and of other names looks like a formula.
OPERATORS = {
    *(r"\top", r"\frac", r"\sqrt", r"\cdot", r"\times", r"\ln", r"\exp", r"\max"),
    *(r"\left", r"\right", r"\operatornamesign", r"\operatornametr"),
}
SCRIPT = re.compile(
    r"""
    [_^]
    (?: \{ (?P<braced> [^{}]* ) \}    # the ij in x_{ij}
      | (?P<bare> \w )                # the i in h_i
    )
    """,
    re.VERBOSE,
)
LETTERS = re.compile(
    r"""
    \\? [a-zA-Z]+    # ij, min or \ell
    """,
    re.VERBOSE,
)
SPACE_OR_BRACE = re.compile(
    r"""
    [\s{}]    # all that tells w_{ 1 } from w_1
    """,
    re.VERBOSE,
)


def precedence_of(name: str) -> Precedence:
    """Infer the precedence of a name: x + a needs brackets that f(x + a) does not."""
    outline = _outline(name)
    if SUM_OR_QUOTIENT.search(outline):
        return Precedence.SUM
    if JUXTAPOSITION.search(outline):
        return Precedence.PRODUCT
    return Precedence.ATOM


def require_distinct_names(formulas: list[Formula]) -> None:
    """Raise if two things would look alike, or a name would look like something it is not."""
    by_name = _by_name(formulas)
    for name in by_name:
        _require_unlike_an_entry(name, by_name)
        _require_unlike_a_formula(name, by_name)
    for node in nodes(*formulas):
        if node.kind in BIG_OPERATORS:
            _require_no_false_index(node)


def with_variables(formula: Formula) -> str:
    """Return the LaTeX, with each ∇ subscripted by its variable."""
    marks = _nabla_marks(formula)
    latex, *after_each_nabla = formula.latex.split(r"\nabla")
    for following in after_each_nabla:
        latex += r"\nabla" + next(marks) + following
    return latex


def _outline(name: str) -> str:
    """Strip accents and scripts, and put # for each bracket: f_1(x + a) gives f#."""
    outline = DECORATION.sub("", name.strip())
    while ENCLOSED.search(outline):
        outline = ENCLOSED.sub("#", outline)
    return ONE_TOKEN_SCRIPT.sub("", outline)


def _by_name(formulas: list[Formula]) -> dict[str, Formula]:
    """Map each name to what it stands for. Raise if a name stands for two things."""
    # A size may appear only in a shape, where it is not a node.
    scalars = [Formula(symbol, symbol.name) for symbol in free_scalars(*formulas)]
    by_name: dict[str, Formula] = {}
    for node in filter(_is_name, [*nodes(*formulas), *scalars]):
        first_use = by_name.setdefault(_normalised(node.latex), node)
        if _meaning(first_use) != _meaning(node):
            raise ValueError(f"The name {node.latex} stands for two different things. Rename one.")
    return by_name


def _require_unlike_an_entry(name: str, by_name: dict[str, Formula]) -> None:
    """Refuse a scalar called w_1 beside a vector called w."""
    node = by_name[name]
    looks_like_an_entry = _is_an_entry(name, by_name) and not node.shape
    if looks_like_an_entry and not _spells_out(node):
        raise ValueError(
            f"The name {node.latex} looks like an entry of a vector that is also here. "
            "Rename it, or write the entry with square brackets."
        )


def _require_unlike_a_formula(name: str, by_name: dict[str, Formula]) -> None:
    """Refuse σ² beside σ, or x + a beside x and a, unless that is what the name stands for."""
    node = by_name[name]
    symbols = [_normalised(symbol) for symbol in LONE_SYMBOL.findall(node.latex)]
    if symbols == [name] or _spells_out(node):
        return

    others = by_name.keys() - {name}
    taken = others | {_base(other) for other in others}
    operands = [symbol for symbol in symbols if symbol not in OPERATORS]
    are_taken = [symbol in taken or _is_an_entry(symbol, by_name) for symbol in operands]
    # An abbreviation such as f(w), or a word such as "loss", may contain some other names.
    needs_every_operand = node.kind == "Named" or name.isalpha()
    has_forbidden_operand = any(are_taken) and not needs_every_operand
    if all(are_taken) or has_forbidden_operand:
        raise ValueError(
            f"The name {node.latex} reads as an operation on another name. Rename it, or build "
            "it from that one, as in sigma**2."
        )


def _base(name: str) -> str:
    """Strip a power from a name, so that σ² and σ³ are seen to share the symbol σ."""
    power = POWER.fullmatch(name)
    return power["base"] if power else name


def _is_an_entry(name: str, by_name: dict[str, Formula]) -> bool:
    entry = ENTRY_NAME.fullmatch(name)
    vector = by_name.get(entry["vector"]) if entry else None
    return vector is not None and vector.shape[1:] == (1,)


def _require_no_false_index(operator: Formula) -> None:
    """Refuse a fixed symbol called h_i inside a sum over i."""
    term, index, _ = operator.parts
    for node in filter(_is_name, nodes(term)):
        looks_indexed = index.latex in _indices_on(node.latex)
        if looks_indexed and index.value not in free_symbols(node):
            raise ValueError(
                f"{node.latex} looks as if it changes with {index.latex}, but it is one fixed "
                "symbol. Use a vector, and write its entry with square brackets."
            )


def _nabla_marks(formula: Formula) -> Iterator[str]:
    """Yield a subscript for each ∇ in the LaTeX. A ∇ that is part of a name gets none."""
    if formula.kind == "Named" or not formula.operands:
        yield from [""] * formula.latex.count(r"\nabla")
        return
    if formula.kind in NABLAS:
        yield f"_{{{formula.parts[1].latex}}}"
    for part in formula.parts:
        yield from _nabla_marks(part)


def _indices_on(name: str) -> list[str]:
    """List the indices in names such as h_i, x_{ij} and x^{(i)}, but not the i in h_{min}."""
    scripts = [braced or bare for braced, bare in SCRIPT.findall(name)]
    indices = []
    for letters in LETTERS.findall(" ".join(scripts)):
        if set(letters) <= set("ijk"):  # The subscript ij is two indices.
            indices.extend(list(letters))
        else:
            indices.append(letters)
    return indices


def _is_name(node: Formula) -> bool:
    return bool(node.latex) and node.kind in ("Symbol", "MatrixSymbol", "Named", "Pi", "Identity")


def _meaning(node: Formula) -> Any:
    return "an identity of any size" if node.kind == "Identity" else node.value


def _spells_out(node: Formula) -> bool:
    """Whether an abbreviation is written just like what it stands for."""
    return node.kind == "Named" and _normalised(node.latex) == _normalised(node.parts[0].latex)


def _normalised(latex: str) -> str:
    """Remove spaces and braces, so that w_1 and w_{1} compare equal."""
    return SPACE_OR_BRACE.sub("", latex)
