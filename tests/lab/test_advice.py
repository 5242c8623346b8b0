"""What a refusal or a warning advises must run, and fit the case."""

import re
import sys

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import linreg_lab as ll
from linreg_lab import datasets
from linreg_lab.numerics import routines

X, Y = datasets.correlated(12, [2, -1])
TABLE = pd.DataFrame(X, [f"flat {k}" for k in range(12)], ["a", "b"])


def refusal(function, *arguments, **options):
    with pytest.raises(ValueError) as caught:
        function(*arguments, **options)
    return str(caught.value)


def test_method_is_advised_only_where_it_exists():
    assert "method='svd'" in refusal(ll.ols, X, Y, "svd")
    assert "robust=True gives HC3" in refusal(ll.inference, X, Y, robust="HC3")
    for message in (
        refusal(ll.ols, X, Y, "False"),
        refusal(ll.inference, X, Y, robust="HC3"),
        refusal(ll.lasso, X, Y, 1, intercept="no"),
    ):
        assert "method" not in message


@pytest.mark.parametrize("drop_first", [True, False])
def test_leaving_out_the_columns_named_cures_a_dependence(drop_first):
    raw = TABLE.assign(town=list("xyz") * 4, county=list("ppq") * 4, floor=1)
    table = pd.get_dummies(raw, drop_first=drop_first)
    message = refusal(ll.inference, table, Y)
    kept = table.drop(columns=re.search("Leave out (.*):", message)[1].split(", "))
    assert "drop_first" not in message and ll.inference(kept, Y).degrees_of_freedom == 7
    assert_allclose(ll.project(kept, Y), ll.project(table, Y))


def test_a_level_below_a_half_is_taken_for_a_slip():
    found, posterior = ll.inference(X, Y), ll.gaussian_posterior(X, Y, 1, 1)
    for call in (lambda: found.intervals(0.05), lambda: posterior.band(X, 0.05)):
        with pytest.warns(ll.DataWarning, match=r"a 5% interval.* pass 0\.95\.") as caught:
            call()
        assert caught[0].filename == __file__
    assert np.ptp(found.intervals(0.5)) < np.ptp(found.intervals())


def test_rows_are_named_by_their_labels_as_compare_names_them():
    table = TABLE.assign(lift=np.arange(12) == 7)
    found = ll.influence(table, Y)
    worst = np.nanargmax(found.cooks_distance)
    assert found.as_grid()[1][1][0] == f"flat {worst}" and "them: index flat 7." in repr(found)
    assert "is 1: index flat 7." in refusal(ll.inference, table, Y, robust=True)
    assert ll.influence(X, pd.Series(Y, TABLE.index)).index == tuple(TABLE.index)
    assert "counting from 0" in repr(ll.influence(table.reset_index(drop=True), Y))


@pytest.mark.parametrize(
    ("column", "pattern"),
    [
        (np.array(["1", "2", "4", "4"]), r"text with (.*?\)),"),
        (np.array(["a", "b", "b", "c"]), r"categories with (.*\)), or"),
        (np.array([1, 2, 4, 9], "datetime64[D]"), r"such as (.*)\."),
    ],
)
def test_an_array_is_given_a_cure_in_numpy(column, pattern):
    cure = re.search(pattern, refusal(ll.ols, column, Y[:4]))[1]
    assert ll.ols(eval(cure, {"np": np, "column": column}), Y[:4]).rank > 1


def test_the_linear_programme_says_when_scipy_is_missing(monkeypatch):
    monkeypatch.setitem(sys.modules, "scipy", None)
    monkeypatch.setattr(routines, "scipy", None)
    assert "Leave out method=" in refusal(ll.lad, X, Y, method="linprog")
    assert ll.lad(X, Y).rank == 3
