"""Pictures to bytes: refuse what cannot fit, give up what the format cannot hold, encode."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from seamcarve.base.errors import LimitError, SeamcarveError, WriteError
from seamcarve.files.codecs import Encoding, codec_for
from seamcarve.files.colour import fit_pixels
from seamcarve.files.formats import AVIF, DEFAULT_QUALITY, GIF, JPEG, PBM, PNM, TIFF, Format
from seamcarve.files.metadata.fitting import fit_metadata
from seamcarve.files.picture import Picture

_DEFAULT_DELAY_MS = 100


class Encoded(NamedTuple):
    data: bytes
    notes: list[str]  # what the format could not hold
    quality: int | None = None  # if it had to be lowered, to fit


def check_fits(format: Format, *, width: int, height: int, frames: int = 1, pages: int = 1) -> None:
    """Raise the WriteError that `encode` would for a picture of this size."""
    if frames > 1 and "frames" not in format.holds:
        raise WriteError(
            f"{format.name} cannot hold an animation of {frames} frames. Write .gif, .png or .webp."
        )
    if pages > 1 and "pages" not in format.holds:
        raise WriteError(f"{format.name} cannot hold {pages} pages. Write .tif.")
    if max(width, height) > format.max_side:
        raise WriteError(
            f"{width}x{height} is too large for {format.name}, where a side may be at most "
            f"{format.max_side:,} pixels. Write .png or .tif."
        )


def encode(
    pages: Sequence[Picture],
    format: Format,
    *,
    quality: int | None = None,
    strip: bool = False,
    keep_credit: bool = False,
    max_bytes: int | None = None,
) -> Encoded:
    """A file that holds the pages. `strip` drops all metadata but colour, and credit if kept.

    `quality`, from 1 to 100, is for the formats with a lossy mode, and selects that mode.
    It is lowered as far as `max_bytes` needs, and if that is not enough, LimitError is raised.
    """
    for page in pages:
        frames = len(page.frames)
        check_fits(format, width=page.width, height=page.height, frames=frames, pages=len(pages))
    notes = [loss for page in pages for loss in page.losses]
    fitted = [_fit(page, format, strip, keep_credit, notes) for page in pages]
    encoding = Encoding(format, quality, notes)
    return _within(max_bytes, fitted, encoding) if max_bytes else _write(fitted, encoding, quality)


def _within(max_bytes: int, pages: Sequence[Picture], encoding: Encoding) -> Encoded:
    from seamcarve.files.budget import ENCODES, best_quality

    format, write = encoding.format, cache(partial(_write, pages, encoding))
    lossy = format in DEFAULT_QUALITY
    lossless_first = not lossy or (format != JPEG and encoding.lossless(pages[0]))
    if lossless_first and len(write(None).data) <= max_bytes:
        return write(None)
    if lossy:
        top, encodes = encoding.lossy_quality, ENCODES - lossless_first
        quality = best_quality(lambda each: len(write(each).data), max_bytes, top, encodes)
        if len((found := write(quality)).data) <= max_bytes:
            return found._replace(quality=quality if lossless_first or quality < top else None)
        cause = f"even at quality 1 it takes {len(found.data):,} bytes"
    else:
        cause = f"{format.name} has no quality to lower, and takes {len(write(None).data):,} bytes"
    advice = "ask for fewer pixels" if lossy else "write .webp or .jpg"
    metadata = pages[0].metadata
    if len(metadata.exif + metadata.xmp + metadata.iptc + metadata.comment) > max_bytes / 4:
        advice = "add --strip"
    raise LimitError(f"{cause}, over the {max_bytes:,} of --max-bytes. Raise that, or {advice}.")


def _write(pages: Sequence[Picture], encoding: Encoding, quality: int | None) -> Encoded:
    format, notes = encoding.format, list(encoding.notes)
    try:
        if format == TIFF:
            from seamcarve.files.codecs import tiff_writing

            data = tiff_writing.write(pages)
        else:
            data = codec_for(format).write(pages[0], Encoding(format, quality, notes))
    except SeamcarveError:
        raise
    except (OSError, RuntimeError, ValueError) as error:
        cause = " ".join(str(error).split()).rstrip(".")
        raise WriteError(f"the {format.name} encoder failed ({cause}). Write .png.") from error
    return Encoded(data, list(dict.fromkeys(notes)))


def _stays_in_few_colours(picture: Picture, format: Format) -> bool:
    if picture.palette is None:
        bitmap = picture.bits == 1 and format in (GIF, PBM, PNM)
        return bitmap or (picture.bits in (1, 2, 4) and "palette" in format.holds)
    # A GIF must have a palette, and one fitted afresh is better than a long one reused.
    short = len(set(map(bytes, picture.palette))) <= 16
    return "palette" in format.holds or (format == GIF and short)


def _fit(
    picture: Picture, format: Format, strip: bool, keep_credit: bool, notes: list[str]
) -> Picture:
    if format == AVIF and len(picture.frames) > 1:  # Pillow writes these, and has no place for it
        format = format._replace(holds=format.holds - {"cicp", "uint16"})
    if _stays_in_few_colours(picture, format):
        from seamcarve.files.compacting import compact

        picture = compact(picture)
    picture = fit_pixels(picture, format, notes)
    return replace(
        picture,
        metadata=fit_metadata(picture, format, strip, keep_credit, notes),
        delays_ms=list(picture.delays_ms) or [_DEFAULT_DELAY_MS] * len(picture.frames),
    )
