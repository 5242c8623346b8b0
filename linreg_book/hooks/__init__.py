"""What the features' Sphinx hooks share. Each feature keeps its own in a `hooks` module."""
