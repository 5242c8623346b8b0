"""The committed bundles are those of today's sources, and hold no third-party code."""

import shutil
import subprocess

from linreg_book import figures
from linreg_book.figures.assets import figure_scripts
from linreg_book.web.bundles import GENERATED
from tools.servers import ROOT


def bundled(root, folder):
    command = ["node", ROOT / "tools/bundle.mjs", folder]
    return subprocess.run(command, cwd=root, capture_output=True, encoding="utf-8")


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.*")}


def test_the_bundles_are_not_stale(tmp_path):
    assert bundled(ROOT, tmp_path).stderr == ""
    fresh, committed = contents(tmp_path), contents(GENERATED)
    stale = sorted(name for name in fresh | committed if fresh.get(name) != committed.get(name))
    assert stale == [], "Run `make bundle`, and commit the result."


def test_every_figure_has_a_bundle():
    assert figure_scripts().keys() == {kind.name for kind in figures.LiveFigure.__subclasses__()}


def test_a_library_is_refused(tmp_path):
    shutil.copytree(ROOT / "linreg_book", tmp_path / "linreg_book")
    (tmp_path / "node_modules").symlink_to(ROOT / "node_modules")
    with (tmp_path / "linreg_book/site/page.js").open("a") as script:
        script.write('import "stemmer";')
    refused = bundled(tmp_path, tmp_path / "out")
    assert refused.returncode and "Serve a library through tools/runtime.py" in refused.stderr
