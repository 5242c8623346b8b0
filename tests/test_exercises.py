"""Each named mistake, written as a reader would write it, earns its hint."""

from itertools import combinations

import numpy as np
import pytest
from numpy.linalg import eigvalsh, inv, solve

from linreg_lab import exercises


def in_turn(X, y, w, rate):
    w = w.copy()
    for j, column in enumerate(X.T):
        w[j] -= rate * np.mean((X @ w - y) * column)
    return w


def batches(divisor, stop=lambda n, size: n):
    def one_pass(X, y, w, rate, size):
        for k in range(0, stop(len(y), size), size):
            A, b = X[k : k + size], y[k : k + size]
            w = w - rate * A.T @ (A @ w - b) / divisor(size)
        return w

    return one_pass


def pairs(score, order=1):
    def lad_line(x, y):
        lines = [np.polyfit(x[[a, b]], y[[a, b]], 1) for a, b in combinations(range(len(x)), 2)]
        return min(lines, key=lambda line: score(y - np.polyval(line, x)))[::-order]

    return lad_line


def ridge(X, y, lam):
    return solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)


def centred_ridge(X, y, lam):
    w = ridge(X - X.mean(0), y - y.mean(), lam)
    return np.r_[y.mean() - X.mean(0) @ w, w]


def soft(v, t):
    return np.sign(v) * np.maximum(abs(v) - t, 0)


def sweep(threshold, in_order):
    def run(X, y, w, lam):
        new = w.copy()
        for j, x in enumerate(X.T):
            seen = new if in_order else w
            new[j] = soft(x @ (y - X @ seen + x * seen[j]), threshold * lam) / (x @ x)
        return new

    return run


def fold(scale):
    def fold_error(X, y, new, y_new, lam):
        Z, Z_new = scale(X, new)
        w = centred_ridge(Z, y, lam)
        return np.mean((y_new - w[0] - Z_new @ w[1:]) ** 2)

    return fold_error


def z(rows, by):
    return (rows - by.mean(0)) / by.std(0)


def log_densities(r, s):
    return -(r**2) / (2 * s**2) - np.log(s * np.sqrt(2 * np.pi))


MISTAKES = [
    ("cost", lambda X, y, w: np.sum((X @ w - y) ** 2) / 2, "1/n is missing"),
    ("cost", lambda X, y, w: np.mean((X @ w - y) ** 2), "½ is missing"),
    ("cost", lambda X, y, w: np.sum((X @ w - y) ** 2), "This is RSS"),
    ("cost", lambda X, y, w: np.sum((X @ w - y) ** 2) / 2 * len(y), "with the brackets"),
    ("cost", lambda X, y, w: np.mean((X @ w - y.reshape(-1, 1)) ** 2) / 2, "broadcasting"),
    ("cost", lambda X, y, w: np.sum((X @ w[:, None] - y) ** 2) / (2 * len(y)), "broadcasting"),
    ("gradient", lambda X, y, w: X.T @ (y - X @ w) / len(y), "sign is wrong"),
    ("gradient", lambda X, y, w: X.T @ (X @ w - y), "1/n is missing"),
    ("gradient", lambda X, y, w: 2 * X.T @ (X @ w - y) / len(y), "Twice too large"),
    ("gradient", lambda X, y, w: X.T @ (X @ w - y[:, None]) / len(y), "broadcasting"),
    ("step", lambda X, y, w, a: w + a * X.T @ (X @ w - y) / len(y), "uphill"),
    ("step", lambda X, y, w, a: w - a * X.T @ (X @ w - y), "1/n is missing"),
    ("step", in_turn, "one at a time"),
    ("largest_rate", lambda X: 2 / eigvalsh(X.T @ X).max(), "1/n is missing"),
    ("largest_rate", lambda X: 1 / eigvalsh(X.T @ X / len(X)).max(), "oscillation"),
    ("largest_rate", lambda X: 2 / eigvalsh(X.T @ X / len(X))[0], "smallest eigenvalue"),
    ("standardise", lambda t, new: z(new, new), "own statistics"),
    ("standardise", lambda t, new: (new - np.mean(t)) / np.std(t), "axis=0"),
    ("standardise", lambda t, new: z(new, t) / t.std(0), "variance"),
    ("standardise", lambda t, new: z(new, t) * np.sqrt(1 - 1 / len(t)), "ddof=1"),
    ("normal_equation", lambda X, y: (X.T @ X) ** -1 @ X.T @ y, "entry by entry"),
    ("normal_equation", lambda X, y: solve(X.T @ X / len(y), X.T @ y), "divided by n"),
    ("shadow", lambda X, y: inv(X.T @ X) @ X.T @ y, "These are the weights"),
    ("shadow", lambda X, y: y - X @ inv(X.T @ X) @ X.T @ y, "the residual"),
    ("shadow", lambda X, y: X @ (X.T @ y), "orthonormal"),
    ("shadow", lambda X, y: sum(x * (x @ y) / (x @ x) for x in X.T), "single columns"),
    ("one_pass", batches(lambda size: size), "its own batch"),
    ("one_pass", batches(lambda size: 1), "its own batch"),
    ("one_pass", batches(lambda size: size, lambda n, size: n - size + 1), "skipped"),
    ("log_likelihood", lambda r, s: -log_densities(r, s).sum(), "sign is wrong"),
    ("log_likelihood", log_densities, "sum is missing"),
    ("log_likelihood", lambda r, s: -(r @ r) / (2 * s**2) + log_densities(0, s), "its own"),
    ("lad_line", pairs(lambda r: abs(r).sum(), order=-1), "intercept first"),
    ("lad_line", pairs(lambda r: r @ r), "squared residuals"),
    ("lad_line", pairs(lambda r: abs(r.sum())), "cancel"),
    ("map_weights", lambda X, y, s, t: ridge(X, y, (t / s) ** 2), "upside down"),
    ("map_weights", lambda X, y, s, t: ridge(X, y, s / t), "ratio of variances"),
    ("ridge_fit", lambda X, y, lam: ridge(np.c_[y**0, X], y, lam), "intercept too"),
    ("ridge_fit", lambda X, y, lam: centred_ridge(X, y, -lam), "do not subtract"),
    ("ridge_fit", lambda X, y, lam: centred_ridge(X - X.mean(0), y, lam), "slopes are right"),
    ("shrink", lambda v, t: v - t * np.sign(v), "max with 0"),
    ("shrink", lambda v, t: abs(soft(v, t)), "lost their sign"),
    ("shrink", lambda v, t: np.where(abs(v) > t, v, 0), "hard threshold"),
    ("sweep", sweep(1, in_order=True), "λ/2"),
    ("sweep", sweep(0.5, in_order=False), "old weights"),
    ("fold_error", fold(lambda a, b: (z(a, np.r_[a, b]), z(b, np.r_[a, b]))), "A leak"),
    ("fold_error", fold(lambda a, b: (z(a, a), z(b, b))), "own statistics"),
    ("fold_error", fold(lambda a, b: (a, b)), "not scaled"),
    ("baseline_error", lambda a, b: np.sqrt(np.mean((b - b.mean()) ** 2)), "A leak"),
    ("baseline_error", lambda a, b: np.square(b - a.mean()).mean(), "square root"),
]


@pytest.mark.parametrize(("name", "attempt", "hint"), MISTAKES)
def test_a_mistake_earns_its_hint(name, attempt, hint):
    feedback = exercises.check(name, attempt)
    assert feedback.status == "failed" and hint in feedback.message


def test_every_hint_is_tested_above():
    earned = {(name, exercises.check(name, f).message.splitlines()[0]) for name, f, _ in MISTAKES}
    assert earned == {
        (name, hint) for name, e in exercises.EXERCISES.items() for hint in e.mistakes
    }


def in_place(X, y, w, rate):
    w -= rate * X.T @ (X @ w - y) / len(y)
    return w


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda X, y, w, rate: X.T @ w, "raised ValueError"),
        (lambda X, y, w, rate: "done", "but got 'done'"),
        (lambda X, y, w, rate: w * np.nan, "Not yet"),
        (lambda *a: in_place(a[0], a[1], a[2].copy(), a[3])[:, None], "of shape (2, 1)"),
        (lambda X, y, w, rate: in_place(X, y, w.copy(), rate)[:2], "shape (6, 3)"),
        (in_place, "changes its arguments"),
    ],
)
def test_other_failures_are_reported_not_raised(attempt, message):
    feedback = exercises.check("step", attempt)
    assert feedback.status == "failed" and message in feedback.message
