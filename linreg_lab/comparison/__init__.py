"""Compare the four estimators on a raw table: `compare`, and the report that it returns."""

from .reader import read_table
from .report import Comparison
from .run import compare

__all__ = ["Comparison", "compare", "read_table"]
