"""Links to a figure's state: old ones still open, and bad ones say so."""

import json
from pathlib import Path

import pytest

from linreg_book import figures

from ..driver import Driver, bare_page, tab

SAVED = json.loads(
    (Path(__file__).parents[1] / "fixtures/links-v1.json").read_text(encoding="utf-8")
)


@pytest.fixture(scope="module")
def shown(browser, tmp_path_factory):
    kinds = (figures.Map, figures.Loss, figures.LearningRate, figures.LearningRate)
    with tab(browser) as page:
        page.goto(bare_page(tmp_path_factory.mktemp("links"), *(kind() for kind in kinds)))
        yield [Driver(root) for root in page.locator("[data-figure]").all()]


@pytest.mark.parametrize("saved", SAVED, ids=lambda saved: saved["link"])
def test_a_version_1_link_opens_its_figure_in_its_state(shown, saved):
    figure = shown[saved["figure"]]
    figure.open_link(saved["link"])
    figure.page.reload()
    assert abs(figure.root.bounding_box()["y"]) < 300 and not figure.notice
    assert figure.state.items() >= saved["state"].items()
    figure.check()


@pytest.mark.parametrize(
    ("link", "position", "says"),
    [
        ("v3/loss?line=1,2", 1, "this edition cannot read"),
        ("v1/loss?layers=panel-1", 1, "not a setting"),
        ("v1/ridge?lam=1", 0, "names no figure"),
        ("v1/learning-rate/3", 0, "names no figure"),
        ("v1/map?noise=laplace&constructor=1", 0, "not a setting"),
        ("v1/map?<img>=%", 0, "“<img>”"),
        ("v1/map?prior=cauchy", 0, "gaussian, laplace, flat"),
        ("v1/map?rows=101", 0, "from 2 to 100"),
        ("v1/map?rows=2.5", 0, "whole number"),
        ("v1/map?prior_scale=", 0, "Give a number"),
        ("v1/loss?line=1", 1, "two numbers"),
        ("v1/loss?points=1,2", 1, "from 2 to 30 pairs"),
        ("v1/learning-rate?rate=-1", 2, "Give a number"),
        ("v1/learning-rate/2?step=41", 3, "from 0 to 40"),
    ],
)
def test_a_bad_link_gives_the_default_and_says_why(shown, link, position, says):
    figure = shown[position]
    figure.press("Reset")
    default = figure.state
    [*figure.handles(), *figure.sliders()][0].press("ArrowUp")
    figure.open_link(f"#figure/{link}")
    assert says in figure.notice and figure.state == default


def test_without_a_clipboard_the_link_is_shown(shown):
    figure = shown[3]
    figure.page.evaluate("Object.defineProperty(navigator, 'clipboard', { value: undefined })")
    figure.set(rate=0.25)
    figure.press("Copy link")
    link = figure.root.get_by_label("Link", exact=True).input_value()
    assert link.startswith("file:") and "#figure/v1/learning-rate/2?rate=0.25&" in link
