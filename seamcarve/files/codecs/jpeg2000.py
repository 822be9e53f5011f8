"""JPEG 2000, in a JP2 file or as a bare codestream, by imagecodecs. Pillow cuts it to 8 bits."""

import io
import struct
from typing import BinaryIO, NamedTuple

import imagecodecs
import numpy as np

from seamcarve.files.codecs import Encoding, Layout, heif_boxes
from seamcarve.files.formats import J2K
from seamcarve.files.metadata import exif
from seamcarve.files.picture import Metadata, Picture
from seamcarve.files.samples import to_depth, to_dtype, to_unit, widen
from seamcarve.image.pixels import Array

_CMYK, _SRGB, _SYCC = (b"\1\0\0" + number.to_bytes(4) for number in (12, 16, 18))
_XMP = bytes.fromhex("be7acfcb97a942e89c71999491e3afac")
_GEOTIFF = bytes.fromhex("b14bf8bd083d4b43a5ae8cd7d5a6ce03")
_EXIF = b"JpgTiffExif->JP2"
_USUAL_CHROMA = {(1, 1), (2, 1), (2, 2)}
_LUMA = np.array([0.299, 0.587, 0.114], np.float32)


class _File(NamedTuple):
    width: int
    height: int
    depths: list[int]  # of each channel, once any palette is applied
    steps: set[tuple[int, int]]  # between a channel's samples, across and down
    colour: bytes  # the body of the box that names the colour space
    extensions: dict[bytes, bytes]  # by UUID
    by_ffmpeg: bool


def probe(stream: BinaryIO) -> Layout:
    file = _parse(stream.read())
    size = len(file.depths) * (1 + (max(file.depths) > 8))
    extras = ("GeoTIFF tags",) * (_GEOTIFF in file.extensions)
    orientation = exif.orientation(file.extensions.get(_EXIF, b""))
    return Layout(file.width, file.height, size, 1, orientation, extras)


def read(data: bytes) -> Picture:
    file = _parse(data)
    bits, icc = file.depths[0], file.colour[3:] if file.colour[:1] in (b"\2", b"\3") else b""
    if len(set(file.depths)) > 1 or not file.steps <= _USUAL_CHROMA:
        bits, pixels = 8, _read_with_pillow(data)
    else:
        # With no profile to apply, OpenJPEG leaves the samples as they are.
        plain = data.replace(file.colour, _SRGB.ljust(len(file.colour), b"\0"), 1) if icc else data
        samples = imagecodecs.jpeg2k_decode(plain, planar=False, numthreads=1)
        if samples.dtype.kind == "i":
            samples = samples.astype(np.int32) + (1 << bits - 1)
        pixels = widen(samples, bits)
    if pixels.shape[1::-1] != (file.width, file.height):
        raise ValueError("the picture is not of the size stated")
    if file.by_ffmpeg and len(file.depths) > 2 and (file.colour == _SYCC or len(file.steps) > 1):
        pixels = _from_video_range(pixels)
    tags, xmp = (file.extensions.get(name, b"") for name in (_EXIF, _XMP))
    cmyk = file.colour == _CMYK and len(file.depths) == 4
    return Picture([pixels], cmyk, metadata=Metadata(icc=icc, exif=tags, xmp=xmp), bits=bits)


def write(picture: Picture, encoding: Encoding) -> bytes:
    frame = picture.frames[0]
    bits = 8 if frame.itemsize == 1 else picture.bits or 16
    data = imagecodecs.jpeg2k_encode(
        to_depth(frame, bits),
        codecformat="J2K" if encoding.format == J2K else "JP2",
        planar=False,
        bitspersample=bits,
        reversible=True,
        numthreads=1,
        out=2 * frame.nbytes + 4096,  # grain grows, which the default buffer has no room for
    )
    extensions = {_EXIF: picture.metadata.exif, _XMP: picture.metadata.xmp}
    boxes = [(b"uuid", name + body) for name, body in extensions.items() if body]
    if not boxes:
        return bytes(data)
    *header, codestream = heif_boxes.split(bytes(data))
    return heif_boxes.join([*header, *boxes, codestream])


def _parse(data: bytes) -> _File:
    boxes = [(b"jp2c", data)] if data.startswith(b"\xff") else heif_boxes.split(data)
    first = dict(reversed(boxes))
    header, stream = dict(reversed(heif_boxes.split(first.get(b"jp2h", b"")))), first[b"jp2c"]
    right, bottom, left, top, count = struct.unpack_from(">8x4I16xH", stream)
    channels = list(struct.iter_unpack("BBB", stream[42 : 42 + 3 * count]))
    table = header.get(b"pclr")
    codes = table[3 : 3 + table[2]] if table else bytes(code for code, _, _ in channels)
    depths = [(code & 0x7F) + 1 for code in codes]
    if len(depths) > 4 or max(depths) > 16:
        raise NotImplementedError
    return _File(
        right - left,
        bottom - top,
        depths,
        {(across, down) for _, across, down in channels},
        header.get(b"colr", b""),
        {body[:16]: body[16:].removeprefix(exif.PREFIX) for name, body in boxes if name == b"uuid"},
        b"\0\1Lavc" in stream[:512],
    )


def _read_with_pillow(data: bytes) -> Array:
    """For channels of unlike depths or unusual steps, which imagecodecs refuses."""
    from PIL.Jpeg2KImagePlugin import Jpeg2KImageFile

    from seamcarve.files.codecs import pillow

    with pillow.opening():
        return pillow.pixels_of(Jpeg2KImageFile(io.BytesIO(data)))


def _from_video_range(pixels: Array) -> Array:
    """FFmpeg stores video's narrow range under the name of the full one, and reads it back so."""
    colour = to_unit(pixels[..., :3])
    luma = colour @ _LUMA[:, None]
    full = (luma * 255 - 16) / 219 + (colour - luma) * (255 / 224)
    return np.dstack([to_dtype(full, pixels.dtype), pixels[..., 3:]])
