import pytest

from linreg_book.symbolic import judge


class SilentWitness:
    """Stands in for the numeric witness, and objects to nothing."""

    def __init__(self, steps, given):
        pass

    def compare(self, left, right, at_least):
        pass

    def equivalent(self, before, after):
        pass

    def limits_on_sizes(self):
        return []


@pytest.fixture
def prover_alone(monkeypatch):
    """Switch off the witness, which hides faults in the prover by refuting false steps first."""
    monkeypatch.setattr(judge, "Witness", SilentWitness)
