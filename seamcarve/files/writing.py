"""Pictures to bytes: refuse what cannot fit, give up what the format cannot hold, encode."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from seamcarve.base.errors import SeamcarveError, WriteError
from seamcarve.files.codecs import Encoding, codec_for
from seamcarve.files.colour import fit_pixels
from seamcarve.files.formats import AVIF, GIF, PBM, PNM, Format
from seamcarve.files.metadata.fitting import fit_metadata
from seamcarve.files.picture import Picture

_DEFAULT_DELAY_MS = 100


class Encoded(NamedTuple):
    data: bytes
    notes: list[str]  # what the format could not hold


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
    pages: Sequence[Picture], format: Format, *, quality: int | None = None, strip: bool = False
) -> Encoded:
    """A file that holds the pages. `strip` drops all metadata but that which defines colour.

    `quality`, from 1 to 100, is for the formats with a lossy mode, and selects that mode.
    """
    for page in pages:
        frames = len(page.frames)
        check_fits(format, width=page.width, height=page.height, frames=frames, pages=len(pages))
    notes = [loss for page in pages for loss in page.losses]
    fitted = [_fit(page, format, strip, notes) for page in pages]
    try:
        data = codec_for(format).write(fitted, Encoding(format, quality, notes))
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


def _fit(picture: Picture, format: Format, strip: bool, notes: list[str]) -> Picture:
    if format == AVIF and len(picture.frames) > 1:  # Pillow writes these, and has no place for it
        format = format._replace(holds=format.holds - {"cicp", "uint16"})
    if _stays_in_few_colours(picture, format):
        from seamcarve.files.compacting import compact

        picture = compact(picture)
    picture = fit_pixels(picture, format, notes)
    return replace(
        picture,
        metadata=fit_metadata(picture, format, strip, notes),
        delays_ms=list(picture.delays_ms) or [_DEFAULT_DELAY_MS] * len(picture.frames),
    )
