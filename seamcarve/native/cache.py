"""The store of machine code. When it is missing or damaged, that costs one compile."""

import contextlib
import functools
import os
import sys
from collections.abc import Callable
from importlib.util import find_spec, source_hash

from seamcarve.base.atomic import write_atomically

_CHECKSUM_BYTES = 8


def folder() -> str:
    base = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return os.environ.get("SEAMCARVE_CACHE") or os.path.join(base, "seamcarve")


def fetch(module: str, key: str, build: Callable[[], bytes]) -> bytes:
    """What is stored for `key` and the source of `module`'s folder, or else what `build` makes."""
    identity = source_hash(_toolchain() + _sources(module.rpartition(".")[0]) + key.encode())
    path = os.path.join(folder(), f"{identity.hex()}.kernel")
    with contextlib.suppress(OSError), open(path, "rb") as file:
        checksum, code = file.read(_CHECKSUM_BYTES), file.read()
        if _is_trusted(os.fstat(file.fileno())) and checksum == source_hash(identity + code):
            return code
    code = build()
    with contextlib.suppress(OSError):
        # Anyone may read it, so that an image's kernels can be built by root and run by others.
        os.makedirs(folder(), mode=0o755, exist_ok=True)
        with contextlib.suppress(FileNotFoundError):
            os.unlink(path)  # Or the new file would inherit a distrusted one's permissions.
        write_atomically(path, source_hash(identity + code) + code, mode=0o644)
    return code


def _is_trusted(status: os.stat_result) -> bool:
    """We run what we read, so nobody else may have been able to write it."""
    return sys.platform == "win32" or (
        status.st_uid in (0, os.geteuid()) and not status.st_mode & 0o022
    )


@functools.cache
def _toolchain() -> bytes:
    """A digest of all that shapes every kernel: our shared source and the compilers."""
    # Reading the version files saves importing the packages, or importlib.metadata.
    versions = [os.path.join(_package_folder(n), "_version.py") for n in ("numba", "llvmlite")]
    ours = _sources("seamcarve.kernels") + _sources("seamcarve.native")
    return source_hash(ours + _digest(versions))


@functools.cache
def _sources(package: str) -> bytes:
    base = _package_folder(package)
    names = sorted(name for name in os.listdir(base) if name.endswith(".py"))
    return _digest([os.path.join(base, name) for name in names])


def _digest(paths: list[str]) -> bytes:
    parts = []
    for path in paths:
        with open(path, "rb") as file:
            parts.append(file.read())
    return source_hash(b"\0".join(parts))


def _package_folder(name: str) -> str:
    spec = find_spec(name)
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError(f"No module named {name!r}")
    return os.path.dirname(spec.origin)
