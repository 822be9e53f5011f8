"""Names of files."""

import contextlib
import os
import sys

STREAM = "-"  # Standard input or output.


def extension_of(path: str) -> str:
    """In lower case, with its dot."""
    return os.path.splitext(path)[1].lower()


def stem_of(path: str) -> str:
    return os.path.splitext(os.path.basename(path))[0]


def identity(path: str) -> tuple[int, int] | str:
    """A value that is the same for any two names of one file, whether or not it exists yet."""
    with contextlib.suppress(OSError):
        status = os.stat(path)
        if status.st_ino:  # Some network drives give every file 0.
            return status.st_dev, status.st_ino
    name = os.path.normcase(os.path.realpath(path))
    if sys.platform == "darwin":  # Whose disks ignore case, and how an accent is encoded.
        import unicodedata

        name = unicodedata.normalize("NFC", name.casefold())
    return name


def stamp(path: str) -> tuple[int, int] | None:
    """A value that changes when a file is written. None if there is no such file."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns
