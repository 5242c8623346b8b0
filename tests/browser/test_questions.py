"""Questions mark themselves, and the reader's work is kept."""

import json
import math
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from linreg_book import exercises
from linreg_book.web.bundles import bundle
from tools.servers import SITE

from .boxes import press_in_drawer
from .formula_boxes import check_both_ways
from .found import CHAPTERS, PHONE, QUESTIONS, STORAGE

FIRST = "book/01-loss.html"
PAPERS = [f"book/reference/paper-{letter}.html" for letter in "abc"]
FIXTURES = sorted((Path(__file__).parent / "fixtures").glob("work-*.json"))

# In the page, since a round trip for each of some 400 replies would take a minute.
GIVE_EVERY_ANSWER = """root => {
    const { kind, replies } = JSON.parse(root.dataset.state);
    const order = [...replies].sort((a, b) => a.right - b.right);
    return order.map((reply) => {
        if (kind === "number") root.querySelector("input").value = +reply.answer.toPrecision(5);
        root.querySelectorAll("button")[kind === "number" ? 0 : replies.indexOf(reply)].click();
        const link = root.querySelector("a");
        const isHere = link?.pathname === location.pathname;
        const heading = isHere
            ? document.querySelector(`${link.hash} > :is(h2, h3, h4)`).textContent
            : link?.textContent.replace("Read again: ", "") + link?.getAttribute("href");
        const words = root.querySelector("[aria-live]").cloneNode(true);
        for (const formula of words.querySelectorAll("[data-latex]:has(.katex)"))
            formula.replaceWith(`$${formula.dataset.latex}$`);
        const said = words.textContent;
        return { ...reply, kind, said, heading };
    });
}"""


# Each listed slip, rounded up, down and to the nearest, at each number of digits. One that lands
# exactly on the right answer cannot be told from it. The right one must pass with the digits asked.
WRONGLY_MARKED = """root => {
    const { prompt, replies: [right, ...slips] } = JSON.parse(root.dataset.state);
    const passes = (text) => {
        root.querySelector("input").value = text;
        root.querySelector("button").click();
        return root.dataset.verdict === "right";
    };
    const roundings = (value) => [-2, -1, 0, 1, 2, 3, 4].flatMap((places) =>
        [Math.floor, Math.round, Math.ceil].map((round) =>
            (round(value * 10 ** places) / 10 ** places).toFixed(Math.max(places, 0))));
    const wrong = slips.flatMap(({ answer }) => roundings(answer))
        .filter((text) => Math.abs(text - right.answer) > 1e-9);
    const fair = [right.answer.toPrecision(3)];
    if (prompt.includes("two decimals")) fair.push(right.answer.toFixed(2));
    return [...wrong.filter(passes), ...fair.filter((text) => !passes(text))];
}"""


def letters(text):
    return re.sub(r"\W", "", text or "")


def choices(page):
    return page.locator(".ll-choice-question")


def answer(question, right):
    replies = json.loads(question.get_attribute("data-state"))["replies"]
    place = [reply["right"] for reply in replies].index(right)
    question.get_by_role("button").nth(place).click()


def badge(page):
    return page.locator(".ll-chapters a", has_text="1. Loss").locator(".ll-progress")


@pytest.mark.parametrize("chapter", [*CHAPTERS, *PAPERS])
def test_every_answer_to_every_question_gets_its_own_reply(visit, site, chapter):
    page = visit(f"{site}/{chapter}")
    assert choices(page).count() >= 4 or chapter in PAPERS
    for box in page.locator("[data-kind=formula]").all():
        check_both_ways(box)
    for box in page.locator(".ll-number-question").all():
        assert box.evaluate(WRONGLY_MARKED) == [], box.get_attribute("data-question")
    for question in page.locator("[data-question]:not([data-kind=formula])").all():
        given = question.evaluate(GIVE_EVERY_ANSWER)
        assert len({one["why"] for one in given}) == len(given) >= 2
        for one in given:
            assert one["said"].startswith("✓" if one["right"] else "✗"), one
            assert one["why"].replace("`", "") in one["said"], one
            passage = one["passage"].replace(".ipynb#cell-id=", ".html#")
            assert one["right"] or letters(one["heading"]) == letters(passage), one
    asked, coded = (page.locator(s).count() for s in ("[data-question]", "[data-exercise]"))
    coded -= page.locator("[data-exercise=own_rule]").count()
    expect(page.locator(".ll-chapters a.current .ll-progress")).to_have_text(
        f"{asked}/{asked + coded}" if coded else "✓"
    )
    fetched = page.evaluate("performance.getEntriesByType('resource').map(e => e.name).join()")
    assert "pyodide" not in fetched


@pytest.mark.parametrize("fixture", ["options-v1.json", "options-v1-later.json"])
def test_every_released_question_and_option_is_still_known(fixture):
    released = json.loads((Path(__file__).parent / "fixtures" / fixture).read_bytes())
    for name, options in released.items():
        known = {str(reply["answer"]) for reply in QUESTIONS[name]["replies"]}
        assert set(options) <= known | QUESTIONS[name]["formerly"].keys(), name


def test_a_reworded_option_opens_as_answered(visit, site):
    page = visit(f"{site}/book/15-how-sure.html")
    old = "The line's all but closes, and a new point's stays near ±2σ"
    record = json.dumps({"version": 1, "value": old, "done": True})
    page.evaluate("r => localStorage['linreg-lab:work:question:sure-two-bands'] = r", record)
    page.reload()
    question = page.locator("[data-question=sure-two-bands]")
    expect(question).to_have_attribute("data-verdict", "right")
    expect(question.locator("[aria-pressed=true]")).to_contain_text("Only the band for the line")


def test_neither_a_reason_nor_length_gives_an_answer_away():
    choices = [one["replies"] for one in QUESTIONS.values() if one["kind"] == "choice"]
    reasoned = [
        reply["right"]
        for replies in choices
        for reply in replies
        if re.search(r"\b(since|because)\b|, as ", reply["answer"])
    ]
    longest = [max(replies, key=lambda reply: len(reply["answer"]))["right"] for replies in choices]
    for verdicts in (reasoned, longest):  # a guess is right about one time in four
        assert 0.15 < sum(verdicts) / len(verdicts) < 0.4


NUMBERS = {
    0.25: {
        "✓": [
            "0.25",
            "1/4",
            "0,25",
            " .250 ",
            "25%",
            "w = 1/4",
            "2.5e-1",
            "¼",
            "０．２５",
            "+2 / 8",
            "1/2/2",
            "−1/−4",
        ],
        "Read as 0.25": ["0,250", "2^-2", "2⁻²", "0.5**2", "1/2²", "√0.0625", "2.5 × 10^(−1)"],
        "usual": ["0.5", "1/2", "0,50", "1/sqrt(4)"],
        "close": ["0.3", "0.252"],
        "but for its sign": ["−0.25", "-0.5^2"],
        "step at a time": ["0", "25"],
        "not a number": ["a quarter", "1/0", "0.2.5", "1 1/4", "<b>1</b>", "-", "1e999"],
    },
    -2 / 3: {"✓": ["−2/3", "-0.67", "– 0,667"], "close": ["-0.66", "-0.7"], "step": ["-1"]},
    1500: {"✓": ["1500", "1,500", "1 500", "1.5e3"], "step at a time": ["1501", "1.5", "1,5"]},
    1: {"✓": ["1.000", "1,0"], "Read as 1000": ["1,000"], "✗": ["1,000"]},
    10**6: {
        "✓": ["10^6", "1000²", "10⁶", "1,000,000", "1000*1000"],
        "not a number": ["2^"],
    },
    0.503: {"✓": ["0.503"], "usual": ["0.50"]},
    0: {"✓": ["0", "-0", "0.0"], "step at a time": ["0.001"]},
}


RENDER_WIDGET = """async ([source, question]) => {
    const widget = await import(`data:text/javascript,${encodeURIComponent(source)}`);
    widget.default.render({ model: { get: () => question }, el: document.body });
}"""


def box_for(visit, right, wrong):
    asked = exercises.number("n", "x", right=(right, "Yes."), wrong=[(wrong, "usual")], passage="P")
    page = visit("about:blank")
    page.evaluate(RENDER_WIDGET, [bundle("question.js"), asked.state])

    def reply_to(typed):
        page.get_by_label("x").fill(typed)
        assert page.locator("[aria-live]").inner_text() == "", "the last verdict has gone"
        page.keyboard.press("Enter")
        return page.locator("[aria-live]").inner_text()

    return reply_to


@pytest.mark.parametrize("value", NUMBERS)
def test_a_box_reads_numbers_as_people_write_them(visit, value):
    reply_to = box_for(visit, value, 0.5)
    for reply, spellings in NUMBERS[value].items():
        for typed in spellings:
            assert reply in reply_to(typed), typed


def test_a_rounding_that_a_slip_shares_needs_another_digit(visit):
    reply_to = box_for(visit, math.exp(0.05), 10**0.05)
    assert "Too few digits" in reply_to("1.1")
    assert "✓" in reply_to("1.05") and "usual" in reply_to("1.12")


def test_reading_the_other_explanations_keeps_the_tick(visit, site):
    page = visit(f"{site}/{FIRST}")
    question = choices(page).first
    answer(question, right=True)
    answer(question, right=False)
    expect(question).to_contain_text("✗ Not quite")
    expect(badge(page)).to_contain_text("1/")
    page.reload()
    expect(question).to_have_attribute("data-verdict", "right")


def test_two_tabs_keep_each_others_answers_and_one_button_clears_them(visit, site):
    page = visit(f"{site}/{FIRST}")
    other = page.context.new_page()
    other.goto(page.url)
    page.evaluate("localStorage.setItem('another-site', 'mine')")
    answer(choices(page).nth(0), right=True)
    answer(choices(other).nth(1), right=False)
    answer(choices(other).nth(2), right=True)
    expect(badge(page)).to_contain_text("2/")
    page.reload()
    verdicts = choices(page).evaluate_all("all => all.map(e => e.dataset.verdict)")
    assert verdicts[:4] == ["right", "wrong", "right", "none"]

    page.once("dialog", lambda dialog: dialog.dismiss())
    press_in_drawer(page, "Clear my work")
    expect(badge(page)).to_contain_text("2/")
    page.once("dialog", lambda dialog: dialog.accept())
    press_in_drawer(page, "Clear my work")
    for tab in (page, other):
        expect(tab.locator("[data-verdict=right], [data-verdict=wrong]")).to_have_count(0)
        expect(badge(tab)).to_have_text("")
    left = page.evaluate("Object.keys(localStorage)")
    assert "another-site" in left and not any(key.startswith("linreg-lab") for key in left)


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda path: path.stem)
def test_work_stored_by_a_release_still_opens(visit, site, fixture):
    stored = json.loads(fixture.read_text(encoding="utf-8"))
    page = visit(f"{site}/{FIRST}")
    page.evaluate("stored => Object.assign(localStorage, stored)", stored)
    page.reload()
    expect(badge(page)).to_contain_text("3/")
    expect(page.locator("[data-verdict=right]")).to_have_count(2)
    expect(page.locator("[data-verdict=wrong]")).to_have_count(1)
    page.locator("[data-exercise=cost]").scroll_into_view_if_needed()
    expect(page.locator("[data-exercise=cost] .cm-content")).to_contain_text("# my own words")


@pytest.mark.parametrize("script", STORAGE.values(), ids=STORAGE)
def test_failing_storage_is_mentioned_and_breaks_nothing(visit, site, script):
    page = visit("about:blank", **PHONE)
    page.add_init_script(f"if (location.protocol === 'http:') {{ {script} }}")
    page.goto(f"{site}/{FIRST}")
    answer(choices(page).first, right=True)
    expect(choices(page).first).to_contain_text(re.compile("✓ Right.*not saving your work"))
    assert page.evaluate("document.documentElement.dataset.theme") == "light"


def test_corrupt_records_are_ignored(visit, site):
    page = visit(f"{site}/{FIRST}")
    names = choices(page).evaluate_all("all => all.map(e => `question:${e.dataset.question}`)")
    junk = ["{", "null", '{"version":1,"value":7}', '{"version":99,"value":"x","done":true}']
    records = dict(zip(names, junk, strict=False)) | {"code:cost": "[]"}
    page.evaluate(
        "stored => Object.assign(localStorage, stored)",
        {f"linreg-lab:work:{name}": text for name, text in records.items()},
    )
    page.reload()
    expect(badge(page)).to_have_text("")
    answer(choices(page).first, right=True)
    expect(badge(page)).to_contain_text("1/")


def test_a_widget_typesets_its_formulas_and_leaves_the_rest_as_text(visit):
    prompt = r"At $5 or $6, is $w_1^2$, or $\text{<img src=x>}$, `$a$`?"
    page = visit("about:blank")
    asked = exercises.number("n", prompt, right=(1, "Yes."), passage="P")
    page.evaluate(RENDER_WIDGET, [bundle("question.js"), asked.state])
    assert page.locator("label").text_content() == "At $5 or $6, is w12, or <img\xa0src=x>, $a$?"
    assert page.locator("math msubsup").count() == 1 and page.locator("img").count() == 0


@pytest.mark.parametrize("paper", PAPERS)
def test_a_wrong_answer_on_a_paper_leads_to_the_chapter_that_teaches_it(visit, site, paper):
    page = visit(f"{site}/{paper}")
    states = page.locator("[data-question]").evaluate_all("all => all.map(e => e.dataset.state)")
    for reply in (reply for state in states for reply in json.loads(state)["replies"]):
        chapter, anchor = re.fullmatch(
            r".*\(\.\./(.*)\.ipynb#cell-id=(.*)\)", reply["passage"]
        ).groups()
        assert f'id="{anchor}"' in (SITE / f"book/{chapter}.html").read_text(encoding="utf-8")
    box = page.locator("[data-question]").first
    box.get_by_role("textbox").fill("m + 17")
    box.get_by_role("textbox").press("Enter")
    link = box.get_by_role("link", name="Read again: Chapter")
    assert page.request.get(link.evaluate("link => link.href")).ok
