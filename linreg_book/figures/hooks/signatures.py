"""The arguments of each figure, for the page on the package."""

import inspect
from typing import Any

from sphinx.application import Sphinx
from sphinx.util.inspect import stringify_signature

from .. import LiveFigure


def figure_signature(
    app: Sphinx, kind: str, name: str, documented: Any, *rest: Any
) -> tuple[str, None] | None:
    """Left to itself, autodoc shows the (*args, **kwargs) of traitlets' `__new__`."""
    if kind != "class" or not issubclass(documented, LiveFigure):
        return None
    method = inspect.signature(documented.__init__)
    after_self = list(method.parameters.values())[1:]
    return stringify_signature(inspect.Signature(after_self), show_annotation=False), None
