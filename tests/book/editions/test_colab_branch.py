"""The workflow's own commands, run against a repository on this machine."""

import os
import subprocess

import yaml

from linreg_book.site.repository import COLAB_BRANCH
from tools.servers import ROOT


def test_the_workflow_replaces_the_branch_with_the_notebooks_and_leaves_main_alone(tmp_path):
    workflow = yaml.safe_load((ROOT / ".github/workflows/book.yml").read_bytes())
    script = workflow["jobs"]["colab"]["steps"][-1]["run"]

    def shell(commands):
        settings = os.environ | {"RUNNER_TEMP": str(tmp_path), "GITHUB_SHA": "abc"}
        command = ["bash", "-ec", commands]
        return subprocess.check_output(command, cwd=tmp_path, env=settings, text=True).split()

    shell(
        "git init -q -b main origin; cd origin; echo a > README.md; git add .; "
        "git -c user.name=a -c user.email=a@a.test commit -qm a"
    )
    for page in ("old", "new"):
        shell(f"mkdir -p notebooks/book; touch notebooks/book/{page}.ipynb notebooks/book/a.md")
        shell(f"git clone -q origin {page}; cd {page}\n{script}\nrm -r ../notebooks")
    assert shell(f"git -C origin ls-tree -r --name-only {COLAB_BRANCH}") == ["book/new.ipynb"]
    assert shell("git -C origin ls-tree -r --name-only main") == ["README.md"]
