"""Write a file whole or not at all."""

import contextlib
import os
import stat
import threading

_drafts: set[str] = set()
_creating = threading.RLock()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_creating.acquire,
        after_in_parent=_creating.release,
        after_in_child=_creating.release,
    )


def write_atomically(path: str, data: bytes | memoryview, *, mode: int = 0o666) -> None:
    """Put `data` at `path`, keeping the permissions and owner of a file already there.

    A link is followed, so that it is the picture that changes. A device or a pipe cannot be
    replaced, and is written to directly.
    """
    try:
        old = os.stat(path)
    except FileNotFoundError:
        old = None
    if old and not stat.S_ISREG(old.st_mode):
        with open(path, "wb") as stream:
            stream.write(data)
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
            file.write(data)
            if old:
                # Without this, a power cut could swap the old file for an empty one.
                file.flush()
                os.fsync(file.fileno())
        if old:
            _inherit(draft, old)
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


def _inherit(path: str, old: os.stat_result) -> None:
    if hasattr(os, "chown"):
        # Anyone may pass a file to a group of theirs; only root may give it away.
        with contextlib.suppress(OSError):
            os.chown(path, -1, old.st_gid)
            os.chown(path, old.st_uid, -1)
    os.chmod(path, stat.S_IMODE(old.st_mode))
