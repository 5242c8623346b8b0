"""Python's half of a reader's table on the site, without a browser."""

import inspect
import io
import json
import zipfile

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm

import linreg_lab as ll
from linreg_book import figures
from linreg_book.table.runner import run
from linreg_lab.comparison.errors import Topic
from tests.test_numpy_alone import leaves

UNSET = dict.fromkeys(["sheet", "separator", "header", "decimal", "order", "keep_totals"])
READING = UNSET | {"encoding": "utf-8", "gap": "", "skip": "", "read_as": {}, "missing": {}}
FIRMS = sm.datasets.grunfeld.load().data[["value", "capital", "firm", "invest"]][:100]
FIRMS = FIRMS.sample(frac=1, random_state=0).reset_index(drop=True)
FIRMS["day"] = pd.date_range("2020-01-01", periods=100, freq="5D").strftime("%d/%m/%Y")
FIRMS["large"] = FIRMS["value"] > 500
FIRMS.loc[::9, "capital"] = np.nan
CSV = FIRMS.to_csv(index=False, na_rep="NA")
FEATURES = ["value", "capital", "firm", "day", "large"]
MODEL = {"target": "invest", "features": FEATURES, "named": [], "groups": None}
ROW = {"value": "900", "capital": "", "firm": "us steel", "day": "03/04/2020", "large": "True"}
TOTAL = f"{FIRMS['value'].sum()},,Total,{FIRMS['invest'].sum()},,\n"
COMMAS = FIRMS.to_csv(index=False, sep=";", decimal=",")


@pytest.fixture
def ask(tmp_path):
    def answer(action, file=CSV, reading=None, **options):
        (tmp_path / "table").write_bytes(file.encode() if isinstance(file, str) else file)
        return json.loads(run(action, tmp_path, "firms", READING | (reading or {}), **options))

    return answer


@pytest.fixture(scope="module")
def expected():
    report = ll.compare(pd.read_csv(io.StringIO(CSV)), "invest")
    row = ROW | {"value": 900, "capital": None, "large": True}
    return pytest.approx(list(report.predict(row).iloc[0]), rel=1e-3)


def predicted(ask, file, **reading):
    reply = ask("predict", file, reading, model=MODEL, row=ROW)
    return [float(value.replace(",", "")) for _, value in reply["outputs"][0]["rows"][1:]]


def test_a_file_saved_in_another_way_gives_the_notebooks_prediction(ask, expected):
    FIRMS.to_excel(workbook := io.BytesIO(), index=False)
    for file in CSV, "Firms\n\n" + COMMAS, CSV + TOTAL, workbook.getvalue():
        assert predicted(ask, file) == expected


@pytest.mark.parametrize(
    ("file", "topic", "words", "cure"),
    [
        (CSV.replace("NA", "-"), Topic.NUMBERS, "'capital' holds '-' in row 2", {"gap": "-"}),
        (CSV + "1,2,3,4,5,6,seen\n", Topic.SHIFT, "Row 102 has 7 cells", {"skip": "102, 200"}),
        (CSV.encode("utf-16"), Topic.FILE, "Correct how it was read", {"encoding": "utf-16le"}),
    ],
    ids=["a dash", "a long row", "an encoding"],
)
def test_or_names_the_cause_and_no_python_argument(ask, file, topic, words, cure, expected):
    (fault,) = ask("fit", file, model=MODEL)["faults"]
    assert fault["anchor"] == topic.anchor and words in fault["text"] and "=" not in fault["text"]
    assert predicted(ask, file, **cure) == expected


def test_the_reader_settles_a_kind(ask):
    text = "day,zone\n03/04/20,1\n05/06/21,2\n"
    day, _ = ask("read", text)["columns"]
    assert "whether the day or the month" in day["fault"] and day["isFeature"]
    read_as = {"day": "month-first", "zone": "category", "gone": "number"}
    day, zone = ask("read", text, {"read_as": read_as})["columns"]
    assert day["values"] == "2020-03-04 to 2021-05-06" and zone["read_as"] == "category"


def test_standard_errors_are_those_of_statsmodels_on_the_training_rows(ask):
    train = ll.compare(FIRMS, "invest").train
    peer = sm.OLS(train["invest"], sm.add_constant(train.drop(columns="invest"))).fit()
    outputs = ask("fit", model=MODEL)["outputs"]
    (grid,) = (one for one in outputs if one.get("caption", "").startswith("Standard errors"))
    assert [float(row[2]) for row in grid["rows"][1:]] == pytest.approx(list(peer.bse), rel=6e-3)


def test_the_form_starts_with_a_row_that_predicts_and_says_what_is_odd(ask):
    options = {"file": COMMAS, "model": MODEL}
    row = {field["name"]: field["value"] for field in ask("fit", **options)["fields"]}
    assert "," in row["value"] and ask("predict", row=row, **options)["outputs"][0]["notes"] == []
    far = ask("predict", row=row | {"value": "1e6"}, **options)
    assert "extrapolation" in far["outputs"][0]["notes"][0]
    assert "'value' holds 'x'" in ask("predict", row=row | {"value": "x"}, **options)["message"]


def test_a_table_over_a_limit_is_refused(ask):
    labels = "street,y\n" + "".join(f"s{k % 400},{k % 7}\n" for k in range(4000))
    pd.DataFrame(np.ones((3, 301))).to_excel(wide := io.BytesIO(), index=False)
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", bytes(26_000_000))
    model = MODEL | {"target": "y", "features": ["street"]}
    for file, words in [
        (labels, "limit is 300. These columns make the most features: 'street'"),
        (wide.getvalue(), "301 columns"),
        (packed.getvalue(), "unpacks to 26 MB"),
    ]:
        (fault,) = ask("fit", file, model=model)["faults"]
        assert fault["anchor"] == Topic.SIZE.anchor and words in fault["text"]


TAKERS = [kind for kind in figures.LiveFigure.__subclasses__() if "feature" in kind.takes]


@pytest.mark.parametrize("kind", TAKERS, ids=lambda kind: kind.name)
def test_each_figure_that_takes_data_draws_the_readers_complete_rows(ask, kind):
    names = ["capital", "value"][: kind.takes.count("feature")]
    rows = FIRMS[[*names, "invest"]].dropna()
    rows = rows - rows.mean() if kind is figures.Map else rows
    direct = kind(rows[names], rows["invest"]) if "target" in kind.takes else kind(rows[names])
    options = {"model": MODEL, "features": names, "target": "invest", "scaled": False}
    reply = ask("draw", CSV.replace("NA", "-9999") + TOTAL, name=kind.name, **options)
    assert "We left out 12 rows with a missing value." in reply["notes"]
    assert leaves(reply["outputs"][0]["data"]) == pytest.approx(leaves(direct.data))


def test_no_figure_that_takes_data_is_forgotten():
    for kind in figures.LiveFigure.__subclasses__():
        arguments = set(inspect.signature(kind.__init__).parameters)
        assert bool(kind.takes) == bool(arguments & {"x", "X", "report"}), kind.name
