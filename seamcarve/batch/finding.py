"""The pictures that the command's arguments stand for."""

import os
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from seamcarve import files
from seamcarve.base.options import Options
from seamcarve.base.paths import STREAM, extension_of, identity
from seamcarve.batch.job import Failed
from seamcarve.files.formats import VIDEO_EXTENSIONS


class Found(NamedTuple):
    path: str
    subfolder: str = ""  # Where it lies below the folder that was named.
    named: bool = True  # By an argument of its own, and not as part of a folder.


def expand(
    inputs: Sequence[str],
    options: Options,
    recursive: bool,
    video: bool,
    avoid: str | None,
    failed: list[Failed],
    notes: list[str],
) -> list[Found]:
    """Each argument, with a folder's pictures in its place, less masks and what cannot be read."""
    found: list[Found] = []
    passed_over = files.UNREAD_EXTENSIONS - (VIDEO_EXTENSIONS.keys() if video else set())
    for path in inputs:
        if path == STREAM or not os.path.isdir(path):
            found.append(Found(path))
            continue
        pictures = list(_pictures_in(path, recursive=recursive, avoid=avoid))
        found += pictures
        if all(extension_of(each.path) in passed_over for each in pictures):
            which = " that can be read" if pictures else ""
            advice = "" if recursive else " Add --recursive to look in its subfolders."
            failed.append(
                Failed(path, f"{path}: there are no pictures in this folder{which}.{advice}")
            )
    masks = set(map(identity, options.mask_paths))
    for each in found:
        if own := options.own_mask_paths(each.path, each.subfolder):
            masks |= set(map(identity, own.values())) - {identity(each.path)}
    if masks:
        found = [each for each in found if each.named or identity(each.path) not in masks]
    others = [f.path for f in found if not f.named and extension_of(f.path) in passed_over]
    if videos := [path for path in others if extension_of(path) in VIDEO_EXTENSIONS]:
        count = f"{len(videos)} video{'s' * (len(videos) > 1)}"
        notes.append(f"Passed over {count}, such as {videos[0]}. Add --video to resize videos too.")
    if unread := [path for path in others if extension_of(path) not in VIDEO_EXTENSIONS]:
        kinds = ", ".join(sorted(set(map(extension_of, unread))))
        notes.append(
            f"Passed over {len(unread)} of a kind that cannot be read ({kinds}), "
            f"such as {unread[0]}. Name one to see what to do."
        )
    return [each for each in found if each.named or extension_of(each.path) not in passed_over]


def _pictures_in(folder: str, *, recursive: bool, avoid: str | None) -> Iterator[Found]:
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
    if extension := extension_of(path):
        return extension in files.EXTENSIONS or extension in files.UNREAD_EXTENSIONS
    try:
        with open(path, "rb") as file:
            return files.formats.recognise(file.read(files.formats.SIGNATURE_BYTES)) is not None
    except OSError:
        return False
