"""The theme's icon fonts, cut down to the icons that the pages show."""

from base64 import b64encode
from functools import cache
from importlib.resources import files
from io import BytesIO

from fontTools.subset import Subsetter
from fontTools.ttLib import TTFont

FOLDER = "theme/pydata_sphinx_theme/static/vendor/fontawesome/webfonts"
SOLID = (
    *("angle-down", "angle-left", "angle-right", "bars", "chevron-down", "list"),
    *("circle-half-stroke", "magnifying-glass", "magnifying-glass-minus", "moon", "sun"),
    *("book", "code", "download", "file", "file-pdf", "rocket"),
    *("bell", "circle-exclamation", "circle-info", "lightbulb", "pencil", "triangle-exclamation"),
)


@cache
def icon_fonts() -> str:
    """Return CSS that puts the subsets first. Any other icon still shows, from the whole font."""
    solid = _face("Font Awesome 6 Free", 900, "fa-solid-900.ttf", SOLID)
    return solid + _face("Font Awesome 6 Brands", 400, "fa-brands-400.ttf", ("github", "gitlab"))


def _face(family: str, weight: int, file: str, icons: tuple[str, ...]) -> str:
    whole = (files("pydata_sphinx_theme") / FOLDER / file).read_bytes()
    font, cut = TTFont(BytesIO(whole), recalcTimestamp=False), BytesIO()
    subsetter = Subsetter()
    subsetter.populate(glyphs=icons)
    subsetter.subset(font)
    font.flavor = "woff"
    font.save(cut)
    # A browser takes a line's height from the first face that claims the space.
    covered = ",".join(f"U+{code:X}" for code in sorted({ord(" "), *font.getBestCmap()}))
    return (
        f'@font-face{{font-family:"{family}";font-weight:{weight};unicode-range:{covered};'
        f"src:url(data:font/woff;base64,{b64encode(cut.getvalue()).decode()})}}\n"
    )
