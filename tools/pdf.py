"""Print the built site as one PDF, with the browser that tests it: `make pdf`."""

import tempfile
from io import BytesIO
from pathlib import Path

from playwright.sync_api import Page
from pypdf import PdfReader, PdfWriter

from linreg_book.editions.menu import PDF
from linreg_book.editions.pdf.one_page import one_page

from .browser import chromium
from .servers import SITE

FILL_IN = """(links, numbers) =>
    links.forEach((link) => (link.dataset.page = numbers[link.hash.slice(1)]))"""
BOOKMARKS = "links => links.map((link) => [link.dataset.bookmark, link.innerText, link.hash])"


def print_book(page: Page, html: str) -> PdfWriter:
    """Printed twice, since only a first copy can tell what falls on which page."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "book.html")
        path.write_text(html, encoding="utf-8")
        page.set_default_timeout(0)
        page.goto(path.as_uri())
    numbers = page_numbers(printed(page))
    page.locator("[data-page]").evaluate_all(FILL_IN, numbers)
    final = printed(page)
    if page_numbers(final) != numbers:
        raise RuntimeError("Filling in the page numbers moved the text. See one-page.css.")

    book, chapter = PdfWriter(final, incremental=True), None
    for level, title, fragment in page.locator("[data-bookmark]").evaluate_all(BOOKMARKS):
        parent = chapter if level == "2" else None
        place = numbers[fragment[1:]] - 1
        mark = book.add_outline_item(title=title, page_number=place, parent=parent, is_open=False)
        chapter = parent or mark
    return book


def printed(page: Page) -> PdfReader:
    page.evaluate("document.fonts.ready")
    return PdfReader(
        BytesIO(page.pdf(prefer_css_page_size=True, print_background=True, tagged=True))
    )


def page_numbers(pdf: PdfReader) -> dict[str, int]:
    """Of each id that a link leads to."""
    places = {page.indirect_reference: number for number, page in enumerate(pdf.pages, start=1)}
    return {
        name.lstrip("/"): places[to.raw_get("/Page")] for name, to in pdf.named_destinations.items()
    }


def main() -> None:
    with chromium() as browser:
        book = print_book(browser.new_page(reduced_motion="reduce"), one_page(SITE))
    book.write(SITE / PDF)
    print(f"Printed {len(book.pages)} pages to {SITE / PDF}")


if __name__ == "__main__":
    main()
