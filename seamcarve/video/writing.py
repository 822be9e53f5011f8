"""The second pass: encode each frame's window, and copy the other streams as they come."""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import repeat
from typing import BinaryIO

import av

from seamcarve.base.errors import WriteError
from seamcarve.base.options import Options
from seamcarve.base.progress import Progress
from seamcarve.base.sizes import Box, Size
from seamcarve.files.formats import Format
from seamcarve.video.clip import Clip, opened, read
from seamcarve.video.filters import framer
from seamcarve.video.streams import add_streams, created
from seamcarve.video.track import Track


def write(
    clip: Clip,
    track: Track | None,
    size: Size,
    file: BinaryIO,
    format: Format,
    options: Options,
    progress: Progress,
) -> None:
    """With no track, the whole of each frame is scaled."""
    whole = Box(0, 0, *clip.size), Box(0, 0, *size)
    boxes: Iterator[tuple[Box, Box]] = track.boxes() if track else repeat(whole)
    durations: dict[int | None, int | None] = {}  # Encoders lose them, and the last one matters.
    try:
        with opened(clip.path, clip.format) as source, created(file, format, source) as output:
            video, copies, _ = add_streams(clip, source, output, format, size, options)
            chain = lru_cache(1)(partial(framer, clip, video=video.cctx, options=options))

            def encode(frame: av.VideoFrame | None) -> None:
                for packet in video.encode(frame):
                    packet.duration = durations.pop(packet.pts, None) or 0
                    output.mux(packet)

            for each in read(source, progress):
                if isinstance(each, av.VideoFrame):
                    window, inner = next(boxes, whole)  # Only a file that has changed has more.
                    frame = chain(Size(*window[2:]), inner)(each, x=window.x, y=window.y)
                    frame.pict_type = 0  # Or the encoder would copy the old choice of keyframes.
                    durations[each.pts] = each.duration
                    encode(frame)
                elif copy := copies.get(each.stream_index):
                    each.stream = copy
                    output.mux(each)
            encode(None)
    except OSError:
        raise  # Whoever opened the file names it.
    except av.FFmpegError as error:
        raise WriteError(
            f"FFmpeg cannot write it as {format.name} at {size.width}x{size.height}: "
            f"{str(error.strerror).lower()}. Try another size, or an .mkv file."
        ) from error
