"""What cameras and phones store after the end of a JPEG's picture."""

import io
import struct
from typing import BinaryIO

from seamcarve.files.codecs import more_pictures
from seamcarve.files.metadata import ifd

_ENTRIES = 0xB002
_THUMBNAIL = 1  # a class of picture in CIPA's Multi-Picture Format
# Google's, Apple's, Samsung's and ISO's names for them.
_MAPS = {
    "a gain map": (b"hdr-gain-map", b"HDRGainMap", b"hdrgainmap", b"urn:iso:std:iso:ts:21496"),
    "a depth map": (b"GDepth:Data", b"/dd/1.0/depthmap", b"DepthMap_Data", b"apple.com/depthData"),
}


def extras(stream: BinaryIO, index: bytes, descriptions: bytes) -> tuple[str, ...]:
    """`stream` is at the first scan, `index` is the MPF segment, and `descriptions` the others."""
    classes = _classes(index)
    scan = stream.tell()
    stream.seek(-2, io.SEEK_END)
    trailer = b""
    if stream.read() != b"\xff\xd9" or classes or b"Container" in descriptions:
        stream.seek(scan)
        trailer = stream.read().partition(b"\xff\xd9")[2]
    # An editor may have kept a description and dropped what it describes.
    if trailer or b"GDepth:Data" in descriptions:
        text = descriptions + trailer
        found = [name for name, marks in _MAPS.items() if any(mark in text for mark in marks)]
    else:
        found = []
    others = max(len(classes) - len(found), 0) if b"\xff\xd8\xff" in trailer else 0
    return (*found, *more_pictures(others), *["a video"] * _has_video(trailer))


def _classes(index: bytes) -> list[int]:
    """The class of each picture after the first, thumbnails apart."""
    directory = ifd.parse(index)
    table = directory.fields[_ENTRIES].data if _ENTRIES in directory.fields else b""
    entries = struct.iter_unpack(directory.order + "I12x", table[16 : len(table) // 16 * 16])
    return [kind for (flags,) in entries if (kind := flags >> 16 & 0xFF) != _THUMBNAIL]


def _has_video(trailer: bytes) -> bool:
    """Whether there is the first box of an MP4 file, whose length is always small."""
    return any(start[-4:-1] == bytes(3) for start in trailer.split(b"ftyp")[:-1])
