"""A table with two plausible readings gets an honest model, and its clean look-alike no fuss."""

import ast
import re

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression

import linreg_lab as ll
from linreg_lab.comparison.errors import TableFormatError
from linreg_lab.comparison.readings.trial import Trial, dummies

NOISE, SEEDS = 50, range(4)


def flats(seed, n=200):
    draw = np.random.default_rng(seed)
    table = pd.DataFrame(
        {"area": draw.uniform(30, 120, n).round(1), "age": draw.integers(0, 60, n)}
    )
    rent = 300 + 10 * table["area"] - 3 * table["age"] + draw.normal(0, NOISE, n)
    return table.assign(rent=rent.round()), draw


def spoil(table, column, share, code, draw):
    return table.assign(**{column: table[column].mask(draw.random(len(table)) < share, code)})


def adding(table, name, values, effects):
    return table.assign(**{name: values, "rent": table["rent"] + effects})


# Each of these returns a table as it is found, and the same table as it should be read.
def code_in_a_feature(table, draw):
    found = spoil(table, "area", 0.03, -999, draw)
    return found, found.replace(-999, np.nan)


def an_unusual_code(table, draw):
    found = spoil(table, "area", 0.05, -999.25, draw)
    return found, found.replace(-999.25, np.nan)


def counter_in_tens(table, draw):
    found, meant = counter_called_sn(table, draw)
    return found.assign(SN=10 * found["SN"]), meant


def described_in_the_index(table, draw):
    return pd.concat([table, table.describe()]), table


def code_in_the_target(table, draw):
    found = spoil(table, "rent", 0.15, -999, draw)
    return found, found.replace(-999, np.nan)


def code_in_a_rating(table, draw):
    rating = draw.integers(1, 6, len(table))
    found = spoil(adding(table, "rating", rating, 40 * rating), "rating", 0.1, 99, draw)
    return found, found.replace({"rating": 99}, np.nan)


def several_codes_at_once(table, draw):
    found = spoil(spoil(table, "area", 0.04, 9999, draw), "rent", 0.05, -99, draw)
    found = spoil(spoil(found, "age", 0.04, -8, draw), "age", 0.04, -999, draw)
    return found, found.replace([9999, -99, -8, -999], np.nan)


def shop_numbers(table, draw):
    shop = draw.integers(1, 31, len(table))
    found = adding(table, "shop", shop, draw.normal(0, 150, 31)[shop])
    return found, found.astype({"shop": "category"})


def dated(layout):
    def dates(table, draw):
        months = draw.integers(0, 36, len(table))
        days = (np.datetime64("2021-01") + months).astype("datetime64[s]")
        meant = adding(table, "listed", days, 8 * months)
        written = meant["listed"].dt.strftime(layout)
        return meant.assign(listed=written.astype(int) if "b" not in layout else written), meant

    dates.__name__ = f"dates_{layout}"
    return dates


def nearly_sorted(table, draw):
    return table.iloc[np.argsort(table["rent"] + draw.normal(0, 20, len(table)))]


def counter_called_sn(table, draw):
    meant = nearly_sorted(table, draw).reset_index(drop=True)
    return meant.assign(SN=meant.index + 1), meant


def summary_rows(table, draw):
    meant = table.assign(flat=[f"F{k}" for k in table.index])
    rows = (
        table.agg(["mean", "std", "min", "max"]).round(1).assign(flat=["Mean", "SD", "Min", "Max"])
    )
    return pd.concat([meant, rows], ignore_index=True), meant


def summary_rows_in_a_column_of_numbers(table, draw):
    found, meant = summary_rows(table, draw)
    return found.assign(flat=found["flat"].str.removeprefix("F")).rename(
        columns={"flat": "id"}
    ), meant


def genotypes(table, draw):
    kind = draw.integers(0, 3, len(table))
    found = adding(table, "gene", pd.Categorical.from_codes(kind, ["AA", "Aa", "aa"]), 100 * kind)
    return found, found.assign(gene=np.array(["both", "one", "neither"])[kind])


SPOILT = [code_in_a_feature, code_in_the_target, code_in_a_rating, several_codes_at_once]
SPOILT += [shop_numbers, *map(dated, ["%Y%m%d", "%Y%m", "%b-%Y"]), counter_called_sn]
SPOILT += [summary_rows, summary_rows_in_a_column_of_numbers, genotypes]
SPOILT += [an_unusual_code, counter_in_tens, described_in_the_index]


@pytest.mark.parametrize("spoilt", SPOILT, ids=lambda one: one.__name__)
def test_a_spoilt_table_gives_the_model_of_the_table_that_was_meant(spoilt):
    for seed in SEEDS:
        found, meant = spoilt(*flats(seed))
        report, expected = ll.compare(found, "rent"), ll.compare(meant, "rent")
        assert_allclose(report.errors.loc["ols"], expected.errors.loc["ols"], 1e-6)
        assert report.fits["ols"]["area"] == pytest.approx(10, abs=0.8)
        assert not report.is_series


def arguments(choice):
    """The arguments that a choice's sentence tells the reader to pass."""
    name, value = re.search(r"pass (\w+)=(.*)\.$", str(choice)).groups()
    return {name: ast.literal_eval(value)}


@pytest.mark.parametrize(
    "spoilt", [*SPOILT[:3], shop_numbers, dated("%Y%m%d"), summary_rows, genotypes]
)
def test_a_changed_reading_is_at_the_top_and_can_be_overruled(spoilt):
    found, _ = spoilt(*flats(0))
    report = ll.compare(found, "rent")
    (decision,) = report.decisions
    assert repr(report).splitlines()[2] == f"- {decision}"
    overruled = ll.compare(found, "rent", **arguments(decision.choices[0]))
    assert not overruled.decisions
    assert overruled.errors.loc["ols", "rmse"] != report.errors.loc["ols", "rmse"]


def counter_with_an_odd_name(table, draw):
    return nearly_sorted(table, draw).assign(entry=range(1, len(table) + 1))


def price_per_square_metre(table, draw):
    mistyped = np.where(table.index < 3, 1.5, 1)
    return table.assign(rate=(mistyped * table["rent"] / table["area"]).round(1))


@pytest.mark.parametrize(
    ("spoilt", "name"), [(counter_with_an_odd_name, "entry"), (price_per_square_metre, "rate")]
)
def test_a_possible_leak_is_a_question_whose_every_answer_works(spoilt, name):
    for seed in SEEDS:
        table = spoilt(*flats(seed))
        with pytest.raises(TableFormatError, match=f"To leave out {name}, pass") as caught:
            ll.compare(table, "rent")
        (question,) = caught.value.args
        reports = {
            one.label: ll.compare(table, "rent", **arguments(one)) for one in question.choices
        }
        honest = reports[f"Leave out {name}"]
        assert honest.fits["ols"]["area"] == pytest.approx(10, abs=0.5) and not honest.is_series


def test_a_leak_that_the_reader_asked_for_is_still_named():
    report = ll.compare(price_per_square_metre(*flats(0)), "rent", features=["area", "rate"])
    assert "Possible leak: rent is proportional to" in report.summary[1]


def test_a_value_that_may_be_a_code_is_a_question():
    table, draw = flats(0)
    table = spoil(table.assign(rent=table["rent"] - 7 * table["age"]), "age", 0.1, 99, draw)
    with pytest.raises(TableFormatError, match="age is 99 in") as caught:
        ll.compare(table, "rent")
    missing, kept = (
        ll.compare(table, "rent", **arguments(c)) for c in caught.value.args[0].choices
    )
    assert missing.fits["ols"]["age"] == pytest.approx(-10, abs=1) and kept.fits["ols"]["age"] > -7


def test_a_code_is_missing_in_a_new_row_too():
    report = ll.compare(code_in_a_feature(*flats(0))[0], "rent")
    assert_allclose(*(report.predict({"area": area, "age": 5}) for area in (-999, None)))


@pytest.mark.parametrize("seed", SEEDS)
def test_many_small_shops_keep_their_own_levels(seed):
    draw = np.random.default_rng(seed)
    shop, x = draw.permutation(np.repeat(np.arange(60), 5)), draw.normal(size=300)
    y = 2 * x + draw.normal(0, 5, 60)[shop] + draw.normal(size=300)
    report = ll.compare({"shop": [f"S{k}" for k in shop], "x": x, "y": y}, "y")
    assert report.errors.loc["ols", "rmse"] < 1.6


@pytest.mark.parametrize("seed", SEEDS)
def test_being_missing_gets_a_column_only_if_it_says_something(seed):
    draw = np.random.default_rng(seed)
    x, z, noise = draw.normal(size=(3, 300))
    is_missing = draw.random(300) < 0.25
    table = pd.DataFrame({"x": x, "z": np.where(is_missing, np.nan, z), "y": 2 * x + noise})
    assert "z (missing)" not in ll.compare(table, "y").weights.index
    report = ll.compare(table.assign(y=table["y"] + 10 * is_missing), "y")
    assert report.fits["ols"]["z (missing)"] == pytest.approx(10, abs=0.5)
    assert report.predict({"x": 0, "z": None})["ols"].item() == pytest.approx(10, abs=0.5)


def many_true_zeros(table, draw):
    garden = draw.uniform(20, 80, len(table)).round() * (draw.random(len(table)) < 0.3)
    return adding(table, "garden", garden, 100 * (garden > 0) + garden)


def a_real_fee_of_99(table, draw):
    fee = draw.choice([5, 9, 12, 15, 19, 99], len(table))
    return adding(table, "fee", fee, 2 * fee)


def a_real_fee_of_99_with_a_curved_effect(table, draw):
    fee = draw.choice([9, 19, 29, 99], len(table))
    return adding(table, "fee", fee, 3000 / fee)


def a_real_target_of_99(table, draw):
    is_deluxe = draw.random(len(table)) < 0.1
    return table.assign(deluxe=is_deluxe, rent=(table["rent"] / 100).round(1).mask(is_deluxe, 99))


def a_curved_rating(table, draw):
    rating = draw.integers(1, 6, len(table))
    return adding(table, "rating", rating, 30 * rating**2)


def untidy_labels(table, draw):
    district = draw.choice(["North", "north ", "South"], len(table))
    return adding(table, "district", district, 100 * (district == "South"))


def sorted_by_a_curved_feature(table, draw):
    return table.assign(rent=table["rent"] + (table["area"] - 75) ** 2 / 3).sort_values("area")


def sorted_by_a_label(table, draw):
    return untidy_labels(table, draw).sort_values(["district", "area"])


CLEAN = [many_true_zeros, a_real_fee_of_99, a_real_target_of_99, a_curved_rating, untidy_labels]
CLEAN += [sorted_by_a_curved_feature, sorted_by_a_label, nearly_sorted]
CLEAN += [a_real_fee_of_99_with_a_curved_effect]
CLEAN += [lambda table, _: table.sort_values("rent"), lambda table, _: table.sort_values("age")]


@pytest.mark.parametrize("clean", CLEAN)
def test_a_clean_look_alike_is_read_plainly(clean):
    for seed in SEEDS:
        assert ll.compare(clean(*flats(seed)), "rent").decisions == ()


def test_a_dose_that_counts_up_is_fitted_and_remarked_on():
    table, _ = flats(0)
    report = ll.compare(adding(table, "dose", table.index + 1, 20 * table.index), "rent")
    assert report.fits["ols"]["dose"] == pytest.approx(20, abs=0.3)
    assert "took it for a measurement" in report.summary[1]


def test_a_trial_agrees_with_refitting():
    draw = np.random.default_rng(0)
    X, levels = draw.normal(size=(90, 3)), draw.integers(0, 4, 90)
    y = X @ [1, 2, 0] + levels % 2 + draw.normal(size=90)
    block = dummies(levels)
    evidence = Trial(X, y, "abc").test(block)
    small, large = (sm.OLS(y, sm.add_constant(one)).fit() for one in (X, np.c_[X, block[:, 1:]]))
    assert evidence.p_value == pytest.approx(large.compare_f_test(small)[1])
    assert evidence.fitted_gain == pytest.approx(1 - np.sqrt(large.scale / small.scale))

    def left_out(row):
        """Ridge on the dummies alone is least squares with added rows."""
        A = np.delete(np.c_[np.ones(90), X, block], row, axis=0)
        A, b = np.r_[A, np.sqrt(0.5) * np.eye(8)[4:]], np.r_[np.delete(y, row), np.zeros(4)]
        weights = LinearRegression(fit_intercept=False).fit(A, b).coef_
        return y[row] - np.r_[1, X[row], block[row]] @ weights

    ratio = np.linalg.norm([*map(left_out, range(90))]) / np.linalg.norm(
        small.get_influence().resid_press
    )
    assert evidence.gain == pytest.approx(1 - ratio)
