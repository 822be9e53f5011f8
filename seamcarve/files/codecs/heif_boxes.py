"""The boxes of the HEIF container, as far as the AVIF libraries leave them to us."""

import struct

from seamcarve.files.picture import Metadata

Boxes = list[tuple[bytes, bytes]]

_FULL = bytes(4)  # a version and flags of zero
_LOCATION = struct.Struct(">HHHII")  # an item in one extent, as libavif writes it
_SRGB = {(primaries, transfer) for primaries in (1, 2) for transfer in (2, 13)}


def split(data: bytes) -> Boxes:
    boxes, at = [], 0
    while at + 8 <= len(data):
        size, name = struct.unpack_from(">I4s", data, at)
        start = at + 8
        if size == 1:
            size, start = int.from_bytes(data[start : start + 8]), start + 8
        end = at + size if size >= 8 else len(data)
        boxes.append((name, data[start:end]))
        at = end
    return boxes


def join(boxes: Boxes) -> bytes:
    return b"".join(struct.pack(">I4s", len(body) + 8, name) + body for name, body in boxes)


def properties(data: bytes) -> Boxes:
    """The properties of the file's items. Those of the main picture come first, in practice."""
    meta = dict(split(dict(split(data)).get(b"meta", b"")[4:]))
    return split(dict(split(meta.get(b"iprp", b""))).get(b"ipco", b""))


def cicp_of(primaries: int, transfer: int) -> tuple[int, int] | None:
    """The pair, unless viewers would assume as much."""
    return None if (primaries, transfer) in _SRGB else (primaries, transfer)


def add_metadata(data: bytes, metadata: Metadata) -> bytes:
    """Add a profile, EXIF and XMP to a still picture that libavif has just written."""
    top = dict(split(data))
    meta = dict(split(top[b"meta"][4:]))
    primary, contents = meta[b"pitm"][4:6], len(data) - len(top[b"mdat"])
    if metadata.icc:
        meta[b"iprp"] = _add_property(meta[b"iprp"], (b"colr", b"prof" + metadata.icc))
    locations = list(_LOCATION.iter_unpack(meta[b"iloc"][8:]))
    for kind, payload in (
        (b"ExifExif\0", metadata.exif and bytes(4) + metadata.exif),
        (b"mimeXMP\0application/rdf+xml\0", metadata.xmp),
    ):
        if payload:
            item = len(locations) + 1
            locations.append((item, 0, 1, contents + len(top[b"mdat"]), len(payload)))
            top[b"mdat"] += payload
            entry = join([(b"infe", struct.pack(">B3xHH", 2, item, 0) + kind)])
            meta[b"iinf"] = _FULL + item.to_bytes(2) + meta[b"iinf"][6:] + entry
            describes = join([(b"cdsc", struct.pack(">HH", item, 1) + primary)])
            meta[b"iref"] = meta.get(b"iref", _FULL) + describes

    def pack(shift: int) -> bytes:
        moved = (_LOCATION.pack(*head, at + shift, size) for *head, at, size in locations)
        meta[b"iloc"] = meta[b"iloc"][:6] + len(locations).to_bytes(2) + b"".join(moved)
        return _FULL + join(list(meta.items()))

    # The pixels follow the meta box, and move as far as it grows.
    top[b"meta"] = pack(len(pack(0)) - len(top[b"meta"]))
    return join(list(top.items()))


def _add_property(iprp: bytes, box: tuple[bytes, bytes]) -> bytes:
    """Give a property to the first item."""
    parts = dict(split(iprp))
    parts[b"ipco"] += join([box])
    links = bytearray(parts[b"ipma"])
    links.insert(11 + links[10], len(split(parts[b"ipco"])))
    links[10] += 1
    return join([(b"ipco", parts[b"ipco"]), (b"ipma", bytes(links))])


def without_dates(data: bytes) -> bytes:
    """Zero the times of creation in an animation, so that the same frames give the same bytes."""
    boxes = []
    for name, body in split(data):
        if name in (b"moov", b"trak", b"mdia"):
            body = without_dates(body)
        elif name in (b"mvhd", b"tkhd", b"mdhd"):
            size = 16 if body[0] else 8
            body = body[:4] + bytes(size) + body[4 + size :]
        boxes.append((name, body))
    return join(boxes)
