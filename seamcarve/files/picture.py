"""A decoded picture, and everything else that its file said about it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from seamcarve.base.sizes import Size
from seamcarve.files.formats import Format
from seamcarve.image.pixels import Array
from seamcarve.image.raster import Raster


class Metadata(NamedTuple):
    """As the source had it: sizes, orientation and previews are put right on writing."""

    icc: bytes = b""
    cicp: tuple[int, int] | None = None  # H.273 primaries and transfer, where not sRGB's
    gamma: tuple[tuple[bytes, bytes], ...] = ()  # PNG's gAMA, cHRM and sRGB chunks
    exif: bytes = b""  # from the TIFF header on
    xmp: bytes = b""
    iptc: bytes = b""
    dpi: tuple[float, float] | None = None
    comment: bytes = b""
    text: tuple[tuple[bytes, bytes], ...] = ()  # PNG's text chunks, and others that stay true
    nits: float | None = None  # the brightest light that the samples stand for

    def held_by(self, format: Format) -> "Metadata":
        """Only the kinds that the format has a place for."""
        return Metadata(**{k: v for k, v in self._asdict().items() if k in format.holds})


@dataclass(frozen=True, eq=False)
class Picture(Raster):
    """A still picture or an animation.

    `frames` are upright, fully composited, C-contiguous and possibly read-only, all of one shape
    and dtype: HxW grey, or HxWxC with C of 2 (grey and alpha), 3 (RGB) or 4 (RGBA, or ink amounts
    if `cmyk`). The fields from `palette` on say how the source stored them, so that the output
    can do the same where the pixels still allow it.
    """

    format: Format | None = None
    delays_ms: Sequence[float] = ()
    plays: int = 0  # 0 is for ever
    metadata: Metadata = field(default_factory=Metadata)
    palette: Array | None = None  # Nx4 RGBA
    bits: int | None = None  # of a sample, which is scaled to fill the dtype
    source_size: Size | None = None
    lossless: bool = True
    subsampling: str = "444"
    progressive: bool = False
    compressed: bool = True
    fast_encode: bool = False  # to be looked at and not kept, so time matters more than size
    losses: tuple[str, ...] = ()  # what reading could not keep

    @property
    def colour_channels(self) -> int:
        return self.channels - self.has_alpha

    @property
    def profile(self) -> bytes:
        """The ICC profile, unless it is for another colour model than this picture's."""
        model = b"CMYK" if self.cmyk else b"GRAY" if self.channels < 3 else b"RGB "
        return self.metadata.icc if self.metadata.icc[16:20] == model else b""
