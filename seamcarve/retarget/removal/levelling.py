"""Level the tone across joins, in the gradient domain (Pérez, Gangnet and Blake, 2003)."""

import numpy as np

from seamcarve.base.progress import Progress, share
from seamcarve.image.pixels import Array, full_scale
from seamcarve.image.raster import Raster
from seamcarve.retarget.removal.joins import Joins
from seamcarve.retarget.removal.poisson import Poisson
from seamcarve.retarget.subject.grid import blurred

# A step of about this share of white is an edge in the scene, and to level it would smear it.
_EDGE, _SUBJECT_EDGE, _PROTECTED_EDGE = 0.2, 0.12, 0.04
_STRETCH = 4
_SINGLE = 0.55


def levelled(
    source: Raster,
    joins: Joins,
    free: Array,
    *,
    protect: Array,
    subject: Array,
    pending: Array,
    reach: float,
    progress: Progress,
) -> tuple[list[Array], Array]:
    """Each frame, gathered, with its `free` pixels changed smoothly to close the joins' steps.

    The masks have the result's size. What is `pending` has no say, since it is yet to be filled.
    A change fades over about `reach` pixels. All frames share one equation, so none flickers.
    """
    flat = [frame.reshape(-1, source.channels) for frame in source.frames]
    gathered = [each.take(joins.origins, axis=0) for each in flat]
    tones = _Tones(source, gathered)
    steps = [joins.steps(tones.of(each[joins.sources])) for each in flat]
    mean = np.mean(steps, axis=0)
    weights = _firmness(joins, mean, free, protect, subject)
    weights *= ~pending.reshape(-1)[joins.pairs].any(axis=0)
    links = np.ones((2, *free.shape), np.float32)
    links[0, :, -1] = links[1, -1] = 0
    links.reshape(2, -1)[joins.ways, joins.pairs[0]] = weights
    equation = Poisson(free, links, reach**-2)
    for number, (pixels, step) in enumerate(zip(gathered, steps, strict=True)):
        changes = np.zeros((source.channels, free.size), np.float32)
        for channel, change in enumerate(changes):
            np.add.at(change, joins.pairs, np.outer([1, -1], step[:, channel] * weights))
            part = share(progress, number * len(changes) + channel, len(steps) * len(changes))
            change[:] = equation.solve(change.reshape(free.shape), part).reshape(-1)
        tones.add(pixels, changes.reshape(-1, *free.shape))
    shape = (*free.shape, *source.frames[0].shape[2:])
    return [each.reshape(shape) for each in gathered], mean


def _firmness(joins: Joins, steps: Array, free: Array, protect: Array, subject: Array) -> Array:
    """For each pair, from 1 down to 0 where the step is an object's outline."""
    fixed = ~free.reshape(-1)[joins.pairs]
    # Judged over a stretch of the join, since in a texture single steps are large and cancel out.
    outward = steps * (fixed[1] * 1 - fixed[0])[:, None]
    y, x = np.divmod(joins.pairs[0], free.shape[1])
    places, shape = (y // _STRETCH, x // _STRETCH), np.floor_divide(free.shape, _STRETCH) + 1
    sums = np.zeros((*shape, outward.shape[1] + 1))
    np.add.at(sums, places, np.column_stack([outward, fixed.any(axis=0)]))
    sums = np.array([blurred(plane, 1)[places] for plane in np.moveaxis(sums, 2, 0)])
    size = np.sqrt((sums[:-1] ** 2).mean(axis=0)) / (sums[-1] + 1e-6)
    size = np.maximum(size, np.sqrt((steps**2).mean(axis=1)) * _SINGLE)
    kinds = [(each.reshape(-1)[joins.pairs] & fixed).any(axis=0) for each in (protect, subject)]
    edge = np.select(kinds, [_PROTECTED_EDGE, _SUBJECT_EDGE], _EDGE)
    held = joins.blank & ~kinds[0]
    return np.where(held, 1, 1 / (1 + (size / edge) ** 12))


class _Tones:
    """Pixels as shares of white, times alpha: what is hidden must not show."""

    def __init__(self, source: Raster, gathered: list[Array]) -> None:
        self._black, self._white = source.alike(*gathered).value_range()
        self._alpha, self._opaque = source.has_alpha, full_scale(gathered[0].dtype)

    def of(self, pixels: Array) -> Array:
        with np.errstate(invalid="ignore"):
            tones = (pixels / 2 - self._black / 2) / (self._white / 2 - self._black / 2)
            if self._alpha:
                tones[..., -1] = pixels[..., -1] / self._opaque
                tones[..., :-1] *= tones[..., -1:]
        return np.asarray(np.where(np.isfinite(tones), tones, 0))

    def add(self, pixels: Array, changes: Array) -> None:
        """Change HxWxC `pixels` in place, by CxHxW tones."""
        if self._alpha:
            before = pixels[..., -1] / np.float32(self._opaque)
            _shift(pixels[..., -1], changes[-1], 0, self._opaque)
            after = pixels[..., -1] / np.float32(self._opaque)
        for channel in range(len(changes) - self._alpha):
            change = changes[channel]
            if self._alpha:
                tone = (pixels[..., channel] - self._black) / (self._white - self._black)
                change = (change + np.nan_to_num(tone) * (before - after)) * (after > 0)
                change /= np.maximum(after, 1e-3)
            _shift(pixels[..., channel], change, self._black, self._white)


def _shift(plane: Array, change: Array, black: float, white: float) -> None:
    exact = np.promote_types(plane.dtype, np.float32)
    values = (plane + change.astype(exact, copy=False) * (white - black)).clip(black, white)
    np.copyto(plane, values if plane.dtype.kind == "f" else values.round(), "unsafe", change != 0)
