"""What a reader is told about an attempt, and how a notebook shows it."""

from dataclasses import dataclass, field
from html import escape
from typing import Any, Literal

WIDGET = "application/vnd.jupyter.widget-view+json"
MARKS = {"passed": "✓", "failed": "✗", "not attempted": "○", "drawn": "→"}


@dataclass(frozen=True, repr=False)
class Feedback:
    """How an attempt went."""

    status: Literal["passed", "failed", "not attempted", "drawn"]
    """``"passed"``, ``"failed"`` or ``"not attempted"``; from `draw`, also ``"drawn"``."""
    message: str
    """What to look at next."""
    line: int | None = None
    """The line of your code at which it stopped, if it did."""
    picture: dict[str, Any] | None = field(default=None, compare=False)
    """The data and settings of the figure that shows your function's path, if there is one."""

    def __repr__(self) -> str:
        return f"{MARKS[self.status]} {self.message}"

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        text = {"text/plain": repr(self)}
        if self.picture is None:
            return text, {}
        from ipywidgets import HTML, VBox  # only a displayed picture needs widgets

        from ...figures import Attempt

        figure = Attempt(self.picture["data"], **self.picture["state"])
        views, metadata = figure._repr_mimebundle_()
        if self.status != "drawn":  # there, the figure's own words say it all
            words = f'<pre style="white-space:pre-wrap;line-height:1.4">{escape(repr(self))}</pre>'
            # By its id, since a box of ipywidgets 7 has no views to ask for.
            views[WIDGET]["model_id"] = VBox([HTML(words), figure]).model_id
            views["text/html"] = words + views["text/html"]
        return views | text, metadata
