"""Imports run the way that docs/architecture.md says, are declared, and keep their old paths."""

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
from tools.servers import ROOT

PACKAGES = ("linreg_lab", "linreg_book")
MODULES = [path for package in PACKAGES for path in (ROOT / package).rglob("*.py")]
HEAVY = {"pandas", "matplotlib", "sympy", "anywidget", "tqdm", "sklearn", "statsmodels", "sphinx"}


def layers():
    """Each part's height, read from the numbered list in the docs."""
    text = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    rows = re.findall(r"^(\d+)\. (`.*)$", text.split("## Imports")[1].split("\n## ")[0], re.M)
    return {name: int(height) for height, row in rows for name in re.findall(r"`(\w+)`", row)}


def imported_by(path):
    """Each name that a module imports, as the list of its dotted parts."""
    package = ".".join(path.parent.relative_to(ROOT).parts)
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom | ast.Import):
            source = "." * getattr(node, "level", 0) + (getattr(node, "module", "") or "")
            prefix = resolve_name(source, package).split(".") if source else []
            yield from ([*prefix, *alias.name.split(".")] for alias in node.names)


def part_of(path):
    return path.relative_to(ROOT).parts[1].removesuffix(".py")


def test_a_part_imports_only_from_lower_layers():
    height = layers()
    for path in MODULES:
        if (part := part_of(path)) == "__init__":
            continue
        assert part in height, f"Add {part} to the layers in docs/architecture.md."
        others = {name[1] for name in imported_by(path) if name[0] in PACKAGES and name[1:]}
        for other in others - {part}:
            assert height[other] < height[part], f"{path} imports {other}"


def test_every_library_that_is_imported_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    providers = packages_distributions()
    for path in MODULES:
        extra = project["optional-dependencies"].get(part_of(path), [])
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
