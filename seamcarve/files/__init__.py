"""Bytes to pictures and back. NumPy and the codecs are imported only when pixels are touched."""

from seamcarve.files.formats import EXTENSIONS, Format, format_for
from seamcarve.files.picture import Metadata, Picture
from seamcarve.files.reading import Header, decode, probe
from seamcarve.files.writing import Encoded, check_fits, encode

__all__ = [
    "EXTENSIONS",
    "Encoded",
    "Format",
    "Header",
    "Metadata",
    "Picture",
    "check_fits",
    "decode",
    "encode",
    "format_for",
    "probe",
    "to_rgb",
]


def to_rgb(picture: Picture) -> Picture:
    """The picture as RGB or RGBA of the same dtype. A grey or CMYK profile is applied."""
    from seamcarve.files import colour

    return colour.to_rgb(picture)
