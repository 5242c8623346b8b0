"""The real tables, each with the target as its last column.

A table is a fresh DataFrame, or a structured array where pandas is not installed.
"""

import csv
import tomllib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from ..inputs.checks import check_choice, check_count
from ..inputs.named import make_column, make_table
from ..results.tables import Rows, ShownAsTable

FOLDER = Path(__file__).parent


@dataclass(frozen=True, repr=False)
class Credit(ShownAsTable):
    """Where a table came from, who collected it, its units and its licence.

    Examples
    --------
    >>> list(datasets.credit("engel").columns)
    ['income', 'food']
    """

    title: str
    about: str
    collectors: str
    source: str
    licence: str
    columns: dict[str, str]

    def _table(self) -> tuple[str, Rows, Sequence[str]]:
        notes = [f"{self.collectors}.", f"Source: {self.source}", f"Licence: {self.licence}"]
        return f"{self.title}. {self.about}", [("column", "meaning"), *self.columns.items()], notes


def credit(name: str) -> Credit:
    """Look up a real data set's source, collectors, units and licence.

    Parameters
    ----------
    name : str
        The name of the function that returns the data set, such as ``"ames"``.

    Returns
    -------
    Credit
        The details, which display as a table.

    Examples
    --------
    >>> "income" in datasets.credit("engel").columns
    True
    """
    credits = tomllib.loads((FOLDER / "credits.toml").read_text(encoding="utf-8"))
    check_choice(name, "name", credits)
    return Credit(**credits[name])


def ames() -> Any:
    """Load 2,930 house sales in Ames, Iowa (De Cock), in square feet and dollars.

    Returns
    -------
    DataFrame
        A fresh table, with the target last. Without pandas, it is a structured array.

    Examples
    --------
    >>> table = datasets.ames()
    >>> len(table), table.columns[-1]
    (2930, 'price')
    """
    return _read("ames")


def area_and_price(n: int | None = None, *, seed: int = 0) -> tuple[Any, Any]:
    """Load the book's running example: the area and the price of the Ames houses.

    The area is counted from 1,000 square feet, so the intercept is the price of a house of that
    size.

    Parameters
    ----------
    n : int, optional
        The number of houses to draw at random. The default is all 2,930.
    seed : int, default 0
        The seed of the random numbers.

    Returns
    -------
    x : Series
        The living area beyond 1,000 square feet, in thousands of square feet.
    y : Series
        The price, in thousands of dollars.

    Examples
    --------
    >>> x, y = datasets.area_and_price(50)
    >>> len(x), y.name
    (50, 'price ($1000)')
    """
    houses = _columns("ames")
    area, price = houses["living_area"], houses["price"]
    if n is not None:
        if check_count(n, "n") > len(price):
            raise ValueError(f"n is {n}, but there are {len(price)} houses. Ask for fewer.")
        rows = np.random.default_rng(seed).permutation(len(price))[:n]
        area, price = area[rows], price[rows]
    x = make_column((area - 1000) / 1000, "extra area (1000 sq ft)")
    y = make_column(price / 1000, "price ($1000)")
    return x, y


def anscombe() -> Any:
    """Load Anscombe's four sets of 11 points, told apart by the column ``set``.

    Returns
    -------
    DataFrame
        A fresh table, with the target last. Without pandas, it is a structured array.

    Examples
    --------
    >>> table = datasets.anscombe()
    >>> len(table), table.columns[-1]
    (44, 'y')
    """
    return _read("anscombe")


def engel() -> Any:
    """Load the income and food spending of 235 Belgian households (Engel).

    Returns
    -------
    DataFrame
        A fresh table, with the target last. Without pandas, it is a structured array.

    Examples
    --------
    >>> table = datasets.engel()
    >>> len(table), table.columns[-1]
    (235, 'food')
    """
    return _read("engel")


def stack_loss() -> Any:
    """Load 21 days of a chemical plant's losses (Brownlee).

    Returns
    -------
    DataFrame
        A fresh table, with the target last. Without pandas, it is a structured array.

    Examples
    --------
    >>> table = datasets.stack_loss()
    >>> len(table), table.columns[-1]
    (21, 'stack_loss')
    """
    return _read("stack_loss")


def longley() -> Any:
    """Load 16 years of collinear economic series (Longley).

    Returns
    -------
    DataFrame
        A fresh table, with the target last. Without pandas, it is a structured array.

    Examples
    --------
    >>> table = datasets.longley()
    >>> len(table), table.columns[-1]
    (16, 'employed')
    """
    return _read("longley")


def diabetes() -> Any:
    """Load ten measurements of 442 patients, in raw units (Efron and others).

    Returns
    -------
    DataFrame
        A fresh table, with the target last. Without pandas, it is a structured array.

    Examples
    --------
    >>> table = datasets.diabetes()
    >>> len(table), table.columns[-1]
    (442, 'progression')
    """
    return _read("diabetes")


def _read(name: str) -> Any:
    return make_table(_columns(name))


def _columns(name: str) -> dict[str, np.ndarray]:
    with (FOLDER / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        columns = zip(*csv.reader(file), strict=True)
    return {heading: _typed(cells) for heading, *cells in columns}


def _typed(cells: list[str]) -> np.ndarray:
    """Parse a column as integers if possible, or else as floats, or else keep it as text."""
    for kind in (np.int64, np.float64):
        with suppress(ValueError):
            return np.array(cells, dtype=kind)
    return np.array(cells, dtype=object)
