"""A raw table goes in, and the report predicts from raw rows as a hand-built pipeline does."""

import datetime
import io
import pickle
import warnings

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import linreg_lab as ll
from linreg_book import figures
from linreg_lab.comparison import treatments
from linreg_lab.comparison.columns import Column
from linreg_lab.comparison.raw import Kind

N = 120
PREMIUM = {"Centre": 700, "North": 250, "Harbour": 0}
FLAT = {"size": 45, "district": "Harbour", "listed": "2023-06-01", "lift": True}


def true_rent(rows):
    days = (pd.to_datetime(rows["listed"]) - pd.Timestamp("2022-01-01")).dt.days
    return 100 + 10 * rows["size"] + rows["district"].map(PREMIUM) + 0.2 * days + 50 * rows["lift"]


def read_back(table):
    return pd.read_csv(io.StringIO(table.to_csv(index=False)))


rng = np.random.default_rng(0)
RENTS = pd.DataFrame(
    {
        "size": rng.uniform(30, 120, N).round(1),
        "district": rng.choice(list(PREMIUM), N, p=[0.25, 0.55, 0.2]),
        "listed": pd.to_datetime(rng.integers(19_000, 19_700, N), unit="D"),
        "lift": rng.random(N) < 0.7,
    }
)
RENTS = read_back(RENTS.assign(rent=(true_rent(RENTS) + rng.normal(0, 10, N)).round()))
NOISE = rng.normal(size=N).round(3)
SOME = np.arange(N) % 7 == 0


@pytest.fixture(scope="module")
def report():
    return ll.compare(RENTS, "rent")


def prepared(report):
    return pd.concat([report.train, report.test]).sort_index()


def test_a_new_flat_gets_its_true_rent(report):
    predicted = report.predict(FLAT)
    assert list(predicted) == ["ols", "lad", "ridge", "lasso"]
    assert_allclose(predicted.iloc[0], true_rent(pd.DataFrame([FLAT]))[0], atol=10)
    terms = ["size", "district = Centre", "district = Harbour", "listed (days)", "lift"]
    assert list(report.weights.index[1:]) == terms and report.fits["ols"].dependent == ()
    assert "commonest label: district = North." in repr(report)


def test_the_figure_puts_a_label_before_its_column(report):
    names = figures.Compare(report).data["names"]
    assert names[:3] == ["size", "Centre (district)", "Harbour (district)"]


def test_predictions_agree_with_a_pipeline_built_by_hand():
    table = RENTS.assign(size=RENTS["size"].mask(SOME), district=RENTS["district"].shift(9))
    table.loc[20:25, "district"] = ["Moor", "Fen", "Heath"] * 2
    report = ll.compare(read_back(table), "rent")
    new = pd.DataFrame([FLAT, FLAT | {"size": np.nan, "district": "Fen"}], index=[900, 901])
    rows = pd.concat([table, new]).fillna({"district": "none"})
    rows["listed"] = [datetime.date.fromisoformat(day).toordinal() for day in rows["listed"]]
    train = rows.loc[report.train.index]
    assert len(train) + len(report.test) == N
    pooling = OneHotEncoder(min_frequency=4, drop=["North"], sparse_output=False)
    columns = make_column_transformer(
        (SimpleImputer(strategy="median"), ["size", "listed", "lift"]), (pooling, ["district"])
    )
    peers = {
        "ols": LinearRegression(),
        "ridge": Ridge(report.validation["ridge"].best_lam),
        "lasso": Lasso(report.validation["lasso"].best_lam / (2 * len(train)), tol=1e-12),
    }
    for method, peer in peers.items():
        pipeline = make_pipeline(columns, StandardScaler(), peer).fit(train, train["rent"])
        assert_allclose(report.predict(new)[method], pipeline.predict(rows.loc[new.index]), 1e-7)
    assert all(label in report.treatments["district"] for label in ("Fen", "9 rows", "'North'"))


def test_the_preprocessor_owes_nothing_to_the_test_rows():
    table = RENTS.assign(size=RENTS["size"].mask(SOME))
    before = ll.compare(table, "rent")
    table.loc[before.test.index, ["size", "district"]] = [500, "Moor"]
    after = ll.compare(table, "rent")
    pd.testing.assert_frame_equal(after.train, before.train)
    with pytest.warns(ll.DataWarning, match="'Moor', which no training row has"):
        after.predict(FLAT | {"district": "Moor"})
    assert "only in test rows count as rare, or else as the commonest: district" in repr(after)


@pytest.mark.parametrize(
    "row",
    [
        pd.Series(FLAT),
        [FLAT],
        {name: [value] for name, value in FLAT.items()},
        read_back(pd.DataFrame([FLAT]).iloc[:, ::-1].assign(rent=None, note="sunny")),
        {f" {name.upper()}": value for name, value in FLAT.items()},
        FLAT | {"district": " harbour", "lift": 1, "listed": datetime.date(2023, 6, 1)},
        FLAT | {"size": "45", "listed": "1 June 2023"},
        FLAT | {"lift": "true", "listed": "2023-06-01T08:00+08:00"},
        pd.DataFrame([FLAT]).convert_dtypes().astype({"district": "category"}),
    ],
)
def test_a_row_may_come_in_any_form(report, row):
    assert_array_equal(report.predict(row), report.predict(FLAT))


@pytest.mark.parametrize(
    ("change", "warning", "same_as"),
    [
        ({"district": np.nan}, r"'district' holds \(gap\)", {"district": "North"}),
        ({"lift": None}, "'lift' has 1 missing value.*used True", {"lift": True}),
        ({"listed": np.nan}, "'listed' has 1 missing value.*used 202", {"listed": None}),
        ({"size": 484}, "'size' holds 484, far outside", {"size": 484.0}),
        ({"listed": "2031-01-01"}, "'listed' holds 2031-01-01, far", {"listed": "2031-01"}),
    ],
)
def test_a_surprise_in_a_new_row_gets_a_warning(report, change, warning, same_as):
    with pytest.warns(ll.DataWarning, match=warning) as caught:
        predicted, expected = report.predict(FLAT | change), report.predict(FLAT | same_as)
    assert_array_equal(predicted, expected)
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ({"size": 45, "lift": True}, "lack the column.s. 'district', 'listed'"),
        (FLAT | {"district": "Harbor"}, "'Harbor' in row 0.*Did you mean 'Harbour'"),
        (FLAT | {"district": "Moor"}, "They are 'North', 'Harbour', 'Centre'"),
        (FLAT | {"size": "45 m2"}, "'size' holds '45 m2'"),
        (FLAT | {"size": np.inf}, "'size' holds 'inf' in row 0"),
        (FLAT | {"listed": "03/04/2023"}, "'listed' holds '03/04/2023'"),
        (FLAT | {"listed": 19_500}, "a date is needed"),
        (FLAT | {"lift": "maybe"}, "True or False"),
        (FLAT | {"size": [1, 2], "lift": [True]}, "differ in length"),
        (list(FLAT.values()), "no column names"),
        (RENTS.head(0), "empty"),
        (RENTS.iloc[:, [0, 0, 1, 2, 3]], "two columns named 'size'"),
    ],
)
def test_a_row_that_cannot_be_read_is_refused(report, rows, message):
    with pytest.raises(ValueError, match=message):
        report.predict(rows)


DAYS = pd.Series(19_000 + np.arange(N) ** 2 % 401)
DATES, TICKS = pd.to_datetime(DAYS, unit="D"), pd.Series(NOISE > -0.8)


@pytest.mark.parametrize(
    ("column", "expected", "said"),
    [
        (
            DATES.dt.tz_localize("UTC").dt.tz_convert("Asia/Tokyo"),
            DAYS,
            "days since 1970: listed, x.",
        ),
        (DATES.dt.date, DAYS, "days since 1970: listed, x."),
        (pd.to_timedelta(DAYS, unit="min"), 60 * DAYS, "seconds: x."),
        (DAYS.astype("Int64"), DAYS, "median: x."),
        (TICKS.astype("boolean"), TICKS, "commonest value: x."),
        (TICKS.astype(object), TICKS, "True became 1, and False 0: lift, x."),
    ],
)
def test_each_type_becomes_numbers_and_survives_a_file(column, expected, said):
    table = RENTS.assign(x=column.mask(SOME))
    report = ll.compare(table, "rent")
    filled = expected.astype(float).mask(SOME)
    assert_allclose(
        prepared(report).iloc[:, -2], filled.fillna(filled[report.train.index].median())
    )
    assert said in " ".join(report.preparation)
    rows = table.loc[report.train.index]
    assert_allclose(
        report.predict(read_back(rows))["ols"], report.fits["ols"].predict(report.train)
    )


def test_spellings_of_one_label_are_merged(report):
    untidy = RENTS["district"].mask(SOME, RENTS["district"].str.upper() + " ")
    merged = ll.compare(RENTS.assign(district=untidy), "rent")
    pd.testing.assert_frame_equal(merged.weights, report.weights)
    assert "merged: district" in repr(merged) and "merged" not in repr(report)


def test_a_numbered_label_is_the_same_however_it_is_typed():
    report = ll.compare(RENTS.assign(zone=pd.Categorical(np.arange(N) % 3 * 10)), "rent")
    one, *same, other = (report.predict(FLAT | {"zone": z}) for z in (10, 10.0, "10", 20))
    assert all(map(one.equals, same)) and not one.equals(other)


def test_many_labels_with_enough_rows_are_all_kept():
    streets = np.tile([f"{a}{b} Street" for a in "ABCDEF" for b in "abcdefghij"], 15)
    table = pd.DataFrame({"street": streets, "rent": np.random.default_rng(1).normal(size=900)})
    report = ll.compare(table, "rent")
    means = table.loc[report.train.index].groupby("street", as_index=False).mean()
    assert_allclose(report.predict(means)["ols"], means["rent"], atol=1e-10)


def test_columns_that_say_nothing_in_training_are_named_and_not_asked_for(report):
    tested = RENTS.index.isin(report.test.index)
    table = RENTS.assign(
        id=range(N), late=np.where(tested, NOISE, np.nan), city=np.where(tested, "Ely", "York")
    )
    wider = ll.compare(table, "rent")
    assert_array_equal(wider.predict(FLAT), report.predict(FLAT))
    assert all(f": {name}." in " ".join(wider.preparation) for name in ("id", "late", "city"))
    with pytest.raises(ValueError, match="No feature is left"):
        ll.compare(table[["city"]].assign(rent=np.sqrt(range(N))), "rent")


def test_a_number_that_never_varied_in_training_is_ignored_with_a_warning(report):
    constant = ll.compare(RENTS.assign(floor=2), "rent")
    with pytest.warns(ll.DataWarning, match="'floor' holds 3, but was always 2"):
        assert_allclose(constant.predict(FLAT | {"floor": 3}), report.predict(FLAT), 1e-6)


def test_a_column_of_ticks_and_blanks_keeps_its_meaning(report):
    ticked = ll.compare(RENTS.assign(lift=np.where(RENTS["lift"], 1, np.nan)), "rent")
    expected = report.predict(FLAT | {"lift": False})["ols"]
    assert_allclose(ticked.predict(FLAT | {"lift": None})["ols"], expected)


def test_new_names_avoid_raw_ones_and_row_labels_may_repeat(report):
    names = {"size": "district = Centre", "rent": "listed (days)"}
    table = RENTS.rename(columns=names).set_axis(["a", "b"] * (N // 2))
    renamed = pickle.loads(pickle.dumps(ll.compare(table, "listed (days)")))
    assert renamed.train.columns.is_unique and renamed.weights.index[1] == "district = Centre"
    assert_array_equal(renamed.predict(table), report.predict(RENTS))
    assert renamed.predict(table).index.equals(table.index)


def test_the_account_of_a_wide_table_is_short_and_stays_text():
    draw = np.random.default_rng(2).choice
    table = RENTS.assign(**{f"<b>{k}": draw(["up", "down"], N) for k in range(20)})
    report = ll.compare(table, "rent")
    assert len(report.preparation) == 3 and list(report.treatments) == list(
        table.drop(columns="rent")
    )
    html = report._repr_html_()
    assert "district, &lt;b&gt;0" in html and "and 15 more" in html and "<b>" not in html


def test_a_quarter_of_the_range_beyond_either_end_counts_as_far(report):
    low, high = report.train["size"].agg(["min", "max"])
    for end, reach in [(high, high - low), (low, low - high)]:
        with warnings.catch_warnings(action="error"):
            report.predict(FLAT | {"size": end + 0.24 * reach})
        with pytest.warns(ll.DataWarning, match="far outside"):
            report.predict(FLAT | {"size": end + 0.26 * reach})


def test_the_most_labels_are_kept_as_scikit_learn_keeps_them():
    counts = np.random.default_rng(3).integers(3, 9, 800)
    texts = np.repeat([f"l{k}" for k in range(800)], counts).astype(object)
    category = treatments.OneHotEncoder(Column("street", Kind.CATEGORY, texts))
    peer = OneHotEncoder(min_frequency=5, max_categories=500).fit(texts[:, None])
    assert category.rare == list(peer.infrequent_categories_[0]) and len(category.names) == 499
