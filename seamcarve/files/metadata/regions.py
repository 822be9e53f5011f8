"""The faces and other regions that a camera or a photo manager marked in a picture."""

from dataclasses import replace

import numpy as np

from seamcarve.base.sizes import Shares, Size
from seamcarve.files.metadata import exif, ifd
from seamcarve.files.metadata.shares import clipped, turned
from seamcarve.files.orientation import upright_pair
from seamcarve.files.picture import Metadata, Picture
from seamcarve.image.canvas import Canvas

_MAKE, _SUBJECT_AREA, _SCENE, _PORTRAIT = 271, 0x9214, 0xA406, 2
_MOST = 64  # That follow the pixels: each takes a bit of one layer.


def with_faces(picture: Picture, orientation: int, size: tuple[int, int]) -> Picture:
    """A picture that was turned by `orientation` to this size, with its faces and regions too.

    Every scheme measures the pixels as they are stored.
    """
    metadata, stored = picture.metadata, Size(*upright_pair(*size, orientation))
    faces = []
    if _mentions_regions(metadata):
        from seamcarve.files.metadata.region_schemes import Regions

        regions = Regions(metadata.xmp)
        boxes = regions.boxes(stored, orientation)
        faces = [box for each, box in zip(regions.all, boxes, strict=True) if box and each.is_face]
        if regions.all:
            metadata = metadata._replace(xmp=regions.rewritten(boxes, Size(*size)))
    elif area := _face_in_exif(metadata.exif, stored):
        faces = [turned(area, orientation)]
    if not faces and metadata is picture.metadata:
        return picture
    return replace(picture, faces=_distinct(faces), metadata=metadata)


def follow(picture: Picture, result: Canvas) -> Metadata:
    """A picture's metadata, with its regions where their pixels are in `result`.

    A region of which nothing is left is dropped.
    """
    if not _mentions_regions(picture.metadata):
        return picture.metadata
    from seamcarve.files.metadata.region_schemes import Regions

    regions = Regions(picture.metadata.xmp)
    if not regions.all:
        return picture.metadata
    boxes = regions.boxes(picture.size, 1)
    # Cameras mark faces and focus with no name. Those are not worth a pass over the pixels.
    wanted = [(n, box) for n, box in enumerate(boxes) if box and regions.all[n].is_named][:_MOST]
    moved = _carried(wanted, picture.size, result) if wanted else {}
    lost = {number for number, _ in wanted} - moved.keys()
    xmp = regions.rewritten([moved.get(number) for number in range(len(boxes))], result.size, lost)
    return picture.metadata._replace(xmp=xmp)


def _mentions_regions(metadata: Metadata) -> bool:
    return b"Region" in metadata.xmp.replace(b"\0", b"")  # In UTF-16 too.


def _carried(boxes: list[tuple[int, Shares]], size: Size, result: Canvas) -> dict[int, Shares]:
    layer = np.zeros(size.shape, np.min_scalar_type((1 << len(boxes)) - 1))
    for bit, (_, box) in enumerate(boxes):
        layer[_slices(box, size, result.size)] |= 1 << bit
    layer = result.carry(layer)
    columns, rows = (np.bitwise_or.reduce(layer, axis) for axis in (0, 1))
    across, down = len(columns), len(rows)
    moved = {}
    for bit, (number, _) in enumerate(boxes):
        xs, ys = (np.flatnonzero(each >> bit & 1).tolist() for each in (columns, rows))
        if xs:
            moved[number] = xs[0] / across, ys[0] / down, (xs[-1] + 1) / across, (ys[-1] + 1) / down
    return moved


def _slices(box: Shares, size: Size, result: Size) -> tuple[slice, slice]:
    """At least two of the result's pixels each way: scaling a layer skips what is thinner."""
    spans = []
    for start, end, side, new in zip(box[:2], box[2:], size, result, strict=True):
        more = max(2 / new - (end - start), 0) / 2
        first = max(round((start - more) * side), 0)
        spans.append(slice(first, max(round((end + more) * side), first + 1)))
    return spans[1], spans[0]


def _distinct(faces: list[Shares]) -> tuple[Shares, ...]:
    """Photo managers write each face in several schemes."""
    kept: list[Shares] = []
    for face in faces:
        if all(max(abs(a - b) for a, b in zip(face, each, strict=True)) > 0.002 for each in kept):
            kept.append(face)
    return tuple(kept)


def _face_in_exif(tags: bytes, stored: Size) -> Shares | None:
    """The subject area, where it is a face: in a portrait mode, or as an iPhone marks one."""
    if b"\x92\x14" not in tags and b"\x14\x92" not in tags:
        return None
    main = ifd.parse(tags)
    photo = main.children.get(ifd.EXIF, ifd.Directory())
    area = photo.numbers(_SUBJECT_AREA)
    measured = photo.numbers(exif.WIDTH) + photo.numbers(exif.HEIGHT)
    if len(area) not in (3, 4) or measured not in ((), stored):
        return None
    x, y, width, height = *area[:3], area[-1]
    # With no face in sight, a camera marks the middle.
    centred = abs(2 * x - stored.width) <= 8 and abs(2 * y - stored.height) <= 8
    apple = main.data(_MAKE).startswith(b"Apple")
    if photo.numbers(_SCENE) != (_PORTRAIT,) and (centred or not apple):
        return None
    if not (0 < 0.7 * width < height < 1.6 * width and x < stored.width and y < stored.height):
        return None
    return clipped((x - width / 2, y - height / 2, width, height), stored)
