"""Every public name documents its parameters, and has an example that gives what it shows."""

import doctest
import inspect
import re
from importlib import import_module

import numpy as np
import pytest

import linreg_lab as ll
from linreg_book import exercises, figures, markdown, plots, symbolic
from linreg_book.hooks.sources import package_files
from linreg_lab import datasets, textbook

# The package's docstring tells the reader that the examples assume these imports.
NAMES = {"np": np, "ll": ll, "datasets": datasets, "textbook": textbook}
MODULES = [
    import_module(name.removesuffix(".py").removesuffix("/__init__").replace("/", "."))
    for name in package_files(".py")
]
DOCTESTS = [test for one in MODULES for test in doctest.DocTestFinder().find(one) if test.examples]


def parameters_of(function):
    return [name for name in inspect.signature(function).parameters if name != "self"]


def public_objects():
    """Everything in an `__all__`, and each public method that takes parameters."""
    for package in (ll, datasets, textbook):
        for name in package.__all__:
            found = getattr(package, name)
            yield pytest.param(found, id=f"{package.__name__}.{name}")
            methods = inspect.getmembers(found, inspect.isfunction)
            for method_name, method in methods:
                if not method_name.startswith("_") and parameters_of(method):
                    yield pytest.param(method, id=f"{package.__name__}.{name}.{method_name}")


def sections_of(documented):
    """Map each numpydoc heading to the text below it."""
    _, *parts = re.split(r"^([\w ]+)\n-+\n", inspect.getdoc(documented) or "", flags=re.MULTILINE)
    return dict(zip(parts[::2], parts[1::2], strict=True))


@pytest.mark.parametrize("test", DOCTESTS, ids=lambda test: test.name)
def test_an_example_gives_what_it_shows(test):
    test.globs = dict(NAMES)
    for package in (figures, plots, symbolic):  # as the page on the package says
        if test.name.startswith(package.__name__):
            test.globs |= {name: getattr(package, name) for name in package.__all__}
    assert doctest.DocTestRunner(verbose=False).run(test).failed == 0


@pytest.mark.parametrize("documented", list(public_objects()))
def test_a_public_name_has_an_example_and_documents_its_parameters(documented):
    sections = sections_of(documented)
    assert ">>> " in sections.get("Examples", "")
    if inspect.isfunction(documented):  # Users never construct the classes, which are all results.
        entries = re.findall(
            r"^\**(\w.*?) : .+\n    \S", sections.get("Parameters", ""), re.MULTILINE
        )
        names = [name for entry in entries for name in entry.split(", ")]
        assert names == parameters_of(documented)
        assert sections.get("Returns")


BOOK_NAMES = {
    f"{package.__name__}.{name}": getattr(package, name)
    for package in (exercises, figures, markdown, plots, symbolic)
    for name in package.__all__
}


def is_called_by_users(found):
    is_figure = any(found is kind for kind in figures.LiveFigure.__subclasses__())
    return inspect.isfunction(found) or is_figure


@pytest.mark.parametrize("name", [k for k, v in BOOK_NAMES.items() if is_called_by_users(v)])
def test_the_books_functions_and_figures_do_too(name):
    found = BOOK_NAMES[name]
    sections = sections_of(found)
    assert ">>> " in sections.get("Examples", "")
    wanted = set(parameters_of(found if inspect.isfunction(found) else found.__init__))
    if inspect.isclass(found):
        wanted = wanted - {"state"} | set(found._declared())
    entries = re.findall(r"^(\S.*?) : ", "\n".join(sections.values()), re.MULTILINE)
    assert wanted <= set(re.findall(r"\w+", " ".join(entries)))
