"""Every solver test runs twice: on scipy's routines, and on their numpy fallbacks."""

import pytest

from linreg_lab.numerics import routines


@pytest.fixture(scope="module", autouse=True, params=["scipy", "numpy alone"])
def _both_ways(request):
    with pytest.MonkeyPatch.context() as patch:
        if request.param == "numpy alone":
            patch.setattr(routines, "scipy", None)
        yield
