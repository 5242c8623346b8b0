"""What each figure should display, worked out by linreg_lab from the figure's raw points."""

from functools import cache

import numpy as np
import pytest
from numpy.polynomial import Polynomial
from scipy import optimize, stats

import linreg_lab as ll
from linreg_lab import datasets

from .bias_variance import bias_variance
from .diagnostics import diagnostics
from .extensions import kernel, local, subsets
from .logistic import logistic
from .optimisers import optimisers
from .sampling import sampling
from .seeded import scrambled


def split(points):
    points = np.array(points, dtype=float)
    return points[:, :-1], points[:, -1]


def numbered(name, values):
    return {f"{name}{k}": value for k, value in enumerate(values)}


def entries(matrices):
    return {
        f"{name}{i}{j}": value
        for name, matrix in matrices.items()
        for (i, j), value in np.ndenumerate(matrix.reshape(len(matrix), -1))
    }


def nearest(values, value):
    return values[np.abs(np.log(np.array(values) / value)).argmin()]


def after(x, y, start, rate, step):
    w = np.array(start, dtype=float)
    for _ in range(step):  # not gradient_descent, which stops a divergent run early
        w = w - rate * ll.gradient(x, y, w)
    return w


def loss(data, line, points):
    x, y = split(points)
    cost = ll.cost(x, y, line)
    return {
        "rss": 2 * len(y) * cost,
        "cost": cost,
        "lowest": ll.cost(x, y, ll.ols(x, y).weights),
        "rSquared": ll.r_squared(y, ll.add_ones(x) @ line) if np.ptp(y) else None,
    }


def descent(data, start, rate, step):
    x, y = split(data["points"])
    w = ll.gradient_descent(x, y, rate, step, start=start, tolerance=0).weights[-1]
    return (
        numbered("w", w) | numbered("gradient", ll.gradient(x, y, w)) | {"cost": ll.cost(x, y, w)}
    )


def attempt(data, step):
    X, y = split(data["points"])
    lam = data["lam"]

    def cost(w):
        return np.sum((y - X @ w) ** 2) + lam * np.abs(w).sum() if lam else ll.cost(X, y, w)

    best = ll.lasso(X, y, lam, intercept=False).coef if lam else ll.ols(X, y).weights
    own = cost(data["own"][step]) if step < len(data["own"]) else None
    return {"own": own, "other": cost(data["other"][step]), "lowest": cost(best)}


def local_minima(data, start, shape, step):
    curve = data["curves"][shape]
    f, w = Polynomial(curve["loss"]), start
    for _ in range(step):
        w -= curve["rate"] * f.deriv()(w)
    return {"w": w, "loss": f(w), "lowest": f(np.linspace(*data["domain"], 100_001)).min()}


def learning_rate(data, rate, start, step, own_path):
    x, y = split(data["points"])
    if data["simple"]:
        w0, w1 = after(x, y, start, rate, step)
        return {"step": step, "w0": w0, "w1": w1}
    shallow, steep = 1 - rate * ll.curvatures(x)
    cost = ll.cost(x, y, after(x, y, start, rate, step))
    rates = {"best": ll.best_rate(x), "limit": ll.stability_limit(x)}
    return {"cost": cost, "steep": steep, "shallow": shallow} | rates


def scaling(data, scale, offset, correlation, step):
    mixing = np.linalg.cholesky([[1, correlation], [correlation, 1]])
    X = ((mixing @ data["cloud"]).T + offset) * [1, scale]
    versions = {"raw": X, "minmax": ll.minmax(X).transform(X), "zscore": ll.zscore(X).transform(X)}
    numbers = {}
    for name, Z in versions.items():
        factor = max(
            1 - ll.best_rate(Z, intercept=False) * ll.curvatures(Z, intercept=False)[0], 1e-9
        )
        numbers[f"{name}Kappa"] = ll.condition_number(Z, intercept=False)
        numbers[f"{name}Steps"] = np.ceil(np.round(np.log(0.01) / np.log(factor), 9))
    return numbers


def normal_equation(data, points):
    x, y = split(points)
    X, fit = ll.add_ones(x), ll.ols(x, y)
    w = np.array([None, None]) if fit.dependent else fit.weights
    matrices = {"X": X, "y": y, "gram": X.T @ X, "moment": X.T @ y, "w": w}
    return {"rank": fit.rank} | entries(matrices)


def projection(data, points, line, fold, turn, tilt):
    x, y = split(points)
    x = x.mean() + (1 - fold) * (x - x.mean())
    fit, r = ll.ols(x, y), y - ll.add_ones(x) @ line
    lengths = {"length": np.linalg.norm(r), "shortest": np.linalg.norm(y - ll.project(x, y))}
    weights = numbered("w", [None, None] if fit.dependent else fit.weights)
    return lengths | weights | {"onesDot": r.sum(), "xDot": r @ x[:, 0]}


def batches(data, batch_size, rate, start):
    x, y = split(data["points"])
    noisy = ll.stochastic_descent(x, y, rate, 8, batch_size=batch_size, start=start)
    excess = noisy.costs[1:] - ll.cost(x, y, ll.ols(x, y).weights)
    return {
        "steps": 8 * np.ceil(len(y) / batch_size),
        "cost": None if noisy.status == "diverged" else noisy.costs[-1],
        "wholeCost": ll.gradient_descent(x, y, rate, 8, start=start, tolerance=0).costs[-1],
        "settled": None if noisy.status == "diverged" else np.mean(excess[len(excess) // 2 :]),
    }


def likelihood(data, line, sigma):
    x, y = split(data["points"])
    r = y - ll.add_ones(x) @ line
    return {
        "logLikelihood": ll.gaussian_log_likelihood(r, sigma),
        "leastLog": min(ll.gaussian_log_likelihood(one, sigma) for one in r),
        "rss": r @ r,
        "bestSigma": np.sqrt(np.mean(r**2)),
    }


def outlier(data, points, axis):
    x, y = split(points)
    ols, lad = ll.ols(x, y), ll.lad(x, y)
    return {
        "olsSlope": None if ols.dependent else ols.coef[0],
        "ladSlope": None if lad.dependent else lad.coef[0],
        "sigma": np.sqrt(np.mean(ols.residuals(x, y) ** 2)),
        "b": np.mean(np.abs(lad.residuals(x, y))),
    }


def lad_with_ridge(X, y, lam):
    """linreg_lab has no such estimator, so scipy solves its dual, which is smooth."""

    def dual(u):
        w = X.T @ u / (2 * lam)
        return lam * w @ w - y @ u, X @ w - y

    how = {"method": "SLSQP", "options": {"ftol": 1e-14, "maxiter": 1000}}  # L-BFGS-B stalls
    u = optimize.minimize(dual, 0 * y, jac=True, bounds=[(-1, 1)] * len(y), **how).x
    return [pytest.approx(w, abs=1e-3) for w in X.T @ u / (2 * lam)]


def map_(data, noise, prior, noise_scale, prior_scale, rows):
    X, y = split(data["points"][:rows])
    mle = (ll.ols if noise == "gaussian" else ll.lad)(X, y, intercept=False)
    if mle.dependent:
        return {"lam": None} | numbered("mle", [None, None]) | numbered("map", [None, None])
    lam, w = None, mle.coef
    if (noise, prior) == ("gaussian", "gaussian"):
        lam = ll.ridge_lambda(noise_scale, prior_scale)
        w = ll.gaussian_posterior(X, y, noise_scale, prior_scale, intercept=False).fit.coef
    elif (noise, prior) == ("gaussian", "laplace"):
        lam = ll.lasso_lambda(noise_scale, prior_scale)
        w = [value or 0 for value in ll.lasso(X, y, lam, intercept=False).coef]  # 0 means exactly
    elif prior == "gaussian":
        lam = noise_scale / (2 * prior_scale**2)
        w = lad_with_ridge(X, y, lam)
    elif prior == "laplace":
        lam = noise_scale / prior_scale
        w = ll.lad(np.vstack([X, lam * np.eye(2)]), np.r_[y, 0, 0], intercept=False).coef
    return {"lam": lam} | numbered("mle", mle.coef) | numbered("map", w)


def overfitting(data, degree, lam):
    (X, y), (X_new, y_new) = (
        (ll.polynomial_features(x, degree), y)
        for x, y in map(split, [data["points"], data["fresh"]])
    )
    fit = ll.ridge(X, y, lam)
    return {
        "training": np.mean(fit.residuals(X, y) ** 2),
        "test": np.mean(fit.residuals(X_new, y_new) ** 2),
    }


def ridge(data, lam):
    X, y = split(data["points"])
    steep, shallow = ll.shrink_factors(X, lam)
    shares = {"steep": steep, "shallow": shallow, "freedom": ll.degrees_of_freedom(X, lam)}
    return numbered("w", ll.ridge(X, y, lam).coef) | shares


def soft_threshold(data, best, strength, curvature):
    x = np.sqrt([curvature / 2])  # one row whose RSS has this curvature
    return {
        "threshold": strength / curvature + 0.0,
        "l1": ll.lasso(x, best * x, strength, intercept=False).coef[0],
        "l2": ll.ridge(x, best * x, strength / 2, intercept=False).coef[0],
    }


def lasso(data, best, lam, correlation):
    X = np.linalg.cholesky([[1, correlation], [correlation, 1]]).T
    ticks = (np.arange(300) + 0.5) / 150 - 1
    moments = X.T @ X @ (data["reach"] * np.array(np.meshgrid(ticks, ticks)).reshape(2, -1))
    # Weight k is zero when, with the other one fitted alone, its pull is within the threshold.
    alone = ll.soft_threshold(moments, lam / 2)
    has_zero = (np.abs(moments - correlation * alone[::-1]) < lam / 2).any(axis=0)
    sparse = [value or 0 for value in ll.lasso(X, X @ best, lam, intercept=False).coef]
    return (
        numbered("lasso", sparse)
        | numbered("ridge", ll.ridge(X, X @ best, lam, intercept=False).coef)
        | {"share": pytest.approx(100 * has_zero.mean(), abs=1.2)}
    )


def validation(data, method, **lams):
    x, y = split(data["points"])
    X, grid = (
        ll.polynomial_features(ll.zscore(x).transform(x), data["degree"]),
        data["runs"][method]["lams"],
    )
    lam, Z = nearest(grid, lams[f"{method}_lam"]), ll.zscore(X).transform(X)
    fit = getattr(ll, method)(Z, y, lam)
    return {
        "training": np.mean(fit.residuals(Z, y) ** 2),
        "validation": ll.cross_validate(X, y, method, [lam]).mean[0],
        "active": np.count_nonzero(fit.coef),
        "largest": np.abs(fit.coef).max(),
        "best": ll.cross_validate(X, y, method, grid).best_lam,
    }


@cache
def ames_report():
    return ll.compare(datasets.ames().select_dtypes("number"), "price")


def compare(data, estimator, report=None, **lams):
    report = report or ames_report()
    fit = report.fits[estimator]
    if estimator in report.validation:
        X, y = report.train.drop(columns=report.target), report.train[report.target]
        lam, scaler = (
            nearest(report.validation[estimator].lams, lams[f"{estimator}_lam"]),
            ll.zscore(X),
        )
        fit = scaler.unscale(getattr(ll, estimator)(scaler.transform(X), y, lam))
    r = fit.residuals(report.test, report.test[report.target])
    errors = {"rmse": np.sqrt(np.mean(r**2)), "mae": np.mean(np.abs(r))}
    from_mean = report.test[report.target] - report.train[report.target].mean()
    return errors | {
        "baseline": np.sqrt(np.mean(from_mean**2)),
        "active": np.count_nonzero(fit.coef),
    }


def eigenvectors(data, a, b, c, angle):
    A, turn = np.array([[a, b], [b, c]], float), np.exp(1j * np.radians(angle))
    v = np.array([turn.real, turn.imag])
    (smaller, larger), _ = np.linalg.eigh(A)
    image = complex(*A @ v)
    flattened = abs(image) <= 1e-13 * np.abs(A).max()
    return {
        "between": None if flattened else abs(np.angle(image / turn, deg=True)),
        "form": v @ A @ v,
        "larger": larger,
        "smaller": smaller,
    } | entries({"A": A, "v": v, "Av": A @ v})


def vectors(data, u, v):
    a, b = complex(*u), complex(*v)
    angle = abs(np.angle(b / a, deg=True)) if a and b else None
    return {"u": abs(a), "v": abs(b), "product": np.dot(u, v), "angle": angle}


def coin_tosses(seed, tosses, chance):
    return scrambled(1000 * seed + np.arange(1, tosses + 1)) / 2**32 < chance


def beta_peak(heads, tails):
    """Found by search, and not from the formula that the figure uses."""
    if heads + tails == 0:
        return None
    chances = np.linspace(0, 1, 301)
    for _ in range(3):
        k = stats.beta.logpdf(chances, heads + 1, tails + 1).argmax()
        peak = chances[k]
        chances = np.linspace(chances[max(k - 1, 0)], chances[min(k + 1, 300)], 301)
    return peak


def coin(data, tosses, strength, chance, seed):
    heads = int(coin_tosses(seed, tosses, chance).sum())
    tails = tosses - heads
    peaks = {"mle": beta_peak(heads, tails), "map": beta_peak(heads + strength, tails + strength)}
    return {"heads": heads, "tails": tails} | peaks


def plot(data, point):
    lines = {f"line-{k}": line["heights"] for k, line in enumerate(data["lines"])}
    columns = {"x": data["x"], "y": data["y"]} | lines
    return {name: float(values[point - 1]) for name, values in columns.items() if values}


ORACLES = {
    oracle.__name__.strip("_").replace("_", "-"): oracle
    for oracle in (
        *(loss, descent, attempt, local_minima, learning_rate, scaling),
        *(normal_equation, projection, batches, likelihood, outlier, map_),
        *(ridge, soft_threshold, lasso, validation, compare, eigenvectors, coin, plot),
        *(vectors, overfitting),
        diagnostics,
        sampling,
        bias_variance,
        optimisers,
        logistic,
        *(local, kernel, subsets),
    )
}
