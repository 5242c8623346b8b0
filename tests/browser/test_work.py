"""A reader's work is never lost: not to a second tab, the Tab key or a bad file."""

import json
from pathlib import Path

from playwright.sync_api import expect

from .boxes import Cell, Exercise, press_in_drawer, saved
from .driver import TOUCH

FIRST = "book/01-loss.html"
COST = "def cost(X, y, w):\n    return np.mean((X @ w - y) ** 2) / 2"
FILE = Path(__file__).parent / "fixtures/file-v1.json"
STORAGE = "JSON.stringify(Object.entries(localStorage).sort())"


def test_a_solution_outlives_a_second_tab_the_tab_key_and_an_edit(visit, site):
    page = visit(f"{site}/{FIRST}", **TOUCH)
    other = page.context.new_page()
    other.goto(page.url)
    cost, untouched = Exercise(page, "cost"), Exercise(other, "cost")
    solved = {"version": 1, "value": COST + "\n" * 25, "done": True}

    page.bring_to_front()
    cost.box.fill(solved["value"])
    cost.box.evaluate("box => box.scrollIntoView({ block: 'end', behavior: 'instant' })")
    page.keyboard.press("ControlOrMeta+Enter")
    assert cost.verdict()[0] == "passed"
    expect(cost.reply).to_be_in_viewport(ratio=1)

    other.bring_to_front()
    expect(untouched.box).to_contain_text("np.mean")
    untouched.press("Run")
    assert untouched.verdict()[0] == "passed" and saved(other, "code:cost") == solved

    other.keyboard.press("Shift+Tab")
    expect(untouched.box).to_be_focused()
    other.keyboard.press("Tab")
    expect(untouched.root.get_by_role("button", name="Run")).to_be_focused()
    assert saved(other, "code:cost") == solved

    untouched.box.fill("def cost(")
    expect(untouched.reply).to_be_empty()
    other.reload()
    assert saved(other, "code:cost")["done"]
    Exercise(other, "cost").press("Back to my solution")
    assert saved(other, "code:cost") == solved


def load(page, content):
    with page.expect_file_chooser() as choosing:
        press_in_drawer(page, "Load my work")
    choosing.value.set_files({"name": "w.json", "mimeType": "text/plain", "buffer": content})
    return page.locator(".ll-work [role=status]")


def test_a_version_1_file_loads_and_is_saved_again_whole(visit, site):
    page = visit(f"{site}/{FIRST}")
    expect(page.locator(".ll-work")).to_contain_text("Safari may erase it")
    expect(load(page, FILE.read_bytes())).to_have_text("Your work is loaded.")
    expect(page.locator("[data-verdict=right]")).to_have_count(1)
    expect(Exercise(page, "cost").box).to_contain_text("# trying again")
    expect(Cell(page, "my own numbers").root).to_have_attribute("data-stale", "")
    with page.expect_download() as download:
        press_in_drawer(page, "Save my work")
    assert json.loads(download.value.path().read_bytes()) == json.loads(FILE.read_bytes())


def test_a_bad_file_or_full_storage_changes_nothing(visit, site):
    page = visit(f"{site}/{FIRST}")
    Exercise(page, "cost").box.fill("# mine")
    before, good = page.evaluate(STORAGE), json.loads(FILE.read_bytes())
    huge = {"code:huge": {"value": "x" * 6_000_000, "done": False}}
    for content, words in [
        (FILE.read_bytes()[:-20], "damaged"),
        (b"\xff\x00", "damaged"),
        (json.dumps(good | {"work": []}).encode(), "damaged"),
        (json.dumps(good | {"version": 2}).encode(), "newer edition"),
        (json.dumps(good | {"work": good["work"] | {"z": {"value": 1}}}).encode(), "damaged"),
        (json.dumps(good | {"work": good["work"] | huge}).encode(), "full or blocked"),
    ]:
        page.evaluate("document.querySelector('.ll-work [role=status]').textContent = ''")
        page.evaluate("window.confirm = () => true")
        expect(load(page, content)).to_contain_text(words)
        assert page.evaluate(STORAGE) == before

    page.evaluate("window.confirm = () => false")
    expect(load(page, FILE.read_bytes())).to_have_text("Nothing was changed.")
    assert page.evaluate(STORAGE) == before
