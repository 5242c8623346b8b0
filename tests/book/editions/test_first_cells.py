"""The cells in front of a downloaded notebook. tests/install runs them with the real pip."""

import importlib.metadata
import sys
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from IPython.core.inputtransformer2 import TransformerManager

from linreg_book.editions.notebooks.first_cells import file_cells, install_cell

PROJECT = """[project]
version = "0.2.10"
optional-dependencies.notebooks = ["scikit-learn>=1.5", "statsmodels"]"""


@pytest.fixture
def run(tmp_path):
    """Run the cell where `installed` is there and pip can bring `offered`. Return pip's lines."""
    (tmp_path / "pyproject.toml").write_text(PROJECT)

    def run_cell(installed, offered, address="https://site.test/", code=""):
        lines = []

        def version(name):
            if name not in installed:
                raise importlib.metadata.PackageNotFoundError(name)
            return installed[name]

        def magic(name, line):
            lines.append(line)
            installed.update(offered)

        python = TransformerManager().transform_cell(install_cell(tmp_path, address, code).source)
        shell = SimpleNamespace(run_line_magic=magic)
        with patch("importlib.metadata.version", version), patch.dict(sys.modules):
            sys.modules["linreg_lab.old"] = sys
            # Its last lines import the package afresh, which is slow and not in question here.
            exec(python.partition("from linreg_book")[0], {"get_ipython": lambda: shell})
            assert ("linreg_lab.old" in sys.modules) == (".zip" not in "".join(lines))
        return lines

    return run_cell


@pytest.mark.parametrize("installed", [{}, {"linreg-lab": "0.1.0"}, {"linreg-lab": "0.2.9"}])
def test_a_missing_or_old_package_is_installed_from_the_site(run, installed, capsys):
    (line,) = run(dict(installed), {"linreg-lab": "0.2.10"})
    assert line.endswith("--no-cache-dir https://site.test/linear-regression-lab.zip")
    assert "Installed." in capsys.readouterr().out


@pytest.mark.parametrize("version", ["0.2.10", "0.10.0"])
def test_a_package_that_is_new_enough_is_left_alone(run, version, capsys):
    assert run({"linreg-lab": version}, {}) == [] and not capsys.readouterr().out


@pytest.mark.parametrize(
    ("installed", "address", "says"),
    [
        ({}, "https://site.test/", "pip did not install linreg-lab 0.2.10"),
        ({"linreg-lab": "0.1.0"}, "https://site.test/", "pip did not install linreg-lab"),
        ({"linreg-lab": "0.1.0"}, "", "version 0.2.10 or later. Choose 'Whole book, source'"),
        ({"linreg-lab": "1", "scikit-learn": "1.4"}, "", "pip did not install scikit-learn 1.5"),
    ],
)
def test_the_cell_stops_if_it_cannot_install(run, installed, address, says, capsys):
    with pytest.raises(ImportError, match=says):
        run(installed, {}, address, "from sklearn import svm")
    assert not capsys.readouterr().out


def test_a_chapters_files_are_unpacked_but_never_over_the_readers(tmp_path, monkeypatch, capsys):
    content = "größe,价格\r\n1,2".encode("utf-16")
    for name in ("book/data/a.csv", "book/b.csv", "reader/b.csv"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content if "book" in name else b"mine")
    (cell,) = file_cells({name: tmp_path / "book" / name for name in ("data/a.csv", "b.csv")})
    monkeypatch.chdir(tmp_path / "reader")
    exec(cell.source, {})
    assert (tmp_path / "reader/data/a.csv").read_bytes() == content
    assert (tmp_path / "reader/b.csv").read_bytes() == b"mine"
    assert capsys.readouterr().out.startswith("Your b.csv differs")
