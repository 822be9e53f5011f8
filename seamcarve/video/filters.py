"""What FFmpeg's filters do to a frame: a small copy for the survey, or the result."""

from collections.abc import Iterator, Sequence
from functools import partial

import av
import numpy as np
from av.filter import Graph
from av.filter.context import FilterContext

from seamcarve.base.options import RetargetOptions
from seamcarve.base.progress import Progress
from seamcarve.base.sizes import Box, Size
from seamcarve.image.canvas import Canvas
from seamcarve.image.raster import Raster
from seamcarve.retarget.subject.grid import CELL
from seamcarve.retarget.subject.thumbnail import grid_size, opponent
from seamcarve.video.clip import Clip, main_stream, opened, read
from seamcarve.video.survey import Frame

_GLANCE = "scale=128:72:flags=neighbor", "format=rgb24"  # Enough to tell a cut by.
_BLUR_CELLS = 32  # along the result's longer side


class Chain:
    """Filters in a row, as `-vf` writes them.

    `ground` is a branch that ends in an overlay, where the frame is laid on it. `last` follow that.
    """

    def __init__(
        self, filters: Sequence[str], ground: Sequence[str] = (), last: Sequence[str] = ()
    ) -> None:
        self._filters, self._ground, self._last = filters, ground, last
        self._kind: object = None

    def __call__(self, frame: av.VideoFrame, **crop: int) -> av.VideoFrame:
        """`crop` moves the window of the filter of that name."""
        kind = {
            "video_size": f"{frame.width}x{frame.height}",
            "pix_fmt": frame.format.name,
            "colorspace": str(int(frame.colorspace)),
            "range": str(int(frame.color_range)),
            "time_base": str(frame.time_base),
        }
        if kind != self._kind:  # It may change in the middle of a recording.
            self._build(kind)
        for name, value in crop.items():
            self._named["crop"].process_command(name, str(value))
        self._graph.vpush(frame)
        return self._graph.vpull()

    def _build(self, kind: dict[str, str]) -> None:
        self._kind, self._graph = kind, Graph()
        self._graph.threads = 1
        self._named: dict[str, FilterContext] = {}
        end = self._after(self._graph.add("buffer", None, **kind), self._filters)
        if self._ground:
            split = self._after(end, ["split"])
            overlay = self._after(split, self._ground)
            split.link_to(overlay, 1, 1)
            end = overlay
        self._after(end, [*self._last, "buffersink"])
        self._graph.configure()

    def _after(self, end: FilterContext, filters: Sequence[str]) -> FilterContext:
        for each in filters:
            name, _, arguments = each.partition("=")
            end.link_to(end := self._graph.add(name, arguments or None))
            self._named.setdefault(name, end)
        return end


def small_frames(clip: Clip, options: RetargetOptions, progress: Progress) -> Iterator[Frame]:
    size = min(Size(*(CELL * side for side in grid_size(clip.size))), clip.size)
    glance, small = Chain(_GLANCE), Chain([*_upright(clip, size, "area"), "format=rgb24"])

    def canvas(frame: av.VideoFrame) -> Canvas:
        return Canvas.of(Raster([small(frame).to_ndarray()]), options, full=clip.size)

    with opened(clip.path, clip.format) as container:
        # Deblocking is a quarter of the decoding, and does not show at this size.
        main_stream(container).cctx.options = {"skip_loop_filter": "all"}
        for each in read(container, progress):
            if isinstance(each, av.VideoFrame):
                colours = opponent(np.asarray(glance(each).to_ndarray(), np.uint8))
                yield Frame(each.time or 0, colours, partial(canvas, each))


def framer(
    clip: Clip, window: Size, inner: Box, video: av.VideoCodecContext, options: RetargetOptions
) -> Chain:
    """Takes a frame, and the x and y of its window, to one for the encoder `video`."""
    size = Size(video.width, video.height)
    filters = [
        *_upright(clip, clip.size, "lanczos"),
        f"crop={window.width}:{window.height}:exact=1",
        f"scale={inner.width}:{inner.height}:flags=lanczos",
        "setsar=1",
    ]
    # The samples must mean what the stream's tags will say.
    colours = f"scale=out_color_matrix={video.colorspace}:out_range={video.color_range}"
    last = colours, f"format={video.pix_fmt}"
    if inner[2:] == size:
        return Chain(filters, last=last)
    if colour := options.pad_colour:
        pad = f"pad={size.width}:{size.height}:{inner.x}:{inner.y}:0x{bytes(colour).hex()}"
        return Chain([*filters, pad], last=last)
    width, height = (2 * max(round(side * _BLUR_CELLS / max(size) / 2), 1) for side in size)
    ground = [
        f"scale={width}:{height}:flags=area:force_original_aspect_ratio=increase",
        f"crop={width}:{height}",
        "gblur=sigma=1.5",
        f"scale={size.width}:{size.height}",
        "setsar=1",
        f"overlay={inner.x}:{inner.y}:format=auto",
    ]
    return Chain(filters, ground, last)


def _upright(clip: Clip, size: Size, method: str) -> list[str]:
    """A frame that has the size already passes through `scale` untouched."""
    width, height = size.shape if "transpose" in clip.turns else size
    return [f"scale={width}:{height}:flags={method}", *clip.turns]
