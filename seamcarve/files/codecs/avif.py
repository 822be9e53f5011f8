"""AVIF. imagecodecs has the depth and the lossless mode, and Pillow the delays of an animation."""

import io
import struct
from typing import BinaryIO, NamedTuple

import imagecodecs
import numpy as np
from PIL import Image, ImageSequence
from PIL.AvifImagePlugin import AvifImageFile

from seamcarve.files.codecs import Encoding, Layout, heif_boxes, pillow
from seamcarve.files.codecs.heif_boxes import Heif
from seamcarve.files.metadata import exif
from seamcarve.files.picture import Metadata, Picture
from seamcarve.files.samples import grey_as_rgb, to_depth, video_depth, widen

_SPEED = 8
_LOSSLESS = 100
_IDENTITY, _BT601 = 0, 6  # matrices: only the first can be lossless


class _Header(NamedTuple):
    size: tuple[int, int]
    channels: int
    orientation: int
    metadata: Metadata
    animation: AvifImageFile | None = None


def probe(stream: BinaryIO) -> Layout:
    file = Heif(stream.read())
    header = _header(file)
    size = header.channels * (1 + (_coding(file)[0] > 8))
    height, width = (part.stop - part.start for part in _clean_aperture(file, *header.size))
    frames = header.animation.n_frames if header.animation else 1
    return Layout(width, height, size, frames, header.orientation, file.extras())


def read(data: bytes) -> Picture:
    file = Heif(data)
    size, _, _, metadata, image = _header(file)
    bits, subsampling = _coding(file)
    colour = file.properties.get(b"nclx")
    primaries, transfer, matrix = struct.unpack_from(">3H", colour) if colour else (2, 2, 2)
    metadata = metadata._replace(cicp=heif_boxes.cicp_of(primaries, transfer, metadata.icc))
    frames, delays, losses = [], [], []
    if not image or image.n_frames == 1:
        frames.append(widen(imagecodecs.avif_decode(data, numthreads=1), bits))
    else:
        for frame in ImageSequence.Iterator(image):
            frames.append(file.as_coded(pillow.pixels_of(frame)))
            delays.append(frame.info["duration"])
        losses += [f"{bits} bits scaled to 8"] * (bits > 8)
    if frames[0].shape[1::-1] != size:
        raise ValueError("the picture is not of the size stated")
    return Picture(
        [np.ascontiguousarray(frame[_clean_aperture(file, *size)]) for frame in frames],
        delays_ms=delays,
        metadata=metadata,
        bits=min(bits, 8 * frames[0].itemsize),
        lossless=matrix == _IDENTITY,
        subsampling=subsampling,
        losses=tuple(losses),
    )


def write(picture: Picture, encoding: Encoding) -> bytes:
    frame, lossless = picture.frames[0], encoding.lossless(picture)
    if len(picture.frames) > 1:  # imagecodecs has one delay for all frames
        return _write_animation(picture, encoding)
    bits = video_depth(picture, encoding.notes)
    quality = _LOSSLESS if lossless else encoding.lossy_quality
    exact = quality == _LOSSLESS and picture.channels > 2
    chroma = "444" if exact else picture.subsampling
    if picture.channels < 3 and quality < _LOSSLESS:
        # Given grey, imagecodecs is lossless whatever the quality.
        frame, chroma = grey_as_rgb(frame), "400"
    primaries, transfer, icc = heif_boxes.colour_tags(picture.metadata)
    data = imagecodecs.avif_encode(
        to_depth(frame, bits),
        quality,
        speed=_SPEED,
        bitspersample=bits,
        pixelformat="yuv" + chroma,
        primaries=primaries,
        transfer=transfer,
        matrix=_IDENTITY if exact else _BT601,
        numthreads=1,
    )
    return heif_boxes.add_metadata(bytes(data), picture.metadata._replace(icc=icc))


def _header(file: Heif) -> _Header:
    """A still's is read here: Pillow refuses one with odd EXIF, or whose alpha states no size."""
    if b"moov" in file.boxes:
        with pillow.opening():
            image = AvifImageFile(io.BytesIO(file.data))
        # Pillow has set the orientation to the container's, which is the one that counts.
        tags = bytes(image.info.get("exif", b"")).removeprefix(exif.PREFIX)
        icc, xmp = image.info.get("icc_profile", b""), image.info.get("xmp", b"")
        metadata, channels = Metadata(icc, exif=tags, xmp=xmp), pillow.pixel_bytes(image)
        return _Header(image.size, channels, exif.orientation(tags), metadata, image)
    properties = file.properties
    alpha = any(b"alpha" in item.properties.get(b"auxC", b"") for item in file.items.values())
    icc = properties.get(b"prof") or properties.get(b"rICC", b"")
    tags, xmp = exif.from_box(file.description(b"Exif")), file.description(b"mime")
    size, channels = struct.unpack(">4xII", properties[b"ispe"]), 1 if file.monochrome else 3
    return _Header(size, channels + alpha, file.orientation, Metadata(icc, exif=tags, xmp=xmp))


def _coding(file: Heif) -> tuple[int, str]:
    """The bit depth and the chroma subsampling."""
    flags = file.properties.get(b"av1C", bytes(3))[2]
    bits = 12 if flags & 0x20 else 10 if flags & 0x40 else 8
    return bits, {0x0C: "420", 0x08: "422"}.get(flags & 0x1C, "444")


def _clean_aperture(file: Heif, width: int, height: int) -> tuple[slice, slice]:
    """The rows and columns to show, which neither library crops to."""
    if box := file.properties.get(b"clap"):
        numbers = struct.unpack(">4IiIiI", box)
        across, down, x, y = (a / b for a, b in zip(numbers[::2], numbers[1::2], strict=True))
        left, top = int(x + (width - across) / 2), int(y + (height - down) / 2)
        if 0 <= left <= width - across and 0 <= top <= height - down:
            return slice(top, top + int(down)), slice(left, left + int(across))
    return slice(0, height), slice(0, width)


def _write_animation(picture: Picture, encoding: Encoding) -> bytes:
    metadata = picture.metadata
    if encoding.lossless(picture):
        encoding.notes.append("animation is not quite lossless")
    if picture.plays:
        encoding.notes.append("animation loops for ever")
    first, *rest = map(Image.fromarray, picture.frames)
    stream = io.BytesIO()
    first.save(
        stream,
        "AVIF",
        save_all=True,
        append_images=rest,
        duration=[max(round(delay), 1) for delay in picture.delays_ms],
        quality=_LOSSLESS if encoding.lossless(picture) else encoding.lossy_quality,
        subsampling=":".join("400" if picture.channels == 1 else picture.subsampling),
        speed=_SPEED,
        max_threads=1,
        icc_profile=metadata.icc,
        exif=exif.without(metadata.exif, exif.ORIENTATION),  # Pillow would rewrite it, and may fail
        xmp=metadata.xmp,
    )
    return heif_boxes.without_dates(stream.getvalue())
