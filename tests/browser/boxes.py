"""Drive the page's editors, in exercises and in a chapter's cells."""

import json

from playwright.sync_api import expect

PATIENCE = 180_000

# Starting Python is most of the cost of a chapter, so a tab borrows the one its opener started.
# The tab still finds and unpacks every file, as if to start its own.
SHARE_THE_WORKER = """
const RealWorker = Worker;
window.Worker = function (...details) {
    if (!opener) return (window.worker = new RealWorker(...details));
    return { postMessage(message) {
        if ("files" in message) return this.onmessage({ data: "ready" });
        opener.worker.onmessage = this.onmessage;
        opener.worker.postMessage(message);
    } };
};"""

# As a reader would, to reach code that is folded away.
UNFOLD = """(root) => {
    for (const fold of document.querySelectorAll("details")) fold.open ||= fold.contains(root);
    const codeSwitch = document.getElementById("ll-show-code");
    if (root.querySelector(".ll-folded-code")) codeSwitch.checked = true;
}"""


class Box:
    def __init__(self, root):
        self.page, self.root = root.page, root
        assert self.page.locator("[data-runtime]").count(), "No runtime. Run `make runtime book`."
        self.box = self.root.get_by_role("textbox")
        self.reply = self.root.locator(".ll-code-reply")
        self.root.evaluate(UNFOLD)
        self.root.scroll_into_view_if_needed()

    @property
    def code(self):
        return "\n".join(self.root.locator(".cm-line").all_text_contents())

    def press(self, label):
        self.root.locator(".ll-code-box").get_by_role("button", name=label, exact=True).click()

    def start(self, code):
        self.box.fill(code)
        self.press("Run")

    def verdict(self):
        expect(self.root).not_to_have_attribute("data-status", "running", timeout=PATIENCE)
        return self.root.get_attribute("data-status"), self.reply.inner_text()

    def gets(self, code, status, words=""):
        self.start(code)
        found, reply = self.verdict()
        assert found == status and words in reply, f"{code}\n{reply}"

    def reaches(self, phase):
        self.root.locator(f"[data-phase='{phase}']").wait_for(timeout=PATIENCE)


class Exercise(Box):
    def __init__(self, page, name, editor=True):
        super().__init__(page.locator(f"[data-exercise={name}]"))
        if editor:
            self.root.locator(".cm-content").wait_for()

    def paths(self):
        """The reader's path and the one beside it, once they are drawn."""
        figure = self.root.locator("[data-figure=attempt]")
        figure.scroll_into_view_if_needed()
        figure.locator("path.ll-orange").first.wait_for(state="attached")
        data = figure.evaluate("root => root.figure.data")
        return [[value for point in data[path] for value in point] for path in ("own", "other")]


class Cell(Box):
    """The first cell whose code, as the book has it, holds `words`."""

    def __init__(self, page, words):
        facts = page.locator("[data-cell]", has_text=words).first.get_attribute("data-facts")
        super().__init__(cell_called(page, json.loads(facts)["id"]))
        self.output = self.root.locator(".cell_output:visible")
        self.stale = self.root.locator(".ll-stale")

    def edit(self, code):
        if not self.box.count():
            self.root.get_by_role("button", name="Edit").click()
        self.root.locator(".cm-content").fill(code)

    def start(self, code):
        self.edit(code)
        self.press("Run")

    def run(self):
        self.root.get_by_role("button", name="Run", exact=True).click()
        return self.verdict()


def cell_called(page, name):
    return page.locator(f"""[data-facts*='"id": "{name}"']""")


def saved(page, key):
    return json.loads(page.evaluate(f"localStorage['linreg-lab:work:{key}'] ?? 'null'"))


def press_in_drawer(page, label):
    """Press one of the buttons at the end of the contents."""
    if not page.locator(".ll-book-contents").is_visible():
        page.locator(".ll-drawer > summary").click()
    page.get_by_role("button", name=label).click()
