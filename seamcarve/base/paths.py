"""Names of files."""

import os

STREAM = "-"  # Standard input or output.


def extension_of(path: str) -> str:
    """In lower case, with its dot."""
    return os.path.splitext(path)[1].lower()


def identity(path: str) -> tuple[int, int] | str:
    """A value that is the same for any two names of one file, whether or not it exists yet."""
    try:
        status = os.stat(path)
    except OSError:
        return os.path.normcase(os.path.realpath(path))
    return status.st_dev, status.st_ino
