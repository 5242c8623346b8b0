"""How a reader might type a symbol that the book writes in LaTeX."""

import re
from html.entities import name2codepoint
from typing import Any

SYMBOL = re.compile(
    r"""
    (?: \\ (?P<accent> hat | bar ) \s* )?             # the \hat of \hat w
    (?: \\mathrm \{ (?P<word> [A-Za-z]+ ) \}          # \mathrm{RSS}
      | \\ (?: var )? (?P<greek> [A-Za-z]+ )          # \lambda, or \varepsilon
      | (?P<letter> [A-Za-z] )
    )
    (?: _ \{? \\? (?P<sub> [A-Za-z0-9]+ ) \}? )?      # the 0 of w_0, or the max of h_{\max}
    """,
    re.VERBOSE,
)
ACCENTS = {"hat": "\N{COMBINING CIRCUMFLEX ACCENT}", "bar": "\N{COMBINING MACRON}"}
SHORT_FORMS = {"lambda": ["lam"], "epsilon": ["eps", "varepsilon"]}


def describe_symbol(latex: str) -> dict[str, Any]:
    """Split a symbol into its base and subscript, and list each way to type it."""
    parts = SYMBOL.fullmatch(latex)
    if not parts or (parts["greek"] and parts["greek"] not in name2codepoint):
        raise ValueError(
            f"A reader could not type {latex}. Name it with one letter, a hat or a bar, and a "
            "subscript."
        )
    base = parts["word"] or parts["letter"] or chr(name2codepoint[parts["greek"]])
    spellings = [base]
    if greek := parts["greek"]:
        spellings += [greek, *SHORT_FORMS.get(greek, [])]
    if accent := parts["accent"]:
        base += ACCENTS[accent]
        forms = ["{1}_{0}", "{1}{0}", "{1} {0}", "{0} {1}", "{0}({1})"]
        spellings = [base, *(form.format(accent, one) for one in spellings for form in forms)]
    if sub := parts["sub"]:
        spellings = [one + joint + sub for one in spellings for joint in ("_", "")]
    return {"base": base, "sub": sub or "", "spellings": spellings}
