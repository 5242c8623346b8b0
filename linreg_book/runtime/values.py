"""Read and describe whatever value a reader's code has produced."""

from typing import Any

import numpy as np

from linreg_lab.inputs.checks import Array


def numbers(result: Any) -> Array | None:
    """Copy the result into an array of floats, or return None if it is not real numbers."""
    try:
        values = np.array(result)
        if values.dtype == object and None not in values:  # such as fractions
            return values.astype(float)
    except (TypeError, ValueError, OverflowError):
        return None
    if values.dtype.kind == "c" and not values.imag.any():  # as np.linalg.eig may give
        values = values.real
    return values.astype(float) if values.dtype.kind in "biuf" else None


def brief(value: Any) -> str:
    """Describe a number by its value, and an array by its shape."""
    values = numbers(value)
    if values is None:
        return repr(value)[:40]
    return f"an array of shape {values.shape}" if values.ndim else f"{values:.4g}"
