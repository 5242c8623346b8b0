"""A pytest plugin that keeps what nbval's run printed, so that the site need not run it again."""

from collections.abc import Generator
from pathlib import Path
from typing import Any

import nbformat
import pytest
from nbformat.v4 import new_output

from linreg_book.hooks.chapter_files import inputs_beside, opened_files, watch_kernels
from linreg_book.site.execution import EXECUTED, executed_copy

passed: dict[Path, list[Any]] = {}  # each notebook's outputs, cell by cell


def _log(root: Path, notebook: Path) -> Path:
    return root / EXECUTED / f"opened/{notebook.stem}.log"


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item: Any) -> None:
    if item.path not in passed:  # The notebook's kernel is about to start.
        passed[item.path] = []
        watch_kernels(_log(item.config.rootpath, item.path))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: Any) -> Generator[None, None, None]:
    yield  # a cell that fails raises here, and so its notebook is never complete
    passed[item.path].append([_as_stored(output) for output in item.test_outputs])
    if len(passed[item.path]) == sum(cell.cell_type == "code" for cell in item.parent.nb.cells):
        _keep(item.config.rootpath, item.path)


def _as_stored(output: Any) -> Any:
    if output.output_type == "stream":
        return new_output("stream", name=output.name, text=output.text)
    return new_output(output.output_type, output.data, metadata=output.metadata)


def _keep(root: Path, path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for cell, outputs in zip(code, passed.pop(path), strict=True):
        cell.outputs = outputs
    notebook.metadata["mystnb"] = {"execution_mode": "off"}
    copy = executed_copy(root, path)
    copy.parent.mkdir(parents=True, exist_ok=True)
    for stale in copy.parent.glob(f"{path.stem}.*"):
        stale.unlink()
    # The build must watch a notebook that has files of its own, to learn which to publish.
    if not inputs_beside(path.parent, opened_files(_log(root, path))):
        nbformat.write(notebook, copy)
