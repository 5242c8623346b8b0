"""Clean environments outside the checkout, made from the last commit: `make test-install`."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from urllib.request import urlopen
from zipfile import ZipFile

import pytest

from tools.servers import ROOT, SITE

USE = """
import linreg_lab as ll
from linreg_lab import datasets
from linreg_book import figures

assert "site-packages" in ll.__file__
assert round(ll.ols(*datasets.area_and_price()).coef[0], 3) == 111.694
assert "De Cock" in repr(datasets.credit("ames"))
assert "<img" in ll.compare(datasets.diabetes(), "progression")._repr_html_()
figure = figures.LearningRate()
assert "export default" in figure._esm and ".ll-figure" in figure._css
assert 'data-figure="learning-rate"' in figure._repr_mimebundle_()[0]["text/html"]
"""


def run(*command, cwd):
    subprocess.run(command, cwd=cwd, check=True)


@pytest.fixture
def clone(tmp_path):
    run("git", "clone", "-q", ROOT, "clone", cwd=tmp_path)
    return tmp_path / "clone"


@pytest.fixture
def python(tmp_path):
    run(os.environ.get("INSTALL_PYTHON", sys.executable), "-m", "venv", "clean", cwd=tmp_path)
    return tmp_path / "clean/bin/python"


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_package_fits_loads_and_shows(source, clone, python, tmp_path):
    requirement = f"git+{clone.as_uri()}"
    if source == "wheel":
        run(sys.executable, "-m", "build", "--outdir", tmp_path, cwd=clone)
        [requirement] = tmp_path.glob("*.whl")
    run(python, "-m", "pip", "install", "-q", requirement, cwd=tmp_path)
    run(python, "-c", USE, cwd=tmp_path)


def test_requirements_alone_run_every_notebook(clone, python, tmp_path):
    run(python, "-m", "pip", "install", "-q", "-r", "requirements.txt", cwd=clone)
    downloads = tmp_path / "downloads"  # the notebooks and nbval's settings, and nothing else
    (downloads / "tests").mkdir(parents=True)
    for name in ("book", "conftest.py", "tests/nbval.cfg"):
        (clone / name).rename(downloads / name)
    run(python, "-m", "pytest", "-q", "--nbval", "book", cwd=downloads)


@pytest.fixture
def published(tmp_path):
    """The address at which the whole book's zip, unpacked and told that address, serves itself."""
    with ZipFile(SITE / "linear-regression-lab.zip") as zipped:
        zipped.extractall(tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    address, config = f"http://127.0.0.1:{port}/", tmp_path / "linear-regression-lab/_config.yml"
    config.write_text(re.sub("baseurl: .*", f"baseurl: {address}", config.read_text()))
    python = os.environ.get("INSTALL_PYTHON", sys.executable)
    command = ["make", "serve", f"PORT={port}", f"PYTHON={python}"]
    server = subprocess.Popen(command, cwd=config.parent, start_new_session=True)
    try:
        while not is_listening(port):
            assert server.poll() is None, "make serve has failed"
            time.sleep(1)
        yield address
    finally:
        if server.poll() is None:
            os.killpg(server.pid, signal.SIGTERM)


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def fetched(address):
    with urlopen(address) as response:
        return response.read().decode()


def test_a_downloaded_chapter_installs_what_it_needs_and_runs(published, python, tmp_path):
    run(python, "-m", "pip", "install", "-q", "ipykernel", "nbclient", cwd=tmp_path)
    empty = tmp_path / "empty"
    empty.mkdir()
    (tmp_path / "old").mkdir()  # A reader who has an old version must get the new one.
    (tmp_path / "old/pyproject.toml").write_text(
        '[project]\nname = "linreg-lab"\nversion = "0.1.0"'
    )
    (tmp_path / "old/linreg_book.py").touch()
    run(python, "-m", "pip", "install", "-q", "./old", cwd=tmp_path)
    for name in ("03-learning-rate", "20-which-features"):
        notebook = fetched(f"{published}_sources/book/{name}.ipynb")
        (empty / "chapter.ipynb").write_text(notebook, encoding="utf-8")
        own_kernel = {"PATH": f"{python.parent}{os.pathsep}{os.environ['PATH']}"}
        command = [python.with_name("jupyter"), "execute", "--inplace", "chapter.ipynb"]
        subprocess.run(command, cwd=empty, env=os.environ | own_kernel, check=True)
        ran = (empty / "chapter.ipynb").read_text(encoding="utf-8")
        assert ran.count('"text/markdown"') == notebook.count('"text/markdown"') > 0
        stored = (ROOT / f"book/{name}.ipynb").read_text(encoding="utf-8")
        assert ran.count("data-question=") == stored.count("data-question=") > 0
        assert "derivation-step" not in ran  # the HTML, which Colab would not typeset
    run(python, "-c", USE, cwd=empty)

    downloads = tmp_path / "linear-regression-lab/_build/html/_sources"
    texts = "".join(path.read_text("utf-8") for path in downloads.rglob("*.ipynb"))
    links = set(re.findall(rf"\]\(({published}[^#)]*)#?([^)]*)\)", texts))
    assert len(links) > 200
    for page, anchor in links:
        html = fetched(page)
        assert not anchor or anchor.startswith("figure/") or f'id="{anchor}"' in html, anchor
