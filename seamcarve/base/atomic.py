"""Write a file whole or not at all."""

import contextlib
import errno
import os
import stat
import threading
from collections.abc import Iterator
from typing import BinaryIO

from seamcarve.base import access

_drafts: set[str] = set()
_creating = threading.RLock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_creating.acquire,
        after_in_parent=_creating.release,
        after_in_child=_creating.release,
    )


def write_atomically(path: str, data: bytes | memoryview, *, mode: int = 0o666) -> None:
    """Put `data` at `path`, as `drafting` does."""
    with drafting(path, mode=mode) as file:
        file.write(data)


@contextlib.contextmanager
def drafting(path: str, *, mode: int = 0o666, source: str | None = None) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` if the block ends well.

    It keeps the permissions, owner and attributes of a file already there.
    It is made no more readable than the file `source`, which the data comes from.
    A link is followed, so that it is the picture that changes. A device or a pipe cannot be
    replaced, and is written to directly.
    """
    try:
        old = os.stat(path)
    except FileNotFoundError:
        old = None
    if old and not stat.S_ISREG(old.st_mode):
        with open(path, "wb") as stream:
            yield stream
        return
    path = os.path.realpath(path)
    # Hidden and with no picture's extension, so that no later run takes a leftover for an input.
    draft = os.path.join(os.path.dirname(path), f".seamcarve-{os.urandom(8).hex()}.part")

    def create(name: str, flags: int) -> int:
        with _creating:
            _drafts.add(name)
            return os.open(name, flags, 0o600 if old else mode)

    try:
        with open(draft, "xb", opener=create) as file:
            if old:
                access.inherit(draft, path, old)
            if source:
                access.confine(draft, source, new=not old)
            yield file
            if old:
                file.flush()
                _sync(file.fileno())
        os.replace(draft, path)
    except BaseException:
        with contextlib.suppress(OSError):
            os.unlink(draft)
        raise
    finally:
        _drafts.discard(draft)


def abandon_writes() -> None:
    """Delete every thread's unfinished file, and let no other begin: the process is ending."""
    _creating.acquire()
    for draft in list(_drafts):
        with contextlib.suppress(OSError):
            os.unlink(draft)


def _sync(descriptor: int) -> None:
    """Without this, a power cut could swap the old file for an empty one."""
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP, errno.ENOSYS):  # Some mounts have none.
            raise
