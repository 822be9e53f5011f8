"""Who may read a file: its mode, owner, group and access control list (ACL)."""

import contextlib
import os
import stat
import struct

_ACL = "system.posix_acl_access"
_USER, _OWN_GROUP, _GROUP = 2, 4, 8  # The kinds of entry that the mode's group bits cap.
# These vouch for the old bytes, or would grant the new ones a privilege.
_OF_THE_CONTENT = ("security.ima", "security.evm", "security.capability")


def inherit(draft: str, path: str, old: os.stat_result) -> None:
    """Give a file all that can be given of the one that it replaces, and never more access."""
    for name in _attributes(path):
        if name not in (_ACL, *_OF_THE_CONTENT):
            with contextlib.suppress(OSError):
                os.setxattr(draft, name, os.getxattr(path, name))
    _copy_group(draft, path, old)
    mode = stat.S_IMODE(old.st_mode)
    if not _same_group(draft, path):
        everyone = _granted_to_all(path, old)
        mode &= 0o700 | everyone << 3 | everyone
    _set_mode(draft, mode)
    with contextlib.suppress(OSError, AttributeError):
        os.chown(draft, old.st_uid, -1)  # Only root may give a file away.


def confine(draft: str, source: str, *, new: bool) -> None:
    """Let nobody read a file who may not read `source`. A `new` one may join its group."""
    try:
        status = os.stat(source)
    except OSError:
        return _set_mode(draft, 0o600)
    if _granted_to_all(source, status) & stat.S_IROTH:
        return None
    mode = stat.S_IMODE(os.stat(draft).st_mode)
    if new:
        _copy_group(draft, source, status)
    readers = status.st_mode & 0o044 if _same_group(draft, source) else 0
    return _set_mode(draft, mode & (0o700 | readers | readers >> 1))


def _copy_group(draft: str, path: str, status: os.stat_result) -> None:
    with contextlib.suppress(OSError, AttributeError):
        os.chown(draft, -1, status.st_gid)
    with contextlib.suppress(OSError):
        if _ACL in _attributes(path):
            os.setxattr(draft, _ACL, os.getxattr(path, _ACL))
        elif _ACL in _attributes(draft):  # From its folder's default.
            os.removexattr(draft, _ACL)


def _same_group(one: str, other: str) -> bool:
    """Whether the group bits of two files' modes are about the same people."""
    return (os.stat(one).st_gid, _entries(one)) == (os.stat(other).st_gid, _entries(other))


def _granted_to_all(path: str, status: os.stat_result) -> int:
    """The three permission bits that everyone has."""
    granted = status.st_mode & status.st_mode >> 3 & 0o7
    for _, permissions, _ in _entries(path):
        granted &= permissions
    return granted


def _entries(path: str) -> list[tuple[int, int, int]]:
    """The kind, permissions and id of the ACL's entries for other users and for groups."""
    acl = os.getxattr(path, _ACL) if _ACL in _attributes(path) else b""
    entries = struct.iter_unpack("<HHI", acl[4:])
    return [entry for entry in entries if entry[0] in (_USER, _OWN_GROUP, _GROUP)]


def _attributes(path: str) -> list[str]:
    try:
        return os.listxattr(path)
    except (OSError, AttributeError):  # Python has them on Linux alone.
        return []


def _set_mode(path: str, mode: int) -> None:
    with contextlib.suppress(OSError):  # On CIFS and FAT, the mount decides.
        os.chmod(path, mode)
