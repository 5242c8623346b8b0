"""Serve the typefaces that tools/runtime.py gathers. Without them, the system's stand in."""

import shutil
from itertools import product
from pathlib import Path

from sphinx.application import Sphinx

from ...hooks.sources import GATHERED

SERIF, SANS = "lab-serif-4", "lab-sans-3"  # Subsets of Adobe's Source Serif 4 and Source Sans 3.
FACES = [(SERIF, 400, "normal"), (SERIF, 400, "italic"), (SERIF, 600, "normal")]
FACES += [(SANS, 400, "normal"), (SANS, 600, "normal")]
# Source Sans is small for its nominal size, and a figure's sizes must also suit a system font.
FAMILIES = {SERIF: '"Lab Serif 4"', SANS: '"Lab Sans 3";size-adjust:108%'}
# A browser fetches a subset only if the page has one of its characters.
SUBSETS = {"latin": "U+0-FF,U+2000-206F,U+2191,U+2193,U+2212", "greek": "U+370-3FF"}


def font_files() -> dict[str, str]:
    """Map each font's file name to its @font-face rule."""
    rules = {}
    for (family, weight, style), subset in product(FACES, SUBSETS):
        name = f"{family}-{subset}-{weight}-{style}.woff2"
        rules[name] = (
            f"@font-face{{font-family:{FAMILIES[family]};font-weight:{weight};font-style:{style};"
            f"font-display:swap;unicode-range:{SUBSETS[subset]};src:url(fonts/{name})}}\n"
        )
    return rules


def publish_fonts(app: Sphinx) -> str:
    """Copy the fonts into the site, and return the CSS that names them."""
    if not _gathered(app).exists():
        return ""
    shutil.copytree(_gathered(app), Path(app.outdir) / "_static/fonts", dirs_exist_ok=True)
    return "".join(font_files().values())


def first_fonts(app: Sphinx) -> list[str]:
    """List the fonts that every page's first screen needs, from the site's root."""
    names = font_files() if _gathered(app).exists() else {}
    return [f"_static/fonts/{name}" for name in names if "-latin-" in name]


def _gathered(app: Sphinx) -> Path:
    return Path(app.srcdir) / GATHERED / "fonts"
