"""Questions that mark themselves, in Jupyter and on the static site, with no Python behind them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from hashlib import sha256
from itertools import combinations
from math import isclose, isfinite
from typing import Any, Literal, SupportsFloat

from .mathml import formulas_in

Bound = Literal["upper", "lower"] | None

NAME = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")


@dataclass(frozen=True)
class Reply:
    """What a reader is told on giving one answer."""

    answer: Any  # an option's text, a number, or a formula's shape and values
    right: bool
    why: str
    passage: str  # This is a heading on the same page, or a Markdown link to another's.


@dataclass(frozen=True, repr=False)
class Question:
    """Made by `question`, `number` or `formula`. Display it to ask it."""

    name: str
    kind: Literal["choice", "number", "formula"]
    prompt: str
    replies: tuple[Reply, ...]
    formerly: dict[str, str] = field(default_factory=dict, hash=False)
    symbols: tuple[dict[str, Any], ...] = ()  # those that a formula may use
    keys: tuple[str, ...] = ()  # what else its row of keys offers
    bound: Bound = None

    def __post_init__(self) -> None:
        if not NAME.fullmatch(self.name):
            raise ValueError(
                f"name is {self.name!r}. Answers are saved under it, so use lower-case words "
                'joined by hyphens, as in "loss-half".'
            )
        if self.bound not in ("upper", "lower", None):
            raise ValueError(f'bound is {self.bound!r}. Use "upper" or "lower", or leave it out.')

    @property
    def options(self) -> list[str]:
        return [str(reply.answer) for reply in self.replies if self.kind == "choice"]

    @property
    def state(self) -> dict[str, Any]:
        """All that the page needs to ask it."""
        texts = [self.prompt, *self.options, *(reply.why for reply in self.replies)]
        return asdict(self) | {"maths": formulas_in(texts)}

    def __repr__(self) -> str:
        return "\n".join([f"Question: {self.prompt}", *(f"- {text}" for text in self.options)])

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        from .view import question_views  # only a displayed question needs widgets

        return question_views(self.state, self.options, repr(self))


def question(
    name: str,
    prompt: str,
    *,
    right: tuple[str, str],
    wrong: Sequence[tuple[str, str] | tuple[str, str, str]],
    passage: str,
    formerly: Mapping[str, str] | None = None,
) -> Question:
    """Make a multiple-choice question. Its options are shuffled, the same way each time.

    Parameters
    ----------
    name : str
        Lower-case words joined by hyphens. Answers are saved under it, so it must be unique.
    prompt : str
        What is asked. Here and in each reply, LaTeX goes between $ signs.
    right : (str, str)
        The right option, and why it is right.
    wrong : list of (str, str)
        Each wrong option, and where it fails.
    passage : str
        The heading to read again after a wrong answer. A wrong one may name its own, as a third
        item.
    formerly : dict, optional
        Maps an option's earlier wording to its present one, so that saved answers still open.

    Examples
    --------
    >>> from linreg_book import exercises
    >>> exercises.question(
    ...     "residual-sign",
    ...     "A point lies above the line. What is the sign of its residual?",
    ...     right=("Positive", "The residual is y minus the prediction."),
    ...     wrong=[("Negative", "That is the prediction minus y.")],
    ...     passage="Residuals",
    ... ).kind
    'choice'
    """
    replies = replies_from(right, wrong, passage)
    if len(replies) < 2 or len({reply.answer for reply in replies}) < len(replies):
        raise ValueError(f"{name} needs at least two options, all different. Mend wrong=.")
    formerly = dict(formerly or {})
    if strays := set(formerly.values()) - {reply.answer for reply in replies}:
        raise ValueError(f"{name} has no option {min(strays)!r}. Mend formerly=.")
    replies.sort(key=lambda reply: sha256(f"{name} {reply.answer}".encode()).digest())
    return Question(name, "choice", prompt, tuple(replies), formerly)


def number(
    name: str,
    prompt: str,
    *,
    right: tuple[SupportsFloat, str],
    wrong: Sequence[tuple[SupportsFloat, str] | tuple[SupportsFloat, str, str]] = (),
    passage: str,
    bound: Bound = None,
) -> Question:
    """Make a box for a numeric answer.

    Parameters
    ----------
    name : str
        Lower-case words joined by hyphens. Answers are saved under it, so it must be unique.
    prompt : str
        What is asked. Here and in each reply, LaTeX goes between $ signs. Words such as "to two
        decimals" set the precision. Without them, two significant digits are enough.
    right : (float, str)
        The right value, and why it is right.
    wrong : list of (float, str), optional
        The usual wrong values, each with its hint.
    passage : str
        The heading to read again after a wrong answer. A wrong one may name its own, as a third
        item.
    bound : {"upper", "lower"}, optional
        Says that the answer is a strict bound, so that an inequality such as α < 2/h is right too.

    Examples
    --------
    >>> from linreg_book import exercises
    >>> exercises.number("mean", "The mean of 1, 3 and 2:", right=(2, "6/3."), passage="Means")
    Question: The mean of 1, 3 and 2:
    """
    replies = replies_from(right, wrong, passage)
    values = [float(reply.answer) for reply in replies]
    if not all(map(isfinite, values)):
        raise ValueError(f"{name} has the values {values}. Give finite numbers.")
    for a, b in combinations(values, 2):
        if isclose(a, b, rel_tol=1e-4, abs_tol=1e-9):
            raise ValueError(f"{name} has two replies for {a:g}. Drop one, or change the numbers.")
    plain = (replace(reply, answer=value) for reply, value in zip(replies, values, strict=True))
    return Question(name, "number", prompt, tuple(plain), bound=bound)


def replies_from(right: Sequence[Any], wrong: Sequence[Sequence[Any]], passage: str) -> list[Reply]:
    """Build the replies: the right one first, and then the wrong ones."""
    replies = []
    for position, option in enumerate([right, *wrong]):
        if isinstance(option, str) or len(option) not in (2, 3):
            raise ValueError(f"{option!r} is not a pair. Write each as (answer, explanation).")
        answer, why, heading = (*option, passage)[:3]
        replies.append(Reply(answer, position == 0, why, heading))
    return replies
