"""Level the tone across joins, in the gradient domain (Pérez, Gangnet and Blake, 2003)."""

from typing import NamedTuple

import numpy as np

from seamcarve.base.progress import Progress, share
from seamcarve.base.sizes import Size
from seamcarve.image.blocks import box_blur
from seamcarve.image.pixels import Array, full_scale
from seamcarve.image.raster import Raster
from seamcarve.retarget.removal.joins import Joins
from seamcarve.retarget.removal.poisson import Poisson
from seamcarve.retarget.removal.things import Things

# A step of this share of white is an object's outline, and to level it would smear the object.
_EDGE, _SUBJECT_EDGE, _PROTECTED_EDGE = 0.22, 0.125, 0.04
# In a texture, single steps are large and cancel out. So they are averaged over a stretch of the
# rim, and count for less alone.
_STRETCH, _ALONE = 4, 0.5
_HUE = 2  # A stain of another hue shows more than a lighter or darker one.


class Roles(NamedTuple):
    """What each pixel of the result is to the levelling."""

    free: Array  # It may change.
    pending: Array  # It is yet to be filled, and has no say.
    protect: Array


class Flaws(NamedTuple):
    """What may show, in pixels."""

    rim: int  # The length of the hole's.
    outline: float  # The length of the joins that were left sharp.
    smudge: float  # The length of the rest, times the squares of their steps.


def levelled(
    source: Raster,
    joins: Joins,
    roles: Roles,
    things: Things,
    reach: float,
    progress: Progress,
    leeway: float = 1,
) -> tuple[list[Array], Flaws]:
    """Each frame, gathered and changed smoothly to close the joins' steps.

    A change fades over about `reach` pixels. All frames share one equation, so none flickers.
    With more `leeway`, a step must be that much larger to be left as an outline.
    """
    flat = [frame.reshape(-1, source.channels) for frame in source.frames]
    gathered = [each.take(joins.origins, axis=0) for each in flat]
    tones = _Tones(*source.alike(*gathered).value_range(), source.has_alpha)
    steps = [joins.steps(tones.of(each[joins.sources])) for each in flat]
    mean, shape = np.mean(steps, axis=0), joins.origins.shape
    weights = _firmness(joins, mean / leeway, roles, things, source.size)
    links = np.ones((2, *shape), np.float32)
    links[0, :, -1] = links[1, -1] = 0
    links.reshape(2, -1)[joins.ways, joins.pairs[0]] = weights
    progress(0.0)
    equation = Poisson(roles.free, links, reach**-2)
    for number, (pixels, step) in enumerate(zip(gathered, steps, strict=True)):
        changes = np.zeros((source.channels, *shape), np.float32)
        for channel, change in enumerate(changes):
            pulls = np.outer([1, -1], step[:, channel] * weights)
            change.ravel()[:] = np.bincount(joins.pairs.ravel(), pulls.ravel(), change.size)
            part = share(progress, number * len(changes) + channel, len(steps) * len(changes))
            change[:] = equation.solve(change, part)
        tones.add(pixels, changes)
    counted = ~roles.pending.reshape(-1)[joins.pairs].any(axis=0)
    flaws = Flaws(
        rim=int((np.not_equal(*roles.free.reshape(-1)[joins.pairs]) & counted).sum()),
        outline=float((1 - weights)[counted].sum()),
        smudge=float(((mean**2).mean(axis=1) * weights).sum()),
    )
    return [each.reshape(*shape, *source.frames[0].shape[2:]) for each in gathered], flaws


def _firmness(joins: Joins, steps: Array, roles: Roles, things: Things, size: Size) -> Array:
    """For each pair, from 1 down to 0 where the step is an outline, as it often is at a thing."""
    free, pending, protect = (each.reshape(-1)[joins.pairs] for each in roles)
    y, x = np.divmod(joins.pairs[0], roles.free.shape[1])
    places, shape = (y // _STRETCH, x // _STRETCH), np.floor_divide(roles.free.shape, _STRETCH) + 1

    def nearby(values: Array) -> Array:
        sums = np.zeros(shape)
        np.add.at(sums, places, values)
        return np.asarray(box_blur(sums, 1)[places])

    outward = free[0] * 1 - free[1]
    stretches = np.array([nearby(each * outward) for each in steps.T])
    stretches /= nearby(np.abs(outward)) + 1e-6
    both = np.array([stretches, steps.T * _ALONE])
    squares = ((both**2).mean(axis=1) + _HUE * both.var(axis=1)).max(axis=0)
    kinds = [protect.any(axis=0), np.not_equal(*things.at(joins.sources[:2], size))]
    edge = np.select(kinds, [_PROTECTED_EDGE, _SUBJECT_EDGE], _EDGE)
    return np.where(joins.blank, 1, 1 / (1 + (squares / edge**2) ** 6)) * ~pending.any(axis=0)


class _Tones(NamedTuple):
    """Pixels as shares of white, times alpha: what is hidden must not show."""

    black: float
    white: float
    alpha: bool

    def of(self, pixels: Array) -> Array:
        """The channels are last, in both."""
        if pixels.dtype.kind == "f":
            pixels = np.nan_to_num(pixels, posinf=0, neginf=0)
            # Halved, so that the span of the largest floats does not overflow.
            tones: Array = pixels.clip(self.black, self.white) / 2 - self.black / 2
            tones /= self.white / 2 - self.black / 2
        else:
            tones = pixels / np.float32(self.white)
        if self.alpha:
            tones[..., -1] = (pixels[..., -1] / full_scale(pixels.dtype)).clip(0, 1)
            tones[..., :-1] *= tones[..., -1:]
        return tones

    def add(self, pixels: Array, changes: Array) -> None:
        """Change HxWxC `pixels` in place, by CxHxW tones."""
        changed = changes.any(axis=0)
        planes = np.add(np.moveaxis(self.of(pixels), 2, 0), changes, order="C")
        planes.clip(0, 1, out=planes)
        for channel, plane in enumerate(planes):
            black, white = self.black, self.white
            if self.alpha and channel == len(planes) - 1:
                black, white = 0, full_scale(pixels.dtype)
            elif self.alpha:
                plane = np.minimum(plane, planes[-1]) / np.maximum(planes[-1], 1e-9)
            values = black * (1 - plane) + white * plane
            values = values if pixels.dtype.kind == "f" else values.round()
            np.copyto(pixels[..., channel], values, "unsafe", changed)
