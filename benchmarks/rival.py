"""The usual way to make the learning-rate figure: ipywidgets.interact redrawing matplotlib."""

import ipywidgets
import matplotlib.pyplot as plt
import numpy as np

import linreg_lab as ll
from linreg_lab import datasets


def interactive(start: list[float]) -> None:
    """The same three panels, with all that does not depend on the rate computed beforehand."""
    x, y = datasets.area_and_price()
    H, best, steps = ll.hessian(x), ll.ols(x, y).weights, np.arange(41)
    h, Q = np.linalg.eigh(H)
    floor = ll.cost(x, y, best)
    grid = np.stack(np.meshgrid(*[np.linspace(-220, 220, 60)] * 2), axis=-1)
    heights = np.sqrt(np.sum(grid @ H * grid, axis=-1))

    def draw(rate: float) -> None:
        shares = (1 - rate * h) ** steps[:, None]
        errors = shares * (Q.T @ (start - best)) @ Q.T
        _, axes = plt.subplot_mosaic("AB;AC", figsize=(8, 4))
        axes["A"].contour(*np.moveaxis(grid + best, -1, 0), heights, 10)
        axes["A"].plot(*(best + errors).T, ".-")
        axes["A"].set(xlabel="intercept", ylabel="slope", title="The path of descent")
        axes["B"].plot(floor + np.sum(errors @ H * errors, axis=1) / 2, ".-")
        axes["B"].set(xlabel="step", ylabel="cost", title="The cost")
        axes["C"].plot(shares, ".-")
        axes["C"].set(xlabel="step", ylabel="error", title="The error in each direction")
        plt.show()

    ipywidgets.interact(draw, rate=ipywidgets.FloatLogSlider(0.4, min=-3, max=0.6, step=0.01))
