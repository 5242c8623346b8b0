"""The script and style sheet that the figures need, in Jupyter and on a static page."""

from pathlib import Path

from ..bundle import joined, reference
from ..web.palette import css_variables

FOLDER = Path(__file__).parent
HOSTS = FOLDER / "kit" / "hosts.js"
SHEETS = ("layout", "readouts", "controls", "marks", "sheets", "screens")  # later ones override


def style_sheet() -> str:
    """The palette, and the rules that every figure shares."""
    sheets = (FOLDER / "kit" / "styles" / f"{name}.css" for name in SHEETS)
    return css_variables() + "".join(sheet.read_text(encoding="utf-8") for sheet in sheets)


def widget_module(name: str) -> str:
    """The ES module that anywidget loads for one figure."""
    script = figure_scripts()[name]
    widget = f'{reference(HOSTS)}.widget("{name}", {reference(script)}.mount)'
    return f"{joined([HOSTS, script])}\nexport default {widget};\n"


def page_script() -> str:
    """A classic script that brings every figure to life, on a page that is not the book's."""
    scripts = figure_scripts()
    mounts = ", ".join(f'"{name}": {reference(script)}.mount' for name, script in scripts.items())
    return (
        f'(() => {{\n"use strict";\n{joined([HOSTS, *scripts.values()])}\n'
        f"{reference(HOSTS)}.animatePage({{{mounts}}});\n}})();\n"
    )


def figure_scripts() -> dict[str, Path]:
    """Each figure's script, which is the one beside its Python, under the figure's name."""
    paired = (path for path in sorted(FOLDER.rglob("*.js")) if path.with_suffix(".py").exists())
    return {path.stem.replace("_", "-"): path for path in paired}
