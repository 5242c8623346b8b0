"""A kernel runs this as it starts, to record each file that its notebook opens.

It is a script, and leaves no name behind for the notebook to find. See chapter_files.py.
"""


def watch_files() -> None:
    """Write a line to the log whenever a file is opened, unless it is a library's."""
    import os
    import sys

    log = open(os.environ["LINREG_FILE_LOG"], "a", encoding="utf-8", buffering=1)  # noqa: SIM115
    libraries = (sys.prefix + os.sep, sys.base_prefix + os.sep)

    def record(event: str, details: tuple) -> None:
        if event == "open" and isinstance(details[0], str | os.PathLike):
            path = os.path.abspath(details[0])
            if path.startswith(os.getcwd()) or not path.startswith(libraries):
                is_output = details[2] & (os.O_WRONLY | os.O_TRUNC)
                print("w" if is_output else "r", ascii(path), file=log)

    sys.addaudithook(record)


if __name__ == "__main__":
    watch_files()
    del watch_files
