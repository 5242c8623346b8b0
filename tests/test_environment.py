"""A failed `make serve` says what to do, and leaves nothing that blocks the next one."""

import os
import shutil
import subprocess
import sys

import pytest

from tools.servers import ROOT

AS_OTHER_PYTHON = """#!{}
import runpy, shutil, subprocess, sys
sys.version_info = (3, {}, 0)
runpy.run_path(sys.argv[1], run_name="__main__")
"""


@pytest.fixture
def make(tmp_path):
    (tmp_path / "tools").mkdir()
    for name in ("Makefile", "pyproject.toml", "constraints.txt", "tools/environment.py"):
        shutil.copy(ROOT / name, tmp_path / name)

    def run(python, requirements=""):
        (tmp_path / "requirements.txt").write_text(requirements)
        command = ["make", ".venv/.reader", f"PYTHON={python}"]
        offline = os.environ | {"PIP_NO_INDEX": "1"}
        return subprocess.run(command, cwd=tmp_path, env=offline, capture_output=True, text=True)

    return run


@pytest.mark.parametrize("minor", [9, 15])
def test_an_untested_python_is_refused_before_anything_is_made(make, tmp_path, minor):
    other = tmp_path / "other-python"
    other.write_text(AS_OTHER_PYTHON.format(sys.executable, minor))
    other.chmod(0o755)
    refused = make(other)
    assert refused.returncode and f"is 3.{minor}" in refused.stderr and "PYTHON=" in refused.stderr
    assert not (tmp_path / ".venv").exists()


def test_an_unusable_venv_is_replaced_and_an_unfinished_one_removed(make, tmp_path):
    broken = tmp_path / ".venv/bin/python"
    broken.parent.mkdir(parents=True)
    broken.symlink_to(shutil.which("false"))
    failed = make(sys.executable, "./nowhere")
    assert failed.returncode and "./nowhere" in failed.stderr
    assert not (tmp_path / ".venv").exists()
