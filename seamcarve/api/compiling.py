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
from seamcarve.base.options import REMOVAL_METHODS, Energy, Options
from seamcarve.base.progress import Progress, ignore
from seamcarve.base.sizes import Axis
from seamcarve.base.task import Task, View
from seamcarve.batch.render import Target, prepare
from seamcarve.files.formats import FORMATS, GIF, TIFF
from seamcarve.image.pixels import Array, full_scale
from seamcarve.native import cache, target
from seamcarve.seams.order import Seams

_HEIGHT, _WIDTH = 40, 48
_BOX = (4, 16, 4, 4)
_REHEARSING = 0.5  # Of the time. The rest goes on the other processors.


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
    pictures = list(_pictures())
    yield from (partial(_perform, pictures[0], task) for task in _searches())
    for picture in pictures:
        yield from (partial(_perform, picture, task) for task in _tasks())
        yield from (partial(_write_and_read, picture, format) for format in FORMATS)
    # Layers of any width follow a step, and all the wide ones share a kernel.
    yield partial(Seams(np.zeros((1, 1), np.uint16), Axis.WIDTH, 1).carry, np.zeros((1, 1)))
    yield partial(_perform, files.Picture([_frame(np.dtype("B"), 3, 8)]), Task(Options(width=200)))


def _perform(picture: files.Picture, task: Task) -> None:
    format = GIF if len(picture.frames) > 1 or task.is_animated_view else TIFF
    for encode in prepare([picture], task.checked(), [Target(format)]):
        encode()


def _write_and_read(picture: files.Picture, format: files.Format) -> None:
    # Not every format can hold every picture, or be written, or is installed.
    with contextlib.suppress(SeamcarveError):
        files.decode(files.encode([picture], format).data)


def _pictures() -> Iterator[files.Picture]:
    """One of each kind."""
    for dtype, channels in itertools.product("BHfd", (3, 1, 2, 4)):
        frame = _frame(np.dtype(dtype), channels)
        yield files.Picture([frame])
        if channels == 4:
            yield files.Picture([frame], cmyk=True)
        if channels == 3 and dtype == "B":
            yield files.Picture([frame, frame[::-1].copy()], delays_ms=[50, 50])


def _frame(dtype: np.dtype[Any], channels: int, scale: int = 1) -> Array:
    """A bright disc on a grainy slope."""
    x, y = np.meshgrid(np.linspace(-1, 1, _WIDTH * scale), np.linspace(-1, 1, _HEIGHT * scale))
    shade = 0.2 + 0.05 * y + 0.6 * (x * x + y * y < 0.2)
    grain = np.random.default_rng(0).random((*shade.shape, channels)) / 50
    frame: Array = ((shade[..., None] + grain) * full_scale(dtype)).astype(dtype)
    return frame[..., 0].copy() if channels == 1 else frame


def _searches() -> Iterator[Task]:
    """Each kind of search. Great rigidity needs the wide costs that a tall picture would."""
    masks = itertools.product(((), _BOX), (None, _frame(np.dtype("B"), 1)))
    for (box, weight), energy, rigidity in itertools.product(masks, get_args(Energy), (0, 1e9)):
        options = Options(energy=energy, rigidity=rigidity, protect_box=box, weight=weight)
        yield Task(replace(options, width=40, height=44, method="carve"))
        yield Task(replace(options, width=40, height=44))


def _tasks() -> Iterator[Task]:
    """Each thing that can be done to a picture."""
    for width, height in ((40, 36), (52, 44)):
        yield Task(Options(width=width, height=height, method="carve"))
        yield Task(Options(width=width, height=height, crop=False))
    yield Task(Options(width=30), overlay=True)
    yield Task(Options(width=12, pad="blur"))
    for method in REMOVAL_METHODS:
        yield Task(Options(box=_BOX, method=method), "remove")
    # The trellis is for smaller pictures, and draws what the cost does.
    yield from (Task(Options(), view) for view in get_args(View) if view != "trellis")
