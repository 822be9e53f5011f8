"""Build every kernel ahead of time, by rehearsing each kind of job on a tiny picture.

A list of kernels would go stale. A rehearsal calls whatever the real job does, with the same types.
"""

import contextlib
import itertools
import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any, get_args

import numpy as np

from seamcarve import files, native
from seamcarve.base.errors import SeamcarveError, WriteError
from seamcarve.base.options import Energy, Options
from seamcarve.base.progress import Progress, ignore
from seamcarve.base.task import Task, View
from seamcarve.batch.render import Target, render
from seamcarve.files.formats import FORMATS, GIF, TIFF
from seamcarve.image.pixels import Array, full_scale
from seamcarve.native import cache, target

_HEIGHT, _WIDTH = 40, 48
_REHEARSING = 0.7  # Of the time. The rest goes on the other processors.


def compile_all(progress: Progress = ignore) -> str:
    """Store all that a first run would, for every level of processor. Return the cache's folder."""
    folder = cache.folder()
    with contextlib.suppress(OSError):
        os.makedirs(folder, mode=0o755, exist_ok=True)
    if not (os.path.isdir(folder) and os.access(folder, os.W_OK)):
        raise WriteError(f"{folder}: cannot be written. Set SEAMCARVE_CACHE to a folder that can.")
    rehearsals = list(_rehearsals())
    for done, rehearse in enumerate(rehearsals, 1):
        rehearse()
        progress(_REHEARSING * done / len(rehearsals))
    builds = list(itertools.product(native.loaded(), target.family()))
    for done, (variant, processor) in enumerate(builds, 1):
        variant.code(processor)
        progress(_REHEARSING + (1 - _REHEARSING) * done / len(builds))
    return folder


def _rehearsals() -> Iterator[Callable[[], object]]:
    for picture in _pictures():
        for task in _tasks():
            yield partial(_perform, picture, task)
    for picture, format in itertools.product(_pictures(), FORMATS):
        yield partial(_write_and_read, picture, format)


def _perform(picture: files.Picture, task: Task) -> None:
    format = GIF if len(picture.frames) > 1 or task.is_animated_view else TIFF
    with contextlib.suppress(SeamcarveError):
        list(render([picture], task.checked(), [Target(format)]))


def _write_and_read(picture: files.Picture, format: files.Format) -> None:
    with contextlib.suppress(SeamcarveError):
        files.decode(files.encode([picture], format).data)


def _pictures() -> Iterator[files.Picture]:
    for dtype, channels in itertools.product("BHfd", (1, 2, 3, 4)):
        frame = _frame(np.dtype(dtype), channels)
        yield files.Picture([frame])
        if channels == 4:
            yield files.Picture([frame], cmyk=True)
        if channels == 3 and dtype == "B":
            yield replace(files.Picture([frame, frame[::-1].copy()]), delays_ms=[50, 50])


def _frame(dtype: np.dtype[Any], channels: int) -> Array:
    """A bright disc on a grainy slope."""
    y, x = np.ogrid[-1 : 1 : _HEIGHT * 1j, -1 : 1 : _WIDTH * 1j]  # type: ignore[misc]
    shade = 0.2 + 0.05 * y + 0.6 * (x * x + y * y < 0.2)
    grain = np.random.default_rng(0).random((_HEIGHT, _WIDTH, channels)) / 50
    frame = ((shade[..., None] + grain) * full_scale(dtype)).astype(dtype)
    return frame[..., 0].copy() if channels == 1 else frame


def _tasks() -> Iterator[Task]:
    box = (20, 16, 4, 4)
    weight = _frame(np.dtype("B"), 1)
    for energy, protect, weights in itertools.product(get_args(Energy), ((), box), (None, weight)):
        options = Options(energy=energy, protect_box=protect, weight=weights)
        yield Task(replace(options, width=40, height=44, method="carve"))
    for view in get_args(View):
        yield Task(Options(), view)
    yield Task(Options(width=30))
    yield Task(Options(height=50))
    yield Task(Options(box=box), "remove")
