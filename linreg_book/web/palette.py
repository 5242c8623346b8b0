"""The colours of the plots, the live figures and the site.

They follow Okabe and Ito, darkened or lightened until they also work as text.
"""

LIGHT = {
    "paper": "#fff",
    "ink": "#1f2933",
    "grey": "#5f6b7a",
    "rule": "#d9dee5",
    "grid": "#e9ecf0",
    "wash": "#f6f8fa",
    "blue": "#0068a8",
    "orange": "#bd4b00",
    "green": "#007a5a",
    "purple": "#a8437f",
    "gold": "#8a6a00",
    "amber": "#e69f00",  # gold for areas, where the text's gold would look brown
    "contour": "#4d7ba3",
}
# Only what differs. Plots need none of it, since the site inverts their images.
DARK = {
    "paper": "#14181e",
    "ink": "#e4e8ee",
    "grey": "#a3aebc",
    "rule": "#363f4b",
    "wash": "#1d232b",
    "blue": "#62b8f0",
    "orange": "#ff9655",
    "green": "#3fcfa3",
    "purple": "#ea9ccb",
    "gold": "#e8cb4d",
    "contour": "#6f9cc4",
}
DARK_THEMES = {
    "the site": 'html[data-theme="dark"]',
    "JupyterLab": 'body[data-jp-theme-light="false"]',
    "Colab": 'html[theme="dark"]',  # https://github.com/googlecolab/colabtools/issues/1214
}


def css_variables() -> str:
    """Define each colour as ``--ll-blue`` and so on, in the theme of whatever shows the page."""

    def rule(selector: str, colours: dict[str, str]) -> str:
        variables = " ".join(f"--ll-{name}: {colour};" for name, colour in colours.items())
        return f"{selector} {{ {variables} }}"

    dark = rule(", ".join(DARK_THEMES.values()), DARK)
    return f"{rule(':root, :host', LIGHT)}\n@media screen {{ {dark} }}\n"  # paper is never dark
