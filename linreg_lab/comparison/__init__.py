"""Compare the four estimators on a raw table: `compare`, and the report that it returns."""

from .report import Comparison
from .run import compare

__all__ = ["Comparison", "compare"]
