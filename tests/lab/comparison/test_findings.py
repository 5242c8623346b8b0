"""Each finding is rare on clean tables, and appears when its fault is planted.

To measure the false alarms at length: python -m tests.lab.comparison.test_findings 1000
"""

import re
import sys
from collections import Counter

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from numpy.testing import assert_allclose
from scipy import stats

import linreg_lab as ll
from linreg_lab import datasets
from linreg_lab.comparison.findings import accuracy, collinearity, features, rows, significance
from linreg_lab.comparison.findings.diagnostics import OLSDiagnostics, studentised
from linreg_lab.comparison.prepared import Prepared

_X, _y = datasets.correlated(40, [2, -1])
CLEAN = pd.DataFrame({"size": 50 + 9 * _X[:, 0], "age": _X[:, 1], "rent": 4000 + 600 * _y}).round(1)
CRIME = sm.datasets.statecrime.load_pandas().data
SHAPES = [(30, 3), (60, 25), (200, 10), (1000, 20)]
KINDS = ["gaussian", "uniform", "mixed"]


def simulated(n, d, kind, seed):
    """Independent features, their raw columns, a linear signal with R² 0.8, and Gaussian noise."""
    rng = np.random.default_rng([n, d, KINDS.index(kind), seed])
    values = rng.uniform(size=(n, d)) if kind == "uniform" else rng.normal(size=(n, d))
    raw = [f"x{j}" for j in range(d)]
    if kind == "mixed":  # a category whose first level is the rarest, and some 0/1 columns
        k = min(4, d - 1)
        shares = np.arange(1, k + 2)
        values[:, :k] = np.eye(k + 1)[rng.choice(k + 1, n, p=shares / shares.sum()), 1:]
        values[:, k + 1 :: 2] = values[:, k + 1 :: 2] > 0.5
        raw[:k] = ["district"] * k
    X = pd.DataFrame(values, columns=[f"x{j}" for j in range(d)])
    signal = values @ rng.normal(size=d)
    noise = pd.Series(rng.normal(size=n), name="y")
    return X, pd.Series(raw, X.columns), 2 * (signal - signal.mean()) / signal.std(), noise


def prepared(X, y=None, raw=None):
    y = np.zeros(len(X)) if y is None else np.asarray(y, float)
    sources = tuple(X.columns if raw is None else raw)
    return Prepared(X.to_numpy(float), y, tuple(X.columns), sources, "y", tuple(X.index))


def diagnostics_of(X, y):
    return OLSDiagnostics.of(prepared(X, y))


def alarms(n, d, kind, seed):
    X, raw, signal, noise = simulated(n, d, kind, seed)
    y = noise + signal
    diagnostics = diagnostics_of(X, y)
    held_out = y[::5] - ll.ols(X.drop(y.index[::5]), y.drop(y.index[::5])).predict(X[::5])
    said = {
        "outliers": rows.outliers(diagnostics),
        "deciding": rows.influential_rows(diagnostics),
        "uneven": rows.heteroscedasticity(diagnostics),
        "repeated": rows.duplicates(prepared(X, y, raw)),
        "leak": features.leaks(prepared(X, y, raw)),
        "collinear": collinearity.collinear(prepared(X, raw=raw), round(0.8 * n)),
        "remote": features.extreme_values(prepared(X)),
        "concentrated": accuracy.concentrated_error(
            held_out.to_numpy() ** 2, held_out.index, "least squares"
        ),
        "link denied": [not accuracy.has_association(prepared(X, y), diagnostics)],
        "link invented": [accuracy.has_association(prepared(X, noise), diagnostics_of(X, noise))],
    }
    return [name for name, sentences in said.items() if any(sentences)]


def said(table, target="rent", **options):
    return "\n".join(ll.compare(table, target, **options).findings)


@pytest.mark.parametrize(("n", "d"), SHAPES)
def test_no_finding_is_a_false_alarm_on_over_5_per_cent_of_clean_tables(n, d):
    tables = [(kind, seed) for kind in KINDS for seed in range(34)]
    counts = Counter(name for table in tables for name in alarms(n, d, *table))
    assert max(counts.values(), default=0) <= 0.05 * len(tables), counts


def with_outliers(X, raw, signal, noise):
    y = noise + signal + 15 * (X.index < 2)
    return any(re.search(r"index (0, 1|1, 0)\b", s) for s in rows.outliers(diagnostics_of(X, y)))


def with_a_fan(X, raw, signal, noise):
    y = noise * np.exp(signal / 3) / 2 + signal
    return any("as large for high" in s for s in rows.heteroscedasticity(diagnostics_of(X, y)))


def with_a_deciding_row(X, raw, signal, noise):
    X.iloc[0, -1] = len(X) * X.iloc[:, -1].std()
    y = noise + 1.5 * len(X) * (X.index == 0)
    return any(
        f"0 decides the weight of {X.columns[-1]}." in s
        for s in rows.influential_rows(diagnostics_of(X, y))
    )


def with_a_near_copy(X, raw, signal, noise):
    X["copy"], raw["copy"] = X["x2"] + 0.2 * X["x2"].std() * noise, "copy"
    return any(
        re.search("Nearly.*copy", s) for s in collinearity.collinear(prepared(X, raw=raw), len(X))
    )


def with_a_remote_value(X, raw, signal, noise):
    X["far"] = noise + 15 * (X.index == 3)
    return any("in far, at index 3." in s for s in features.extreme_values(prepared(X)))


def with_a_rounded_leak(X, raw, signal, noise):
    y = 1000 + 100 * (noise + signal)
    X["euros"], raw["euros"] = (0.91 * y).round(), "euros"
    return any("from euros." in s for s in features.leaks(prepared(X, y, raw)))


def with_copied_rows(X, raw, signal, noise):
    again = [*X.index, 0, 1, 2]
    X, y = (part.loc[again].reset_index(drop=True) for part in (X, noise))
    return any("3 duplicate rows" in s for s in rows.duplicates(prepared(X, y, raw)))


def with_one_huge_error(X, raw, signal, noise):
    squares = noise**2 + 3 * len(X) * (X.index == 4)
    return any(
        "(index 4)" in s for s in accuracy.concentrated_error(squares.to_numpy(), X.index, "LAD")
    )


FAULTS = [with_outliers, with_a_deciding_row, with_a_near_copy, with_a_remote_value]
FAULTS += [with_a_rounded_leak, with_copied_rows, with_one_huge_error, with_a_fan]


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_found_and_named(fault):
    for shape in SHAPES[2:] if fault is with_a_fan else SHAPES[:3]:  # a fan takes rows to show
        found = [fault(*simulated(*shape, kind, seed)) for kind in KINDS for seed in range(5)]
        assert np.mean(found) >= 0.8, shape


@pytest.mark.parametrize(
    ("table", "finding"),
    [
        (CLEAN.assign(floor=2), "weight 0: floor"),
        (CLEAN.assign(feet=CLEAN["size"] * 10.76), "Exactly collinear: size, feet"),
        (CLEAN.assign(about=CLEAN["size"].round(-1) + 0.5), "Nearly collinear: size, about"),
        (CLEAN.assign(rent=CLEAN["rent"].where(CLEAN.index != 7, 87_654)), "first at index 7."),
        (CLEAN.assign(tax=CLEAN["rent"] / 7), "exactly from tax"),
        (CLEAN.assign(euros=(CLEAN["rent"] * 0.9137).round(2)), "exactly from euros"),
        (CLEAN.assign(inverse=1 / (CLEAN["rent"] + 500)), "exactly from inverse"),
        (CLEAN.assign(rest=(CLEAN["rent"] - 70 * CLEAN["size"]).round()), "rests on rest, size."),
        (CLEAN.assign(lift=1.0 * (CLEAN.index == 5)), "similar features: index 5."),
        (pd.concat([CLEAN, CLEAN.head(2)]), "2 duplicate rows"),
        (CLEAN.join(pd.DataFrame(datasets.correlated(40, np.ones(50))[0])), "too many features"),
        (CLEAN.assign(size=1, age=2), "No estimator beats"),
    ],
)
def test_a_report_holds_the_finding_that_applies(table, finding):
    text = said(table)
    assert finding in text and not re.search(r"100%|\bnan\b|\binf\b", text)


def test_a_clean_report_holds_only_the_ranking():
    ranking, rough = (s for s in ll.compare(CLEAN, "rent").findings if "Choosing λ" not in s)
    assert "only 8 test rows" in rough and "The lowest RMSE" in ranking


@pytest.mark.parametrize("seed", range(8))
def test_the_words_name_the_estimator_and_the_error_that_the_table_shows(seed):
    report = ll.compare(CLEAN, "rent", seed=seed)
    label, rmse, *_ = report.error_grid().rows[1 + report.errors["rmse"].argmin()]
    assert f"The lowest RMSE is from {label}: {rmse} on" in report.summary[1]


def test_a_lead_is_luck_unless_a_paired_t_test_says_otherwise():
    verdicts = set()
    for seed in range(30):
        ours, others = np.random.default_rng(seed).normal(0, [[1], [1.4]], (2, 30))
        p_value = stats.ttest_rel(ours**2, others**2, alternative="less").pvalue
        assert accuracy.is_lower(ours, others, np.arange(30)) == (p_value < 0.025)
        verdicts.add(p_value < 0.025)
    assert len(verdicts) == 2


def test_state_crime_has_a_link_whatever_the_split_and_one_row_decides_a_weight():
    for seed in range(4):
        text = said(CRIME, "murder", seed=seed)
        assert "No estimator beats" not in text
    name, *weights = re.search(
        r"District of Columbia decides the weight of (\w+)\..* (\S+) with .* (\S+) without", text
    ).groups()
    for table, weight in zip([CRIME, CRIME.drop("District of Columbia")], weights, strict=True):
        peer = sm.OLS(table["murder"], sm.add_constant(table.drop(columns="murder"))).fit()
        assert float(weight) == pytest.approx(peer.params[name], rel=5e-3)


def test_studentised_residuals_agree_with_statsmodels_with_and_without_some_rows():
    X, y = CRIME.drop(columns="murder"), CRIME["murder"]
    diagnostics = diagnostics_of(X, y)
    for aside in [], [8, 20]:
        kept = np.delete(np.arange(len(y)), aside)
        peer = sm.OLS(y.iloc[kept], sm.add_constant(X.iloc[kept])).fit().get_influence()
        ours = studentised(*diagnostics.without(aside), diagnostics.degrees_of_freedom - len(aside))
        assert_allclose(ours[kept], peer.resid_studentized_external)


def test_the_rank_test_agrees_with_scipy_when_values_tie():
    a, b = np.random.default_rng(0).integers(0, 6, (2, 15)) ** 2
    peer = stats.spearmanr(a, b)
    rho = significance.rank_correlation(a, b)
    assert (rho, significance.correlation_p_value(rho, 15)) == pytest.approx(tuple(peer))


@pytest.mark.parametrize(("explained", "is_named"), [(0.77, False), (0.83, True)])
def test_nearly_collinear_means_what_the_finding_says(explained, is_named):
    X, _ = datasets.correlated(20_000, [1, 1], correlation=explained**0.5)
    found = " ".join(collinearity.collinear(prepared(pd.DataFrame(X, columns=["a", "b"])), 20_000))
    assert ("over 80%" in found) == is_named


def test_a_logarithm_is_advised_only_for_a_positive_target():
    X, _, signal, noise = simulated(1000, 3, "gaussian", 0)
    y = noise * np.exp(signal / 3) / 2 + signal
    (as_it_is,), (raised,) = (
        rows.heteroscedasticity(diagnostics_of(X, y)),
        rows.heteroscedasticity(diagnostics_of(X, y + 100)),
    )
    assert "logarithm" not in as_it_is and "logarithm" in raised


def test_the_row_that_holds_the_test_error_is_named_by_its_label():
    X, _, signal, noise = simulated(300, 3, "gaussian", 0)
    table = X.assign(rent=noise + signal).set_axis([f"flat {k}" for k in range(300)])
    label = ll.compare(table, "rent").test.index[7]
    table.loc[label, "rent"] += 50
    assert f"1 of the 60 rows tested (index {label})" in said(table)


def test_a_leak_is_found_though_its_gaps_were_filled():
    X, raw, _, y = simulated(200, 3, "gaussian", 0)
    X["x1"] = (7 * y).round(2).where(X.index >= 30, 0)
    assert "from x1." in next(features.leaks(prepared(X, y, raw)))


def test_nearly_as_many_features_as_rows_are_not_called_collinear():
    tables = [simulated(60, 45, kind, seed)[:2] for kind in KINDS for seed in range(20)]
    texts = [" ".join(collinearity.collinear(prepared(X, raw=raw), 48)) for X, raw in tables]
    assert all("features for 48 training rows" in text for text in texts)
    assert sum("collinear" in text for text in texts) <= 0.05 * len(texts)


def test_a_wild_value_in_the_target_does_not_hide_the_link():
    X, _, signal, noise = simulated(60, 3, "gaussian", 0)
    y = noise + signal + 1e4 * (X.index == 0)
    assert accuracy.has_association(prepared(X, y), diagnostics_of(X, y))


def test_an_outlier_does_not_make_the_other_errors_look_uneven():
    count = 0
    for seed in range(40):
        X, _, signal, noise = simulated(60, 3, "gaussian", seed)
        count += any(
            rows.heteroscedasticity(diagnostics_of(X, noise + signal + 500 * (X.index == 0)))
        )
    assert count <= 2


def test_the_findings_do_not_depend_on_the_units():
    verdicts = (ll.compare(CLEAN * unit, "rent").findings[0] for unit in (1e-120, 1, 1e120))
    assert len({re.sub(r": \S+ on", "", verdict) for verdict in verdicts}) == 1


def test_indicators_are_collinear_only_with_other_raw_columns():
    level = pd.Series(np.arange(200) % 41 // 4)  # the last level is rare
    X = pd.get_dummies(level, prefix="street", dtype=float)
    for own in X, X.iloc[:, :-1]:
        raw = pd.Series("street", own.columns)
        assert not [
            *collinearity.collinear(prepared(own, raw=raw), 160),
            *features.extreme_values(prepared(own)),
        ]
    X["north"] = 1.0 * (level < 3)
    raw = pd.Series(["street"] * 11 + ["north"], X.columns)
    assert "Exactly collinear: street, north." in next(
        collinearity.collinear(prepared(X, raw=raw), 160)
    )


@pytest.mark.parametrize(("n", "d", "levels"), [(30, 2, 3), (60, 3, 5), (200, 8, 2), (1000, 6, 5)])
def test_repeats_are_natural_among_few_values_even_if_the_columns_are_related(n, d, levels):
    rng, count = np.random.default_rng(n), 0
    for _ in range(40):
        hidden = rng.normal(size=(n, d)) + rng.normal(size=(n, 1))
        X = pd.DataFrame(np.floor(hidden + levels / 2).clip(0, levels - 1)).add_prefix("x")
        y = (X.mean(axis=1) + rng.normal(0, 0.3, n)).round()
        assert X.assign(y=y).duplicated().any()
        count += any(rows.duplicates(prepared(X, y, X.columns.to_series())))
    assert count <= 2


if __name__ == "__main__":
    seeds = int(sys.argv[1])
    counts = {
        (*shape, kind): Counter(
            name for seed in range(seeds) for name in alarms(*shape, kind, seed)
        )
        for shape in SHAPES
        for kind in KINDS
    }
    print((100 * pd.DataFrame(counts).fillna(0).T / seeds).round(1).to_string())
