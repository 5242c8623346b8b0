"""A result that a released version pickled still loads, displays and answers as it did."""

import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

from tests.lab.stored_results import QUESTIONS

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.mark.parametrize("version", [1, 2, 3, 4])
def test_every_stored_result(version):
    stored = pickle.loads((FIXTURES / f"results-v{version}.pickle").read_bytes())
    assert stored.keys() == QUESTIONS.keys()
    for name, (result, shown, answer) in stored.items():
        for copy in (result, pickle.loads(pickle.dumps(result))):
            assert repr(copy) == shown and "<table>" in copy._repr_html_()
            assert_allclose(np.asarray(QUESTIONS[name](copy), float), answer, 1e-9, err_msg=name)


def test_an_old_module_name_is_found_before_the_package_has_been_imported():
    script = "import pickle, sys; pickle.load(sys.stdin.buffer)"
    oldest = (FIXTURES / "results-v1.pickle").read_bytes()
    subprocess.run([sys.executable, "-c", script], input=oldest, check=True)
