"""Every package that the book installs has one recorded version, and no download address."""

import json
import re
from importlib.metadata import requires, version

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from packaging.version import Version

from tools.runtime import NUMPY
from tools.servers import ROOT


def requirements_in(name):
    """The named packages of a requirements file that apply to this Python."""
    listed = map(Requirement, re.findall(r"(?m)^\w.*", (ROOT / name).read_text(encoding="utf-8")))
    return [one for one in listed if not one.marker or one.marker.evaluate()]


def all_needed_by(wanted):
    seen = set()
    while wanted:
        one = wanted.pop()
        name = canonicalize_name(one.name)
        for extra in {"", *one.extras}:
            if (name, extra) not in seen:
                seen.add((name, extra))
                needs = map(Requirement, requires(name) or [])
                wanted += [n for n in needs if not n.marker or n.marker.evaluate({"extra": extra})]
    return {name for name, _ in seen}


def test_every_python_package_is_installed_at_its_pinned_version():
    wanted = [Requirement("linreg-lab[notebooks,site,dev]"), *requirements_in("requirements.txt")]
    needed = all_needed_by(wanted) - {"linreg-lab"}
    pins = {one.name: str(one.specifier) for one in requirements_in("constraints.txt")}
    assert {"numpy", "tornado"} < needed
    assert {name: pins.get(name) for name in needed} == {n: f"=={version(n)}" for n in needed}


def test_nothing_is_pinned_to_a_release_candidate():
    pins = [pin.version for one in requirements_in("constraints.txt") for pin in one.specifier]
    assert not [pin for pin in [*pins, NUMPY] if Version(pin).is_prerelease]


def test_the_locks_name_no_host_and_serve_every_system():
    assert "://" not in (ROOT / "constraints.txt").read_text(encoding="utf-8")
    packages = json.loads((ROOT / "package-lock.json").read_bytes())["packages"]
    assert not [name for name, facts in packages.items() if "resolved" in facts]
    for system in ("linux-x64", "darwin-arm64", "win32-x64"):
        assert f"node_modules/@esbuild/{system}" in packages
