"""The figures in a browser on a desk: response to a slider, and time for a frame."""

import tempfile
from pathlib import Path
from statistics import median

import nbformat
from playwright.sync_api import Browser, Locator

from tools.browser import chromium
from tools.servers import ROOT, SITE, jupyter_lab, run_notebook, served_site

MOVES = 40

# From a key reaching the slider until the frame that shows its result has been laid out and
# painted. A message posted from an animation frame arrives just after that frame's paint.
TIME_NEXT_KEY = """(output) => {
    window.elapsed = new Promise((resolve) => {
        let start;
        addEventListener("keydown", (e) => (start = e.timeStamp), { once: true, capture: true });
        const afterPaint = () => {
            const channel = new MessageChannel();
            channel.port1.onmessage = () => resolve(performance.now() - start);
            channel.port2.postMessage(0);
        };
        const old = output.querySelector("img")?.src;
        const watcher = new MutationObserver(async (changes) => {
            const image = output.querySelector("img");
            if (image && image.src !== old) {
                watcher.disconnect();
                await image.decode();
                requestAnimationFrame(afterPaint);
            } else if (changes.some((change) => change.attributeName === "d")) {
                watcher.disconnect();
                afterPaint();
            }
        });
        watcher.observe(output, { subtree: true, childList: true, attributes: true });
    });
}"""

# Moves a control on every frame. Returns the script's time for each, and the gaps between them.
DRAG = """async (root, moves) => {
    const control = root.querySelector(".ll-controls :not([hidden]) > [type=range], .ll-handle");
    const [work, gaps] = [[], []];
    let before = await new Promise(requestAnimationFrame);
    for (let k = 0; k < moves; k++) {
        const forth = k % 6 < 3;
        if (control.type === "range") {
            control.valueAsNumber += forth ? 1 : -1;
            control.dispatchEvent(new Event("input"));
        } else {
            const key = forth ? "ArrowUp" : "ArrowDown";
            control.dispatchEvent(new KeyboardEvent("keydown", { key }));
        }
        const now = await new Promise(requestAnimationFrame);
        gaps.push(now - before);
        before = now;
        work.push(root.lastDraw);
    }
    return [work, gaps];
}"""

TIME_DRAWS = """(root) => {
    const paint = root.figure.paint.bind(root.figure);
    root.figure.paint = () => {
        const start = performance.now();
        paint();
        root.lastDraw = performance.now() - start;
    };
    // These open in an easier state than a reader will put them in.
    const hardest = {
        map: { rows: 70, noise: "laplace" },
        sampling: { samples: 100 },
        diagnostics: { broken: "uneven" },
    };
    root.figure.set(hardest[root.dataset.figure] ?? {});
    root.figure.draw();
}"""


def response_time(output: Locator, slider: Locator) -> float:
    output.scroll_into_view_if_needed()
    slider.focus()
    times = []
    for move in range(MOVES):
        output.page.wait_for_timeout(150 + move)  # idle, and at no fixed point in a frame
        output.evaluate(TIME_NEXT_KEY)
        output.page.keyboard.press("ArrowLeft")
        times.append(output.page.evaluate("window.elapsed"))
    return median(times)


def against_interact(browser: Browser) -> None:
    cells = [
        "from linreg_book import figures\nfigure = figures.LearningRate()\nfigure",
        f"import sys\nsys.path.append({str(ROOT)!r})\n"
        "from benchmarks import rival\nrival.interactive(figure.start)",
    ]
    notebook = nbformat.read(ROOT / "book" / "intro.ipynb", 4)
    notebook.cells = [nbformat.v4.new_code_cell(cell) for cell in cells]
    with tempfile.TemporaryDirectory() as folder, jupyter_lab(Path(folder)) as address:
        nbformat.write(notebook, Path(folder) / "race.ipynb")
        page = browser.new_page(viewport={"width": 1400, "height": 1000}, reduced_motion="reduce")
        run_notebook(page, address.format("race.ipynb"))
        live, usual = page.locator(".ll-figure"), page.locator(".widget-interact")
        usual.locator("img").wait_for()
        ours = response_time(live, live.locator("[name=rate]"))
        theirs = response_time(usual, usual.locator(".noUi-handle"))
        page.close()
    verdict = "met" if theirs >= 20 * ours else "MISSED"
    print(
        f"slider to repaint: {theirs / ours:.0f} times quicker than interact ({ours:.1f} ms "
        f"against {theirs:.0f} ms); target 20, {verdict}"
    )


def on_the_site(browser: Browser, site: str) -> None:
    frames = {}
    for chapter in sorted((SITE / "book").glob("[0-9]*.html")):
        page = browser.new_page(viewport={"width": 1280, "height": 1000}, reduced_motion="reduce")
        page.goto(f"{site}/book/{chapter.name}", wait_until="networkidle")
        for root in page.locator("[data-figure]:not([data-figure=attempt])").all():
            root.evaluate("({ figure }) => { figure.layers.showAll(true); figure.reveal() }")
            root.locator("[data-number]").first.wait_for()
            root.evaluate(TIME_DRAWS)
            work, gaps = root.evaluate(DRAG, 3 * MOVES)
            frames[root.get_attribute("data-figure")] = (median(work), sum(gaps) / len(gaps))
        page.close()
    for name in sorted(frames, key=frames.__getitem__, reverse=True)[:3]:
        script, gap = frames[name]
        print(
            f"dragging {name}: {script:.1f} ms of script in a frame, and a frame every {gap:.1f} ms"
        )


def main() -> None:
    with chromium() as browser, served_site() as site:
        against_interact(browser)
        on_the_site(browser, site)
