"""Raise the package's version if its code has changed since the last time: `make version`.

A downloaded notebook asks for the version of the site that it came from. That protects it from
older code only if the version rises whenever the code changes, so a test insists that it does.
"""

import re
from hashlib import sha256
from pathlib import Path

from linreg_book.hooks.sources import is_build_only, package_files

PROJECT = Path(__file__).parent.parent / "pyproject.toml"
LINE = re.compile(
    r'^(version = "\d+\.\d+\.)(?P<last>\d+)(".* digest is )(?P<digest>\w+)$', re.MULTILINE
)


def code_digest() -> str:
    """Hash all that a notebook can use, the same way on a system with other line endings."""
    digest = sha256()
    for name, path in sorted(package_files(".py", ".csv", ".toml", ".js", ".css").items()):
        if not is_build_only(name):
            digest.update(name.encode() + path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:12]


def raised(project: str, digest: str) -> str:
    """Return the text of pyproject.toml with a version that belongs to this digest."""
    if not (line := LINE.search(project)):
        raise ValueError('pyproject.toml needs the line: version = "1.2.3"  # the digest is 0')
    if line["digest"] == digest:
        return project
    return project.replace(line[0], f"{line[1]}{int(line['last']) + 1}{line[3]}{digest}")


if __name__ == "__main__":
    before = PROJECT.read_text(encoding="utf-8")
    if (after := raised(before, code_digest())) != before:
        PROJECT.write_text(after, encoding="utf-8")
        print("The package has changed, so its version in pyproject.toml was raised.")
