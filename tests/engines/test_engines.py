"""The built site in Firefox and WebKit: `make test-engines`."""

import json

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.driver import parsed
from tests.browser.found import CHAPTERS, CUT_OFF, PAGES, STEP_THROUGH, figures_on
from tests.browser.oracles import ORACLES
from tools import engines
from tools.servers import served_site

SETTLE = """
await document.fonts.ready;
for (let k = 0; k < 4; k++) await new Promise(requestAnimationFrame);"""
LAY_OUT_EVERYTHING = """
const style = document.head.appendChild(document.createElement("style"));
style.textContent = "article * { content-visibility: visible !important }";"""
READ_FIGURE = """
const [root] = arguments;
root.figure.draw();
const numbers = [...root.querySelectorAll("[data-number]")];
return JSON.stringify({
    data: root.figure.data,
    state: root.figure.state,
    shown: Object.fromEntries(numbers.map((e) => [e.dataset.number, e.textContent])),
    picture: [...root.querySelectorAll(".ll-stage path")].map((e) => e.getAttribute("d")).join(),
    verdict: root.querySelector(".ll-words").textContent,
});"""


@pytest.fixture(scope="module")
def site():
    with served_site() as address:
        yield address


@pytest.fixture(scope="module", params=[engines.firefox, engines.webkit])
def engine(request):
    with request.param() as driver:
        driver.set_window_size(1280, 1000)
        driver.set_script_timeout(90)
        yield driver


def run(engine, script, *arguments):
    return engine.execute_script(f"return (async () => {{ {script} }})()", *arguments)


def reach(engine, selector, inside=None):
    element = (inside or engine).find_element(By.CSS_SELECTOR, selector)
    run(engine, "arguments[0].scrollIntoView({ block: 'center', behavior: 'instant' })", element)
    run(engine, SETTLE)
    return element


def checked_picture(engine, root):
    seen = json.loads(run(engine, READ_FIGURE, root))
    expected = ORACLES[root.get_attribute("data-figure")](seen["data"], **seen["state"])
    assert seen["shown"].keys() == expected.keys()
    for name, value in expected.items():
        close = pytest.approx(value, rel=6e-4, abs=1e-6) if isinstance(value, float) else value
        assert parsed(seen["shown"][name]) == close, name
    assert seen["verdict"] and "NaN" not in seen["picture"]
    return seen["picture"]


def first_control(engine, root):
    """A slider or a dot. Where there is none until a choice is made, make one."""
    controls = "input[type=range]:not([hidden] *), .ll-handle"
    run(engine, "arguments[0].figure.layers.showAll(true)", root)
    checked_picture(engine, root)  # drawing is what hides an idle slider
    if not root.find_elements(By.CSS_SELECTOR, controls):
        reach(engine, ".ll-choice [aria-pressed=false]", root).send_keys(Keys.ENTER)
        checked_picture(engine, root)
    return reach(engine, controls, root)


@pytest.mark.parametrize("page", PAGES)
def test_the_maths_is_typeset_and_the_figures_answer_a_key(engine, site, page):
    engine.get(f"{site}/{page}")
    run(engine, SETTLE)
    assert not engine.find_elements(By.CSS_SELECTOR, ".math:not(:has(.katex-html))")
    roots = engine.find_elements(By.CSS_SELECTOR, "[data-figure]")
    assert len(roots) == len(figures_on(page))
    for root in roots:
        control = first_control(engine, root)
        before = checked_picture(engine, root)
        after = []
        for key in (Keys.ARROW_LEFT, Keys.ARROW_RIGHT):
            run(engine, "arguments[0].focus()", control)
            ActionChains(engine).send_keys(key).perform()
            after.append(checked_picture(engine, root))
        assert after != [before, before]


@pytest.mark.parametrize("page", PAGES)
def test_no_formula_is_cut_on_a_phone(engine, site, page):
    """In a frame, since neither browser's window will go so narrow."""
    engine.get(f"{site}/genindex.html")
    frame = run(
        engine,
        """const frame = Object.assign(document.createElement("iframe"), { src: arguments[0] });
        frame.style = "width: 335px; height: 720px";  // 15 px go to the scroll bar
        document.body.replaceChildren(frame);
        await new Promise((loaded) => (frame.onload = loaded));
        return frame;""",
        f"{site}/{page}",
    )
    engine.switch_to.frame(frame)
    run(engine, "document.querySelectorAll('article details').forEach((e) => (e.open = true))")
    run(engine, LAY_OUT_EVERYTHING)
    run(engine, SETTLE)
    assert run(engine, f"const find = {CUT_OFF} return find()") == []


def test_a_dot_follows_the_mouse(engine, site):
    engine.get(f"{site}/book/09-least-absolute-deviations.html")
    root = reach(engine, "[data-figure=outlier]")
    dot = reach(engine, ".ll-handle", root)
    before, top = checked_picture(engine, root), dot.rect["y"]
    ActionChains(engine).click_and_hold(dot).move_by_offset(0, -40).release().perform()
    assert checked_picture(engine, root) != before
    assert dot.rect["y"] == pytest.approx(top - 40, abs=6)


def test_a_figure_stays_beside_the_text_and_gains_its_layers(engine, site):
    engine.get(f"{site}/book/11-ridge.html")
    root = engine.find_element(By.CSS_SELECTOR, "[data-figure=ridge]")
    run(engine, SETTLE)
    assert "Shrinkage factors" not in root.text
    result = reach(engine, "#result-11-2")
    reach(engine, "#what-shrinks-and-by-how-much .ll-choice-question")
    WebDriverWait(engine, 10).until(lambda _: "Shrinkage factors" in root.text)
    box = run(engine, "return arguments[0].getBoundingClientRect().toJSON()", root)
    assert box["top"] >= 0 and box["bottom"] <= run(engine, "return innerHeight")
    assert box["left"] >= result.rect["x"] + result.rect["width"]


def test_a_question_is_marked(engine, site):
    engine.get(f"{site}/book/01-loss.html")
    question = reach(engine, ".ll-choice-question")
    replies = json.loads(question.get_attribute("data-state"))["replies"]
    buttons = question.find_elements(By.TAG_NAME, "button")
    for reply, button in sorted(zip(replies, buttons, strict=False), key=lambda p: p[0]["right"]):
        button.click()
        said = question.find_element(By.CSS_SELECTOR, "[aria-live]").text
        for words in reply["why"].replace("`", "").split("$")[::2]:  # between its formulas
            assert words.strip() in said
    engine.find_element(By.CSS_SELECTOR, ".ll-drawer > summary").click()
    assert reach(engine, ".ll-chapters .current .ll-progress").text.startswith("1/")


def test_a_code_exercise_is_marked_and_a_cell_is_run(engine, site):
    engine.get(f"{site}/book/01-loss.html")
    run(engine, SETTLE)
    root, wait = reach(engine, "[data-exercise=cost]"), WebDriverWait(engine, 120)
    editor = wait.until(lambda _: root.find_element(By.CSS_SELECTOR, ".cm-content"))
    reply = root.find_element(By.CSS_SELECTOR, ".ll-code-reply")
    editor.click()
    for typed, words in (("return np.mean((X @ w - y) ** 2)", "½ is missing"), (" / 2", "Correct")):
        run(engine, "arguments[0].focus()", editor)
        keys = ActionChains(engine).key_down(Keys.CONTROL).send_keys(Keys.END).key_up(Keys.CONTROL)
        keys.send_keys(typed).perform()
        root.find_element(By.XPATH, ".//button[.='Run']").click()
        wait.until(lambda _: root.get_attribute("data-status") not in (None, "running"))
        assert words in reply.text

    cell = reach(engine, ".ll-cell:has(.ll-table)")
    table = cell.find_element(By.CSS_SELECTOR, ".ll-table").text
    reach(engine, "[data-action=run]", cell).click()
    wait.until(lambda _: cell.get_attribute("data-status") not in (None, "running"))
    assert cell.get_attribute("data-status") == "ran"
    assert cell.find_element(By.CSS_SELECTOR, ".cell_output:not([hidden]) .ll-table").text == table


def test_a_typed_formula_is_marked(engine, site):
    engine.get(f"{site}/book/11-ridge.html")
    run(engine, SETTLE)
    box, wait = reach(engine, "[data-question=ridge-exam-target]"), WebDriverWait(engine, 60)
    for typed, is_right in (("y - X", False), (" u", True)):
        before = box.get_attribute("data-verdict")
        reach(engine, "input", box).send_keys(typed, Keys.ENTER)
        wait.until(lambda _, before=before: box.get_attribute("data-verdict") not in (None, before))
        assert (box.get_attribute("data-verdict") == "right") == is_right


def test_a_table_is_fitted(engine, site):
    engine.get(f"{site}/book/14-your-own-data.html")
    run(engine, SETTLE)
    form, wait = reach(engine, "[data-table]"), WebDriverWait(engine, 180)
    for label, words in (("Use an example", "ames-400.csv: 400 rows"), ("Fit", "Errors in")):
        form.find_element(By.XPATH, f".//button[.='{label}']").send_keys(Keys.ENTER)
        wait.until(lambda _, words=words: words in form.text)


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_each_slide_of_a_deck_fits(engine, site, chapter):
    engine.get(f"{site}/{chapter.replace('book/', 'slides/')}")
    WebDriverWait(engine, 60).until(lambda _: engine.find_elements(By.CSS_SELECTOR, ".ready"))
    steps = run(engine, f"const walk = {STEP_THROUGH} return walk()")
    assert {"figure", "question"} <= {step["kind"] for step in steps}
    assert [step for step in steps if step["spill"] > 1] == []
