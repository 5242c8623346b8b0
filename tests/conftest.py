import pytest
from hypothesis import settings

pytest.register_assert_rewrite("tests.browser.driver")

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")
