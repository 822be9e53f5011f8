"""The still views. Each draws what the engine computed for a canvas."""

from collections.abc import Sequence

import numpy as np

from seamcarve.base.options import Options
from seamcarve.image.canvas import Canvas, Step
from seamcarve.image.luma import WHITE, luma_planes
from seamcarve.image.pixels import Array, along, full_scale, size_of, spread
from seamcarve.image.raster import Raster
from seamcarve.image.steps import Crop
from seamcarve.seams.energy import energies
from seamcarve.seams.probability import probabilities
from seamcarve.seams.search import first_search
from seamcarve.views.colours import ADDED, FILLED, REMOVED, SCALED, heat, heat_map, levels
from seamcarve.views.marks import Mark, pixel_marks, seam_numbers
from seamcarve.views.viewed import in_colour, shown

_MARK_COLOURS = {Mark.REMOVED: REMOVED, Mark.ADDED: ADDED, Mark.SCALED: SCALED, Mark.FILLED: FILLED}
_CROPPED_SHADE = 0.3
_PROBABILITY_DECADES = 4


def draw_energy(canvas: Canvas, options: Options) -> Array:
    """HxW uint8. The top half percent are white, or one hard edge would leave the rest black."""
    energy = energies(canvas, options)
    finite = energy[np.isfinite(energy)]
    sample = np.sort(finite[:: 1 + finite.size // 50_000])
    return levels(energy, sample[int(0.995 * len(sample))] or sample[-1] if len(sample) else 1)


def draw_cost(canvas: Canvas, options: Options) -> Array:
    search = first_search(canvas, options)
    costs = search.table()[0]
    picture = heat(levels(costs, costs.max(where=np.isfinite(costs), initial=0)))
    picture[np.arange(len(picture)), search.seams[0]] = REMOVED
    return along(picture, options.axis)


def draw_probability(canvas: Canvas, options: Options) -> Array:
    """On a scale of powers of ten, from 1 in 10,000 up to certainty."""
    chance = probabilities(canvas, options, options.temperature)
    decades = np.log10(np.maximum(chance, 1e-30).astype(np.float32))
    return heat(levels(decades + _PROBABILITY_DECADES, _PROBABILITY_DECADES))


def draw_seams(canvas: Canvas, steps: Sequence[Step]) -> Array:
    """The seams on a grey picture: the first to go are the lightest."""
    turn = seam_numbers(steps, canvas.size)
    grey = _grey(canvas, 0.5)
    if any(isinstance(step, Crop) for step in steps):
        grey[pixel_marks(steps, canvas.size) == Mark.CROPPED] //= 3
    # One look-up for both: the greys, then the heat map backwards, without its darkest fifth.
    table = np.concatenate([np.tile(np.arange(256, dtype=np.uint8), (3, 1)).T, heat_map()[::-1]])
    return table.take(np.where(turn, levels(turn, turn.max() * 1.25) + np.int16(256), grey), axis=0)


def draw_subject(canvas: Canvas, options: Options) -> Array:
    """The subject as it is, and the rest in grey, which is lighter where it matters more."""
    from seamcarve.retarget.subject import analyse

    found = analyse(canvas, given=canvas.subject, model=options.uses_model)
    keep = spread(found.subject, canvas.size.shape)
    if canvas.protect is not None:
        keep = keep | canvas.protect
    ground = _grey(canvas, _CROPPED_SHADE)
    ground += spread(levels(found.importance, 1 / (1 - _CROPPED_SHADE)), ground.shape) // 2
    return np.where(keep[..., None], shown(canvas), ground[..., None])


def draw_overlay(frame: Array, steps: Sequence[Step]) -> Array:
    """An RGB or RGBA frame with what the steps do drawn on it, and otherwise unchanged."""
    picture, full = in_colour(Raster([frame])).copy(), full_scale(frame.dtype)
    black, white = Raster([frame]).value_range()
    marks = pixel_marks(steps, size_of(frame))
    cropped = marks == Mark.CROPPED
    picture[cropped, :3] = black + (picture[cropped, :3] - black) * _CROPPED_SHADE
    for mark, colour in _MARK_COLOURS.items():
        shades = [black + (white - black) * level / 255 for level in colour]
        paint = np.array([*shades, full][: picture.shape[2]])
        np.copyto(picture, paint.astype(picture.dtype), where=(marks == mark)[..., None])
    return picture


def _grey(canvas: Canvas, brightness: float) -> Array:
    luma = next(luma_planes(canvas.alike(canvas.frames[0])))[0]
    return levels(luma, WHITE / brightness)
