"""Netpbm's PBM, PGM and PPM. Pillow cuts 16-bit colour to 8, and imagecodecs has no such codec."""

import contextlib
import io
import re
from typing import BinaryIO

import numpy as np

from seamcarve.files.codecs import Encoding, Layout, more_pictures, take
from seamcarve.files.formats import PBM, PNM
from seamcarve.files.picture import Picture
from seamcarve.files.samples import narrow, rescale
from seamcarve.image.pixels import Array, full_scale

_BITMAP, _GREYMAP, _PIXMAP = 4, 5, 6  # and three less for each in plain text


def probe(stream: BinaryIO) -> Layout:
    kind, width, height, top = header = _header(stream)
    others = 0
    with contextlib.suppress(ValueError, EOFError):
        while _skip_to_next(stream, *header):
            others += 1
            header = _header(stream)
    size = _channels(kind) * (1 + (top > 255))
    return Layout(width, height, size, extras=more_pictures(others))


def read(data: bytes) -> Picture:
    stream = io.BytesIO(data)
    kind, width, height, top = _header(stream)
    shape = (height, width, 3) if _channels(kind) == 3 else (height, width)
    count = width * height * _channels(kind)
    if kind < _BITMAP:
        values = _plain_values(stream.read(), kind)[:count]
    elif kind == _BITMAP:
        rows = np.frombuffer(take(stream, height * -(-width // 8)), np.uint8).reshape(height, -1)
        values = np.unpackbits(rows, axis=1, count=width)
    else:
        values = np.frombuffer(data, ">u2" if top > 255 else "u1", count, stream.tell())
    if top not in (0xFF, 0xFFFF) or kind < _BITMAP:
        values = values.clip(0, top)
    if kind % 3 == 1:
        values = 1 - values  # in a bitmap, 1 is ink
    pixels = rescale(values.reshape(shape), top, 0xFFFF if top > 255 else 0xFF)
    return Picture([pixels], bits=top.bit_length())


def write(picture: Picture, encoding: Encoding) -> bytes:
    frame = picture.frames[0]
    size = f"{picture.width} {picture.height}"
    bits = 1 if encoding.format == PBM else picture.bits
    low = narrow(frame, bits)
    bilevel = bits == 1 and low is not None and frame.ndim == 2
    if encoding.format == PBM or (encoding.format == PNM and bilevel):
        if low is None:
            encoding.notes.append("reduced to black and white")
        return f"P{_BITMAP}\n{size}\n".encode() + np.packbits(frame < 128, axis=1).tobytes()
    values, top = frame, full_scale(frame.dtype)
    if low is not None and bits and bits > 1:
        values, top = low, (1 << bits) - 1
    header = f"P{_GREYMAP if frame.ndim == 2 else _PIXMAP}\n{size}\n{top}\n".encode()
    return b"".join([header, values.astype(values.dtype.newbyteorder(">"), copy=False).data])


def _channels(kind: int) -> int:
    return 1 if kind % 3 else 3


def _header(stream: BinaryIO) -> tuple[int, int, int, int]:
    """The kind, width, height and value of white. The stream is left at the first sample."""
    kind = int(take(stream, 2)[1:])
    width, height = _number(stream), _number(stream)
    top = 1 if kind % 3 == 1 else _number(stream)
    if not 0 < top <= 0xFFFF:
        raise ValueError("no such depth")
    return kind, width, height, top


def _skip_to_next(stream: BinaryIO, kind: int, width: int, height: int, top: int) -> bool:
    """Go from a picture's first sample to the start of the next picture, if there is one."""
    if kind >= _BITMAP:
        row = -(-width // 8) if kind == _BITMAP else width * _channels(kind) * (1 + (top > 255))
        stream.seek(min(row * height, 1 << 40), io.SEEK_CUR)
    start = stream.tell()
    following = stream.read(8 if kind >= _BITMAP else -1)
    found = re.match(rb"(?:[^#P]++|#.*+)*+(?=%s)" % PNM.signature, following)
    stream.seek(start + (found.end() if found else 0))
    return bool(found)


def _number(stream: BinaryIO) -> int:
    digits = b""
    while len(digits) < 20:
        byte = take(stream, 1)
        if byte == b"#":
            stream.readline()
        elif not byte.isspace():
            digits += byte
            continue
        if digits:
            break
    return int(digits)


def _plain_values(text: bytes, kind: int) -> Array:
    text = re.sub(rb"#.*", b"", text).partition(b"P")[0]
    if kind == 1:  # its digits need no space between them
        return np.frombuffer(b"".join(text.split()), np.uint8) - ord("0")
    if re.search(rb"[^\d\s]", text) or not text.strip():
        raise ValueError("not numbers")
    return np.fromstring(text, np.int64, sep=" ")
