"""Likelihoods, priors, the penalties they imply, and the Gaussian posterior."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from ..inputs.checks import (
    Array,
    check_flag,
    check_level,
    check_number,
    check_vector,
    labels,
    match_columns,
)
from ..numerics.posterior import SlopeCovariance, slope_covariance
from ..numerics.reduction import reduce_problem
from ..results.fit import Fit
from ..results.pickles import renamed_fields
from ..results.tables import Rows, ShownAsTable
from ..textbook import gaussian_log_density, laplace_log_density
from .problems import check_problem

MAX_COVARIANCE = 5000  # The covariance matrix of this many features takes 200 MB.


def gaussian_log_likelihood(residuals: ArrayLike, sigma: float) -> float:
    """Compute the log-likelihood of residuals under independent Gaussian noise.

    Parameters
    ----------
    residuals : array-like of shape (n,)
        The residuals r = y − ŷ.
    sigma : float
        The standard deviation σ of the noise.

    Returns
    -------
    float
        −RSS / 2σ² − n ln(σ√2π).

    Examples
    --------
    >>> round(ll.gaussian_log_likelihood([1, -1], sigma=1), 3)  # −1 − ln 2π
    -2.838
    """
    return gaussian_log_density(check_vector(residuals, "residuals"), check_number(sigma, "sigma"))


def laplace_log_likelihood(residuals: ArrayLike, b: float) -> float:
    """Compute the log-likelihood of residuals under independent Laplace noise.

    Parameters
    ----------
    residuals : array-like of shape (n,)
        The residuals r = y − ŷ.
    b : float
        The scale of the noise.

    Returns
    -------
    float
        −‖r‖₁ / b − n ln 2b.

    Examples
    --------
    >>> ll.laplace_log_likelihood([1, -2], b=0.5)
    -6.0
    """
    return laplace_log_density(check_vector(residuals, "residuals"), check_number(b, "b"))


def gaussian_log_prior(coef: ArrayLike, tau: float) -> float:
    """Compute the log-density of slopes under independent N(0, τ²) priors.

    Parameters
    ----------
    coef : array-like of shape (d,)
        The slopes. Leave out the intercept, which has a flat prior.
    tau : float
        The standard deviation τ of the prior on each slope.

    Returns
    -------
    float
        −‖w‖₂² / 2τ² − d ln(τ√2π).

    Examples
    --------
    >>> round(ll.gaussian_log_prior([2, 0], tau=1), 3)  # −2 − ln 2π
    -3.838
    """
    return gaussian_log_density(check_vector(coef, "coef"), check_number(tau, "tau"))


def laplace_log_prior(coef: ArrayLike, b: float) -> float:
    """Compute the log-density of slopes under independent Laplace priors.

    Parameters
    ----------
    coef : array-like of shape (d,)
        The slopes. Leave out the intercept, which has a flat prior.
    b : float
        The scale of the Laplace prior on each slope.

    Returns
    -------
    float
        −‖w‖₁ / b − d ln 2b.

    Examples
    --------
    >>> ll.laplace_log_prior([2, 0], b=0.5)
    -4.0
    """
    return laplace_log_density(check_vector(coef, "coef"), check_number(b, "b"))


def ridge_lambda(sigma: float, tau: float) -> float:
    """Compute the ridge penalty that Gaussian noise and a Gaussian prior imply.

    Parameters
    ----------
    sigma : float
        The standard deviation σ of the noise.
    tau : float
        The standard deviation τ of the prior on each slope.

    Returns
    -------
    float
        λ = σ² / τ².

    Examples
    --------
    >>> ll.ridge_lambda(sigma=3, tau=1.5)
    4.0
    """
    return (check_number(sigma, "sigma") / check_number(tau, "tau")) ** 2


def lasso_lambda(sigma: float, b: float) -> float:
    """Compute the lasso penalty that Gaussian noise and a Laplace prior imply.

    Parameters
    ----------
    sigma : float
        The standard deviation σ of the noise.
    b : float
        The scale of the Laplace prior on each slope.

    Returns
    -------
    float
        λ = 2σ² / b.

    Examples
    --------
    >>> ll.lasso_lambda(sigma=3, b=2)
    9.0
    """
    return 2 * check_number(sigma, "sigma") ** 2 / check_number(b, "b")


@dataclass(frozen=True, eq=False, repr=False)
class Posterior(ShownAsTable):
    """The Gaussian posterior distribution of the weights, from `gaussian_posterior`.

    Examples
    --------
    >>> posterior = ll.gaussian_posterior([0, 1, 2], [1, 3, 2], sigma=1, tau=1)
    >>> posterior.covariance.round(3)  # σ² / (xᵀx + λ) = 1 / (2 + 1)
    array([[0.333]])
    """

    fit: Fit
    """The posterior mean. It is also the mode, and the ridge fit at λ = σ² / τ²."""
    sigma: float
    """The noise's standard deviation."""
    _covariance: SlopeCovariance
    _centre_std: float  # The standard deviation of the prediction at the features' means.

    __setstate__ = renamed_fields(_spread="_covariance", _level_std="_centre_std")

    @property
    def covariance(self) -> Array:
        """The d × d covariance of the slopes, σ²(XᵀX + λI)⁻¹ on centred data, to d = 5,000."""
        if (d := len(self.fit.coef)) > MAX_COVARIANCE:
            raise ValueError(
                f"The covariance of {d:,} slopes would take {8 * d**2 / 1e9:.1f} GB; the limit is "
                f"{MAX_COVARIANCE:,} slopes. Use std or band for predictions, and display the "
                "posterior for each slope's standard deviation."
            )
        return self._covariance.matrix()

    def std(self, X: ArrayLike, *, noise: bool = True) -> Array:
        """Compute the posterior predictive standard deviation at each row.

        Parameters
        ----------
        X : array-like of shape (m, d)
            New rows. Named columns are matched by name, in any order.
        noise : bool, default True
            Whether to include the noise of a new y. Without it, the result is for the line itself.

        Returns
        -------
        ndarray of shape (m,)
            One standard deviation for each row.

        Examples
        --------
        At the mean of x, the variance of the line is σ² / n = 1/3.

        >>> posterior = ll.gaussian_posterior([0, 1, 2], [1, 3, 2], sigma=1, tau=1)
        >>> (posterior.std([1], noise=False) ** 2).round(3)
        array([0.333])
        """
        noise = check_flag(noise, "noise")
        rows = match_columns(X, self.fit.names, len(self.fit.coef))
        of_line = np.hypot(self._centre_std, self._covariance.row_stds(rows))
        return np.hypot(of_line, noise * self.sigma)

    def band(self, X: ArrayLike, level: float = 0.95, *, noise: bool = True) -> tuple[Array, Array]:
        """Compute a central credible interval for the prediction at each row.

        Parameters
        ----------
        X : array-like of shape (m, d)
            New rows. Named columns are matched by name, in any order.
        level : float, default 0.95
            The probability that the interval is to cover, between 0 and 1.
        noise : bool, default True
            Whether to include the noise of a new y. Without it, the result is for the line itself.

        Returns
        -------
        tuple of ndarray
            The lower ends and the upper ends, each of shape (m,).

        Examples
        --------
        >>> posterior = ll.gaussian_posterior([0, 1, 2], [1, 3, 2], sigma=1, tau=1)
        >>> np.round(posterior.band([1]), 2).tolist()  # 2 ± 1.96 √(4/3)
        [[-0.26], [4.26]]
        """
        half_width = NormalDist().inv_cdf((1 + check_level(level)) / 2) * self.std(X, noise=noise)
        middle = self.fit.predict(X)
        return middle - half_width, middle + half_width

    def _table(self) -> tuple[str, Rows, Sequence[str]]:
        terms = ("intercept", *labels(self.fit.names, len(self.fit.coef)))
        at_zero = self.std(np.zeros((1, len(self.fit.coef))), noise=False)
        stds = np.r_[at_zero, self._covariance.slope_stds()]
        columns = zip(terms, self.fit.printed_weights, stds, strict=True)
        rows = [(term, f"{w:.6g}", f"{covariance:.4g}") for term, w, covariance in columns]
        return "Gaussian posterior", [("term", "mean", "standard deviation"), *rows], ()


def gaussian_posterior(
    X: ArrayLike, y: ArrayLike, sigma: float, tau: float, *, intercept: bool = True
) -> Posterior:
    """Fit Bayesian linear regression, with a known noise level and a Gaussian prior.

    The noise is N(0, σ²). Each slope has the prior N(0, τ²), and the intercept has a flat one.

    Parameters
    ----------
    X : array-like of shape (n, d)
        The features, one sample a row. A flat sequence is one feature.
    y : array-like of shape (n,)
        The target.
    sigma : float
        The standard deviation σ of the noise.
    tau : float
        The standard deviation τ of the prior on each slope.
    intercept : bool, default True
        Whether the model has an intercept.

    Returns
    -------
    Posterior
        The distribution of the weights. Its mean is the ridge fit at λ = σ² / τ².

    Examples
    --------
    >>> posterior = ll.gaussian_posterior([0, 1, 2], [1, 3, 2], sigma=1, tau=1)
    >>> posterior.fit.coef.round(3)  # xᵀy / (xᵀx + λ) = 1 / (2 + 1)
    array([0.333])
    """
    problem = check_problem(X, y, intercept)
    sigma, tau = check_number(sigma, "sigma"), check_number(tau, "tau")
    lam, reduction, n = ridge_lambda(sigma, tau), reduce_problem(problem), len(problem.y)
    lams, columns = np.array([lam]), reduction.columns
    (slopes,) = reduction.slopes(lams)
    (round_off,) = problem.round_offs(columns.lengths(), columns.means, lams)
    w0 = float(problem.target[1] - slopes @ columns.means)
    fit = Fit(w0, slopes, problem.names, f"Posterior mean, λ = {lam:.6g}", round_off=round_off)
    covariance = slope_covariance(reduction, sigma, tau, n)
    return Posterior(fit, sigma, covariance, problem.intercept * sigma / n**0.5)
