"""Code exercises on the built site: real editors, a real Python, and no outside request."""

import json
import re
from itertools import pairwise

import nbformat
import pytest
from playwright.sync_api import expect

from linreg_book import exercises
from tools.servers import ROOT, SITE

from .boxes import SHARE_THE_WORKER, Exercise, press_in_drawer, saved
from .found import PHONE, STORAGE, sample

COST = "def cost(X, y, w):\n    return np.mean((X @ w - y) ** 2) / 2"
DRAWN = {"gradient", "step", "one_pass", "sweep"}

# What each function returns by mistake, and words from the hint that this must earn.
MISTAKES = {
    "cost": ("np.mean((X @ w - y) ** 2)", "½ is missing"),
    "gradient": ("X.T @ (y - X @ w) / len(y)", "sign is wrong"),
    "step": ("w + rate * X.T @ (X @ w - y) / len(y)", "uphill"),
    "largest_rate": ("2 / np.linalg.eigvalsh(X.T @ X).max()", "1/n is missing"),
    "standardise": ("(new - new.mean(0)) / new.std(0)", "own statistics"),
    "normal_equation": ("(X.T @ X) ** -1 @ X.T @ y", "np.linalg.inv"),
    "shadow": ("np.linalg.solve(X.T @ X, X.T @ y)", "These are the weights"),
    "one_pass": (
        "[w := w - rate * X[k:k + size].T @ (X @ w - y)[k:k + size] / size"
        " for k in range(0, len(y), size)][-1]",
        "its own batch",
    ),
    "log_likelihood": (
        "r @ r / (2 * sigma**2) + len(r) * np.log(sigma * np.sqrt(2 * np.pi))",
        "sign is wrong",
    ),
    "lad_line": (
        "min((np.polyfit(x[[a, b]], y[[a, b]], 1) for a in range(len(x)) for b in range(a)),"
        " key=lambda line: abs(y - np.polyval(line, x)).sum())",
        "intercept first",
    ),
    "map_weights": (
        "np.linalg.solve(X.T @ X + sigma / tau * np.eye(X.shape[1]), X.T @ y)",
        "ratio of variances",
    ),
    "ridge_fit": (
        "np.linalg.solve((A := np.c_[y**0, X]).T @ A + lam * np.eye(A.shape[1]), A.T @ y)",
        "intercept too",
    ),
    "shrink": ("np.where(abs(v) > t, v, 0)", "hard threshold"),
    # This one calls the reader's own function from the exercise above.
    "sweep": ("shrink(X.T @ (y - X @ w) + (c := (X**2).sum(0)) * w, lam / 2) / c", "old weights"),
    "fold_error": (
        "np.mean((y_hidden - y_train.mean() - (X_hidden - X_train.mean(0)) @ np.linalg.solve("
        "(Z := X_train - X_train.mean(0)).T @ Z + lam * np.eye(Z.shape[1]), Z.T @ y_train)) ** 2)",
        "not scaled",
    ),
    "baseline_error": ("np.mean((y_test - y_train.mean()) ** 2)", "square root"),
    "standard_errors": ("np.diag(np.linalg.inv(X.T @ X)) ** 0.5", "noise is missing"),
    "leverage": ("X @ np.linalg.inv(X.T @ X) @ X.T", "whole projection matrix"),
    "bias_and_variance": (
        "np.array([np.mean((predictions - truth) ** 2), predictions.var(0).mean()])",
        "plus variance",
    ),
    "logistic_gradient": ("X.T @ (X @ w - y) / len(y)", "sigmoid is missing"),
    "weighted_least_squares": ("np.linalg.solve(X.T @ X, X.T @ (W * y))", "one side"),
    "leave_one_out": ("y - X @ np.linalg.solve(X.T @ X, X.T @ y)", "ordinary residuals"),
}


def published():
    """Each chapter's page, and the solution that it prints for each of its code exercises."""
    for path in sorted((ROOT / "book").glob("[0-9]*.ipynb")):
        solutions = {
            name[1]: re.search(r"```python\n(.*?)```", below.source, re.DOTALL)[1]
            for cell, below in pairwise(nbformat.read(path, 4).cells)
            if (name := re.search(r'exercises\.check\("(\w+)"', cell.source))
        }
        yield f"{path.stem}.html", solutions


def downloads(context):
    """A list that grows with the name of each of Python's files that is asked for."""
    asked = []
    context.on("request", lambda r: asked.extend(re.findall(r"([^/]+)\.\w+\.bin$", r.url)))
    return asked


def play_with_own_rule(page):
    playground = Exercise(page, "own_rule")
    published_path, _ = playground.paths()
    playground.gets("def own_rule(w, velocity, gradient):\n    return w + 0.01, velocity", "drawn")
    own, _ = playground.paths()
    assert own != published_path
    assert own[2:] == pytest.approx([value + 0.01 for value in own[:-2]], abs=1e-4)


def test_every_solution_passes_and_a_mistake_is_named_after_one_download(visit, site):
    first = visit(f"{site}/book/01-loss.html")
    asked = downloads(first.context)
    first.context.add_init_script(SHARE_THE_WORKER)
    old = f"{site}/_static/python/numpy.zip.old.bin"
    first.evaluate(
        "async u => (await caches.open('linreg-lab-python')).put(u, new Response())", old
    )
    first.reload()
    cost = Exercise(first, "cost")
    listed = json.loads(first.locator("[data-runtime]").get_attribute("data-runtime"))["files"]
    size = sum((SITE / "_static/python" / file["address"]).stat().st_size for file in listed)
    expect(cost.root).to_contain_text(f"{size / 1e6:.1f} MB")
    assert asked == [] and first.workers == []
    cost.box.press("x")
    cost.reaches("ready")  # an edit is enough
    assert first.evaluate("async u => !(await caches.match(u))", old)

    # Chapter 3 goes first, so that its playground is in any sample.
    chapters = sorted(published(), key=lambda chapter: not chapter[0].startswith("03"))
    assert {name for _, solutions in chapters for name in solutions} == set(exercises.EXERCISES)
    for chapter, solutions in sample(chapters):
        with first.expect_popup() as opening:
            first.evaluate("address => { open(address) }", chapter)
        page = opening.value
        page.wait_for_load_state()
        assert "Not attempted" not in page.locator("article").inner_text()
        for name, solution in solutions.items():
            exercise, (mistake, hint) = Exercise(page, name), MISTAKES[name]
            header = re.search(rf"def {name}\(.*", solution)[0]
            exercise.gets(f"{header}\n    return {mistake}", "failed", hint)
            if name in DRAWN:
                own, right = exercise.paths()
                assert own != pytest.approx(right, abs=1e-3)
            exercise.gets(solution, "passed")
            if name in DRAWN:
                own, right = exercise.paths()
                assert own == pytest.approx(right, abs=1e-3)
            assert saved(page, f"code:{name}") == {"version": 1, "value": solution, "done": True}
        if chapter.startswith("03"):
            play_with_own_rule(page)
        page.close()
    assert asked == [file["name"] for file in listed]


def test_the_page_and_the_code_survive_whatever_is_run(visit, site):
    page = visit(f"{site}/book/01-loss.html")
    page.evaluate("delete window.caches")  # as on a site served without https
    page.clock.install()
    asked, cost = downloads(page.context), Exercise(page, "cost")
    cost.press("Run")
    assert cost.verdict()[0] == "not attempted"
    fetched = list(asked)

    def body(*lines):
        return "\n    ".join(["def cost(X, y, w):", *lines])

    for lines, words in [
        (["r = y", "return (r"], "brackets do not pair"),
        (["r = y", "return r[99]"], "index does not fit"),
        (["r = y", "while True: print('again')"], "printed so much"),
        (["r = y", "while True: pass"], "after 5 seconds"),
        (["r = y", "return np.ones(10**8)[0]"], "more memory"),  # 800 MB, which wasm can hold
    ]:
        cost.gets(body(*lines), "failed", words)
        assert "Line 3" in cost.reply.inner_text() and len(cost.reply.inner_text()) < 3000
        assert cost.root.locator(".ll-faulty").text_content().strip() == lines[1]

    markup = r"<img src=x onerror=alert(1)> \(x\) $$y$$"
    cost.gets(body(f"print(r'{markup}')", f"raise ValueError(r'{markup}')"), "failed", markup)
    assert markup in cost.reply.locator("pre").inner_text()
    assert cost.root.locator("img:not(.cm-widgetBuffer), .katex").count() == 0

    # This loop is inside numpy, where Python cannot be interrupted.
    endless = body("return np.convolve(np.ones(10**6), np.ones(10**6))")
    for end, words in [
        (lambda: cost.press("Stop"), "Stopped."),
        (lambda: page.clock.fast_forward(15_000), "after 15 seconds"),
    ]:
        (worker,) = page.workers
        cost.start(endless)
        with worker.expect_event("close"):
            end()
        assert words in cost.verdict()[1] and cost.code == endless
        cost.gets(COST, "passed")
    assert asked == fetched


def test_a_failed_download_keeps_nothing_bad_and_neither_it_nor_a_crash_is_final(browser, site):
    """Without `visit`, since the browser rightly logs these failures as errors."""
    faults = [
        lambda route: route.abort(),
        lambda route: route.fulfill(status=404),
        lambda route: route.fulfill(body=route.fetch().body()[:-100]),
        lambda route: route.fulfill(body="<h1>Sign in to this network</h1>"),
    ]
    with browser.new_context(reduced_motion="reduce") as context:
        held, asked, page = [], downloads(context), context.new_page()
        context.route(lambda url: not url.startswith(site), lambda route: route.abort())
        context.route("**/python_stdlib.zip.*", lambda route: held.append(route))
        page.goto(f"{site}/book/01-loss.html")
        cost = Exercise(page, "cost")

        def next_request():
            while not held:
                page.wait_for_timeout(20)
            return held.pop()

        cost.start(COST)
        route = next_request()
        # The other files download beside the one that is held, so the bar takes time to fill.
        bar = cost.root.get_by_role("progressbar", name="Loading Python").element_handle()
        page.wait_for_function("bar => bar.position > 0.5", arg=bar)
        assert bar.evaluate("bar => bar.position") < 1
        cost.press("Stop")
        assert cost.verdict()[0] == "stopped"
        for fault in faults:
            fault(route)
            cost.reaches("no download")
            assert not page.evaluate("async u => !!(await caches.match(u))", route.request.url)
            cost.press("Retry")
            route = next_request()
        route.continue_()
        assert cost.verdict()[0] == "passed"

        cost.gets("import os\nos.abort()", "failed", "crash")
        cost.gets(COST, "passed")
        assert asked.count("numpy.zip") == 1


def test_typing_resetting_reloading_and_printing_from_a_file(visit):
    page = visit(f"{SITE.as_uri()}/book/01-loss.html")
    assert page.evaluate("typeof linregEditor") == "undefined"
    cost = Exercise(page, "cost")
    starter = cost.code
    assert starter.startswith("def cost(") and "exercises.check" not in starter

    cost.box.press("ControlOrMeta+End")
    page.keyboard.type("if w:\nreturn 1 / 2")  # elsewhere on the page, a slash opens the search
    typed = f"{starter}if w:\n        return 1 / 2"
    assert cost.code == typed
    page.keyboard.press("Tab")
    assert cost.code.endswith("\n            return 1 / 2")
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("ControlOrMeta+Enter")
    assert "opened from a file" in cost.verdict()[1] and cost.code == typed
    expect(cost.root.get_by_text("make serve")).to_be_visible()
    notebook = SITE / "book" / cost.root.locator("a[download]").get_attribute("href")
    assert notebook.name == "01-loss.ipynb" and notebook.is_file()

    expect(cost.box).to_have_accessible_description(re.compile("Esc, then Tab"))
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(cost.root.get_by_role("button", name="Run")).to_be_focused()

    cost.press("Reset")
    assert cost.code == starter and saved(page, "code:cost") is None
    cost.press("Undo")
    page.reload()
    cost = Exercise(page, "cost")
    assert cost.code == typed

    page.emulate_media(media="print")
    assert cost.root.inner_text().strip() == typed
    page.emulate_media(media="screen")
    page.once("dialog", lambda dialog: dialog.accept())
    press_in_drawer(page, "Clear my work")
    assert cost.code == starter


def test_on_a_phone_with_full_storage(visit):
    page = visit("about:blank", **PHONE)
    page.add_init_script(STORAGE["full"])
    page.goto(f"{SITE.as_uri()}/book/01-loss.html")
    cost = Exercise(page, "cost")
    assert cost.box.evaluate("box => getComputedStyle(box).fontSize") == "16px"
    expect(cost.box).to_have_attribute("autocorrect", "off")
    cost.box.fill("r = y")
    for label, code in [("Indent", "    r = y"), ("Outdent", "r = y")]:
        cost.root.get_by_role("button", name=label).tap()
        assert cost.code == code
        expect(cost.box).to_be_focused()
    expect(cost.root).to_contain_text("not saving your code")


def test_the_textarea_serves_until_the_editor_arrives(visit, site):
    page, held = visit(f"{site}/book/01-loss.html"), []
    page.route("**/python/*", lambda route: held.append(route))
    with page.expect_request("**/python/editor.*"):
        cost = Exercise(page, "cost", editor=False)
    cost.box.fill("r = y")
    cost.press("Reset")
    expect(cost.box).to_have_value(re.compile(r"^def cost"))
    cost.press("Undo")
    expect(cost.box).to_have_value("r = y")
    cost.box.press("End")
    held[0].continue_()
    cost = Exercise(page, "cost")
    page.keyboard.type(" - 1")
    assert cost.code == "r = y - 1"
