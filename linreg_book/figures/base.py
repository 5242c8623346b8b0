"""What every live figure shares: a widget in Jupyter, and an HTML view for the static site."""

import json
from html import escape
from typing import Any, ClassVar

import numpy as np
import traitlets

from .assets import style_sheet, widget_module
from .settings import Setting

try:
    from anywidget import AnyWidget as Widget
except ImportError:  # in the site's own Python, where the page draws the figure
    Widget = traitlets.HasTraits  # type: ignore[assignment, misc]

WIDGET_ARGUMENTS = {*Widget.class_trait_names(), "model_id"}  # such as layout


class LiveFigure(Widget):
    """An ipywidgets widget, so ``observe``, ``link`` and ``HBox`` work on its settings."""

    name: ClassVar[str]
    takes: ClassVar[tuple[str, ...]] = ()  # the columns that the site asks a reader for
    # The layers that its script names. Any figure also has those that `check_layers` lists.
    layers: ClassVar[tuple[str, ...]] = ("panel-1", "panel-2", "panel-3", "panel-4", "sheets")

    data = traitlets.Dict(read_only=True).tag(sync=True)
    _settings: "traitlets.List[str]" = traitlets.List().tag(sync=True)

    def __init__(self, data: dict[str, Any], settings: dict[str, Any]) -> None:
        limits = {key: setting.limits for key, setting in self._declared().items()}
        known = list(limits)
        if unknown := sorted(set(settings) - set(known) - WIDGET_ARGUMENTS):
            raise ValueError(
                f"{type(self).__name__} has no setting {unknown[0]!r}. It has {known}."
            )
        if Widget is not traitlets.HasTraits:
            self._esm = widget_module(self.name)
            self._css = style_sheet()
        plain = json.dumps(
            data | {"description": self.description, "limits": limits},
            default=_as_list,
            allow_nan=False,
        )
        self.set_trait("data", json.loads(plain))
        super().__init__(_settings=known, **settings)

    @staticmethod
    def called(name: str) -> "type[LiveFigure]":
        """Find the figure whose `name` this is.

        :meta private:
        """
        return next(kind for kind in LiveFigure.__subclasses__() if kind.name == name)

    @classmethod
    def check_layers(cls, names: list[str]) -> None:
        """Refuse a layer that the figure does not have. A control's layer is its setting's name.

        :meta private:
        """
        known = [*cls.layers, *cls._declared(), "buttons", "player", "numbers"]
        if unknown := [name for name in names if name not in known]:
            raise ValueError(f"{cls.__name__} has no layer {unknown[0]!r}. It has {known}.")

    @classmethod
    def _declared(cls) -> dict[str, Setting]:
        traits = cls.class_traits().items()
        return {key: trait for key, trait in traits if isinstance(trait, Setting)}

    @property
    def description(self) -> str:
        """The first paragraph of the docstring, which also stands in where scripts do not run."""
        documented = next(cls for cls in type(self).__mro__ if cls.__doc__)
        return " ".join(str(documented.__doc__).split("\n\n")[0].split())

    def __repr__(self) -> str:
        return f"Live figure: {self.description}"

    def _payload(self) -> dict[str, Any]:
        """Return all that the script needs to draw the figure with no Python behind it."""
        return {"data": self.data, "state": {key: getattr(self, key) for key in self._settings}}

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        views, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        payload = json.dumps(self._payload(), separators=(",", ":"))
        views["text/html"] = (
            f'<div data-figure="{self.name}" '
            f'data-state="{escape(payload)}"><p><em>{escape(repr(self))} '
            "Run this cell, or allow scripts on this page, to see it.</em></p></div>"
        )
        return views, metadata


def _as_list(values: Any) -> Any:
    return np.asarray(values).tolist()
