"""Bytes to pictures: recognise the format, check the limits, decode, turn upright."""

import contextlib
import io
from collections.abc import Iterator
from dataclasses import replace
from typing import BinaryIO, NamedTuple

from seamcarve.base.errors import LimitError, ReadError, SeamcarveError
from seamcarve.base.limits import MAX_PIXELS, check_size
from seamcarve.base.sizes import Size
from seamcarve.files.codecs import Layout, codec_for
from seamcarve.files.formats import JPEG, SIGNATURE_BYTES, TIFF, Format, recognise
from seamcarve.files.metadata import exif, ifd
from seamcarve.files.metadata.regions import with_faces
from seamcarve.files.orientation import turn_upright, upright_pair
from seamcarve.files.picture import Picture
from seamcarve.files.unread import explain_unread


class Header(NamedTuple):
    """The upright size and frame count of the first page, and the decoded size of them all."""

    width: int
    height: int
    frames: int
    pages: int
    format: Format
    nbytes: int
    extras: tuple[str, ...] = ()  # what no output will have, such as "a video"; not thumbnails
    reductions: tuple[int, ...] = (1,)  # those that `decode` offers
    even: bool = False  # whether a result's sides must be, as in most videos


def probe(stream: BinaryIO) -> Header:
    """Describe the file that a seekable stream holds, without decoding it."""
    format, layouts = _layouts(stream)
    first = layouts[0]
    width, height = upright_pair(first.width, first.height, first.orientation)
    nbytes = sum(page.width * page.height * page.pixel_bytes * page.frames for page in layouts)
    extras = tuple(dict.fromkeys(extra for page in layouts for extra in page.extras))
    return Header(
        width, height, first.frames, len(layouts), format, nbytes, extras, first.reductions
    )


def all_extras(stream: BinaryIO, header: Header) -> tuple[str, ...]:
    """The header's extras, or those that only a pass over the whole file finds."""
    if header.extras or header.format != JPEG:
        return header.extras
    from seamcarve.files.codecs.jpeg_extras import extras_in_full

    with _as_damage(JPEG):
        return extras_in_full(stream.read())


def decode(data: bytes, *, max_pixels: int = MAX_PIXELS, reduction: int = 1) -> list[Picture]:
    """One picture for each page of a TIFF, or the one picture of any other file.

    `reduction`, one of the header's, divides each side, rounding up, and saves time and memory.
    """
    format, layouts = _layouts(io.BytesIO(data))
    for page in layouts:
        size = upright_pair(page.width, page.height, page.orientation)
        check_size(*size, max_pixels, frames=page.frames)
    if sum(page.width * page.height for page in layouts) > max_pixels:
        raise LimitError(
            f"the {len(layouts)} pages together are over the limit of {max_pixels:,} pixels. "
            "Raise --max-pixels."
        )
    if reduction not in layouts[0].reductions:
        raise ValueError(f"this file offers no reduction by {reduction}")
    with _as_damage(format):
        if format == TIFF:
            from seamcarve.files.codecs import tiff

            pictures = tiff.read(data)
        elif reduction > 1:
            from seamcarve.files.codecs import jpeg

            pictures = [jpeg.read(data, reduction)]
        else:
            pictures = [codec_for(format).read(data)]
        return [
            _finish(picture, format, layout)
            for picture, layout in zip(pictures, layouts, strict=True)
        ]


def _finish(picture: Picture, format: Format, layout: Layout) -> Picture:
    """Turn it upright, and record what any format may say: DPI in EXIF, faces and losses."""
    dpi = picture.metadata.dpi or exif.dpi_in(ifd.parse(picture.metadata.exif))
    losses = picture.losses
    if layout.extras:
        losses += (f"left out {' and '.join(layout.extras)}",)
    metadata = picture.metadata._replace(dpi=dpi)
    size = Size(*upright_pair(layout.width, layout.height, layout.orientation))
    picture = replace(picture, format=format, metadata=metadata, source_size=size, losses=losses)
    upright = turn_upright(picture, layout.orientation)
    return with_faces(upright, max(layout.orientation, layout.turned), size)


def _layouts(stream: BinaryIO) -> tuple[Format, list[Layout]]:
    start = stream.read(SIGNATURE_BYTES)
    if not start:
        raise ReadError("the file is empty. Copy or download it again.")
    format = recognise(start)
    if format is None:
        raise ReadError(explain_unread(start))
    stream.seek(0)
    with _as_damage(format):
        if format == TIFF:
            from seamcarve.files.codecs import tiff

            layouts = tiff.probe(stream)
        else:
            layouts = [codec_for(format).probe(stream)]
        if min(min(page.width, page.height, page.frames) for page in layouts) < 1:
            raise ValueError("no pixels")
    return format, layouts


@contextlib.contextmanager
def _as_damage(format: Format) -> Iterator[None]:
    try:
        yield
    except (SeamcarveError, MemoryError, ImportError):
        raise
    except Exception as error:
        if isinstance(error, NotImplementedError) or "unsupported" in str(error).lower():
            message = f"this kind of {format.name} file cannot be read. Convert it to PNG or TIFF."
            raise ReadError(message) from error
        # Decoders have no common error, and their words mean little to whoever has the file.
        cause = "cut short" if isinstance(error, EOFError) else "damaged or cut short"
        raise ReadError(f"the {format.name} data is {cause}. Copy or download it again.") from error
