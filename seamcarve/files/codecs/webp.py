"""WebP. imagecodecs does still pictures and Pillow reads animations.

The chunks are handled here: imagecodecs passes no metadata, and Pillow merges identical frames.
"""

import io
import struct
from collections.abc import Iterator
from dataclasses import replace
from typing import BinaryIO

import imagecodecs
import numpy as np

from seamcarve.files import compositing
from seamcarve.files.codecs import Encoding, Layout, take, unknown_data
from seamcarve.files.metadata import exif
from seamcarve.files.picture import Metadata, Picture
from seamcarve.files.samples import contiguous
from seamcarve.image.pixels import Array

_METHOD = 4
_LOSSY, _LOSSLESS = b"VP8 ", b"VP8L"
_PIXEL_CHUNKS = (b"ALPH", _LOSSY, _LOSSLESS)
_EXTRA_CHUNKS = {b"C2PA": "content credentials"}
_ANIMATED, _XMP, _EXIF, _ALPHA, _ICC = 0x02, 0x04, 0x08, 0x10, 0x20
_REPLACE = 2
_FRAME_HEADER = 16

Chunks = list[tuple[bytes, bytes]]


def probe(stream: BinaryIO) -> Layout:
    chunks = list(_chunks(stream, peek=True))
    named = dict(chunks)
    if b"VP8X" in named:
        width, height = (side + 1 for side in _triples(named[b"VP8X"][4:10]))
        alpha = bool(named[b"VP8X"][0] & _ALPHA)
    else:
        width, height, alpha = _describe(chunks)
    frames = max(sum(name == b"ANMF" for name, _ in chunks), 1)
    found = tuple(words for name, words in _EXTRA_CHUNKS.items() if name in named)
    foreign = (body for name, body in chunks if name not in (b"ICCP", b"EXIF", b"XMP ", b"ANMF"))
    extras = found or unknown_data(*foreign, stream.read())
    orientation = exif.orientation(_metadata(named).exif)
    return Layout(width, height, 3 + alpha, frames, orientation, extras)


def read(data: bytes) -> Picture:
    chunks = list(_chunks(io.BytesIO(data)))
    named = dict(chunks)
    picture = Picture([], metadata=_metadata(named), lossless=_LOSSLESS in named)
    if b"ANMF" not in named:
        return replace(picture, frames=[imagecodecs.webp_decode(data)])
    bodies = [body for name, body in chunks if name == b"ANMF"]
    return replace(
        picture,
        frames=_read_animation(data),
        delays_ms=[_triples(body[12:15])[0] for body in bodies],
        plays=int.from_bytes(named[b"ANIM"][4:6], "little"),
        lossless=all(body.startswith(_LOSSLESS, _FRAME_HEADER) for body in bodies),
    )


def write(picture: Picture, encoding: Encoding) -> bytes:
    metadata, animated = picture.metadata, len(picture.frames) > 1
    chunks = [(b"ICCP", metadata.icc)]
    if animated:
        chunks.append((b"ANIM", struct.pack("<4xH", min(picture.plays, 0xFFFF))))
        chunks += ((b"ANMF", body) for body in _animate(picture, encoding))
    else:
        chunks += _encode(picture.frames[0], picture, encoding)
    chunks += (b"EXIF", metadata.exif), (b"XMP ", metadata.xmp)
    chunks = [(name, body) for name, body in chunks if body]
    if len(chunks) == 1:
        return _assemble(chunks)
    flags = _ANIMATED * animated | _ALPHA * picture.has_alpha | _ICC * bool(metadata.icc)
    flags |= _EXIF * bool(metadata.exif) | _XMP * bool(metadata.xmp)
    return _assemble([_extended_header(flags, picture.width, picture.height), *chunks])


def _chunks(stream: BinaryIO, *, peek: bool = False) -> Iterator[tuple[bytes, bytes]]:
    """Each chunk's name and body. With `peek`, only the start of those that hold pixels."""
    end = 8 + struct.unpack("<4xI4x", take(stream, 12))[0]
    while (at := stream.tell()) + 8 <= end:
        name, size = struct.unpack("<4sI", take(stream, 8))
        brief = peek and name in (*_PIXEL_CHUNKS, b"ANMF")
        yield name, take(stream, min(size, 10) if brief else size)
        stream.seek(at + 8 + size + size % 2)


def _join(chunks: Chunks) -> bytes:
    return b"".join(n + struct.pack("<I", len(b)) + b + bytes(len(b) % 2) for n, b in chunks)


def _assemble(chunks: Chunks) -> bytes:
    return _join([(b"RIFF", b"WEBP" + _join(chunks))])


def _triples(data: bytes) -> list[int]:
    return [int.from_bytes(data[at : at + 3], "little") for at in range(0, len(data), 3)]


def _pack_triples(*numbers: int) -> bytes:
    return b"".join(number.to_bytes(3, "little") for number in numbers)


def _extended_header(flags: int, width: int, height: int) -> tuple[bytes, bytes]:
    return b"VP8X", struct.pack("<I", flags) + _pack_triples(width - 1, height - 1)


def _describe(chunks: Chunks) -> tuple[int, int, bool]:
    """One frame's width and height, and whether it has alpha."""
    named = dict(chunks)
    if _LOSSLESS in named:
        (bits,) = struct.unpack_from("<xI", named[_LOSSLESS])
        return (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1, bool(bits >> 28 & 1)
    width, height = struct.unpack_from("<6xHH", named[_LOSSY])
    return width & 0x3FFF, height & 0x3FFF, b"ALPH" in named


def _metadata(named: dict[bytes, bytes]) -> Metadata:
    exif_data = named.get(b"EXIF", b"").removeprefix(exif.PREFIX)
    return Metadata(icc=named.get(b"ICCP", b""), exif=exif_data, xmp=named.get(b"XMP ", b""))


def _read_animation(data: bytes) -> list[Array]:
    from PIL import ImageSequence
    from PIL.WebPImagePlugin import WebPImageFile

    from seamcarve.files.codecs import pillow

    with pillow.opening():
        images = ImageSequence.Iterator(WebPImageFile(io.BytesIO(data)))
        frames = [np.asarray(image.convert("RGBA")) for image in images]
    return compositing.without_unused_alpha(frames)


def _encode(pixels: Array, picture: Picture, encoding: Encoding) -> Chunks:
    lossless = encoding.lossless(picture)
    # In lossless mode the level is effort, not quality.
    level = 30 if lossless else encoding.lossy_quality
    if max(pixels.shape) < encoding.format.max_side:
        file = imagecodecs.webp_encode(contiguous(pixels), level, lossless=lossless, method=_METHOD)
    else:  # imagecodecs stops one pixel short, and long screenshots are often cut to just this size
        from PIL import Image

        stream = io.BytesIO()
        options = {"quality": level, "lossless": lossless, "method": _METHOD, "exact": True}
        Image.fromarray(pixels).save(stream, "WEBP", **options)
        file = stream.getvalue()
    return [chunk for chunk in _chunks(io.BytesIO(file)) if chunk[0] in _PIXEL_CHUNKS]


def _animate(picture: Picture, encoding: Encoding) -> Iterator[bytes]:
    previous = None
    for frame, delay in zip(picture.frames, picture.delays_ms, strict=True):
        rows, columns = compositing.changed_area(frame, previous)
        x, y = columns.start // 2, rows.start // 2  # a frame's place is stored halved
        patch = frame[2 * y : rows.stop, 2 * x : columns.stop]
        numbers = x, y, patch.shape[1] - 1, patch.shape[0] - 1, min(round(delay), 0xFFFFFF)
        yield _pack_triples(*numbers) + bytes([_REPLACE]) + _join(_encode(patch, picture, encoding))
        previous = frame
