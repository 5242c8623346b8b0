from typing import Any

import numpy as np
from numpy.polynomial import Polynomial
from numpy.typing import ArrayLike

from linreg_lab.inputs.checks import check_vector

from .. import settings
from ..base import LiveFigure


class LocalMinima(LiveFigure):
    """Gradient descent on a curve with two valleys, where the start decides which one it
    reaches, and on a convex one, where it does not.

    Parameters
    ----------
    coefficients : array_like, optional
        The loss, as a polynomial's coefficients with the constant first. It must have an even
        degree and a positive leading coefficient.
    start : float, optional
        The starting weight.
    shape : {"valleys", "bowl"}, default "valleys"
        Whether to descend the polynomial, or a parabola with the same global minimum.
    step : int, default 60
        The iteration shown, from 0 to 60.

    Examples
    --------
    >>> figure = LocalMinima([1, 0, -2, 0, 1], start=0.5)
    >>> figure.start = -0.5
    """

    name = "local-minima"
    start = settings.number(0)
    shape = settings.option("valleys", "bowl")
    step = settings.count(60)

    def __init__(self, coefficients: ArrayLike = (1.6, 0.4, -2, 0, 1), **state: Any) -> None:
        loss = Polynomial(check_vector(coefficients, "coefficients")).trim()
        has_even_degree = loss.degree() >= 2 and loss.degree() % 2 == 0
        opens_upwards = loss.coef[-1] > 0
        if not (has_even_degree and opens_upwards):
            raise ValueError(
                "coefficients gives a curve with no lowest point. End it with a positive "
                "coefficient of an even power."
            )
        stationary = _stationary_points(loss)
        margin = 0.28 * (np.ptp(stationary) or 4)
        domain = [stationary[0] - margin, stationary[-1] + margin]
        minimiser = stationary[loss(stationary).argmin()]
        leading = (loss(np.array(domain)).max() - loss(minimiser)) / np.ptp(domain) ** 2
        bowl = loss(minimiser) + leading * Polynomial([-minimiser, 1]) ** 2
        curves = {"valleys": _curve(loss, domain), "bowl": _curve(bowl, domain)}
        super().__init__(
            {"curves": curves, "domain": domain, "steps": 60},
            {"start": stationary[-1] + 0.9 * margin} | state,
        )


def _stationary_points(loss: Polynomial) -> np.ndarray:
    """Find the real roots of the derivative, merging those that round-off has split."""
    roots = loss.deriv().roots()
    tolerance = 1e-4 * np.abs(roots).max()
    real = np.sort(roots[np.abs(roots.imag) <= tolerance].real)
    groups = np.split(real, np.flatnonzero(np.diff(real) > tolerance) + 1)
    return np.array([group.mean() for group in groups])


def _curve(loss: Polynomial, domain: list[float]) -> dict[str, Any]:
    stationary, curvature = _stationary_points(loss), loss.deriv(2)
    heights = loss(stationary)
    round_off = 1e-9 * (loss(np.array(domain)).max() - heights.min())
    max_curvature = curvature(np.linspace(domain[0], domain[1], 50)).max()
    return {
        "loss": loss.coef,
        "slope": loss.deriv().coef,
        "turns": stationary,
        "lowest": stationary[heights <= heights.min() + round_off],
        "rate": min(0.5 / max_curvature, 0.1 / max(curvature(stationary).max(), 1e-300)),
    }
