"""PNG's ancillary chunks, to and from `Metadata`."""

import contextlib
import struct
import zlib

from seamcarve.files.metadata import density, exif, photoshop
from seamcarve.files.picture import Metadata

Chunks = list[tuple[bytes, bytes]]

_TEXT = (b"tEXt", b"zTXt", b"iTXt")
_GAMMA = (b"gAMA", b"cHRM", b"sRGB", b"mDCV", b"cLLI")
_XMP = b"XML:com.adobe.xmp"
_RAW = b"Raw profile type "  # ImageMagick's way to store other formats' metadata, in hexadecimal
# ImageMagick's copies of EXIF and XMP, and a thumbnail's, with the old size, turn and regions.
_OLD_GEOMETRY = (
    *(b"exif:", b"tiff:Orientation", b"tiff:Image", b"crs:Crop", b"crs:HasCrop", b"GPano:"),
    *(b"mwg-rs:", b"stArea:", b"stDim:", b"MPReg:", b"Thumb::Image::"),
)
_LONGEST_TEXT = 1 << 26


def read(chunks: Chunks) -> Metadata:
    metadata = Metadata()
    for kind, body in chunks:
        # As in any viewer, a damaged extra does not spoil the picture.
        with contextlib.suppress(ValueError, IndexError, struct.error, zlib.error):
            metadata = _add(metadata, kind, body)
    return metadata


def write(metadata: Metadata) -> Chunks:
    chunks = [chunk for chunk in metadata.gamma if not (metadata.icc and chunk[0] == b"sRGB")]
    if metadata.icc:
        chunks.append((b"iCCP", b"ICC profile\0\0" + zlib.compress(metadata.icc)))
    if metadata.cicp:
        chunks.append((b"cICP", bytes([*metadata.cicp, 0, 1])))
    if metadata.dpi:
        chunks.append((b"pHYs", struct.pack(">IIB", *density.per_metre(metadata.dpi), 1)))
    if metadata.exif:
        chunks.append((b"eXIf", metadata.exif))
    if metadata.xmp:
        chunks.append((b"iTXt", _XMP + bytes(5) + metadata.xmp))
    if metadata.iptc:
        resources = photoshop.wrap_iptc(metadata.iptc)
        text = f"\nIPTC profile\n{len(resources):8}\n{resources.hex()}\n".encode()
        chunks.append((b"zTXt", _RAW + b"iptc\0\0" + zlib.compress(text)))
    if metadata.comment:
        chunks.append(_comment(metadata.comment))
    return chunks + list(metadata.text)


def _comment(comment: bytes) -> tuple[bytes, bytes]:
    text = decoded(comment).replace("\0", "").encode()
    return (
        (b"tEXt", b"Comment\0" + text)
        if text.isascii()
        else (b"iTXt", b"Comment" + bytes(5) + text)
    )


def decoded(text: bytes) -> str:
    """A comment states no encoding, and UTF-8 is common even in chunks meant for Latin-1."""
    try:
        return text.decode("utf-16" if text.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8")
    except UnicodeDecodeError:
        return text.decode("latin-1")


def _add(metadata: Metadata, kind: bytes, body: bytes) -> Metadata:
    if kind in _GAMMA:
        return metadata._replace(gamma=(*metadata.gamma, (kind, body)))
    if kind == b"iCCP":
        return metadata._replace(icc=_inflate(body.partition(b"\0")[2][1:]))
    if kind == b"cICP":
        return metadata._replace(cicp=(body[0], body[1]))
    if kind == b"eXIf":
        return metadata._replace(exif=body.removeprefix(exif.PREFIX))
    if kind == b"pHYs":
        x, y, metric = struct.unpack(">IIB", body)
        if metric and x and y:
            return metadata._replace(dpi=density.per_inch(x, y))
    if kind in _TEXT:
        keyword, _, rest = body.partition(b"\0")
        if keyword == _XMP:
            return metadata._replace(xmp=text_of(kind, rest))
        if keyword.startswith(_RAW):
            profile = bytes.fromhex(text_of(kind, rest).split(b"\n", 3)[3].decode())
            return _add_profile(metadata, keyword.removeprefix(_RAW).lower(), profile)
        translated = kind == b"iTXt" and rest[2]
        if keyword.title() == b"Comment" and not metadata.comment and not translated:
            return metadata._replace(comment=decoded(text_of(kind, rest)).encode())
        if keyword.startswith(_OLD_GEOMETRY):
            return metadata
    if kind in (*_TEXT, b"pHYs", b"tIME"):
        return metadata._replace(text=(*metadata.text, (kind, body)))
    return metadata


def _add_profile(metadata: Metadata, name: bytes, profile: bytes) -> Metadata:
    if name == b"exif" or profile.startswith(exif.PREFIX):
        return metadata._replace(exif=metadata.exif or profile.removeprefix(exif.PREFIX))
    if name == b"xmp":
        return metadata._replace(xmp=metadata.xmp or profile)
    if name in (b"icc", b"icm"):
        return metadata._replace(icc=metadata.icc or profile)
    if name in (b"iptc", b"8bim"):
        iptc = photoshop.find_iptc(profile) if profile.startswith(b"8BIM") else profile
        return metadata._replace(iptc=metadata.iptc or iptc)
    return metadata


def text_of(kind: bytes, rest: bytes) -> bytes:
    """The text of a chunk, from what follows its keyword."""
    if kind == b"iTXt":
        text = rest[2:].split(b"\0", 2)[2]
        return _inflate(text) if rest[0] else text
    return _inflate(rest[1:]) if kind == b"zTXt" else rest


def _inflate(data: bytes) -> bytes:
    inflater = zlib.decompressobj()
    result = inflater.decompress(data, _LONGEST_TEXT)
    if not inflater.eof:
        raise ValueError("cut short, or too long")
    return result
