"""Format values for use inside a sentence."""

from collections.abc import Iterable, Sequence
from math import floor, log10


def listed(items: Iterable[object], most: int = 6) -> str:
    """Join the first `most` items with commas, and say how many more there are."""
    names = list(map(str, items))
    shown = ", ".join(names[:most])
    return f"{shown} and {len(names) - most:,} more" if len(names) > most else shown


def counted(count: int, noun: str) -> str:
    """Put a count before its noun, as in "1 row" and "2,930 rows"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def alike(values: Iterable[float]) -> list[str]:
    """Format numbers with the same decimals, enough to give the largest four significant digits."""
    numbers = [value + 0.0 for value in values]  # Adding 0 turns −0 into 0.
    largest = max(map(abs, numbers))
    if largest and not 1e-4 <= largest < 1e12:
        return [f"{value:.3e}" if value else "0" for value in numbers]
    decimals = max(0, 3 - floor(log10(float(f"{largest:.4g}") or 1000)))
    # A value that is small but not 0 must not be printed as 0, since the lasso's zeros matter.
    return [
        f"{value:,.{decimals}f}" if round(value, decimals) else f"{value:.1g}" for value in numbers
    ]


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
