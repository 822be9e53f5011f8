"""One module for each format, imported when a file needs it.

A codec may raise anything on a damaged file: `reading` turns that into one message.
"""

import importlib
from typing import IO, BinaryIO, NamedTuple, Protocol, cast

from seamcarve.files.formats import DEFAULT_QUALITY, Format
from seamcarve.files.picture import Picture

_FEW_NOTES = 4096  # bytes. Phones and editors add notes of their own to ordinary pictures.


class Layout(NamedTuple):
    """What one page decodes to, before it is turned upright by its EXIF `orientation`."""

    width: int
    height: int
    pixel_bytes: int
    frames: int = 1
    orientation: int = 1
    extras: tuple[str, ...] = ()  # what else the file holds, which will not be written back
    reductions: tuple[int, ...] = (1,)
    turned: int = 1  # an orientation that the decoder has applied itself


class Encoding(NamedTuple):
    """What to write. The codec adds to `notes` whatever it has to give up."""

    format: Format
    quality: int | None
    notes: list[str]

    @property
    def lossy_quality(self) -> int:
        return self.quality or DEFAULT_QUALITY[self.format]

    def lossless(self, picture: Picture) -> bool:
        """Which mode to use, in a format that has both."""
        return picture.lossless and self.quality is None


class Codec(Protocol):
    """For a format of one page. TIFF's functions take and give a list of them."""

    def probe(self, stream: BinaryIO) -> Layout:
        """Describe the picture, decoding no pixels."""

    def read(self, data: bytes) -> Picture:
        """Decode the picture, as `probe` described it."""

    def write(self, picture: Picture, encoding: Encoding) -> bytes:
        """Encode a picture that has only what the format holds."""


def more_pictures(count: int) -> tuple[str, ...]:
    """The words for so many further pictures, as `Layout.extras` has them."""
    return (f"{count} more pictures",) if count > 1 else ("another picture",) * count


def unknown_data(*parts: bytes) -> tuple[str, ...]:
    """The words for blocks that we cannot read, unless they are only a few notes and padding."""
    size = sum(len(part.translate(None, b"\0\xff")) for part in parts)
    return ("data of an unknown kind",) * (size > _FEW_NOTES)


def has_paths(resources: bytes) -> bool:
    """Whether Photoshop's resources include a saved path, such as a cut-out's outline."""
    return b"8BIM\x07\xd0" in resources


def codec_for(format: Format) -> Codec:
    return cast(Codec, importlib.import_module(f"{__name__}.{format.codec}"))


def take(stream: IO[bytes], size: int) -> bytes:
    """Read exactly `size` bytes."""
    if size < 0 or len(data := stream.read(size)) < size:
        raise EOFError
    return data


def silence_log(library: str) -> None:
    """Keep a library's log off stderr, where it goes if the application has set up no logging."""
    import logging

    logger = logging.getLogger(library)
    if not logger.handlers:
        logger.addHandler(logging.NullHandler())
