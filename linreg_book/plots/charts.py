"""Draw the plots that recur in the book, each on the Axes that it is given."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from linreg_lab.inputs.checks import Array, check_data, check_matrix, labels
from linreg_lab.results.fit import Fit, PenaltyPath
from linreg_lab.results.trace import Trace

from .canvas import BLUE, COLOURS, GREY, INK

MAX_VECTOR_POINTS = 300  # A larger scatter is rasterised, to keep the SVG small.


def fitted_line(axes: Axes, x: ArrayLike, y: ArrayLike, fits: Fit | dict[str, Fit]) -> None:
    """Draw the data with one fitted line, or with several labelled ones.

    Parameters
    ----------
    axes : matplotlib.axes.Axes
        The axes to draw on.
    x, y : array_like
        One feature and the target.
    fits : Fit or dict of str to Fit
        One fit, or several under their labels for the legend.

    Examples
    --------
    >>> import linreg_lab as ll
    >>> from linreg_book import plots
    >>> x, y = [0, 1, 2], [1, 3, 2]
    >>> with plots.panels("A line through three points.") as axes:
    ...     plots.fitted_line(axes, x, y, ll.ols(x, y))
    Plot: A line through three points.
    """
    column, values, names = check_data(x, y)
    _scatter(axes, column[:, 0], values)
    ends = np.array([column.min(), column.max()])
    for label, fit in (fits if isinstance(fits, dict) else {"": fits}).items():
        axes.plot(ends, fit.predict(ends), label=label)
    axes.set(xlabel=(names or "x")[0], ylabel=(check_matrix(y)[1] or "y")[0])
    if isinstance(fits, dict):
        axes.legend()


def residuals(axes: Axes, predicted: ArrayLike, actual: ArrayLike) -> None:
    """Plot residuals against predictions. A good model leaves a band with no pattern.

    Parameters
    ----------
    axes : matplotlib.axes.Axes
        The axes to draw on.
    predicted, actual : array_like
        The predictions ŷ and the observed values y.

    Examples
    --------
    >>> import linreg_lab as ll
    >>> from linreg_book import plots
    >>> x, y = [0, 1, 2], [1, 3, 2]
    >>> with plots.panels("Three residuals.") as axes:
    ...     plots.residuals(axes, ll.ols(x, y).predict(x), y)
    Plot: Three residuals.
    """
    column, values, _ = check_data(predicted, actual)
    _scatter(axes, column[:, 0], values - column[:, 0])
    axes.axhline(0, color=BLUE)
    axes.set(xlabel="prediction ŷ", ylabel="residual y − ŷ")


def cost_curve(axes: Axes, traces: dict[str, Trace]) -> None:
    """Plot the cost at each iteration of one or more runs, on a log scale.

    Parameters
    ----------
    axes : matplotlib.axes.Axes
        The axes to draw on.
    traces : dict of str to Trace
        Each run, under its label for the legend.

    Examples
    --------
    >>> import linreg_lab as ll
    >>> from linreg_book import plots
    >>> trace = ll.gradient_descent([0, 1, 2], [1, 3, 2], rate=0.5, steps=20)
    >>> with plots.panels("The cost falls.") as axes:
    ...     plots.cost_curve(axes, {"α = 0.5": trace})
    Plot: The cost falls.
    """
    for label, trace in traces.items():
        axes.plot(trace.costs, label=label)
    axes.set(xlabel="step", ylabel="cost J", yscale="log")
    axes.legend()


def weight_path(axes: Axes, path: PenaltyPath) -> None:
    """Plot the regularisation path: each weight against λ, labelled with its feature.

    Parameters
    ----------
    axes : matplotlib.axes.Axes
        The axes to draw on.
    path : PenaltyPath
        The result of `linreg_lab.ridge_path` or `linreg_lab.lasso_path`.

    Examples
    --------
    >>> import linreg_lab as ll
    >>> from linreg_book import plots
    >>> path = ll.ridge_path([0, 1, 2], [1, 3, 2], [0.1, 1, 10])
    >>> with plots.panels("The weight shrinks as λ grows.") as axes:
    ...     plots.weight_path(axes, path)
    Plot: The weight shrinks as λ grows.
    """
    left, right = path.lams.min(), path.lams.max()
    ends, names = path.coefs[path.lams.argmin()], labels(path.names, path.coefs.shape[1])
    axes.plot([left, right], [0, 0], color=INK, linewidth=0.8)
    axes.set(xlabel="penalty λ", ylabel="weight", xscale="log")
    span = right / left
    axes.set_xlim(left / span ** (0.024 * max(map(len, names)) + 0.1), right * span**0.02)
    label_y, spacing = -np.inf, 0.06 * float(np.ptp(path.coefs))
    for rank, j in enumerate(np.argsort(ends)):  # This order gives neighbours different colours.
        colour, dashes = COLOURS[rank % len(COLOURS)], "-" if rank < len(COLOURS) else "--"
        axes.plot(path.lams, path.coefs[:, j], dashes, color=colour, linewidth=1.5)
        label_y = max(ends[j], label_y + spacing)  # Keep clear of the label below.
        axes.plot([left / span**0.06, left], [label_y, ends[j]], color=colour, linewidth=0.5)
        axes.text(
            left / span**0.07, label_y, names[j], color=colour, ha="right", va="center", size=9
        )


def _scatter(axes: Axes, x: Array, y: Array) -> None:
    crowded = len(x) > MAX_VECTOR_POINTS
    size, opacity = (7, 0.3) if crowded else (22, 0.85)
    axes.scatter(x, y, s=size, alpha=opacity, color=GREY, linewidths=0, rasterized=crowded)
