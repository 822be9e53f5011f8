"""TIFF, written tag by tag: tifffile cannot write EXIF's directories."""

import io
from collections.abc import Iterator, Sequence

import imagecodecs
import numpy as np

from seamcarve.base.errors import WriteError
from seamcarve.files import palette
from seamcarve.files.metadata import exif, ifd
from seamcarve.files.picture import Picture
from seamcarve.files.samples import narrow, pack_rows
from seamcarve.image.pixels import Array

XMP, IPTC, ICC = 700, 33723, 34675
_WIDTH, _HEIGHT, _BITS, _COMPRESSION, _PHOTOMETRIC = 256, 257, 258, 259, 262
_OFFSETS, _SAMPLES, _STRIP_ROWS, _BYTE_COUNTS, _PLANAR = 273, 277, 278, 279, 284
_PREDICTOR, _COLOUR_MAP, _EXTRA_SAMPLES, _SAMPLE_FORMAT, _YCBCR_POSITION = 317, 320, 338, 339, 531
_MIN_IS_WHITE, _GREY, _RGB, _INDEXED, _CMYK = 0, 1, 2, 3, 5
_NONE, _GROUP_4, _DEFLATE, _HORIZONTAL, _STRAIGHT_ALPHA, _FLOAT = 1, 4, 8, 2, 2, 3
_STRIP_BYTES = 1 << 18
_MAX_OFFSET = (1 << 32) - (1 << 26)  # offsets have 32 bits, and the tags follow the pixels


def write(pages: Sequence[Picture]) -> bytes:
    directories = [ifd.parse(page.metadata.exif) for page in pages]
    # Pages come from one TIFF, so those that have EXIF agree on its byte order.
    (order,) = {tags.order for tags in directories if tags.fields or tags.children} or {"<"}
    for tags in directories:
        tags.order = order
    file, maker_note = exif.start_with_maker_note(directories[0])
    link = 4
    for page, tags in zip(pages, directories, strict=True):
        values = _describe(page, tags)
        offsets = [len(file)]
        for strip in _strips(values, tags):
            file += strip
            offsets.append(len(file))
            if len(file) > _MAX_OFFSET:
                raise WriteError("the output is over TIFF's limit of 4 GB. Ask for a smaller size.")
        tags.set(_OFFSETS, ifd.LONG, *offsets[:-1])
        tags.set(_BYTE_COUNTS, ifd.LONG, *np.diff(offsets))
        link = ifd.append(file, tags, link, maker_note)
    return bytes(file)


def _describe(page: Picture, tags: ifd.Directory) -> Array:
    """Set every tag but those for the strips, and return the rows to store."""
    values, channels = page.frames[0], page.channels
    bits, model = 8 * values.itemsize, _CMYK if page.cmyk else _RGB if channels > 2 else _GREY
    if channels == 3 and (indexed := palette.index_like_source(page)):
        values, channels, model = indexed.indices[0], 1, _INDEXED
        table = np.zeros((3, palette.MAX_COLOURS), int)
        table[:, : len(indexed.palette)] = indexed.palette[:, :3].T
        tags.set(_COLOUR_MAP, ifd.SHORT, *(257 * table).flat)
    elif (
        channels == 1 and page.bits in (1, 2, 4) and (low := narrow(values, page.bits)) is not None
    ):
        values, bits = pack_rows(low, page.bits), page.bits
    compression = _DEFLATE if page.compressed else _NONE
    if bits == 1 and page.compressed:
        values, model, compression = ~values, _MIN_IS_WHITE, _GROUP_4
    tags.set(_WIDTH, ifd.LONG, page.width)
    tags.set(_HEIGHT, ifd.LONG, page.height)
    tags.set(_BITS, ifd.SHORT, *[bits] * channels)
    tags.set(_SAMPLES, ifd.SHORT, channels)
    tags.set(_PHOTOMETRIC, ifd.SHORT, model)
    tags.set(_PLANAR, ifd.SHORT, 1)
    tags.set(_COMPRESSION, ifd.SHORT, compression)
    tags.fields.pop(_YCBCR_POSITION, None)
    if page.has_alpha:
        tags.set(_EXTRA_SAMPLES, ifd.SHORT, _STRAIGHT_ALPHA)
    if values.dtype.kind == "f":
        tags.set(_SAMPLE_FORMAT, ifd.SHORT, *[_FLOAT] * channels)
    elif page.compressed and bits >= 8 and model != _INDEXED:
        tags.set(_PREDICTOR, ifd.SHORT, _HORIZONTAL)
    metadata = page.metadata
    if metadata.dpi:
        exif.set_dpi(tags, metadata.dpi)
    iptc = metadata.iptc + bytes(-len(metadata.iptc) % 4)
    blocks = (
        (ICC, ifd.UNDEFINED, metadata.icc),
        (XMP, ifd.BYTE, metadata.xmp),
        (IPTC, ifd.LONG, iptc),
    )
    tags.fields |= {tag: ifd.Field(kind, data) for tag, kind, data in blocks if data}
    return values


def _group_4(rows: Array, width: int) -> bytes:
    """Packed bits in CCITT's Group 4, as scanners and fax machines store them."""
    from PIL import Image

    stream = io.BytesIO()
    image = Image.frombytes("1", (width, len(rows)), rows.tobytes())
    image.save(stream, "TIFF", compression="group4", strip_size=rows.size)
    tags = ifd.parse(file := stream.getvalue())
    (start,), (size,) = tags.numbers(_OFFSETS), tags.numbers(_BYTE_COUNTS)
    return file[start : start + size]


def _strips(values: Array, tags: ifd.Directory) -> Iterator[bytes | bytearray]:
    if tags.numbers(_COMPRESSION) == (_GROUP_4,):
        tags.set(_STRIP_ROWS, ifd.LONG, len(values))
        yield _group_4(values, *tags.numbers(_WIDTH))
        return
    rows = max(_STRIP_BYTES // values[0].nbytes, 1)
    tags.set(_STRIP_ROWS, ifd.LONG, min(rows, len(values)))
    for top in range(0, len(values), rows):
        strip = values[top : top + rows].copy()
        if _PREDICTOR in tags.fields:
            strip[:, 1:] -= values[top : top + rows, :-1]
        data = strip.astype(tags.order + strip.dtype.char, copy=False).tobytes()
        compressed = tags.numbers(_COMPRESSION) == (_DEFLATE,)
        yield imagecodecs.deflate_encode(data, 4) if compressed else data
