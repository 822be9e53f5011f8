"""Bytes to pictures and back. A codec is imported only when a file needs it."""

from seamcarve.files.colour import to_rgb, to_screen
from seamcarve.files.formats import EXTENSIONS, Format, format_for
from seamcarve.files.picture import Metadata, Picture
from seamcarve.files.reading import Header, all_extras, decode, probe
from seamcarve.files.unread import UNREAD_EXTENSIONS
from seamcarve.files.writing import Encoded, check_fits, encode

__all__ = [
    "EXTENSIONS",
    "UNREAD_EXTENSIONS",
    "Encoded",
    "Format",
    "Header",
    "Metadata",
    "Picture",
    "all_extras",
    "check_fits",
    "decode",
    "encode",
    "format_for",
    "probe",
    "to_rgb",
    "to_screen",
]
