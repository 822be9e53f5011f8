"""The cores and memory that this process may use: in a container, fewer than the host's."""

import functools
import math
import os
from collections.abc import Iterator

_MEMBERSHIP, _MOUNTS = "/proc/self/cgroup", "/sys/fs/cgroup"


@functools.cache
def _cpu_quota() -> float:
    quota = math.inf
    for group in _cgroups("cpu"):
        words = _words(group, "cpu.max") or (
            _words(group, "cpu.cfs_quota_us") + _words(group, "cpu.cfs_period_us")
        )
        if len(words) == 2 and words[0].isdigit():
            quota = min(quota, math.ceil(int(words[0]) / int(words[1])))
    return quota


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return int(min(cores or 1, _cpu_quota()))


def container_memory() -> float:
    """The bytes that are left under the tightest limit of any cgroup that holds this process."""
    left = math.inf
    for group in _cgroups("memory"):
        names = "memory.max", "memory.high", "memory.limit_in_bytes"
        limits = [int(word) for name in names for word in _words(group, name) if word.isdigit()]
        if limits:
            used = _words(group, "memory.current") or _words(group, "memory.usage_in_bytes")
            words = _words(group, "memory.stat")
            counts = dict(zip(words[::2], words[1::2], strict=False))
            # Cached files count as used, but give way when the memory is wanted.
            cached = counts.get("total_inactive_file", counts.get("inactive_file", "0"))
            left = min(left, min(limits) - max(sum(map(int, used)) - int(cached), 0))
    return left


def host_memory() -> int:
    """The bytes that can be had without swapping."""
    import psutil

    return psutil.virtual_memory().available


def _cgroups(controller: str) -> Iterator[str]:
    """The folders of this process's cgroups, v1 and v2, and of all those above them."""
    for line in _text(_MEMBERSHIP).splitlines():
        _, controllers, path = line.split(":", 2)
        if controllers and controller not in controllers.split(","):
            continue
        mount = os.path.join(_MOUNTS, controller if controllers else "")
        parts = path.split("/")[1:]
        # A container may see the host's name for its group, but only its own part of the tree.
        while parts and not os.path.isdir(os.path.join(mount, *parts)):
            del parts[0]
        yield from (os.path.join(mount, *parts[:depth]) for depth in range(len(parts) + 1))


def _words(group: str, name: str) -> list[str]:
    return _text(os.path.join(group, name)).split()


def _text(path: str) -> str:
    try:
        with open(path, "rb") as file:
            return os.fsdecode(file.read())
    except OSError:
        return ""
