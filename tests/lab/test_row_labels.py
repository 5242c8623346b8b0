"""Wherever two labelled things meet, labels that disagree never pass in silence."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from numpy.testing import assert_allclose

import linreg_lab as ll
from linreg_book import figures, plots

random = np.random.default_rng(0)
x = pd.Series(random.normal(size=50))
y = 1 + 3 * x + random.normal(size=50) / 10
FIT = ll.ols(x, y)

MEETINGS = {
    "ols": ll.ols,
    "lad": ll.lad,
    "ridge": lambda x, y: ll.ridge(x, y, 1),
    "lasso": lambda x, y: ll.lasso(x, y, 0),
    "elastic_net": lambda x, y: ll.elastic_net(x, y, 1, 1),
    "inference": ll.inference,
    "influence": ll.influence,
    "posterior": lambda x, y: ll.gaussian_posterior(x, y, 1, 1),
    "descent": lambda x, y: ll.gradient_descent(x, y, 0.1, 2),
    "cost": lambda x, y: ll.cost(x, y, [0, 0]),
    "cross_validate": lambda x, y: ll.cross_validate(x.rename("x"), y, "ridge"),
    "residuals": FIT.residuals,
    "r_squared": ll.r_squared,
    "mse": ll.mse,
    "train_test_split": ll.train_test_split,
    "a dict": lambda x, y: ll.ols({"x": x}, y),
    "within a dict": lambda x, y: ll.zscore({"x": x, "y": y}),
    "sample_weight": lambda x, y: ll.ols(x, x.to_numpy(), sample_weight=y.abs()),
    "residual plot": lambda x, y: plots.residuals(Figure().subplots(), x, y),
    "figure": figures.Descent,
}


@pytest.mark.parametrize("meet", MEETINGS.values(), ids=MEETINGS)
def test_reordered_labels_and_different_ones_are_refused(meet):
    with pytest.raises(ValueError, match="same row labels in different orders"):
        meet(x, y.sort_values())
    with pytest.raises(ValueError, match=r"would put 4 with 3.*align"):
        meet(x.drop(3), y.drop(40))
    # Dropping the last row leaves labels that look like a default index.
    with pytest.raises(ValueError, match=r"would put 1 with 0.*align"):
        meet(x.drop(0), y.drop(49))


def test_the_offered_cure_runs_as_pasted():
    names = {"X": x.drop(3).to_frame(), "y": (1 + 3 * x).drop(40)}
    with pytest.raises(ValueError) as caught:
        ll.ols(**names)
    exec(str(caught.value).split("run ")[1].split(". If")[0], None, names)
    assert_allclose(ll.ols(**names).weights, [1, 3])


def test_a_reset_index_is_refused_and_its_cure_pairs_by_position():
    rows = y.sample(30, random_state=0)
    X = pd.DataFrame(x[rows.index].to_numpy())
    with pytest.raises(ValueError, match=r"labels were reset, pass y.to_numpy\(\)"):
        ll.ols(X, rows)
    assert_allclose(ll.ols(X, rows.to_numpy()).weights, [1, 3], atol=0.1)


@pytest.mark.parametrize("rows", [{"x": x.to_numpy()}, [{"x": value} for value in x]])
def test_rows_without_labels_pair_by_position_with_any_series(rows):
    relabelled = y.set_axis(range(100, 150))
    fit = ll.ols(rows, relabelled, sample_weight=relabelled * 0 + 1)
    assert_allclose(fit.residuals(rows, relabelled), FIT.residuals(x, y))
    assert len(ll.train_test_split(rows, relabelled, groups=relabelled)[3]) == 10
    with_labels = {"x": x.to_numpy(), "town": ["Ely", "Rye"] * 25}
    assert len(ll.inference(with_labels, relabelled).terms) == 3


def test_labelled_weights_must_agree_with_the_columns():
    X = pd.DataFrame({"a": x, "b": x**2})
    w = pd.Series({"(intercept)": 1, "a": 3, "b": 0})
    assert ll.cost(X, y, w) == ll.cost(X, y, [1, 3, 0])
    with pytest.raises(ValueError, match="w names the columns of X in a different order"):
        ll.cost(X[["b", "a"]], y, w)
    for solve in (ll.gradient_descent, ll.stochastic_descent, ll.coordinate_descent):
        with pytest.warns(ll.DataWarning, match="start has the labels"):
            solve(X, y, 0.1, 1, start=w.rename({"b": "c"}))
