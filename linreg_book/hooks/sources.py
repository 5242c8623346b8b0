"""The files of the two packages that a chapter's cells can read."""

from pathlib import Path

import linreg_lab

SITE = Path(__file__).parents[1] / "site"
PACKAGES = (Path(linreg_lab.__file__).parent, SITE.parent)


def behind_the_cells() -> dict[str, Path]:
    """The Python and data that cells run on, each under the path by which it is imported."""
    return {
        path.relative_to(package.parent).as_posix(): path
        for package in PACKAGES
        for path in sorted(package.rglob("*"))
        if path.suffix in (".py", ".csv", ".toml") and SITE not in path.parents
    }
