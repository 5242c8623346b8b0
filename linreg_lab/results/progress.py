"""Show a progress bar for long runs."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

Item = TypeVar("Item")

# This counts cells of X, summed over the fits. A rule by elapsed time would make the stored outputs
# of a notebook differ from run to run.
LONG_RUN = 2_000_000


def with_progress(
    items: Sequence[Item], label: str, work: int, show: bool | None
) -> Iterable[Item]:
    """Wrap the items in a progress bar, if `show` asks for one or by default if `work` is large."""
    if not (work >= LONG_RUN if show is None else show):
        return items
    try:
        from tqdm import tqdm
    except ImportError:  # Fitting must work with numpy alone.
        return items
    return tqdm(items, desc=label)
