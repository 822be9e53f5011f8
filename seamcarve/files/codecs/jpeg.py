"""JPEG. libjpeg-turbo works straight on the arrays, and the segments are handled here."""

import io
import struct
from collections.abc import Callable
from typing import BinaryIO

import imagecodecs
import numpy as np

from seamcarve.files.codecs import Encoding, Layout
from seamcarve.files.codecs.jpeg_extras import extras
from seamcarve.files.codecs.jpeg_segments import END, START, Segments, frame_of, read_segments
from seamcarve.files.metadata import exif, photoshop
from seamcarve.files.picture import Metadata, Picture
from seamcarve.files.samples import widen
from seamcarve.image.pixels import Array

_APP0, _APP1, _APP2, _APP13, _COMMENT = 0xE0, 0xE1, 0xE2, 0xED, 0xFE
_PROGRESSIVE = {0xC2, 0xCA}
_SCALABLE = {0xC0, 0xC1, 0xC2}  # by the DCT, with Huffman codes
_JFIF, _ICC, _PHOTOSHOP = b"JFIF\0", b"ICC_PROFILE\0", b"Photoshop 3.0\0"
_XMP = b"http://ns.adobe.com/xap/1.0/\0"
_MODES = {1: "L", 3: "RGB", 4: "CMYK"}  # Pillow's, by channels
_BAND = 64  # rows
_MAX_BODY = 65_533  # of one segment


def probe(stream: BinaryIO) -> Layout:
    segments = read_segments(stream)
    marker, frame = frame_of(segments)
    bits, height, width, channels = struct.unpack_from(">BHHB", frame)
    if (bits, channels) == (9, 3):  # FFmpeg's lossless RGB, by a transform that only it undoes
        raise NotImplementedError
    return Layout(
        width,
        height,
        channels * (1 + (bits > 8)),
        orientation=exif.orientation(b"".join(_bodies(segments, _APP1, exif.PREFIX))),
        extras=extras(stream, segments),
        reductions=(1, 2, 4, 8) if bits == 8 and marker in _SCALABLE else (1,),
    )


def read(data: bytes, reduction: int = 1) -> Picture:
    stream = io.BytesIO(data)
    segments = read_segments(stream)
    marker, frame = frame_of(segments)
    bits, cmyk, progressive = frame[0], frame[5] == 4, marker in _PROGRESSIVE

    def decode(file: bytes) -> Array:
        return imagecodecs.jpeg_decode(file) if reduction == 1 else _reduced(file, frame, reduction)

    pixels = _decode_whole(decode, data, stream.tell(), bits, progressive=progressive)
    pixels = widen(pixels, bits)
    if cmyk:
        pixels = ~pixels  # Adobe stores paper, not ink, and everyone follows
    return Picture(
        [pixels],
        cmyk,
        metadata=_metadata(segments),
        bits=bits,
        lossless=False,
        subsampling=_subsampling(frame),
        progressive=progressive,
    )


def write(picture: Picture, encoding: Encoding) -> bytes:
    data = (_progressive if picture.progressive else _baseline)(picture, encoding.lossy_quality)
    segments = _describe(picture, encoding.notes)
    header = b"".join(struct.pack(">BBH", 0xFF, m, len(body) + 2) + body for m, body in segments)
    own_jfif = 2 + int.from_bytes(data[4:6]) if data[3] == _APP0 else 0
    return b"".join([START, header, memoryview(data)[2 + own_jfif :]])


def _baseline(picture: Picture, quality: int) -> bytes | bytearray:
    space = "CMYK" if picture.cmyk else None
    return imagecodecs.jpeg_encode(
        ~picture.frames[0] if picture.cmyk else picture.frames[0],
        quality,
        colorspace=space,
        outcolorspace=space,
        subsampling=picture.subsampling if picture.channels == 3 else None,
        optimize=True,
    )


def _progressive(picture: Picture, quality: int) -> bytes:
    """imagecodecs writes only one scan."""
    from PIL import Image

    from seamcarve.files.codecs.pillow import buffering

    image = Image.frombytes(_MODES[picture.channels], picture.size, picture.frames[0].tobytes())
    subsampling = ":".join(picture.subsampling if picture.channels == 3 else "444")
    # Noise at quality 100 takes under 2 bytes a sample, counting those that fill the last blocks.
    with buffering(2 * picture.channels * (picture.width + 16) * (picture.height + 16)):
        stream = io.BytesIO()
        image.save(stream, "JPEG", quality=quality, subsampling=subsampling, progressive=True)
    return stream.getvalue()


def _bodies(segments: Segments, marker: int, prefix: bytes) -> list[bytes]:
    return [body[len(prefix) :] for m, body in segments if m == marker and body.startswith(prefix)]


def _reduced(data: bytes, frame: bytes, reduction: int) -> Array:
    """Decode fewer pixels from each block. imagecodecs cannot, so this loads Pillow."""
    from PIL import Image

    height, width, channels = struct.unpack_from(">xHHB", frame)
    mode = _MODES[channels]
    width, height = -(-width // reduction), -(-height // reduction)
    image = Image.frombytes(mode, (width, height), data, "jpeg", mode, "", reduction, 0)
    pixels = np.empty((height, width, channels)[: 2 + (channels > 1)], np.uint8)
    for top in range(0, height, _BAND):  # all at once, Pillow would hold two more copies
        pixels[top : top + _BAND] = image.crop((0, top, width, min(top + _BAND, height)))
    return pixels


def _decode_whole(
    decode: Callable[[bytes], Array], data: bytes, scan: int, bits: int, *, progressive: bool
) -> Array:
    """Decode, and refuse data that runs out: libjpeg would quietly finish the picture in grey."""
    ends = data.endswith(END) or data.find(END, scan) >= 0
    if progressive and not ends:
        raise EOFError
    pixels = decode(data if ends else data + END)
    if not ends or (pixels[-1, -1] == 1 << bits - 1).all():
        # More data changes the picture only if the decoder was still wanting some.
        longer = data[:scan] + data[scan:].partition(END)[0] + b"\x5a\xa5" * 32 + END
        if not np.array_equal(pixels, decode(longer)):
            raise EOFError
    return pixels


def _subsampling(frame: bytes) -> str:
    """The coarsest of the usual three that is no coarser than the source's."""
    if frame[5] != 3:
        return "444"
    luma, *chroma = frame[7:14:3]
    if any(luma >> 4 < 2 * (factors >> 4) for factors in chroma):
        return "444"
    return "422" if any(luma & 15 < 2 * (factors & 15) for factors in chroma) else "420"


def _metadata(segments: Segments) -> Metadata:
    exif_data = b"".join(_bodies(segments, _APP1, exif.PREFIX))
    dpi = None
    for jfif in _bodies(segments, _APP0, _JFIF):
        unit, x, y = struct.unpack_from(">2xBHH", jfif.ljust(7, b"\0"))
        if unit in (1, 2) and x and y:
            dpi = (x, y) if unit == 1 else (x * 2.54, y * 2.54)
    return Metadata(
        icc=b"".join(part[2:] for part in sorted(_bodies(segments, _APP2, _ICC))),
        exif=exif_data,
        xmp=next(iter(_bodies(segments, _APP1, _XMP)), b""),
        iptc=photoshop.find_iptc(b"".join(_bodies(segments, _APP13, _PHOTOSHOP))),
        dpi=dpi,
        comment=b"\n".join(_bodies(segments, _COMMENT, b"")),
    )


def _describe(picture: Picture, notes: list[str]) -> Segments:
    metadata, segments = picture.metadata, []
    if metadata.dpi or not picture.cmyk:
        x, y = (min(max(round(value), 1), 0xFFFF) for value in metadata.dpi or (1, 1))
        segments.append((_APP0, _JFIF + struct.pack(">BBBHH2x", 1, 1, bool(metadata.dpi), x, y)))
    exif_data = metadata.exif
    if len(exif.PREFIX + exif_data) > _MAX_BODY:
        exif_data = exif.without(exif_data, exif.MAKER_NOTE)
        if len(exif.PREFIX + exif_data) <= _MAX_BODY:
            notes.append("maker note dropped, as it is too long for JPEG")
    for name, prefix, body in ("EXIF", exif.PREFIX, exif_data), ("XMP", _XMP, metadata.xmp):
        if len(prefix + body) > _MAX_BODY:
            notes.append(f"dropped the {name}, as it is too long for JPEG")
        elif body:
            segments.append((_APP1, prefix + body))
    parts = _split(metadata.icc, _MAX_BODY - len(_ICC) - 2)
    segments += [(_APP2, _ICC + bytes([n, len(parts)]) + part) for n, part in enumerate(parts, 1)]
    resources = metadata.iptc and photoshop.wrap_iptc(metadata.iptc)
    parts = _split(resources, _MAX_BODY - len(_PHOTOSHOP))
    segments += [(_APP13, _PHOTOSHOP + part) for part in parts]
    return segments + [(_COMMENT, part) for part in _split(metadata.comment, _MAX_BODY)]


def _split(data: bytes, size: int) -> list[bytes]:
    return [data[start : start + size] for start in range(0, len(data), size)]
