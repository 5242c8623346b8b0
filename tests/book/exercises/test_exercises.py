"""Each named mistake, written as a reader would write it, earns its hint."""

import json
import math
from itertools import combinations

import numpy as np
import pytest
from numpy.linalg import eigvalsh, inv, solve
from scipy.special import expit

import linreg_lab as ll
from linreg_book import exercises
from linreg_lab import textbook
from linreg_lab.textbook import cost, gradient, step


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


def update_after_the_loop(X, y, w, rate, size):
    for k in range(0, len(y), size):
        A, b = X[k : k + size], y[k : k + size]
    return w - rate * A.T @ (A @ w - b) / len(b)


def last_weight_stepped(X, y, w, rate):
    new = w.copy()
    for j in range(len(w)):
        slope = np.mean((X @ w - y) * X[:, j])
    new[j] = w[j] - rate * slope
    return new


def last_weight_swept(X, y, w, lam):
    new = w.copy()
    for j, x in enumerate(X.T):
        r = y - X @ new + x * new[j]
    new[j] = soft(x @ r, lam / 2) / (x @ x)
    return new


def last_pair(x, y):
    for pair in combinations(range(len(x)), 2):
        line = np.polyfit(x[list(pair)], y[list(pair)], 1)
    return line[::-1]


def divided_then_shrunk(X, y, w, lam):
    new = w.copy()
    for j, x in enumerate(X.T):
        r = y - X @ new + x * new[j]
        new[j] = soft(x @ r / (x @ x), lam / 2)
    return new


def mean_over_n(X, y, w, rate, size):
    for k in range(0, len(y), size):
        A, b = X[k : k + size], y[k : k + size]
        w = w - rate * np.mean(A.T * (A @ w - b), axis=1) / len(b)
    return w


def sweep(threshold, in_order, added_back=1):
    def run(X, y, w, lam):
        new = w.copy()
        for j, x in enumerate(X.T):
            seen = new if in_order else w
            r = y - X @ seen + added_back * x * seen[j]
            new[j] = soft(x @ r, threshold * lam) / (x @ x)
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


def variances(X, y, divisor):
    return np.linalg.lstsq(X, y)[1] / divisor * np.diag(inv(X.T @ X))


MISTAKES = [
    ("step", lambda X, y, w, a: w - a * np.mean(X.T * (X @ w - y), 1) / len(y), "once too often"),
    ("one_pass", mean_over_n, "once too often"),
    ("step", last_weight_stepped, "outside its loop"),
    ("one_pass", update_after_the_loop, "outside its loop"),
    ("sweep", last_weight_swept, "outside its loop"),
    ("lad_line", last_pair, "outside its loop"),
    ("sweep", divided_then_shrunk, "Shrink first"),
    ("standard_errors", lambda X, y: variances(X, y, len(y) - 2) ** 0.5, "by n − k"),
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
    ("standardise", lambda t, new: (new - t.mean(0)) / t.std(0, ddof=1), "ddof=1"),
    ("normal_equation", lambda X, y: np.reciprocal(X.T @ X) @ X.T @ y, "entry by entry"),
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
    ("baseline_error", lambda a, b: np.sqrt(np.sum((b - a.mean()) ** 2)), "their mean"),
    ("cost", lambda X, y, w: np.sum(y - X @ w) / (2 * len(y)), "square is missing"),
    ("cost", lambda X, y, w: np.sum(X @ w - y) ** 2 / (2 * len(y)), "squares the total"),
    ("cost", lambda X, y, w: np.sum(abs(X @ w - y)) / (2 * len(y)), "absolute values"),
    ("cost", lambda X, y, w: np.sum((X @ w - y) ** 2) / (2 * len(w)), "number of weights"),
    ("gradient", lambda X, y, w: X.T @ (X @ w - y) / X.shape[1], "number of weights"),
    ("gradient", lambda X, y, w: (X @ w - y) * X.T / len(y), "sum over the rows"),
    ("step", lambda X, y, w, a: -a * X.T @ (X @ w - y) / len(y), "only the move"),
    ("step", lambda X, y, w, a: w - a * sum(X @ w - y) / len(y), "same amount"),
    ("step", lambda X, y, w, a: w - 2 * a * X.T @ (X @ w - y) / len(y), "twice too long"),
    ("largest_rate", lambda X: max(eigvalsh(X.T @ X / len(X))), "eigenvalue itself"),
    ("standardise", lambda t, new: new - np.mean(t, axis=0), "only centres"),
    ("standardise", lambda t, new: new - np.mean(t, 0) / np.std(t, 0), "brackets"),
    ("one_pass", lambda X, y, w, a, size: textbook.one_pass(-X, -y, w, -a, size), "uphill"),
    ("one_pass", lambda X, y, w, a, size: textbook.step(X, y, w, a), "all the rows"),
    ("log_likelihood", lambda r, s: sum(log_densities(0, s) - r / 2 / s**2), "square is missing"),
    ("log_likelihood", lambda r, s: np.exp(log_densities(r, s)).prod(), "its logarithm"),
    ("sweep", sweep(0.5, in_order=True, added_back=0), "own part back"),
    ("fold_error", lambda *a: fold(lambda a, b: (z(a, a), z(b, a)))(*a) ** 0.5, "root out"),
    ("standard_errors", lambda X, y: variances(X, y, len(y) - len(X.T)), "square roots"),
    ("standard_errors", lambda X, y: variances(X, y, len(y)) ** 0.5, "by n − k"),
    ("standard_errors", lambda X, y: variances(X, y, len(y) - 1) ** 0.5, "by n − k"),
    ("standard_errors", lambda X, y: variances(X, y, len(y) - len(X.T) + 1) ** 0.5, "by n − k"),
    ("standard_errors", lambda X, y: np.diag(inv(X.T @ X)) ** 0.5, "noise is missing"),
    ("leverage", lambda X: X @ inv(X.T @ X) @ X.T, "whole projection matrix"),
    ("leverage", lambda X: np.sum(X**2, axis=1), "between them"),
    ("leverage", lambda X: np.diag(np.eye(len(X)) - X @ solve(X.T @ X, X.T)), "1 minus"),
    ("bias_and_variance", lambda P, f: [(P.mean(0) - f).mean(), P.var(0).mean()], "not squared"),
    ("bias_and_variance", lambda P, f: [((P - f) ** 2).mean(), P.var(0).mean()], "plus variance"),
    ("bias_and_variance", lambda P, f: [((P.mean(0) - f) ** 2).mean(), P.var()], "each column"),
    ("logistic_gradient", lambda X, y, w: (y - expit(X @ w)) @ X / len(y), "sign is wrong"),
    ("logistic_gradient", lambda X, y, w: (expit(X @ w) - y) @ X, "1/n is missing"),
    ("logistic_gradient", lambda X, y, w: (X @ w - y) @ X / len(y), "sigmoid is missing"),
    ("logistic_gradient", lambda X, y, w: (1 / (1 + np.exp(X @ w)) - y) @ X / len(y), "of a 0"),
    (
        "logistic_gradient",
        lambda X, y, w: ((expit(X @ w) - y) * expit(X @ w) * expit(-X @ w)) @ X / len(y),
        "sigmoid's slope",
    ),
    ("weighted_least_squares", lambda X, y, W: solve(X.T @ X, X.T @ (W * y)), "one side"),
    (
        "weighted_least_squares",
        lambda X, y, W: np.linalg.pinv(W[:, None] * X) @ (W * y),
        "W² times",
    ),
    ("weighted_least_squares", lambda X, y, W: solve(X.T / W @ X, X.T / W @ y), "upside down"),
    ("leave_one_out", lambda X, y: y - X @ solve(X.T @ X, X.T @ y), "ordinary residuals"),
    ("leave_one_out", lambda X, y: (y - textbook.project(X, y)) / textbook.leverage(X), "by more"),
    ("leave_one_out", lambda X, y: y - textbook.leave_one_out(X, y), "the predictions"),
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


@pytest.mark.parametrize("name", exercises.EXERCISES)
def test_an_answer_that_ignores_any_one_argument_fails(name):
    exercise = exercises.EXERCISES[name]
    assert exercises.check(name, exercise.answer).status == "passed"
    for position, key in enumerate(exercise.cases[0]):
        for frozen in [*(case[key] for case in exercise.cases), 0.1, 1]:

            def ignoring(*given, k=position, value=frozen):
                return exercise.answer(*given[:k], value, *given[k + 1 :])

            assert exercises.check(name, ignoring).status == "failed", (key, frozen)


def test_the_best_lad_line_is_never_tied():
    for case in exercises.EXERCISES["lad_line"].cases:
        x, y = case.values()
        lines = [np.polyfit(x[[a, b]], y[[a, b]], 1) for a, b in combinations(range(len(x)), 2)]
        best, second, *_ = sorted(abs(y - np.polyval(line, x)).sum() for line in lines)
        assert len(set(x)) == len(x) and second - best > 1e-6


def in_place(X, y, w, rate):
    w -= rate * X.T @ (X @ w - y) / len(y)
    return w


def second_name(X, y, w, rate):
    new = w
    for j in range(len(w)):
        new[j] = w[j] - rate * np.mean((X @ w - y) * X[:, j])
    return new


def early_return(X, y, w, rate):
    new = w.copy()
    for j in range(len(w)):
        new[j] -= rate * gradient(X, y, w)[j]
        return new


def forgetful(X, y, w):
    X @ w - y


def copied(X, y, w, rate):
    new = w.copy()
    new[:] = step(X, y, w, rate)
    return new


@pytest.mark.parametrize(
    ("name", "attempt", "phrases"),
    [
        ("step", lambda X, y, w, rate: X.T @ w, ["shapes do not match", "X has shape (3, 2)"]),
        ("step", lambda X, y, w, rate: "done", ["only numbers", "Returned: 'done'"]),
        ("step", lambda X, y, w, rate: w * np.nan, ["nan or inf"]),
        ("step", lambda *a: step(*a)[:, None], ["numbers are right", "(2, 1), not (2,)"]),
        ("step", lambda *a: step(*a)[:2], ["has shape (3,), and yours has shape (2,)"]),
        ("step", lambda *a: step(*a).astype(int), ["decimals are cut off"]),
        ("step", lambda *a: step(*a) if len(a[1]) < 5 else None, ["On some inputs"]),
        ("step", lambda X, y, w, rate: step(X, y, w, 0.1), ["depend on rate"]),
        ("step", lambda X, y, w: w, ["def step(X, y, w, rate):"]),
        ("step", in_place, ["the caller's w", "np.array(w, dtype=float)", "values are right"]),
        ("step", second_name, ["the caller's w", "new = w.copy()"]),
        ("step", early_return, ["inside the loop"]),
        ("gradient", lambda *a: gradient(*a).sum(), ["yours is one number"]),
        ("cost", lambda *a: round(cost(*a), 4), ["rounded.", "0.83333\nReturned: 0.8333"]),
        ("cost", lambda *a: cost(*a) * np.pi / 3.14, ["Very close"]),
        ("cost", lambda *a: cost(*a) / 2, ["always 0.5 times"]),
        ("cost", lambda *a: -cost(*a), ["sign is wrong"]),
        ("cost", lambda *a: [cost(*a)], ["inside an array"]),
        ("cost", lambda *a: print(cost(*a)), ["prints, but returns nothing"]),
        ("cost", forgetful, ["does some work"]),
        ("cost", lambda X, y, w: np.mean((X @ w - y) ^ 2) / 2, ["^ is not a power"]),
        ("cost", lambda X, y, w: cost(X, y, w) * (1 ^ 2), ["^ is not a power"]),
        ("cost", lambda X, y, w: (X @ w - y) ** 2 / (2 * len(y)), ["sum is missing"]),
        ("cost", lambda X, y, w: (X @ w - y) ** 2 / 2, ["mean is missing"]),
        ("cost", lambda X, y, w: (X @ w - y) ** 2, ["yours is an array of shape (3,)"]),
        ("shrink", lambda v, t: np.sign(v) * max(abs(v) - t, 0), ["np.maximum"]),
        ("cost", lambda X, y, w: np.mean((X @ w - y) ** 2) / (2 * len(y)), ["once too often"]),
        ("gradient", lambda X, y, w: gradient(X, y, w) / len(y), ["once too often"]),
    ],
)
def test_mistakes_that_any_exercise_allows(name, attempt, phrases):
    feedback = exercises.check(name, attempt)
    assert feedback.status == "failed"
    assert [phrase for phrase in phrases if phrase not in feedback.message] == []


def test_with_no_hint_a_small_input_is_shown_in_full():
    message = exercises.check("cost", lambda *a: cost(*a) + 1).message
    assert message.startswith("Not yet.") and message.endswith(
        "X = [[1, 0],\n     [1, 1],\n     [1, 2]]\ny = [1, 3, 2]\nw = [2, 1]\n"
        "Expected: 0.8333\nReturned: 1.833"  # (1 + 0 + 4) / 6
    )


def test_an_answer_that_truncates_whole_numbers_passes_with_a_remark():
    feedback = exercises.check("step", copied)
    assert feedback.status == "passed" and "dtype=float" in feedback.message
    assert exercises.check("step", step).message == "Correct on all 5 test inputs."


def test_the_stub_and_a_bare_feedback_are_plain_text():
    def stub(X, y, w, rate):
        """Return the weights after one step."""

    text = "○ Not attempted yet: the function returns nothing."
    assert exercises.check("step", stub)._repr_mimebundle_() == ({"text/plain": text}, {})
    assert repr(exercises.Feedback("passed", "Good.")) == "✓ Good."


def until(last, then):
    """A right step, until the picture's intercept passes `last`."""
    return lambda X, y, w, rate: then(w) if last < w[0] < 0 else step(X, y, w, rate)


@pytest.mark.parametrize(
    ("name", "attempt", "verdict"),
    [
        *((n, e.answer, "The same path.") for n, e in exercises.EXERCISES.items() if e.scene),
        ("step", in_place, "The same path here."),
        ("step", lambda *a: step(*a).round(3), "Almost the same path."),
        ("step", lambda X, y, w, rate: w, "Standing still."),
        ("step", lambda X, y, w, rate: step(X, y, w, -rate), "Uphill."),
        ("step", lambda X, y, w, rate: w * 1e300, "Uphill. The path is diverging"),
        ("step", lambda *a: step(*a)[:, None], "Cut short. At step 1"),
        ("step", until(-1.5, lambda w: w[9]), "Cut short. At step 2 your function raised Index"),
        ("step", until(-1.5, lambda w: w / 0), "Cut short. At step 2 your function returned nan"),
        ("step", in_turn, "A different path. The two part at step 1."),
        ("sweep", sweep(1, in_order=True), "A different path."),
        (
            "largest_rate",
            lambda X: 2 / eigvalsh(X.T @ X / len(X))[0],
            "Uphill. The path is diverging",
        ),
    ],
)
def test_the_picture_says_what_the_path_does(name, attempt, verdict):
    picture = exercises.check(name, attempt).picture
    assert " ".join(picture["data"]["verdict"]).startswith(verdict)
    assert json.loads(json.dumps(picture, allow_nan=False)) == picture


def test_the_paths_drawn_are_the_readers_and_the_librarys():
    data = exercises.check("gradient", lambda *a: gradient(*a) / 2).picture["data"]
    for path, rate in [(data["own"], 0.15), (data["other"], 0.3)]:
        trace = ll.gradient_descent([0, 1, 2], [1, 3, 2], rate, 40, start=path[0], tolerance=0)
        assert np.array(path) == pytest.approx(trace.weights)


def test_momentum_reaches_the_bottom_while_plain_descent_is_on_its_way():
    def own_rule(w, velocity, gradient):
        velocity = 0.7 * velocity - 0.1 * gradient(w)
        return w + velocity, velocity

    feedback = exercises.draw(own_rule)
    data = feedback.picture["data"]
    assert feedback.status == "drawn" and data["verdict"][0] == "At the bottom."
    assert (
        math.dist(data["own"][40], [1.5, 0.5]) < 0.02 < 1 < math.dist(data["other"][40], [1.5, 0.5])
    )
    views, _ = feedback._repr_mimebundle_()
    assert views["text/html"].startswith('<div data-figure="attempt"')
    assert views["text/plain"].startswith("→ Your rule ends at (1.49, 0.51)")


@pytest.mark.parametrize(
    ("rate", "headline"), [(0.1, "Level"), (0.2, "Nearer"), (0.05, "Further"), (0.9, "Uphill")]
)
def test_the_playground_ranks_a_rule_against_plain_descent(rate, headline):
    picture = exercises.draw(lambda w, v, gradient: (w - rate * gradient(w), v)).picture
    assert picture["data"]["verdict"][0].startswith(headline)
