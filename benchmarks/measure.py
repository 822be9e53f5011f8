"""Time commands and calls side by side, on pinned cores. Needs Linux, GNU time and ImageMagick."""

import functools
import os
import shlex
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from benchmarks.inputs import FOLDER

SEAMCARVE = shlex.quote(str(Path(sys.executable).parent / "seamcarve"))
PYTHON = shlex.quote(sys.executable)
MAGICK = os.environ.get("MAGICK_FOLDER", "/usr/bin")
CORES = sorted(os.sched_getaffinity(0))
largest_megapixels = 48.0

_ROUNDS, _SECONDS_EACH = 9, 4


class Usage(NamedTuple):
    seconds: float
    megabytes: float = 0

    @property
    def time(self) -> str:
        return f"{self.seconds * 1e3:.3g} ms" if self.seconds < 0.9995 else f"{self.seconds:.3g} s"

    def __str__(self) -> str:
        return self.time + (f", {self.megabytes:.0f} MB" if self.megabytes else "")


Contender = Callable[[], Usage]


def wanted(*sizes: tuple[int, int]) -> list[tuple[int, int]]:
    return [size for size in sizes if size[0] * size[1] <= largest_megapixels * 1.05e6]


def command(words: str, cores: int = 1, **environment: str) -> Contender:
    """A whole process, started in the folder of inputs."""
    # As for an installed package, whose bytecode is written once.
    variables = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", **environment}
    pinned = ["taskset", "-c", ",".join(map(str, CORES[-cores:]))]

    def once() -> Usage:
        began = time.perf_counter()
        ran = subprocess.run(
            ["/usr/bin/time", "-f", "%M", *pinned, *shlex.split(words)],
            cwd=FOLDER,
            env=variables,
            capture_output=True,
            text=True,
        )
        if ran.returncode:
            raise RuntimeError(f"{words}: {ran.stderr}")
        return Usage(time.perf_counter() - began, int(ran.stderr.split()[-1]) * 1024 / 1e6)

    return once


def seamcarve(words: str, cores: int = 1, **environment: str) -> Contender:
    """Our command, with its kernels already compiled."""
    contender = command(f"{SEAMCARVE} {words}", cores, **environment)
    contender()
    return contender


@functools.cache
def magick(source: str, width: int, height: int, output: str = "peer.jpg") -> Contender:
    """ImageMagick's carver. A run that takes minutes is made once, and stands for every row."""
    frames = "-coalesce" * source.endswith(".gif")
    contender = command(
        f"{MAGICK}/convert {source} {frames} -liquid-rescale {width}x{height}! {output}"
    )
    slow: list[Usage] = []

    def once() -> Usage:
        usage = slow[0] if slow else contender()
        slow[:] = [usage] * (usage.seconds > 10)
        return usage

    return once


def call(
    function: Callable[..., object], *arguments: object, warm: bool = True, **options: object
) -> Contender:
    """A call in this process."""

    def once() -> Usage:
        os.sched_setaffinity(0, CORES[-1:])
        began = time.perf_counter()
        function(*arguments, **options)
        seconds = time.perf_counter() - began
        os.sched_setaffinity(0, CORES)
        return Usage(seconds)

    if warm:
        once()
    return once


def race(*contenders: Contender) -> list[Usage]:
    """The median of each, taking turns for nine rounds, or until it has had four seconds."""
    runs: list[list[Usage]] = [[] for _ in contenders]
    for _ in range(_ROUNDS):
        for contender, usages in zip(contenders, runs, strict=True):
            if sum(usage.seconds for usage in usages) < _SECONDS_EACH:
                usages.append(contender())
    return [Usage(*map(statistics.median, zip(*usages, strict=True))) for usages in runs]


def faster(ours: Usage, theirs: Usage, target: float = 0) -> str:
    ratio = theirs.seconds / ours.seconds
    return f"{ratio:.3g}x" + (f" **MISS** ({target:g}x)" if ratio < target else "")


def within(value: float, limit: float) -> str:
    return f"{value:.2f}x" + (f" **MISS** ({limit:g}x)" if value > limit else "")
