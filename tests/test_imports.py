"""Imports run the way that docs/architecture.md says, and are declared."""

import ast
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions
from importlib.util import resolve_name

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import linreg_lab as ll
from linreg_book.hooks.sources import is_build_only, package_files
from linreg_book.web.bundles import GENERATED
from tools.servers import ROOT

PACKAGES = ("linreg_lab", "linreg_book")
MODULES = [path for package in PACKAGES for path in (ROOT / package).rglob("*.py")]
SOURCES = [
    path
    for path in package_files(".py", ".js", ".css").values()
    if not path.is_relative_to(GENERATED)
]
MODULE_IN_A_STRING = re.compile(r"""["']linreg_(?:lab|book)\.(\w+)[\w.]*["']""")
RELATIVE_NAME = re.compile(r"""import_module\(\s*f?["'](\.+[\w.]+)""")
RELATIVE_FILE = re.compile(r"""["'](\.\.?/[\w./-]+\.(?:js|css))["']""")
PYTHON_IN_A_SCRIPT = re.compile(r"(?:from|import) linreg_(?:lab|book)\.(\w+)")
HEAVY = {"pandas", "matplotlib", "sympy", "anywidget", "tqdm", "sklearn", "statsmodels", "sphinx"}


def layers():
    """Each part's height, read from the map in the docs."""
    text = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (\d+) \| (.*?) \|", text, re.M)
    return {name: int(height) for height, row in rows for name in re.findall(r"`(\w+)", row)}


def imported_by(path):
    """Each name that a Python module imports, as the list of its dotted parts."""
    package = ".".join(path.parent.relative_to(ROOT).parts)
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom | ast.Import):
            source = "." * getattr(node, "level", 0) + (getattr(node, "module", "") or "")
            prefix = resolve_name(source, package).split(".") if source else []
            yield from ([*prefix, *alias.name.split(".")] for alias in node.names)


def part_of(path):
    return path.relative_to(ROOT).parts[1].removesuffix(".py")


def parts_used_by(path):
    """The parts that a file imports in any way: by statement, for a type, or by a string."""
    text = path.read_text(encoding="utf-8")
    parts = set(MODULE_IN_A_STRING.findall(text))
    if path.suffix == ".py":
        parts |= {name[1] for name in imported_by(path) if name[0] in PACKAGES and name[1:]}
        package = ".".join(path.parent.relative_to(ROOT).parts)
        parts |= {resolve_name(name, package).split(".")[1] for name in RELATIVE_NAME.findall(text)}
    else:
        parts |= {part_of((path.parent / file).resolve()) for file in RELATIVE_FILE.findall(text)}
        parts |= set(PYTHON_IN_A_SCRIPT.findall(text))
    return parts - {part_of(path)}


def test_a_part_imports_only_from_lower_layers():
    height, upward = layers(), set()
    for path in SOURCES:
        if (part := part_of(path)) == "__init__":
            continue
        assert part in height, f"Add {part} to the map in docs/architecture.md."
        used = parts_used_by(path) & height.keys()  # a string may also be a file's name
        higher = (other for other in used if height[other] >= height[part])
        upward |= {(path.relative_to(ROOT).as_posix(), other) for other in higher}
    # A report loads its plots only when it is shown, so computing needs nothing of the book's.
    assert upward == {("linreg_lab/comparison/report.py", "plots")}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", "def later():\n    from ..cells import runner"),
        ("a.py", 'import_module("linreg_book.cells.runner")'),
        ("a.py", 'import_module("..cells.runner", __package__)'),
        ("a.js", 'import {\n  Cell,\n} from "../cells/cell.js";'),
        ("a.js", '/** @type {import("../cells/cell.js").Cell} */'),
        ("a.js", "python.runPython(`\nfrom linreg_book.cells.runner import run`);"),
        ("a.js", 'const request = { runner: "linreg_book.cells.runner" };'),
        ("a.css", '@import "../cells/cell.css";'),
    ],
)
def test_each_kind_of_import_is_seen(tmp_path, monkeypatch, name, text):
    monkeypatch.setitem(globals(), "ROOT", tmp_path)
    path = tmp_path / "linreg_book/web" / name
    path.parent.mkdir(parents=True)
    path.write_text(text, encoding="utf-8")
    assert parts_used_by(path) == {"cells"}


def test_every_library_that_is_imported_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    providers = packages_distributions()
    for path in MODULES:
        is_hook = is_build_only(path.relative_to(ROOT).as_posix())
        extra = project["optional-dependencies"]["site"] if is_hook else []
        declared = {canonicalize_name(Requirement(r).name) for r in project["dependencies"] + extra}
        for library in {name[0] for name in imported_by(path)}:
            if library not in (*sys.stdlib_module_names, *PACKAGES):
                assert declared & set(map(canonicalize_name, providers[library])), (path, library)


def test_only_routines_and_the_linear_programme_import_scipy():
    users = {path.name for path in MODULES if "scipy" in {name[0] for name in imported_by(path)}}
    assert users == {"routines.py", "lad.py"}


@pytest.mark.parametrize(
    ("code", "allowed"),
    [
        ("import linreg_lab as ll; ll.inference([1, 2, 3], [1, 3, 2])", set()),
        ("import linreg_book.exercises", {"linreg_book"}),
        ("import linreg_book.figures", {"linreg_book", "anywidget"}),
    ],
)
def test_what_an_import_loads(code, allowed):
    command = [sys.executable, "-c", f"{code}; import sys; print(*sys.modules)"]
    loaded = set(subprocess.check_output(command).decode().split())
    assert {*HEAVY, "linreg_book"} & loaded == allowed


def test_every_public_name_is_found_and_no_other():
    assert all(getattr(ll, name).__name__ == name for name in ll.__all__)
    assert all(".textbook" not in getattr(ll, name).__module__ for name in ll.__all__)
    assert not hasattr(ll, "check_data")
