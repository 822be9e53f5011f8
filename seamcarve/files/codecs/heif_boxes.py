"""The boxes of the HEIF container, as far as the AVIF and HEIC libraries leave them to us.

Neither Pillow nor imagecodecs reports an AVIF's depth, colour tag, crop or other pictures. Only
imagecodecs writes one that is deep or lossless, and it takes no metadata.
"""

import io
import struct
from typing import NamedTuple

from seamcarve.files.codecs import more_pictures, take
from seamcarve.files.picture import Metadata
from seamcarve.image.pixels import Array, channels

Boxes = list[tuple[bytes, bytes]]

_FULL = bytes(4)  # a version and flags of zero
_LOCATION = struct.Struct(">HHHII")  # an item in one extent, as libavif writes it
_SRGB = {(primaries, transfer) for primaries in (1, 2) for transfer in (2, 13)}
_UNSPECIFIED = 2
_ORIENTATIONS = (1, 8, 3, 6), (4, 5, 2, 7), (2, 7, 4, 5)  # by flip, then by quarter turns
_PICTURES = (b"av01", b"hvc1", b"avc1", b"jpeg", b"grid", b"iden", b"iovl", b"unci")
# By a part of the URN that says what an auxiliary picture is. Alpha is a part of the main one.
_AUXILIARIES = {
    b"alpha": "",
    b"auxid:1": "",
    b"depth": "a depth map",
    b"auxid:2": "a depth map",
    b"gainmap": "a gain map",
    b"": "a matte",
}


class Item(NamedTuple):
    kind: bytes
    hidden: bool
    properties: dict[bytes, bytes]  # by name, or for a colr box by its type, such as nclx
    references: dict[bytes, list[int]]  # to other items, by the kind of reference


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


class Heif:
    """A file's boxes and items. A bare animation has no items."""

    def __init__(self, data: bytes) -> None:
        self.data, self.boxes = data, dict(split(data))
        self.meta = dict(split(self.boxes.get(b"meta", b"")[4:]))
        self.items: dict[int, Item] = {}
        # Those of the main picture, and any others of the tiles that it is made of.
        self.properties: dict[bytes, bytes] = {}
        self.main = int.from_bytes(self.meta.get(b"pitm", b"")[4:])
        if b"pitm" in self.meta:
            self.items = _items(self.meta)
            for number in *self.items[self.main].references.get(b"dimg", [])[:1], self.main:
                self.properties |= self.items[number].properties

    @property
    def orientation(self) -> int:
        """The rotation, and the mirroring that follows it, as EXIF numbers them."""
        flip = 1 + (self.properties[b"imir"][0] & 1) if b"imir" in self.properties else 0
        return _ORIENTATIONS[flip][self.properties.get(b"irot", b"\0")[0] & 3]

    @property
    def monochrome(self) -> bool:
        if av1 := self.properties.get(b"av1C"):
            return bool(av1[2] & 0x10)
        return b"hvcC" in self.properties and not self.properties[b"hvcC"][16] & 3

    def as_coded(self, frame: Array) -> Array:
        """Grey for a picture that was coded so. With alpha, the libraries give it as RGBA."""
        return frame.take([0, 3], axis=2) if channels(frame) == 4 and self.monochrome else frame

    def description(self, kind: bytes) -> bytes:
        """The contents of the item of this kind that describes the main picture, if any."""
        wanted = [
            number
            for number, item in self.items.items()
            if item.kind == kind and self.main in item.references.get(b"cdsc", [])
        ]
        version, stream = self.meta[b"iloc"][0], io.BytesIO(self.meta[b"iloc"][4:])
        offset, length, base, index = (n for byte in take(stream, 2) for n in divmod(byte, 16))
        word = 4 if version > 1 else 2
        for _ in range(_number(stream, word) if wanted else 0):
            number, inline = _number(stream, word), version and _number(stream, 2) & 1
            take(stream, 2)
            start, sizes = _number(stream, base), (index if version else 0, offset, length)
            extents = [[_number(stream, size) for size in sizes] for _ in range(_number(stream, 2))]
            if number in wanted:
                source = memoryview(self.meta[b"idat"] if inline else self.data)
                parts = [source[start + at :][:size] for _, at, size in extents]
                if sum(map(len, parts)) > len(self.data):
                    raise ValueError("the extents overlap")
                return b"".join(parts)
        return b""

    def extras(self) -> tuple[str, ...]:
        """What the file holds besides its main picture and thumbnails."""
        tiles = {n for item in self.items.values() for n in item.references.get(b"dimg", [])}
        names, count = [], 0
        for number, item in self.items.items():
            if item.kind == b"tmap":
                names.append("a gain map")
            elif b"auxl" in item.references:
                urn = item.properties.get(b"auxC", b"")
                names.append(next(name for part, name in _AUXILIARIES.items() if part in urn))
            elif item.kind in _PICTURES and not (item.hidden or number in tiles):
                count += number != self.main and b"thmb" not in item.references
        if b"mpvd" in self.boxes or b"MotionPhoto_Data" in self.boxes.get(b"sefd", b""):
            names.append("a video")
        return (*more_pictures(count), *filter(None, dict.fromkeys(names)))


def _items(meta: dict[bytes, bytes]) -> dict[int, Item]:
    items = {}
    for _, entry in split(meta[b"iinf"][8 if meta[b"iinf"][0] else 6 :]):
        end = 8 if entry[0] > 2 else 6
        items[int.from_bytes(entry[4:end])] = Item(entry[end + 2 :][:4], entry[3] & 1 > 0, {}, {})
    references = meta.get(b"iref", _FULL)
    for kind, body in split(references[4:]):
        stream, size = io.BytesIO(body), 4 if references[0] else 2
        source, count = _number(stream, size), _number(stream, 2)
        if source in items:
            items[source].references[kind] = [_number(stream, size) for _ in range(count)]
    boxes = split(meta[b"iprp"])
    properties = [
        (body[:4], body[4:]) if name == b"colr" else (name, body)
        for name, body in split(dict(boxes)[b"ipco"])
    ]
    for links in (body for name, body in boxes if name == b"ipma"):
        stream, size = io.BytesIO(links[4:]), 1 + (links[3] & 1)
        for _ in range(_number(stream, 4)):
            item = items.get(_number(stream, 4 if links[0] else 2))
            # The highest bit says only whether a reader may ignore the property.
            count, flag = _number(stream, 1), 1 << 8 * size - 1
            places = [_number(stream, size) & ~flag for _ in range(count)]
            if item:
                item.properties.update(properties[place - 1] for place in places if place)
    return items


def _number(stream: io.BytesIO, size: int) -> int:
    return int.from_bytes(take(stream, size))


def cicp_of(primaries: int, transfer: int, icc: bytes) -> tuple[int, int] | None:
    """The pair, unless viewers would assume as much, or follow the profile, which overrules it."""
    return None if icc or (primaries, transfer) in _SRGB else (primaries, transfer)


def colour_tags(metadata: Metadata) -> tuple[int, int, bytes]:
    """The primaries, transfer and profile to write, of which only what counts is stated."""
    if metadata.cicp or not metadata.icc:
        return *(metadata.cicp or (1, 13)), b""
    return _UNSPECIFIED, _UNSPECIFIED, metadata.icc


def add_metadata(data: bytes, metadata: Metadata) -> bytes:
    """Add a profile, EXIF and XMP to a still picture that libavif has just written."""
    file = Heif(data)
    top, meta = file.boxes, file.meta
    _check_layout(top, meta)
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


def _check_layout(top: dict[bytes, bytes], meta: dict[bytes, bytes]) -> None:
    """Refuse to edit a file that is not laid out as expected, as a later libavif's may be."""
    table, links = meta[b"iloc"], dict(split(meta[b"iprp"]))[b"ipma"]
    count = int.from_bytes(table[6:8])
    starts = [table[at : at + 6] for at in range(8, len(table), _LOCATION.size)]
    if not (
        list(top) == [b"ftyp", b"meta", b"mdat"]
        and table[:6] == _FULL + b"\x44\0"
        and starts == [struct.pack(">3H", item, 0, 1) for item in range(1, count + 1)]
        and links[:4] == meta[b"iinf"][:4] == meta.get(b"iref", _FULL)[:4] == _FULL
        and links[8:10] == meta[b"pitm"][4:]
    ):
        raise ValueError("libavif laid the file out in a way that has no place for metadata")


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
