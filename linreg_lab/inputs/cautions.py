"""Warnings about input that may be a mistake, but may also be meant."""

import inspect
import warnings

# numpy is here because np.errstate wraps some of our functions.
INTERNAL_MODULES = ("linreg_lab.", "linreg_book.", "numpy.")


class DataWarning(UserWarning):
    """The answer was computed, but something in the input may make it misleading.

    Examples
    --------
    >>> import warnings
    >>> with warnings.catch_warnings(record=True, action="always") as caught:
    ...     t = ll.t_multiplier(10, level=0.05)  # 0.95 was probably meant.
    >>> caught[0].category is ll.DataWarning
    True
    """


def warn_about_data(message: str) -> None:
    """Issue a `DataWarning` at the user's own line, since Python warns only once for each line."""
    frame = inspect.currentframe()
    level = 1
    while frame and frame.f_globals.get("__name__", "").startswith(INTERNAL_MODULES):
        frame = frame.f_back
        level += 1
    warnings.warn(message, DataWarning, stacklevel=level)
