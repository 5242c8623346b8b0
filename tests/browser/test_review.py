"""The mixed quiz, the folded answers beside it, and the teachers' links to figures."""

import json
import re
from functools import cache
from html import unescape
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import expect

from tools.servers import SITE

from .boxes import press_in_drawer
from .found import CUT_OFF, PAGES, PHONE, STORAGE
from .test_questions import answer, letters

REVIEW, TEACHERS = "book/reference/review.html", "book/reference/teachers.html"
LESSONS = [page for page in PAGES if "/reference/" not in page]
FIXTURES = Path(__file__).parent / "fixtures"

# Plays rounds in the page, missing the questions named. Each wrong answer is then put right.
PLAY = """(root, { asked, rounds, miss }) => Array.from({ length: rounds }, () => {
    const asWritten = (element) => {
        const copy = element.cloneNode(true);
        for (const formula of copy.querySelectorAll("[data-latex]"))
            formula.replaceWith(`$${formula.dataset.latex}$`);
        return copy.textContent;
    };
    root.querySelector(".ll-quiz-go").click();
    const round = [];
    for (let card; (card = root.querySelector("[data-card]")); ) {
        const name = card.dataset.card;
        const give = (right) => {
            const reply = asked[name].replies.find((one) => one.right === right);
            const label = reply.answer.replaceAll("`", "");
            [...card.querySelectorAll("button")].find((b) => asWritten(b) === label).click();
        };
        if (miss.includes(name)) give(false);
        give(true);
        round.push({ name, said: asWritten(card), link: card.querySelector("a").href });
        root.querySelector(".ll-quiz-go").click();
    }
    return round;
})"""


@cache
def source(page):
    return (SITE / page).read_text(encoding="utf-8")


@cache
def asked():
    """The choice questions, as the chapters' own pages hold them."""
    found = (
        json.loads(unescape(state)) | {"page": page}
        for page in LESSONS
        for state in re.findall(r'data-question=[^>]*data-state="([^"]*)"', source(page))
    )
    return {one["name"]: one for one in found if one["kind"] == "choice"}


def play(page, rounds=1, miss=()):
    settings = {"asked": asked(), "rounds": rounds, "miss": list(miss)}
    return page.locator("[data-quiz]").evaluate(PLAY, settings)


def names(cards):
    return {card["name"] for card in cards}


def standing(page):
    """How many are to try again, not yet tried, and right."""
    return [int(n) for n in re.findall(r"\d+", page.locator(".ll-quiz-standing").inner_text())]


def stored(site, records):
    held = [{"name": key, "value": text} for key, text in records.items()]
    return {"origins": [{"origin": f"http://{urlsplit(site).netloc}", "localStorage": held}]}


def test_rounds_mix_the_chapters_and_reach_every_question_with_its_passage(visit, site):
    page = visit(f"{site}/{REVIEW}")
    assert standing(page) == [0, len(asked()), 0]
    rounds = play(page, rounds=-(-len(asked()) // 6))
    assert len({asked()[name]["page"] for name in names(rounds[0])}) == 6
    cards = [card for cards in rounds for card in cards]
    assert names(cards) == set(asked()) and standing(page) == [0, 0, len(asked())]
    for card in cards:
        question, link = asked()[card["name"]], urlsplit(card["link"])
        (right,) = (reply for reply in question["replies"] if reply["right"])
        assert right["why"].replace("`", "") in card["said"]
        assert link.path.endswith(question["page"])
        heading = re.search(
            rf'(?s)id="{link.fragment}">.*?<h\d[^>]*>(.*?)</h', source(question["page"])
        )
        assert letters(unescape(re.sub("<.*?>", "", heading[1]))) == letters(right["passage"])
    expect(page.locator(".ll-work p").first).to_contain_text(re.compile("^0 of"))

    # A closed answer prints as its question alone, and the quiz does not print.
    folds = page.locator("article details")
    folds.nth(1).locator("summary").press("Enter")
    page.emulate_media(media="print")
    seen = "all => all.map(e => [...e.children].map(part => part.checkVisibility()))"
    assert folds.evaluate_all(seen)[:3] == [[True, False], [True, True], [True, False]]
    expect(page.locator("[data-quiz]")).to_be_hidden()


def test_a_miss_comes_back_until_a_first_try_is_right(visit, site):
    page = visit(f"{site}/book/01-loss.html")
    answer(page.locator("[data-question=loss-shapes]"), right=True)
    for right in (False, True):
        answer(page.locator("[data-question=loss-half]"), right)
    page.goto(f"{site}/{REVIEW}")
    assert standing(page) == [1, len(asked()) - 2, 1]
    missed = names(play(page, miss=asked())[0])
    assert "loss-half" in missed and len(missed) == 6
    expect(page.locator(".ll-quiz-title")).to_contain_text("0 of 6")
    page.reload()
    again, last = play(page, rounds=2, miss=["loss-half"])
    assert names(again) == missed and names(last) & missed == {"loss-half"}
    expect(page.locator(".ll-work p").first).to_contain_text(re.compile("^2 of"))

    page.once("dialog", lambda dialog: dialog.accept())
    press_in_drawer(page, "Clear my work")
    assert standing(page) == [0, len(asked()), 0]


def test_stored_work_opens_and_a_phone_with_a_keyboard_takes_a_round(visit, site):
    records = {
        "linreg-lab:work:first-try:ridge-units": "{",
        "linreg-lab:work:first-try:lasso-budget": '{"version":99,"value":"x","done":false}',
    }
    for fixture in ("work-v1.json", "quiz-v1.json"):
        records |= json.loads((FIXTURES / fixture).read_text(encoding="utf-8"))
    page = visit(f"{site}/{REVIEW}", storage_state=stored(site, records), **PHONE)
    chosen = {name for name, q in asked().items() if re.match(r"book/(0[1-4]|1[12])", q["page"])}
    assert standing(page) == [2, len(chosen) - 4, 2]
    first = names(play(page)[0])
    assert {"loss-half", "loss-constant"} < first < chosen

    ticked = page.locator("[data-quiz] input:checked")
    for _ in range(2):
        ticked.first.press("Space")
    expect(page.get_by_role("button", name="Another round")).to_be_disabled()
    page.get_by_role("checkbox").last.press("Space")
    for key in ("Tab", "Enter", "Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("[data-card] .ll-reply")).to_contain_text("Read again")
    assert page.evaluate(CUT_OFF) == []
    page.get_by_role("button", name="Next question").tap()
    expect(page.get_by_text("Question 2 of 6")).to_be_focused()
    expect(page.locator("[data-card] legend")).to_be_in_viewport()
    page.get_by_role("button", name="End the round").tap()
    expect(page.locator(".ll-quiz-title")).to_contain_text("of 1 right")


def test_without_storage_misses_still_come_back_during_the_visit(visit, site):
    page = visit("about:blank")
    page.add_init_script(f"if (location.protocol === 'http:') {{ {STORAGE['blocked']} }}")
    page.goto(f"{site}/{REVIEW}")
    first, second = play(page, rounds=2, miss=asked())
    assert names(first) == names(second)
    assert all("not saving your work" in card["said"] for card in first)


def test_the_teachers_examples_count_for_nothing_and_a_link_sets_its_figure(visit, site):
    page = visit(f"{site}/{TEACHERS}")
    answer(page.locator("[data-question]"), right=True)
    expect(page.locator(".ll-work p").first).to_contain_text(re.compile("^0 of"))
    assert page.locator("[data-exercise], .ll-chapters a.current .ll-progress").count() == 0
    page.get_by_role("link", name="a lower rate").click()
    page.wait_for_url(re.compile("#figure/"))
    figure = page.locator("[data-figure=batches]")
    expect(figure.locator(".ll-words")).to_be_in_viewport()
    wanted = {key: float(text) for key, text in parse_qsl(page.url.split("?")[1])}
    assert len(wanted) == 2 and wanted.items() <= figure.evaluate("e => e.figure.state").items()
