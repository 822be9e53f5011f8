"""Read a video: what it is, and its frames and other packets in the file's order."""

import contextlib
import struct
from collections.abc import Iterator
from typing import Any, BinaryIO, NamedTuple

import av
from av.container import InputContainer
from av.stream import Disposition

from seamcarve.base import cores
from seamcarve.base.errors import ReadError, cause_of
from seamcarve.base.progress import Progress, ignore
from seamcarve.base.sizes import Size
from seamcarve.files.formats import MKV, WEBM, Format

_DAMAGED = "the video is damaged or cut short. Copy or download it again."
_SEGMENT = b"\x18\x53\x80\x67"  # Matroska's outermost element, which its length follows.


class Clip(NamedTuple):
    """What its first frame tells, which is more than its header does."""

    path: str
    format: Format
    size: Size  # Upright, and in square pixels.
    turns: tuple[str, ...]  # The filters that make it upright.
    pixels: av.VideoFormat
    interlaced: bool
    side_data: dict[str, bytes]  # By FFmpeg's names.

    @classmethod
    def of(cls, path: str, format: Format) -> "Clip":
        with opened(path, format) as container:
            stream = main_stream(container)
            first = next(each for each in read(container) if isinstance(each, av.VideoFrame))
            stretch = stream.sample_aspect_ratio or 1
        size = Size(max(round(first.width * stretch), 1), first.height)
        side_data = {kind.name: bytes(data) for kind, data in first.side_data.items()}
        turns: tuple[str, ...] = ()
        if matrix := side_data.get("DISPLAYMATRIX"):
            across, sine, _, minus_sine, down = struct.unpack_from("5i", matrix)
            if abs(sine) > abs(across):
                size, turns, across, down = Size(*size.shape), ("transpose",), minus_sine, sine
            turns += ("hflip",) * (across < 0) + ("vflip",) * (down < 0)
        return cls(path, format, size, turns, first.format, first.interlaced_frame, side_data)


@contextlib.contextmanager
def opened(path: str, format: Format) -> Iterator[InputContainer]:
    """FFmpeg gets an open file, one demuxer and no protocol, so it can reach nothing else."""
    matroska = format in (MKV, WEBM)
    with contextlib.ExitStack() as stack:
        with _as_damage():
            file = stack.enter_context(open(path, "rb"))
            declared = _matroska_length(file) if matroska else 0
            container = av.open(
                file,
                "r",
                "matroska" if matroska else "mov",
                container_options={"protocol_whitelist": "none"},
            )
            stack.enter_context(container)
        # Both demuxers take the end of a file that is cut short for the end of the video.
        lasts = (each.index_entries[-1] for each in container.streams if len(each.index_entries))
        if max([declared, *(each.pos + each.size for each in lasts)]) > (container.size or 0):
            raise ReadError(_DAMAGED)
        yield container


def main_stream(container: InputContainer) -> av.VideoStream:
    for stream in container.streams.video:
        if not stream.disposition & Disposition.attached_pic:
            if stream.codec_context is None:
                raise ReadError("this video's codec cannot be read. Convert it to H.264 first.")
            return stream
    raise ReadError("this file has no video in it. Name one that has.")


def read(
    container: InputContainer, progress: Progress = ignore
) -> Iterator["av.VideoFrame | av.Packet[Any]"]:
    """The main stream's frames, whose times always rise, and the packets of the other streams."""
    stream, last = main_stream(container), None
    stream.cctx.thread_type, stream.cctx.thread_count = "AUTO", cores.available()
    size, furthest = container.size or 1, 0
    for each in _decoded(container, stream):
        if isinstance(each, av.VideoFrame):
            last = each.pts = (each.pts or 0) if last is None else max(each.pts or last, last + 1)
            each.time_base = stream.time_base
            progress(min(furthest / size, 1))
        elif each.stream is stream:
            furthest = max(furthest, each.pos or 0)
            continue
        yield each
    if last is None:
        raise ReadError(_DAMAGED)


def _decoded(
    container: InputContainer, stream: av.VideoStream
) -> Iterator["av.VideoFrame | av.Packet[Any]"]:
    with _as_damage():
        for packet in container.demux():
            frames = stream.decode(packet) if packet.stream is stream else []
            if packet.is_corrupt or any(frame.is_corrupt for frame in frames):
                raise ReadError(_DAMAGED)
            yield from [packet] * (packet.size > 0)  # An empty one only ends its stream.
            yield from frames


@contextlib.contextmanager
def _as_damage() -> Iterator[None]:
    try:
        yield
    except MemoryError:
        raise
    except av.FFmpegError as error:
        raise ReadError(_DAMAGED) from error
    except OSError as error:
        raise ReadError(f"cannot read it: {cause_of(error)}.") from error


def _matroska_length(file: BinaryIO) -> int:
    """How long the file says that it is, or 0 for a live recording, which does not say."""
    start = file.read(256)
    file.seek(0)
    before, _, rest = start.partition(_SEGMENT)
    if not rest or not rest[0]:
        return 0
    width = 9 - rest[0].bit_length()  # The leading zeros count the bytes.
    unknown = (1 << 7 * width) - 1
    length = int.from_bytes(rest[:width]) & unknown
    return 0 if length == unknown else len(before) + len(_SEGMENT) + width + length
