"""What cameras and phones store in a JPEG besides its picture."""

import io
import struct
from typing import BinaryIO

from seamcarve.files.codecs import has_paths, more_pictures
from seamcarve.files.metadata import ifd

_ENTRIES = 0xB002
_SHORT_TRAILER = 4096  # phones put a few notes here
_THUMBNAIL = 1  # a class of picture in CIPA's Multi-Picture Format
# Google's, Apple's, Samsung's and ISO's names for them.
_MAPS = {
    "a gain map": (b"hdr-gain-map", b"HDRGainMap", b"hdrgainmap", b"urn:iso:std:iso:ts:21496"),
    "a depth map": (b"GDepth:Data", b"/dd/1.0/depthmap", b"DepthMap_Data", b"apple.com/depthData"),
}
# What is near the start of a segment.
_SEGMENTS = {
    b"http://ns.adobe.com/xmp/extension/": "extended XMP",
    b"FLIR\0\1": "thermal data",
    b"IJPEG\0": "thermal data",
    b"jumdc2pa": "content credentials",
}


def extras(stream: BinaryIO, segments: list[bytes]) -> tuple[str, ...]:
    """`stream` is at the first scan, and `segments` has the bodies of those before it."""
    found = [words for mark, words in _SEGMENTS.items() if any(mark in s[:40] for s in segments)]
    paths = ["paths"] * any(map(has_paths, segments))
    return *_after_the_picture(stream, segments), *found, *paths


def _after_the_picture(stream: BinaryIO, segments: list[bytes]) -> tuple[str, ...]:
    descriptions = b"".join(segments)
    index = next((body[4:] for body in segments if body.startswith(b"MPF\0")), b"")
    classes = _classes(index)
    scan = stream.tell()
    stream.seek(-2, io.SEEK_END)
    trailer = b""
    if stream.read() != b"\xff\xd9" or classes or b"Container" in descriptions:
        stream.seek(scan)
        trailer = stream.read().partition(b"\xff\xd9")[2]
    # An editor may have kept a description and dropped what it describes.
    text = descriptions + trailer if trailer or b"GDepth:Data" in descriptions else b""
    found = [name for name, marks in _MAPS.items() if any(mark in text for mark in marks)]
    others = max(len(classes) - len(found), 0) if b"\xff\xd8\xff" in trailer else 0
    found += ["a video"] * _has_video(trailer) + ["sound"] * (b"WAVEfmt " in trailer)
    # Unless it is padding, or a preview.
    unknown = len(trailer.strip(b"\0\xff")) > _SHORT_TRAILER and b"\xff\xd8\xff" not in trailer
    return (*found, *more_pictures(others)) or ("data after the picture",) * unknown


def _classes(index: bytes) -> list[int]:
    """The class of each picture after the first, thumbnails apart."""
    directory = ifd.parse(index)
    table = directory.fields[_ENTRIES].data if _ENTRIES in directory.fields else b""
    entries = struct.iter_unpack(directory.order + "I12x", table[16 : len(table) // 16 * 16])
    return [kind for (flags,) in entries if (kind := flags >> 16 & 0xFF) != _THUMBNAIL]


def _has_video(trailer: bytes) -> bool:
    """Whether there is the first box of an MP4 file, whose length is always small."""
    return any(start[-4:-1] == bytes(3) for start in trailer.split(b"ftyp")[:-1])
