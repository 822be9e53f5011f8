"""The pictures that the command's arguments stand for."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from seamcarve import files
from seamcarve.base.paths import identity


class Found(NamedTuple):
    path: str
    subfolder: str = ""  # Where it lies below the folder that was named.
    named: bool = True  # By an argument of its own, and not as part of a folder.


def pictures_in(folder: str, *, recursive: bool, avoid: str | None) -> Iterator[Found]:
    """The pictures in a folder, by name. Hidden files and the folder `avoid` are passed over.

    A folder that cannot be listed is given as if it were a picture, so that it is reported.
    """
    avoided = avoid and identity(avoid)
    unlisted: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=unlisted.append):
        folders[:] = [
            name
            for name in sorted(folders if recursive else [])
            if not name.startswith(".") and identity(os.path.join(parent, name)) != avoided
        ]
        subfolder = "" if parent == folder else os.path.relpath(parent, folder)
        for name in sorted(names):
            path = os.path.join(parent, name)
            if not name.startswith(".") and os.path.isfile(path) and _is_picture(path):
                yield Found(path, subfolder, named=False)
    yield from (Found(error.filename) for error in unlisted)


def _is_picture(path: str) -> bool:
    """By its extension, so that a damaged picture is reported; by its content if it has none."""
    if extension := os.path.splitext(path)[1]:
        return extension.lower() in files.EXTENSIONS
    try:
        with open(path, "rb") as file:
            return files.formats.recognise(file.read(files.formats.SIGNATURE_BYTES)) is not None
    except OSError:
        return False
