"""A chapter's cells on the built site, in the page's own Python."""

import json
import re

import nbformat
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from linreg_book.cells.hooks import page_cells
from tools.servers import ROOT, SITE

from .boxes import PATIENCE, SHARE_THE_WORKER, Cell, Exercise, cell_called
from .driver import TOUCH, Driver
from .found import PAGES, sample

NOTEBOOKS = [page for page in PAGES if (ROOT / page).with_suffix(".ipynb").exists()]
RATE = "book/03-learning-rate.html"
IPHONE = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) AppleWebKit/605.1.15 "
    "(KHTML, like Gecko) Version/18.3 Mobile/15E148 Safari/604.1"
)

RUN = """async (root) => {
    [...root.querySelectorAll("[data-action=run]")].at(-1).click();
    while (root.dataset.status === "running") await new Promise((go) => setTimeout(go, 10));
    const shown = [...root.querySelectorAll(".cell_output:not([hidden]) > *")].map((output) => {
        const figure = output.querySelector("[data-own]")?.figure;
        return figure ? { data: figure.data, state: figure.state } : output.textContent;
    });
    const message = root.querySelector(".ll-code-reply").textContent;
    return JSON.stringify([root.dataset.status, message, shown]);
}"""
BOOKS_FIGURE = "root => root.querySelector('[data-state]').dataset.state"


def leaves(value):
    if isinstance(value, dict | list):
        parts = [*value, *value.values()] if isinstance(value, dict) else value
        return [leaf for part in parts for leaf in leaves(part)]
    return [value]


def check_against_the_notebook(root, stored):
    status, message, shown = json.loads(root.evaluate(RUN))
    assert status == "ran", f"{stored.source}\n{message}"
    if "remove-output" in stored.metadata.get("tags", []):
        return
    if stored.source.endswith("\nreport"):  # its plots are a live figure in the page
        *parts, figure = shown
        whole = BeautifulSoup(stored.outputs[0].data["text/html"], "html.parser").text
        assert whole.split("Residuals on the test rows")[0] == "".join(parts)
        assert figure["data"]["residuals"]
        return
    assert len(shown) == len(stored.outputs), stored.source
    for ours, output in zip(shown, stored.outputs, strict=True):
        views = output.get("data", {})
        if isinstance(ours, dict):  # a notebook stores no figure's data, but the built page has it
            expected = [
                leaf if isinstance(leaf, str | None) else pytest.approx(leaf, 1e-6, 1e-8)
                for leaf in leaves(json.loads(root.evaluate(BOOKS_FIGURE)))
            ]
            assert leaves(ours) == expected, stored.source
        elif views.get("text/plain", "").startswith("Question: "):
            assert ours == "".join(re.split(r"^Question: |\n- ", views["text/plain"]))
        elif 'class="dataframe"' in views.get("text/html", ""):  # The page has no pandas.
            cells = BeautifulSoup(views["text/html"], "html.parser").select("tbody :is(th, td)")
            texts = (cell.text.replace("NaN", "nan") for cell in cells)
            values = "".join(re.sub(r"\d+\.\d+", lambda x: f"{float(x[0]):g}", t) for t in texts)
            assert ours.endswith(values), stored.source
        elif "text/html" in views:
            assert ours == BeautifulSoup(views["text/html"], "html.parser").text, stored.source
        else:
            assert ours == (output.get("text") or views["text/plain"]), stored.source


@pytest.mark.parametrize("half", [0, 1])
def test_every_cell_gives_the_stored_output_and_an_edit_runs_in_every_chapter(visit, site, half):
    first = visit(f"{site}/book/intro.html")
    first.context.add_init_script(SHARE_THE_WORKER)
    first.reload()
    assert Cell(first, "Your own code").run()[0] == "ran"

    for address in sample(NOTEBOOKS)[half::2]:
        with first.expect_popup() as opening:
            first.evaluate("address => { open(address) }", f"{site}/{address}")
        page = opening.value
        page.wait_for_load_state()
        notebook = nbformat.read((ROOT / address).with_suffix(".ipynb"), 4)
        runnable = {k: cell for k, cell in page_cells(notebook).items() if cell.kind == "page"}
        assert page.locator("[data-cell=page]").count() == len(runnable) + 1
        for position, cell in runnable.items():
            check_against_the_notebook(cell_called(page, cell.id), notebook.cells[position])
        assert page.locator("[data-stale]").count() == 0

        edited = Cell(page, "")
        if edited.root.get_attribute("data-cell") != "page":
            edited = Cell(page, "Your own code")
        edited.gets("print(ll.ols([0, 1, 2], [1, 3, 2]).weights)", "ran")
        expect(edited.output).to_have_text("[1.5 0.5]")
        page.close()


def test_a_cell_that_needs_the_notebook_says_so_in_one_line():
    page = BeautifulSoup((SITE / RATE).read_text(encoding="utf-8"), "html.parser")
    note = page.select_one("[data-cell=notebook] .ll-cell-note")
    assert note.text == "This cell needs ipywidgets, so it runs in the notebook."
    assert (SITE / "book" / note.a["href"]).is_file()


def test_reading_a_page_downloads_nothing_of_python_or_the_editor(visit, site):
    page = visit(f"{site}/book/primer.html")
    for cell in page.locator("[data-cell]").all()[::3]:
        cell.scroll_into_view_if_needed()
        assert cell.locator(".cell_input button[data-action]").all_text_contents() == [
            "Edit",
            "Run",
        ]
    page.locator("[data-cell]").last.scroll_into_view_if_needed()
    fetched = page.evaluate("performance.getEntriesByType('resource').map(e => e.name).join()")
    assert "/python/" not in fetched and page.workers == []


def test_an_edit_flows_down_the_chapter_is_kept_and_can_be_reset(visit, site):
    page = visit(f"{site}/{RATE}", **TOUCH)
    data, figure = Cell(page, "import numpy"), Cell(page, "figures.LearningRate(area")
    limit, ladder = Cell(page, "limit, best"), page.locator("[data-folded]").first
    expect(limit.output).to_contain_text("1.527")

    data.edit("area, price = np.array([-1, 0, 1]), np.array([1, 3, 2])")
    expect(limit.stale).to_contain_text("A cell above has changed")
    expect(ladder).to_contain_text("still shows the book's own numbers")
    limit.run()  # the two cells that it needs run unasked
    expect(limit.output).to_contain_text("limit     2.000")
    expect(limit.stale).to_be_hidden()
    expect(limit.output).to_be_in_viewport()

    figure.run()
    own = Driver(figure.output.locator("[data-figure]"))
    assert own.data["points"] == [[-1, 1], [0, 3], [1, 2]]
    own.changes(lambda: own.sliders()[0].press("ArrowRight"), "an arrow key")
    page.get_by_role("link", name="the smallest rate").click()
    books = Driver(page.locator("[data-figure]:visible").first)
    assert len(books.data["points"]) == 2930 and books.state["rate"] == 0.001
    expect(figure.stale).to_be_visible()

    data.edit("area = (")
    assert "one above it" in limit.run()[1]
    limit.press("Go to that cell")
    expect(data.box).to_be_focused()
    data.press("Reset")
    expect(limit.reply).to_be_empty()
    data.edit("area = (")
    limit.edit("limit")

    page.reload()
    expect(data.box).to_be_visible()
    expect(limit.stale).to_be_visible()
    data.press("Reset")
    limit.press("Reset")
    expect(page.locator("[data-stale]")).to_have_count(0)
    assert "cell:" not in page.evaluate("Object.keys(localStorage).join()")


def test_the_scratch_cell_shows_text_as_text_and_can_be_stopped(visit, site):
    """As an iPhone, whose wasm-gc would crash, and so must not be used."""
    page = visit(f"{site}/book/01-loss.html", user_agent=IPHONE, **TOUCH)
    scratch = Cell(page, "Your own code")
    Exercise(page, "cost").box.fill("def cost(X, y, w):\n    return 7")
    scratch.gets("print(cost(X, y, w), len(price))", "ran")
    expect(scratch.output).to_have_text("7 2930")
    scratch.gets("steps = 10^4", "ran", "^ is not a power")
    scratch.gets("X^T", "failed", "would then be: X.T")
    Exercise(page, "cost").box.fill("def cost(X, y, w)\n    return 7")
    scratch.gets("cost(X, y, w)", "failed", "your exercise cost")
    scratch.press("Go to that exercise")
    expect(Exercise(page, "cost").box).to_be_focused()

    (worker,) = page.workers
    for file in ("pyodide.mjs", "pyodide.asm.mjs"):
        script = (ROOT / "node_modules/pyodide" / file).read_text(encoding="utf-8")
        (module,) = re.findall(r'"(AGFzbQ[\w+/=]+|0061736d\w+)"', script)
        assert "not safe" in worker.evaluate(
            """async (text) => {
                try {
                    if (text[0] === "A") await WebAssembly.compile(Uint8Array.fromBase64(text));
                    else new WebAssembly.Module(Uint8Array.fromHex(text));
                    return "compiled";
                } catch (error) { return error.message }
            }""",
            module,
        )

    markup = r"<img src=x onerror=alert(1)> \(x\)"
    scratch.gets(
        f"name = r'{markup}'\nprint(name)\ndisplay(ll.ols({{name: x}}, y), datasets.ames())\n"
        "figures.Plot(x, y, lines={name: y})",
        "ran",
    )
    Driver(scratch.output.locator("[data-figure]")).check()
    assert scratch.output.inner_text().count(markup) >= 3
    expect(scratch.output).to_contain_text("2,930 rows")
    assert scratch.root.locator("img:not(.cm-widgetBuffer), .katex").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    scratch.gets("import matplotlib", "failed", "figures.Plot")
    scratch.gets("np.ones(10**8)", "failed", "more memory")
    scratch.start("print('begun')\nnp.convolve(np.ones(10**6), np.ones(10**6))")
    expect(scratch.reply).to_contain_text("begun", timeout=PATIENCE)
    expect(scratch.reply.get_by_role("progressbar")).to_be_visible()
    scratch.press("Stop")
    assert "Stopped." in scratch.verdict()[1]
    scratch.gets("1 + 1", "ran")
    expect(scratch.output).to_have_text("2")
