"""The built site as one page to print, with its contents in front and its solutions behind."""

import re
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import Any
from urllib.parse import urldefrag, urljoin

from bs4 import BeautifulSoup, Tag
from jinja2 import Environment, FileSystemLoader

from ...figures.assets import page_script
from ..questions import answered, asked, question_in

FRONT = "book/intro.html"
FOR_THE_SCREEN = (
    ".headerlink, .ll-folded-code .cell_input, .ll-to-slides, "
    ".ll-code-note, .ll-cell-note, .ll-cell:has(.ll-cell-title), "
    ".toctree-wrapper, .sd-summary-state-marker, .ll-decks"
)
ON_THE_SITE = "[data-quiz], [data-table]"
PART = re.compile(r"^\(\w\)$")
REVIEW_QUESTION = re.compile(r"Q\d+")


@dataclass
class Page:
    """One page of the site. Each of its ids gets `key` in front."""

    key: str
    address: str  # from the site's root
    part: str  # the caption of the part that it opens, if any
    article: Tag
    solutions: list[dict[str, Any]] = field(default_factory=list)

    @property
    def title(self) -> str:
        return self.article.select("h1")[0].get_text()

    def move_to_the_back(self, element: Tag, title: str, solution: str, kept: str = "") -> None:
        """Leave what is kept of the element, and a pointer to its solution."""
        anchor = f"answer-{len(self.solutions) + 1}"
        body = _parsed(solution)
        self.solutions.append({"id": f"{self.key}-{anchor}", "title": title, "body": body})
        pointer = (
            f'<p class="ll-pointer" id="{anchor}-asked">'
            f'<a href="#{anchor}" data-page>Solution on page </a></p>'
        )
        element.replace_with(_parsed(f'<div class="ll-asked">{kept}{pointer}</div>'))


def one_page(site: Path, only: str = "") -> str:
    """Join the site's pages into one, or only those whose addresses match the pattern `only`."""
    front = _parsed((site / FRONT).read_text(encoding="utf-8"))
    canonical = front.select_one("link[rel=canonical]")
    published = str(canonical["href"]).removesuffix(FRONT) if canonical else ""
    pages = [
        Page(f"p{k}", address, part, _article(site / address))
        for k, (address, part) in enumerate(_contents(front))
        if re.search(only, address)
    ]
    keys = {page.address: page.key for page in pages}
    for page in pages:
        _make_still(page)
        _gather_solutions(page)
        for part in [page.article, *(solution["body"] for solution in page.solutions)]:
            _relink(part, page, keys, published, site)

    templates = Environment(loader=FileSystemLoader(Path(__file__).parent))
    sheets = [str(link["href"]) for link in front.select("link[rel=stylesheet]")]
    return templates.get_template("one-page.html").render(
        pages=pages,
        published=published,
        sheets=[urljoin((site / FRONT).as_uri(), sheet) for sheet in sheets],
        styles=Path(__file__).with_name("one-page.css").read_text(encoding="utf-8"),
        script=page_script(),
    )


def _parsed(html: str) -> BeautifulSoup:
    return BeautifulSoup(html, "html.parser")


def _contents(front: BeautifulSoup) -> list[tuple[str, str]]:
    """List each page's address, with the caption of the part that it opens."""
    found, part = [(FRONT, "")], ""
    for item in front.select(".ll-chapters :is(.caption, .caption + ul a)"):
        if item.name == "a":
            found.append((urljoin(FRONT, str(item["href"])), part))
        part = "" if item.name == "a" else item.get_text()
    return found


def _article(path: Path) -> Tag:
    return _parsed(path.read_text(encoding="utf-8")).select("article.bd-article")[0]


def _make_still(page: Page) -> None:
    """Drop or replace what works only on a screen."""
    for element in page.article.select(FOR_THE_SCREEN):
        element.decompose()
    for element in page.article.select(ON_THE_SITE):
        note = '<p class="ll-pointer"><a href="#" data-live>This part works on the site</a></p>'
        element.replace_with(_parsed(note))
    for fold in page.article.select(".ll-imports"):
        _keep_only_the_data(fold)
    for wrapper in page.article.select(".ll-cell, .ll-spread, .ll-rail, .ll-pin"):
        wrapper.unwrap()
    for fold in page.article.select(".ll-deeper"):
        fold["open"] = ""
    for label in page.article.select(".ll-deeper > summary > b"):
        label.string = "Going deeper"
    # An empty target before a heading would stay behind when the heading moves to the next page.
    for target in page.article.select("section > span[id]:empty"):
        if heading := target.find_next_sibling(["h1", "h2", "h3", "h4"]):
            heading.insert(0, target)
    for editor in page.article.select(".ll-code textarea"):
        editor.name, editor.attrs = "pre", {}
        editor.string = editor.get_text().strip()
    seen: list[str] = []
    for figure in page.article.select("[data-figure]"):
        name = str(figure["data-figure"])
        seen.append(name)
        place = f"/{seen.count(name)}" if seen.count(name) > 1 else ""
        section = figure.find_parent("section", id=True)
        # No link can name a figure that a reader's code draws.
        fragment = section["id"] if name == "attempt" and section else f"figure/v1/{name}{place}"
        link = f'<a href="#{fragment}" data-live>This figure is live on the site</a>'
        figure.insert_after(_parsed(f'<p class="ll-pointer">{link}</p>'))


def _keep_only_the_data(fold: Tag) -> None:
    """Print a chapter's first cell without its imports, since later cells use the names it sets."""
    lines = fold.select("pre")[0].get_text().splitlines()
    data = "\n".join(line for line in lines if not line.startswith(("import ", "from "))).strip()
    fold.replace_with(
        _parsed(f'<div class="highlight"><pre>{escape(data)}</pre></div>' if data else "")
    )


def _gather_solutions(page: Page) -> None:
    # A box that belongs to an exercise or a problem is only a place to type its result.
    boxes = ":is(#exercises, .cell:has(.ll-worked)) [data-question]"
    for box in page.article.select(boxes):
        if question_in(box)["kind"] != "choice":
            box.decompose()

    count = 0
    held = "[data-question], .ll-worked, .solution:not(.ll-worked *), .sd-dropdown"
    for element in page.article.select(held):
        if element.has_attr("data-question"):
            count += 1
            question, title = question_in(element), f"Quick question {count}"
            kept = f'<div class="ll-quick"><strong>{title}</strong>{asked(question)}</div>'
            page.move_to_the_back(element, title, answered(question), kept)
        elif element.name == "div":
            heading, part = element.find_previous("h2"), element.find_previous(string=PART)
            title = " ".join(one.get_text() for one in (heading, part) if one)
            for fold in element.select("details:not(.derivation-verdict)"):
                fold["open"] = ""
            page.move_to_the_back(element, title, element.decode_contents())
        else:
            _unfold(page, element)


def _unfold(page: Page, fold: Tag) -> None:
    """Move a solution or a review question's answer to the back, and open any other fold."""
    summary = fold.select("summary")[0]
    title = summary.get_text().strip()
    number = REVIEW_QUESTION.match(title)
    if not (number or "solution" in fold["class"]):
        fold["open"] = ""
        return
    summary.extract()
    kept = f"<p>{summary.select('.sd-summary-text')[0].decode_contents()}</p>" if number else ""
    short = number[0] if number else title.removeprefix("Solution to ")
    page.move_to_the_back(fold, short, fold.decode_contents(), kept)


def _relink(part: Tag, page: Page, keys: dict[str, str], published: str, site: Path) -> None:
    """Point each link within the one page if it can, else to the published site, else nowhere."""
    for element in part.select("[id]"):
        element["id"] = f"{page.key}-{element['id']}"
    for image in part.select("img[src]"):
        image["src"] = urljoin((site / page.address).as_uri(), str(image["src"]))
    for link in part.select("a[href]:not([href*='://'])"):
        address, fragment = urldefrag(urljoin(page.address, str(link["href"])))
        is_live = link.has_attr("data-live") or fragment.startswith("figure/")
        if address in keys and not is_live:
            link["href"] = f"#{keys[address]}" + (f"-{fragment}" if fragment else "")
        elif published:
            link["href"] = f"{published}{address}#{fragment}"
        else:
            link.unwrap()
