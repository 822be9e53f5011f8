"""Keep focus.json. It is read afresh each time, since an editor or another review may change it."""

import json
import os
import threading
from collections.abc import Sequence
from pathlib import Path

from seamcarve.base.atomic import write_atomically
from seamcarve.base.errors import WriteError, cause_of
from seamcarve.base.paths import identity
from seamcarve.batch.focusing import picture_at, read_entries

_saving = threading.Lock()


def focuses_of(path: str, pictures: Sequence[str]) -> list[str | None]:
    """Each picture's, as text."""
    entries = read_entries(path) if os.path.exists(path) else {}
    texts = {
        key: focus if isinstance(focus, str) else ",".join(map(str, focus))
        for key, (_, focus) in entries.items()
    }
    return [texts.get(identity(picture)) for picture in pictures]


def save_focus(path: str, picture: str, focus: str | None) -> None:
    """Set one picture's focus, or drop it. Every other entry stays as it is."""
    try:
        with _saving:
            entries, key = {}, identity(picture)
            if os.path.exists(path):
                read_entries(path)  # What is not a focus file must not be replaced.
                entries = json.loads(Path(path).read_bytes())
            names = [name for name in entries if picture_at(path, name) == key]
            entries |= dict.fromkeys(names or [_name_of(picture, path)], focus)
            kept = {name: each for name, each in entries.items() if each is not None}
            text = json.dumps(kept, indent=2, ensure_ascii=False) + "\n"
            # A name that is not valid Unicode becomes one of JSON's own escapes.
            write_atomically(path, text.encode(errors="backslashreplace"))
    except OSError as error:
        raise WriteError(
            f"{path}: cannot write it: {cause_of(error)}. "
            "Allow that, or name another file when you start the review."
        ) from error


def _name_of(picture: str, path: str) -> str:
    """Its path from the file's folder. Past a link, .. leads elsewhere than it seems to."""
    os.stat(folder := os.path.dirname(path))  # If that is missing, the name is not at fault.
    for resolve in (os.path.abspath, os.path.realpath):
        name = Path(os.path.relpath(resolve(picture), resolve(folder))).as_posix()
        if min(name) >= " " and picture_at(path, name) == identity(picture):
            return name
    raise WriteError(f"{picture!r}: a focus file cannot hold this name. Rename the picture.")
