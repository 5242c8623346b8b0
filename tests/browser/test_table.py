"""A reader's own table on the built site: from a file to a prediction, and into the figures."""

import io
import json
from pathlib import Path

import pandas as pd
import pytest
import statsmodels.api as sm
from playwright.sync_api import expect

import linreg_lab as ll
from linreg_book import figures
from tests.lab.comparison.test_readings import code_in_a_feature, flats

from .boxes import SHARE_THE_WORKER
from .driver import TOUCH, Driver
from .found import sample
from .table import CHAPTER, TableForm, finished

REAL = {
    "statecrime": (sm.datasets.statecrime.load().data.reset_index(), "murder"),
    "grunfeld": (sm.datasets.grunfeld.load().data, "invest"),
    "cpunish": (sm.datasets.cpunish.load().data, "EXECUTIONS"),
    "ccard": (sm.datasets.ccard.load().data, "AVGEXP"),
    "co2": (sm.datasets.co2.load().data[::9].rename_axis("week").reset_index(), "co2"),
}
FIRMS = REAL["grunfeld"][0]
FIXTURES = Path(__file__).parent / "fixtures"
DROP = """(root, [name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    root.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
PASTE = """(box, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, cancelable: true }));
}"""
STORE = """({ text, ...record }) => new Promise((resolve) => {
    indexedDB.open("linreg-lab").onsuccess = ({ target: { result } }) => {
        const change = result.transaction("tables", "readwrite");
        const bytes = new TextEncoder().encode(text).buffer;
        change.objectStore("tables").put({ ...record, bytes }, "own");
        change.oncomplete = () => resolve();
    };
})"""


@pytest.fixture(scope="module")
def form(browser, site):
    """One phone for the whole file, since starting Python is most of the cost."""
    context, problems = browser.new_context(**TOUCH, reduced_motion="reduce"), []
    context.add_init_script(SHARE_THE_WORKER)
    context.on("weberror", lambda error: problems.append(error.error.stack))
    context.on("request", lambda sent: sent.method == "GET" or problems.append(sent.url))
    page = context.new_page()
    page.goto(f"{site}/{CHAPTER}")
    form = TableForm(page)
    form.press("Use an example")
    page.get_by_text("ames-400.csv: 400 rows").wait_for(timeout=120_000)
    yield form
    context.close()
    assert problems == []


def opened(form, address):
    with form.page.expect_popup() as opening:
        form.page.evaluate("address => { open(address) }", address)
    opening.value.wait_for_load_state()
    return opening.value


def errors(form):
    assert form.press("Fit") == ""
    return list(form.numbers("Errors in").values())


def as_printed(report):
    return pytest.approx(list(report.errors["rmse"]), rel=3e-3)


@pytest.mark.parametrize("name", sample(REAL))
def test_a_real_table_goes_from_a_dropped_file_to_the_notebooks_prediction(form, name):
    table, target = REAL[name]
    text = table.to_csv(index=False)
    report = ll.compare(pd.read_csv(io.StringIO(text)), target)
    form.root.evaluate(DROP, [f"{name}.csv", text])
    form.root.get_by_text(f"{name}.csv: {len(table)} rows").wait_for(timeout=120_000)
    form.set("Target", target)
    assert errors(form) == as_printed(report)
    assert all(
        finding in form.root.inner_text() for finding in report.findings if "index" not in finding
    )

    row = table.loc[report.train.index[:1], list(report.preprocessor.used)]
    for column, value in row.astype(str).iloc[0].items():
        form.set(column, value)
    assert form.press("Predict") == ""
    expected = report.predict(row).iloc[0]
    assert list(form.numbers("The prediction").values()) == pytest.approx(list(expected), 1e-3)
    assert form.page.evaluate("document.documentElement.scrollWidth") == 390


def test_a_file_written_otherwise_needs_only_its_encoding(form):
    table = FIRMS.rename(columns={"invest": "投资"})
    text = "Firms, 1935 on\n" + table.to_csv(
        index=False, sep=";", decimal=",", lineterminator="\r\n"
    )
    text = text.replace("IBM", "ibm", 3) + ";;;;\r\n\r\n"
    assert "not text in UTF-8" in form.choose(text.encode("gbk"))
    expect(form.root.get_by_role("button", name="Fit", exact=True)).to_be_hidden()
    link = form.root.get_by_role("link", name="Read more").get_attribute("href")
    assert f'id="{link.split("#")[1]}"' in form.page.request.get(link).text()
    assert form.set("Encoding", "gb18030") == ""
    form.set("Target", "投资")
    assert errors(form) == as_printed(ll.compare(FIRMS, "invest"))

    form.set("Read as: year", "category")
    assert form.root.get_by_text("Errors in").count() == 0  # it would describe another model
    form.set("Groups", "firm")
    form.root.get_by_role("checkbox", name="capital").uncheck()
    other = FIRMS.astype({"year": "category"}).drop(columns="capital")
    assert errors(form) == as_printed(ll.compare(other, "invest", groups="firm"))


def test_a_workbook_is_read_and_a_huge_file_changes_nothing(form):
    fetched = "performance.getEntriesByType('resource').some(one => /openpyxl/.test(one.name))"
    assert not form.page.evaluate(fetched)
    with pd.ExcelWriter(file := io.BytesIO()) as writer:
        FIRMS[:30].to_excel(writer, sheet_name="Old", index=False)
        FIRMS.to_excel(writer, sheet_name="New", index=False, startrow=2)
    assert "Several sheets" in form.choose(file.getvalue(), "firms.xlsx")
    assert form.press("Read New") == "" and form.page.evaluate(fetched)
    assert "limit of 5 MB" in form.choose(b"1" * 5_000_001)
    expect(form.root.get_by_text("firms.xlsx: 220 rows")).to_be_visible()


def test_a_question_is_answered_and_a_decision_overruled_by_a_button(form):
    table, _ = code_in_a_feature(*flats(0))
    form.choose(
        table.assign(rate=(table["rent"] / flats(0)[0]["area"]).round(1)).to_csv(index=False)
    )
    form.set("Target", "rent")
    assert "Possible leak" in form.press("Fit")
    assert form.press("Leave out rate") == ""
    assert list(form.numbers("Errors in").values()) == as_printed(ll.compare(table, "rent"))
    assert form.press("Keep -999 in area as a number") == ""
    kept = ll.compare(table, "rent", missing={"area": []})
    assert list(form.numbers("Errors in").values()) == as_printed(kept)
    form.set("Order in time", "true")
    assert errors(form) == as_printed(ll.compare(table, "rent", missing={"area": []}, order=True))


def test_a_pasted_table_stays_text(form):
    names = {"value": "<img src=x> $a$", "firm": "__proto__"}
    table = FIRMS.rename(columns=names).replace("IBM", "The <b>IBM</b>")
    form.root.get_by_label("Or paste").evaluate(PASTE, table.to_csv(index=False, sep="\t"))
    form.root.get_by_text("The pasted table: 220 rows").wait_for(timeout=120_000)
    form.set("Target", "invest")
    assert errors(form) == as_printed(ll.compare(table, "invest"))
    assert "__proto__ = The <b>IBM</b>" in form.numbers("Weights")
    assert form.root.locator("img, b:not([data-number]), .katex").count() == 0


def store(form, version):
    form.page.evaluate(STORE, json.loads((FIXTURES / f"table-v{version}.json").read_bytes()))


def test_the_front_page_draws_a_stored_table_in_its_own_simple_figure(form, site):
    store(form, 2)
    page = opened(form, f"{site}/book/intro.html")
    page.get_by_role("button", name="Use my table").click()
    page.locator("[data-own]").wait_for(timeout=120_000)
    data = Driver(page.locator("[data-own]")).data
    assert data["simple"] and [y for _, y in data["points"]] == [640, 1180, 1520, 900, 1250]
    page.close()


def test_every_figure_offers_the_table_until_it_is_cleared(form, site):
    store(form, 1)
    page = opened(form, f"{site}/book/03-learning-rate.html")
    books = page.locator("[data-figure=learning-rate]:not([data-own])").first
    own = page.locator(".ll-own-figure")

    def use_my_table():
        books.get_by_role("button", name="Use my table").click()
        own.locator("[data-own]").wait_for(timeout=120_000)
        return Driver(own.locator("[data-own]"))

    figure = use_my_table()
    assert figure.data["limit"] == pytest.approx(2)
    figure.check()
    figure.button("Converge").click()
    assert figure.words.startswith("Converging")
    assert "Your table: rents.csv" in own.inner_text() and books.is_hidden()
    assert figure.button("Copy link").count() == 0
    own.get_by_label("Z-score").uncheck()
    raw = figures.LearningRate([48.5, 72, 95.5, 60, 81], [640, 1180, 1520, 900, 1250])
    assert finished(own) == ""
    assert Driver(own.locator("[data-own]")).data["limit"] == pytest.approx(raw.data["limit"])
    own.get_by_role("button", name="Use the book's data").click()
    assert books.is_visible() and own.count() == 0

    use_my_table()
    page.locator('a[href^="#figure/v1/learning-rate?"]:visible').first.click()
    assert books.is_visible() and own.count() == 0

    again = opened(form, f"{site}/{CHAPTER}")
    expect(again.get_by_text("rents.csv: 6 rows")).to_be_visible()
    expect(again.get_by_label("Target", exact=True)).to_have_value("rent")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_text("Clear my work").dispatch_event("click")
    expect(books.get_by_role("button", name="Use my table")).to_be_hidden()
    expect(again.get_by_text("rents.csv")).to_have_count(0)
    page.close()
    again.close()


def test_a_long_fit_shows_progress_and_stops(form):
    rows = pd.concat([FIRMS] * 60, ignore_index=True).astype({"year": int})
    form.choose(rows.assign(zone=[f"z{k % 100}" for k in rows.index]).to_csv(index=False))
    form.root.get_by_role("button", name="Fit", exact=True).click()
    expect(form.root.get_by_text("Fitting")).to_be_visible(timeout=60_000)
    assert form.press("Stop").startswith("Stopped.")
