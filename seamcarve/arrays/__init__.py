"""A caller's arrays and Pillow images: onto a canvas, and back as what they were."""

import os
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Generic, NoReturn, TypeVar, cast

from seamcarve.base.errors import ImageError, MaskError
from seamcarve.base.options import Options
from seamcarve.image.canvas import Canvas
from seamcarve.image.pixels import Array
from seamcarve.image.raster import Raster

if TYPE_CHECKING:
    from PIL.Image import Image

    from seamcarve.arrays.pillow import PillowFrame

ImageT = TypeVar("ImageT", Array, "Image")


class ArraySource(Generic[ImageT]):
    """The frames that a public function was given, with its options' masks laid on them."""

    def __init__(self, frames: Iterable[ImageT], options: Options) -> None:
        if _is_file(frames):
            raise _not_pixels()
        if hasattr(frames, "getexif"):
            raise ImageError("pass an animation's frames as PIL.ImageSequence.Iterator(image).")
        self._sources: list[PillowFrame] = []
        # Read as they come, since Pillow's iterator moves one image from frame to frame.
        arrays = [self._pixels(frame, options) for frame in frames]
        if self._sources and len(self._sources) != len(arrays):
            raise ImageError("the frames must be all arrays, or all Pillow images.")
        if len({each.plain_mode for each in self._sources}) > 1:  # As a GIF's often are.
            mode = "RGBA" if any("A" in each.plain_mode for each in self._sources) else "RGB"
            arrays = [each.read_as(mode) for each in self._sources]
        cmyk = any(each.plain_mode == "CMYK" for each in self._sources)
        self.canvas = Canvas.of(Raster(arrays, cmyk), with_plain_masks(options, _refuse_mask))

    def edited(self, result: Canvas) -> list[ImageT]:
        """The frames of a result: new, and each of the kind and mode that it came in."""
        if self._sources:
            pairs = zip(self._sources, result.frames, strict=True)
            return cast(list[ImageT], [source.like(frame, result) for source, frame in pairs])
        same = result.frames[0] is self.canvas.frames[0]
        return cast(list[ImageT], [frame.copy() if same else frame for frame in result.frames])

    def drawn(self, frame: Array) -> ImageT:
        """A drawing or a mask: a Pillow image for a Pillow image."""
        return cast(ImageT, self._sources[0].drawing(frame) if self._sources else frame)

    def _pixels(self, frame: Any, options: Options) -> Any:
        if _is_file(frame):
            raise _not_pixels()
        if source := pillow_frame(frame, options):
            self._sources.append(source)
        return source.pixels if source else frame


def pillow_frame(image: Any, options: Options) -> "PillowFrame | None":
    """`image` read, if it is Pillow's. A caller with arrays does not wait for Pillow to load."""
    if not hasattr(image, "getexif"):
        return None
    from seamcarve.arrays.pillow import PillowFrame

    return PillowFrame(image, options.max_pixels)


def with_plain_masks(options: Options, from_file: Callable[[Any], Any]) -> Options:
    """The options with arrays for Pillow's masks, and what `from_file` makes of any file."""

    def plain(mask: Any) -> Any:
        if _is_file(mask):
            return from_file(mask)
        if (source := pillow_frame(mask, options)) is None:
            return mask
        return source.read_as("RGB") if source.plain_mode == "CMYK" else source.pixels

    return options.with_masks(plain)


def _refuse_mask(_file: Any) -> NoReturn:
    raise MaskError("a mask may be a file only if the picture is. Pass Image.open(mask).")


def _is_file(value: Any) -> bool:
    return isinstance(value, str | bytes | bytearray | memoryview | os.PathLike) or hasattr(
        value, "read"
    )


def _not_pixels() -> ImageError:
    return ImageError(
        "this takes an array or a Pillow image. For a path, bytes or a file object, "
        "use resize_file or remove_file."
    )
