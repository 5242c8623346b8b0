"""Read the scripts and styles that tools/bundle.mjs has bundled."""

from pathlib import Path

GENERATED = Path(__file__).parents[1] / "generated"


def bundle(name: str) -> str:
    """Return the text of one bundle, such as "kit.js"."""
    return (GENERATED / name).read_text(encoding="utf-8")
