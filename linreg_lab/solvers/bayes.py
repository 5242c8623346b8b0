"""Likelihoods, priors, the penalties they imply, and the Gaussian posterior."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import ArrayLike

from ..inputs.checks import (
    Array,
    check_data,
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
from ..results.round_off import RoundOff
from ..results.tables import Rows, ShownAsTable
from ..textbook import gaussian_log_density, laplace_log_density

MAX_COVARIANCE = 5000  # The covariance matrix of this many features takes 200 MB.


def gaussian_log_likelihood(residuals: ArrayLike, sigma: float) -> float:
    """−RSS / 2σ² − n ln(σ√2π), for independent Gaussian noise."""
    return gaussian_log_density(check_vector(residuals, "residuals"), check_number(sigma, "sigma"))


def laplace_log_likelihood(residuals: ArrayLike, b: float) -> float:
    """−‖r‖₁ / b − n ln 2b, for independent Laplace noise."""
    return laplace_log_density(check_vector(residuals, "residuals"), check_number(b, "b"))


def gaussian_log_prior(coef: ArrayLike, tau: float) -> float:
    """−‖w‖₂² / 2τ² − d ln(τ√2π). Pass the slopes only: the intercept has no prior."""
    return gaussian_log_density(check_vector(coef, "coef"), check_number(tau, "tau"))


def laplace_log_prior(coef: ArrayLike, b: float) -> float:
    """−‖w‖₁ / b − d ln 2b. Pass the slopes only: the intercept has no prior."""
    return laplace_log_density(check_vector(coef, "coef"), check_number(b, "b"))


def ridge_lambda(sigma: float, tau: float) -> float:
    """λ = σ² / τ²: the ridge penalty that Gaussian noise and a Gaussian prior imply."""
    return (check_number(sigma, "sigma") / check_number(tau, "tau")) ** 2


def lasso_lambda(sigma: float, b: float) -> float:
    """λ = 2σ² / b: the lasso penalty that Gaussian noise and a Laplace prior imply."""
    return 2 * check_number(sigma, "sigma") ** 2 / check_number(b, "b")


@dataclass(frozen=True, eq=False, repr=False)
class Posterior(ShownAsTable):
    """The Gaussian belief about the weights after seeing the data."""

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
        """The standard deviation of a new y at each row; of the line itself without `noise`."""
        noise = check_flag(noise, "noise")
        rows = match_columns(X, self.fit.names, len(self.fit.coef))
        of_line = np.hypot(self._centre_std, self._covariance.row_stds(rows))
        return np.hypot(of_line, noise * self.sigma)

    def band(self, X: ArrayLike, level: float = 0.95, *, noise: bool = True) -> tuple[Array, Array]:
        """The lower and upper edges that hold a new y with probability `level`."""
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
    """The posterior under N(0, σ²) noise, a N(0, τ²) prior on each slope and a flat one on w₀."""
    intercept = check_flag(intercept, "intercept")
    X, y, names = check_data(X, y)
    sigma, tau = check_number(sigma, "sigma"), check_number(tau, "tau")
    lam, reduction = ridge_lambda(sigma, tau), reduce_problem(X, y, intercept)
    (w0,), (slopes,) = reduction.weights(np.array([lam]))
    round_off = RoundOff.of(y, reduction.columns.lengths(), reduction.columns.means, lam)
    fit = Fit(w0, slopes, names, f"Posterior mean, λ = {lam:.6g}", round_off=round_off)
    covariance = slope_covariance(reduction, sigma, tau, len(y))
    return Posterior(fit, sigma, covariance, intercept * sigma / len(y) ** 0.5)
