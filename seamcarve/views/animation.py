"""A resize as an animation."""

from collections.abc import Iterator, Sequence

import numpy as np

from seamcarve.base.sizes import Size
from seamcarve.image.canvas import Step
from seamcarve.image.pixels import Array, size_of
from seamcarve.image.raster import Raster
from seamcarve.seams.order import Seams
from seamcarve.views.colours import ADDED, REMOVED
from seamcarve.views.drawing import draw_overlay

_MOST_FRAMES = 300
_MOST_PIXELS = 60_000_000
_GROUND = 32


def animate_steps(picture: Array, steps: Sequence[Step]) -> list[Array]:
    """Frames of one size for an RGB picture: one for each seam, or for several if they are many."""
    stage = Size(*np.max([size_of(picture), *(step.after for step in steps)], axis=0))
    seams = sum(abs(step.change) for step in steps if isinstance(step, Seams))
    room = np.clip(_MOST_PIXELS // (stage.width * stage.height), 2, _MOST_FRAMES)
    frames = []
    for scene in _scenes(picture, steps, max(1, -(-seams // int(room)))):
        frames.append(np.full((*stage.shape, 3), _GROUND, np.uint8))
        frames[-1][: scene.shape[0], : scene.shape[1]] = scene
    return frames


def _scenes(picture: Array, steps: Sequence[Step], at_a_time: int) -> Iterator[Array]:
    for step in steps:
        if isinstance(step, Seams):
            ranks, growing = step.ranks(), step.change > 0
            for done in range(0, abs(step.change), at_a_time):
                so_far = step._replace(change=done if growing else -done)
                scene, rank = so_far.paint(Raster([picture]))[0], so_far.carry(ranks)
                scene[(rank > done) & (rank <= min(done + at_a_time, 0xFFFF))] = (
                    ADDED if growing else REMOVED
                )
                yield scene
        else:
            yield draw_overlay(picture, [step])
        picture = step.paint(Raster([picture]))[0]
    yield picture
