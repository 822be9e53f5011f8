"""The small 8-bit copies of a picture's frames, on which all analysis is done."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from seamcarve.base.sizes import Ratio, Size
from seamcarve.image.pixels import Array, full_scale, size_of, to_eight_bits
from seamcarve.image.raster import Raster
from seamcarve.image.steps import Scale
from seamcarve.retarget.subject.grid import CELL, Cells, cell_sums
from seamcarve.retarget.subject.motion import moving

_LONG_SIDE = 96, 128  # cells: the least, and the most, which only a panorama has
_SHORT_SIDE = 64
_BACKDROP = 128
_MOST_FRAMES = 8


class Thumbnail(NamedTuple):
    rgb: NDArray[np.uint8]  # CELL pixels to a cell, as a viewer would show them on mid-grey
    grey: NDArray[np.uint8]
    alpha: NDArray[np.uint8] | None
    colours: NDArray[np.int16]  # of the cells: see `opponent`

    @property
    def shape(self) -> tuple[int, ...]:
        """Of its grid."""
        return self.colours.shape[1:]


class Preview(NamedTuple):
    """All that a detector is shown of a picture."""

    frames: list[Thumbnail]  # A few, evenly spaced.
    moving: Cells  # In any frame.
    faces: tuple[tuple[float, ...], ...]  # That its file names: see `Raster`.

    @classmethod
    def of(cls, picture: Raster) -> "Preview":
        last, count = len(picture.frames) - 1, min(len(picture.frames), _MOST_FRAMES)
        chosen = {n * last // max(1, count - 1) for n in range(count)}
        frames, colours = [], []
        for n, frame in enumerate(picture.frames):
            small = thumbnail(picture, frame)
            colours.append(small.colours)
            frames += [small] * (n in chosen)
        moved = moving(colours) if last else np.zeros(frames[0].shape, bool)
        return cls(frames, moved, picture.faces)


def grid_size(size: Size) -> Size:
    """The cells across and down a picture. They are about square, and no smaller than a pixel."""
    least, most = _LONG_SIDE
    side = min(max(least, _SHORT_SIDE * max(size) // min(size)), most, max(size))
    shrink = Ratio(side, max(size))
    return Size(shrink.of(size.width), shrink.of(size.height))


def thumbnail(picture: Raster, frame: Array) -> Thumbnail:
    size = Size(*(CELL * side for side in grid_size(picture.size)))
    # Two or three samples across each final pixel are enough, and spare reading a large picture.
    step = max(1, min(picture.width // size.width, picture.height // size.height) // 2)
    samples = np.atleast_3d(frame)[step // 2 :: step]
    if frame.dtype != np.uint8:
        samples = _eight_bit(picture.alike(samples[:, step // 2 :: step]))
    (small,) = Scale(size_of(samples), size).paint(picture.alike(samples))
    alpha = small[..., -1] if picture.has_alpha else None
    rgb = small[..., :3] if picture.channels > 2 else small[..., :1].repeat(3, axis=2)
    if picture.cmyk:
        rgb = _over(255 - rgb, 255 - small[..., 3], 0)
    if alpha is not None:
        rgb = _over(rgb, alpha, _BACKDROP)
    return Thumbnail(rgb, grey_of(rgb), alpha, opponent(rgb))


def grey_of(rgb: NDArray[np.uint8]) -> NDArray[np.uint8]:
    green = rgb[..., 1].astype(np.uint16)
    return ((rgb[..., 0] + 2 * green + rgb[..., 2]) >> 2).astype(np.uint8)


def opponent(rgb: NDArray[np.uint8]) -> NDArray[np.int16]:
    """3 x rows x columns: each cell's luma, red less green, and yellow less blue."""
    red, green, blue = (cell_sums(rgb) // CELL**2).transpose(2, 0, 1)
    return np.array([(red + 2 * green + blue) >> 2, red - green, ((red + green) >> 1) - blue])


def _over(rgb: Array, alpha: Array, backdrop: int) -> NDArray[np.uint8]:
    cover = alpha[..., None].astype(np.uint16)
    return np.asarray((rgb * cover + backdrop * (255 - cover)) // 255, np.uint8)


def _eight_bit(still: Raster) -> Array:
    (black, white), samples = still.shown_range(), still.frames[0]
    colour = samples[..., :-1] if still.has_alpha else samples
    alpha = to_eight_bits(samples[..., colour.shape[2] :], 0, full_scale(samples.dtype))
    return np.dstack([to_eight_bits(colour, black, white), alpha])
