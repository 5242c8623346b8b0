"""Take two pictures of each chapter's figure from the built site: `make pictures`.

The front page's map has one panel, without its axes and words. A link's preview has the whole
figure. They are committed, because building the site must not need a browser.
"""

import re
from io import BytesIO
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page

from linreg_book.site.chapter.map import PICTURES
from linreg_book.site.previews import PREVIEWS

from .browser import chromium
from .servers import ROOT, SITE

WIDTH, HEIGHT = 300, 200
MOST_DOTS = 150
OFF_THE_MAP = ("intro", "in-an-hour")
SCREENSHOT_SECTION = "what-shrinks-and-by-how-much"
PREVIEW_COLOURS = 64  # enough for a figure, and a third of the size
# Which figure and which of its panels, counting from 0, and any settings that show the idea better.
# A chapter that is not listed gets the first panel of its first figure, as it opens.
CHOICES: dict[str, tuple[int, int, dict[str, float]]] = {
    "primer": (2, 2, {}),
    "02-gradient-descent": (1, 0, {}),
    "03-learning-rate": (0, 0, {"rate": 1.45}),
    "05-normal-equation": (0, 1, {}),
    "06-projection": (0, 1, {}),
    "07-descent-or-direct": (0, 1, {}),
    "09-least-absolute-deviations": (0, 2, {}),
    "10-priors-and-map": (1, 2, {}),
    "13-choosing-lambda": (0, 1, {}),
    "15-how-sure": (0, 0, {"samples": 100}),
    "16-checking-the-model": (0, 2, {}),
    "18-beyond-the-line": (1, 0, {}),
}

MARKS = """({ figure }, [place, settings, width, height]) => {
    figure.layers.showAll(true);
    figure.set(settings);
    figure.draw();
    const panel = figure.panels[place];
    // The margins of the axes are cut away, so the panel is drawn larger by as much.
    [panel.width, panel.height] = [width + 60, height + 45];
    figure.paint();
    const paths = [...panel.sheets[1].querySelectorAll("path")];
    const marks = paths.map((path) => [path.getAttribute("class"), path.getAttribute("d")]);
    // A point that can be dragged is a handle, and not a mark.
    for (const { element } of panel.handles.filter((one) => one.element.matches(".ll-solid"))) {
        const x = (parseFloat(element.style.left) * panel.width) / 100;
        const y = (parseFloat(element.style.top) * panel.height) / 100;
        marks.push(["ll-dots ll-ink", `M${x} ${y}h0`]);
    }
    return [panel.window.getAttribute("viewBox"), marks];
}"""


def lighter(path: str, style: str) -> str:
    """Round a path to whole pixels, and thin out a crowd of dots, which a small picture hides."""
    if "ll-dots" in style:
        dots = path.split("M")[1:]
        path = "".join(f"M{dot}" for dot in dots[:: 1 + len(dots) // MOST_DOTS])
    digits = 0 if "ll-dots" in style else 1
    return re.sub(r"-?\d+\.\d+", lambda number: f"{round(float(number[0]), digits):g}", path)


def picture(box: str, marks: list[list[str]]) -> str:
    paths = "".join(f'<path class="{style}" d="{lighter(d, style)}"/>' for style, d in marks if d)
    frame = f'viewBox="{lighter(box, "")}" preserveAspectRatio="xMidYMid slice"'
    return f'<svg {frame} aria-hidden="true">{paths}</svg>\n'


def take_preview(page: Page, chapter: Path) -> None:
    place, _, settings = CHOICES.get(chapter.stem, (0, 0, {}))
    page.goto(chapter.as_uri())
    figure = page.locator("[data-figure]").nth(place).element_handle()
    figure.evaluate("({ figure }, to) => (figure.layers.showAll(true), figure.set(to))", settings)
    figure.evaluate("(root) => root.querySelector('.ll-enlarge').click()")
    page.wait_for_timeout(500)  # for the fonts, and the frame after them
    shot = Image.open(BytesIO(page.screenshot(style=".ll-tools { visibility: hidden }")))
    small = shot.convert("RGB").quantize(PREVIEW_COLOURS, Image.Quantize.FASTOCTREE)
    small.save(ROOT / PREVIEWS / f"{chapter.stem}.png", optimize=True)


def take_screenshot(page: Page) -> None:
    """Take the README's picture, of an argument beside its figure."""
    page.goto(f"{(SITE / 'book/11-ridge.html').as_uri()}#{SCREENSHOT_SECTION}")
    page.wait_for_timeout(1000)
    page.screenshot(path=ROOT / "docs/screenshot.png")


def main() -> None:
    (ROOT / PREVIEWS).mkdir(exist_ok=True)
    PICTURES.mkdir(exist_ok=True)
    pages = sorted(SITE.glob("book/*.html"))
    chapters = [path for path in pages if 'data-figure="' in path.read_text(encoding="utf-8")]
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1000, "height": 900}, reduced_motion="reduce")
        for chapter in [path for path in chapters if path.stem not in OFF_THE_MAP]:
            page.goto(chapter.as_uri())
            place, panel, settings = CHOICES.get(chapter.stem, (0, 0, {}))
            figure = page.locator("[data-figure]").nth(place)
            box, marks = figure.evaluate(MARKS, [panel, settings, WIDTH, HEIGHT])
            (PICTURES / f"{chapter.stem}.svg").write_text(picture(box, marks), encoding="utf-8")
        page.set_viewport_size({"width": 1200, "height": 630})  # the shape that previews expect
        for chapter in chapters:
            take_preview(page, chapter)
        take_screenshot(browser.new_page(viewport={"width": 1366, "height": 800}))


if __name__ == "__main__":
    main()
