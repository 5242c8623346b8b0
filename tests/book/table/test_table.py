"""The site's half of a reader's table, without a browser. csv stands in for Papa Parse."""

import csv
import inspect
import io
import json

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

import linreg_lab as ll
from linreg_book import figures
from linreg_book.table.runner import run
from linreg_lab.comparison.errors import Topic
from tests.test_numpy_alone import leaves

READING = {"header": 1, "decimal": ".", "thousands": "", "gap": "", "skip": "", "kinds": {}}
FIRMS = sm.datasets.grunfeld.load().data[["value", "capital", "firm", "invest"]][:100]
FIRMS["day"] = pd.date_range("2020-01-01", periods=100, freq="5D").strftime("%d/%m/%Y")
FIRMS["large"] = FIRMS["value"] > 500
FIRMS.loc[::9, "capital"] = np.nan
CSV = FIRMS.to_csv(index=False, na_rep="NA")
MODEL = {
    "target": "invest",
    "features": ["value", "capital", "firm", "day", "large"],
    "groups": None,
}
ROW = {"value": "900", "capital": "", "firm": "us steel", "day": "03/04/2020", "large": "True"}


def ask(action, text=CSV, separator=",", reading=None, **options):
    reading = READING | (reading or {})
    lines = list(csv.reader(io.StringIO(text), delimiter=separator))
    table = json.dumps({"cells": lines[max(reading["header"] - 1, 0) :], "reading": reading})
    return json.loads(run(action, table, **options))


def predicted(*given, row=ROW, **reading):
    reply = ask("predict", *given, reading=reading, model=MODEL, row=row)
    return [float(value.replace(",", "")) for _, value in reply["outputs"][0]["rows"][1:]]


def fault(reply):
    (one,) = reply["faults"]
    return next(topic for topic in Topic if topic.anchor == one["anchor"]), " ".join(one["texts"])


@pytest.fixture(scope="module")
def expected():
    report = ll.compare(pd.read_csv(io.StringIO(CSV)), "invest")
    row = ROW | {"value": 900, "capital": None, "large": True}
    return pytest.approx(list(report.predict(row).iloc[0]), rel=1e-5)


HEADER, BODY = CSV.split("\n", 1)
TOTAL = f"{FIRMS['value'].sum()},,Total,{FIRMS['invest'].sum()},,\n"
COMMAS = FIRMS.to_csv(index=False, sep=";", decimal=",")
THOUSANDS = FIRMS.to_csv(index=False, float_format="{:,.3f}".format)


@pytest.mark.parametrize(
    "text",
    [
        CSV,
        f"{HEADER}\n{BODY.upper()}",
        "\n" + CSV.replace("\n", "\n,,\n\n", 4),
        CSV.replace("\n", ",\n"),
    ],
)
def test_a_file_saved_in_another_way_gives_the_notebooks_prediction(text, expected):
    assert predicted(text) == expected


@pytest.mark.parametrize(
    ("text", "separator", "topic", "words", "cure"),
    [
        (COMMAS, ";", Topic.NUMBERS, "'value' holds '3078,5' in row 2", {"decimal": ","}),
        (THOUSANDS, ",", Topic.NUMBERS, "'3,078.500' in row 2", {"thousands": ","}),
        (CSV.replace("NA", "-"), ",", Topic.NUMBERS, "'capital' holds '-' in row 2", {"gap": "-"}),
        ("Firms\n\n" + CSV, ",", Topic.HEADER, "names seem to be in row 3", {"header": 3}),
        ("Firms,,,,,\n" + CSV, ",", Topic.HEADER, "names seem to be in row 2", {"header": 2}),
        (CSV + TOTAL, ",", Topic.TOTALS, "'Total' in row 102", {"skip": "102"}),
        (CSV + "1,2,3,4,5,6,seen\n", ",", Topic.SHIFT, "Row 102 has 7 cells", {"skip": "102, 200"}),
    ],
    ids=lambda value: str(value)[:12],
)
def test_or_names_the_cause_and_the_cure_works(text, separator, topic, words, cure, expected):
    found, message = fault(ask("fit", text, separator, model=MODEL))
    assert found is topic and words in message
    assert predicted(text, separator, **cure) == expected


def test_one_column_and_a_missing_header_are_named():
    assert fault(ask("read", CSV, ";"))[0] is Topic.SEPARATOR
    headless = BODY.split("\n", 1)[1]
    assert fault(ask("read", headless))[0] is Topic.HEADER
    found = ask("read", headless, reading={"header": 0})
    assert found["rows"] == 99 and found["columns"][0]["name"] == "column 1"


def test_columns_are_named_as_pandas_names_them():
    text = ",a,a,b\n1,2,3,4\n"
    assert [c["name"] for c in ask("read", text)["columns"]] == list(pd.read_csv(io.StringIO(text)))


def test_the_reader_settles_a_kind():
    text = "day,zone\n03/04/20,1\n05/06/21,2\n"
    day, _ = ask("read", text)["columns"]
    assert "whether the day or the month" in day["fault"] and day["isFeature"]
    kinds = {"day": "month-first", "zone": "category"}
    day, zone = ask("read", text, reading={"kinds": kinds})["columns"]
    assert day["values"] == "2020-03-04 to 2021-05-06" and zone["read_as"] == "category"


def test_standard_errors_are_those_of_statsmodels_on_the_training_rows():
    train = ll.compare(FIRMS, "invest").train
    peer = sm.OLS(train["invest"], sm.add_constant(train.drop(columns="invest"))).fit()
    rows = ask("fit", model=MODEL)["outputs"][-1]["rows"][1:]
    assert [float(row[2]) for row in rows] == pytest.approx(list(peer.bse), rel=6e-3)


def test_the_form_starts_with_a_row_that_predicts_and_says_what_is_odd():
    options = {"text": COMMAS, "separator": ";", "reading": {"decimal": ","}, "model": MODEL}
    row = {field["name"]: field["value"] for field in ask("fit", **options)["fields"]}
    assert "," in row["value"] and ask("predict", row=row, **options)["outputs"][0]["notes"] == []
    far = ask("predict", row=row | {"value": "1e6"}, **options)
    assert "extrapolation" in far["outputs"][0]["notes"][0]
    assert "'value' holds '9.5'" in ask("predict", row=row | {"value": "9.5"}, **options)["message"]


def test_a_table_with_too_many_labels_is_refused_and_its_wide_column_named():
    text = "street,y\n" + "".join(f"s{k % 400},{k % 7}\n" for k in range(4000))
    model = {"target": "y", "features": ["street"], "groups": None}
    topic, words = fault(ask("fit", text, model=model))
    assert topic is Topic.SIZE and "limit is 300" in words and "'street'" in words


TAKERS = [kind for kind in figures.LiveFigure.__subclasses__() if "feature" in kind.takes]


@pytest.mark.parametrize("kind", TAKERS, ids=lambda kind: kind.name)
def test_each_figure_that_takes_data_draws_the_readers_complete_rows(kind):
    names = ["capital", "value"][: kind.takes.count("feature")]
    rows = FIRMS[[*names, "invest"]].dropna()
    rows = rows - rows.mean() if kind is figures.Map else rows
    direct = kind(rows[names], rows["invest"]) if "target" in kind.takes else kind(rows[names])
    options = {"model": MODEL, "features": names, "target": "invest", "scaled": False}
    reply = ask("draw", name=kind.name, **options)
    assert reply["notes"][0] == "12 row(s) with a gap are left out."
    assert leaves(reply["outputs"][0]["data"]) == pytest.approx(leaves(direct.data))


def test_no_figure_that_takes_data_is_forgotten():
    for kind in figures.LiveFigure.__subclasses__():
        arguments = set(inspect.signature(kind.__init__).parameters)
        assert bool(kind.takes) == bool(arguments & {"x", "X", "report"}), kind.name
