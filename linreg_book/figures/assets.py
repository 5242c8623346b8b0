"""The scripts and the style sheet that the figures need, in Jupyter and on a static page."""

from ..web.bundles import GENERATED, bundle
from ..web.palette import css_variables


def style_sheet() -> str:
    """Return the palette, and the rules that every figure shares."""
    return css_variables() + bundle("kit.css")


def widget_module(name: str) -> str:
    """Return the ES module that anywidget loads for one figure."""
    if not (GENERATED / f"figures/{name}.js").exists():
        file = name.replace("-", "_")
        raise ValueError(
            f"The figure {name!r} has no bundled script. In a folder of linreg_book/figures/, put "
            f"its class in {file}.py and its script in {file}.js, and run `make bundle`."
        )
    scripts = bundle("kit.js") + bundle(f"figures/{name}.js")
    return f'{scripts}export default linregKit.widget("{name}");\n'


def figure_scripts() -> dict[str, str]:
    """Map each figure's name to the script that registers it with the kit."""
    paths = sorted(GENERATED.glob("figures/*.js"))
    return {path.stem: bundle(f"figures/{path.name}") for path in paths}


def page_script() -> str:
    """Return a classic script that draws every figure, for a page that is not one of the site's."""
    return "".join([bundle("kit.js"), *figure_scripts().values(), "linregKit.startFigures();\n"])
