"""XMP: its copies of the size and orientation, and the other pictures it can hold or point to."""

import re
from xml.dom import minidom
from xml.parsers.expat import ExpatError

_TIFF, _EXIF = "http://ns.adobe.com/tiff/1.0/", "http://ns.adobe.com/exif/1.0/"
# Matched against a property's namespace and name, joined.
_OTHER_PICTURES = re.compile(
    r"http://ns\.adobe\.com/(xap/1\.0/(Thumbnails|PageInfo|g/img/)|hdr-gain-map/|xmp/note/)"
    r"|http://ns\.google\.com/photos/(dd/|1\.0/(image|depthmap|audio|container)/)"
    r"|http://ns\.google\.com/photos/1\.0/camera/(MotionPhoto|MicroVideo|Relit|hdrp|Hdr|shot_log)"
    r"|http://ns\.apple\.com/(HDRGainMap|pixeldatainfo|depthData)/"
)
_BASE64_PICTURE = ("/9j/", "iVBORw0KGgo", "R0lGOD", "data:image/")


def refresh(xmp: bytes, width: int, height: int) -> bytes:
    """XMP for an upright picture of this size. Empty if it cannot be parsed, and so checked."""
    try:
        document = minidom.parseString(xmp.strip(b"\0 \r\n\t"))
        if document.doctype or not document.documentElement:
            return b""
        values = {
            f"{_TIFF}Orientation": 1,
            f"{_TIFF}ImageWidth": width,
            f"{_TIFF}ImageLength": height,
            f"{_EXIF}PixelXDimension": width,
            f"{_EXIF}PixelYDimension": height,
        }
        _revise(document.documentElement, values)
        return "\n".join(node.toxml() for node in document.childNodes).encode()
    except (ExpatError, LookupError, RecursionError, ValueError):
        return b""


def _revise(element: minidom.Element, values: dict[str, int]) -> None:
    # A property may be written as an attribute or as an element.
    for attribute in list(element.attributes.values()):
        name = f"{attribute.namespaceURI}{attribute.localName}"
        if _is_picture(name, attribute.value):
            element.removeAttribute(attribute.name)
        elif name in values:
            attribute.value = str(values[name])
    for child in list(element.childNodes):
        if not isinstance(child, minidom.Element):
            continue
        name = f"{child.namespaceURI}{child.localName}"
        text = child.firstChild if isinstance(child.firstChild, minidom.Text) else None
        if _is_picture(name, text.data if text else ""):
            element.removeChild(child)
        elif name in values and text:
            text.data = str(values[name])
        else:
            _revise(child, values)


def _is_picture(name: str, value: str) -> bool:
    return bool(_OTHER_PICTURES.match(name)) or value.lstrip().startswith(_BASE64_PICTURE)
