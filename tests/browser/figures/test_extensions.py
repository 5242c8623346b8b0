"""The figures of Part VII: each mark is where statsmodels and scikit-learn put it."""

import numpy as np
import pytest

from linreg_book import figures

from ..driver import Driver, bare_page, tab
from ..oracles.extensions import every_subset, local


@pytest.fixture(scope="module")
def find(browser, tmp_path_factory):
    made = (figures.Local(), figures.Kernel(), figures.Subsets())
    with tab(browser) as page:
        page.goto(bare_page(tmp_path_factory.mktemp("extensions"), *made))
        yield lambda name: Driver(page.locator(f"[data-figure={name}]"))


def test_the_local_curve_is_made_of_local_predictions(find):
    figure = find("local")
    figure.set(query=-0.4, bandwidth=0.2)
    (curve,) = figure.marks("The local line", "blue line")
    for x, height in curve[::15]:
        assert height == pytest.approx(local(figure.data, x, 0.2)["height"], abs=0.02)
    x, tops = np.array([bar[-1] for bar in figure.marks("Each row's weight", "orange line")]).T
    assert tops == pytest.approx(np.exp(-((x + 0.4) ** 2) / 0.08), abs=0.02)


def test_the_bumps_add_up_to_the_kernel_fit(find):
    figure = find("kernel")
    figure.set(width=0.3, lam=0.1)
    bumps = figure.marks("The bumps", "orange line") + figure.marks("The bumps", "purple line")
    (fit,) = figure.marks("Their sum", "blue line")
    added = sum(np.interp(fit[:, 0], *bump.T) for bump in bumps)
    assert len(bumps) == 12 and added == pytest.approx(fit[:, 1], abs=0.03)


@pytest.mark.parametrize("rows", [60, 442])
def test_each_criterion_marks_its_choice(find, rows):
    figure, scores = find("subsets"), every_subset(rows)
    for k, name, colour in [(1, "Cₚ", "gold"), (2, "AIC", "purple"), (3, "BIC", "green")]:
        choice = int(scores[:, k].argmin())
        figure.set(rows=rows, chosen=choice)
        assert figure.words.startswith("Chosen.") and name in figure.words
        (dot,) = figure.marks("Every subset", f"{colour} dots")
        place = [choice.bit_count(), scores[choice, 0] / scores[0, 0]]
        assert dot[0] == pytest.approx(place, abs=0.02)
    figure.set(chosen=1023)
    assert figure.words.startswith("The best of its size.")
    figure.set(chosen=1)
    assert figure.words.startswith("Not the best")
