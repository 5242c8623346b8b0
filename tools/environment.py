"""Make .venv and install the requirements, so that a failure never blocks the next try.

`make` runs this with whatever Python it finds, so it keeps to syntax that old ones know.
"""

import shutil
import subprocess
import sys
from pathlib import Path

OLDEST, NEWEST = (3, 11), (3, 14)  # The pinned numpy has wheels for these and those between.
VENV = Path(".venv")
PYTHON = str(VENV / "bin" / "python")
IS_USABLE = f"import pip, sys; sys.exit(not {OLDEST} <= sys.version_info[:2] <= {NEWEST})"


def succeeds(*command: str) -> bool:
    return subprocess.call(command) == 0


def venv_is_usable() -> bool:
    command = [PYTHON, "-c", IS_USABLE]
    return Path(PYTHON).exists() and subprocess.call(command, stderr=subprocess.DEVNULL) == 0


def install() -> bool:
    return succeeds(PYTHON, "-m", "pip", "install", "-r", "requirements.txt")


def main() -> None:
    if venv_is_usable():
        sys.exit(0 if install() else "The install failed. Mend the error above, and try again.")
    if not OLDEST <= sys.version_info[:2] <= NEWEST:
        major, minor = sys.version_info[:2]
        sys.exit(
            f"The book needs Python 3.11 to 3.14, and {sys.executable} is {major}.{minor}. "
            "Install one of those, and name it: make serve PYTHON=python3.14"
        )
    if not (succeeds(sys.executable, "-m", "venv", "--clear", str(VENV)) and install()):
        shutil.rmtree(VENV, ignore_errors=True)
        sys.exit(
            "The install failed, and the unfinished .venv was removed. Mend the error above, and "
            "try again."
        )


if __name__ == "__main__":
    main()
