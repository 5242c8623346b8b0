"""Apply the book's matplotlib style, and display plots as SVG.

Each panel is its own SVG image, so panels stack on a phone. Text is left to the browser,
which has the fonts for a column name in any script.
"""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from typing import Any
from urllib.parse import quote

import matplotlib as mpl
from cycler import cycler
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullFormatter

from ..web.palette import LIGHT

BLUE, ORANGE, GREEN, PURPLE = LIGHT["blue"], LIGHT["orange"], LIGHT["green"], LIGHT["purple"]
GOLD, GREY, INK = LIGHT["gold"], LIGHT["grey"], LIGHT["ink"]
COLOURS = (BLUE, ORANGE, GREEN, PURPLE, GOLD, GREY)
SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")

STYLE: dict[Any, Any] = {
    "axes.edgecolor": GREY,
    "axes.formatter.limits": (-4, 7),
    "axes.formatter.useoffset": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "axes.labelcolor": INK,
    "axes.prop_cycle": cycler(color=COLOURS),
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 10,
    "axes.titleweight": "bold",
    "font.sans-serif": ["Arial", "Liberation Sans", "DejaVu Sans"],
    "font.size": 10,
    "grid.color": LIGHT["grid"],
    "legend.edgecolor": "none",
    "legend.fontsize": 9,
    "lines.linewidth": 1.8,
    "lines.markersize": 4.5,
    "svg.fonttype": "none",
    "text.color": INK,
    "text.parse_math": False,  # A $ in a column's name must not start a formula.
    "xtick.color": GREY,
    "xtick.labelsize": 9,
    "ytick.color": GREY,
    "ytick.labelsize": 9,
}


class Canvas:
    """A row of panels in the book's style, to draw on now and display later.

    Parameters
    ----------
    *descriptions : str
        One sentence for each panel, which becomes its alternative text.
    height : float, default 2.9
        The height of each panel, in inches.

    Examples
    --------
    >>> canvas = Canvas("A rising line.")
    >>> with canvas.axes() as axes:
    ...     lines = axes.plot([0, 1], [0, 1])
    >>> canvas
    Plot: A rising line.
    """

    def __init__(self, *descriptions: str, height: float = 2.9) -> None:
        are_described = all(isinstance(text, str) and text for text in descriptions)
        if not (descriptions and are_described):
            raise ValueError("Describe each panel in a sentence, for readers who cannot see it.")
        self.descriptions = descriptions
        self._size = (5.2 if len(descriptions) == 1 else 3.6, height)
        self._images: list[str] = []

    @contextmanager
    def axes(self) -> Iterator[Any]:
        """Yield a matplotlib Axes, or a list of them if there are several descriptions."""
        with mpl.rc_context(STYLE), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")  # The browser draws the text.
            figures = [Figure(self._size, layout="constrained") for _ in self.descriptions]
            axes = [figure.subplots() for figure in figures]
            yield axes if len(axes) > 1 else axes[0]
            self._images = [_svg(figure) for figure in figures]

    def __repr__(self) -> str:
        return "\n".join(f"Plot: {text}" for text in self.descriptions)

    def _repr_html_(self) -> str:
        images = "".join(
            f'<img class="ll-plot" alt="{escape(text)}" style="max-width:100%" '
            f'src="data:image/svg+xml,{quote(svg, safe=" =:/,;()")}">'
            for text, svg in zip(self.descriptions, self._images, strict=True)
        )
        return f'<div style="display:flex;flex-wrap:wrap;justify-content:center">{images}</div>'


@contextmanager
def panels(*descriptions: str, height: float = 2.9) -> Iterator[Any]:
    """Yield a matplotlib Axes for each description, and display them when the block ends.

    With one description the Axes comes alone, and not in a list.

    Parameters
    ----------
    *descriptions : str
        One sentence for each panel, which becomes its alternative text.
    height : float, default 2.9
        The height of each panel, in inches.

    Examples
    --------
    >>> with panels("A rising line.", "A falling line.") as (left, right):
    ...     lines = left.plot([0, 1]), right.plot([1, 0])
    Plot: A rising line.
    Plot: A falling line.
    """
    from IPython.display import display

    canvas = Canvas(*descriptions, height=height)
    with canvas.axes() as axes:
        yield axes
    display(canvas)


def _svg(figure: Figure) -> str:
    for axes in figure.axes:
        for axis in (axes.xaxis, axes.yaxis):
            if axis.get_scale() == "log":  # The default labels need mathtext, which is off.
                low, high = sorted(axis.get_view_interval())
                axis.set_major_locator(
                    LogLocator(subs=(1, 2, 5) if high < 40 * low else (1,), numticks=7)
                )
                axis.set_major_formatter(FuncFormatter(_log_label))
                axis.set_minor_formatter(NullFormatter())
    text = io.StringIO()
    figure.savefig(text, format="svg", dpi=150, metadata={"Date": None, "Creator": None})
    return " ".join(text.getvalue().split())


def _log_label(value: float, _: int) -> str:
    if 1e-3 <= value < 1e6:
        return f"{value:,g}"
    lead, power = f"{value:.0e}".split("e")
    return f"{lead}×10{str(int(power)).translate(SUPERSCRIPTS)}".removeprefix("1×")
