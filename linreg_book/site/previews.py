"""What a search engine or a chat shows for a link to a page: a description, and its figure.

sphinxext-opengraph writes the tags. tools/pictures.py takes the pictures.
"""

import re
import shutil
from html import escape
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config

from ..search.hooks import plain

PREVIEWS = Path("book/previews")  # beside _config.yml
FOLDER = "_static/previews"
ENOUGH = 85  # characters of a description, which then runs to the end of its sentence
FRONT_DOOR = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>{title}</title>
<meta http-equiv="refresh" content="0; url={address}">
{tags}<a href="{address}">{title}</a>
</html>
"""


def setup(app: Sphinx) -> None:
    app.setup_extension("sphinxext.opengraph")
    app.connect("config-inited", _configure, priority=600)  # once the site's address is known
    app.connect("builder-inited", _publish_pictures)
    app.connect("html-page-context", _describe, priority=400)  # before the extension reads it
    app.connect("html-page-context", _write_front_door, priority=600)


def _configure(app: Sphinx, config: Config) -> None:
    config.ogp_site_url = config.html_baseurl
    config.ogp_site_name = config.html_title
    config.ogp_social_cards = {"enable": False}
    config.ogp_custom_meta_tags = ['<meta name="twitter:card" content="summary_large_image" />']


def _publish_pictures(app: Sphinx) -> None:
    if (pictures := Path(app.srcdir) / PREVIEWS).exists():
        shutil.copytree(pictures, Path(app.outdir) / FOLDER, dirs_exist_ok=True)


def _description(doctree: nodes.document) -> str:
    """Describe a page by its first sentences, which in a chapter are its question and its goals."""
    description = ""
    for paragraph in doctree.findall(nodes.paragraph):
        for sentence in re.split(r"(?<=[.?!]) (?=[A-Z])", plain(paragraph)):
            description = f"{description} {sentence}".strip()
            if len(description) >= ENOUGH:
                return description
    return description


def _describe(app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any) -> None:
    """Give the extension the page's description and picture. Any page can use the front page's."""
    if not doctree:
        return
    description = escape(_description(doctree))
    context["metatags"] += f'<meta name="description" content="{description}" />\n'
    context["meta"] = {"og:description": description}
    for owner in (page, app.config.root_doc):
        name = f"{Path(owner).name}.png"
        if (Path(app.srcdir) / PREVIEWS / name).exists():
            address, title = f"{FOLDER}/{name}", app.env.titles[owner].astext()
            site = app.config.html_baseurl
            context["meta"]["og:image"] = site + address if site else context["pathto"](address, 1)
            context["meta"]["og:image:alt"] = escape(f"A live figure from “{title}”")
            break


def _write_front_door(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    """Give the site's own address the front page's tags, since a preview may follow no redirect."""
    if page == app.config.root_doc:
        title, address = escape(app.config.html_title), app.builder.get_target_uri(page)
        html = FRONT_DOOR.format(title=title, address=address, tags=context["metatags"])
        (Path(app.outdir) / "index.html").write_text(html, encoding="utf-8")
