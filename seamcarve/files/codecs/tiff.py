"""TIFF, read by tifffile."""

import contextlib
import io
import itertools
import math
import struct
from collections.abc import Iterator
from typing import BinaryIO

import imagecodecs
import numpy as np
import tifffile
from tifffile import COMPRESSION, EXTRASAMPLE, PHOTOMETRIC, TiffPage

from seamcarve.base.errors import ReadError
from seamcarve.files import palette
from seamcarve.files.codecs import Layout, has_paths, more_pictures, silence_log, unknown_data
from seamcarve.files.codecs.tiff_writing import ICC, IPTC, XMP
from seamcarve.files.metadata import exif, ifd, photoshop
from seamcarve.files.picture import Metadata, Picture
from seamcarve.files.samples import squeezed, to_dtype, to_unit, unpremultiplied, widen
from seamcarve.files.unread import RAW
from seamcarve.image.pixels import Array, full_scale

_PHOTOSHOP, _DNG_VERSION = 34377, 50706
_PRIVATE = 32768  # Tags from here on belong to whoever wrote them.
_EXTRA_TAGS = {
    "GeoTIFF tags": (33550, 33922, 34264, 34735, 50844),
    "layers": (37724,),
    "content credentials": (52545,),
}
_RAW_PHOTOMETRICS = (PHOTOMETRIC.CFA, PHOTOMETRIC.LINEAR_RAW)
_JPEG = (COMPRESSION.JPEG, COMPRESSION.OJPEG)
_COLOUR_SAMPLES: dict[int, int] = {
    PHOTOMETRIC.MINISWHITE: 1,
    PHOTOMETRIC.MINISBLACK: 1,
    PHOTOMETRIC.PALETTE: 1,
    PHOTOMETRIC.RGB: 3,
    PHOTOMETRIC.SEPARATED: 4,
}
_LARGEST_TILE = 1 << 26  # in pixels, unless the page is larger still


def probe(stream: BinaryIO) -> list[Layout]:
    with _pages(stream) as pages:
        return [_layout(page) for page in pages]


def read(data: bytes) -> list[Picture]:
    with _pages(io.BytesIO(data)) as pages:
        return [_read_page(page, data) for page in pages]


@contextlib.contextmanager
def _pages(stream: BinaryIO) -> Iterator[list[TiffPage]]:
    """The pages proper: not the thumbnails and masks that are stored as pages too."""
    silence_log("tifffile")
    silence_log("imagecodecs")
    # The name keeps tifffile from the stream's own, which may be a descriptor or bytes.
    with tifffile.TiffFile(stream, name="picture.tif") as file:
        pages = _chain(file)
        if pages and _is_raw(pages[0]):
            raise ReadError(RAW)
        proper = [page for page in pages if not (page.is_reduced or page.is_mask)]
        if pages and not proper:
            raise ReadError(RAW)  # the sensor's data is below a preview
        yield proper


def _chain(file: tifffile.TiffFile) -> list[TiffPage]:
    """Each page once. tifffile would follow a link back to an earlier one for ever."""
    pages: dict[int, TiffPage] = {}
    for page in file.pages:
        if page.offset in pages:
            return list(pages.values())
        pages[page.offset] = page.aspage()
    # It only logs a broken link, which would lose the pages after it.
    file.filehandle.seek(file.pages.next_page_offset or 0)
    if file.filehandle.read(file.tiff.offsetsize) != bytes(file.tiff.offsetsize):
        raise EOFError
    return list(pages.values())


def _subifds(page: TiffPage) -> list[TiffPage]:
    children = itertools.islice(page.pages or (), len(page.subifds or ()))
    return [child.aspage() for child in children]


def _is_raw(page: TiffPage) -> bool:
    return _DNG_VERSION in page.tags or any(
        p.photometric in _RAW_PHOTOMETRICS for p in (page, *_subifds(page))
    )


def _extras(page: TiffPage) -> tuple[str, ...]:
    names = [name for name, tags in _EXTRA_TAGS.items() if any(tag in page.tags for tag in tags)]
    names += ["paths"] * has_paths(bytes(page.tags.valueof(_PHOTOSHOP, b"")))
    if page.samplesperpixel > _colour_samples(page) + _has_alpha(page):
        names.append("extra channels")
    if not page.index and any(other.is_mask for other in _chain(page.parent)):
        names.append("a mask")
    named = (ICC, IPTC, _PHOTOSHOP, *itertools.chain(*_EXTRA_TAGS.values()))
    private = [tag for tag in page.tags if tag.code >= _PRIVATE and tag.code not in named]
    names += unknown_data(*(_stored(page, tag) for tag in private))
    return *names, *more_pictures(sum(not child.is_reduced for child in _subifds(page)))


def _stored(page: TiffPage, tag: tifffile.TiffTag) -> bytes:
    page.parent.filehandle.seek(tag.valueoffset)
    return page.parent.filehandle.read(min(tag.valuebytecount, 1 << 20))


def _has_alpha(page: TiffPage) -> bool:
    unspecified = page.extrasamples[:1] == (EXTRASAMPLE.UNSPECIFIED,)
    return page.samplesperpixel > _colour_samples(page) and not unspecified


def _unsupported(what: str) -> ReadError:
    return ReadError(f"the TIFF holds {what}. Export it as grey, RGB or CMYK, of 8 or 16 bits.")


def _colour_samples(page: TiffPage) -> int:
    if page.photometric == PHOTOMETRIC.YCBCR and page.bitspersample == 8:
        return 3  # the decoder makes it RGB
    if page.photometric not in _COLOUR_SAMPLES:
        raise _unsupported(f"{PHOTOMETRIC(page.photometric).name} colour")
    return _COLOUR_SAMPLES[page.photometric]


def _layout(page: TiffPage) -> Layout:
    dtype, area = page.dtype, page.imagewidth * page.imagelength
    if dtype is None or not (dtype.kind in "bf" or (dtype.kind == "u" and dtype.itemsize <= 2)):
        raise _unsupported(f"samples of type {dtype or 'unknown'}")
    if page.imagedepth != 1 or not _colour_samples(page) <= page.samplesperpixel <= 16:
        raise _unsupported("a volume, or an odd number of channels")
    if page.tilewidth * page.tilelength * page.tiledepth > max(4 * area, _LARGEST_TILE):
        raise ValueError("a tile is far larger than the page")
    size = 3 if page.photometric == PHOTOMETRIC.PALETTE else page.samplesperpixel * dtype.itemsize
    orientation = page.tags.valueof(exif.ORIENTATION, 1)
    orientation = int(orientation) if orientation in range(1, 9) else 1
    return Layout(page.imagewidth, page.imagelength, size, 1, orientation, _extras(page))


def _read_page(page: TiffPage, data: bytes) -> Picture:
    pieces = list(zip(page.dataoffsets, page.databytecounts, strict=True))
    # tifffile fills in missing strips with black.
    if len(pieces) < np.prod(page.chunked) or any(at + size > len(data) for at, size in pieces):
        raise EOFError
    samples = _through_libtiff(page, data) if _needs_libtiff(page) else _samples(page, data)
    losses: list[str] = []
    colours, bits = None, None
    if page.photometric == PHOTOMETRIC.PALETTE:
        table = np.asarray(page.colormap).T
        # Some writers put 8-bit values in the 16-bit table.
        table = (table >> 8 if table.max() > 255 else table).astype(np.uint8)
        colours = palette.opaque_palette(table.tobytes())
        pixels = table.take(samples[..., 0], axis=0)
        if samples.shape[2] > 1:
            pixels = np.dstack([pixels, widen(samples[..., 1], min(page.bitspersample, 8))])
    else:
        if samples.dtype.kind == "f":
            samples = samples.astype(np.promote_types(samples.dtype, np.float32), copy=False)
        else:
            bits = page.bitspersample
            samples = widen(samples.view(np.uint8) if samples.dtype == bool else samples, bits)
        pixels = _as_shown(samples, page, losses)
    return Picture(
        [squeezed(pixels)],
        cmyk=page.photometric == PHOTOMETRIC.SEPARATED,
        metadata=_metadata(ifd.parse(data, page.offset)),
        palette=colours,
        bits=bits,
        lossless=page.compression not in _JPEG,
        compressed=page.compression != COMPRESSION.NONE,
        losses=tuple(losses),
    )


def _needs_libtiff(page: TiffPage) -> bool:
    """tifffile knows YCbCr only as whole JPEGs, and little of the JPEG of old scanners."""
    whole_jpegs = page.compression == COMPRESSION.JPEG and page.planarconfig == 1
    ycbcr = page.photometric == PHOTOMETRIC.YCBCR
    return page.compression == COMPRESSION.OJPEG or (ycbcr and not whole_jpegs)


def _through_libtiff(page: TiffPage, data: bytes) -> Array:
    file = bytearray(data)
    if tag := page.tags.get(exif.ORIENTATION):  # libtiff would do a part of the turn
        struct.pack_into(page.parent.byteorder + tag.dataformat[-1], file, tag.valueoffset, 1)
    return imagecodecs.tiff_decode(file, index=page.index, asrgb=True)[..., : page.samplesperpixel]


def _samples(page: TiffPage, data: bytes) -> Array:
    planes = page.asarray(squeeze=False, maxworkers=1)[:, 0]
    if page.compression in (COMPRESSION.LZW, COMPRESSION.PACKBITS) and page.fillorder == 1:
        _refuse_padding(page, planes, data)
    return np.moveaxis(planes, 0, -1).reshape(page.imagelength, page.imagewidth, -1)


def _refuse_padding(page: TiffPage, planes: Array, data: bytes) -> None:
    """Later tifffiles pad a strip that ends early, so any that ends flat is measured."""
    decompress = tifffile.TIFF.DECOMPRESSORS[page.compression]
    for number in range(math.prod(page.chunked)):
        _, (plane, _, top, left, _), (_, rows, columns, _) = page.decode(None, number)
        part = planes[plane, top : top + rows, left : left + columns]
        start, size = page.dataoffsets[number], page.databytecounts[number]
        if size and (part[-1, -2:] == part[-1, -1]).all():
            needed = len(part) * -(-part[0].size * page.bitspersample // 8)
            if len(decompress(data[start : start + size])) < needed:
                raise EOFError


def _as_shown(samples: Array, page: TiffPage, losses: list[str]) -> Array:
    """Colour with black at zero, followed by straight alpha if there is any."""
    count = _colour_samples(page)
    has_alpha, premultiplied = _has_alpha(page), page.extrasamples[:1] == (EXTRASAMPLE.ASSOCALPHA,)
    pixels = samples[..., : count + has_alpha]
    colour = pixels[..., :count]
    if page.photometric == PHOTOMETRIC.MINISWHITE:
        np.subtract(full_scale(colour.dtype), colour, out=colour)
    if not has_alpha:
        return pixels
    if page.photometric == PHOTOMETRIC.SEPARATED:
        losses.append("transparency flattened onto white")
        alpha = to_unit(pixels[..., count:])
        return colour if premultiplied else to_dtype(to_unit(colour) * alpha, colour.dtype)
    return unpremultiplied(pixels) if premultiplied else pixels


def _metadata(main: ifd.Directory) -> Metadata:
    icc, xmp, iptc, resources = map(main.data, (ICC, XMP, IPTC, _PHOTOSHOP))
    iptc = iptc or photoshop.find_iptc(resources)
    return Metadata(icc=icc, exif=exif.from_tiff(main), xmp=xmp, iptc=iptc, dpi=exif.dpi_in(main))
