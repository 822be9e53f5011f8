"""The composite of a Photoshop file: its layers, flattened when it was saved.

Pillow refuses 16 bits and large documents, and takes any fourth channel for transparency.
"""

import io
import struct
from typing import BinaryIO, NamedTuple

import imagecodecs
import numpy as np

from seamcarve.base.errors import ReadError
from seamcarve.files import palette
from seamcarve.files.codecs import Layout, has_paths, take
from seamcarve.files.metadata import photoshop
from seamcarve.files.picture import Metadata, Picture
from seamcarve.files.samples import squeezed, to_dtype, to_unit, unpremultiplied
from seamcarve.image.pixels import Array, full_scale

_BITMAP, _GREY, _INDEXED, _RGB, _CMYK, _DUOTONE = 0, 1, 2, 3, 4, 8
_COLOUR_CHANNELS = {_BITMAP: 1, _GREY: 1, _INDEXED: 1, _RGB: 3, _CMYK: 4, _DUOTONE: 1}
_DTYPES = {1: "u1", 8: "u1", 16: ">u2", 32: ">f4"}
_DENSITY, _ICC, _CLEAR_INDEX, _VERSION, _EXIF, _XMP = 1005, 1039, 1047, 1057, 1058, 1060
_RAW, _PACKBITS = 0, 1
_LAYERS, _TRANSPARENCY = {b"Layr", b"Lr16", b"Lr32"}, {b"Mtrn", b"Mt16", b"Mt32"}
# The blocks whose lengths are twice as long in a PSB.
_LARGE = _LAYERS | _TRANSPARENCY | {b"LMsk", b"Alph", b"FMsk", b"lnk2", b"FEid", b"FXid", b"PxSD"}
_LINEAR = (1, 8)
_ROUNDING = 0.02


class _File(NamedTuple):
    large: bool  # a PSB, whose lengths are twice as long
    channels: int
    height: int
    width: int
    bits: int
    mode: int
    table: bytes
    resources: bytes
    layers: int
    transparent: bool  # whether the channel after the colours is the composite's alpha

    @property
    def colours(self) -> int:
        return _COLOUR_CHANNELS[self.mode]

    @property
    def has_alpha(self) -> bool:
        return self.transparent and self.channels > self.colours


def probe(stream: BinaryIO) -> Layout:
    file = _parse(stream)
    used = file.colours + file.has_alpha
    extras = ("layers",) * (file.layers > 1) + ("extra channels",) * (file.channels > used)
    extras += ("paths",) * has_paths(file.resources)
    size = 4 if file.mode == _INDEXED else used * -(-file.bits // 8)
    return Layout(file.width, file.height, size, extras=extras)


def read(data: bytes) -> Picture:
    stream = io.BytesIO(data)
    file = _parse(stream)
    # The composite of a CMYK file is on white already, and we hold no alpha beside ink.
    pixels = _planes(stream, file, file.colours + (file.has_alpha and file.mode != _CMYK))
    colours = None
    if file.mode == _BITMAP:
        pixels = np.unpackbits(~pixels, axis=1, count=file.width) * np.uint8(255)
    elif file.mode == _INDEXED:
        colours = palette.opaque_palette(np.frombuffer(file.table, "u1").reshape(3, -1).T.tobytes())
        if clear := photoshop.find(file.resources, _CLEAR_INDEX):
            colours[int.from_bytes(clear), 3] = 0
        pixels = colours[:, : 3 + bool(clear)][pixels[..., 0]]
    elif file.mode == _CMYK:
        pixels = full_scale(pixels.dtype) - pixels  # it stores paper, not ink
    elif file.has_alpha:
        pixels = _unmatte(pixels)
    return Picture(
        [squeezed(pixels)],
        cmyk=file.mode == _CMYK,
        metadata=_metadata(file),
        palette=colours,
        bits=1 if file.bits == 1 else None,
        losses=("transparency flattened onto white",) * (file.has_alpha and file.mode == _CMYK),
    )


def _parse(stream: BinaryIO) -> _File:
    """All that precedes the composite, where the stream is left."""
    version, channels, height, width, bits, mode = struct.unpack(">4xH6xHIIHH", take(stream, 26))
    if mode not in _COLOUR_CHANNELS:
        raise ReadError("the PSD is in Lab or multichannel mode. Save it as grey, RGB or CMYK.")
    if bits not in _DTYPES or channels < _COLOUR_CHANNELS[mode]:
        raise ValueError("no such depth, or too few channels")
    table, resources = (take(stream, int.from_bytes(take(stream, 4))) for _ in range(2))
    if photoshop.find(resources, _VERSION)[4:5] == b"\0":
        raise ReadError("the PSD has only layers. Save it again with Maximize Compatibility on.")
    blocks = _blocks(stream, 4 * version)
    # A negative count of layers declares transparency, and so does a block of its own.
    counts = [int.from_bytes(blocks.get(key, b""), signed=True) for key in (b"", *_LAYERS)]
    layers, transparent = max(map(abs, counts)), min(counts) < 0 or bool(_TRANSPARENCY & {*blocks})
    return _File(
        version == 2, channels, height, width, bits, mode, table, resources, layers, transparent
    )


def _blocks(stream: BinaryIO, word: int) -> dict[bytes, bytes]:
    """Pass the section of layers, and give the first two bytes of each block, by key.

    Layers of 8 bits come first, with no key, and then a mask.
    """
    end = int.from_bytes(take(stream, word)) + stream.tell()

    def start_of_block(length_bytes: int, multiple: int = 1) -> bytes:
        length = int.from_bytes(stream.read(length_bytes))
        following = stream.tell() + length + -length % multiple
        start = stream.read(min(length, 2))
        stream.seek(min(following, end))
        return start

    blocks = {b"": start_of_block(word)} if stream.tell() < end else {}
    start_of_block(4)
    while stream.tell() < end and (tag := stream.read(8)).startswith((b"8BIM", b"8B64")):
        blocks[tag[4:]] = start_of_block(word if tag[4:] in _LARGE else 4, 4)
    stream.seek(end)
    return blocks


def _planes(stream: BinaryIO, file: _File, count: int) -> Array:
    """The first `count` channels, as HxWxC."""
    size = count * file.height * -(-file.width * file.bits // 8)
    compression = int.from_bytes(take(stream, 2))
    if compression == _PACKBITS:
        word = np.dtype(">u4" if file.large else ">u2")
        lengths = np.frombuffer(take(stream, file.channels * file.height * word.itemsize), word)
        packed = take(stream, int(lengths[: count * file.height].sum()))
        data = imagecodecs.packbits_decode(packed, out=size)
    elif compression == _RAW:
        data = take(stream, size)
    else:
        raise NotImplementedError
    planes = np.frombuffer(data, _DTYPES[file.bits], size * 8 // max(file.bits, 8))
    pixels = np.moveaxis(planes.reshape(count, file.height, -1), 0, -1)
    return pixels.astype(planes.dtype.newbyteorder("="), order="C")


def _unmatte(pixels: Array) -> Array:
    """Undo Photoshop's blending with white. Colours too dark for that were never blended."""
    colour = to_unit(pixels[..., :-1]) - (1 - to_unit(pixels[..., -1:]))
    if colour.min() < -_ROUNDING:
        return pixels
    return unpremultiplied(np.dstack([to_dtype(colour, pixels.dtype), pixels[..., -1]]))


def _metadata(file: _File) -> Metadata:
    density, icc, exif, xmp = (
        photoshop.find(file.resources, number) for number in (_DENSITY, _ICC, _EXIF, _XMP)
    )
    across, down = struct.unpack_from(">I4xI", density.ljust(12, b"\0"))
    return Metadata(
        icc=icc,
        cicp=_LINEAR if file.bits == 32 and not icc else None,
        exif=exif,
        xmp=xmp,
        iptc=photoshop.find_iptc(file.resources),
        dpi=(across / 65536, down / 65536) if across and down else None,
    )
