"""Frame headers (ISO/IEC 18181-1, annex F), for the durations that they hold."""

from collections.abc import Iterator
from typing import NamedTuple

from seamcarve.files.codecs.jxl.bits import Reader, packed, u32
from seamcarve.files.codecs.jxl.entropy import Decoder
from seamcarve.files.codecs.jxl.header import Header

_REGULAR, _LF, _REFERENCE, _SKIP_PROGRESSIVE = range(4)
_USE_LF_FRAME = 32
_REPLACE, _BLEND, _WEIGHTED_ADD, _MULTIPLY = 0, 2, 3, 4
_DURATION = (0, 0), (1, 0), (0, 8), (0, 32)
_CROP = (0, 8), (256, 11), (2304, 14), (18688, 30)
_TOC_ENTRY = (0, 10), (1024, 14), (17408, 22), (4211712, 30)


class _Frame(NamedTuple):
    duration: int
    last: bool
    timing_at: int  # the bit at which an animation has the duration
    sections: int


def durations(bits: Reader, header: Header) -> Iterator[int]:
    """In ticks, for each frame that is shown. The others are layers and the like."""
    if header.preview:
        _skip_frame(bits, header, header.preview)
    last = False
    while not last:
        duration, last, *_ = _skip_frame(bits, header, header.size)
        if duration or last:
            yield duration


def animated(bits: Reader, header: Header, duration: int, *, last: bool) -> bytes:
    """The one frame of a still picture, as a frame of an animation."""
    bits.align()
    start, frame = bits.at, _frame_header(bits, header, header.size)
    _skip_permutation(bits, frame.sections)
    old, at = bits.since(start), frame.timing_at - start
    if old[0] == "1":  # all default, which leaves no place for a duration, so spell it out
        before = "0" + "00" + "0" + "00" + "00" + "110" + "010" + "00" + "0" + "00"
        old, at = before + "1" + "00" + "1" + "00" + old[1:], len(before)
    # One that is not the last goes on to say that no other frame refers to it.
    timing = u32(duration, _DURATION) + ("1" if last else "0" + "00")
    bits.align()
    return packed(old[:at] + timing + old[at + 1 :]) + bits.data[bits.at // 8 :]


def _skip_frame(bits: Reader, header: Header, size: tuple[int, int]) -> _Frame:
    bits.align()
    frame = _frame_header(bits, header, size)
    _skip_permutation(bits, frame.sections)
    bits.align()
    length = sum(bits.u32(_TOC_ENTRY) for _ in range(frame.sections))
    bits.align()
    bits.skip(8 * length)
    return frame


def _frame_header(bits: Reader, header: Header, size: tuple[int, int]) -> _Frame:
    if bits.read():
        return _Frame(0, True, bits.at, _sections(size, 256, 1))
    kind, modular, flags = bits.read(2), bits.read(), bits.u64()
    ycbcr, scale = not header.xyb and bits.read(), 1
    if not flags & _USE_LF_FRAME:
        bits.skip(6 * ycbcr)
        scale <<= bits.read(2)
        bits.skip(2 * len(header.extra))
    group = 128 << bits.read(2) if modular else 256
    bits.skip(6 * (header.xyb and not modular))
    passes = 1 if kind == _REFERENCE else _passes(bits)
    partial = False
    if kind == _LF:
        scale *= 8 ** (1 + bits.read(2))
    elif bits.read():
        left, top = (0, 0) if kind == _REFERENCE else (bits.signed(_CROP), bits.signed(_CROP))
        width, height = bits.u32(_CROP), bits.u32(_CROP)
        partial = max(left, top) > 0 or left + width < size[0] or top + height < size[1]
        size = width, height
    duration, last, timing_at, replaces = 0, False, 0, False
    if kind in (_REGULAR, _SKIP_PROGRESSIVE):
        modes = [_blending(bits, header, partial) for _ in range(1 + len(header.extra))]
        replaces, timing_at = modes[0] == _REPLACE and not partial, bits.at
        duration = bits.u32(_DURATION) if header.tick_ms else 0
        bits.skip(32 * header.timecodes)
        last = bool(bits.read())
    if kind != _LF and not last:
        saved = bits.read(2) or not duration
        bits.skip(kind == _REFERENCE or (replaces and bool(saved)))
    bits.skip_name()
    _skip_filters(bits, modular)
    bits.skip_extensions()
    return _Frame(duration, last, timing_at, _sections(size, group * scale, passes))


def _passes(bits: Reader) -> int:
    count = bits.u32(((1, 0), (2, 0), (3, 0), (4, 3)))
    if count > 1:
        scales = bits.u32(((0, 0), (1, 0), (2, 0), (3, 1)))
        bits.skip(2 * (count - 1) + 2 * scales)
        for _ in range(scales):
            bits.u32(((0, 0), (1, 0), (2, 0), (0, 3)))
    return count


def _blending(bits: Reader, header: Header, partial: bool) -> int:
    mode = bits.u32(((0, 0), (1, 0), (2, 0), (3, 2)))
    if by_alpha := bool(header.extra) and mode in (_BLEND, _WEIGHTED_ADD):
        bits.u32(((0, 0), (1, 0), (2, 0), (3, 3)))
    bits.skip(by_alpha or mode == _MULTIPLY)  # whether to clamp
    bits.skip(2 * (mode != _REPLACE or partial))  # onto which frame
    return mode


def _skip_filters(bits: Reader, modular: int) -> None:
    """Each flag is for weights of F16 in place of the usual ones."""
    if bits.read():
        return
    if bits.read():  # Gabor-like
        bits.skip(16 * 6 * bits.read())
    if bits.read(2):  # edge-preserving
        for count in (5, 3) if modular else (8, 5, 4):
            bits.skip(16 * count * bits.read())
        bits.skip(16 * modular)
    bits.skip_extensions()


def _sections(size: tuple[int, int], group: int, passes: int) -> int:
    groups, coarse = (-(-size[0] // side) * -(-size[1] // side) for side in (group, 8 * group))
    return 1 if groups == passes == 1 else 2 + coarse + groups * passes


def _skip_permutation(bits: Reader, sections: int) -> None:
    if 12 * sections > bits.left:  # the least that their lengths take
        raise EOFError
    if bits.read():
        decoder, value = Decoder(bits, 8), 0
        for _ in range(min(decoder(min(sections.bit_length(), 7)), sections)):
            value = decoder(min(value.bit_length(), 7))
        decoder.finish()
