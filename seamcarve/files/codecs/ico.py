"""The largest picture of a Windows icon, which is a PNG, or a bitmap that Pillow reads."""

import io
import struct
from typing import BinaryIO

from PIL.IcoImagePlugin import IcoFile

from seamcarve.files.codecs import Layout, more_pictures, pillow, png, take
from seamcarve.files.picture import Picture


def probe(stream: BinaryIO) -> Layout:
    icons = IcoFile(stream)
    largest = _largest(icons)
    if largest.startswith(b"\x89PNG"):
        layout = png.probe(io.BytesIO(largest))
    else:
        width, height = struct.unpack_from("<4xii", largest)
        layout = Layout(width, abs(height) // 2, 4)  # a mask lies below the colours
    return layout._replace(extras=more_pictures(len(icons.entry) - 1))


def read(data: bytes) -> Picture:
    icons = IcoFile(io.BytesIO(data))
    if (largest := _largest(icons)).startswith(b"\x89PNG"):
        return png.read(largest)
    with pillow.opening():
        return Picture([pillow.pixels_of(icons.frame(_best(icons)))])


def _best(icons: IcoFile) -> int:
    ranks = [(entry.square, entry.color_depth) for entry in icons.entry]
    return ranks.index(max(ranks))


def _largest(icons: IcoFile) -> bytes:
    entry = icons.entry[_best(icons)]
    icons.buf.seek(entry.offset)
    return take(icons.buf, entry.size)
