"""Give an output the streams of its input, and name whatever it cannot have."""

import os
import re
import struct
from typing import Any, BinaryIO, NamedTuple

import av
from av.container import InputContainer, OutputContainer
from av.stream import Stream

from seamcarve.base import cores
from seamcarve.base.errors import WriteError
from seamcarve.base.options import Options
from seamcarve.base.sizes import Size
from seamcarve.files.formats import WEBM, Format
from seamcarve.video.clip import Clip, main_stream, opened

# By codec: its encoder, and settings at which no loss shows. Looking far ahead takes memory.
ENCODERS: dict[str, tuple[str, dict[str, str]]] = {
    "h264": ("libx264", {"crf": "18", "rc-lookahead": "20"}),
    "hevc": ("libx265", {"crf": "19", "preset": "fast"}),
    "vp8": ("libvpx", {"crf": "6", "b": "100M", "cpu-used": "2"}),
    "vp9": ("libvpx-vp9", {"crf": "20", "cpu-used": "4", "row-mt": "1"}),
    "av1": ("libsvtav1", {"crf": "20", "preset": "8"}),
    "prores": ("prores_ks", {}),
    "ffv1": ("ffv1", {}),
}
_COLOUR_TAGS = "color_range", "color_primaries", "color_trc", "colorspace"
_BT709 = 1  # H.273's number for the matrix.
_STATIC_HDR = {
    "MASTERING_DISPLAY_METADATA": "its HDR mastering display",
    "CONTENT_LIGHT_LEVEL": "its HDR light levels",
}
_NEVER_WRITTEN = {
    "DOVI_RPU_BUFFER": "Dolby Vision",
    "DYNAMIC_HDR_PLUS": "HDR10+",
    "DYNAMIC_HDR_VIVID": "HDR Vivid",
    "AMBIENT_VIEWING_ENVIRONMENT": "its viewing conditions",
    "ICC_PROFILE": "its colour profile",
    "SPHERICAL": "its 360-degree projection",
    "STEREO3D": "its 3D layout",
}
# Tags that describe the old encoding, that a player needs, and that `keep_credit` spares.
_STALE = "(encoder|duration|bps|number_of_.*|_statistics.*|alpha_mode|.*_brands?|minor_version)"
_NEEDED = "language|filename|mimetype"
_CREDIT = r"(.*\.)?(artist|author|copyright|license)"


class Streams(NamedTuple):
    video: av.VideoStream
    copies: dict[int, Stream]  # By the index of the original.
    left_out: list[str]


def created(file: BinaryIO, format: Format, source: InputContainer) -> OutputContainer:
    """FFmpeg writes to the descriptor itself. Through Python, a full disk prints a traceback."""
    # MP4 and MOV drop tags like com.apple.quicktime.make, unless all are stored in that way.
    own_tags = any("." in key for key in source.metadata)
    flags = {"fd": str(file.fileno())} | ({"movflags": "use_metadata_tags"} if own_tags else {})
    return av.open("fd:", "w", format.codec, container_options=flags)


def left_out(clip: Clip, format: Format) -> list[str]:
    """What a file of this format would not hold. No frame is encoded."""
    with opened(clip.path, clip.format) as source, av.open(os.devnull, "w", format.codec) as output:
        return add_streams(clip, source, output, format, clip.size, Options()).left_out


def add_streams(
    clip: Clip,
    source: InputContainer,
    output: OutputContainer,
    format: Format,
    size: Size,
    options: Options,
) -> Streams:
    main, chapters = main_stream(source), source.chapters()
    copies: dict[int, Stream] = {}
    for stream in source.streams:  # In their order, which players and scripts go by.
        if stream is main:
            video, lost = _add_video(clip, main, output, format, size)
            copies[stream.index] = video
        elif stream.type in ("audio", "subtitle", "attachment"):
            copies |= _add_copy(stream, output, format, converting=format != clip.format)
    for stream in source.streams:
        if copy := copies.get(stream.index):
            copy.metadata.clear()  # An attachment comes with its own.
            copy.metadata.update(_tags(stream.metadata, options))
            copy.disposition = stream.disposition
        elif not _is_made_anew(stream, bool(chapters)):
            lost.append(f"its {stream.type} track {stream.index + 1}")
    output.metadata.update(_tags(source.metadata, options))
    output.set_chapters([] if options.strip else chapters)
    return Streams(video, copies, lost)


def _add_copy(
    stream: Stream, output: OutputContainer, format: Format, *, converting: bool
) -> dict[int, Stream]:
    if stream.type == "attachment" and format.codec != "matroska":
        return {}
    try:
        return {stream.index: output.add_stream_from_template(stream)}
    except ValueError:
        if stream.type == "audio" and converting and stream.cctx:
            codec = stream.cctx.codec.canonical_name
            raise WriteError(f"{format.name} cannot hold its {codec} sound. Write .mkv.") from None
        return {}


def _is_made_anew(stream: Stream, has_chapters: bool) -> bool:
    """MP4 and MOV have a track for the timecode and one for the chapters, which the muxer adds."""
    titles = has_chapters and stream.name == "bin_data" and "sub" in _handler(stream)
    return stream.type == "data" and ("timecode" in stream.metadata or titles)


def _handler(stream: Stream) -> str:
    return stream.metadata.get("handler_name", "").lower()


def _tags(tags: dict[str, str], options: Options) -> dict[str, str]:
    wanted = f"{_NEEDED}|{_CREDIT}" if options.keep_credit else _NEEDED if options.strip else ".*"
    return {
        key: value
        for key, value in tags.items()
        if re.fullmatch(wanted, key, re.I) and not re.fullmatch(_STALE + "(-.*)?", key, re.I)
    }


def _add_video(
    clip: Clip, main: av.VideoStream, output: OutputContainer, format: Format, size: Size
) -> tuple[av.VideoStream, list[str]]:
    old = codec = main.cctx.codec.canonical_name
    if codec not in ENCODERS or ENCODERS[codec][0] not in output.supported_codecs:
        codec = "vp9" if format == WEBM else "h264"
    if codec == "vp9" and clip.pixels.components[0].bits > 8:
        codec = "av1"  # PyAV's VP9 encoder has only 8 bits.
    lost = [f"its codec ({old} becomes {codec})"] * (codec != old)
    encoder, settings = ENCODERS[codec]
    threads = cores.available() * 3 // 2  # As x264 would, but memory grows with them.
    settings, hdr = dict(settings), _static_hdr(clip.side_data, codec)
    if codec == "hevc":
        settings["x265-params"] = ":".join(["log-level=none", f"pools={threads}", *hdr])
    elif hdr:
        settings["x264-params"] = ":".join(hdr)
    os.environ.setdefault("SVT_LOG", "0")  # It has no other way to be quiet.

    stream: Any = output.add_stream(encoder, main.guessed_rate, settings, time_base=main.time_base)
    video = stream.cctx
    video.width, video.height = size
    video.thread_type, video.thread_count = "AUTO", threads
    pixels, _ = av.codec.find_best_pix_fmt_of_list(
        video.codec.video_formats, clip.pixels, _has_alpha(clip.pixels)
    )
    assert pixels
    video.pix_fmt = pixels.name
    for tag in _COLOUR_TAGS:
        setattr(video, tag, getattr(main.cctx, tag))
    if clip.pixels.is_rgb and not pixels.is_rgb:
        video.colorspace = _BT709
    if codec == "hevc" and format.codec != "matroska":
        video.codec_tag = "hvc1"  # Apple's players take no other.

    # VP8 and VP9 keep their alpha beside the frames, where FFmpeg's own decoders do not look.
    clear = _has_alpha(clip.pixels) and not _has_alpha(pixels)
    lost += ["transparency"] * (clear or "alpha_mode" in map(str.lower, main.metadata))
    bits, old_bits = (each.components[0].bits for each in (pixels, clip.pixels))
    lost += [f"{old_bits - bits} of its {old_bits} bits"] * (bits < old_bits)
    lost += ["closed captions"] * ("A53_CC" in clip.side_data and codec != "h264")
    lost += ["its interlacing"] * clip.interlaced
    unwritten = _NEVER_WRITTEN | ({} if hdr else _STATIC_HDR)
    return stream, lost + [words for kind, words in unwritten.items() if kind in clip.side_data]


def _has_alpha(pixels: av.VideoFormat) -> bool:
    return any(each.is_alpha for each in pixels.components)


def _static_hdr(side_data: dict[str, bytes], codec: str) -> list[str]:
    """As parameters of x264 or x265: PyAV has no way to hand an encoder side data."""
    names = {"h264": ("mastering-display", "cll"), "hevc": ("master-display", "max-cll")}
    if codec not in names:
        return []
    (display, levels), found = names[codec], []
    if data := side_data.get("MASTERING_DISPLAY_METADATA"):
        # Ten fractions: x and y of red, green, blue and white, then the least and most light.
        fractions = [top / (bottom or 1) for top, bottom in struct.iter_unpack("2i", data[:80])]
        places = [round(50_000 * each) for each in fractions[:8]]
        least, most = (round(10_000 * each) for each in fractions[8:])
        text = "G({2},{3})B({4},{5})R({0},{1})WP({6},{7})".format(*places)
        found.append(f"{display}={text}L({most},{least})")
    if data := side_data.get("CONTENT_LIGHT_LEVEL"):
        found.append("{}={},{}".format(levels, *struct.unpack_from("2I", data)))
    return found
