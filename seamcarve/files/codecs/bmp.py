"""BMP. Pillow reads palettes and 24 bits.

It and imagecodecs drop alpha that no mask declares, misread or refuse some layouts of 16 and 32
bits, and write no profile.
"""

import io
import struct
from typing import BinaryIO, NamedTuple

import numpy as np

from seamcarve.base.errors import WriteError
from seamcarve.files import compositing, palette
from seamcarve.files.codecs import Encoding, Layout
from seamcarve.files.metadata import density
from seamcarve.files.picture import Metadata, Picture
from seamcarve.files.samples import narrow, pack_rows, rescale, widen
from seamcarve.image.pixels import Array, full_scale

_FILE = struct.Struct("<2sI4xI")
_INFO = struct.Struct("<IiiHHIIiiI4x")
_VERSION_5 = struct.Struct("<4I4s48xIII4x")  # follows _INFO, for alpha or a profile
_MASKS: tuple[int, ...] = (0xFF0000, 0xFF00, 0xFF, 0xFF000000)
_MASKS_16 = (0x7C00, 0x3E0, 0x1F, 0)
_LONGEST_HEADER = _FILE.size + _INFO.size + _VERSION_5.size
_BITFIELDS, _PERCEPTUAL = 3, 4
_WITH_MASKS = (_BITFIELDS, 6)  # the second has one for alpha too
_EMBEDDED, _SRGB = b"DEBM", b"BGRs"


class _Packed(NamedTuple):
    start: int
    width: int
    height: int  # negative if the top row comes first
    bits: int
    masks: tuple[int, ...]  # of red, green, blue and alpha

    @property
    def depth(self) -> int:
        """The bits in the widest channel."""
        return max((mask // (mask & -mask)).bit_length() for mask in self.masks if mask)


def probe(stream: BinaryIO) -> Layout:
    if packed := _packed(stream.read(_LONGEST_HEADER)):
        return Layout(packed.width, abs(packed.height), 4 * (1 + (packed.depth > 8)))
    from PIL.BmpImagePlugin import BmpImageFile

    from seamcarve.files.codecs import pillow

    stream.seek(0)
    image = BmpImageFile(stream)
    return Layout(*image.size, pillow.pixel_bytes(image))


def read(data: bytes) -> Picture:
    metadata = _metadata(data[_FILE.size :])
    if packed := _packed(data):
        return Picture([_read_packed(data, packed)], metadata=metadata)
    from PIL.BmpImagePlugin import BmpImageFile

    from seamcarve.files.codecs import pillow

    image = BmpImageFile(io.BytesIO(data))
    return Picture(
        [pillow.pixels_of(image)],
        metadata=metadata,
        palette=pillow.palette_of(image),
        bits=1 if image.mode == "1" else None,
    )


def write(picture: Picture, encoding: Encoding) -> bytes:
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


def _packed(data: bytes) -> _Packed | None:
    """The header, if each pixel is one word with its channels in fields."""
    info = data[_FILE.size : _LONGEST_HEADER].ljust(_LONGEST_HEADER, b"\0")
    size, width, height, _, bits, compression, *_ = _INFO.unpack_from(info)
    if size < _INFO.size or bits not in (16, 32) or compression not in (0, *_WITH_MASKS):
        return None
    masks = _MASKS if bits == 32 else _MASKS_16
    if compression:
        *colour, alpha = struct.unpack_from("<4I", info, _INFO.size)
        masks = (*colour, alpha * (size >= _INFO.size + 16 or compression != _BITFIELDS))
    header = _Packed(_FILE.unpack_from(data)[2], width, height, bits, masks)
    if header.depth > 16:
        raise NotImplementedError
    return header


def _read_packed(data: bytes, header: _Packed) -> Array:
    start, width, height, bits, masks = header
    stride = (width * bits + 31) // 32 * 4
    shape, strides = (abs(height), width), (stride, bits // 8)
    words = np.ndarray(shape, f"<u{bits // 8}", data, start, strides)[:: -np.sign(height)]
    pixels = np.zeros((*shape, 4), np.uint16 if header.depth > 8 else np.uint8)
    for channel, mask in enumerate(masks):
        if mask:
            shift = (mask & -mask).bit_length() - 1
            values = (words & mask) >> shift
            pixels[..., channel] = rescale(values, mask >> shift, full_scale(pixels.dtype))
    # Many writers leave zeros where alpha would be, and viewers then show every pixel.
    unused = not pixels[..., 3].any() or compositing.is_opaque(pixels)
    return compositing.without_alpha(pixels) if unused else pixels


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
