"""Work a live figure as a reader does, and read what it displays."""

import json
import re
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest

from linreg_book.figures.assets import page_script, style_sheet

from .oracles import ORACLES

SIGHT = Path(__file__).with_name("sight.js").read_text(encoding="utf-8")
NUMBER = r"-?[\d.]+(?:e-?\d+)?"
TOUCH = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
PLAIN = str.maketrans("−⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "--0123456789", ",")


def parsed(text):
    if text == "—":
        return None
    return float(
        re.sub(
            r"×10(?=[⁻⁰-⁹¹²³])", "e", re.sub(r"^(−?)(10[⁻⁰-⁹¹²³])", r"\g<1>1×\2", text)
        ).translate(PLAIN)
    )


def bare_page(folder, *figures, extra=""):
    """The address of a page that holds only these figures, with the site's margins."""
    views = "".join(figure._repr_mimebundle_()[0]["text/html"] for figure in figures)
    (folder / "figures.js").write_text(page_script(), encoding="utf-8")
    (folder / "page.html").write_text(
        '<!doctype html><meta charset="utf-8"><meta name="viewport" '
        'content="width=device-width, initial-scale=1">'
        f"<style>body {{ margin: 16px }} {style_sheet()}</style>"
        f'{views}{extra}<script src="figures.js"></script>',
        encoding="utf-8",
    )
    return (folder / "page.html").as_uri()


@contextmanager
def tab(browser, **options):
    """A page for several tests to share. An error on it fails the last of them."""
    defaults = {"viewport": {"width": 1280, "height": 800}, "reduced_motion": "reduce"}
    page, errors = browser.new_page(**defaults | options), []
    page.on("pageerror", lambda error: errors.append(error.stack))
    yield page
    page.close()
    assert errors == []


def centre(locator):
    return np.array(
        locator.evaluate(
            """(element) => {
                element.scrollIntoView({ block: "nearest", behavior: "instant" });
                const { x, y, width, height } = element.getBoundingClientRect();
                return [x + width / 2, y + height / 2];
            }"""
        )
    )


def swipe(page, start, way, moves=2):
    screen = page.context.new_cdp_session(page)
    for k in range(moves + 1):
        x, y = start + np.multiply(way, k / moves)
        touch = {"type": "touchMove" if k else "touchStart", "touchPoints": [{"x": x, "y": y}]}
        screen.send("Input.dispatchTouchEvent", touch)
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    screen.detach()
    page.evaluate("() => new Promise(requestAnimationFrame)")


def polylines(path):
    pieces = path.split("M")[1:]
    if "l10 10" in path:  # a cross, which starts 5 px from its centre
        return [np.array([re.findall(NUMBER, pieces[0])[:2]], float) + 5]
    return [np.array(re.findall(f"({NUMBER}) ({NUMBER})", piece), float) for piece in pieces]


def through_ticks(pixels, places, texts, log):
    """Pixels as the values that a reader would take from the first and last printed ticks."""
    if len(texts) < 2:
        return np.full(len(pixels), np.nan)
    ends = np.array([parsed(texts[0]), parsed(texts[-1])])
    low, high = np.log10(ends) if log else ends
    values = low + (pixels - places[0]) / (places[-1] - places[0]) * (high - low)
    return 10**values if log else values


# One round trip, with the data as text: Playwright is slow to carry thousands of numbers.
ARRIVE = """async (root) => {
    root.scrollIntoViewIfNeeded();
    for (let frames = 0; !root.querySelector("[data-number]"); frames++) {
        if (frames > 600) throw new Error("The figure is not being drawn.");
        await new Promise(requestAnimationFrame);
        root.scrollIntoViewIfNeeded();
    }
    return JSON.stringify([root.dataset.figure, root.figure.data]);
}"""


class Driver:
    def __init__(self, root):
        self.root, self.page = root, root.page
        self.name, self.data = json.loads(root.evaluate(ARRIVE))

    def settle(self):
        self.root.evaluate(
            """async (root) => {
                if (!root.figure.visible) root.scrollIntoView();
                for (let frames = 0; root.figure.stale; frames++) {
                    if (frames > 600) throw new Error("The figure is not being drawn.");
                    await new Promise(requestAnimationFrame);
                }
            }"""
        )

    @property
    def state(self):
        return self.root.evaluate("root => root.figure.state")

    @property
    def picture(self):
        """The drawings alone: a handle or a slider that moves only itself does not count."""
        return self.root.locator(".ll-stage > svg").evaluate_all(
            "all => all.map(e => e.outerHTML).join()"
        )

    @property
    def words(self):
        return self.root.locator(".ll-words").inner_text()

    @property
    def notice(self):
        return self.root.locator(".ll-notice").text_content()

    def open_link(self, link):
        self.page.evaluate(
            """(link) => new Promise((resolve) => {
                history.replaceState(null, "", "#");
                addEventListener("hashchange", () => resolve(), { once: true });
                location.href = link;
            })""",
            link,
        )

    def set(self, **changes):
        self.root.evaluate("({ figure }, to) => { figure.set(to); figure.draw() }", changes)

    def look(self, function, *arguments):
        """Call a function of sight.js on the figure."""
        return self.root.evaluate(
            f"(root, given) => {{ {SIGHT}; return {function}(root, ...given) }}", list(arguments)
        )

    def pixels(self, panel_title, style):
        return [line for d in self.look("paths", panel_title, style) for line in polylines(d)]

    def marks(self, panel_title, style):
        """The marks that have every word of `style`, as polylines in data coordinates."""
        axes = self.look("ticks", panel_title)
        return [
            np.column_stack([through_ticks(line[:, k], **axes[k]) for k in (0, 1)])
            for line in self.pixels(panel_title, style)
        ]

    def overlaps(self):
        return self.look("overlaps")

    def out_of_sight(self):
        return self.look("outOfSight")

    def sliders(self):
        self.settle()  # a choice shows or hides sliders when the figure is next drawn
        return self.root.locator("input[type=range]:visible").all()

    def handles(self):
        self.settle()
        return self.root.locator(".ll-handle").all()

    def button(self, label):
        return self.root.get_by_role("button", name=label, exact=True)

    def press(self, label):
        self.button(label).press("Enter")
        self.settle()

    def slide(self, slider, share):
        slider.fill(str(round(share * int(slider.get_attribute("max")))))
        self.settle()

    def changes(self, action, what):
        """Do something that must change the drawing, then check the numbers."""
        before = self.picture
        action()
        self.settle()
        assert self.picture != before, f"{what} changed nothing in {self.name}"
        self.check()

    def check(self, oracle=None):
        """Every displayed number equals Python's, to the four digits shown."""
        seen = self.look("displayed")
        assert not seen["nonsense"] and seen["words"] and not seen["blank"], seen
        shown, state = {name: parsed(text) for name, text in seen["numbers"]}, seen["state"]
        expected = (oracle or ORACLES[self.name])(self.data, **state)
        assert shown.keys() == expected.keys()
        for name, value in expected.items():
            close = pytest.approx(value, rel=6e-4, abs=1e-6) if isinstance(value, float) else value
            assert shown[name] == close, f"{name} in {self.name} at {state}"


# Whether the middle of each of an element's lines is in the window, with nothing on top of it.
IS_SEEN = """(element) => [...element.getClientRects()].every(({ x, y, width, height }) =>
    element.contains(document.elementFromPoint(x + width / 2, y + height / 2)))"""


def frames(page):
    page.evaluate("async () => { for (const _ of 'abc') await new Promise(requestAnimationFrame) }")


def scroll_to(element, block="center"):
    """Twice, since the sections on the way take their true heights as they are laid out."""
    for _ in range(2):
        element.evaluate("(e, block) => e.scrollIntoView({ block })", block)
        frames(element.page)


def press_phrase(phrase):
    """Press a phrase, check that it and a whole panel or sheet show, and return its figure."""
    page, address = phrase.page, phrase.get_attribute("href")
    scroll_to(phrase, "end")
    phrase.dispatch_event("click", {"detail": 1})
    frames(page)
    name, place = re.match(r"#figure/v\d/([\w-]+)/?(\d*)", address).groups()
    root = page.locator(f"[data-figure={name}]").nth(int(place or 1) - 1)
    assert phrase.evaluate(IS_SEEN), address
    stage = root.locator(".ll-stage:visible, .ll-matrices:visible").first
    box, window = stage.bounding_box(), page.viewport_size
    assert stage.evaluate(IS_SEEN) and 40 < box["y"] < window["height"] - box["height"], address
    return Driver(root)
