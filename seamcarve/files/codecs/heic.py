"""HEIC, by pillow-heif. It is an extra because its wheel is under the GPL."""

import io
from types import ModuleType
from typing import Any, BinaryIO

import numpy as np

from seamcarve.base.errors import ReadError, SeamcarveError, WriteError
from seamcarve.files.codecs import Encoding, Layout, heif_boxes
from seamcarve.files.metadata import exif
from seamcarve.files.picture import Metadata, Picture
from seamcarve.files.samples import to_depth, unpremultiplied, video_depth, widen

_LOSSLESS = -1
_MODES = {1: "L", 2: "LA", 3: "RGB", 4: "RGBA"}


def probe(stream: BinaryIO) -> Layout:
    # libheif turns the picture upright itself.
    data = stream.read()
    file, container = _open(data), heif_boxes.Heif(data)
    size = len(file.mode.partition(";")[0]) * (1 + (file.info["bit_depth"] > 8))
    extras = container.extras() + ("a sequence of pictures",) * (b"moov" in container.boxes)
    return Layout(file.size[0], file.size[1], size, extras=extras, turned=container.orientation)


def read(data: bytes) -> Picture:
    file = _open(data)
    info = file.info
    colour, icc = info.get("nclx_profile", {}), info.get("icc_profile") or b""
    metadata = Metadata(
        icc=icc,
        cicp=heif_boxes.cicp_of(
            colour.get("color_primaries", 2), colour.get("transfer_characteristics", 2), icc
        ),
        exif=(info.get("exif") or b"").removeprefix(exif.PREFIX),
        xmp=info.get("xmp") or b"",
    )
    pixels = widen(np.asarray(file)[:, : file.size[0]], info["bit_depth"])
    pixels = heif_boxes.Heif(data).as_coded(pixels)
    return Picture(
        [unpremultiplied(pixels) if file.premultiplied_alpha else pixels],
        metadata=metadata,
        bits=info["bit_depth"],
        lossless=colour.get("matrix_coefficients") == 0,
        subsampling=str(info.get("chroma", 444)),
    )


def write(picture: Picture, encoding: Encoding) -> bytes:
    frame, metadata, lossless = picture.frames[0], picture.metadata, encoding.lossless(picture)
    bits = video_depth(picture, encoding.notes)
    primaries, transfer, icc = heif_boxes.colour_tags(metadata)
    stream = io.BytesIO()
    _library(WriteError).encode(
        _MODES[picture.channels] + (f";{bits}" if bits > 8 else ""),
        (picture.width, picture.height),
        to_depth(frame, bits).tobytes(),
        stream,
        quality=_LOSSLESS if lossless else encoding.lossy_quality,
        chroma="444" if lossless else picture.subsampling,
        enc_params={"preset": "ultrafast"},
        bit_depth=bits,
        color_primaries=primaries,
        transfer_characteristics=transfer,
        matrix_coefficients=0 if lossless and picture.channels > 2 else 6,
        full_range_flag=1,
        icc_profile=icc or None,
        exif=exif.PREFIX + metadata.exif if metadata.exif else None,
        xmp=metadata.xmp or None,
    )
    return stream.getvalue()


def _library(error: type[SeamcarveError]) -> ModuleType:
    try:
        import pillow_heif
    except ImportError:
        raise error("this needs the HEIC extra. Run pip install 'seamcarve[heic]'.") from None
    return pillow_heif


def _open(data: bytes) -> Any:
    return _library(ReadError).open_heif(data, convert_hdr_to_8bit=False, hdr_to_16bit=False)
