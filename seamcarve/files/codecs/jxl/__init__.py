"""JPEG XL. imagecodecs passes only pixels, so we read the headers around them, and rewrite them."""

from typing import BinaryIO

import imagecodecs
import numpy as np

from seamcarve.base.errors import ReadError
from seamcarve.files.codecs import Encoding, Layout, heif_boxes
from seamcarve.files.codecs.jxl import colour as colours
from seamcarve.files.codecs.jxl import frames, icc
from seamcarve.files.codecs.jxl import header as headers
from seamcarve.files.codecs.jxl.bits import Reader
from seamcarve.files.codecs.jxl.header import Colour, Header, Parts
from seamcarve.files.metadata import exif
from seamcarve.files.picture import Metadata, Picture
from seamcarve.files.samples import contiguous, to_depth, to_dtype, unpremultiplied, widen
from seamcarve.image.pixels import Array

_LOSSLESS_EFFORT, _LOSSY_EFFORT = 3, 4
_LONGEST_BOX = 1 << 26
_SIGNATURE = [(b"JXL ", b"\r\n\x87\n"), (b"ftyp", b"jxl \0\0\0\0jxl ")]


def probe(stream: BinaryIO) -> Layout:
    bits, boxes = _open(stream.read())
    (header, _), count = headers.read(bits), 1
    if any(channel.kind == headers.BLACK for channel in header.extra):
        raise ReadError("the JPEG XL holds CMYK. Convert it to TIFF.")
    if header.tick_ms:
        if header.colour.icc:  # which does not say how long it is
            icc.read(bits)
        count = sum(1 for _ in frames.durations(bits, header))
    extras = ("a gain map",) * (b"jhgm" in boxes)
    extras += ("content credentials",) * (b"jumdc2pa" in boxes.get(b"jumb", b"")[:40])
    extras += ("extra channels",) * header.has_more_than_alpha
    size = ((1 if header.colour.grey else 3) + bool(header.alpha)) * _dtype(header).itemsize
    return Layout(*header.size, size, count, header.orientation, extras)


def read(data: bytes) -> Picture:
    bits, boxes = _open(data)
    header, parts = headers.read(bits)
    metadata = Metadata(icc=icc.read(bits)) if header.colour.icc else colours.tags_of(header.colour)
    bits.align()
    body = memoryview(bits.data)[bits.at // 8 :]
    delays = [ticks * (header.tick_ms or 0) for ticks in frames.durations(bits, header)]
    # XYB decodes to whatever depth and colours the header names, but not to a profile's.
    linear = header.xyb and header.colour.icc
    colour = Colour(header.colour.grey, transfer=headers.LINEAR) if linear else header.colour
    if header.xyb:
        depth = 32 if linear or _dtype(header).kind == "f" else max(header.bits, 8)
        parts = parts._replace(depth=headers.depth_bits(depth), colour=headers.colour_bits(colour))
        stream = parts.joined() + body
    else:
        depth, stream = header.bits, bits.data
        if header.alpha and depth < min(header.alpha.bits, 8):  # alpha would get the lesser depth
            raise NotImplementedError
        if header.floating and depth not in (16, 32):  # imagecodecs has no dtype for others
            raise NotImplementedError
    decoded = imagecodecs.jpegxl_decode(stream, keeporientation=True)
    pixels = [
        _finish(frame, header, depth, metadata.icc * linear)
        for frame in (decoded if len(delays) > 1 else [decoded])
    ]
    tags, xmp = exif.from_box(boxes.get(b"Exif", b"")), boxes.get(b"xml ", b"")
    return Picture(
        pixels,
        delays_ms=delays if len(delays) > 1 else (),
        plays=header.plays,
        metadata=metadata._replace(exif=tags, xmp=xmp, nits=header.nits),
        bits=None if _dtype(header).kind == "f" else header.bits,
        lossless=not header.xyb and b"jbrd" not in boxes,  # a repacked JPEG
    )


def write(picture: Picture, encoding: Encoding) -> bytes:
    metadata, lossless = picture.metadata, encoding.lossless(picture) or encoding.quality == 100
    dtype = picture.frames[0].dtype
    if dtype == np.float64:
        encoding.notes.append("floating point scaled to 32 bits")
    depth = 32 if dtype.kind == "f" else (dtype == np.uint16 and picture.bits) or 8 * dtype.itemsize
    colour = colours.encoding_of(metadata, grey=picture.channels < 3, lossless=lossless)
    profile = icc.write(metadata.icc) if colour.icc else ""
    nits, count, body = colours.nits_of(metadata, colour), len(picture.frames), []
    for number, (frame, delay) in enumerate(zip(picture.frames, picture.delays_ms, strict=True), 1):
        # One at a time: no one call takes an animation of grey and alpha in every version.
        if lossless:
            samples = contiguous(_levels(frame, depth))
            still = imagecodecs.jpegxl_encode(samples, effort=_LOSSLESS_EFFORT, bitspersample=depth)
        else:
            samples = contiguous(_for_xyb(frame, depth, colour, metadata.icc, nits))
            still = imagecodecs.jpegxl_encode(samples, encoding.lossy_quality, effort=_LOSSY_EFFORT)
        bits, _ = _open(bytes(still))
        header, parts = headers.read(bits)
        bits.align()
        if count > 1:  # with no duration, a frame would be a layer of the next
            body.append(frames.animated(bits, header, max(round(delay), 1), last=number == count))
        else:
            body.append(bits.data[bits.at // 8 :])
    modular_16bit = header.modular_16bit
    if not lossless and picture.has_alpha:
        modular_16bit = depth <= 12
        parts = parts._replace(channels=headers.xyb_alpha_bits(depth, modular_16bit=modular_16bit))
    parts = parts._replace(
        presentation=headers.animation_bits(picture.plays) if count > 1 else Parts().presentation,
        depth=headers.depth_bits(depth),
        colour=headers.colour_bits(colour),
        tone=headers.tone_bits(nits),
    )
    stream = b"".join([parts.joined(profile), *body])
    level_5 = modular_16bit and picture.width * picture.height <= 1 << 28
    boxes = [(b"jxll", b"\x0a")] * (not level_5)
    boxes += [(b"Exif", bytes(4) + metadata.exif)] * bool(metadata.exif)
    boxes += [(b"xml ", metadata.xmp)] * bool(metadata.xmp)
    return heif_boxes.join([*_SIGNATURE, *boxes, (b"jxlc", stream)]) if boxes else stream


def _open(data: bytes) -> tuple[Reader, dict[bytes, bytes]]:
    """The codestream, and the container's other boxes, if there is a container."""
    if data.startswith(b"\xff"):
        return Reader(data), {}
    boxes, pieces = {}, {}
    for name, body in heif_boxes.split(data):
        if name == b"brob":
            name, body = body[:4], bytes(imagecodecs.brotli_decode(body[4:], out=_LONGEST_BOX))
        if name == b"jxlp":  # numbered, with the highest bit set in the last
            pieces[body[:4]] = body[4:]
        else:
            boxes[name] = body
    stream = boxes.pop(b"jxlc", b"") or b"".join(pieces[number] for number in sorted(pieces))
    return Reader(stream), boxes


def _dtype(header: Header) -> np.dtype[np.generic]:
    if header.floating or header.bits > 16:
        return np.dtype(np.float32)
    return np.dtype(np.uint8 if header.bits <= 8 else np.uint16)


def _finish(frame: Array, header: Header, depth: int, profile: bytes) -> Array:
    """A frame as decoded at `depth`, and in linear light if there is a profile, as a picture's."""
    if header.has_more_than_alpha:
        frame = _without_extras(frame, header)
    if frame.dtype.kind == "u":
        frame = widen(frame, depth)
    if header.alpha and header.alpha.premultiplied:
        frame = unpremultiplied(frame)
    if profile:
        light = np.atleast_3d(frame)[..., : 1 if header.colour.grey else 3]
        light[:] = colours.from_linear(light, profile)
    frame = to_dtype(frame, _dtype(header))
    if profile and frame.dtype == np.uint16:  # the levels that its bits have
        return widen(to_depth(frame, header.bits), header.bits)
    return frame


def _without_extras(frame: Array, header: Header) -> Array:
    """Colour and alpha. Before 2027, imagecodecs leaves the rest out, or gives grey's as planes."""
    count = 1 if header.colour.grey else 3
    if frame.shape != (*header.size[::-1], count + len(header.extra)):
        return frame[0] if count == 1 and not header.alpha else frame
    kept = [*range(count), *([count + header.extra.index(header.alpha)] if header.alpha else [])]
    return frame.take(kept if len(kept) > 1 else 0, axis=2)


def _levels(samples: Array, depth: int) -> Array:
    """As numbers of `depth` bits, or as the floats that 32 stands for."""
    return to_dtype(samples, np.dtype(np.float32)) if depth == 32 else to_depth(samples, depth)


def _for_xyb(frame: Array, depth: int, colour: Colour, profile: bytes, nits: float) -> Array:
    """imagecodecs takes 8 bits for sRGB and floats for linear sRGB, and makes XYB of either."""
    if frame.dtype == np.uint8 and colour == Colour(colour.grey) and nits == headers.USUAL_NITS:
        return frame
    planes, count = np.atleast_3d(frame), 1 if colour.grey else 3
    light = colours.to_linear(planes[..., :count], colour, profile, nits)
    if planes.shape[2] == count:
        return light.reshape(frame.shape)
    alpha = _levels(planes[..., count], depth)
    if depth < 32:
        # A float is stored as the integer with its bits, so these come out as the header's alpha.
        # Real floats take five times the room, and some readers refuse them beside integers.
        if not np.uint32(1).view(np.float32) > 0:  # libjxl would blur the colour, as invisible
            raise ValueError("another library has turned off subnormal floats")
        alpha = alpha.astype(np.uint32).view(np.float32)
    return np.dstack([light, alpha])
