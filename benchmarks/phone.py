"""A slow phone: loading and dragging, against a page of plain text in the same run."""

import gzip
from dataclasses import astuple, dataclass
from functools import partial
from statistics import median

from playwright.sync_api import Browser, Locator, Page, Response

from tools.browser import chromium
from tools.servers import SITE, served_site

CHAPTERS = ("03-learning-rate", "10-priors-and-map", "11-ridge", "17-bias-and-variance")
SLOWDOWN, RUNS, MOVES = 4, 3, 40
QUIET = 2000  # ms with no long task, after which a page has loaded
PLAIN_PAGE = "reference/further-reading"  # it has the theme and our script, and nothing to draw
TARGETS = {"frame": 2, "megabytes": 0.35, "shift": 0.1}

WATCH = """
window.seen = { blocked: 0, busyUntil: 0, shift: 0 };
const watch = (type, note) =>
    new PerformanceObserver((list) => list.getEntries().forEach(note)).observe({ type });
watch("longtask", ({ startTime, duration }) => {
    seen.blocked += duration - 50;
    seen.busyUntil = startTime + duration;
});
watch("layout-shift", ({ value }) => (seen.shift += value));
"""
LOADED = """async (quiet) => {
    await window.MathJax?.startup?.promise;
    const from = performance.now();
    while (performance.now() - Math.max(from, seen.busyUntil) < quiet)
        await new Promise((go) => setTimeout(go, 100));
    return seen;
}"""
# Sweeps a slider to and fro over its middle half, or moves a handle, once in every frame.
DRAG = """async (control, moves) => {
    const gaps = [];
    let before = await new Promise(requestAnimationFrame);
    for (let k = 0; k < moves; k++) {
        const phase = k % 20;
        if (control.type === "range") {
            const stride = Math.max(1, Math.round(control.max / 20));
            const stops = Math.min(10, Number(control.max));
            const at = Math.abs((k % (2 * stops)) - stops);
            control.valueAsNumber = Math.round((control.max - stops * stride) / 2) + at * stride;
            control.dispatchEvent(new Event("input"));
        } else {
            const key = phase < 10 ? "ArrowUp" : "ArrowDown";
            control.dispatchEvent(new KeyboardEvent("keydown", { key }));
        }
        const now = await new Promise(requestAnimationFrame);
        gaps.push(now - before);
        before = now;
    }
    return gaps.reduce((sum, gap) => sum + gap) / moves;
}"""
IDLE = """async (frames) => {
    const start = await new Promise(requestAnimationFrame);
    let now = start;
    for (let k = 0; k < frames; k++) now = await new Promise(requestAnimationFrame);
    return (now - start) / frames;
}"""


@dataclass(frozen=True)
class Visit:
    blocked: float  # ms beyond the first 50 of each long task
    frame: float  # ms between the frames of a drag, in the page's slowest figure
    megabytes: float
    shift: float


def phone(browser: Browser, slowdown: int = SLOWDOWN) -> Page:
    size = {"width": 390, "height": 720}
    page = browser.new_page(viewport=size, is_mobile=True, has_touch=True, reduced_motion="reduce")  # type: ignore[arg-type]
    page.add_init_script(WATCH)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    return page


def frame_time(figure: Locator) -> float:
    figure.evaluate("({ figure }) => { figure.layers.showAll(true); figure.reveal() }")
    figure.locator("[data-number]").first.wait_for(state="attached")
    figure.page.wait_for_timeout(1000)  # a reader stops scrolling before they start to drag
    control = figure.locator(".ll-controls [type=range]:visible, .ll-handle").first
    return float(control.evaluate(DRAG, MOVES))


def visit(browser: Browser, address: str) -> Visit:
    page = phone(browser)
    loaded: list[Response] = []
    page.on("response", partial(list.append, loaded))
    page.goto(address, timeout=120_000)
    seen = page.evaluate(LOADED, QUIET)
    bodies = {one.url: one.body() for one in loaded if one.url.startswith("http")}
    size = sum(len(gzip.compress(body, 6)) for body in bodies.values()) / 1e6
    figures = page.locator("[data-figure]:not([data-figure=attempt])").all()
    frame = max(map(frame_time, figures)) if figures else page.evaluate(IDLE, MOVES)
    page.close()
    return Visit(seen["blocked"], frame, size, seen["shift"])


def verdict(measure: str, value: float) -> str:
    return f"target {TARGETS[measure]}, {'met' if value <= TARGETS[measure] else 'MISSED'}"


def typical_visit(browser: Browser, site: str, page: str) -> Visit:
    runs = [astuple(visit(browser, f"{site}/book/{page}.html")) for _ in range(RUNS)]
    return Visit(*map(median, zip(*runs, strict=True)))


def compare(chapter: Visit, plain: Visit) -> None:
    blocked, frame = chapter.blocked / plain.blocked, chapter.frame / plain.frame
    print(f"  blocked while loading: {blocked:.1f} ({chapter.blocked:.0f} ms)")
    print(f"  between frames: {frame:.2f} ({chapter.frame:.0f} ms); {verdict('frame', frame)}")
    size = chapter.megabytes
    print(f"  first load, gzipped: {size:.3f} MB; {verdict('megabytes', size)}")


def largest_shift(browser: Browser, site: str) -> None:
    shifts = {}
    for path in sorted((SITE / "book").rglob("*.html")):
        page = phone(browser)
        page.goto(f"{site}/{path.relative_to(SITE).as_posix()}")
        shifts[path.stem] = page.evaluate(LOADED, QUIET / 4)["shift"]
        page.close()
    worst = max(shifts, key=shifts.__getitem__)
    print(f"largest layout shift: {shifts[worst]:.3f} ({worst}); {verdict('shift', shifts[worst])}")


def main() -> None:
    with served_site() as site, chromium() as browser:
        print(f"Against {PLAIN_PAGE}, at 390 × 720, with the CPU slowed {SLOWDOWN} times.")
        plain = typical_visit(browser, site, PLAIN_PAGE)
        for chapter in CHAPTERS:
            print(chapter)
            compare(typical_visit(browser, site, chapter), plain)
        largest_shift(browser, site)
