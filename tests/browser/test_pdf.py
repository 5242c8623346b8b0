"""A few of the site's pages, printed as `make pdf` prints them all, and read back."""

import re
from io import BytesIO

import pytest
from pypdf import PdfReader

from linreg_book.editions.pdf.one_page import FRONT, one_page
from tools.pdf import print_book
from tools.servers import SITE

from .driver import tab
from .found import CUT_OFF

ADDRESS = "https://example.org/the-book/"
CHOSEN = [FRONT, "book/03-learning-rate.html", "book/reference/paper-a.html"]


@pytest.fixture(scope="module")
def html(tmp_path_factory):
    """As if the site were published."""
    site = tmp_path_factory.mktemp("site")
    (site / "_static").symlink_to(SITE / "_static")
    (site / "book/reference").mkdir(parents=True)
    for name in CHOSEN:
        canonical = f'<link rel="canonical" href="{ADDRESS}{name}">'
        (site / name).write_text(canonical + (SITE / name).read_text("utf-8"), "utf-8")
    return one_page(site, "|".join(CHOSEN))


def test_the_printed_book_can_be_found_in_and_followed(browser, html):
    with tab(browser, viewport={"width": 680, "height": 980}) as page:
        file = BytesIO()
        print_book(page, html).write(file)
        page.emulate_media(media="print")
        assert page.evaluate(CUT_OFF) == []
        lost = "all => all.map(e => e.hash).filter(id => !document.getElementById(id.slice(1)))"
        assert page.locator("a[href^='#']").evaluate_all(lost) == []
    pdf = PdfReader(file)
    texts = ["", *(re.sub(r"\s+", " ", one.extract_text()) for one in pdf.pages)]

    def where(words):
        return [number for number, text in enumerate(texts) if words in text]

    assert where("Why linear regression works")[0] == 1 and where("Contents") == [2]
    (limit,) = where("We can now explain the sudden change")
    assert re.search(r"The stability limit ?(\d+)", texts[2])[1] == str(limit)
    chapter = [getattr(mark, "title", "") for mark in pdf.outline].index("3. Learning rate")
    marks = {mark.title: pdf.get_destination_page_number(mark) for mark in pdf.outline[chapter + 1]}
    assert marks["The stability limit"] + 1 == limit

    (asked,), (solved,) = where("A Hessian has eigenvalues 1 and 9"), where("Notice how close")
    assert solved > where("a penalty on differences")[1], "solutions come after the last page"
    assert re.search(rf"Solution on page ?{solved}", texts[asked])
    assert re.search(rf"Exercise 3.2 \(On paper\) ?from page ?{asked}", texts[solved])
    assert where("Converging. Descent drops"), "a figure is drawn as it opens"
    assert where("Converging. Descent drops")[0] in where("Parts of the error"), (
        "and with all its layers"
    )
    assert where("Result 3.2. The stability limit") and where("(3.3)")
    assert where("it remembers its last step"), "a folded passage is printed"
    assert pdf.root_object["/MarkInfo"]["/Marked"] and "/StructTreeRoot" in pdf.root_object
    assert not where("import linreg_lab as ll") and not where("figures.LearningRate(area, price)")
    assert where("area, price = ") and not where("Read this section")
    assert not where("Run this cell") and not where("private_cell")

    links = [note.get_object() for one in pdf.pages for note in one.get("/Annots", [])]
    inside = {link["/Dest"] for link in links if "/Dest" in link}
    outside = {link["/A"]["/URI"] for link in links if "/A" in link}
    assert len(inside) > 50 and inside <= set(pdf.named_destinations)
    assert f"{ADDRESS}{CHOSEN[1]}#figure/v1/learning-rate" in outside
    assert all(address.startswith(ADDRESS) for address in outside)
