"""Let long formulas and lines of code wrap, which MathJax 3 and <pre> do not do well alone."""

import re
from html import escape, unescape
from typing import Any

from sphinx.application import Sphinx

INLINE_MATHS = re.compile(r'<span class="(math[\w ]*)">\\\(([^<]*)\\\)</span>([,.;:?!)]*)')
CODE = re.compile(r'(?<=<div class="highlight"><pre><span></span>).*?(?=</pre>)', re.DOTALL)
TAG = re.compile(r"<[^>]*>")
STEP = re.compile(r"\\displaystyle (\\quad |\\hphantom\{.*?\} (?=\{\}))?(.*)", re.DOTALL)
SHORT = 40  # characters of LaTeX that fit any screen

TOKEN = re.compile(r"(?:\\(?:left|right)(?![a-zA-Z])\s*)?(?:\\[a-zA-Z]+|\\.|\S)")
OPENING = re.compile(r"\{|\\begin|\\left(?![a-zA-Z]).*")
CLOSING = re.compile(r"\}|\\end|\\right(?![a-zA-Z]).*")
BRACKETS = {
    **dict.fromkeys(("(", "[", r"\{", r"\lVert", r"\lvert", r"\langle"), 1),
    **dict.fromkeys((")", "]", r"\}", r"\rVert", r"\rvert", r"\rangle"), -1),
}
SIGNS = {"+", "-", r"\pm"}
RELATIONS = {"=", "<", ">", r"\le", r"\ge", r"\ne", r"\approx", r"\propto", r"\iff", r"\leftarrow"}
NEEDS_MORE = {*SIGNS, *RELATIONS, "", ",", ":", "^", "_", "/", r"\cdot", r"\times", r"\not"}


def pieces(latex: str) -> list[str]:
    """Split a formula before each relation, + and − that is outside all brackets."""
    cuts, groups, brackets, before = [0], 0, 0, ""
    for found in TOKEN.finditer(latex):
        token, head = found[0], latex[cuts[-1] : found.start()].strip()
        is_outside = groups == brackets == 0 and head not in ("", "{}")
        if token in SIGNS | RELATIONS and is_outside and before not in NEEDS_MORE:
            cuts.append(found.start())
        groups += bool(OPENING.fullmatch(token)) - bool(CLOSING.fullmatch(token))
        brackets += BRACKETS.get(token, 0)
        before = token
    first, *rest = (latex[a:b] for a, b in zip(cuts, [*cuts[1:], None], strict=True))
    return [first, *("{}" + piece for piece in rest)]  # {} keeps the space before the sign


def wrap_lines(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    """Let the finished page's formulas and code wrap. The notebooks' outputs are not changed."""
    if "body" in context:
        context["body"] = CODE.sub(_code, INLINE_MATHS.sub(_formula, context["body"]))


def _formula(found: re.Match[str]) -> str:
    classes, latex, punctuation = found[1], unescape(found[2]), found[3]

    def span(piece: str, extra: str = "") -> str:
        return rf'<span class="{classes}{extra}">\({escape(piece)}\)</span>'

    if step := STEP.fullmatch(latex):
        indent = span(rf"\displaystyle {step[1]}", " ll-indent") if step[1] else ""
        terms = "".join(span(rf"\displaystyle {piece}") for piece in pieces(step[2]))
        return f'<span class="ll-terms">{indent}{terms}</span>{punctuation}'
    is_long = len(latex) > SHORT
    *first, last = map(span, pieces(latex) if is_long else [latex])
    if punctuation:  # a browser would let it wrap on to a line of its own
        last = f'<span class="ll-whole">{last}{punctuation}</span>'
    return f'<span class="ll-long">{"<wbr>".join([*first, last])}</span>' if is_long else last


def _code(found: re.Match[str]) -> str:
    """Tell each line its indent, so that what wraps can hang below it."""

    def line(html: str) -> str:
        text = TAG.sub("", html)
        indent = len(text) - len(text.lstrip())
        return f'<span class="ll-line" style="--indent:{indent}ch">{html}</span>' if text else html

    return "\n".join(map(line, found[0].split("\n")))
