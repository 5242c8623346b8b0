"""The pages and figures of the built site, found by looking, so that new ones are covered."""

import json
import os
import re
from html import unescape
from pathlib import Path

from tools.servers import SITE

PAGES = sorted(path.relative_to(SITE).as_posix() for path in (SITE / "book").rglob("*.html"))
assert PAGES, "The site is not built. Run `make book` first."
CHAPTERS = [page for page in PAGES if re.match(r"book/(\d|primer)", page)]


def sample(cases):
    """Every sixth of the cases of a slow test of shared code. `make test-all` tries them all."""
    return list(cases)[:: 1 if os.environ.get("EVERY_CASE") else 6]


def figures_on(page):
    return re.findall(r'data-figure="([\w-]+)"', (SITE / page).read_text(encoding="utf-8"))


FIGURES = [(page, name, k) for page in PAGES for k, name in enumerate(figures_on(page))]
CUT_OFF = (Path(__file__).parent / "cut_off.js").read_text(encoding="utf-8")
STEP_THROUGH = (Path(__file__).parent / "step_through.js").read_text(encoding="utf-8")
PHONE = {"viewport": {"width": 375, "height": 740}, "has_touch": True, "is_mobile": True}
# Run before a page's own scripts, each makes storage fail as it does in a real browser.
STORAGE = {
    "blocked": """Object.defineProperty(window, "localStorage", {
        get() { throw new DOMException("Access is denied.", "SecurityError"); } })""",
    "full": """for (let size = 2 ** 22, k = 0; size >= 1; k++)
        try { localStorage.setItem(`filler${k}`, "x".repeat(size)); } catch { size /= 2; }""",
}


def questions_on(page):
    text = (SITE / page).read_text(encoding="utf-8")
    states = re.findall(r'data-question="[\w-]+" data-state="([^"]*)"', text)
    return [json.loads(unescape(state)) for state in states]


QUESTIONS = {question["name"]: question for page in PAGES for question in questions_on(page)}
