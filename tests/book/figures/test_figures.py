"""The Python side of the figures and plots. The browser tests cover the rest."""

import json
import re
import subprocess
import sys
from inspect import signature
from urllib.parse import unquote
from xml.etree import ElementTree

import ipywidgets
import matplotlib as mpl
import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from numpy.testing import assert_array_equal

import linreg_lab as ll
from linreg_book import figures, plots
from linreg_book.figures.hooks.phrases import check_link
from linreg_book.hooks.sources import BOOK_PACKAGE
from linreg_book.web import palette
from linreg_lab import datasets


@pytest.mark.parametrize("kind", figures.LiveFigure.__subclasses__())
def test_a_figure_is_a_widget_with_a_script_free_html_view(kind):
    figure = kind()
    views, _ = figure._repr_mimebundle_()
    element = BeautifulSoup(views["text/html"], "html.parser").div
    assert element["data-figure"] == kind.name and figure.description in element.text
    assert json.loads(element["data-state"])["data"] == figure.data
    assert "function" not in views["text/html"] and "0x" not in views["text/plain"]
    assert "application/vnd.jupyter.widget-view+json" in views


def test_a_figure_with_no_script_says_where_to_put_one(monkeypatch):
    monkeypatch.setattr(figures.Vectors, "name", "my-figure")
    with pytest.raises(ValueError, match=r"script in my_figure\.js, and run `make bundle`"):
        figures.Vectors()


def test_settings_can_be_observed_and_linked():
    figure, slider, seen = figures.LearningRate(), ipywidgets.FloatSlider(0.25), []
    figure.observe(lambda change: seen.append(change.new), "rate")
    ipywidgets.link((slider, "value"), (figure, "rate"))
    slider.value = 0.5
    assert seen == [0.25, 0.5] and ipywidgets.HBox([slider, figure]).children[1] is figure


def test_the_points_drawn_are_the_readers_or_an_announced_sample():
    x, y = datasets.area_and_price()
    assert_array_equal(figures.LearningRate().data["points"], np.column_stack([x, y]))
    figure = figures.Descent(*datasets.correlated(5000, [1]))
    assert len(figure.data["points"]) == 3000 and "3,000 of the 5,000" in figure.data["note"]


def test_a_figure_takes_the_arguments_of_any_widget():
    figure = figures.LearningRate(rate=0.2, layout={"width": "50%"}, tooltip="Drag it")
    assert (figure.rate, figure.layout.width, figure.tooltip) == (0.2, "50%", "Drag it")


def arguments(kind):
    return signature(kind.__init__).parameters


@pytest.mark.parametrize(
    "kind", [kind for kind in figures.LiveFigure.__subclasses__() if "y" in arguments(kind)]
)
def test_a_readers_data_is_checked_and_the_books_is_not_read(kind, monkeypatch):
    X, y = datasets.correlated(20, [1] if "x" in arguments(kind) else [1, 2])
    for name in datasets.__all__:
        monkeypatch.setattr(datasets, name, None)
    table = pd.DataFrame(X, index=range(1, 21))
    assert kind(table, pd.Series(y, index=table.index)).data
    with pytest.raises(ValueError, match="different row labels"):
        kind(table, pd.Series(y, index=range(2, 22)))


@pytest.mark.parametrize("rare", ["feature", "y"])
@pytest.mark.parametrize(
    "kind", [figures.Loss, figures.Projection, figures.Likelihood, figures.Map]
)
def test_a_sample_keeps_a_rare_value(kind, rare):
    X, y = datasets.correlated(5000, [1] if "x" in arguments(kind) else [1, 2])
    (y if rare == "y" else X[:, 0])[:] = np.arange(5000) == 1234
    data = kind(X, y).data
    points, table = np.array(data["points"]), np.column_stack([X, y])
    assert table[1234].tolist() in data["points"] and "rare value" in data["note"]
    assert len(np.unique(points, axis=0)) == len(points) and np.isin(points, table).all()
    assert data["note"].startswith(f"This figure uses {len(points)} of the 5,000")


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ("v3/map", "Write it as"),
        ("v1/ridge", "no such figure"),
        ("v1/map/2", "no such figure"),
        ("v1/map?width=1", "no setting 'width'"),
        ("v1/map?prior=cauchy", "Choose from"),
        ("v1/map?prior_scale=-1", "prior_scale is -1"),
        ("v1/loss?line=1", "line has 1 values"),
        ("v1/loss/2?points=1,2", "Pass 2 to 30 rows"),
    ],
)
def test_the_build_refuses_a_phrase_that_cannot_be_followed(link, message):
    on_page = ["map", "loss", "loss"]
    check_link("#figure/v1/loss/2?line=1,-2e-3&points=0,1;2,3", on_page)
    with pytest.raises(ValueError, match=message):
        check_link(f"#figure/{link}", on_page)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: figures.LearningRate(rate=-1), "rate is -1"),
        (lambda: figures.LearningRate(speed=1), "no setting 'speed'"),
        (lambda: figures.LearningRate(own_path=[[1, np.nan]]), "own_path.*missing"),
        (lambda: figures.LearningRate([1, 2, 3]), "Pass both"),
        (lambda: figures.Descent([1, 1, 1], [1, 2, 3]), "constant"),
        (lambda: figures.Validation([1, 1, 1], [1, 2, 3]), "and x cannot give one"),
        (lambda: figures.Scaling(pd.DataFrame({"m": [1, 2, 4], "cm": [100, 200, 400]})), "m, cm"),
        (lambda: figures.Lasso(y=[1, 2, 3]), "Pass both"),
        (lambda: figures.Loss(np.eye(3), [1, 2, 3]), "draws 1 feature"),
        (lambda: figures.Loss([1, np.nan], [1, 2]), "^x has a missing"),
        (lambda: figures.Loss([1, 2, 3], [1, 2]), "^x has 3 rows"),
        (lambda: figures.Loss([1, 2], [5, 5]), "never varies"),
        (lambda: figures.Map(prior="cauchy"), "Choose from"),
        (lambda: figures.Coin(tosses=201), "tosses is 201.*from 0 to 200"),
        (lambda: figures.Validation(degree=40), "at most 15"),
        (lambda: figures.LocalMinima([0, 0, 0, 1]), "no lowest point"),
        (lambda: figures.Compare(datasets.ames()), "ll.compare"),
    ],
)
def test_bad_input_is_refused(make, message):
    with pytest.raises(ValueError, match=message):
        make()


WITH_MORE_ESTIMATORS = """
import sys
from dataclasses import replace
from linreg_lab.solvers.registry import ESTIMATORS

ESTIMATORS["median"] = replace(ESTIMATORS["lad"], label="the median line")
ESTIMATORS["tikhonov"] = replace(ESTIMATORS["ridge"], label="ridge again")

from linreg_lab import compare, datasets
from linreg_book import figures

assert "matplotlib" not in sys.modules
report = compare(datasets.stack_loss(), datasets.stack_loss().columns[-1])
runs = figures.Compare(report, estimator="median", tikhonov_lam=1).data["runs"]
assert runs["median"] == runs["lad"] | {"caption": "The median line"}
assert runs["tikhonov"] == runs["ridge"] | {"caption": "Ridge again"}
figure = figures.Validation(degree=2, method="tikhonov")
lams = figure.data["runs"]["tikhonov"]["lams"]
assert lams == sorted(lams) and figure.tikhonov_lam in lams
"""


def test_a_new_row_in_the_registry_reaches_the_figures():
    subprocess.run([sys.executable, "-c", WITH_MORE_ESTIMATORS], check=True)


def test_a_refused_setting_changes_nothing():
    figure = figures.LearningRate(rate=0.2)
    with pytest.raises(ValueError, match="rate is nan"):
        figure.rate = np.nan
    assert figure.rate == 0.2


def test_a_plot_keeps_names_as_text_and_leaves_matplotlib_as_it_was():
    name, before = "面积 $x^$ </text><b>", dict(mpl.rcParams)
    x = pd.Series([1, 2, 3], name=name)
    canvas = plots.Canvas('A "line" <b>')
    with canvas.axes() as axes:
        plots.fitted_line(axes, x, [1, 3, 2], ll.ols(x, [1, 3, 2]))
        assert axes.lines[0].get_ydata() == pytest.approx([1.5, 2.5])
    image = BeautifulSoup(canvas._repr_html_(), "html.parser").img
    assert image["alt"] == 'A "line" <b>'
    assert name in ElementTree.fromstring(unquote(image["src"].partition(",")[2])).itertext()
    assert dict(mpl.rcParams) == before


def test_the_style_sheets_take_every_colour_from_the_palette():
    sheets = [path for path in BOOK_PACKAGE.rglob("*.css") if path.parent.name != "generated"]
    rules = "".join(path.read_text(encoding="utf-8") for path in sheets)
    assert re.findall(r"#[0-9a-f]{3,8}\b", rules) == []
    defined = re.findall(r"(--ll-[\w-]+):", palette.css_variables() + rules)
    assert set(re.findall(r"var\((--ll-[\w-]+)", rules)) <= set(defined)
    assert f"--ll-blue: {plots.BLUE};" in figures.SoftThreshold()._css


def test_a_plot_keeps_each_height_with_its_x_and_runs_from_the_left():
    x = pd.Series([3, 1, 2], name="area")
    data = figures.Plot(x, [30, 10, 20], lines={"fit": [6, 2, 4]}).data
    assert (data["x"], data["y"], data["labels"]) == ([1, 2, 3], [10, 20, 30], ["area", "y"])
    assert data["lines"] == [{"name": "fit", "heights": [2, 4, 6]}]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "something to draw"),
        ({"y": [1]}, "y"),
        ({"lines": [[1, 2]]}, "in a dict"),
        ({"lines": {"fit": [1, np.nan]}}, r"lines\['fit'\]"),
        ({"y": [0, 1], "log_y": True}, "no logarithm"),
    ],
)
def test_a_plot_that_cannot_be_drawn_is_refused(options, message):
    with pytest.raises(ValueError, match=message):
        figures.Plot([1, 2], **options)
