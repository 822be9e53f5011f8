"""GIF. giflib does the LZW of one frame at a time, and the blocks are handled here.

Pillow merges identical frames when it writes. It and imagecodecs both paint a disposed frame in
the background colour, where browsers clear it.
"""

import struct
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

import imagecodecs
import numpy as np

from seamcarve.files import compositing, palette
from seamcarve.files.codecs import Encoding, Layout, unknown_data
from seamcarve.files.picture import Metadata, Picture
from seamcarve.image.pixels import Array

_SCREEN = struct.Struct("<6sHHB2x")
_IMAGE = struct.Struct("<c4HB")
_CONTROL = struct.Struct("<BHB")
_GRAPHIC, _COMMENT, _APPLICATION = b"!\xf9", b"!\xfe", b"!\xff"
_LOOP, _ICC, _XMP = b"NETSCAPE2.0", b"ICCRGBG1012", b"XMP DataXMP"
# XMP is not cut into sub-blocks: this leads a reader that thinks it is to the end.
_XMP_TRAILER = b"\1" + bytes(range(255, -1, -1)) + b"\0"
_HAS_TABLE, _INTERLACED = 0x80, 0x40
_KEEP, _CLEAR, _RESTORE = 1, 2, 3
_DISPOSALS: dict[int, compositing.Disposal] = {_CLEAR: "clear", _RESTORE: "restore"}


class _Frame(NamedTuple):
    left: int
    top: int
    width: int
    height: int
    interlaced: int
    table: bytes
    lzw: bytes
    disposal: int
    delay_ms: int
    clear: int | None  # the transparent index


class _File(NamedTuple):
    width: int
    height: int
    frames: list[_Frame]
    extensions: dict[bytes, bytes]  # sub-blocks, by application name or by label
    trailer: bytes  # whatever follows the end


def probe(stream: BinaryIO) -> Layout:
    file = _parse(stream.read())
    transparent = any(frame.clear is not None for frame in file.frames)
    unread = (
        data for label, data in file.extensions.items() if label not in (_ICC, _XMP, _COMMENT)
    )
    extras = unknown_data(file.trailer, *unread)
    return Layout(file.width, file.height, 3 + transparent, len(file.frames), extras=extras)


def read(data: bytes) -> Picture:
    width, height, frames, extensions, _ = _parse(data)
    repeats = int.from_bytes(extensions.get(_LOOP, b"")[2:4], "little")
    metadata = Metadata(
        icc=_join(extensions.get(_ICC, b"")),
        xmp=extensions.get(_XMP, b"").removesuffix(_XMP_TRAILER),
        comment=_join(extensions.get(_COMMENT, b"")),
    )
    return Picture(
        compositing.composite(map(_decode, frames), width, height),
        delays_ms=[frame.delay_ms for frame in frames] if len(frames) > 1 else (),
        plays=0 if _LOOP in extensions and not repeats else repeats + 1,
        metadata=metadata,
        palette=_colours(frames[0]),
    )


def write(picture: Picture, encoding: Encoding) -> bytes:
    animated = len(picture.frames) > 1
    parts: list[bytes] = []
    for number, (indexed, left, top, disposal) in enumerate(_patches(picture, encoding.notes)):
        flags, table = _HAS_TABLE | indexed.bits - 1, indexed.palette[:, :3].tobytes()
        table = table.ljust(3 << indexed.bits, b"\0")
        if not number:
            common = table
            parts += _SCREEN.pack(b"GIF89a", picture.width, picture.height, flags | 0x70), table
            parts += _extensions(picture)
        if table == common:
            flags, table = 0, b""
        delay = min(round(picture.delays_ms[number] / 10), 0xFFFF) if animated else 0
        if animated and 10 * delay != picture.delays_ms[number]:
            encoding.notes.append("delays rounded to 10 ms")
        clear = np.flatnonzero(indexed.palette[:, 3] == 0)[:1].tolist()
        control = _CONTROL.pack(disposal << 2 | len(clear), delay, clear[0] if clear else 0)
        parts += _GRAPHIC, _split(control)
        parts += _IMAGE.pack(b",", left, top, *indexed.indices.shape[::-1], flags), table
        # LZW makes grain larger, by up to a half, which the default buffer has no room for.
        packed = imagecodecs.gif_encode(indexed.indices, out=2 * indexed.indices.size + 2048)
        parts.append(_parse(bytes(packed)).frames[0].lzw)
    return b"".join([*parts, b";"])


def _parse(data: bytes) -> _File:
    _, width, height, flags = _SCREEN.unpack_from(data)
    common = _table(data, _SCREEN.size, flags)
    at = _SCREEN.size + len(common)
    frames: list[_Frame] = []
    extensions: dict[bytes, bytes] = {}
    while (kind := data[at : at + 1]) != b";":
        if kind == b"!":
            label, start, at = data[at : at + 2], at + 2, _skip(data, at + 2)
            if label == _APPLICATION:
                label, start = data[start + 1 : start + 12], start + 12
            extensions[label] = data[start:at]
        elif kind == b",":
            _, left, top, across, down, flags = _IMAGE.unpack_from(data, at)
            table = _table(data, at + _IMAGE.size, flags)
            start = at + _IMAGE.size + len(table)
            at = _skip(data, start + 1)
            control, delay, clear = _CONTROL.unpack_from(extensions.pop(_GRAPHIC, bytes(5)), 1)
            if not frames:  # browsers let the first frame stretch the screen
                width, height = max(width, left + across), max(height, top + down)
            if across * down > 4 * width * height:
                raise ValueError("a frame is far larger than the picture")
            storage = flags & _INTERLACED, table or common, data[start:at]
            timing = control >> 2 & 7, 10 * delay, clear if control & 1 else None
            frames.append(_Frame(left, top, across, down, *storage, *timing))
        elif kind == b"\0":  # a stray terminator, which some encoders leave
            at += 1
        elif not kind and len(frames) == 1 and _LOOP not in extensions:
            break  # a still picture that lacks only the trailer
        else:
            raise ValueError("unknown block") if kind else EOFError
    return _File(width, height, frames, extensions, data[at + 1 :])


def _table(data: bytes, at: int, flags: int) -> bytes:
    return data[at : at + (6 << (flags & 7))] if flags & _HAS_TABLE else b""


def _skip(data: bytes, at: int) -> int:
    """The end of the sub-blocks that start at `at`."""
    try:
        while size := data[at]:
            at += size + 1
    except IndexError:
        raise EOFError from None
    return at + 1


def _join(blocks: bytes) -> bytes:
    parts, at = [], 0
    while at < len(blocks):
        parts.append(blocks[at + 1 : at + 1 + blocks[at]])
        at += blocks[at] + 1
    return b"".join(parts)


def _split(data: bytes) -> bytes:
    parts = (data[start : start + 255] for start in range(0, len(data), 255))
    return b"".join(bytes([len(part)]) + part for part in parts) + b"\0"


def _colours(frame: _Frame) -> Array:
    colours = palette.opaque_palette(frame.table.ljust(3 * (frame.clear or 0) + 3, b"\0"))
    if frame.clear is not None:
        colours[frame.clear, 3] = 0
    return colours


def _decode(frame: _Frame) -> compositing.Patch:
    size = frame.width, frame.height
    alone = [_SCREEN.pack(b"GIF89a", *size, _HAS_TABLE | 7), bytes(3 * palette.MAX_COLOURS)]
    alone += _IMAGE.pack(b",", 0, 0, *size, frame.interlaced), frame.lzw, b";"
    indices = imagecodecs.gif_decode(b"".join(alone), asrgb=False).reshape(size[::-1])
    pixels = palette.as_colours(palette.as_words(_colours(frame)).take(indices, mode="clip"))
    disposal = _DISPOSALS.get(frame.disposal, "keep")
    return compositing.Patch(pixels, frame.left, frame.top, True, disposal)


def _extensions(picture: Picture) -> list[bytes]:
    metadata, named = picture.metadata, {}
    if len(picture.frames) > 1 and picture.plays != 1:
        named[_LOOP] = _split(struct.pack("<BH", 1, min(max(picture.plays - 1, 0), 0xFFFF)))
    if metadata.icc:
        named[_ICC] = _split(metadata.icc)
    if metadata.xmp:
        named[_XMP] = metadata.xmp + _XMP_TRAILER
    blocks = [_APPLICATION + bytes([len(name)]) + name + body for name, body in named.items()]
    return [*blocks, _COMMENT + _split(metadata.comment)] if metadata.comment else blocks


def _patches(picture: Picture, notes: list[str]) -> Iterator[tuple[palette.Indexed, int, int, int]]:
    """Each frame's indices, left, top and disposal."""
    preferred, clear = picture.palette, np.zeros(1, np.uint32)
    if preferred is not None:
        clear = np.append(palette.as_words(preferred)[preferred[:, 3] == 0], clear)[:1]
    transparent = picture.has_alpha and not all(map(compositing.is_opaque, picture.frames))
    previous = None
    for frame in picture.frames:
        words = palette.as_words(frame)
        if transparent:
            alpha = frame[..., 3]
            if ((alpha > 0) & (alpha < 255)).any():
                notes.append("partial transparency made clear or opaque")
            words = np.where(alpha < 128, clear, palette.as_words(frame[..., :3]))
        area = compositing.changed_area(words, previous)
        choices = [words[area]]
        if previous is not None:
            # Leaving out what is on the screen already helps only if that is most of it, or if the
            # colours of several frames have piled up past 256.
            same = words[area] == previous[area]
            choices.insert(int(same.mean() < 0.5), np.where(same, clear, words[area]))
        indexed = next(filter(None, (palette.index_exactly(c, preferred) for c in choices)), None)
        if indexed is None:
            from seamcarve.files.quantising import quantise

            notes.append("reduced to 256 colours")
            wanted = choices[0] != clear
            # A picture that was indexed before is as grainy as it should be.
            indices, colours = quantise(words[area], wanted, dither=preferred is None)
            if not wanted.all():
                indices[~wanted] = len(colours)
                colours = np.vstack([colours, palette.as_colours(clear)])
            indexed = palette.Indexed(indices, colours)
        yield indexed, area[1].start, area[0].start, _CLEAR if transparent else _KEEP
        # Nothing drawn over a pixel can clear it, so transparent frames are stored whole.
        previous = None if transparent else words
