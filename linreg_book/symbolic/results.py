"""Set the conclusion of a checked derivation apart, as a named and numbered result."""

import re
from dataclasses import dataclass
from html import escape

from ..markdown import HoldsFormulas, prose_html, prose_markdown
from .display import (
    Derivation,
    quoted,
    small_print_html,
    small_print_markdown,
    step_html,
    step_markdown,
)

NUMBER = re.compile(r"\w+\.\d+")
# The style is inline, because a notebook loads no style sheet of ours. The site has its own.
BOX = "border:2px solid #0068a8;border-radius:8px;padding:0.6em 1em"


@dataclass(frozen=True, repr=False)
class Result(HoldsFormulas):
    """Made by `result`. Display it to show its box."""

    label: str
    title: str
    text: str
    derivation: Derivation
    equation: str

    def __repr__(self) -> str:
        formula = f"{self.derivation.conclusion}    {self.equation}".rstrip()
        return "\n".join([f"{self.label}. {self.title}", self.text, formula])

    def _repr_html_(self) -> str:
        equation = f' data-equation="{self.equation}"' if self.equation else ""
        return (
            f'<div class="ll-result" data-result="{self.label}" style="{BOX}">'
            f'<p class="ll-result-title"><strong>{self.label}.</strong> {escape(self.title)}</p>'
            f"<p>{prose_html(self.text)}</p>"
            f'<div class="ll-equation"{equation}>'
            f"{step_html(self.derivation.conclusion, self.equation)}</div>"
            f"{small_print_html(self.derivation)}</div>"
        )

    def _repr_markdown_(self) -> str:
        title = f"**{self.label}. {prose_markdown(self.title)}**"
        formula = step_markdown(self.derivation.conclusion, self.equation)
        small_print = small_print_markdown(self.derivation)
        return quoted([title, prose_markdown(self.text), formula, *small_print])


def result(
    number: str, title: str, text: str, derivation: Derivation, *, equation: str | None = None
) -> Result:
    """Show what a derivation has established, in a box that the text can cite.

    The formula is the derivation's own conclusion, with its conditions, and is not typed again.

    Parameters
    ----------
    number : str
        The chapter and the result's place in it, such as ``"11.1"``.
    title : str
        The result's name.
    text : str
        A sentence that leads up to the formula. It may hold LaTeX between $ signs.
    derivation : Derivation
        What `derive` returned.
    equation : str, optional
        A number for the formula, such as ``"11.2"``.

    Examples
    --------
    >>> x = scalar("x")
    >>> doubled = derive(x + x, (2 * x, "collect terms"))
    >>> result("1.1", "Doubling", "For any number $x$,", doubled, equation="1.3")
    Result 1.1. Doubling
    For any number $x$,
    x + x = 2 x    (1.3)
    """
    if not isinstance(derivation, Derivation) or derivation.refuted:
        raise ValueError(f"{title!r} needs a checked formula. Pass what derive returns.")
    for one in [number] if equation is None else [number, equation]:
        if not (isinstance(one, str) and NUMBER.fullmatch(one)):
            raise ValueError(f'{one!r} is not a number for {title!r}. Write it as text: "11.1".')
    return Result(f"Result {number}", title, text, derivation, f"({equation})" if equation else "")
