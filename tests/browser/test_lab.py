"""The book in a real JupyterLab, with a real kernel."""

import json
import shutil

import nbformat
import pytest
from playwright.sync_api import expect

from linreg_book import figures
from tools.servers import ROOT, in_kernel, jupyter_lab, run_notebook

from .driver import Driver
from .found import sample

CHAPTER = "03-learning-rate.ipynb"
CLASSES = sample(figures.LiveFigure.__subclasses__())
REPLIES = """import json, ipywidgets
asked = [getattr(w, "question", dict()) for w in ipywidgets.widgets.widget._instances.values()]
print(json.dumps(next(q["replies"] for q in asked if q.get("name") == {!r})))"""
WRONG_STEP = """from linreg_book import exercises

def step(X, y, w, rate):
    return w + rate * X.T @ (X @ w - y) / len(y)

exercises.check("step", step)"""


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    shutil.copy(ROOT / "book" / CHAPTER, folder)
    notebook = nbformat.read(folder / CHAPTER, 4)
    notebook.cells = [cell for cell in notebook.cells if cell.id == "summary"]
    nbformat.write(notebook, folder / "summary.ipynb")
    cells = ["from linreg_book import figures\nmade = {}"]
    cells += [f"made[{f.name!r}] = figures.{f.__name__}()\nmade[{f.name!r}]" for f in CLASSES]
    notebook.cells = [nbformat.v4.new_code_cell(cell) for cell in cells]
    nbformat.write(notebook, folder / "all.ipynb")
    notebook.cells = [nbformat.v4.new_code_cell(WRONG_STEP)]
    nbformat.write(notebook, folder / "wrong.ipynb")
    notebook.cells = [
        nbformat.v4.new_markdown_cell(
            "[go faster](#figure/v1/learning-rate/2?rate=1.234&start=1,2)"
        ),
        nbformat.v4.new_code_cell("from linreg_book import figures\nfigures.LearningRate()"),
        nbformat.v4.new_code_cell("second = figures.LearningRate(layout={'width': '90%'})\nsecond"),
    ]
    nbformat.write(notebook, folder / "phrase.ipynb")
    (folder / "reference").mkdir()
    shutil.copy(ROOT / "book/reference/textbook.ipynb", folder / "reference")
    with jupyter_lab(folder) as address:
        yield address


@pytest.fixture
def page(browser):
    opened = browser.new_page(viewport={"width": 1400, "height": 1100}, reduced_motion="reduce")
    opened.set_default_timeout(60_000)
    yield opened
    opened.close()


def python_agrees(page, condition):
    for _ in range(100):  # the browser's message may still be on its way
        if in_kernel(page, f"print({condition})") == "True":
            return True
        page.wait_for_timeout(100)
    return False


def test_the_slider_changes_python_and_python_moves_the_slider(page, lab):
    run_notebook(page, lab.format(CHAPTER))
    figure = Driver(page.locator(".jp-Cell:has(.widget-readout) + .jp-Cell .ll-figure"))
    slider = figure.sliders()[0]

    figure.changes(lambda: slider.press("ArrowRight"), "an arrow key")
    rate = figure.state["rate"]
    assert rate > 0.1 and python_agrees(page, f"figure.rate == slider.value == {rate}")

    position = int(slider.input_value())
    in_kernel(page, "slider.value = 1.6")
    expect(figure.root.locator(".ll-words")).to_contain_text("Diverging", timeout=30_000)
    assert int(slider.input_value()) > position
    figure.check()

    in_kernel(page, "figure.rate = 1.53")  # between two stops of the linked slider
    expect(page.locator(".widget-readout")).to_have_text("1.53")
    page.wait_for_timeout(500)  # for any rounded value to come back
    assert python_agrees(page, "figure.rate == slider.value == 1.53")

    numbered = page.locator(".myst div:has(> div > .katex-display .tag)").first
    expect(numbered.locator(".tag")).to_have_text("(3.1)")
    expect(numbered.locator("> :visible")).to_have_count(1)  # and no second number beside it

    question = page.locator(".ll-choice-question").first
    replies = json.loads(in_kernel(page, REPLIES.format(question.get_attribute("data-question"))))
    right = [reply["right"] for reply in replies]
    question.locator("button").nth(right.index(False)).click()
    expect(question).to_have_attribute("data-verdict", "wrong")
    question.get_by_text("Read again").click()
    passage = replies[right.index(False)]["passage"]
    expect(
        page.locator(".jp-Notebook").get_by_role("heading", name=passage).first
    ).to_be_in_viewport()
    question.locator("button").nth(right.index(True)).click()
    expect(question).to_have_attribute("data-verdict", "right")

    box = page.locator(".ll-number-question").first
    replies = json.loads(in_kernel(page, REPLIES.format(box.get_attribute("data-question"))))
    for typed, verdict in [(str(replies[0]["answer"]), "right"), ("99", "wrong")]:
        box.get_by_role("textbox").fill(typed)
        expect(box).to_have_attribute("data-verdict", "none")
        page.keyboard.press("Enter")
        expect(box).to_have_attribute("data-verdict", verdict)
    formula = page.locator("[data-question=rate-exam-minimum]")
    for typed, reply in [("hc/(h + a)", "✓"), ("2ch/(a+h)", "factor of 2"), ("h*/c", "missing")]:
        formula.get_by_role("textbox").fill(typed)
        page.keyboard.press("Enter")
        expect(formula.locator(".ll-reply")).to_contain_text(reply)
    expect(formula.locator(".ll-preview mfrac")).to_have_text("2cha+h")
    assert in_kernel(page, "print('n' in dir(), 'derive' in dir(), type(h).__name__)") == (
        "False False ndarray"
    ), "the derivations keep their symbols to themselves"

    assert page.locator(".derivation mjx-container").count() > 10
    assert page.locator("mjx-merror").count() == 0
    answer = page.get_by_text("Notice how close").locator("visible=true")
    solution = page.locator("details", has_text="Notice how close the best rate")
    assert answer.count() == 0 and ":::" not in page.locator(".jp-Notebook").inner_text()
    solution.locator("summary").click()
    expect(answer).to_have_count(1)


def test_every_figure_is_live_and_reports_to_python(page, lab):
    run_notebook(page, lab.format("all.ipynb"))
    expect(page.locator(".ll-figure")).to_have_count(len(CLASSES), timeout=60_000)
    for root in page.locator(".ll-figure").all():
        figure = Driver(root)
        for slider in figure.sliders()[:1]:
            figure.slide(slider, 0.3)
        for control in [*figure.sliders()[:1], *figure.handles()[:1]]:
            figure.changes(lambda c=control: c.press("ArrowLeft"), "an arrow key")
        same = f"all(getattr(made[{figure.name!r}], k) == v for k, v in {figure.state}.items())"
        assert python_agrees(page, same), figure.name


def test_a_phrase_sets_its_figure_which_can_be_enlarged_and_typed_in(page, lab):
    run_notebook(page, lab.format("phrase.ipynb"))
    expect(page.locator(".ll-figure")).to_have_count(2, timeout=60_000)
    first, second = map(Driver, page.locator(".ll-figure").all())
    page.get_by_role("link", name="go faster").click()
    expect(second.root.locator(".ll-words")).to_be_in_viewport()
    assert python_agrees(page, "(second.rate, second.start) == (1.234, [1, 2])")
    assert first.state["rate"] != 1.234

    second.button("Enlarge").click()
    second.settle()
    whole = {"x": 0, "y": 0} | page.viewport_size
    assert second.root.bounding_box() == pytest.approx(whole, abs=2)
    second.root.locator(".ll-value").first.click()
    page.keyboard.type("1/3\n")  # digits are also JupyterLab's shortcuts
    assert python_agrees(page, "second.rate == 1 / 3")
    page.keyboard.press("Escape")
    expect(second.button("Enlarge")).to_be_focused()


def test_a_wrong_step_shows_its_message_and_its_picture(page, lab):
    run_notebook(page, lab.format("wrong.ipynb"))
    figure = Driver(page.locator(".ll-figure"))
    expect(page.locator(".jp-OutputArea")).to_contain_text("✗ The sign is wrong.")
    assert figure.words.startswith("Uphill.")
    figure.check()


def test_a_link_to_another_notebooks_section_lands_on_it(page, lab):
    page.goto(lab.format("summary.ipynb"))
    page.get_by_role("link", name="best_rate").click()
    code = page.locator("pre:visible", has_text="def best_rate")
    expect(code).to_be_in_viewport(timeout=60_000)
