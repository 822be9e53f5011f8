"""A Pillow image of any mode as plain pixels, and a result in that mode again."""

from typing import Any

import numpy as np
from PIL import Image

from seamcarve.base.errors import ReadError
from seamcarve.base.limits import check_size
from seamcarve.image.canvas import Canvas
from seamcarve.image.padding import Pad
from seamcarve.image.pixels import Array, channels
from seamcarve.image.raster import Raster

_ORIENTATION = 0x0112
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
# EXIF and XMP are not among them: they hold the old size, a thumbnail, and who was removed.
_KEPT_INFO = ("icc_profile", "dpi", "transparency", "duration", "loop")
_PLAIN_MODES = {"1": "L", "La": "LA", "RGBa": "RGBA", "PA": "RGBA"}
_PLAIN_MODES |= dict.fromkeys(("P", "RGBX", "YCbCr", "HSV", "LAB"), "RGB")
_COLOURS_AT_ONCE = 4096


class PillowFrame:
    """`pixels` are upright, in `plain_mode`: one with no palette, colour key or packed bits."""

    def __init__(self, image: Image.Image, max_pixels: int) -> None:
        check_size(*image.size, max_pixels)
        try:
            image.load()  # A TIFF turns itself as it loads.
        except (OSError, SyntaxError, ValueError, EOFError) as error:  # open read only the header.
            raise ReadError(f"Pillow cannot decode it: {error}.") from error
        # Pillow's exif_transpose also rewrites the EXIF, and fails on any odd field.
        turn = _orientation(image)
        self._image = image.transpose(_TURNS[turn]) if turn in _TURNS else image.copy()
        self._info: dict[Any, Any] = {
            key: image.info[key] for key in _KEPT_INFO if key in image.info
        }
        if "dpi" in self._info and turn in range(5, 9):
            self._info["dpi"] = self._info["dpi"][::-1]
        mode = _PLAIN_MODES.get(image.mode, image.mode)
        self.read_as(mode + "A" * (mode in ("L", "RGB") and image.has_transparency_data))

    def read_as(self, mode: str) -> Array:
        self.plain_mode = mode
        pixels = np.asarray(self._image if mode == self._image.mode else self._image.convert(mode))
        self.pixels: Array = pixels.astype(np.float64) if mode == "I" else pixels
        return self.pixels

    def like(self, frame: Array, result: Canvas) -> Image.Image:
        """A `frame` of a result, in this image's mode. Pixels that only moved keep their value."""
        if channels(frame) != channels(self.pixels):
            return self.drawing(frame)
        if self.plain_mode == self._image.mode:
            return self.with_samples(frame.round() if self.plain_mode == "I" else frame)
        samples = np.array(_moved(self.samples, result))
        new: Any = np.atleast_3d(frame != _moved(self.pixels, result)).any(axis=2)
        if any(isinstance(step, Pad) for step in result.steps):  # Black matches a layer's zeros.
            new |= ~_moved(np.ones(self.pixels.shape[:2], bool), result)
        if self._image.mode in ("P", "PA"):
            return self._indexed(samples, new, frame)
        samples[new] = self._converted(frame)[new]
        return self.with_samples(samples)

    def drawing(self, frame: Array) -> Image.Image:
        """Any 8-bit pixels or mask, with this image's profile if it is one for their colours."""
        image = Image.fromarray(frame)
        if (
            channels(frame) >= 3
            and (profile := self._info.get("icc_profile") or b"")[16:19] == b"RGB"
        ):
            image.info["icc_profile"] = profile
        return image

    @property
    def samples(self) -> Array:
        """As the mode stores them: indices, for a palette."""
        return np.asarray(self._image)

    def with_samples(self, samples: Array) -> Image.Image:
        """An image like this one, with other samples."""
        mode, dtype = self._image.mode, np.asarray(self._image.crop((0, 0, 1, 1))).dtype
        data, size = samples.astype(dtype, copy=False).tobytes(), samples.shape[1::-1]
        image = Image.frombytes(
            mode, (size[0], size[1]), data, "raw", "1;8" if mode == "1" else mode
        )
        if mode in ("P", "PA") and (palette := self._image.palette):
            image.putpalette(self._image.getpalette(palette.mode) or (), palette.mode)
        image.info = self._info.copy()
        return image

    def _converted(self, frame: Array) -> Array:
        image = Image.fromarray(frame).convert(self._image.mode, dither=Image.Dither.NONE)
        samples = np.array(image)
        if "transparency" in self._info:
            samples[frame[..., -1] < 128] = self._info["transparency"]
        return samples

    def _indexed(self, samples: Array, new: Array, frame: Array) -> Image.Image:
        """The commonest new colours join the palette while it has room. Others take the nearest."""
        if not new.any():
            return self.with_samples(samples)
        wanted = np.array(Image.fromarray(frame[new][None]).convert("RGBA"))[0]
        indices = samples
        if self._image.mode == "PA":
            samples[new, 1], wanted[:, 3], indices = wanted[:, 3], 255, samples[..., 0]
        words, which, counts = np.unique(
            wanted.view(np.uint32)[:, 0], return_inverse=True, return_counts=True
        )
        colours, palette = words[:, None].view(np.uint8), self._palette()
        missing = ~np.isin(words, palette.view(np.uint32)) & (colours[:, 3] == 255)
        commonest = np.argsort(-counts[missing], kind="stable")
        palette = np.vstack([palette, colours[missing][commonest]])[:256]
        indices[new] = _nearest(colours, palette)[which]
        image = self.with_samples(samples)
        mode = "RGBA" if image.palette and image.palette.mode == "RGBA" else "RGB"
        image.putpalette(palette[:, : len(mode)].tobytes(), mode)
        return image

    def _palette(self) -> Array:
        """Nx4 RGBA, wherever the image keeps its transparency."""
        every: Array = np.arange(len(self._image.getpalette() or ()) // 3)[None]
        if self._image.mode == "PA":
            every = np.dstack([every, np.full_like(every, 255)])
        return np.array(self.with_samples(every).convert("RGBA")).reshape(-1, 4)


def _orientation(image: Image.Image) -> Any:
    try:
        return image.getexif().get(_ORIENTATION)
    except Exception:  # Damaged EXIF raises all sorts, and a viewer just shows the picture.
        return None


def _nearest(colours: Array, palette: Array) -> Array:
    """The index of each RGBA colour's nearest, with colour counting as far as it is opaque."""
    wanted, offered = (
        np.column_stack([each[:, :3] * (each[:, 3:] / 255), each[:, 3]])
        for each in (colours, palette)
    )
    lengths = (offered**2).sum(axis=1)
    parts = np.array_split(wanted, 1 + len(wanted) // _COLOURS_AT_ONCE)
    return np.concatenate([(lengths - 2 * part @ offered.T).argmin(axis=1) for part in parts])


def _moved(array: Array, result: Canvas) -> Array:
    """As `Canvas.carry`, but more of a plain ground is a copy of its edge."""
    for step in result.steps:
        repeats = isinstance(step, Pad) and step.fill == "edge"
        array = step.paint(Raster([array]))[0] if repeats else step.carry(array)
    return array
