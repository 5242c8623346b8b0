"""The figures of parts I and II: each verdict is true, and each mark is where Python puts it."""

import re
from itertools import product

import numpy as np
import pytest
from numpy.polynomial import Polynomial

import linreg_lab as ll
from linreg_book import figures

from .. import oracles
from ..driver import Driver, bare_page, parsed
from ..oracles import split

NUMBER = r"(−?[\d,]*\.?\d+(?:×10[⁻⁰-⁹¹²³]+|[⁻⁰-⁹¹²³]+)?)"
ROUND_OFF = r"10⁻(¹[²³⁴-⁹]|[²³][⁰-⁹¹²³])"
SWEEP = """(root, states) => {
  const first = structuredClone(root.figure.state);
  return states.map((state) => {
    root.figure.receive({ ...first, ...state });
    root.figure.draw();
    const numbers = [...root.querySelectorAll("[data-number]")];
    return [
      { ...root.figure.state },
      root.querySelector(".ll-words").textContent,
      Object.fromEntries(numbers.map((e) => [e.dataset.number, e.textContent])),
    ];
  });
}"""


@pytest.fixture
def show(visit, tmp_path):
    """Put some figures on one bare page."""

    def on_a_page(*made, **options):
        page = visit(bare_page(tmp_path, *made), **options)
        return [Driver(root) for root in page.locator("[data-figure]").all()]

    return on_a_page


@pytest.fixture
def random():
    return np.random.default_rng(11)


def sweep(figure, states):
    """For each state: every setting, the headline, the whole verdict and the numbers shown."""
    for state, words, numbers in figure.root.evaluate(SWEEP, states):
        shown = {name: parsed(text) for name, text in numbers.items()}
        yield state, words.split(".")[0], words, shown


def stated(pattern, words):
    """The number that stands at the # of a pattern."""
    return parsed(re.search(pattern.replace("#", NUMBER), words)[1])


def assert_shown(shown, true):
    """Python's numbers to four digits, with none left over from round-off."""
    assert shown == {k: v and pytest.approx(v, rel=6e-4, abs=1e-9) for k, v in true.items()}
    assert not any(0 < abs(value or 0) < 1e-9 for value in shown.values())


def assert_percentage(words, share):
    if "over 99%" in words:
        assert 0.99 < share < 1
    elif "under 0.1%" in words:
        assert share < 0.001
    else:
        assert 0 < stated("#%", words) < 100
        assert stated("#%", words) == pytest.approx(100 * share, rel=0.05)


def test_the_loss_verdict(show, random):
    (figure,) = show(figures.Loss())
    best = ll.ols(*split(figure.data["points"])).weights
    in_line = [[x, 0.1 + 170.3 * x] for x in (0.1, 0.7, 1.3)]
    states = [{"line": list(best + s * random.normal(size=2))} for s in np.geomspace(0.1, 2e3, 30)]
    states += [{"line": list(best)}, {"points": in_line}, {"points": in_line, "line": [0.1, 170.3]}]
    seen = set()
    for state, headline, words, shown in sweep(figure, states):
        true = oracles.loss(figure.data, **state)
        gap = 0 if true["cost"] < 1e-20 else 1 - true["lowest"] / true["cost"]
        close = "Very close" if gap < 1 - 1 / 1.05 else "Room to improve"
        assert headline == ("The best line" if gap < 1e-9 else close)
        assert not any(0 < value < 1e-9 for value in shown.values())
        if headline == "Room to improve" and shown["lowest"]:
            assert_percentage(words, gap)
        seen.add(headline)
    assert len(seen) == 3


def test_the_descent_verdict(show, random):
    (figure,) = show(figures.Descent())
    x, y = split(figure.data["points"])
    best, limit = ll.ols(x, y).weights, ll.stability_limit(x)
    states = [
        {"start": list(best + random.uniform(-200, 200, 2)), "step": step, "rate": rate}
        for step, rate in product([0, 0, 1, 5, 20, 60], [0.01, 0.3, 1.5, 1.53])
    ]
    seen = set()
    for state, headline, words, _ in sweep(figure, states):
        w = oracles.after(x, y, **state)
        assert (headline == "The rate is too large") == (state["rate"] > limit)
        if headline == "Near the minimum":
            assert np.linalg.norm(w - best) < 6
        elif state["rate"] < limit:
            turn = np.angle(complex(*-ll.gradient(x, y, w)) / complex(*best - w), deg=True)
            said = 0 if "straight at" in words else stated("#°", words)
            assert said == round(abs(turn))
        seen.add(headline.split()[0])
    assert seen == {"Ready", "Step", "Near", "The"}


CURVES = {
    (1.6, 0.4, -2, 0, 1): {"A lucky start", "Stuck"},
    (1, 0, -2, 0, 1): {"Equally deep"},
    (0, 0, 0, -4, 3): {"A lucky start", "Stuck"},  # a level shelf
    (0, 0, 0, 0.0, -1, 0, 1): {"Equally deep"},  # a hump with no curvature
    (1, -4, 6, -4, 1): {"One valley"},  # a bottom with none
}


def test_the_local_minima_verdict(show):
    drawn = show(*map(figures.LocalMinima, CURVES))
    for figure, (coefficients, headlines) in zip(drawn, CURVES.items(), strict=True):
        loss, (low, high) = Polynomial(coefficients), figure.data["domain"]
        assert high - low > 1
        starts = np.linspace(low, high, 14)
        ends = starts.copy()
        for _ in range(5000):
            ends -= 0.005 * loss.deriv()(ends)
        stuck = loss(ends) > loss(np.linspace(low, high, 1001)).min() + 0.01
        said = [headline for _, headline, _, _ in sweep(figure, [{"start": w} for w in starts])]
        assert [headline == "Stuck" for headline in said] == list(stuck)
        assert set(said) == headlines


def test_the_learning_rate_verdict(show):
    (figure,) = show(figures.LearningRate())
    x, _ = split(figure.data["points"])
    limit, curvatures = ll.stability_limit(x), ll.curvatures(x)
    rates = [*np.geomspace(1e-4, 3, 40), 0.5, 0.99, 0.999, 1 - 1e-6, 1 + 1e-6, 1.001, 1.03]
    states = [{"rate": share * limit} for share in rates]
    for state, headline, words, shown in sweep(figure, states):
        shallow, steep = 1 - state["rate"] * curvatures
        slow = "Crawling" if shallow**40 > 0.5 else "Converging"
        assert headline == ("Diverging" if steep < -1 else "Oscillating" if steep < -0.02 else slow)
        assert not 0 < abs(shown["steep"]) < 1e-9
        if steep < -0.02:
            times = stated("# times", words)
            assert times == pytest.approx(-steep, rel=0.05)
            assert np.sign(times - 1) == np.sign(-steep - 1)
        else:
            assert_percentage(words, shallow**40)
    edge, still = sweep(figure, [{"rate": limit}, {"start": figure.data["quadratic"]["centre"]}])
    assert "the very edge" in edge[2] and still[1] == "On the valley floor"


def test_the_scaling_verdict(show, random):
    lopsided = random.exponential(size=(60, 2)) ** 4 * [1, -1]  # min-max centres one of these
    seen = set()
    for figure in show(figures.Scaling(), figures.Scaling(lopsided)):
        grid = product([1, 1.01, 4, 30], [0, 0.1, 5], [0, 0.1, 0.5, 0.95])
        states = [{"scale": s, "offset": o, "correlation": c} for s, o, c in grid]
        for state, headline, words, shown in sweep(figure, states):
            true = oracles.scaling(figure.data, **state)
            names = ["rawSteps", "minmaxSteps", "zscoreSteps"]
            raw, minmax, zscore = steps = [true[name] for name in names]
            assert [shown[name] for name in names] == pytest.approx(steps, rel=6e-4)
            assert stated("# step", words) == pytest.approx(min(steps), rel=6e-4)
            assert {
                "Z-scores win": zscore < min(raw, minmax),
                "Min-max does well here": minmax == min(steps) < raw,
                "Nothing to mend": raw == min(steps),
                "Correlation survives scaling": true["zscoreKappa"] > 2.99,
            }[headline], state
            seen.add(headline)
    assert len(seen) == 4


def test_the_normal_equation_verdict(show, random):
    (figure,) = show(figures.NormalEquation())
    tables = [random.integers(-2, 3, (3, 2)) / 10 for _ in range(60)]
    tables += [np.array([[0.1, 0.3], [0.2, 0.6], [-0.3, -0.9]]), np.array([[0, 1], [0, 2]])]
    for state, headline, words, shown in sweep(figure, [{"points": t.tolist()} for t in tables]):
        true = oracles.normal_equation(figure.data, **state)
        assert headline == ("One answer" if true["rank"] == 2 else "No single answer")
        assert_shown(shown, true)
        assert not re.search(ROUND_OFF, words)


def test_the_projection_verdict(show):
    (figure,) = show(figures.Projection())
    tables = [[[0, 1], [1, middle], [2, last]] for middle, last in [(3, 2), (1.5, 2), (3, 1)]]
    tables.append([[-1, 1], [0, 3], [1, 2]])
    lines = [[2, -0.5], [1.5, 0.5], [1.51, 0.5], [1, 0.5], [2.1, -0.1]]
    grid = product(tables, lines, [0, 0.35, 0.7, 1])
    seen = set()
    for state, headline, _, shown in sweep(
        figure, [{"points": p, "line": w, "fold": f} for p, w, f in grid]
    ):
        true, (x, _) = oracles.projection(figure.data, **state), split(state["points"])
        spread = (1 - state["fold"]) * x.std()
        assert_shown(shown, true)
        assert {
            "The columns are parallel": spread == 0,
            "Nearly parallel": 0 < spread < 0.3 * abs(x.mean()) and abs(true["w1"]) > 1,
            "y lies in the plane": true["shortest"] < 1e-12,
            "A right angle": np.hypot(true["onesDot"], true["xDot"]) < 1e-12 < true["length"],
            "Very close": 1e-12 < true["length"] - true["shortest"] < 0.02 * true["shortest"],
            "Not the closest point": shown["length"] > shown["shortest"],
        }[headline], state
        seen.add(headline)
    assert len(seen) == 6


def test_the_batches_verdict(show):
    (figure,) = show(figures.Batches())
    x, y = split(figure.data["points"])
    lowest = ll.cost(x, y, ll.ols(x, y).weights)
    grid = product([1, 2, 16, 128, 256], [0.006, 0.05, 0.2, 0.319, 0.5, 0.8, 1.25])
    seen = {}
    for state, headline, words, shown in sweep(
        figure, [{"batch_size": b, "rate": r} for b, r in grid]
    ):
        true = oracles.batches(figure.data, **state)
        assert_shown(shown, true)
        seen[state["batch_size"], state["rate"]] = headline
        if true["cost"] is None or state["batch_size"] == 256:
            assert headline == ("Plain gradient descent" if true["cost"] else "Diverging")
            continue
        whole = ll.gradient_descent(x, y, state["rate"], 8, start=state["start"], tolerance=0)
        average = whole.costs[5:].mean() - lowest
        assert stated("against #", words) == pytest.approx(average, rel=6e-4)
        leads = np.sign([shown["wholeCost"] - shown["cost"], average - true["settled"]]).sum()
        assert headline == {2: "Batches are ahead", -2: "Noise has taken over"}.get(
            leads, "No clear lead"
        )
    assert seen[1, 0.319] == "No clear lead" and len(set(seen.values())) == 5


def assert_at(figure, panel, style, expected, mark=0):
    """A mark lies on the expected points, to a thousandth or so of their size."""
    drawn, expected = figure.marks(panel, style)[mark], np.atleast_2d(expected)
    assert drawn.shape == expected.shape
    assert np.all(np.abs(drawn - expected) <= 3e-3 * np.abs(expected).max(axis=0)), (panel, style)


def assert_line(figure, panel, style, weights):
    x = figure.marks(panel, style)[0][:, 0]
    assert np.ptp(x) > 0
    assert_at(figure, panel, style, np.column_stack([x, weights[0] + weights[1] * x]))


def test_the_marks_of_the_loss_figure(show):
    (figure,) = show(figures.Loss(line=[150, 60]))
    x, y = split(figure.data["points"])
    assert_line(figure, "The data and your line", "blue line", [150, 60])
    for k, at in enumerate(x[:, 0]):
        assert_at(
            figure, "The data and your line", "orange line", [[at, y[k]], [at, 150 + 60 * at]], k
        )
    assert_at(figure, "The cost of every line", "green cross", ll.ols(x, y).weights)
    ring = np.vstack(figure.marks("The cost of every line", "blue line"))
    assert [ll.cost(x, y, w) for w in ring] == pytest.approx(
        [ll.cost(x, y, [150, 60])] * len(ring), rel=0.01
    )


def test_the_marks_of_the_descent_figures(show):
    plain, zigzag = show(figures.Descent(step=4), figures.LearningRate(rate=1.2, step=4))
    x, y = split(plain.data["points"])
    best, bowl = ll.ols(x, y).weights, "The path of descent"
    for figure in (zigzag, plain):
        figure.settle()
        run = ll.gradient_descent(x, y, figure.state["rate"], 4, start=figure.state["start"])
        assert_at(figure, bowl, "blue line", run.weights)
        assert_at(figure, bowl, "green cross", best)
        assert figure.marks("The cost", "blue line")[0][:, 1] == pytest.approx(run.costs, rel=0.02)
    assert_line(plain, "The line on the data", "blue line", run.weights[-1])
    assert_line(plain, "The line on the data", "green dashed", best)
    (arrow,) = np.diff(plain.marks(bowl, "orange line")[0], axis=0)
    downhill = -ll.gradient(x, y, run.weights[-1])
    assert arrow / np.hypot(*arrow) == pytest.approx(downhill / np.hypot(*downhill), abs=0.01)

    errors = ll.gradient_descent(x, y, 1.2, 4, start=zigzag.state["start"]).weights - best
    parts = errors @ np.linalg.eigh(ll.add_ones(x).T @ ll.add_ones(x))[1]
    for colour, part in zip(["purple", "orange"], parts.T, strict=True):
        drawn = zigzag.marks("Parts of the error", f"{colour} line")[0][:, 1]
        assert drawn == pytest.approx(part / part[0], abs=0.01)


def test_dragging_the_start_after_a_run_shows_the_new_angle(show):
    (figure,) = show(figures.Descent(step=60))
    figure.changes(lambda: figure.handles()[0].press("ArrowRight"), "an arrow key")
    assert figure.state["step"] == 0 and stated("#°", figure.words) > 20


def test_an_own_path_is_in_the_key_while_it_is_drawn(show):
    (figure,) = show(figures.LearningRate())
    caption, path = figure.root.locator(".ll-key").get_by_text("your path"), [[60, 20], [150, 90]]
    assert not caption.is_visible()
    figure.set(own_path=path)
    assert caption.is_visible()
    assert_at(figure, "The path of descent", "ink line", path)


def test_the_marks_of_the_local_minima_figure(show):
    (figure,) = show(figures.LocalMinima(step=7))
    true = oracles.local_minima(figure.data, **figure.state)
    assert_at(figure, "Where descent ends", "blue dots large", [true["w"], true["loss"]])
    w, height = np.vstack(figure.marks("Where descent ends", "ink line")).T
    assert height == pytest.approx(1.6 + 0.4 * w - 2 * w**2 + w**4, abs=0.01)


def test_the_marks_of_the_race(show):
    (figure,) = show(figures.Scaling(scale=2, offset=1, correlation=0.5, step=3))
    mixing = np.linalg.cholesky([[1, 0.5], [0.5, 1]])
    X = ((mixing @ figure.data["cloud"]).T + 1) * [1, 2]
    racers = {
        ("Raw", "orange"): X,
        ("Min-max", "purple"): ll.minmax(X).transform(X),
        ("Z-score", "blue"): ll.zscore(X).transform(X),
    }
    for (title, colour), Z in racers.items():
        path = [np.array([-0.85, 0.45])]
        for _ in range(3):
            path.append(path[-1] - ll.best_rate(Z, intercept=False) * Z.T @ Z @ path[-1] / len(Z))
        assert_at(figure, title, f"{colour} line", path)
        left = figure.marks("The race, each at its own best rate", f"{colour} line")[0][:, 1]
        assert left == pytest.approx(np.linalg.norm(path, axis=1) / np.hypot(*path[0]), rel=0.01)


def test_the_marks_of_the_normal_equation(show):
    (figure,) = show(figures.NormalEquation())
    x, y = split(figure.data["points"])
    X, best, plane = ll.add_ones(x), ll.ols(x, y).weights, "Two equations, two unknowns"
    assert_line(figure, "The points", "blue line", best)
    assert_at(figure, plane, "blue dots", best)
    for colour, (a, b), moment in zip(["orange", "purple"], X.T @ X, X.T @ y, strict=True):
        assert_line(figure, plane, f"{colour} line", [moment / b, -a / b])


@pytest.mark.parametrize("x", [[0, 1, 2], [0.5, 2, 1]])
def test_the_marks_of_the_projection(show, x):
    y, line, space = np.array([1, 3, 2]), [2, -0.5], "Column picture: one point"
    (figure,) = show(figures.Projection(points=np.column_stack([x, y]), line=line, turn=0, tilt=0))
    assert_line(figure, "Row picture: three points", "blue line", line)
    assert_line(figure, "Row picture: three points", "green dashed", ll.ols(x, y).weights)

    # Edge on, a vector shows its part along the ones and its height above the plane.
    ones = np.diff(figure.pixels(space, "purple line")[0], axis=0)[0]
    unit, height = ones[0] / np.sqrt(3), np.linalg.norm(y - ll.project(x, y))
    for style, v in {"ink line": y, "orange line": y - ll.add_ones(x) @ line}.items():
        (drawn,) = np.diff(figure.pixels(space, style)[0], axis=0) / unit
        assert drawn == pytest.approx([v.sum() / np.sqrt(3), -height], abs=0.01)


def test_a_drag_can_put_the_three_points_in_line(show):
    (figure,) = show(figures.Projection(tilt=0), viewport={"width": 390, "height": 720})
    first, middle, last = (handle.bounding_box() for handle in figure.handles()[:3])
    x, y = middle["x"] + middle["width"] / 2, middle["y"] + middle["height"] / 2
    figure.page.mouse.move(x, y)
    figure.page.mouse.down()
    figure.page.mouse.move(x, y - middle["y"] + (first["y"] + last["y"]) / 2 + 2)  # a little off
    figure.settle()
    assert figure.state["points"][1] == [1, 1.5] and figure.words.startswith("y lies in the plane")


@pytest.mark.parametrize("size", [128, 200])  # of 256 rows, 200 leaves a short last batch
def test_the_marks_of_the_batches_figure(show, size):
    (figure,) = show(figures.Batches(batch_size=size))
    x, y = split(figure.data["points"])
    rate, start, plane = figure.state["rate"], figure.state["start"], "The path, after 8 passes"
    noisy = ll.stochastic_descent(x, y, rate, 8, batch_size=size, start=start)
    assert_at(figure, plane, "blue line", noisy.weights)
    assert_at(figure, plane, "orange line", ll.gradient_descent(x, y, rate, 8, start=start).weights)
    excess = noisy.costs - ll.cost(x, y, ll.ols(x, y).weights)
    progress = "Progress for the work done"
    assert figure.marks(progress, "blue line")[0][:, 1] == pytest.approx(excess, rel=0.01)
    assert figure.marks(progress, "ink dashed")[0][0, 1] == pytest.approx(
        excess[9:].mean(), rel=0.01
    )


@pytest.mark.parametrize("width", [320, 1280])
def test_the_column_pictures_labels_stay_apart_from_every_side(show, width):
    (figure,) = show(figures.Projection(), viewport={"width": width, "height": 720})
    for tilt, turn in product([0, 20, 90], range(-180, 180, 45)):
        figure.set(tilt=tilt, turn=turn, fold=0.9 * (tilt == 90))
        assert figure.overlaps() == [], (tilt, turn)
