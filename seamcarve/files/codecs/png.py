"""PNG and APNG. libpng does the pixels of one frame at a time, and the chunks are handled here.

Pillow cuts 16-bit colour to 8, and imagecodecs passes no metadata.
"""

import io
import struct
import zlib
from collections.abc import Iterator
from dataclasses import replace
from typing import BinaryIO, NamedTuple

import imagecodecs
import numpy as np

from seamcarve.files import compositing, palette
from seamcarve.files.codecs import Encoding, Layout, png_metadata, silence_log, take, unknown_data
from seamcarve.files.codecs.png_metadata import Chunks
from seamcarve.files.metadata import exif
from seamcarve.files.picture import Picture
from seamcarve.files.samples import contiguous, narrow, pack_rows, to_dtype
from seamcarve.image.pixels import Array

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_HEADER = struct.Struct(">IIBBBBB")
_CONTROL = struct.Struct(">5I2H2B")
_GREY, _INDEXED = 0, 3
_COLOUR_TYPES = {1: _GREY, 2: 4, 3: 2, 4: 6}  # by channels
_CHANNELS = {_INDEXED: 3} | {kind: channels for channels, kind in _COLOUR_TYPES.items()}
_DISPOSALS: tuple[compositing.Disposal, ...] = ("keep", "clear", "restore")
_PIXEL_CHUNKS = (b"IDAT", b"fdAT")
_EXTRA_CHUNKS = {b"mkTS": "layers", b"gdAT": "a gain map", b"caBX": "content credentials"}
_LAYOUT_CHUNKS = (b"acTL", b"fcTL", b"iDOT")
_LONGEST_CHUNK = 1 << 30


class _Method(NamedTuple):
    filter: int
    strategy: int
    handicap: float  # a slow method has to be this much smaller to be chosen


# Searching for repeats pays in drawings and text. In a photo it gains nothing, slowly.
_FILTER, _STRATEGY = imagecodecs.PNG.FILTER, imagecodecs.PNG.STRATEGY
_QUICK = _Method(_FILTER.UP, _STRATEGY.RLE, 1)
_UNFILTERED = _Method(_FILTER.NONE, _STRATEGY.DEFAULT, 1.04)
_METHODS = (
    _Method(_FILTER.ALL, _STRATEGY.RLE, 1),
    _Method(_FILTER.ALL, _STRATEGY.DEFAULT, 1.04),
    _UNFILTERED,
)


def probe(stream: BinaryIO) -> Layout:
    chunks = list(_chunks(stream, pixels=False))
    named = dict(chunks)
    width, height, bits, kind, *_ = _HEADER.unpack(named[b"IHDR"])
    channels = _CHANNELS[kind] + (b"tRNS" in named and kind <= _INDEXED)
    orientation = exif.orientation(png_metadata.read(chunks).exif)
    size = channels * (1 + (bits > 8))
    return Layout(width, height, size, _count(chunks), orientation, _extras(chunks, stream.read()))


def read(data: bytes) -> Picture:
    silence_log("imagecodecs")
    chunks = list(_chunks(io.BytesIO(data), pixels=True))
    named = dict(chunks)
    width, height, bits, kind, *_ = _HEADER.unpack(named[b"IHDR"])
    colours = None
    if kind == _INDEXED:
        colours = palette.opaque_palette(named[b"PLTE"])
        alpha = named.get(b"tRNS", b"")[: len(colours)]
        colours[: len(alpha), 3] = list(alpha)
    picture = Picture(
        [], metadata=png_metadata.read(chunks), palette=colours, bits=None if kind else bits
    )
    if _count(chunks) == 1:
        parts = [body for name, body in chunks if name == b"IDAT"]
        return _full_range(replace(picture, frames=[_decode(named, width, height, parts)]), named)
    frames = compositing.composite(_patches(chunks), width, height)
    controls = (_CONTROL.unpack(body) for name, body in chunks if name == b"fcTL")
    delays = [1000 * control[5] / (control[6] or 100) for control in controls]
    plays = int.from_bytes(named[b"acTL"][4:])
    return _full_range(replace(picture, frames=frames, delays_ms=delays, plays=plays), named)


def write(picture: Picture, encoding: Encoding) -> bytes:
    frames, bits, kind, tables = _storage(picture)
    chunks = [(b"IHDR", _HEADER.pack(picture.width, picture.height, bits, kind, 0, 0, 0))]
    chunks += png_metadata.write(picture.metadata) + tables
    animated, sequence = len(frames) > 1, 0
    if animated:
        chunks.append((b"acTL", struct.pack(">II", len(frames), picture.plays)))
    for number, frame in enumerate(frames):
        rows, columns = compositing.changed_area(frame, frames[number - 1] if number else None)
        patch = frame[rows, columns]
        if animated:
            place = patch.shape[1], patch.shape[0], columns.start, rows.start
            delay = _fraction(picture.delays_ms[number])
            chunks.append((b"fcTL", _CONTROL.pack(sequence, *place, *delay, 0, 0)))
            sequence += 1
        data = _compress(patch, bits, kind, picture.fast_encode)
        for start in range(0, len(data), _LONGEST_CHUNK):
            part = data[start : start + _LONGEST_CHUNK]
            chunks.append((b"fdAT", sequence.to_bytes(4) + part) if number else (b"IDAT", part))
            sequence += number > 0
    return _assemble(chunks)


def _chunks(stream: BinaryIO, *, pixels: bool) -> Iterator[tuple[bytes, bytes]]:
    """Each chunk's name and body. Without `pixels`, the chunks that hold them are left empty."""
    take(stream, len(_SIGNATURE))
    while True:
        size, name = struct.unpack(">I4s", take(stream, 8))
        if name == b"IEND":
            return
        if name in _PIXEL_CHUNKS and not pixels:
            stream.seek(size + 4, io.SEEK_CUR)
            yield name, b""
            continue
        body = take(stream, size)
        if take(stream, 4) == _checksum(name, body):
            yield name, body
        elif name[:1].isupper() or name in (b"tRNS", b"acTL", b"fcTL", b"fdAT"):
            raise ValueError("a chunk that the pixels depend on is damaged")


def _checksum(name: bytes, body: bytes) -> bytes:
    return zlib.crc32(body, zlib.crc32(name)).to_bytes(4)


def _assemble(chunks: Chunks) -> bytes:
    parts = [_SIGNATURE]
    for name, body in [*chunks, (b"IEND", b"")]:
        parts += len(body).to_bytes(4), name, body, _checksum(name, body)
    return b"".join(parts)


def _count(chunks: Chunks) -> int:
    names = [name for name, _ in chunks]
    return max(names.count(b"fcTL"), 1) if b"acTL" in names else 1


def _extras(chunks: Chunks, trailer: bytes) -> tuple[str, ...]:
    names = [name for name, _ in chunks]
    poster = _count(chunks) > 1 and b"IDAT" in names[: names.index(b"fcTL")]
    found = [words for name, words in _EXTRA_CHUNKS.items() if name in names]
    found += ["a still picture beside the animation"] * poster
    # A lower-case second letter marks a program's own chunk.
    private = (body for name, body in chunks if name[1:2].islower() and name not in _LAYOUT_CHUNKS)
    return tuple(found) or unknown_data(*private, trailer)


def _decode(named: dict[bytes, bytes], width: int, height: int, parts: list[bytes]) -> Array:
    """One frame, from a file with nothing else in it for libpng to object to."""
    chunks = [(b"IHDR", struct.pack(">II", width, height) + named[b"IHDR"][8:])]
    chunks += [(name, named[name]) for name in (b"PLTE", b"tRNS") if name in named]
    return imagecodecs.png_decode(_assemble(chunks + [(b"IDAT", part) for part in parts]))


def _full_range(picture: Picture, named: dict[bytes, bytes]) -> Picture:
    """Stretch video's narrow range, in which black is 16 and white 235, if cICP declares it."""
    if named.get(b"cICP", b"")[3:] != b"\0":
        return picture
    dtype, count = picture.frames[0].dtype, picture.colour_channels
    levels = np.arange(1 << 8 * dtype.itemsize) / (1 << 8 * dtype.itemsize - 8)
    table = to_dtype((levels - 16) / 219, dtype)
    for frame in picture.frames:
        colour = np.atleast_3d(frame)[..., :count]
        colour[:] = table[colour]
    return replace(picture, palette=None)


def _patches(chunks: Chunks) -> Iterator[compositing.Patch]:
    named = dict(chunks)
    full_width, full_height, *_ = _HEADER.unpack(named[b"IHDR"])
    frames: list[tuple[bytes, list[bytes]]] = []
    for name, body in chunks:
        if name == b"fcTL":
            frames.append((body, []))
        elif name in _PIXEL_CHUNKS and frames:  # pixels before that are a poster, not a frame
            frames[-1][1].append(body[4:] if name == b"fdAT" else body)
    for control, parts in frames:
        _, width, height, left, top, _, _, disposal, blend = _CONTROL.unpack(control)
        if left + width > full_width or top + height > full_height:
            raise ValueError("a frame lies outside the picture")
        pixels = _decode(named, width, height, parts)
        yield compositing.Patch(pixels, left, top, bool(blend), _DISPOSALS[disposal])


def _storage(picture: Picture) -> tuple[list[Array], int, int, Chunks]:
    """The values to store, their bit depth and colour type, and the tables that explain them."""
    if indexed := palette.index_like_source(picture):
        tables = [(b"PLTE", indexed.palette[:, :3].tobytes())]
        if picture.has_alpha:
            tables.append((b"tRNS", indexed.palette[:, 3].tobytes().rstrip(b"\xff") or b"\xff"))
        bits = next(bits for bits in (1, 2, 4, 8) if bits >= indexed.bits)
        return list(indexed.indices), bits, _INDEXED, tables
    if picture.channels == 1 and picture.bits in (1, 2, 4):
        low = narrow(np.stack(picture.frames), picture.bits)
        if low is not None:
            return list(low), picture.bits, _GREY, []
    return picture.frames, 8 * picture.frames[0].itemsize, _COLOUR_TYPES[picture.channels], []


def _compress(values: Array, bits: int, kind: int, fast_encode: bool) -> bytes:
    if kind == _INDEXED or bits < 8:
        # Packed rows are stored just as those of an 8-bit grey picture are.
        file = _encode(pack_rows(values, bits), _UNFILTERED)
    elif fast_encode:
        file = _encode(values, _QUICK)
    else:
        sample = values[(np.arange(len(values)) - len(values) // 2) % 256 < 8]
        best = min(_METHODS, key=lambda method: len(_encode(sample, method)) * method.handicap)
        file = _encode(values, best)
    return b"".join(b for name, b in _chunks(io.BytesIO(file), pixels=True) if name == b"IDAT")


def _encode(values: Array, method: _Method) -> bytes | bytearray:
    return imagecodecs.png_encode(
        contiguous(values), 6, filter=method.filter, strategy=method.strategy
    )


def _fraction(delay_ms: float) -> tuple[int, int]:
    """A delay in seconds, as two 16-bit numbers."""
    from fractions import Fraction

    seconds = min(delay_ms / 1000, 0xFFFF)
    close = Fraction(seconds).limit_denominator(int(0xFFFF / max(seconds, 1)))
    return close.numerator, close.denominator
