"""The segments that come before a JPEG's pixels."""

from typing import BinaryIO

from seamcarve.files.codecs import take

START, END = b"\xff\xd8", b"\xff\xd9"
_SCAN = 0xDA
_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}

Segments = list[tuple[int, bytes]]


def read_segments(stream: BinaryIO) -> Segments:
    """The segments before the first scan, where the stream is left."""
    segments: Segments = []
    take(stream, len(START))
    while True:
        while take(stream, 1) != b"\xff":  # junk between segments is common, and harmless
            pass
        while (marker := take(stream, 1)[0]) == 0xFF:
            pass
        if marker == _SCAN:
            return segments
        if marker < 0xC0 or 0xD0 <= marker <= 0xD9:  # these have no length
            continue
        size = max(int.from_bytes(take(stream, 2)) - 2, 0)
        segments.append((marker, take(stream, size)))


def frame_of(segments: Segments) -> tuple[int, bytes]:
    (frame,) = (segment for segment in segments if segment[0] in _FRAMES)
    if frame[1][5] not in (1, 3, 4):
        raise ValueError("neither grey, colour nor CMYK")
    return frame
