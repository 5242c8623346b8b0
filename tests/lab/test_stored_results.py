"""A result that a released version pickled still loads, displays and answers as it did."""

import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

import linreg_lab as ll
from tests.lab.stored_results import QUESTIONS, RAW, X, results

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.mark.parametrize("version", [1, 2, 3, 4, 5, 6])
def test_every_stored_result(version):
    stored = pickle.loads((FIXTURES / f"results-v{version}.pickle").read_bytes())
    assert stored.keys() == QUESTIONS.keys()
    for name, (result, shown, answer) in stored.items():
        for copy in (result, pickle.loads(pickle.dumps(result))):
            # A summary may have gained columns and notes, but it keeps every word, in order.
            words = iter(repr(copy).split())
            if name == "report":  # Its layout may change, but it keeps every sentence.
                lines = [line for line in shown.splitlines() if line.startswith("- ")]
                assert lines and all(line in repr(copy) for line in lines)
            else:
                assert all(word in words for word in shown.split()), name
            assert "<table>" in copy._repr_html_()
            assert_allclose(np.asarray(QUESTIONS[name](copy), float), answer, 1e-9, err_msg=name)


def test_the_newest_results_can_still_refit_and_predict():
    stored = pickle.loads((FIXTURES / "results-v6.pickle").read_bytes())
    fresh = results()
    for name, ask in [
        ("validation", lambda scores: scores.fit_at(7).weights),
        ("inference", lambda found: found.predict(X, interval="prediction")),
    ]:
        assert_allclose(ask(stored[name][0]), ask(fresh[name]), 1e-9)


def test_an_older_result_says_what_it_cannot_do():
    stored = pickle.loads((FIXTURES / "results-v4.pickle").read_bytes())
    with pytest.raises(ValueError, match=r"Run ll\.cross_validate again"):
        stored["validation"][0].fit_at(1)
    with pytest.raises(ValueError, match=r"Run ll\.inference again"):
        stored["inference"][0].predict(X)


@pytest.mark.parametrize(
    "index",
    [
        pd.RangeIndex(60),
        pd.Index([f"flat {k}" for k in range(60)], name="flat"),
        pd.MultiIndex.from_product([["a", "b"], range(30)], names=["block", "door"]),
    ],
)
def test_a_report_is_pickled_without_pandas_objects_and_comes_back_whole(index):
    report = ll.compare(RAW.set_axis(index), "rent")
    stored = pickle.dumps(report)
    assert b"pandas" not in stored
    for name in ("errors", "train", "test"):
        pd.testing.assert_frame_equal(getattr(pickle.loads(stored), name), getattr(report, name))


def test_an_old_module_name_is_found_before_the_package_has_been_imported():
    script = "import pickle, sys; pickle.load(sys.stdin.buffer)"
    oldest = (FIXTURES / "results-v1.pickle").read_bytes()
    subprocess.run([sys.executable, "-c", script], input=oldest, check=True)
