"""A code exercise in the page: what its first run downloads, and how long each run takes."""

import time
from statistics import median

from playwright.sync_api import Locator, Page, Response

from tools.browser import chromium
from tools.servers import served_site

ANSWERS = {
    "cost": "def cost(X, y, w):\n    return np.mean((X @ w - y) ** 2) / 2",
}
LATER_CHAPTERS = ("02-gradient-descent", "03-learning-rate", "11-ridge", "15-how-sure")
READING_SECONDS = 5  # from reaching a cell to pressing Run
RUNS = 20
MEGABITS = 10  # a modest phone connection

TIME_RUN = """(root) => new Promise((resolve) => {
    const start = performance.now();
    root.querySelector("[data-action=run]").click();
    new MutationObserver(() => {
        if (root.dataset.status === "running") return;
        requestAnimationFrame(() => resolve([root.dataset.status, performance.now() - start]));
    }).observe(root, { attributeFilter: ["data-status"] });
})"""


def timed_run(exercise: Locator) -> float:
    status, milliseconds = exercise.evaluate(TIME_RUN, timeout=120_000)
    if status != "passed":
        raise RuntimeError(f"The right answer did not pass:\n{exercise.inner_text()}")
    return milliseconds


def first_run(page: Page, name: str) -> float:
    """Seconds from pasting an answer to its verdict. A reader who types has a head start."""
    exercise = page.locator(f"[data-exercise={name}]")
    exercise.scroll_into_view_if_needed()
    exercise.locator(".cm-content").wait_for()
    start = time.perf_counter()
    exercise.get_by_role("textbox").fill(ANSWERS[name])
    timed_run(exercise)
    return time.perf_counter() - start


def first_cell(page: Page, address: str) -> float:
    """Milliseconds from Run to the result, for a reader who has just reached the first code."""
    page.goto(address, wait_until="networkidle")
    cell = page.locator("[data-cell=page]:has(.cell_output > *):not(:has(.ll-folded-code))").first
    cell.scroll_into_view_if_needed()
    page.wait_for_timeout(1000 * READING_SECONDS)
    status, milliseconds = cell.evaluate(TIME_RUN, timeout=120_000)
    if status != "ran":
        raise RuntimeError(f"The book's own cell did not run:\n{cell.inner_text()}")
    return milliseconds


def main() -> None:
    with chromium() as browser, served_site() as site:
        page = browser.new_page()
        loaded: list[Response] = []
        page.on("response", lambda response: loaded.append(response))
        page.goto(f"{site}/book/01-loss.html", wait_until="networkidle")
        cold = first_run(page, "cost")
        size = sum(int(r.headers["content-length"]) for r in loaded if r.url.endswith(".bin"))
        later = median(timed_run(page.locator("[data-exercise=cost]")) for _ in range(RUNS))
        cached = {name: first_cell(page, f"{site}/book/{name}.html") for name in LATER_CHAPTERS}

        page = browser.new_page()
        page.goto(f"{site}/book/01-loss.html", wait_until="networkidle")
        limits = {"latency": 50, "downloadThroughput": MEGABITS * 1e6 / 8, "uploadThroughput": -1}
        session = page.context.new_cdp_session(page)
        session.send("Network.enable")
        session.send("Network.emulateNetworkConditions", {"offline": False, **limits})
        throttled = first_run(page, "cost")
    print(
        f"first run, with its {size / 1e6:.1f} MB download: {cold:.1f} s from loopback, "
        f"{throttled:.1f} s at {MEGABITS} Mbit/s"
    )
    for name, milliseconds in cached.items():
        verdict = "met" if milliseconds <= 300 else "MISSED"
        print(f"first run in {name}, from the cache: {milliseconds:.0f} ms; target 300, {verdict}")
    print(f"later runs: {later:.0f} ms")
