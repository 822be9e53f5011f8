"""QOI, by imagecodecs. Pillow's coder is written in Python, and takes a second a megapixel."""

import struct
from typing import BinaryIO

import imagecodecs

from seamcarve.files.codecs import Encoding, Layout, take
from seamcarve.files.picture import Picture

_END = bytes(7) + b"\1"


def probe(stream: BinaryIO) -> Layout:
    return Layout(*struct.unpack(">4xIIB", take(stream, 13)))


def read(data: bytes) -> Picture:
    if _END not in data[-64:]:  # the decoder would repeat the last pixel
        raise EOFError
    return Picture([imagecodecs.qoi_decode(data)])


def write(picture: Picture, encoding: Encoding) -> bytes:
    return bytes(imagecodecs.qoi_encode(picture.frames[0]))
