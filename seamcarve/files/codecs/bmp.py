"""BMP. Pillow reads its many variants, but writes neither alpha nor a profile."""

import io
import struct
from collections.abc import Sequence
from typing import BinaryIO

import numpy as np

from seamcarve.base.errors import WriteError
from seamcarve.files import palette
from seamcarve.files.codecs import Encoding, Layout
from seamcarve.files.metadata import density
from seamcarve.files.picture import Metadata, Picture
from seamcarve.files.samples import narrow, pack_rows, widen
from seamcarve.image.pixels import Array

_FILE = struct.Struct("<2sI4xI")
_INFO = struct.Struct("<IiiHHIIiiI4x")
_VERSION_5 = struct.Struct("<4I4s48xIII4x")  # follows _INFO, for alpha or a profile
_MASKS = (0xFF0000, 0xFF00, 0xFF, 0xFF000000)
_BITFIELDS, _PERCEPTUAL = 3, 4
_EMBEDDED, _SRGB = b"DEBM", b"BGRs"


def probe(stream: BinaryIO) -> list[Layout]:
    from PIL.BmpImagePlugin import BmpImageFile

    from seamcarve.files.codecs import pillow

    image = BmpImageFile(stream)
    return [Layout(*image.size, pillow.pixel_bytes(image))]


def read(data: bytes) -> list[Picture]:
    from PIL.BmpImagePlugin import BmpImageFile

    from seamcarve.files.codecs import pillow

    image = BmpImageFile(io.BytesIO(data))
    picture = Picture(
        [pillow.pixels_of(image)],
        metadata=_metadata(data[_FILE.size :]),
        palette=pillow.palette_of(image),
        bits=1 if image.mode == "1" else None,
    )
    return [picture]


def write(pages: Sequence[Picture], encoding: Encoding) -> bytes:
    (picture,) = pages
    rows, bits, colours = _storage(picture)
    rows = np.pad(rows[::-1], ((0, 0), (0, -rows.shape[1] % 4)))
    table = np.pad(colours[:, 2::-1], ((0, 0), (0, 1))).tobytes()
    icc, alpha = picture.metadata.icc, picture.has_alpha
    header_size = _INFO.size + (_VERSION_5.size if icc or alpha else 0)
    end = header_size + len(table) + rows.size
    if _FILE.size + end + len(icc) >= 1 << 32:
        raise WriteError("the picture is over BMP's limit of 4 GB. Write .png.")
    header = _INFO.pack(
        *(header_size, picture.width, picture.height, 1, bits, _BITFIELDS * alpha, rows.size),
        *density.per_metre(picture.metadata.dpi or (0, 0)),
        len(colours),
    )
    if icc or alpha:
        profile = (_EMBEDDED, _PERCEPTUAL, end, len(icc)) if icc else (_SRGB, _PERCEPTUAL, 0, 0)
        header += _VERSION_5.pack(*_MASKS[:3], _MASKS[3] * alpha, *profile)
    start = _FILE.pack(b"BM", _FILE.size + end + len(icc), _FILE.size + end - rows.size)
    return b"".join([start, header, table, rows.data, icc])


def _metadata(info: bytes) -> Metadata:
    size = int.from_bytes(info[:4], "little")
    dpi = density.per_inch(*_INFO.unpack_from(info)[7:9]) if size >= _INFO.size else None
    if size >= _INFO.size + _VERSION_5.size:
        *_, space, _, start, length = _VERSION_5.unpack_from(info, _INFO.size)
        if space == _EMBEDDED:
            return Metadata(icc=info[start : start + length], dpi=dpi)
    return Metadata(dpi=dpi)


def _storage(picture: Picture) -> tuple[Array, int, Array]:
    """Rows of bytes, the bits in a pixel, and the palette, which may be empty."""
    frame = picture.frames[0]
    if picture.channels == 1:
        low = narrow(frame, 1) if picture.bits == 1 else None
        values, bits = (frame, 8) if low is None else (low, 1)
        greys = widen(np.arange(1 << bits), bits).repeat(3)
        return pack_rows(values, bits), bits, palette.opaque_palette(greys)
    if not picture.has_alpha and (indexed := palette.index_like_source(picture)):
        bits = next(bits for bits in (1, 4, 8) if bits >= indexed.bits)
        return pack_rows(indexed.indices[0], bits), bits, indexed.palette
    planes = {2: (0, 0, 0, 1), 3: (2, 1, 0), 4: (2, 1, 0, 3)}[picture.channels]
    rows = np.dstack([frame[..., plane] for plane in planes]).reshape(picture.height, -1)
    return rows, 8 * len(planes), np.empty((0, 4), np.uint8)
