"""Give the site a feature's scripts, style sheets and templates."""

import shutil
from hashlib import sha256
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config

from .sources import GATHERED


def publish_library(app: Sphinx, name: str) -> str | None:
    """Copy a gathered third-party script, and return its address. Without Node there is none."""
    gathered, static = Path(app.srcdir) / GATHERED / name, Path(app.outdir) / "_static"
    if not gathered.exists():
        return None
    static.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(gathered, static / name)
    return f"_static/{name}"


def publish_text(app: Sphinx, name: str, text: str) -> str:
    """Write one of our own scripts or style sheets into the site, and return its address."""
    path = Path(app.outdir) / "_static" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return f"_static/{name}?v={sha256(text.encode()).hexdigest()[:8]}"


def add_templates(app: Sphinx, folder: Path) -> None:
    """Let Sphinx find the templates in a feature's folder, ahead of the theme's."""

    def add(app: Sphinx, config: Config) -> None:
        config.templates_path = [str(folder), *config.templates_path]

    app.connect("config-inited", add)
