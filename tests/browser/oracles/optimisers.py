"""The race, run by `textbook` on least-squares problems that have the figure's bowl."""

from functools import cache

import numpy as np
from scipy import special

from linreg_lab import textbook

RATES = np.array([0.05, 0.1, 0.2, 0.02, 0.5, 0.01, 1])


def problem(kappa, turn):
    """X and a start. With y = 0, the Hessian XᵀX/2 has curvatures 1 and κ."""
    c, s = special.cosdg(turn), special.sindg(turn)
    axes = np.array([[c, s], [-s, c]])
    return np.sqrt([[2], [2 * kappa]]) * axes, np.array([-1, kappa**-0.5]) @ axes


def shares(X, path):
    costs = np.sum((np.asarray(path) @ X.T) ** 2, axis=-1)
    return costs / costs[0]


def to_finish(X, paths):
    """The path that first stays low for 20 steps, up to the first of them, and its index."""
    low = np.lib.stride_tricks.sliding_window_view(shares(X, paths) <= 1e-4, 20, axis=0)
    step, winner = np.argwhere(low.all(axis=-1))[0]
    return np.array(paths)[: step + 1, winner], winner


@cache
def race(kappa, turn):
    """Each racer's path, momentum's `keep` and Adam's rate."""
    X, start = problem(kappa, turn)
    H, root = X.T @ X / 2, np.sqrt(kappa)
    factors, axes = np.linalg.eigh(np.eye(2) - 2 / (kappa + 1) * H)
    descent = (factors ** np.arange(2400)[:, None] * (start @ axes)) @ axes.T

    keep = ((root - 1) / (root + 1)) ** 2
    momentum, velocity = [start], np.zeros(2)
    for _ in range(200):
        w, velocity = textbook.momentum_step(
            X, np.zeros(2), momentum[-1], velocity, 4 / (root + 1) ** 2, keep
        )
        momentum.append(w)

    adams, m, v = [np.tile(start, (len(RATES), 1))], 0, 0
    for t in range(1, 500):
        w, m, v = textbook.adam_step(adams[-1], adams[-1] @ H, m, v, t, RATES[:, None])
        adams.append(w)
    adam, winner = to_finish(X, adams)
    paths = {
        "descent": to_finish(X, descent[:, None])[0],
        "momentum": to_finish(X, np.array(momentum)[:, None])[0],
        "adam": adam,
    }
    return paths, keep, RATES[winner]


def optimisers(data, kappa, turn):
    paths, keep, rate = race(kappa, turn)
    steps = {f"{name}Steps": len(path) - 1 for name, path in paths.items()}
    return steps | {"keep": keep, "rate": rate}
