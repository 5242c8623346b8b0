"""Each numpy fallback gives what scipy's routine gives."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats
from scipy.linalg import lapack

import linreg_lab as ll
from linreg_lab.numerics import fallbacks, routines

SHAPES = [(1, 1), (9, 4), (4, 9), (30, 30)]


@pytest.fixture
def both_ways(monkeypatch):
    def call(name, *arguments):
        answers = []
        for library in (routines.scipy, None):
            with monkeypatch.context() as patch:
                patch.setattr(routines, "scipy", library)
                answers.append(getattr(routines, name)(*map(np.copy, arguments)))
        return answers

    return call


def normal(*shape):
    return np.random.default_rng(0).normal(size=shape)


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("widest", [0, 200])
def test_pivoted_qr(shape, widest, both_ways):
    units = 10.0 ** np.random.default_rng(1).uniform(-widest, widest, shape[1])
    (Q, R, order), (our_Q, our_R, our_order) = both_ways("pivoted_qr", normal(*shape) * units)
    assert_array_equal(our_order, order)
    assert_allclose(our_Q, Q, atol=1e-12)
    assert_allclose(our_R / units[order], R / units[order], atol=1e-12)


@pytest.mark.parametrize("shape", SHAPES)
def test_pivoted_cholesky_stops_at_the_rank(shape, both_ways):
    A = normal(*shape)
    (R, order), (our_R, our_order) = both_ways("pivoted_cholesky", A.T @ A, 1e-10)
    assert len(our_R) == min(shape)
    assert_allclose(our_R[:, our_order.argsort()], R[:, order.argsort()], atol=1e-9)


def test_elimination_picks_the_same_rows(both_ways):
    assert_array_equal(*both_ways("pivot_rows", normal(50, 7)))


@pytest.mark.parametrize("seed", range(20))
def test_singular_values_in_wild_units(seed, both_ways):
    random = np.random.default_rng(seed)
    A = random.normal(size=(40, 40)) * 10.0 ** random.uniform(-30, 30, 40)
    assert_allclose(*both_ways("singular_values", A), rtol=1e-11)


@pytest.mark.parametrize("freedom", [1, 2, 7, 48, 2928, 10**6])
def test_students_t(freedom, both_ways):
    t = np.array([0, 1e-9, -0.3, 1.7, 2, -5, 30, 1e5, np.inf, np.nan])
    for tails in both_ways("t_tail", freedom, t):
        assert_allclose(tails, 2 * stats.t.sf(abs(t), freedom), rtol=1e-8, atol=1e-305)
    for chance in (0.9, 0.05, 1e-12):
        for critical in both_ways("t_critical", freedom, chance):
            assert critical == pytest.approx(stats.t.isf(chance / 2, freedom), rel=1e-8)


@pytest.mark.parametrize(("a", "b"), [(0.5, 0.5), (1, 1), (3, 40), (1464, 0.5), (5000, 135)])
def test_the_beta_distribution(a, b, both_ways):
    x = np.r_[0, 1e-9, np.linspace(0.01, 0.99, 50), 1 - 1e-9, 1]
    assert_allclose(*both_ways("beta_cdf", a, b, x), rtol=1e-9, atol=1e-280)


@pytest.mark.parametrize(("count", "mean"), [(1, 0), (1, 0.2), (4, 0.5), (30, 41), (900, 870)])
def test_the_poisson_tail(count, mean, both_ways):
    expected = stats.poisson.sf(count - 1, mean)
    assert_allclose(both_ways("poisson_tail", count, mean), expected, atol=1e-12)


def test_a_failure_in_lapack_is_reported(monkeypatch):
    real = lapack.dgejsv
    monkeypatch.setattr(lapack, "dgejsv", lambda *a, **k: (*real(*a, **k)[:-1], 1))
    with pytest.raises(np.linalg.LinAlgError, match="dgejsv failed"):
        ll.shrink_factors([1, 2, 4], 1)


def test_the_routines_for_a_numpy_without_blas_agree_with_numpy_across_several_blocks():
    A = np.random.default_rng(0).normal(size=(250, 95))
    assert_allclose(fallbacks.gram_of(A), A.T @ A, atol=1e-11)
    assert_allclose(fallbacks.product(A, A[:95, :7]), A @ A[:95, :7], atol=1e-11)
    Q, R, order = fallbacks.pivoted_qr(A)
    assert_allclose(Q @ R, A[:, order], atol=1e-11)
    assert (np.diff(np.abs(np.diag(R))) <= 0).all()
    for triangle, transposed in (R, False), (R.T, True):
        assert_allclose(triangle @ fallbacks.solve_upper(R, A[0], transposed), A[0], atol=1e-11)
