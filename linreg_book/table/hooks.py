"""Serve the library that opens a workbook, and say which figures can draw a reader's table."""

from sphinx.application import Sphinx

from ..figures import LiveFigure
from ..hooks.static import publish_library


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", lambda app: publish_library(app, "openpyxl.zip"))


def columns_taken() -> dict[str, tuple[str, ...]]:
    """Map the name of each figure that takes data to the columns that it asks for."""
    return {kind.name: kind.takes for kind in LiveFigure.__subclasses__() if kind.takes}
