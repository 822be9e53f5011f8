"""The per-user store of machine code. When it is missing or damaged, that costs one compile."""

import contextlib
import functools
import os
import sys
from collections.abc import Callable
from importlib.util import find_spec, source_hash

from seamcarve.atomic import write_atomically
from seamcarve.native import target

_CHECKSUM_BYTES = 8


def folder() -> str:
    base = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return os.environ.get("SEAMCARVE_CACHE") or os.path.join(base, "seamcarve")


def fetch(key: str, build: Callable[[], bytes]) -> bytes:
    """The stored code for `key`, or else what `build` returns, stored for the next time."""
    identity = source_hash(_toolchain() + key.encode())
    path = os.path.join(folder(), f"{identity.hex()}.kernel")
    with contextlib.suppress(OSError), open(path, "rb") as file:
        checksum, code = file.read(_CHECKSUM_BYTES), file.read()
        if _is_private(os.fstat(file.fileno())) and checksum == source_hash(identity + code):
            return code
    code = build()
    with contextlib.suppress(OSError):
        os.makedirs(folder(), mode=0o700, exist_ok=True)
        with contextlib.suppress(FileNotFoundError):
            os.unlink(path)  # Or the new file would inherit a distrusted one's permissions.
        write_atomically(path, source_hash(identity + code) + code, mode=0o600)
    return code


def _is_private(status: os.stat_result) -> bool:
    """We run what we read, so nobody else may have been able to write it."""
    return sys.platform == "win32" or (
        status.st_uid in (0, os.geteuid()) and not status.st_mode & 0o022
    )


@functools.cache
def _toolchain() -> bytes:
    """A digest of all that shapes the code: our source and options, the compilers and the CPU."""
    ours = [_package_folder(name) for name in ("seamcarve.kernels", "seamcarve.native")]
    paths = [os.path.join(base, name) for base in ours for name in sorted(os.listdir(base))]
    # Reading the version files saves importing the packages, or importlib.metadata.
    paths += [os.path.join(_package_folder(name), "_version.py") for name in ("numba", "llvmlite")]
    parts = [target.fingerprint()]
    for path in paths:
        if path.endswith(".py"):
            with open(path, "rb") as file:
                parts.append(file.read())
    return source_hash(b"\0".join(parts))


def _package_folder(name: str) -> str:
    spec = find_spec(name)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"No module named {name!r}")
    return os.path.dirname(spec.origin)
