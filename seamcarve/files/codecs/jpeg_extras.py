"""What cameras and phones store in a JPEG besides its picture."""

import contextlib
import io
import struct
from typing import BinaryIO

from seamcarve.files.codecs import has_paths, more_pictures, unknown_data
from seamcarve.files.codecs.jpeg_segments import END, START, Segments, frame_of, read_segments
from seamcarve.files.metadata import ifd

_ENTRIES = 0xB002
_APPLICATIONS = range(0xE0, 0xF0)
_LONGEST_NOTES = 1 << 17  # in more, as in a video, a short mark would turn up by chance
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
    b"HDR_RI": "a gain map",
}
# Segments that are written back, or that only hold thumbnails or say how the file is laid out.
_KNOWN = (
    *(b"JFIF", b"JFXX", b"Exif\0", b"http://ns.adobe.com/xap/", b"ICC_PROFILE", b"MPF\0"),
    *(b"FPXR", b"Photoshop 3.0", b"AROT"),
)
# What editors append: AFCP, FotoStation, ExifTool's MIE, and Canon's DPP.
_TRAILERS = {
    "captions after the picture": (b"AXS!", b"AXS*", b"\xa1\xb2\xc3\xd4", b"\0zmie"),
    "an editor's settings": (b"CANON OPTIONAL DATA",),
}


def extras(stream: BinaryIO, segments: Segments) -> tuple[str, ...]:
    """`stream` is at the first scan, and `segments` are those before it.

    Finding a trailer takes a pass over the whole file, which one that ends as a JPEG does is
    spared. `extras_in_full` makes sure.
    """
    scan = stream.tell()
    stream.seek(-2, io.SEEK_END)
    announced = any(body.startswith(b"MPF\0") or b"Container" in body for _, body in segments)
    if stream.read() == END and not announced:
        return _extras(segments, b"")
    stream.seek(scan)
    return _extras(segments, stream.read().partition(END)[2])


def extras_in_full(data: bytes) -> tuple[str, ...]:
    stream = io.BytesIO(data)
    return _extras(read_segments(stream), stream.read().partition(END)[2])


def _extras(segments: Segments, trailer: bytes) -> tuple[str, ...]:
    bodies = [body for marker, body in segments if marker in _APPLICATIONS]
    descriptions = b"".join(bodies)
    # An editor may have kept a description and dropped what it describes.
    text = descriptions + trailer if trailer or b"GDepth:Data" in descriptions else b""
    found = [name for name, marks in _MAPS.items() if any(mark in text for mark in marks)]
    foreign = b"".join(body for body in bodies if not body.startswith(_KNOWN))
    areas, rest = _embedded_pictures(foreign + trailer)
    if index := next((body[4:] for body in bodies if body.startswith(b"MPF\0")), b""):
        others = len(_classes(index)) * (START + b"\xff" in trailer)
    else:  # a smaller picture is a preview
        others = sum(area >= _area(segments) for area in areas)
    found += more_pictures(max(others - len(found), 0))
    found += ["a video"] * _has_video(trailer) + ["sound"] * (b"WAVEfmt " in descriptions + trailer)
    found += [words for mark, words in _SEGMENTS.items() if any(mark in b[:40] for b in bodies)]
    found += ["paths"] * any(map(has_paths, bodies))
    if trailer and len(rest) < _LONGEST_NOTES:
        found += [name for name, marks in _TRAILERS.items() if any(mark in rest for mark in marks)]
    return tuple(found) or unknown_data(rest)


def _embedded_pictures(data: bytes) -> tuple[list[int], bytes]:
    """How many pixels each whole JPEG in `data` has, and what lies around them."""
    stream, areas, rest, at = io.BytesIO(data), [], [], 0
    with contextlib.suppress(EOFError, ValueError, IndexError):
        while True:
            start = stream.seek(data.index(START + b"\xff", at))
            area, end = _area(read_segments(stream)), data.index(END, stream.tell())
            areas.append(area)
            rest.append(data[at:start])
            at = end + len(END)
    return areas, b"".join([*rest, data[at:]])


def _area(segments: Segments) -> int:
    _, frame = frame_of(segments)
    return int.from_bytes(frame[1:3]) * int.from_bytes(frame[3:5])


def _classes(index: bytes) -> list[int]:
    """The class of each picture after the first, thumbnails apart."""
    directory = ifd.parse(index)
    table = directory.data(_ENTRIES)
    entries = struct.iter_unpack(directory.order + "I12x", table[16 : len(table) // 16 * 16])
    return [kind for (flags,) in entries if (kind := flags >> 16 & 0xFF) != _THUMBNAIL]


def _has_video(trailer: bytes) -> bool:
    """Whether there is the first box of an MP4 file, whose length is always small."""
    return any(start[-4:-1] == bytes(3) for start in trailer.split(b"ftyp")[:-1])
