"""What each column is taken for, what stops a run, and what is left out."""

import datetime
import io
import re
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose, assert_array_equal

import linreg_lab as ll
from linreg_lab import datasets
from linreg_lab.comparison.errors import TableError, TableFormatError, Topic
from linreg_lab.comparison.frames import raw_table
from linreg_lab.comparison.raw import Kind
from linreg_lab.comparison.table import checked_table

BOOK = Path(__file__).parents[3] / "book"
RECIPES = (BOOK / "reference/troubleshooting.md").read_text(encoding="utf-8")
_X, _y = datasets.correlated(40, [2, -1])
CLEAN = pd.DataFrame({"size": 50 + 9 * _X[:, 0], "age": _X[:, 1], "rent": 4000 + 600 * _y}).round(1)
CSV = CLEAN.to_csv(index=False)
ROWS = np.arange(40)


def read(text, **options):
    return pd.read_csv(io.StringIO(text), **options)


def holding(values, name="x"):
    """The clean table, with a column that repeats `values`."""
    column = pd.Series(values)
    return CLEAN.assign(**{name: column.iloc[ROWS % len(column)].reset_index(drop=True)})


def passed(table, target="rent", features=None):
    """Each column that is used, as it was read."""
    checked = checked_table(raw_table(table), target, features)
    return {column.name: column for column in [*checked.features, checked.target]}


def is_clean(table, target="rent"):
    values = np.column_stack([column.values for column in passed(table, target).values()])
    return np.array_equal(values, CLEAN)


def refusal(table, topic, target="rent"):
    with pytest.raises(TableFormatError) as caught:
        passed(table, target)
    assert list(caught.value.by_topic()) == [topic]
    assert str(caught.value).endswith(f"troubleshooting.md#{topic.anchor}")
    return str(caught.value)


def test_every_topic_has_its_recipe():
    assert all(f"\n## {topic.value}\n" in RECIPES for topic in Topic)


@pytest.mark.parametrize(
    ("name", "values", "kind"),
    [
        ("x", [True, False, None], Kind.BOOLEAN),
        ("x", ["2024-03-25", "1968-01-02 10:30", None], Kind.DATE),
        ("x", [datetime.date(2024, 3, 25), None], Kind.DATE),
        ("x", pd.to_datetime(ROWS, unit="D"), Kind.DATE),
        ("x", pd.to_timedelta(ROWS, unit="h"), Kind.DURATION),
        ("x", [None], Kind.EMPTY),
        ("x", ["1Fam", "2fmCon", "Duplex"], Kind.CATEGORY),
        ("x", ["1Story", "2Story", "1.5Fin", "2.5Fin", "1.5Unf", "SLvl"], Kind.CATEGORY),
        ("x", ["2 door", "4 door"], Kind.CATEGORY),
        ("x", ["2010-11", "2011-12", "2012-13"], Kind.CATEGORY),
        ("x", ["Level 1", "Level 2", "Level 3"], Kind.CATEGORY),
        ("x", ["None", "NA", "Full"], Kind.CATEGORY),
        ("x", ["true", "false"], Kind.BOOLEAN),
        ("x", ["TRUE", "FALSE", "NA"], Kind.BOOLEAN),
        ("x", ["1", "2", "3+"], Kind.CATEGORY),
        ("x", ["8GB", "16GB", "32GB"], Kind.NUMBER),
        ("x", ["2023 Q4", "2024 Q1"], Kind.DATE),
        ("x", 20230701 + ROWS % 30, Kind.DATE),
        ("x", 20230701 + ROWS, Kind.NUMBER),
        ("x", ["4WD", "2WD"], Kind.CATEGORY),
        ("x", ["4", "f", "r"], Kind.CATEGORY),
        ("x", ["<20", "20-29", "30-39", "40+"], Kind.CATEGORY),
        ("x", ["18-64", "<18", "65+"], Kind.CATEGORY),
        ("x", ["(20, 30]", "(30, 40]"], Kind.CATEGORY),
        ("x", ["1st", "2nd", "3rd", "4th", "5th", "6th", "7th", "8th"], Kind.CATEGORY),
        ("x", ["SW1A 1AA", "M1 1AE"], Kind.CATEGORY),
        ("x", pd.Categorical([1, 2, 3]), Kind.CATEGORY),
        ("x", [f"A{k}" for k in ROWS], Kind.IDENTIFIER),
        ("x", [f"{k} {'abcdefghijklm'[k % 13]}ton Road" for k in ROWS], Kind.IDENTIFIER),
        ("x", [f"A bright flat, {k} steps from the park" for k in ROWS], Kind.FREE_TEXT),
        *[(name, ROWS + 1, Kind.IDENTIFIER) for name in ("id", "Unnamed: 0", "Order", "Sr. No")],
        *[(name, ROWS**3, Kind.IDENTIFIER) for name in ("flatId", "PID", "rownames")],
        *[(name, ROWS + 1, Kind.NUMBER) for name in ("dose", "x", "week_no", "paid")],
        ("year", ROWS + 1980, Kind.NUMBER),
        ("price index", ROWS**2, Kind.NUMBER),
    ],
)
def test_a_column_gets_its_kind(name, values, kind):
    assert passed(holding(values, name))[name].kind is kind


def test_a_named_feature_is_not_an_identifier():
    assert passed(holding(ROWS, "id"), features=["id"])["id"].kind is Kind.NUMBER


@pytest.mark.parametrize("gap", ["NA", "n/a", "?", "None", " "])
def test_a_word_for_a_gap_among_numbers_is_a_gap(gap):
    assert_array_equal(passed(holding([3, "4.5", gap]))["x"].values[:3], [3, 4.5, np.nan])


@pytest.mark.parametrize("name", ["x", "rent"])
@pytest.mark.parametrize(
    ("written", "row"),
    [
        (["86.3 m2", "102 m2", "40 m2"], 0),
        (["3", "4.5", "unknown"], 2),
        ([3, 4.5, "-"], 2),
        (["1", "2", "5+"], 2),
        ([f"({k}.74)" for k in ROWS], 0),
        ([f"{k // 12} ft {k % 12} in" for k in ROWS], 0),
        (["0.7", "0.9", "<0.5"], 2),
        ([f"1:23:{k + 10}" for k in ROWS], 0),
        ([1.5, np.inf], 1),
    ],
)
def test_text_among_numbers_is_named_by_column_row_and_value(written, row, name):
    table = CLEAN.assign(**{name: [*written, *(ROWS[len(written) :] + 0.5)]}).set_axis(ROWS + 100)
    message = refusal(table, Topic.NUMBERS)
    assert f"Column {name!r} holds {str(written[row])!r} in row {100 + row}," in message


DAYS = pd.to_datetime(["2022-04-03 09:30", "1968-03-25 00:00", "2022-05-01 17:05"])


@pytest.mark.parametrize(
    "layout",
    [
        *("%m/%d/%Y", "%d/%m/%Y", "%d.%m.%Y %H:%M", "%m/%d/%Y %I:%M %p", "%Y/%m/%d", "%Y-%m"),
        *(
            "%b-%Y",
            "%m/%Y",
            "%d-%b-%Y",
            "%B %d, %Y",
            "%a, %d %b %Y",
            "%Y年%m月%d日",
            "%Y%m%dT%H%M%S",
        ),
        *("%Y-%m-%dT%H:%M:%S+0100", "%Y-%m-%d %H:%M"),
    ],
)
def test_a_spelling_with_one_reading_gives_the_date_that_pandas_does(layout):
    written = list(DAYS.strftime(layout))
    expected = pd.to_datetime(written, format=layout.replace("+0100", "%z"), utc=True)
    days = (expected - pd.Timestamp(0, tz="UTC")) / pd.Timedelta(days=1)
    assert_allclose(passed(holding([*written, "NA"]))["x"].values[:4], [*days, np.nan], 1e-14)


def test_date_objects_may_mix_with_text():
    table = holding([datetime.datetime(1970, 1, 2, 12), "1970-01-02T13:00+01:00", "?"])
    assert_array_equal(passed(table)["x"].values[:3], [1.5, 1.5, np.nan])


@pytest.mark.parametrize(
    ("written", "words"),
    [
        (["03/04/2020", "05/06/2020"], "'03/04/2020' in row 0, and no date shows whether"),
        (["25-Mar-68", "01-Apr-70"], "'25-Mar-68' in row 0, whose year does not show its century"),
        (["25/04/2022", "04/25/2022"], "'04/25/2022' in row 1, with the month first"),
        (["2024-01-05", "2024-03-01", "2024-02-30"], "'2024-02-30' in row 2, where a date is"),
        (["25/01/2024", "31/02/2024"], "'31/02/2024' in row 1, where a date is"),
        (["2024-01-05", "2024-03-01", "soon"], "'soon' in row 2, where a date is"),
    ],
)
def test_a_date_with_no_reading_or_with_two_is_named(written, words):
    assert words in refusal(holding(written), Topic.DATES)


def test_predict_takes_dates_in_the_order_of_the_training_rows():
    listed = pd.date_range("2023-01-01", periods=40, freq="9D").strftime("%d/%m/%Y")
    report = ll.compare(CLEAN.assign(listed=listed), "rent")
    row = {"size": 50, "age": 0}
    for written, meant in [("03/04/2023", "2023-04-03"), ("10/25/2023", "2023-10-25")]:
        assert_array_equal(*(report.predict(row | {"listed": day}) for day in (written, meant)))


def test_a_label_called_none_stays_a_label():
    table = holding(["Full", "Full", "None", "Parts"], "warranty")
    table["rent"] -= 2000 * (table["warranty"] == "None")
    table.loc[3, "age"] = np.nan
    text, row = table.to_csv(index=False, na_rep="NA"), {"size": 50, "age": 0, "warranty": "None"}
    expected = ll.compare(table, "rent").predict(row)
    report = ll.compare(io.StringIO(text), "rent")
    assert "warranty = None" in report.weights.index
    assert_allclose(report.predict(row), expected)
    assert_allclose(ll.compare(read(text), "rent").predict(row), expected)  # here it became a gap


@pytest.mark.parametrize(
    "labels",
    [
        [True, False],
        [1, 20],
        ["+1", "2e3", ".5", "007"],
        [1e-7, 0.1 + 0.2, 1e22],
        np.float32([0.1, 0.7]),
        pd.to_datetime(["2024-01-01", "2024-06-01"]),
        pd.to_datetime(["2024-01-01 10:00:00.5", "2024-06-01 00:00:00.0"]),
        pd.to_datetime(["2024-01-01", "2024-06-01"], utc=True),
        pd.to_timedelta([1, 2], unit="D"),
        pd.interval_range(0, 3),
        pd.period_range("2024Q1", periods=3, freq="Q"),
    ],
    ids=lambda labels: str(labels[0]),
)
@pytest.mark.parametrize("is_categorical", [True, False])
def test_a_label_is_the_same_after_a_trip_through_csv(labels, is_categorical):
    plain = holding(labels)
    table = plain.astype({"x": "category"})
    report = ll.compare(table, "rent", features=["x"])
    again = read((table if is_categorical else plain).to_csv(index=False))
    assert len(report.weights) == len(labels)
    for rows in (again, plain):
        assert_array_equal(report.predict(rows), report.predict(table))


@pytest.mark.parametrize("dtype", [pl.Categorical, pl.Enum(["1", "2", "3"])])
def test_a_polars_category_stays_a_category(dtype):
    zones = pl.Series(np.resize(["1", "2", "3"], 40)).cast(dtype)
    table = pl.DataFrame(CLEAN.to_dict("list")).with_columns(zone=zones)
    report = ll.compare(table, "rent")
    expected = ll.compare(holding(pd.Categorical([1, 2, 3]), "zone"), "rent")
    pd.testing.assert_frame_equal(report.weights, expected.weights)
    assert_array_equal(report.predict(table[:3]), expected.predict(table[:3]))


@pytest.mark.parametrize("first", ["2104,3,399900", "1985,3,3", "2.5,,-1e3", "0,1,399900", "3,1,2"])
def test_a_file_with_no_header_does_not_lose_its_first_row(first):
    table = read(CSV.replace("size,age,rent", first))
    assert "file's path" in refusal(table, Topic.HEADER, table.columns[-1])
    assert "file's path" in refusal(table.assign(north="south"), Topic.HEADER, "price")


@pytest.mark.parametrize(
    "names",
    [[2104, 3, 7], ["0", "1", "2"], ["1", "2", "3"], ["2019", "2020", "2021"], ["9", "2", "fat"]],
)
def test_columns_may_be_named_by_numbers(names):
    assert is_clean(CLEAN.set_axis(names, axis=1), names[-1])


@pytest.mark.parametrize(
    ("written", "values"),
    [
        (["86.3 m²", "102m²", "9 m²"], [86.3, 102, 9]),
        (["12", "1 200,50", "-3,5"], [12, 1200.5, -3.5]),
        (["$1,200.50", "-$3.25", "$-4.00"], [1200.5, -3.25, -4]),
        (["Rs. 1200", "Rs. 85", "Rs. 9"], [1200, 85, 9]),
        (["48平米", "72.5平米", "9平米"], [48, 72.5, 9]),
        (["980", "1.200", "NA"], [980, 1200, np.nan]),
    ],
)
def test_text_in_a_dataframe_is_read_as_a_file_would_be(written, values):
    assert_array_equal(passed(holding(written))["x"].values[:3], values)


def test_one_message_names_every_column():
    table = CLEAN.astype(object)
    table.loc[3] = "unknown"
    assert all(repr(name) in refusal(table, Topic.NUMBERS) for name in CLEAN)


def test_the_report_says_how_each_column_was_read():
    table = holding(["25/10/2023", "01/11/2023", None], "listed").assign(id=ROWS)
    report = ll.compare(table, "rent")
    assert report.columns[0][:3] == ("rent", "number (target)", 0)
    assert report.columns[3:] == (
        ("listed", "date, day first", 13, "2023-10-25 to 2023-11-01"),
        ("id", "identifier (left out)", 0, "0, 1, 2 and 37 more"),
    )
    assert "no use of id" in report.summary[0] and "day first" in report._repr_html_()


def test_a_table_that_pandas_misread_is_told_to_pass_its_path():
    header, first, rest = CSV.split("\n", 2)
    assert "file's path" in refusal(read(f"{header}\n{first},seen\n{rest}"), Topic.SHIFT, "age")
    with pytest.raises(TableError, match="pass its path"):
        passed(read(CSV.replace(",", ";")))


def rows_kept(table, **options):
    return list(checked_table(raw_table(table), "rent", **options).index)


@pytest.mark.parametrize("place", [0, 17, 40])
@pytest.mark.parametrize("label", ["Total", None])
@pytest.mark.parametrize("summed", [["rent", "size"], ["rent"]])
def test_a_totals_row_is_found_among_any_number_of_dummies(place, label, summed):
    table = holding(["north", "south"]).join(pd.get_dummies(ROWS % 20, prefix="d", dtype=int))
    total = pd.DataFrame([{"x": label, **table[summed].sum().round()}], [-1])
    spoilt = pd.concat([table[:place], total, table[place:]])
    if label is None:
        assert "Row -1 has no label" in refusal(spoilt, Topic.TOTALS)
    assert rows_kept(spoilt, keep_totals=None if label else False) == list(ROWS)
    assert -1 in rows_kept(spoilt, keep_totals=True)


@pytest.mark.parametrize("label", ["{} Total", "Total: {}", "{} subtotal", "{}小计"])
@pytest.mark.parametrize("layout", ["below each", "above each", "at the end"])
@pytest.mark.parametrize("rent", ["sum", "mean"])
def test_subtotals_are_left_out(label, layout, rent):
    table = holding(["North", "South"], "region")
    blocks = [block for _, block in table.groupby("region")]
    totals = [
        pd.DataFrame([block.agg({"size": "sum", "rent": rent})], [-1]).assign(
            region=label.format(name)
        )
        for name, block in table.groupby("region")
    ]
    parts = {
        "below each": [blocks[0], totals[0], blocks[1], totals[1]],
        "above each": [totals[0], blocks[0], totals[1], blocks[1]],
        "at the end": [table, *totals],
    }[layout]
    assert sorted(rows_kept(pd.concat(parts))) == list(ROWS)


def test_labels_that_are_also_the_names_of_statistics_are_data():
    for labels in ["Low", "Average", "High"], ["S", "N"], [f"P{k}" for k in range(39)] + ["Max"]:
        table = holding(labels)
        table.loc[1, "rent"] = 20_000
        assert rows_kept(table) == list(ROWS)


def test_what_is_left_out_or_reinterpreted_is_noted():
    table = holding(["1", "2", "3+"]).rename(columns={"rent": " RENT"})
    table.loc[3, " RENT"] = np.nan
    summary = " ".join(ll.compare(table, "rent").summary)
    assert re.search(r"' RENT'.*'3\+' among a few numbers.*1 row with no", summary)


def test_rows_that_only_look_like_totals_are_data():
    films = CLEAN.assign(title=[f"Film {k}" for k in ROWS])
    films.loc[films["rent"].idxmax(), "title"] = "Total Recall"
    assert passed(films) and passed(holding(["Shell", "Total Energies", "BP"]))
    assert passed(sm.datasets.cpunish.load().data, "EXECUTIONS")  # Texas equals all the rest


def test_clean_tables_are_rarely_said_to_hold_totals():
    rng, stopped = np.random.default_rng(0), 0
    for rows in [8, 15, 40] * 20:
        table = pd.DataFrame(rng.geometric(0.6, (rows, 6)) - 1).assign(y=rng.lognormal(0, 2, rows))
        try:
            passed(table, "y")
        except TableError:
            stopped += 1
    assert stopped <= 1


def test_labels_are_the_same_however_their_letters_are_encoded():
    plain, varied = ["café", "café", "bar", "bar"], ["café", "cafe\u0301", "bar", "ｂａｒ"]
    assert_allclose(*(ll.compare(holding(x), "rent").errors for x in (plain, varied)))


def test_a_table_too_large_is_refused_before_it_is_built_and_its_wide_columns_named(monkeypatch):
    monkeypatch.delattr("linreg_lab.comparison.preparation.Preprocessor.transform")
    draw, rows = np.random.default_rng(0), 90_000
    labels = np.array([f"L{k}" for k in range(500)], dtype=object)
    table = pd.DataFrame({name: draw.choice(labels, rows) for name in ("street", "shop", "bus")})
    with pytest.raises(
        TableFormatError, match=r"limit is 100,000,000.*'street' \(499\), 'shop' \(499\)"
    ):
        ll.compare(table.assign(rent=draw.normal(size=rows)), "rent")


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        (CLEAN, {"target": "rnet"}, "Did you mean 'rent'"),
        (CLEAN.assign(Rent=1), {"target": "RENT"}, "Did you mean 'rent' or 'Rent'"),
        (CLEAN, {"target": ["rent"]}, "holds a list"),
        (CLEAN.assign(rent="high"), {}, "such as 'high'. Choose another column"),
        (CLEAN.assign(rent=pd.Timestamp(0)), {}, "target must hold numbers"),
        (CLEAN.assign(rent=np.nan), {}, "target must hold numbers"),
        (CLEAN.head(0), {}, "no rows"),
        (CLEAN[["age", "age", "rent"]], {}, "Two columns are named 'age'"),
        (CLEAN, {"features": ["rent"]}, "cannot be one"),
        ([[1, 2]], {}, "Pass a path"),
        (CLEAN, {"read_as": {"age": "label"}}, "Use one of 'number'"),
        (CLEAN, {"missing": {"aeg": 1}}, "Did you mean 'age'"),
    ],
)
def test_what_cannot_be_compared_is_refused_without_a_traceback(table, options, message):
    with pytest.raises(TableError, match=message) as caught:
        ll.compare(table, **{"target": "rent"} | options)
    assert caught.value._render_traceback_() == str(caught.value).splitlines()
