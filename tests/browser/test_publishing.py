"""What the built site tells others: its licences, and the previews of its links."""

import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from fontTools.ttLib import TTFont
from PIL import Image

from tools.runtime import FOR_WORKBOOKS, PURE
from tools.servers import ROOT, SITE

from .found import CHAPTERS, PAGES

# Everything in _static/ is the book's own, or has its terms under these words in licences.txt.
OURS = r"alone\.|linreg-lab\.|figures|search\.js|icon\.svg|previews"
THEIRS = {
    r"copy|check-solid": "sphinx-copybutton",
    r"clipboard": "Zeno Rocha",
    r"documentation_options": "Sphinx team",
    r"pygments": "accessible-pygments",
    r"deck": "reveal.js",
    r"finder": "minisearch",
    r"fonts": "Adobe",
    r"katex": "Reserved Font Name KaTeX_Main",
    r"openpyxl": "openpyxl",
    r"python": "pyodide",
}


def test_the_licences_cover_every_file_that_is_served():
    licences = (SITE / "licences.txt").read_text(encoding="utf-8")
    for path in (SITE / "_static").iterdir():
        words = [words for start, words in THEIRS.items() if re.match(start, path.name)]
        is_ours = re.match(OURS, path.name) or (ROOT / "_static" / path.name).exists()
        is_covered = is_ours or (words and words[0] in licences)
        assert is_covered, f"{path.name} is served with no licence. Is the build old? `make clean`"
    for library in ("numpy", *PURE, *FOR_WORKBOOKS):
        assert re.search(rf"(?m)^{library.replace('-', '_')}\b.*\n===", licences), library
    assert "sphinx-book-theme" in licences and "pydata-sphinx-theme" in licences
    assert licences.count("SIL OPEN FONT LICENSE Version 1.1") == 3  # two text faces, and KaTeX
    assert "We have not obtained that consent" in licences


def test_no_subset_of_a_font_keeps_a_reserved_name():
    fonts = sorted(SITE.glob("_static/fonts/*"))
    assert fonts
    for font in fonts:
        copyright_line, *names = (str(record) for record in TTFont(font)["name"].names)
        assert "Adobe" in copyright_line and "Source" not in " ".join(names), font


@pytest.mark.parametrize("page", [*PAGES, "index.html"])
def test_a_page_has_a_description_and_a_picture(page):
    html = (SITE / page).read_text(encoding="utf-8")
    found = BeautifulSoup("".join(re.findall("<meta .*?>", html)), "html.parser")("meta")
    tags = {tag.get("property") or tag.get("name"): tag.get("content") for tag in found}
    assert len(tags) >= len(found) - 1 and "viewport" in tags  # Only two tags have no name.
    assert tags["description"] == tags["og:description"]
    assert 60 < len(tags["description"]) < 260 and not re.search(r"[\\$…]", tags["description"])
    picture = SITE / "_static" / tags["og:image"].rpartition("_static/")[2]
    assert Image.open(picture).size == (1200, 630)
    assert page not in CHAPTERS or picture.stem == Path(page).stem, "Run `make pictures`."
    assert page == "index.html" or re.search(r'href="(\.\./)+licences.txt">Licences<', html)
