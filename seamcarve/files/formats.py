"""The file formats: how each is named and recognised, and what it can hold."""

import re
from typing import NamedTuple

from seamcarve.base.errors import OptionError
from seamcarve.base.limits import MAX_SIDE


class Format(NamedTuple):
    name: str
    extensions: tuple[str, ...]
    media_type: str
    codec: str  # a module of seamcarve.files.codecs, or for a video FFmpeg's muxer
    signature: bytes  # a pattern for the start of a file
    holds: frozenset[str]
    max_side: int = MAX_SIDE

    @property
    def extension(self) -> str:
        """The usual extension, with its dot."""
        return self.extensions[0]

    @property
    def writable(self) -> bool:
        return bool(self.holds)

    @property
    def is_video(self) -> bool:
        return "video" in self.holds

    def __repr__(self) -> str:
        return self.name


def _format(
    name: str,
    extensions: str,
    subtype: str,
    codec: str,
    signature: bytes,
    holds: str,
    max_side: int = MAX_SIDE,
) -> Format:
    dotted = tuple(f".{extension}" for extension in extensions.split())
    features = frozenset(holds.split())
    kind = "video" if "video" in features else "image"
    return Format(name, dotted, f"{kind}/{subtype}", codec, signature, features, max_side)


# fmt: off
JPEG = _format("JPEG", "jpg jpeg jpe jfif mpo", "jpeg", "jpeg", rb"\xff\xd8\xff",
               "grey rgb cmyk icc exif xmp iptc dpi comment", 65_500)
PNG = _format("PNG", "png apng", "png", "png", rb"\x89PNG\r\n\x1a\n",
              "grey rgb alpha uint16 palette frames icc cicp gamma exif xmp iptc dpi comment text")
WEBP = _format("WebP", "webp", "webp", "webp", rb"RIFF....WEBP",
               "rgb alpha frames icc exif xmp", 16_383)
AVIF = _format("AVIF", "avif avifs", "avif", "avif", rb"....ftyp(....){0,12}avi[fs]",
               "grey rgb alpha uint16 frames icc cicp exif xmp", 32_768)
HEIC = _format("HEIC", "heic heif hif", "heic", "heic", rb"....ftyp(hei[cxms]|hev[cx]|mif1|msf1)",
               "grey rgb alpha uint16 icc cicp exif xmp", 16_384)
TIFF = _format("TIFF", "tif tiff", "tiff", "tiff", rb"II[*+]\0(?!....CR\x02)|MM\0[*+]",
               "grey rgb cmyk alpha uint16 float palette pages icc exif xmp iptc dpi")
GIF = _format("GIF", "gif", "gif", "gif", rb"GIF8[79]a", "rgb alpha frames icc xmp comment")
BMP = _format("BMP", "bmp", "bmp", "bmp", rb"BM.{12}[\x0c-\x7c]\0\0\0",
              "grey rgb alpha palette icc dpi")
PBM = _format("PBM", "pbm", "x-portable-bitmap", "pnm", rb"P[14][\s#]", "grey")
PGM = _format("PGM", "pgm", "x-portable-graymap", "pnm", rb"P[25][\s#]", "grey uint16")
PPM = _format("PPM", "ppm", "x-portable-pixmap", "pnm", rb"P[36][\s#]", "rgb uint16")
PNM = _format("PNM", "pnm", "x-portable-anymap", "pnm", rb"P[1-6][\s#]", "grey rgb uint16")
JXL = _format("JPEG XL", "jxl", "jxl", "jxl", rb"\xff\x0a|\0\0\0\x0cJXL \r\n\x87\n",
              "grey rgb alpha uint16 float frames icc cicp nits exif xmp")
JP2 = _format("JPEG 2000", "jp2", "jp2", "jpeg2000", rb"\0\0\0\x0cjP  \r\n\x87\n",
              "grey rgb alpha uint16 exif xmp")
J2K = _format("JPEG 2000 codestream", "j2k j2c", "j2c", "jpeg2000", rb"\xff\x4f\xff\x51",
              "grey rgb alpha uint16")
QOI = _format("QOI", "qoi", "qoi", "qoi", rb"qoif", "rgb alpha")
PSD = _format("PSD", "psd psb", "vnd.adobe.photoshop", "psd", rb"8BPS\0[\x01\x02]", "")
ICO = _format("ICO", "ico", "vnd.microsoft.icon", "ico", rb"\0\0\x01\0[^\0]\0", "")
# TGA has no signature, only fields that take few values: image type, palette and depth.
TGA = _format("TGA", "tga", "x-tga", "tga",
              rb".(\0[\x02\x03\x0a\x0b]\0{4}|\x01[\x01\x09].{4}).{9}[\x08\x10\x18\x20]",
              "grey rgb alpha")
MP4 = _format("MP4", "mp4 m4v", "mp4", "mp4", rb"....ftyp(?!M4[AB]|crx )", "video", 16_384)
MOV = _format("MOV", "mov", "quicktime", "mov", rb"....(ftypqt|moov|mdat|wide)", "video", 16_384)
MKV = _format("MKV", "mkv", "matroska", "matroska", rb"\x1aE\xdf\xa3", "video", 16_384)
WEBM = _format("WebM", "webm", "webm", "webm", rb"\x1aE\xdf\xa3.*webm", "video", 16_383)
# fmt: on

FORMATS = (JPEG, PNG, WEBP, AVIF, HEIC, JXL, TIFF, GIF, BMP, PBM, PGM, PPM, PNM, JP2, J2K, QOI, TGA)
READ_ONLY = (PSD, ICO)
VIDEOS = (MOV, MP4, WEBM, MKV)  # Of each pair, the narrower signature is first.
# Carving shifts a picture against an encoder's blocks, so these are high.
DEFAULT_QUALITY = {JPEG: 95, WEBP: 90, AVIF: 70, HEIC: 60, JXL: 90}
SIGNATURE_BYTES = 64
_BY_EXTENSION = {extension: f for f in FORMATS + READ_ONLY for extension in f.extensions}
EXTENSIONS = frozenset(_BY_EXTENSION)  # of all that can be read: lower case, with the dot
VIDEO_EXTENSIONS = {extension: f for f in VIDEOS for extension in f.extensions}


def format_for(extension: str, *, video: bool = False) -> Format:
    """The format to write for an extension, in any letter case, with or without its dot.

    It may be a video's only with `video`.
    """
    known = _BY_EXTENSION | VIDEO_EXTENSIONS if video else _BY_EXTENSION
    format = known.get("." + extension.lower().removeprefix("."))
    if format and format.writable:
        return format
    cause = f"unknown extension {extension!r}" if extension else "no extension to tell the format"
    if format:
        cause = f"{format.name} can be read but not written"
    choices = ", ".join(f.extension for f in FORMATS + VIDEOS * video)
    raise OptionError(f"{cause}. Use one of {choices}.")


def recognise(start: bytes, *, video: bool = False) -> Format | None:
    """The format of a file that begins with these `SIGNATURE_BYTES` bytes."""
    known = FORMATS + READ_ONLY + VIDEOS * video
    return next((f for f in known if re.match(f.signature, start, re.DOTALL)), None)
