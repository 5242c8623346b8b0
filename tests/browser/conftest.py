import pytest

from tools.browser import chromium
from tools.servers import served_site


@pytest.fixture(scope="session")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def site():
    with served_site() as address:
        yield address


@pytest.fixture
def visit(browser):
    """Open a page with the outside world blocked. Any error or outside request fails the test."""
    contexts, problems = [], []

    def outside(route):
        problems.append(f"outside request: {route.request.url}")
        route.abort()

    def open_page(address, **options):
        defaults = {"viewport": {"width": 1280, "height": 1000}, "reduced_motion": "reduce"}
        contexts.append(browser.new_context(**defaults | options))
        contexts[-1].route(lambda url: not url.startswith(("http://127.0.0.1:", "file:")), outside)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.on(
            "console", lambda m: m.type == "error" and problems.append(f"{m.text} {m.location}")
        )
        page.goto(address)
        page.evaluate("async () => { await window.MathJax?.startup?.promise }")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []
