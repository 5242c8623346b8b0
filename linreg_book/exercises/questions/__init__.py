"""Questions that mark themselves: choices, numbers and formulas, and the mixed quiz."""
