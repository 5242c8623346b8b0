"""Format values for use inside a sentence."""

from collections.abc import Iterable, Sequence


def listed(items: Iterable[object], most: int = 6) -> str:
    """Join the first `most` items with commas, and say how many more there are."""
    names = list(map(str, items))
    shown = ", ".join(names[:most])
    return f"{shown} and {len(names) - most:,} more" if len(names) > most else shown


def short(value: float) -> str:
    """Format a number to three significant digits, as in 5.93e-7."""
    return f"{value:.3g}".replace("e-0", "e-")


def rows_named(positions: Iterable[int], index: Sequence[object] | None) -> str:
    """List rows by their index labels, or by position if they have none."""
    if index is None:
        return listed(positions)
    return f"index {listed(index[k] for k in positions)}"


def rounded(value: float, digits: int) -> str:
    """Format a number to `digits` significant digits, in full if that is short: 12,300."""
    significant = float(f"{value:.{digits}g}")
    return f"{significant + 0:,.10g}"  # Adding 0 turns −0 into 0.
