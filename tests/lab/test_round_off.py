"""No table prints round-off as a result, and none hides a small result as round-off."""

import re

import numpy as np
import pandas as pd
import pytest

import linreg_lab as ll
from linreg_lab import datasets

ROUND_OFF = re.compile(r"e-(1[1-9]|[2-9]\d|\d{3})")


def tables(seed):
    """Results in which some numbers are 0 in exact arithmetic."""
    random = np.random.default_rng(seed)
    X = random.normal(size=(40, 3)) * [1, 30, 0.1] + [0, 2000, 1]
    y = X @ [0.3, 0, 0.7]
    Z = ll.zscore(X).transform(X)
    centred = y - y.mean()
    yield from (ll.ols(X, y), ll.lad(X, y), ll.ridge(X, y, 0), ll.lasso(X, y, 0))
    yield from (ll.ridge(Z, centred, 3), ll.ridge(Z, centred, 3, method="formula"))
    yield from (ll.lasso(Z, centred, 1), ll.elastic_net(Z, centred, 1, 1))
    yield from (ll.ols(Z, centred, method="qr"), ll.zscore(X).unscale(ll.ols(Z, y)), ll.zscore(Z))
    yield from (ll.inference(X, y), ll.gaussian_posterior(Z, centred, 1, 1))
    yield ll.cross_validate(X, y, "ridge", [0])
    yield ll.lasso_path(X, y, [ll.lambda_max(X, y), 0])
    for trace in (
        ll.gradient_descent(Z, centred, ll.best_rate(Z), 300, tolerance=0),
        ll.stochastic_descent(Z, centred, 0.3, 200, batch_size=20),
        ll.coordinate_descent(Z, centred, 0, 200, tolerance=0),
    ):
        yield from (repr(trace).removesuffix(trace.message), trace.fit.as_grid()[1])


@pytest.mark.parametrize("seed", range(5))
def test_what_is_zero_but_for_round_off_is_printed_as_zero(seed):
    for result in tables(seed):
        assert not ROUND_OFF.search(str(result)), result


def test_a_perfect_report_has_errors_of_zero():
    X = pd.DataFrame(np.random.default_rng(0).normal(size=(40, 2)), columns=["a", "b"])
    report = ll.compare(X.assign(y=0.3 * X["a"]), "y")
    assert report.error_grid()[1][1][:3] == ("least squares", "0", "0")
    assert [row[1] for row in report.weight_grid()[1][1:]] == ["0", "0.3000", "0"]


def test_a_row_on_the_line_has_no_influence():
    x = 0.1 * np.arange(-2, 3)
    assert ll.influence(x, 0.7 * x + [0.3, -0.3, 0, -0.3, 0.3]).cooks_distance[2] == 0
    assert ll.influence(np.roll(x, 3), [1, 2, 4, 3, 1], intercept=False).leverage[0] == 0


@pytest.mark.parametrize(
    ("result", "text"),
    [
        (ll.ols([0, 1e20, 2e20], [1, 3, 2]), "5e-21"),
        (ll.ols([0, 1, 2], [1e-20, 3e-20, 2e-20]), "1.5e-20"),
        (ll.ols([0, 1, 2], 1e14 + np.array([1, 3, 2])), " 0.5"),
        (ll.ols([0, 1, 2], 1e-9 + np.arange(3)), "1e-09"),
        (ll.ridge([0, 1, 2], [1, 3, 2], 1e20), "1e-20"),
        (ll.zscore([1e-20, 3e-20]), "2e-20"),
    ],
)
def test_a_small_result_is_printed(result, text):
    assert text in repr(result)


def test_a_p_value_too_small_to_hold_is_printed_as_a_bound():
    rows = ll.inference(*datasets.area_and_price()).as_grid()[1]
    assert [row[4] for row in rows[1:]] == ["< 1e-300"] * 2


@pytest.mark.parametrize("seed", range(20))
def test_robust_errors_treat_a_group_with_no_noise_as_a_perfect_fit(seed):
    x = np.repeat([0, 1], 10)
    y = np.r_[np.full(10, 0.3), np.random.default_rng(seed).normal(seed, 1 + seed, 10)]
    found = ll.inference(x, y, robust=True)
    assert found.standard_errors[0] == 0 and np.isnan(found.p_values[0])
    assert found.standard_errors[1] == pytest.approx(y[10:].std(ddof=1) / 3)
    assert "perfect on the rows that decide intercept," in repr(found)
    y[:10] += 1e-9 * np.arange(10)
    assert ll.inference(x, y, robust=True).standard_errors[0] > 0
