"""XMP's ways to mark a region: the MWG's (Apple's too), ACDSee's, Microsoft's and IPTC's."""

import re
from collections.abc import Collection, Sequence

from seamcarve.base.sizes import Shares, Size
from seamcarve.files.metadata import packet
from seamcarve.files.metadata.packet import Node
from seamcarve.files.metadata.shares import clipped, turned

_SCHEMES = re.compile(
    r"http://www\.metadataworkinggroup\.com/schemas/regions/Regions$"
    r"|http://ns\.microsoft\.com/photo/1\.2/RegionInfo$"
    r"|http://iptc\.org/std/Iptc4xmpExt/2008-02-29/ImageRegion$"
    r"|http://ns\.acdsee\.com/regions/Regions$"
)
_NAMES = ("Name", "PersonDisplayName", "PersonInImage", "Description")
_AREAS = ("Area", "DLYArea", "ALGArea")
_PLACES = (*_AREAS, "Rectangle", "RegionBoundary")
_POINT = 0.02  # Of a side. A point follows the pixels around it, as a seam may take its own.
_NO_NODE = Node("")


class _Centred:
    """An area's middle, with sides, a diameter or neither, in the MWG's scheme and in ACDSee's."""

    def __init__(self, item: Node, scheme: Node) -> None:
        self.item, self.scheme = item, scheme

    @property
    def is_face(self) -> bool:
        denied = self.item.value("NameAssignType") == "denied"  # By an ACDSee user.
        sized = self.item.find("w") or self.item.find("d")
        return self.item.value("Type").lower() == "face" and bool(sized) and not denied

    @property
    def is_named(self) -> bool:
        names = (node for node in self.item.walk() if node.local in _NAMES)
        return any(each.text.strip() for name in names for each in name.walk())

    def box(self, size: Size) -> Shares | None:
        area = self._areas()[0]
        across, down = size if area.value("unit") == "pixel" else (1, 1)
        x, y = float(area.value("x")) / across, float(area.value("y")) / down
        if area.find("w"):
            width, height = float(area.value("w")) / across, float(area.value("h")) / down
        elif area.find("d"):  # A share of the shorter side.
            diameter = float(area.value("d")) * min(size) / min(across, down)
            width, height = diameter / size.width, diameter / size.height
        else:
            width = height = _POINT
        return clipped((x - width / 2, y - height / 2, width, height))

    def put(self, x: float, y: float, width: float, height: float, size: Size) -> None:
        diameter = max(width * size.width, height * size.height) / min(size)
        for area in self._areas():
            _set(area, x=x + width / 2, y=y + height / 2, unit="normalized")
            _set(area, w=width, h=height, d=diameter)

    def _areas(self) -> list[Node]:
        return [node for node in self.item.walk() if node.local in _AREAS]


class _Microsoft(_Centred):
    is_face = True

    def box(self, size: Size) -> Shares | None:
        return clipped([float(number) for number in self.item.value("Rectangle").split(",")])

    def put(self, x: float, y: float, width: float, height: float, size: Size) -> None:
        _set(self.item, Rectangle=f"{x:.6f}, {y:.6f}, {width:.6f}, {height:.6f}")


class _Iptc(_Centred):
    @property
    def is_face(self) -> bool:
        """IPTC has a type for a human, who may be shown whole, and none for a face."""
        types = " ".join(node.text for node in (self.item.find("rCtype") or _NO_NODE).walk())
        return bool(re.search(r"(?i)\b(human|face)\b", types) or self.item.find("PersonInImage"))

    def box(self, size: Size) -> Shares | None:
        def numbers(name: str) -> list[float]:
            return [float(node.text) for node in self.item.walk() if node.local == name]

        unit, xs, ys = self.item.value("rbUnit"), numbers("rbX"), numbers("rbY")
        x, y, extent = min(xs), min(ys), size if unit == "pixel" else (1, 1)
        if radius := numbers("rbRx"):
            across = radius[0]
            down = across if unit == "pixel" else across * size.width / size.height
            return clipped((x - across, y - down, 2 * across, 2 * down), extent)
        sides = numbers("rbW")[:1] + numbers("rbH")[:1] or [max(xs) - x, max(ys) - y]
        return clipped((x, y, *sides), extent)

    def put(self, x: float, y: float, width: float, height: float, size: Size) -> None:
        """A circle or a polygon becomes the rectangle around it."""
        boundary = self.item.find("RegionBoundary") or Node("")
        fields = {"Shape": "rectangle", "Unit": "relative"}
        fields |= zip("XYWH", map(_text, (x, y, width, height)), strict=True)
        boundary.children = []
        boundary.attributes = [boundary.sibling(f"rb{k}", v) for k, v in fields.items()]


class Regions:
    """The regions of one packet."""

    def __init__(self, data: bytes) -> None:
        self._root = packet.parse(data) or Node("")
        self._schemes = [node for node in self._root.walk() if _SCHEMES.match(node.name)]
        kinds = {"RegionInfo": _Microsoft, "ImageRegion": _Iptc}
        self.all = [
            kinds.get(scheme.local, _Centred)(item, scheme)
            for scheme in self._schemes
            for item in (scheme.find("Bag") or scheme.find("Seq") or _NO_NODE).children
        ]

    def boxes(self, stored: Size, orientation: int) -> list[Shares | None]:
        """Where each region is once upright. None if that cannot be told."""
        measured = {scheme: _measured(scheme) for scheme in self._schemes}
        return [_upright(each, measured[each.scheme], stored, orientation) for each in self.all]

    def rewritten(
        self, boxes: Sequence[Shares | None], size: Size, lost: Collection[int] = ()
    ) -> bytes:
        """The packet with each region at its box in a picture of this size.

        One with no box keeps only its name, unless it has none or its number is among the `lost`.
        """
        gone = set(self._schemes)
        for number, (region, box) in enumerate(zip(self.all, boxes, strict=True)):
            if box:
                region.put(box[0], box[1], box[2] - box[0], box[3] - box[1], size)
            elif region.is_named and number not in lost:
                region.item.drop(lambda node: node.local in _PLACES)
            else:
                gone.add(region.item)
                continue
            gone.discard(region.scheme)
        for scheme in self._schemes:
            _set(scheme.find("AppliedToDimensions") or _NO_NODE, w=size.width, h=size.height)
        self._root.drop(gone.__contains__)
        return packet.serialise(self._root)


def _measured(scheme: Node) -> Size | None:
    """The size of the picture that the regions were marked on."""
    size = Size(*map((scheme.find("AppliedToDimensions") or _NO_NODE).integer, "wh"))
    return size if min(size) > 0 else None


def _upright(region: _Centred, measured: Size | None, stored: Size, turn: int) -> Shares | None:
    def fits(width: int, height: int) -> bool:
        return abs(width * stored.height / (height * stored.width) - 1) < 0.02

    if measured and not fits(*measured):
        if turn < 5 or not fits(*measured[::-1]):
            return None  # The picture has been cropped or turned since.
        turn = 1  # Some programs measure what they show.
    try:
        box = region.box(measured or stored)
    except (ValueError, IndexError):
        return None
    return box and turned(box, turn)


def _set(struct: Node, **values: float | str) -> None:
    for name, value in values.items():
        if node := struct.find(name):
            node.text = _text(value)


def _text(value: float | str) -> str:
    return f"{value:.6f}" if isinstance(value, float) else str(value)
