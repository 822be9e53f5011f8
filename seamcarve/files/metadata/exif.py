"""EXIF. It is rebuilt from its fields, so that no unreferenced thumbnail rides along."""

import re

from seamcarve.files.metadata import ifd

PREFIX = b"Exif\0\0"
MAKER_NOTE, WIDTH, HEIGHT, ORIENTATION = 0x927C, 0xA002, 0xA003, 274
_X_RESOLUTION, _Y_RESOLUTION, _RESOLUTION_UNIT = 282, 283, 296
_DESCRIPTION, _PAGE_NUMBER = 270, 297
_SUBJECT_PLACES, _RELATED_SIZE = (0x9214, 0xA214), (0x1001, 0x1002)
# Of the main directory, what describes the picture. The rest says how some pixels were stored,
# or is private and may hold layers and previews.
_DESCRIPTIVE = {
    *(269, 270, 271, 272, 282, 283, 285, 296, 297, 305, 306, 315, 316, 318, 319, 531),
    *(18246, 18249, 33432, 33434, 33437, 34855, 36867, 36868, 50341, *range(40091, 40096)),
}
# A JPEG is known by its quantisation tables: some makers overwrite its first bytes.
_PREVIEW = rb"\xff\xdb(\x00[\x43\x84\xc5]|\x01\x06)[\x00-\x03]|\x89PNG"
_LONGEST_PINNED = 1 << 16


def from_box(body: bytes) -> bytes:
    """HEIF and JPEG XL put the offset of the TIFF header in front."""
    return body[4 + int.from_bytes(body[:4]) :].removeprefix(PREFIX)


def orientation(exif: bytes) -> int:
    return next((value for value in ifd.parse(exif).numbers(ORIENTATION) if 1 <= value <= 8), 1)


def dpi_in(main: ifd.Directory) -> tuple[float, float] | None:
    per_unit = {(): 1, (2,): 1, (3,): 2.54}.get(main.numbers(_RESOLUTION_UNIT))
    x, y = main.numbers(_X_RESOLUTION), main.numbers(_Y_RESOLUTION)
    if per_unit and len(x) == len(y) == 2 and all(x + y):
        return x[0] / x[1] * per_unit, y[0] / y[1] * per_unit
    return None


def set_dpi(main: ifd.Directory, dpi: tuple[float, float]) -> None:
    main.set(_RESOLUTION_UNIT, ifd.SHORT, 2)
    for tag, value in zip((_X_RESOLUTION, _Y_RESOLUTION), dpi, strict=True):
        scale = 1 if value == int(value) else 10_000
        main.set(tag, ifd.RATIONAL, min(round(value * scale), 0xFFFFFFFF), scale)


def _descriptive(main: ifd.Directory) -> ifd.Directory:
    """Keep the fields that stay true of the picture, however it is stored."""
    main.fields = {tag: field for tag, field in main.fields.items() if tag in _DESCRIPTIVE}
    return main


def from_tiff(main: ifd.Directory) -> bytes:
    """A TIFF page's own description as EXIF: empty if it states only its resolution."""
    described = _descriptive(main).fields.keys() - {_X_RESOLUTION, _Y_RESOLUTION, _RESOLUTION_UNIT}
    return serialise(main) if described - {_PAGE_NUMBER} or main.children else b""


def refresh(
    exif: bytes, width: int, height: int, dpi: tuple[float, float] | None, notes: list[str]
) -> bytes:
    """EXIF for an upright picture of this size, with no preview. `dpi` replaces the old one."""
    main = ifd.parse(exif)
    if dpi:
        set_dpi(main, dpi)
    had_orientation = ORIENTATION in main.fields
    _descriptive(main)
    if had_orientation:
        main.set(ORIENTATION, ifd.SHORT, 1)
    if description := main.fields.get(_DESCRIPTION):
        text = _resized_description(description.data, width, height)
        main.fields[_DESCRIPTION] = description._replace(data=text)
    if photo := main.children.get(ifd.EXIF):
        photo.set(WIDTH, ifd.LONG, width)
        photo.set(HEIGHT, ifd.LONG, height)
        for tag in _SUBJECT_PLACES:
            photo.fields.pop(tag, None)
        for tag in _RELATED_SIZE:
            photo.children.get(ifd.INTEROP, photo).fields.pop(tag, None)
    for directory in (main, *main.children.values()):
        for tag, field in list(directory.fields.items()):
            if len(field.data) > 128 and re.search(_PREVIEW, field.data):
                del directory.fields[tag]
                if tag == MAKER_NOTE:
                    notes.append("maker note dropped, as it holds a preview")
    return serialise(main)


def _resized_description(text: bytes, width: int, height: int) -> bytes:
    """tifffile and OME keep the size here, and their readers trust it over the pages."""
    if text.startswith(b'{"shape"'):
        return re.sub(rb'"shape": \[[\d, ]*\](, )?', b"", text, count=1)
    if b"<OME" in text:
        sides = {b"X": width, b"Y": height}
        return re.sub(rb' Size([XY])="\d+"', lambda m: b' Size%s="%d"' % (m[1], sides[m[1]]), text)
    return text


def serialise(main: ifd.Directory) -> bytes:
    if not (main.fields or main.children):
        return b""
    file, note = start_with_maker_note(main)
    ifd.append(file, main, 4, note)
    return bytes(file)


def start_with_maker_note(main: ifd.Directory) -> tuple[bytearray, ifd.Field | None]:
    """A new file with the maker note where it was: many have offsets from the file's start."""
    file = ifd.start_file(main.order)
    photo = main.children.get(ifd.EXIF)
    note = photo.fields.get(MAKER_NOTE) if photo else None
    if note is None or len(note.data) <= 4 or not len(file) <= note.offset < _LONGEST_PINNED:
        return file, None
    return file.ljust(note.offset, b"\0") + note.data, note


def without(exif: bytes, tag: int) -> bytes:
    main = ifd.parse(exif)
    for directory in (main, *main.children.values()):
        directory.fields.pop(tag, None)
    return serialise(main)
