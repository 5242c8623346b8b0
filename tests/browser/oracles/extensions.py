"""The figures of Part VII, by statsmodels and scikit-learn."""

from functools import cache

import numpy as np
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics.pairwise import rbf_kernel
from statsmodels.api import OLS, WLS, add_constant

from linreg_lab import datasets


def local(data, query, bandwidth):
    x, y = np.transpose(data["points"])
    squares = (x - query) ** 2 / (2 * bandwidth**2)
    W = np.exp(squares.min() - squares)
    rows = {"rows": W.sum() ** 2 / (W @ W)}
    if np.cov(x, aweights=W, ddof=0) <= 1e-12 * np.ptp(x) ** 2:
        return rows | {"height": None, "slope": None}
    height, slope = WLS(y, add_constant(x - query), W).fit().params
    return rows | {"height": height, "slope": slope}


def kernel(data, width, lam):
    (x, y), (grid, truth) = (np.hsplit(np.array(data[key]), 2) for key in ("points", "truth"))
    gamma = 1 / (2 * width**2)
    model = KernelRidge(alpha=lam, kernel="rbf", gamma=gamma).fit(x, y)
    eigenvalues = np.linalg.eigvalsh(rbf_kernel(x, gamma=gamma))
    return {
        "training": np.mean((model.predict(x) - y) ** 2),
        "truth": np.mean((model.predict(grid) - truth) ** 2),
        "freedom": np.sum(eigenvalues / (eigenvalues + lam)),
        "tallest": np.abs(model.dual_coef_).max(),
    }


def columns_of(subset):
    return [0, *(j + 1 for j in range(10) if subset >> j & 1)]


@cache
def every_subset(rows):
    """Each subset's RSS, Cₚ, AIC and BIC."""
    table = add_constant(datasets.diabetes().to_numpy()[:rows])
    fits = [OLS(table[:, -1], table[:, columns_of(subset)]).fit() for subset in range(1024)]
    cp = [fit.ssr / fits[-1].scale + 2 * len(fit.params) - rows for fit in fits]
    return np.array([[fit.ssr, c, fit.aic, fit.bic] for fit, c in zip(fits, cp, strict=True)])


def subsets(data, rows, chosen):
    scores = every_subset(rows)
    above = (scores[chosen] - scores.min(axis=0))[1:]
    return {"left": scores[chosen, 0] / scores[0, 0]} | {f"above{k}": above[k] for k in range(3)}
