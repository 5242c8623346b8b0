"""Where the book is kept and where it is published, for the buttons and links that lead there."""

import os
import re
import shutil
import subprocess
from pathlib import Path
from urllib.parse import quote, urlencode

from sphinx.application import Sphinx
from sphinx.config import Config

GITHUB = re.compile(r"github\.com[:/]([\w.-]+/[\w.-]+?)(?:\.git)?/?(?:\s|$)")
COLAB_BRANCH = "colab-notebooks"  # The workflow puts the downloadable notebooks there.


def repository_url(setting: str, folder: Path) -> str:
    """Return ``repository.url`` from _config.yml, else GitHub Actions' own, else a remote's."""
    if setting:
        return setting.rstrip("/").removesuffix(".git")
    if name := os.environ.get("GITHUB_REPOSITORY"):
        return f"{os.environ.get('GITHUB_SERVER_URL', 'https://github.com')}/{name}"
    if not shutil.which("git"):
        return ""
    # A remote may be a folder, named in any encoding. The GitHub addresses wanted are ASCII.
    remotes = subprocess.run(
        ["git", "remote", "-v"], cwd=folder, capture_output=True, encoding="utf-8", errors="replace"
    )
    lines = sorted(remotes.stdout.splitlines(), key=lambda line: not line.startswith("origin\t"))
    found = GITHUB.search("\n".join(lines))  # only owner/name, so a token in a remote stays out
    return f"https://github.com/{found[1]}" if found else ""


def add_repository_buttons(app: Sphinx, config: Config) -> None:
    options = config.html_theme_options
    url = repository_url(options.get("repository_url", ""), Path(app.srcdir))
    options.update(repository_url=url, use_repository_button=bool(url), use_source_button=bool(url))
    if not url:
        options["launch_buttons"] = {}


def colab_url(repository: str, page: str) -> str:
    """Return the address that opens a page's notebook in Colab, which reads from GitHub alone."""
    if not (found := GITHUB.search(repository)):
        return ""
    notebook = f"{found[1]}/blob/{COLAB_BRANCH}/{quote(page)}.ipynb"
    return f"https://colab.research.google.com/github/{notebook}"


def report_url(repository: str, title: str, page: str) -> str:
    """Return the address of a new issue about a page. Other hosts may ignore the filled-in form."""
    body = f"Page: {page}\n\nWhat the page says:\n\nWhat you expected:\n"
    form = urlencode({"title": f"Error in: {title}", "body": body})
    return f"{repository}/issues/new?{form}" if repository else ""


def published_address(setting: str) -> str:
    """Return ``html.baseurl`` from _config.yml, else the Pages site that Actions deploys."""
    if setting:
        return setting.rstrip("/") + "/"
    owner, _, name = os.environ.get("GITHUB_REPOSITORY", "").partition("/")
    if not name:
        return ""
    host = f"{owner}.github.io".lower()
    return f"https://{host}/" if name.lower() == host else f"https://{host}/{name}/"


def set_published_address(app: Sphinx, config: Config) -> None:
    config.html_baseurl = published_address(config.html_baseurl)
