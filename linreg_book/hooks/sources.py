"""What the build reads from: the two packages, and the libraries gathered for the site."""

from pathlib import Path

import linreg_lab

BOOK_PACKAGE = Path(__file__).parents[1]
PACKAGES = (Path(linreg_lab.__file__).parent, BOOK_PACKAGE)
GATHERED = Path(".runtime/site")  # beside _config.yml, filled by `make runtime`
# A file or folder with one of these names runs only while the site is being built.
BUILD_ONLY = {"hooks", "hooks.py", "glossary", "search", "progress", "editions", "site"}


def is_build_only(name: str) -> bool:
    """Say whether a file, such as "linreg_book/cells/hooks.py", serves the build alone."""
    return not BUILD_ONLY.isdisjoint(name.split("/"))


def package_files(*suffixes: str) -> dict[str, Path]:
    """Map names such as "linreg_lab/__init__.py" to the packages' files of these kinds."""
    return {
        path.relative_to(package.parent).as_posix(): path
        for package in PACKAGES
        for path in sorted(package.rglob("*"))
        if path.suffix in suffixes
    }


def cell_sources() -> dict[str, Path]:
    """Return the Python and the data that a chapter's cells can use, as `package_files` does."""
    files = package_files(".py", ".csv", ".toml")
    return {name: path for name, path in files.items() if not is_build_only(name)}
